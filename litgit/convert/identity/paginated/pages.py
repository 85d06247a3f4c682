"""The opening pages as rows of type, with what surrounds each row."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from litgit.convert.document import Document, Line, Page
from litgit.convert.identity.evidence import one_line
from litgit.convert.identity.labels import CJK, COVER_SHEET, OTHER_WORKS_HEADING, REFERENCES_HEADING
from litgit.text.folding import fold

_MOST_PAGES = 6
_FEWEST_PAGES_OF_A_BOOK = 80
_MOST_LINES = 400
_LONGEST_LINE = 400
_MARGIN = 0.1  # of the page's height

_LOOSE_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˚": "\u030a"}
_ANY_LOOSE_ACCENT = re.compile(f"[{''.join(_LOOSE_ACCENTS)}¸]")
_ACCENT_BESIDE_LETTER = re.compile(
    f"([{''.join(_LOOSE_ACCENTS)}])([aeiouyıAEIOUY])|([A-Za-z])([{''.join(_LOOSE_ACCENTS)}])(?![aeiouyı])"
)


@dataclass(frozen=True)
class PrintedSheet:
    """A page with its rows from top to bottom."""

    number: int
    height: float
    rows: tuple[Line, ...]

    @cached_property
    def text(self) -> str:
        return "\n".join(row.text for row in self.rows)

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def is_cover(self) -> bool:
        """Whether a repository or a publisher's site put this page in front of the work."""
        if self.number != 1 or len(self.rows) > 45:
            return False
        lower = self.text.lower()
        stamped = len(self.rows) < 25 and ("download" in lower or "repository" in lower)
        return (stamped or COVER_SHEET.search(lower) is not None) and "introduction\n" not in lower

    @cached_property
    def _references_heading(self) -> Line | None:
        heading = OTHER_WORKS_HEADING if self.is_cover else REFERENCES_HEADING
        return next((row for row in self.rows if len(row.text) < 50 and heading.fullmatch(row.text)), None)

    def in_references(self, row: Line, *, after: float) -> bool:
        """Whether the row follows a heading such as `References` that stands lower on the page than `after`."""
        heading = self._references_heading
        if heading is None or row == heading or (heading.top < after < row.top):
            return False
        if row.top > heading.top and row.right > heading.left - 150:
            return True
        return row.left > heading.right + 60 and row.top > after and not self.is_cover

    def in_margin(self, row: Line) -> bool:
        """Whether the row is in a running head or foot, rather than the end of a column that reaches that far."""
        outside = row.top < self.height * _MARGIN or row.bottom > self.height * (1 - _MARGIN)
        if not outside and (row.bottom < self.height * (1 - 1.5 * _MARGIN) or self.neighbour(row, 1)):
            return False
        return len(self.lead_in(row)) + len(self.run_on(row)) < (4 if outside else 1)

    def lead_in(self, row: Line, most: int = 4) -> list[Line]:
        """The rows of the same paragraph above this one, from the top."""
        return self._follow(row, -1, most)[::-1]

    def run_on(self, row: Line, most: int = 4) -> list[Line]:
        """The rows of the same paragraph below this one."""
        return self._follow(row, 1, most)

    def neighbour(self, row: Line, step: int) -> Line | None:
        """The nearest row below (step 1) or above (step -1) that shares some of this one's width."""
        index = self._positions[row] + step
        while 0 <= index < len(self.rows):
            other = self.rows[index]
            if abs(other.top - row.top) > 0.5 * min(row.size, other.size) and overlap(row, other):
                return other
            index += step
        return None

    @cached_property
    def _positions(self) -> dict[Line, int]:
        return {row: index for index, row in enumerate(self.rows)}

    def _follow(self, row: Line, step: int, most: int) -> list[Line]:
        rows: list[Line] = []
        while len(rows) < most and (other := self.neighbour(row, step)):
            if abs(other.top - row.top) > 1.55 * row.size or not same_size(row, other, 0.15):
                break
            rows.append(row := other)
        return rows


@dataclass(frozen=True)
class Pages:
    """The first pages that have legible text, and the last page unless it is among them."""

    first: list[PrintedSheet]
    last: PrintedSheet | None
    count: int

    @property
    def all(self) -> list[PrintedSheet]:
        return [*self.first, self.last] if self.last else self.first

    @property
    def book_length(self) -> bool:
        return self.count >= _FEWEST_PAGES_OF_A_BOOK

    def front(self, titled: PrintedSheet | None) -> set[int]:
        """The pages on which a work describes itself: up to its title, past any cover sheet, and a book's imprint."""
        end = max(titled.number if titled else 1, 2 if self.first and self.first[0].is_cover else 1)
        return {
            sheet.number
            for sheet in self.first
            if sheet.number <= end or (self.book_length and ("ISBN" in sheet.text or "©" in sheet.text))
        }


def read_pages(document: Document) -> Pages:
    pages = [page for page in document.first_pages[:_MOST_PAGES] if page.number not in document.garbled_pages]
    end = document.last_page
    if end and (end.number in document.garbled_pages or any(page.number == end.number for page in pages)):
        end = None
    sheets = [sheet for sheet in map(_read_sheet, pages) if sheet.rows]
    return Pages(sheets, _read_sheet(end) if end else None, document.page_count or len(pages))


def is_prose(text: str) -> bool:
    """Whether a row reads like part of a sentence."""
    words = text.split()
    if len(words) < 4:
        return len(CJK.findall(text)) > 30 and not any(map(str.isdigit, text[:3]))
    return len(words) > 4 and sum(word.islower() and word.rstrip(".,;").isalpha() for word in words) > 0.5 * len(words)


def overlap(one: Line, other: Line) -> bool:
    """Whether the rows share some of the page's width."""
    return one.left < other.right and other.left < one.right


def same_size(one: Line, other: Line, tolerance: float = 0.06) -> bool:
    return abs(one.size - other.size) <= tolerance * max(one.size, other.size)


def body_size(sheets: list[PrintedSheet]) -> float:
    """The size in which most characters are set."""
    sizes: Counter[float] = Counter()
    for sheet in sheets:
        for row in sheet.rows:
            sizes[round(row.size, 1)] += len(row.text)
    return max(sizes.most_common(1)[0][0], 1) if sizes else 10


def _read_sheet(page: Page) -> PrintedSheet:
    rows = sorted(set(_whole_rows(page)), key=lambda row: (round(row.top), row.left, row))
    return PrintedSheet(page.number, page.height, tuple(rows))


def _whole_rows(page: Page) -> Iterator[Line]:
    """The lines, with the pieces into which a superscript or a change of font cut them put together again."""
    row: Line | None = None
    for line in page.lines[:_MOST_LINES]:
        text = _attach_accents(one_line(line.text[:_LONGEST_LINE]))
        if not text or not math.isfinite(line.left + line.top + line.right + line.bottom + line.size):
            continue
        # Some fonts are declared at a nominal size and scaled elsewhere.
        size = line.size if line.size > 2 else max(line.bottom - line.top, 2)
        if text != line.text or size != line.size:
            line = line._replace(text=text, size=size)
        if row and _continues(row, line):
            space = " " if line.left - row.right > 0.15 * line.size else ""
            main = max(row, line, key=lambda piece: len(piece.text))
            row = main._replace(text=one_line(row.text + space + line.text), left=row.left, right=line.right)
            continue
        if row:
            yield row
        row = line
    if row:
        yield row


def _continues(row: Line, line: Line) -> bool:
    size = max(row.size, line.size)
    level = abs(row.top - line.top) < 0.5 * size
    # Columns of text stand closer together than the words of a loosely set title.
    widest_gap = (2 if min(row.size, line.size) > 14 else 0.7) * size
    return level and -0.5 * size < line.left - row.right < widest_gap and len(row.text) < _LONGEST_LINE


def _attach_accents(text: str) -> str:
    """TeX draws an accent as a character beside its letter."""
    if text.isascii() or not _ANY_LOOSE_ACCENT.search(text):
        return text

    def attach(match: re.Match[str]) -> str:
        letter = (match[2] or match[3]).replace("ı", "i")
        composed = unicodedata.normalize("NFC", letter + _LOOSE_ACCENTS[match[1] or match[4]])
        return composed if len(composed) == 1 else match[0]

    # Between a vowel and a consonant the accent can only be the vowel's; between two vowels it could be either's.
    return _ACCENT_BESIDE_LETTER.sub(attach, text.replace("c¸", "ç").replace("¸c", "ç"))
