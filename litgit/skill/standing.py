"""How far a library has come, and which step is next."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from litgit.checks.skills.checking import check_library
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.libraries.layout import LIBRARIES, MASTER, REFERENCES, SKILLS, Library, library_at, open_library
from litgit.libraries.manifest import load_manifest
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.shelf import text_of
from litgit.libraries.suite import results_standing

NextStep = Literal["draft", "check", "evaluate"]


@dataclass(frozen=True)
class LibraryStanding:
    name: str
    path: str
    references: int
    unwritten: list[str]  # files that are missing or still have template text, from the skill's root
    books_at_hand: int
    errors: int
    warnings: int
    results: str  # unrun, stale, invalid or current
    next: NextStep | None


def libraries_around(corpus: Corpus | None) -> list[Library]:
    """The one around the working directory; or else those in it, or those of the corpus."""
    try:
        return [open_library()]
    except LitgitError:
        pass
    here = Path.cwd()
    shelves = [here / SKILLS, here, *([corpus.root / LIBRARIES] if corpus else [])]
    return next(filter(None, map(_libraries_in, shelves)), [])


def library_standing(library: Library, corpus: Corpus | None = None) -> LibraryStanding:
    books = load_manifest(library).books
    references = list(dict.fromkeys([*(book.reference for book in books), *library.references()]))
    # Libraries made by hand name their references as they please.
    references = references or sorted(f"{REFERENCES}/{file.name}" for file in library.root.glob(f"{REFERENCES}/*.md"))
    texts = {path: library.read(library.in_root(path)) for path in (*references, MASTER)}
    unwritten = [path for path, text in texts.items() if text is None or is_unwritten(text)]
    severities = [problem.severity for problem in check_library(library.root, corpus).problems]
    errors, results = severities.count("error"), results_standing(library).state
    return LibraryStanding(
        name=library.name,
        path=str(library.project if _is_alone(library) else library.root),
        references=len(references),
        unwritten=unwritten,
        books_at_hand=sum(text_of(library, book, corpus) is not None for book in books),
        errors=errors,
        warnings=len(severities) - errors,
        results=results,
        next=_next_step(bool(unwritten), errors, results),
    )


def _next_step(has_unwritten: bool, errors: int, results: str) -> NextStep | None:
    if has_unwritten:
        return "draft"
    if errors:
        return "check"
    return None if results == "current" else "evaluate"


def _is_alone(library: Library) -> bool:
    """Whether its project's folder is enough to name it."""
    return _library_or_none(library.project) == library


def _libraries_in(folder: Path) -> list[Library]:
    """A skill with no references is not a library, and an agent's folder may hold dozens."""
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [one for name in names if (one := _library_or_none(folder / name)) and one.references()]


def _library_or_none(folder: Path) -> Library | None:
    try:
        return library_at(folder)
    except (LitgitError, OSError):
        return None
