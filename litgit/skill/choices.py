"""What the user says of each book, as in `--mode BOOK=technical`, and what holds where they say nothing."""

import os
import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import get_args

from litgit.errors import LitgitError
from litgit.libraries.budgets import Mode
from litgit.skill.book import Book, BookFailure, Shape
from litgit.text.folding import fold
from litgit.text.wording import some_of

MODES: dict[str, Mode] = {mode: mode for mode in get_args(Mode)}
_COUNT = re.compile(r"[1-9][0-9]{0,3}")


def chosen_mode(book: Book, shape: Shape, choices: Sequence[str]) -> Mode:
    """`choices` are such as `technical` and `BOOK=text`. With none for this book, its lines decide."""
    return given_mode(book, choices) or shape.mode


def given_mode(book: Book, choices: Sequence[str]) -> Mode | None:
    """What the user says now, or else said when the book was extracted."""
    chosen = choice_for(book, choices)
    if chosen is not None and chosen not in MODES:
        raise LitgitError(f"--mode is text or technical, not {chosen!r}")
    return MODES[chosen] if chosen else book.mode


def chosen_sections(book: Book, shape: Shape, choices: Sequence[str]) -> int:
    """`choices` are such as `12` and `BOOK=12`."""
    chosen = choice_for(book, choices)
    if chosen is not None and not _COUNT.fullmatch(chosen):
        raise LitgitError(f"--sections is a whole number from 1 to 9999, not {chosen!r}")
    return int(chosen or len(shape.chapters))


def is_chosen_for(book: Book, choices: Sequence[str]) -> bool:
    return choice_for(book, choices) is not None


def mode_warning(book: Book, shape: Shape, choices: Sequence[str]) -> str | None:
    """For a technical book, unless the user has said that it is one."""
    chosen = given_mode(book, choices)
    if shape.mode == "text" or chosen == "technical":
        return None
    fact = f"{shape.technical_share:.0%} of its lines are code or table rows"
    if chosen:
        return (
            f"is taken as prose, but looks technical: {fact}. --mode BOOK=technical gives its reference room for them"
        )
    return f"is taken as technical, since {fact}. --mode BOOK=text takes it as prose"


def require_known_books(books: Sequence[Book], choices: Sequence[str], failures: Sequence[BookFailure] = ()) -> None:
    """A choice for a misspelt book would otherwise pass in silence."""
    failed = [_names_of_path(failure.given) for failure in failures]
    for name in filter(None, (choice.rpartition("=")[0] for choice in choices)):
        if not any(_spellings(name) & names for names in [*map(_names, books), *failed]):
            known = some_of([book.given for book in books], 8)
            raise LitgitError(f"{name!r} is none of the books ({known}). Use a book's path, file name, id or title.")


def choice_for(book: Book, choices: Sequence[str]) -> str | None:
    """The last that names the book, or else the last that names none."""
    pairs = [choice.rpartition("=")[::2] for choice in reversed(choices)]
    own = (value for name, value in pairs if name and _spellings(name) & _names(book))
    return next(own, next((value for name, value in pairs if not name), None))


def _names(book: Book) -> set[str]:
    others = (book.source, book.path, book.title and fold(book.title))
    return _names_of_path(book.given) | _names_of_path(book.origin) | set(filter(None, others))


def _names_of_path(given: str) -> set[str]:
    path = PurePath(given)
    return {os.path.abspath(given), *(fold(name) for name in (path.name, path.stem))} - {""}


def _spellings(name: str) -> set[str]:
    return {name, fold(name), os.path.abspath(os.path.expanduser(name))}
