"""Laying out a new library: whole, or not at all."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from litgit.corpus.jsonfile import dump_json
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError, describe_os_error
from litgit.libraries.budgets import Depth
from litgit.libraries.coverage import with_items
from litgit.libraries.layout import COVERAGE, MANIFEST, MASTER, RESULTS, SUITE, Library, nested_library
from litgit.libraries.manifest import BookEntry, Manifest, content_hash_of, save_manifest
from litgit.libraries.results import content_hash, runtime_files
from litgit.libraries.shelf import keep_text
from litgit.libraries.suite import freeze_suite, parse_suite
from litgit.models.model import Model
from litgit.skill.book import Book
from litgit.skill.choices import choice_for, require_known_books
from litgit.skill.evaluating.suites import make_suite
from litgit.skill.markdown.escaping import as_text
from litgit.skill.markdown.fitting import left_to_cut
from litgit.skill.markdown.templates import master_template, reference_template
from litgit.skill.naming import require_name
from litgit.skill.scaffolding.book_entries import Choices, PlannedBook, plan_entry
from litgit.system import replace_file
from litgit.text.cleaning import clean_line


class ProjectExistsError(LitgitError):
    """Something is where the project would go."""


@dataclass(frozen=True, kw_only=True)
class NewReport:
    library: Library
    books: list[BookEntry]
    files: list[str]  # from the project; the books' texts are not among them
    tasks: int  # in the acceptance suite
    general_tasks: int  # those of them that fit any subject, and want sharpening
    set_aside: Path | None  # where the project that was there is now
    warnings: list[str]


def new_library(
    name: str,
    books: Sequence[Book],
    folder: str | os.PathLike[str],
    *,
    purpose: str,
    depth: Depth = "study",
    modes: Sequence[str] = (),
    sections: Sequence[str] = (),
    slugs: Sequence[str] = (),
    decision_rules: bool = True,
    suite: bytes | None = None,
    model: Model | None = None,
    force: bool = False,
    notify: Notify = ignore,
) -> NewReport:
    """Makes `folder/name`. `modes`, `sections` and `slugs` are such as `BOOK=technical`.

    `suite` is the user's own; without one the model writes it, or else it has general tasks. With `force`, what is
    there already is renamed.
    """
    project, purpose = project_for(name, folder, force=force), clean_line(purpose)
    if not purpose:
        raise LitgitError("say what the library is for, with --purpose. Its acceptance suite is written from that.")
    books, repeats = _distinct(books, [*modes, *sections, *slugs])
    planned = _planned(books, depth, Choices(modes=modes, sections=sections, slugs=slugs))
    entries = [one.entry for one in planned]
    suite = make_suite(purpose, entries, model, notify) if suite is None else suite
    tasks = parse_suite(suite).tasks
    manifest = Manifest(
        purpose=purpose, depth=depth, decision_rules=decision_rules, suite_hash=content_hash_of(suite), books=entries
    )
    master = master_template(name, purpose, entries, depth)
    try:
        with _staging(project) as stage:
            staged = nested_library(stage, name)
            files = _lay_out(staged, master, planned, manifest, suite)
            for book in books:
                keep_text(staged, book.text)
            set_aside = _put_in_place(stage, project_for(name, folder, force=force))
    except OSError as error:
        raise LitgitError(f"cannot make {project}: {describe_os_error(error)}. Nothing was changed.") from None
    warnings = [*repeats, *(warning for one in planned for warning in one.warnings)]
    if left_to_cut(master[MASTER]):
        warnings.append(f"the links to {len(entries)} books alone fill {MASTER}. Make several libraries of them")
    return NewReport(
        library=nested_library(project, name),
        books=entries,
        files=files,
        tasks=len(tasks),
        general_tasks=sum(task.general for task in tasks),
        set_aside=set_aside,
        warnings=warnings,
    )


def project_for(name: str, folder: str | os.PathLike[str], *, force: bool = False) -> Path:
    """Cheap, so that a refusal can come before any book is read."""
    require_name(name)
    project = Path(folder).resolve() / name
    if blocker := next((parent for parent in project.parents if parent.exists() and not parent.is_dir()), None):
        raise LitgitError(f"{blocker} is a file, so no library can be made in it.")
    if _is_taken(project) and not force:
        raise ProjectExistsError(
            f"{project} is there already. `litgit skill add` adds a book to it; --force sets it aside and starts anew."
        )
    return project


def _is_taken(project: Path) -> bool:
    return project.is_symlink() or (project.exists() and not (project.is_dir() and not any(project.iterdir())))


def _distinct(books: Sequence[Book], choices: Sequence[str]) -> tuple[list[Book], list[str]]:
    if not books:
        raise LitgitError("a library needs at least one book that can be read.")
    require_known_books(books, choices)
    firsts: dict[str, Book] = {}
    repeats = []
    for book in books:
        if book.text in firsts:
            repeats.append(f"{book.given}: left out, since it has the same text as {firsts[book.text].given}")
        firsts.setdefault(book.text, book)
    return list(firsts.values()), repeats


def _planned(books: Sequence[Book], depth: Depth, choices: Choices) -> list[PlannedBook]:
    """The slugs that the user chose are given out first."""
    planned: dict[int, PlannedBook] = {}
    for at in sorted(range(len(books)), key=lambda at: choice_for(books[at], choices.slugs) is None):
        planned[at] = plan_entry(books[at], depth, choices, {one.entry.slug for one in planned.values()})
    return [planned[at] for at in range(len(books))]


def _lay_out(
    library: Library, master: dict[str, str], planned: Sequence[PlannedBook], manifest: Manifest, suite: bytes
) -> list[str]:
    references = {e.reference: reference_template(e, manifest.decision_rules, chapters) for e, chapters, _ in planned}
    files = {library.in_root(path): text for path, text in (master | references).items()}
    for entry in manifest.books:
        files[COVERAGE] = with_items(files.get(COVERAGE), entry.slug, as_text(entry.title), ())
    for path, text in files.items():
        library.write(path, text)
    library.write(SUITE, suite)
    save_manifest(library, manifest)
    freeze_suite(library)
    unrun: dict[str, object] = {
        "status": "unrun",
        "reason": "The suite has not been run, so nothing is known of what the library adds.",
        "suite_hash": manifest.suite_hash,
        "content_hash": content_hash(runtime_files(library)),
        "runs": [],
    }
    library.write(RESULTS, dump_json(unrun))
    return [*files, MANIFEST, SUITE, RESULTS]


@contextmanager
def _staging(project: Path) -> Iterator[Path]:
    """Beside the project, so that one rename finishes it. Git ignores what a killed process leaves here."""
    missing = [parent for parent in project.parents if not parent.exists()]
    holder = project.with_name(f".litgit-new-{os.urandom(4).hex()}")
    try:
        holder.mkdir(parents=True)
        (holder / ".gitignore").write_bytes(b"*\n")
        yield holder / project.name
    finally:
        shutil.rmtree(holder, ignore_errors=True)
        for parent in missing:
            if parent.is_dir() and not any(parent.iterdir()):
                parent.rmdir()


def _put_in_place(stage: Path, project: Path) -> Path | None:
    if not _is_taken(project):
        if project.is_dir():
            project.rmdir()
        replace_file(stage, project)
        return None
    names = (project.with_name(f"{project.name}.old-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    replace_file(project, aside)
    try:
        replace_file(stage, project)
    except BaseException:
        replace_file(aside, project)
        raise
    return aside
