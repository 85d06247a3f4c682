"""Reading a book in clean, bounded slices. This is the only way by which its text reaches a model."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from litgit.checks.skills.book_index import BookIndex, index_of
from litgit.libraries.manifest import BookEntry
from litgit.libraries.reading_ledger import reading_report, resolve_question
from litgit.skill.book import Book, Chapter
from litgit.skill.drafting.desk import Desk, GivenUpError
from litgit.skill.drafting.ledgering import record_once
from litgit.skill.drafting.replies import clipped
from litgit.skill.markdown.templates import ends_of, runs_of
from litgit.skill.shape.measuring import shape_of
from litgit.skill.slicing import Span, slices
from litgit.text.markers import without_markers
from litgit.text.tokens import estimate_tokens
from litgit.text.uncluttering import Uncluttering

_GAP = "The draft went on without"


def chapters_of(book: BookEntry, text: str) -> list[Chapter]:
    return shape_of(Book(given=book.slug, origin=book.origin, text=text, format=book.format, title=book.title)).chapters


def sections_of(book: BookEntry, text: str) -> list[Chapter]:
    """As the template has them: where the chapters are too many, neighbours are one section."""
    return [
        Chapter(_joined(ends_of(run)), run[0].start, run[-1].end, sum(one.tokens for one in run))
        for run in runs_of(chapters_of(book, text))
    ]


def _joined(titles: Sequence[str]) -> str:
    return " to ".join(clipped(title, 28 // len(titles)) for title in titles)


def with_gaps(chapters: Sequence[Chapter]) -> list[Chapter]:
    """What follows a chapter and is in none, as an appendix may be, is read too, but not under that chapter's title."""
    starts = {chapter.start for chapter in chapters}
    gaps = [Chapter("", one.end + 1, one.end + 1, 0) for one in chapters if one.end + 1 not in starts]
    return sorted([*chapters, *gaps], key=lambda chapter: chapter.start)


def cleaned(book: Uncluttering, lines: Sequence[str], span: Span) -> str:
    return without_markers(book.span("\n".join(lines[span[0] - 1 : span[1]]), span[0]).text).strip()


class BookReader:
    def __init__(self, desk: Desk, book: BookEntry, text: str) -> None:
        self.desk, self.book, self.text = desk, book, text
        self._lines, self._uncluttering = text.split("\n"), Uncluttering(text)
        self._passages: dict[Span, str] = {}
        self._gaps: list[str] = []
        self.unread: list[Span] = []  # the slices that were skipped

    @cached_property
    def chapters(self) -> list[Chapter]:
        return sections_of(self.book, self.text)

    @cached_property
    def _totals(self) -> list[int]:
        return list(accumulate((estimate_tokens(line) + 1 for line in self._lines), initial=0))

    @property
    def whole(self) -> Span:
        return 1, len(self._lines) - self.text.endswith("\n")

    def tokens_in(self, span: Span) -> int:
        """Before cleaning, and never too few."""
        return self._totals[span[1]] - self._totals[span[0] - 1]

    def is_in_chapter(self, span: Span) -> bool:
        return any(one.start <= span[0] <= one.end for one in self.chapters)

    def is_heading(self, line: int) -> bool:
        return self._lines[line - 1].startswith("#")

    def heading_over(self, line: int) -> str:
        return next((self._lines[at - 1].lstrip("# ") for at in range(line, 0, -1) if self.is_heading(at)), "")

    @property
    def index(self) -> BookIndex:
        return index_of(self.text)

    def slices(self, most_tokens: int) -> list[Span]:
        return slices(self.text, with_gaps(self.chapters), most_tokens)

    def passage(self, span: Span) -> str:
        if span not in self._passages:
            self._passages[span] = cleaned(self._uncluttering, self._lines, span)
        return self._passages[span]

    def fitted(self, span: Span, names: Sequence[str] = (), most_tokens: int | None = None) -> str:
        """The passage, or where it is too long, as one unbroken line can be, what follows each name."""
        passage, most = self.passage(span), most_tokens or self.desk.sizes.material
        if estimate_tokens(passage) <= most:
            return passage
        lower = passage.lower()
        share, pieces, end = most // max(len(names), 1), [], 0
        for at in sorted([max(lower.find(name.lower()) - min(share, 200), 0) for name in names] or [0]):
            # Names that stand close together are not shown twice over.
            pieces.append(clipped(passage[max(at, end) : max(at, end) + 4 * share], share))
            end = max(at, end) + len(pieces[-1].removesuffix("…"))
        return "\n".join(filter(None, pieces))

    def prominence(self, line: int) -> int:
        """A name in a heading or in bold is being taught."""
        return 5 if self.is_heading(line) else 2 if "**" in self._lines[line - 1] else 1

    def record(self, span: Span, passage: str, reason: str, question: str, resolution: str) -> None:
        tokens = estimate_tokens(passage)
        record_once(self.desk.library, self.book.slug, span, tokens, reason, self._signed(question), resolution)

    def _signed(self, question: str) -> str:
        """Another model or another draft really does read the lines again, so the question says which this is."""
        asker = self.desk.model.name + (f", draft {self.desk.round + 1}" if self.desk.round else "")
        return " ".join(f"{question} ({asker})".split())

    def give_up(self, span: Span, passage: str, what: str, error: GivenUpError) -> None:
        """The read stays in the ledger as an open question, until a draft is written without that gap."""
        self.desk.skip(f"{what} of {self.book.slug}", error)
        self._gaps.append(question := f"{_GAP} {what}. What is missing?")
        self.record(span, passage, "unanswered", question, "")

    def close_earlier_gaps(self) -> None:
        standing = set(map(self._signed, self._gaps))
        ours = (one for one in reading_report(self.desk.library).open_questions if one.source == self.book.slug)
        for asked in {one.question: one for one in ours}.values():
            if asked.question.startswith(_GAP) and asked.question not in standing:
                resolve_question(self.desk.library, asked.number, "the reference was drafted again")

    def tell(self, doing: str) -> None:
        self.desk.notify(f"{self.book.slug}: {doing}")

    def warn(self, warning: str) -> None:
        self.desk.warnings.append(f"{self.book.slug}: {warning}")
