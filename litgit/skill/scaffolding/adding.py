"""Folding one more book into a library.

Each step leaves alone what it finds done, and the manifest comes last, so running it again finishes an interrupted one.
"""

import os
import posixpath
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError
from litgit.libraries.budgets import Depth
from litgit.libraries.coverage import parse_coverage, with_items
from litgit.libraries.layout import COVERAGE, MANIFEST, MASTER, REFERENCE_NAME, REFERENCES, SUITE, Library
from litgit.libraries.manifest import BookEntry, Manifest, content_hash_of, load_manifest, save_manifest, stated_purpose
from litgit.libraries.master import Master
from litgit.libraries.reference import DECISION_RULES, Reference
from litgit.libraries.resaving import rewrite
from litgit.libraries.shelf import keep_text, text_hash, text_of
from litgit.libraries.suite import freeze_suite, parse_suite, results_standing
from litgit.models.model import Model
from litgit.skill.book import Book
from litgit.skill.choices import choice_for
from litgit.skill.evaluating.suites import extend_suite
from litgit.skill.markdown.escaping import as_text
from litgit.skill.markdown.templates import reference_template
from litgit.skill.naming import slug_of
from litgit.skill.scaffolding import presence
from litgit.skill.scaffolding.announcing import announce
from litgit.skill.scaffolding.book_entries import Choices, PlannedBook, plan_entry
from litgit.skill.scaffolding.house_style import HouseStyle, house_at, house_in
from litgit.skill.scaffolding.house_templates import from_fellows, from_template
from litgit.skill.scaffolding.presence import AlreadyThereError, UnderWay
from litgit.text.cleaning import clean_line


@dataclass(frozen=True, kw_only=True)
class Followed:
    """What `into` found and followed. Paths are relative to the project."""

    folder: str
    fellows: int  # the files that were there
    template: str  # a file, `given`, `shared headings`, or `litgit` where there was nothing to follow
    linked_in: list[str]


@dataclass(frozen=True, kw_only=True)
class AddReport:
    library: Library
    book: BookEntry
    # `finished` is after an interruption. `restored` means that it was there, and only its text was put back.
    status: Literal["added", "finished", "restored"]
    files: list[str] = field(default_factory=list)  # those written, from the project
    new_tasks: int = 0
    results: str = "unrun"  # or stale
    followed: Followed | None = None
    warnings: list[str] = field(default_factory=list)


def add_book(
    library: Library,
    book: Book,
    *,
    into: str | os.PathLike[str] | None = None,
    template: str | None = None,
    purpose: str = "",
    depth: Depth | None = None,
    modes: Sequence[str] = (),
    sections: Sequence[str] = (),
    slugs: Sequence[str] = (),
    model: Model | None = None,
    notify: Notify = ignore,
) -> AddReport:
    """`template` is a template's text. The depth is the library's, unless given. A model writes the book's tasks."""
    manifest, sha256, is_foreign = load_manifest(library), text_hash(book.text), into is not None
    note = presence.under_way(library, sha256)
    known = next((entry for entry in manifest.books if entry.text_sha256 == sha256), None)
    if known and not note and library.read_bytes(library.in_root(known.reference)) is not None:
        return _restored(library, known, book)
    begun = note.file_name if note else ""
    house = _own_house(library, begun) if into is None else house_in(library, Path(into), begun)
    others = [entry for entry in manifest.books if entry is not known]
    if not note and not known and choice_for(book, slugs) is None:
        presence.require_other_work(book, manifest, house.fellows)
    settings = _settings(house, manifest, purpose)
    earlier = note or known
    choices = Choices(modes=modes, sections=sections, slugs=[earlier.slug] if earlier else slugs)
    planned = _planned(house, book, depth or settings.depth, choices, others, is_foreign=is_foreign)
    entry = planned.entry
    if earlier:
        entry = replace(entry, reference=known.reference if known else house.folder + begun)
    elif os.path.lexists(library.root / entry.reference):
        raise LitgitError(f"{library.in_root(entry.reference)} is there already. Choose another name with --slug.")
    text, origin = _text_for(house, planned._replace(entry=entry), settings, template, is_foreign=is_foreign)
    links = announce(house, entry, is_foreign=is_foreign)
    suite, new_tasks, remarks = _extended_suite(library, settings, entry, note, model, notify)

    suite_hash = content_hash_of(suite) if suite else ""
    keep_text(library, book.text)
    presence.begin(library, UnderWay(sha256, entry.title, entry.slug, posixpath.basename(entry.reference), suite_hash))
    files = _write(library, entry, text, links.files, suite)
    save_manifest(library, replace(settings, suite_hash=suite_hash or None, books=[*others, entry]))
    if suite:
        freeze_suite(library)
    presence.finish(library)

    linked_in = [path for path, text in links.files.items() if posixpath.basename(entry.reference) in text]
    folder = library.in_root(house.folder)
    followed = Followed(folder=folder, fellows=len(house.fellows), template=origin, linked_in=linked_in)
    return AddReport(
        library=library,
        book=entry,
        status="finished" if note else "added",
        files=[*files, MANIFEST],
        new_tasks=new_tasks,
        results=results_standing(library).state,
        followed=followed if is_foreign else None,
        warnings=[*planned.warnings, *links.warnings, *remarks],
    )


def _restored(library: Library, entry: BookEntry, book: Book) -> AddReport:
    if text_of(library, entry) is not None:
        raise AlreadyThereError(f"{entry.title!r} is there already, as {entry.reference}.", entry)
    keep_text(library, book.text)
    return AddReport(library=library, book=entry, status="restored", results=results_standing(library).state)


def _own_house(library: Library, without: str) -> HouseStyle:
    references = library.references()
    is_oldest = bool(references) and all("/" not in path for path in references)
    house = house_at(library, "" if is_oldest else f"{REFERENCES}/", without)
    fellows = {path: text for path, text in house.fellows.items() if REFERENCE_NAME.fullmatch(posixpath.basename(path))}
    if Master(library.read(library.in_root(MASTER)) or "").router is None or (house.fellows and not fellows):
        lack = "files named reference-*.md" if house.fellows and not fellows else "Loading depth section"
        raise LitgitError(
            f"{library.project} has a shape of its own, with no {lack}. To follow its folder and template, add "
            f"--into {library.project}"
        )
    return replace(house, fellows=fellows)


def _settings(house: HouseStyle, manifest: Manifest, purpose: str) -> Manifest:
    """A library that litgit did not make shows them in its files."""
    if manifest.books:
        return replace(manifest, purpose=clean_line(purpose) or manifest.purpose)
    references = [Reference(text) for text in house.fellows.values()]
    return replace(
        manifest,
        purpose=clean_line(purpose) or stated_purpose(house.library),
        depth=Counter(one.depth for one in references).most_common(1)[0][0] if references else manifest.depth,
        decision_rules=any(one.named(DECISION_RULES) for one in references) or not references,
    )


def _planned(
    house: HouseStyle, book: Book, depth: Depth, choices: Choices, others: Sequence[BookEntry], *, is_foreign: bool
) -> PlannedBook:
    taken = {*house.slugs, *(slug_of(path).lower() for path in house.fellows), *(entry.slug for entry in others)}
    follows = is_foreign and bool(house.fellows)
    planned = plan_entry(book, depth, choices, taken, with_author=not follows or house.names_authors)
    slug = planned.entry.slug
    reference = house.path_for(slug) if follows else f"{house.folder}reference-{slug}.md"
    return planned._replace(entry=replace(planned.entry, reference=reference))


def _text_for(
    house: HouseStyle, planned: PlannedBook, settings: Manifest, template: str | None, *, is_foreign: bool
) -> tuple[str, str]:
    """The reference as a template, and where its form comes from."""
    if template is not None:
        return from_template(template, planned.entry), "given"
    if is_foreign and (path := house.template_path()):
        return from_template(house.library.read(path) or "", planned.entry), path
    if is_foreign and house.fellows:
        return from_fellows(house, planned.entry, planned.chapters), "shared headings"
    return reference_template(planned.entry, settings.decision_rules, planned.chapters), "litgit"


def _extended_suite(
    library: Library, settings: Manifest, entry: BookEntry, note: UnderWay | None, model: Model | None, notify: Notify
) -> tuple[bytes | None, int, list[str]]:
    """The suite with the book's tasks, how many those are, and what to warn of."""
    suite = library.read_bytes(SUITE)
    if not (note and suite and content_hash_of(suite) == note.suite_hash) and settings.suite_hash:
        freeze_suite(library)  # an edit that came too late must not be frozen along with the new tasks
    if suite is None:
        return None, 0, ["there is no acceptance suite, so nothing will measure what this book adds"]
    try:
        parse_suite(suite)
    except LitgitError as error:
        return None, 0, [f"the suite has no tasks for this book, since it cannot be read: {error}"]
    suite = extend_suite(suite, settings.purpose, entry, model, notify)
    return suite, sum(task.added_for == entry.slug for task in parse_suite(suite).tasks), []


def _write(library: Library, entry: BookEntry, text: str, links: dict[str, str], suite: bytes | None) -> list[str]:
    files = {} if library.read_bytes(library.in_root(entry.reference)) else {library.in_root(entry.reference): text}
    files |= links
    audit = library.read(COVERAGE)
    if entry.slug not in parse_coverage(audit or ""):
        files[COVERAGE] = with_items(audit, entry.slug, as_text(entry.title), ())
    written = [path for path, content in files.items() if rewrite(library, path, content)]
    if suite and suite != library.read_bytes(SUITE):
        library.write(SUITE, suite)
        written.append(SUITE)
    return written
