"""Reading a book in clean, bounded slices. This is the only way by which its text reaches a model."""

from collections.abc import Sequence
from functools import cached_property

from litgit.checks.skills.book_index import BookIndex, index_of
from litgit.libraries.manifest import BookEntry
from litgit.skill.book import Book, Chapter
from litgit.skill.drafting.ledgering import record_once
from litgit.skill.drafting.replies import clipped
from litgit.skill.drafting.steps import Desk
from litgit.skill.shape import shape_of
from litgit.skill.slicing import Span, slices
from litgit.text.markers import without_markers
from litgit.text.tokens import estimate_tokens
from litgit.text.uncluttering import unclutter

__all__ = ["Reader", "Span", "chapters_of", "cleaned", "with_gaps"]


def chapters_of(book: BookEntry, text: str) -> list[Chapter]:
    return shape_of(Book(given=book.slug, origin=book.origin, text=text, format=book.format, title=book.title)).chapters


def with_gaps(chapters: Sequence[Chapter]) -> list[Chapter]:
    """What follows a chapter and is in none, as an appendix may be, is read too, but not under that chapter's title."""
    starts = {chapter.start for chapter in chapters}
    gaps = [Chapter("", one.end + 1, one.end + 1, 0) for one in chapters if one.end + 1 not in starts]
    return sorted([*chapters, *gaps], key=lambda chapter: chapter.start)


def cleaned(lines: Sequence[str], span: Span) -> str:
    return without_markers(unclutter("\n".join(lines[span[0] - 1 : span[1]])).text).strip()


class Reader:
    def __init__(self, desk: Desk, book: BookEntry, text: str) -> None:
        self.desk, self.book, self.text = desk, book, text
        self._lines = text.split("\n")
        self._passages: dict[Span, str] = {}

    @cached_property
    def chapters(self) -> list[Chapter]:
        return chapters_of(self.book, self.text)

    @property
    def index(self) -> BookIndex:
        return index_of(self.text)

    def slices(self, most_tokens: int) -> list[Span]:
        return slices(self.text, with_gaps(self.chapters), most_tokens)

    def passage(self, span: Span) -> str:
        if span not in self._passages:
            self._passages[span] = cleaned(self._lines, span)
        return self._passages[span]

    def fitted(self, span: Span, names: Sequence[str] = (), most_tokens: int | None = None) -> str:
        """The passage, or where it is too long, as one unbroken line can be, what follows each name."""
        passage, most = self.passage(span), most_tokens or self.desk.sizes.material
        if estimate_tokens(passage) <= most:
            return passage
        lower = passage.lower()
        starts = sorted({max(lower.find(name.lower()) - 100, 0) for name in names} or {0})
        return "\n".join(clipped(passage[at : at + 4 * most], most // len(starts)) for at in starts)

    def prominence(self, line: int) -> int:
        """A name in a heading or in bold is being taught."""
        text = self._lines[line - 1]
        return 5 if text.startswith("#") else 2 if "**" in text else 1

    def record(self, span: Span, passage: str, reason: str, question: str, resolution: str) -> None:
        """Another model or another draft really does read the lines again, so the question says which this is."""
        asker = self.desk.model.name + (f", draft {self.desk.round + 1}" if self.desk.round else "")
        tokens = estimate_tokens(passage)
        record_once(self.desk.library, self.book.slug, span, tokens, reason, f"{question} ({asker})", resolution)

    def tell(self, doing: str) -> None:
        self.desk.notify(f"{self.book.slug}: {doing}")

    def warn(self, warning: str) -> None:
        self.desk.warnings.append(f"{self.book.slug}: {warning}")
