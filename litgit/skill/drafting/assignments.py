"""Where a library's writing stands, and so what a draft would do. This reads, and changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.libraries.layout import MANIFEST, MASTER, Library
from litgit.libraries.manifest import BookEntry, Manifest, load_manifest
from litgit.libraries.markdown import Markdown, is_unwritten, to_write
from litgit.libraries.shelf import text_of
from litgit.skill.drafting.slots import SKIPPED_MARK, WITHHELD_MARK, emptied, has_own_headings, is_bare
from litgit.skill.markdown.templates import reference_template
from litgit.text.wording import some_of

State = Literal["template", "begun", "written"]

MASTER_SLUG = "master"  # as --only and --redo take it


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """One book's reference: how it stands, and whether this draft is to write it."""

    book: BookEntry
    parts: list[BookEntry]  # the book first; more where its reference was split
    state: State
    template: str
    found: list[str | None]  # the parts' files as they were
    text: str | None  # the book's, if it is wanted and at hand
    is_wanted: bool


@dataclass(frozen=True, kw_only=True)
class Standing:
    manifest: Manifest
    works: list[Assignment]  # one for each, however many parts its reference has
    redo: list[str]
    split: list[str]
    wants_master: bool

    @property
    def wanted(self) -> list[Assignment]:
        return [assignment for assignment in self.works if assignment.is_wanted]


def state_of(text: str | None) -> State:
    """Under a repository's own headings only the marks are ever replaced, so words around them are no obstacle."""
    if text is None or not text.strip():
        return "template"
    if not is_unwritten(text):
        return "written"
    reference = Markdown(text)
    if WITHHELD_MARK in text or SKIPPED_MARK in text:
        return "begun"
    if has_own_headings(reference):
        return "template"
    first = next(part.start for part in reference.parts if part.level == 2)
    return "template" if is_bare(reference, first, len(reference.lines)) else "begun"


def standing_of(
    library: Library,
    corpus: Corpus | None = None,
    *,
    only: Sequence[str] = (),
    redo: Sequence[str] = (),
    split: Sequence[str] = (),
) -> Standing:
    manifest = load_manifest(library)
    if not manifest.books:
        raise LitgitError(
            f"{library.project} has no books in {MANIFEST}, so litgit does not know what to draft from. "
            "`litgit skill add` adds one."
        )
    groups: dict[str, list[BookEntry]] = {}
    for book in manifest.books:
        groups.setdefault(book.text_sha256 or book.slug, []).append(book)
    leads = {book.slug: parts[0].slug for parts in groups.values() for book in parts}
    only, redo, split = ([_slug(word, leads) for word in words] for words in (only, redo, split))
    if MASTER in split:
        raise LitgitError(f"only a reference can be split. {MASTER} is always loaded whole.")
    strangers = sorted({*library.references()} - {book.reference for book in manifest.books})
    if MASTER in redo and strangers:
        raise LitgitError(
            f"a new {MASTER} would lose its links to {some_of(strangers)}, which {MANIFEST} does not list. To have a "
            f"part written again, put {to_write('what belongs here')} in its place."
        )
    chosen = {*only, *redo, *split} if only else {*leads, MASTER}
    works = [_assignment(library, corpus, manifest, parts, chosen, redo) for parts in groups.values()]
    has_marks = is_unwritten(library.read(library.in_root(MASTER)) or "")
    # A reference that is new needs its row in the master, also when it alone was asked for.
    return Standing(manifest=manifest, works=works, redo=redo, split=split, wants_master=has_marks or MASTER in redo)


def _slug(word: str, leads: dict[str, str]) -> str:
    name = word.strip().replace("\\", "/").rpartition("/")[2].casefold()
    for form in (name, name.removesuffix(".md").removeprefix("reference-")):
        if form in leads:
            return leads[form]
    if name in (MASTER_SLUG, "core", MASTER.casefold()):
        return MASTER
    raise LitgitError(f"{word!r} is neither `{MASTER_SLUG}` nor a book of this library: {some_of(list(leads), 12)}")


def _assignment(
    library: Library,
    corpus: Corpus | None,
    manifest: Manifest,
    parts: list[BookEntry],
    chosen: set[str],
    redo: Sequence[str],
) -> Assignment:
    book = parts[0]
    found = [library.read(library.in_root(part.reference)) for part in parts]
    first, state = Markdown(found[0] or ""), state_of(found[0])
    if state == "template" and first.text.strip():
        template = first.text
    elif any(part.level == 2 for part in first.parts) and has_own_headings(first):
        template = emptied(first)
    else:
        template = reference_template(book, manifest.decision_rules)
    is_wanted = book.slug in redo or (book.slug in chosen and state == "template")
    text = text_of(library, book, corpus) if is_wanted else None
    return Assignment(
        book=book, parts=parts, state=state, template=template, found=found, text=text, is_wanted=is_wanted
    )
