"""Holding the references and the master to the books, where those are at hand."""

from collections.abc import Iterator, Mapping

from litgit.checks.problem import Problem
from litgit.checks.skills.fidelity import check_copying, check_fidelity
from litgit.checks.skills.subject import Subject
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.libraries.coverage import parse_coverage
from litgit.libraries.layout import COVERAGE, Library
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.shelf import text_of
from litgit.text.wording import shorten, some_of


def check_books(subject: Subject, corpus: Corpus | None, given: Mapping[str, str]) -> Iterator[Problem]:
    """`given` has texts by slug. They count for more than those that the library has kept."""
    audit = parse_coverage(subject.text(COVERAGE) or "")
    texts: dict[str, str] = {}
    absent, unlisted, unwritten = list[str](), list[str](), list[str]()
    for path, reference in subject.references.items():
        slug = subject.slug_of(path)
        text = given[slug] if slug in given else _kept_text(subject, path, corpus)
        if text is not None:
            texts[slug] = text
        if is_unwritten(reference.text):
            unwritten.append(slug)
            yield from check_copying(path, reference.text, {} if text is None else {"the book": text})
            continue
        absent += [slug] * (text is None)
        unlisted += [slug] * (not audit.get(slug))
        yield from check_fidelity(path, reference, text, audit.get(slug), COVERAGE)
    if subject.master:
        yield from check_copying(subject.master_path, subject.master.text, texts)
    known = set(map(subject.slug_of, (*subject.standard, *subject.adopted)))
    if strays := [shorten(slug, 60) for slug, items in audit.items() if items and slug not in known]:
        subject.unchecked.append(
            f"The coverage audit lists items for {some_of(strays)}, and no reference has that slug."
        )
    for slugs, gap in (
        (absent, "The books are not at hand for {}, so copying and invented frameworks were not checked. See --books."),
        (unlisted, "The coverage audit lists no items for {}, so what was left out was not checked."),
        (unwritten, "The template is not filled in for {}, so density, names and coverage were not checked."),
    ):
        if slugs:
            is_all = len(slugs) == len(subject.references) > 1
            subject.unchecked.append(gap.format("any of the references" if is_all else some_of(slugs, 8)))


def _kept_text(subject: Subject, path: str, corpus: Corpus | None) -> str | None:
    """The texts are never committed, so they come from the disk whatever is being checked. Their hashes vouch."""
    project = subject.files.project
    try:
        return text_of(Library(project, project / subject.root), subject.entries[path], corpus)
    except (KeyError, LitgitError, OSError):
        return None
