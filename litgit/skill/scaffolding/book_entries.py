"""From a book, and what the user says of it, to its entry in a library."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from litgit.libraries.budgets import Depth
from litgit.libraries.layout import REFERENCES
from litgit.libraries.manifest import BookEntry
from litgit.libraries.shelf import text_hash
from litgit.skill.book import Book, Chapter
from litgit.skill.choices import choice_for, chosen_mode, chosen_sections, is_chosen_for, mode_warning
from litgit.skill.naming import chosen_slug, is_guessed_reading, slug_for
from litgit.skill.shape.measuring import shape_of
from litgit.text.cleaning import clean_line
from litgit.text.tokens import estimate_tokens


@dataclass(frozen=True, kw_only=True)
class Choices:
    """Each is such as `technical` for every book, or `BOOK=technical` for one."""

    modes: Sequence[str] = ()
    sections: Sequence[str] = ()
    slugs: Sequence[str] = ()


class PlannedBook(NamedTuple):
    entry: BookEntry
    chapters: list[Chapter]
    warnings: list[str]


def plan_entry(
    book: Book, depth: Depth, choices: Choices, taken: Collection[str], *, with_author: bool = True
) -> PlannedBook:
    shape, own_slug = shape_of(book), choice_for(book, choices.slugs)
    slug = slug_for(book, taken, with_author=with_author) if own_slug is None else chosen_slug(own_slug, taken)
    entry = BookEntry(
        slug=slug,
        reference=f"{REFERENCES}/reference-{slug}.md",
        title=clean_line(book.title),
        authors=[clean_line(author) for author in book.authors],
        year=book.year,
        format=book.format,
        origin=clean_line(book.origin),
        source=book.source,
        text_sha256=text_hash(book.text),
        pages=book.pages,
        lines=book.text.removesuffix("\n").count("\n") + 1,
        tokens=estimate_tokens(book.text),
        sections=chosen_sections(book, shape, choices.sections),
        mode=chosen_mode(book, shape, choices.modes),
        depth=depth,
    )
    warnings = [mode_warning(book, shape, choices.modes)]
    if shape.doubt and not is_chosen_for(book, choices.sections):
        warnings.append(f"its count of sections, {entry.sections}, is a guess. --sections BOOK=N sets it")
    if own_slug is None and is_guessed_reading(book):
        warnings.append(f"its slug, {slug}, reads Han characters as Mandarin. --slug BOOK=SLUG chooses another")
    return PlannedBook(entry, shape.chapters, [f"{book.given}: {warning}" for warning in warnings if warning])
