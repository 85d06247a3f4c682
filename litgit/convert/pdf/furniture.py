"""Taking out what is printed around the text: running heads, page numbers, line numbers and download stamps."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from litgit.convert.pdf.folios import Folio, find_folios
from litgit.convert.pdf.model import Body, Row, Sheet
from litgit.text.folding import fold

_TIERS_FROM_EDGE = 4
_MARGIN_SHARE = 0.2
_SAME_PLACE = 10  # points; scans wander

_STAMP = re.compile(
    r"(?:this (?:content|article|paper) (?:was )?|\S+ )?downloaded (?:from|by|on|at|\d)|all use subject to"
    r"|authori[sz]ed licensed use limited to|brought to you by|download date\b|reproduced with permission of the"
    r"|digiti[sz]ed by \w+$|.{0,80}\bredistribution subject to",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+")
_CONTINUED_LABEL = re.compile(r"(?:table|fig|chapter|appendix|part)\b", re.IGNORECASE)


class _Tier(NamedTuple):
    """The rows on one baseline near the top or the bottom of a page."""

    rows: list[Row]
    clearance: float  # from its baseline to the next one inwards


class _Repeats:
    """Which pages have the same words at the same height."""

    def __init__(self) -> None:
        self._pages: defaultdict[tuple[object, int], set[int]] = defaultdict(set)

    def add(self, row: Row, page: int) -> None:
        place = round(row.baseline / _SAME_PLACE)
        for key in self._keys(row, page):
            self._pages[key, place].add(page)

    def count(self, row: Row, page: int) -> int:
        place = round(row.baseline / _SAME_PLACE)
        return max(
            (
                sum(len(self._pages.get((key, near), ())) for near in (place - 1, place, place + 1))
                for key in self._keys(row, page)
            ),
            default=0,
        )

    @staticmethod
    def _keys(row: Row, page: int) -> Iterator[object]:
        """The row's words; and the same but for one number, which must then keep step with the page."""
        words = fold(row.text)
        if len(words) > 2:
            yield words
        numbers = list(_DIGITS.finditer(row.text))
        for number in numbers if len(numbers) <= 12 else ():
            rest = fold(row.text[: number.start()] + row.text[number.end() :])
            if len(rest) > 2 and len(number[0]) < 7:
                yield rest, int(number[0]) - page


def remove_furniture(sheets: Sequence[Sheet], body: Body) -> dict[int, Folio]:
    """Take the furniture out of the sheets. The result is the printed number of each page that has one."""
    _remove_line_numbers(sheets)
    margins = [(_tiers(sheet, top=True), _tiers(sheet, top=False)) for sheet in sheets]
    repeats = _Repeats()
    outermost = {}
    for sheet, (head, foot) in zip(sheets, margins, strict=True):
        for row in [row for tier in head + foot for row in tier.rows] + sheet.sideways:
            repeats.add(row, sheet.number)
        outermost[sheet.number] = [row for tiers in (head, foot) for tier in _outside_body(tiers, body) for row in tier]
    folios = find_folios(outermost)
    written = sum(bool(sheet.rows or sheet.sideways) for sheet in sheets)
    for sheet, edges in zip(sheets, margins, strict=True):
        judge = _Judge(sheet, body, repeats, folios.get(sheet.number), written)
        gone = {id(row) for tiers in edges for row in judge.furniture_in(tiers)}
        sheet.rows = [row for row in sheet.rows if id(row) not in gone]
        sheet.sideways = [row for row in sheet.sideways if not judge.is_sideways_furniture(row)]
    return folios


def _tiers(sheet: Sheet, *, top: bool) -> list[_Tier]:
    """The outermost baselines at one edge, from the edge inwards."""
    rows = sorted(sheet.rows, key=lambda row: row.baseline, reverse=not top)
    tiers = []
    first = 0
    while first < len(rows) and len(tiers) < _TIERS_FROM_EDGE:
        baseline = rows[first].baseline
        if (baseline if top else sheet.height - baseline) > _MARGIN_SHARE * sheet.height:
            break
        end = first + 1
        while end < len(rows) and abs(rows[end].baseline - baseline) < 0.5 * rows[first].size:
            end += 1
        tiers.append(_Tier(rows[first:end], abs(rows[end].baseline - baseline) if end < len(rows) else sheet.height))
        first = end
    return tiers


def _stands_clear(tier: _Tier, body: Body) -> bool:
    return tier.clearance > 1.25 * body.leading * min(body.size, 1.15 * tier.rows[0].size)


def _outside_body(tiers: list[_Tier], body: Body) -> list[list[Row]]:
    """The tiers that white space parts from the rest of the page, or else a bare number on the very edge."""
    clear = [index for index, tier in enumerate(tiers[:3]) if _stands_clear(tier, body) or tier.clearance > 24]
    if clear:
        return [tier.rows for tier in tiers[: clear[-1] + 1]]
    return [[row for row in tier.rows if row.text.isdigit()] for tier in tiers[:1]]


class _Judge(NamedTuple):
    """What is needed to judge the rows of one page."""

    sheet: Sheet
    body: Body
    repeats: _Repeats
    folio: Folio | None
    written_pages: int

    def furniture_in(self, tiers: list[_Tier]) -> Iterator[Row]:
        reached_text = False
        for index, tier in enumerate(tiers):
            repeated = [row for row in tier.rows if self._repeats(row) >= min(3, max(2, self.written_pages // 2))]
            # A head of several lines stands clear as a whole.
            clear = any(_stands_clear(inner, self.body) for inner in tiers[index : index + 1 + 2 * bool(repeated)])
            found = [
                row
                for row in tier.rows
                if _STAMP.match(row.text)
                and (clear or not reached_text)
                and self._is_stamp(row, clear)
                or self._is_everywhere(row)
                or (self.folio is not None and row is self.folio.row and self._is_only_a_head(row, tier))
                or (clear and not reached_text and any(row is other for other in repeated) and not self._is_title(row))
            ]
            if self._is_running_head(tier, clear=clear and not reached_text):
                found = tier.rows
            reached_text = reached_text or len(found) < len(tier.rows)
            yield from found

    def _repeats(self, row: Row) -> int:
        return self.repeats.count(row, self.sheet.number)

    def _is_stamp(self, row: Row, clear: bool) -> bool:
        """A sentence of the text may speak of downloading too, but stands in the text and in its type."""
        return self._repeats(row) > 1 or (clear and not row.text[0].islower()) or row.size < 0.8 * self.body.size

    def _is_everywhere(self, row: Row) -> bool:
        return self._repeats(row) >= max(3, 0.4 * self.written_pages) and not self._is_title(row)

    def _is_title(self, row: Row) -> bool:
        """Whether the row heads a chapter or a table, however often it does so."""
        if self._repeats(row) > max(3, 0.8 * self.written_pages):
            return len(row.cells) > 3
        return (
            row.size > 1.3 * self.body.size
            or len(row.cells) > 3
            or bool(_CONTINUED_LABEL.match(row.text) and row.size > 1.1 * self.body.size)
        )

    def _is_only_a_head(self, row: Row, tier: _Tier) -> bool:
        """Whether the row that holds the page's number is no footnote or heading that happens to have that number."""
        assert self.folio is not None
        if self.folio.alone:
            return row.size < 1.8 * self.body.size
        at_top = row.baseline < self.sheet.height / 2
        return row.size <= 1.15 * self.body.size and (self.folio.set_off or (at_top and _stands_clear(tier, self.body)))

    def _is_running_head(self, tier: _Tier, *, clear: bool) -> bool:
        """Whether the tier holds the page's number, beside words that may change from page to page."""
        if not clear or self.folio is None or not any(row is self.folio.row for row in tier.rows):
            return False
        if not self._is_only_a_head(self.folio.row, tier) or any(row.size > 1.2 * self.body.size for row in tier.rows):
            return False
        # At the foot, what shares the line may be the last footnote or the only statement of the DOI.
        return self.folio.row.baseline < self.sheet.height / 2 and sum(len(row.text) for row in tier.rows) < 160

    def is_sideways_furniture(self, row: Row) -> bool:
        if _STAMP.match(row.text) or self._repeats(row) >= max(2, 0.5 * self.written_pages):
            return True
        # A page that is turned for a wide table keeps its running head where the other pages have it.
        return self._repeats(row) >= max(3, 0.3 * self.written_pages)


def _remove_line_numbers(sheets: Sequence[Sheet]) -> None:
    """Take out the numbers down the margin of a manuscript."""
    numbered = [(sheet, numbers) for sheet in sheets if (numbers := _line_numbers(sheet))]
    if 2 * len(numbered) < sum(len(sheet.rows) > 10 for sheet in sheets):
        return
    for sheet, numbers in numbered:
        kept = []
        for row in sheet.rows:
            if id(row) not in numbers:
                kept.append(row)
            elif row.cells:
                kept.append(row.part(row.cells[1:]))
        sheet.rows = kept


def _line_numbers(sheet: Sheet) -> set[int]:
    """The identities of the rows that start with, or are, a line number."""
    numbers = []
    for row in sheet.rows:
        text, _, right = row.cells[0] if row.cells else (row.text, 0, row.right)
        if len(text) < 6 and text.isdecimal() and right < 0.25 * sheet.width:
            numbers.append((row.baseline, int(text), right, row))
    if len(numbers) < 5:
        return set()
    numbers.sort(key=lambda entry: entry[0])
    step, regular = Counter(after[1] - before[1] for before, after in pairwise(numbers)).most_common(1)[0]
    found = {id(entry[3]) for entry in numbers}
    edge = max(entry[2] for entry in numbers)
    others = [row for row in sheet.rows if id(row) not in found and len(row.text) > 20]
    baselines = len(list(groupby(sorted(round(row.baseline / 4) for row in sheet.rows))))
    # A numbered list or a table has unnumbered lines between, or further cells.
    if step not in (1, 5) or regular < 0.8 * (len(numbers) - 1) or step * len(numbers) < 0.7 * baselines:
        return set()
    if sum(row.left < edge for row in others) > 2 or 2 * sum(len(entry[3].cells) > 2 for entry in numbers) > len(
        numbers
    ):
        return set()
    return found
