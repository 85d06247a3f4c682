"""The opening pages as rows of type, with what surrounds each row."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from litgit.convert.document import Line, Page
from litgit.convert.identity.evidence import one_line
from litgit.convert.identity.labels import COVER_SHEET, REFERENCES_HEADING
from litgit.text.folding import fold

_MOST_LINES = 400
_LONGEST_LINE = 400
_MARGIN = 0.1  # of the page's height

_LOOSE_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˚": "\u030a"}
_ACCENT_BESIDE_LETTER = re.compile(
    f"([{''.join(_LOOSE_ACCENTS)}])([aeiouyıAEIOUY])|([A-Za-z])([{''.join(_LOOSE_ACCENTS)}])(?![aeiouyı])"
)


@dataclass(frozen=True)
class Sheet:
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
        return self.number == 1 and len(self.rows) < 45 and COVER_SHEET.search(self.text.lower()) is not None

    @cached_property
    def references_heading(self) -> Line | None:
        return (
            None if self.is_cover else next((row for row in self.rows if REFERENCES_HEADING.fullmatch(row.text)), None)
        )

    def in_references(self, row: Line) -> bool:
        """Whether the row follows a heading such as `References` on this page, in its column or a later one."""
        heading = self.references_heading
        if heading is None or row == heading:
            return False
        return row.left > heading.right + 60 or (row.top > heading.top and row.right > heading.left - 150)

    def in_margin(self, row: Line) -> bool:
        """Whether the row is in a running head or foot, rather than the end of a column that reaches that far."""
        if self.height * _MARGIN < row.top and row.bottom < self.height * (1 - _MARGIN):
            return False
        return len(self.lead_in(row)) + len(self.run_on(row)) < 4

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


def overlap(one: Line, other: Line) -> bool:
    """Whether the rows share some of the page's width."""
    return one.left < other.right and other.left < one.right


def same_size(one: Line, other: Line, tolerance: float = 0.06) -> bool:
    return abs(one.size - other.size) <= tolerance * max(one.size, other.size)


def body_size(sheets: list[Sheet]) -> float:
    """The size in which most characters are set."""
    sizes: Counter[float] = Counter()
    for sheet in sheets:
        for row in sheet.rows:
            sizes[round(row.size, 1)] += len(row.text)
    return max(sizes.most_common(1)[0][0], 1) if sizes else 10


def read_sheet(page: Page) -> Sheet:
    rows = sorted(set(_whole_rows(page)), key=lambda row: (round(row.top), row.left, row))
    return Sheet(page.number, page.height, tuple(rows))


def _whole_rows(page: Page) -> Iterator[Line]:
    """The lines, with the pieces into which a superscript or a change of font cut them put together again."""
    row: Line | None = None
    for line in page.lines[:_MOST_LINES]:
        text = _attach_accents(one_line(line.text[:_LONGEST_LINE]))
        if not text or not math.isfinite(line.left + line.top + line.right + line.bottom + line.size):
            continue
        # Some fonts are declared at a nominal size and scaled elsewhere.
        line = line._replace(text=text, size=line.size if line.size > 2 else max(line.bottom - line.top, 2))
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
    return level and -0.5 * size < line.left - row.right < 0.7 * size and len(row.text) < _LONGEST_LINE


def _attach_accents(text: str) -> str:
    """TeX draws an accent as a character beside its letter."""
    if text.isascii():
        return text

    def attach(match: re.Match[str]) -> str:
        letter = (match[2] or match[3]).replace("ı", "i")
        composed = unicodedata.normalize("NFC", letter + _LOOSE_ACCENTS[match[1] or match[4]])
        return composed if len(composed) == 1 else match[0]

    # Between a vowel and a consonant the accent can only be the vowel's; between two vowels it could be either's.
    return _ACCENT_BESIDE_LETTER.sub(attach, text.replace("c¸", "ç").replace("¸c", "ç"))
