"""Taking out what is printed around the text: running heads, page numbers, line numbers and download stamps."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from litgit.convert.layout.folios import Folio, find_folios
from litgit.convert.layout.line_numbers import remove_line_numbers
from litgit.convert.layout.model import Body, Row, Sheet
from litgit.convert.layout.repeats import Repeats
from litgit.text.sentences import ends_in_stop

_TIERS_FROM_EDGE = 4
_MARGIN_SHARE = 0.2
_FEWEST_ROWS_UNDER_HEAD = 12

_STAMP = re.compile(
    r"(?:this (?:content|article|paper) (?:was )?|\S+ )?downloaded (?:from|by|on|at|\d)|all use subject to"
    r"|authori[sz]ed licensed use limited to|brought to you by|download date\b|reproduced with permission of the"
    r"|digiti[sz]ed by \w+$|.{0,80}\bredistribution subject to|.{0,40} on \w+ \d+, \d{4} - published by",
    re.IGNORECASE,
)
_WHOLE_NUMBER = re.compile(r"\W?\d+\W?")
# The only statement of the DOI, a formula, a caption, or whom to write to.
_NOT_A_HEAD = re.compile(r"\b10\.\d{4,}/|[=@]|^(?:table|fig)", re.IGNORECASE)
_LABELLED = re.compile(r"(?:table|fig|chapter|appendix|part)\b", re.IGNORECASE)
_CAPTION = re.compile(
    r"(?:(?:supplementary|supplemental|appendix) )?(?:tab(?:le|leau|elle|la|ela)?|fig(?:ure|ura)?|abb(?:ildung)?|plate"
    r"|exhibit|таблица|рис(?:унок)?)\.? ?[A-Z]?\.?\d",
    re.IGNORECASE,
)
_NUMBERED_ITEM = re.compile(
    r"(?:experiment|study|case|example|exercise|problem|question|lesson|letter|day|step|item|model)s? \d", re.IGNORECASE
)
_PAGE_NUMBER = re.compile(r"\b(?:pages?|pp?|seite|s|p[aá]g(?:ina)?|стр)\b\.?:? ?\d|\d ?(?:of|/|von|\|)|\| ?\d", re.I)


class _Tier(NamedTuple):
    """The rows on one baseline near the top or the bottom of a page."""

    rows: list[Row]
    clearance: float  # from its baseline to the next one inwards


def remove_furniture(sheets: Sequence[Sheet], body: Body) -> dict[int, Folio]:
    """Take the furniture out of the sheets. The result is the printed number of each page that has one."""
    remove_line_numbers(sheets)
    margins = [(_tiers(sheet, top=True), _tiers(sheet, top=False)) for sheet in sheets]
    repeats = Repeats()
    outermost = {}
    for sheet, (head, foot) in zip(sheets, margins, strict=True):
        for row in [row for tier in head + foot for row in tier.rows] + sheet.sideways:
            repeats.add(row, sheet.number)
        outside = _outside_body(head, body) + _outside_body(foot, body)
        outermost[sheet.number] = [row for row in outside if not _is_title(row, body)]
    folios = find_folios(outermost)
    written = sum(sheet.has_text for sheet in sheets)
    for sheet, edges in zip(sheets, margins, strict=True):
        judge = _Judge(sheet, body, repeats, folios.get(sheet.number), written)
        if gone := {id(row) for tiers in edges for row in judge.furniture_in(tiers)}:
            sheet.rows = [row for row in sheet.rows if id(row) not in gone]
        sheet.sideways = [row for row in sheet.sideways if not judge.is_sideways_furniture(row)]
    return folios


def _tiers(sheet: Sheet, *, top: bool) -> list[_Tier]:
    """The outermost baselines at one edge, from the edge inwards."""
    rows = sorted(sheet.rows, key=attrgetter("baseline"), reverse=not top)
    tiers: list[_Tier] = []
    first = 0
    while first < len(rows) and len(tiers) < _TIERS_FROM_EDGE:
        baseline = rows[first].baseline
        in_margin = (baseline if top else sheet.height - baseline) <= _MARGIN_SHARE * sheet.height
        # A web page that is printed to PDF may have its number anywhere below the text.
        if not in_margin and (tiers or top or not rows[first].text.isdigit()):
            break
        end = first + 1
        while end < len(rows) and abs(rows[end].baseline - baseline) < 0.5 * rows[first].size:
            end += 1
        tiers.append(_Tier(rows[first:end], abs(rows[end].baseline - baseline) if end < len(rows) else sheet.height))
        first = end
    return tiers


def _stands_clear(tier: _Tier, body: Body) -> bool:
    return tier.clearance > 1.25 * body.leading * min(body.size, 1.15 * tier.rows[0].size)


def _outside_body(tiers: list[_Tier], body: Body) -> list[Row]:
    """The rows that white space parts from the rest of the page, and any bare number near them."""
    clear = [index for index, tier in enumerate(tiers[:3]) if _stands_clear(tier, body) or tier.clearance > 24]
    end = clear[-1] + 1 if clear else 0
    return [
        row
        for index, tier in enumerate(tiers)
        for row in tier.rows
        if index < end or (len(tier.rows) == 1 and row.text.isdigit())
    ]


def _may_be_text(row: Row, body: Body) -> bool:
    """Whether the row is words in type as large as the text's, with no number that is set off or called a page's."""
    return (
        row.size > 0.95 * body.size
        and sum(map(str.isalpha, row.text)) > 2
        and not any(cell.text.isdecimal() for cell in row.cells)
        and not _PAGE_NUMBER.search(row.text)
    )


def _is_title(row: Row, body: Body) -> bool:
    """Whether a number in the row would be that of a table, an experiment or the like, and not the page's."""
    if _CAPTION.match(row.text):
        return True
    stands_out = (row.bold and not body.bold) or _NUMBERED_ITEM.match(row.text)
    return bool(stands_out) and not row.cells and _may_be_text(row, body)


def _opens_table(tiers: list[_Tier]) -> bool:
    """Whether the first three tiers are evenly spaced rows with the same columns."""
    if len(tiers) < 3 or any(len(tier.rows) > 1 or not tier.rows[0].cells for tier in tiers[:3]):
        return False
    *others, fullest = sorted((tier.rows[0].cells for tier in tiers[:3]), key=len)
    return tiers[0].clearance < 1.5 * tiers[1].clearance and all(
        sum(cell.left < column.right and column.left < cell.right for column in fullest) == 1
        for cells in others
        for cell in cells
    )


def _has_outer_number(row: Row) -> bool:
    return any(_WHOLE_NUMBER.fullmatch(cell.text) for cell in (row.cells[0], row.cells[-1]))


class _Judge(NamedTuple):
    """What is needed to judge the rows of one page."""

    sheet: Sheet
    body: Body
    repeats: Repeats
    folio: Folio | None
    written_pages: int

    def furniture_in(self, tiers: list[_Tier]) -> Iterator[Row]:
        """The furniture in one margin."""
        outermost = True
        for index, tier in enumerate(tiers):
            clear = _stands_clear(tier, self.body)
            if self._is_table(tiers[index : index + 3]) or any(map(self._is_content, tier.rows)):
                # Whatever lies farther in is the page's own too, however like the next page's.
                inner = (row for tier in tiers[index:] for row in tier.rows)
                yield from (row for row in inner if self._is_stamp(row, clear=False) or self._is_bare_folio(row))
                return
            # A head of several lines stands clear as a whole.
            in_margin = outermost and any(_stands_clear(inner, self.body) for inner in tiers[index : index + 3])
            if outermost and ((clear and self._is_running_head(tier)) or self._is_lone_head(tier, clear=clear)):
                yield from tier.rows
                continue
            found = [
                row
                for row in tier.rows
                if self._is_repeated(row, in_margin=in_margin, clear=clear, outermost=outermost)
                or self._is_stamp(row, clear=clear or index == 0)
                or (self.folio is not None and row is self.folio.row and self._is_only_a_head(self.folio, tier))
            ]
            outermost = outermost and len(found) >= sum(any(map(str.isalnum, row.text)) for row in tier.rows)
            yield from found

    def _is_bare_folio(self, row: Row) -> bool:
        return self.folio is not None and self.folio.alone and row is self.folio.row

    def _is_table(self, tiers: list[_Tier]) -> bool:
        """A running foot may be set in rows and columns too, but only its page number changes."""
        return _opens_table(tiers) and any(
            self._repeats(row) < 2 or (self.repeats.counts_up(row, self.sheet.number) and not _has_outer_number(row))
            for row in (tier.rows[0] for tier in tiers)
        )

    def _is_content(self, row: Row) -> bool:
        """Whether the row is a caption, or a heading or a sentence whose number only happens to rise with the pages."""
        if _CAPTION.match(row.text):
            return True
        if not self.repeats.counts_up(row, self.sheet.number):
            return False
        numbered_elsewhere = self.folio is not None and self.folio.set_off and row is not self.folio.row
        return _is_title(row, self.body) or (numbered_elsewhere and _may_be_text(row, self.body))

    def _repeats(self, row: Row) -> int:
        return sum(map(len, self.repeats.pages(row, self.sheet.number)))

    def _is_stamp(self, row: Row, *, clear: bool) -> bool:
        """A sentence of the text may speak of downloading too, but stands in the text and in its type."""
        stands_out = (
            self._repeats(row) > 1
            or (clear and row.text[0].isupper() and not ends_in_stop(row.text))
            or (clear and row.size < 0.8 * self.body.size)
        )
        return stands_out and _STAMP.match(row.text) is not None

    def _is_repeated(self, row: Row, *, in_margin: bool, clear: bool, outermost: bool) -> bool:
        """Whether the row comes back as a running head does, and not as the head of a chapter or a long table."""
        page = self.sheet.number
        sets = self.repeats.pages(row, page)
        count = sum(map(len, sets))
        if count < 2 or (len(row.cells) > 2 and not (clear and in_margin)):
            return False
        if row.size > 1.1 * self.body.size and _LABELLED.match(row.text):
            return False
        if row.size > 1.3 * self.body.size:
            return count > max(3, 0.8 * self.written_pages)
        if count >= max(3, 0.4 * self.written_pages):
            nearly_always = count > 0.8 * self.written_pages and (outermost or clear)
            return in_margin or abs(row.size - self.body.size) > 0.5 or nearly_always
        near = any(page + step in pages for pages in sets for step in (-2, -1, 1, 2))
        return in_margin and (count >= 3 or self.written_pages <= 5) and (near or count > 0.2 * self.written_pages)

    def _is_only_a_head(self, folio: Folio, tier: _Tier) -> bool:
        """Whether the row that holds the page's number is no footnote or heading that happens to have that number."""
        if folio.alone:
            return folio.row.size < 1.8 * self.body.size
        if folio.row.size > 1.15 * self.body.size:
            return False
        at_top = folio.row.baseline < self.sheet.height / 2
        return (folio.set_off and self.written_pages > 1) or (at_top and _stands_clear(tier, self.body))

    def _is_running_head(self, tier: _Tier) -> bool:
        """Whether the tier holds the page's number, beside words that may change from page to page."""
        if self.folio is None or not any(row is self.folio.row for row in tier.rows):
            return False
        if not self._is_only_a_head(self.folio, tier) or any(row.size > 1.2 * self.body.size for row in tier.rows):
            return False
        # At the foot, what shares the line may be the last footnote or the only statement of the DOI.
        return self.folio.row.baseline < self.sheet.height / 2 and sum(len(row.text) for row in tier.rows) < 160

    def _is_lone_head(self, tier: _Tier, *, clear: bool) -> bool:
        """Whether the tier is a running head or foot, on a page that has no others to show it by repeating."""
        rows, height = tier.rows, self.sheet.height
        if self.written_pages > 1 or len(self.sheet.rows) < _FEWEST_ROWS_UNDER_HEAD:
            return False
        text = " ".join(row.text for row in rows)
        size = max(row.size for row in rows)
        if len(text) > 140 or size > 1.3 * self.body.size or _NOT_A_HEAD.search(text):
            return False
        pieces = [piece for row in rows for piece in row.cells or (row,)]
        at_top = rows[0].baseline < height / 2
        depth = (rows[0].baseline if at_top else height - rows[0].baseline) / height
        numbers = [piece for piece in pieces if piece.text.isdecimal() and len(piece.text) < 6]
        if len(pieces) == 1 and numbers:
            return clear or tier.clearance > 2.5 * size
        if (
            not clear
            or depth > 0.12
            or len(numbers) > 1
            or len(pieces) > 4
            or not (at_top or _may_open_foot(pieces[0].text, text))
        ):
            return False
        spread = any(after.left - before.right > 4 * size for before, after in pairwise(pieces))
        if spread and (numbers or (len(pieces) == 3 and not at_top)):
            return tier.clearance > 1.7 * size
        is_small = size < 0.95 * self.body.size
        is_apart = depth < 0.06 and tier.clearance > 2.5 * max(size, self.body.size)
        return is_small and is_apart and not ends_in_stop(text) and not any(row.bold for row in rows)

    def is_sideways_furniture(self, row: Row) -> bool:
        """Whether the row is a stamp, a watermark, or the running head of a page that is turned for a wide table."""
        count = self._repeats(row)
        return (
            bool(_STAMP.match(row.text))
            or count >= max(2, 0.5 * self.written_pages)
            or count >= max(5, 0.3 * self.written_pages)
        )


def _may_open_foot(opening: str, text: str) -> bool:
    """Whether a line at the foot of a page may be other than a footnote."""
    return opening[0].isalpha() or opening[0] == "©" or (opening.isdecimal() and not ends_in_stop(text))
