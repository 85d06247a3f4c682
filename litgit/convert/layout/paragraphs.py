"""Cutting a block into paragraphs, and telling prose from code, tables, captions and formulas."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from litgit.convert.layout.blocks import Block
from litgit.convert.layout.model import Body, Kind, Paragraph, Row, Sheet
from litgit.convert.layout.tables import is_tabular
from litgit.text.sentences import UNSPACED, ends_in_stop

_SAMPLED_PAGES = 60

_CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?"
    r"(?:fig(?:ure|ura)?|tab(?:le|leau|elle|la|ela)?|abb(?:ildung)?|scheme|box|chart|plate|listing|algorithm"
    r"|рис(?:унок)?|таблица|πίνακας|σχήμα|εικόνα|图|図|表|그림|표))"
    r"\.? ?(?:[A-Z]?\.?\d+(?:[.-]\d+)*|[IVX]+\b)(?:$|[.:|](?!\d)| [-–—|:]| ?[^\W\d_a-z])"
)
_BULLET = re.compile(r"[•◦▪■□●○◆♦►▶➢✓‣∙·] ?\S")
_ITEM = re.compile(r"(?:\[\w{1,12}\+?\d*\]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})\)|\d{1,3}\.|[-–—*\ufffd]) \S")
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+\.? ")
_JOINING_WORDS = (" of", " the", " and", " in", " to", " a", " for", " with", " by", " from")
_WORD = re.compile(r"[^\W\d_]{3,}")
# A cell that wraps puts a plain row between two of the table's.
_CODE_OR_TABLE = re.compile(r"^c$|cc+|t(?:p?t)+")
_LEADERS = re.compile(r"(?:\. ?){5}\s*\w+$")


def find_body(sheets: Sequence[Sheet]) -> Body:
    """The type that most of the document is set in."""
    sampled = sheets[:: 1 + len(sheets) // _SAMPLED_PAGES]
    every = [row for sheet in sampled for row in sheet.rows]
    rows = [row for row in every if row.right - row.left > 14 * row.size and not row.cells] or every
    areas: Counter[float] = Counter()
    for size, same in groupby(rows, lambda row: row.size):
        areas[round(size, 1)] += round(sum(row.right - row.left for row in same) * size)
    size = max(areas.most_common(1)[0][0], 1.0) if areas else 10.0
    rows = [row for row in rows if abs(row.size - size) < 0.2 * size]
    steps = [(a, b) for a, b in pairwise(rows) if 0.8 * size < b.baseline - a.baseline < 3 * size]
    wavering = sum(abs(a.size - b.size) > 0.03 * size for a, b in steps) > 0.15 * len(steps)
    estimated = wavering or 2 * sum(sheet.recognised for sheet in sampled) > len(sampled)
    leadings = sorted((b.baseline - a.baseline) / size for a, b in steps) or [1.2]
    styles = Counter((row.font, row.bold, row.monospaced) for row in rows if abs(row.size - size) < 0.5)
    font, bold, monospaced = max(
        styles, key=lambda style: styles[style] * (4 if style[0] else 1), default=("", False, False)
    )
    return Body(size, font, bold, monospaced, max(leadings[len(leadings) // 3], 1.0), 0.16 if estimated else 0.06)


def same_size(one: float, other: float, body: Body) -> bool:
    """Whether two sizes of type are one."""
    return abs(one - other) <= body.size_tolerance * (one if one > other else other)


def starts_item(text: str) -> bool:
    """Whether the text starts with a bullet or an item's label."""
    return bool(_BULLET.match(text) or _ITEM.match(text))


def has_room_for(row: Row, following: Row, right: float) -> bool:
    """Whether the first word of the following row would have fitted, so that the row was ended on purpose."""
    if right - row.right < 1.5 * row.size:
        return False
    letters = 1 if UNSPACED.match(following.text) else len(following.text.partition(" ")[0])
    return (
        right - row.right > (letters + 1) * 1.15 * (following.right - following.left) / len(following.text) + row.size
    )


def find_paragraphs(block: Block, page: int, body: Body) -> Iterator[Paragraph]:
    """The block's paragraphs, none of them a heading yet."""
    for kind, rows in _stretches(block, body):
        is_prose = kind is Kind.PROSE
        for part in _cut_prose(rows, block, body) if is_prose and len(rows) > 1 else [rows]:
            size = sorted([row.size for row in part])[len(part) // 2] if len(part) > 1 else part[0].size
            yield Paragraph(
                _kind_of(part) if is_prose else kind,
                page,
                part,
                size,
                block.left,
                _right_edge(part, block),
                len(part) == len(block.rows),
            )


def _right_edge(rows: list[Row], block: Block) -> float:
    """The edge that the last rows were set to, which beside a picture is not the block's."""
    justified = len(rows) > 2 and abs(rows[-2].right - rows[-3].right) < 1 and abs(rows[-1].right - rows[-2].right) < 1
    return rows[-1].right if justified else block.right


def _row_mark(row: Row, body: Body) -> str:
    """`c` for code, `t` for a row of a table, `p` for anything else."""
    if row.monospaced and not body.monospaced:
        return "c"
    tabular = (row.cells and (row.in_table or is_tabular(row))) or (
        row.text[-1].isdigit() and _LEADERS.search(row.text[-30:])
    )
    return "t" if tabular else "p"


def _kind_of(rows: list[Row]) -> Kind:
    if _CAPTION.match(rows[0].text):
        return Kind.CAPTION
    if len(rows[0].text) > 45 and rows[0].text.count(" ") * 4 < len(rows[0].text):
        return Kind.PROSE
    text = " ".join([row.text for row in rows[:5]])
    letters = len("".join(_WORD.findall(text)))
    if not text.isascii():
        letters = max(letters, len(UNSPACED.findall(text)))
    return (
        Kind.PROSE if letters > 0.35 * len(text) or (letters > 12 and len(rows) > 1) or letters > 25 else Kind.DISPLAY
    )


def _stretches(block: Block, body: Body) -> Iterator[tuple[Kind, list[Row]]]:
    """The block's runs of code, of table rows and of anything else."""
    rows = block.rows
    marks = "".join([_row_mark(row, body) for row in rows])
    end = 0
    for run in _CODE_OR_TABLE.finditer(marks):
        first, last = run.span()
        if run[0][0] == "c" and first and (last - first < 3 and not _ends_early(rows[first - 1], block)):
            continue  # an address or a name in typewriter type, in the middle of a sentence
        if run[0][0] == "t" and _is_loose_prose(rows[first:last], block):
            continue
        if first > end:
            yield Kind.PROSE, rows[end:first]
        yield Kind.CODE if run[0][0] == "c" else Kind.TABLE, rows[first:last]
        end = last
    if end < len(rows):
        alone = marks == "t" and (len(rows[0].cells) > 2 or rows[0].in_table or not rows[0].cells)
        yield Kind.TABLE if alone else Kind.PROSE, rows[end:]


def _ends_early(row: Row, block: Block) -> bool:
    return row.text.endswith(":") or block.right - row.right > 0.3 * (block.right - block.left)


def _is_loose_prose(rows: list[Row], block: Block) -> bool:
    """Whether the gaps come from justifying the lines: they fill the measure, and the gaps do not line up."""
    if not all(row.cells or not _LEADERS.search(row.text[-30:]) for row in rows):
        return False
    if sum(block.right - row.right < row.size for row in rows) < len(rows) - 1:
        return False
    text = " ".join(row.text for row in rows)
    starts = Counter(round(cell.left / 3) for row in rows for cell in row.cells[1:])
    return (
        sum(map(str.islower, text)) > 0.6 * len(text)
        and sum(n for n in starts.values() if n > 1) <= 0.5 * starts.total()
    )


def _cut_prose(rows: list[Row], block: Block, body: Body) -> Iterator[list[Row]]:
    """The paragraphs in two rows or more."""
    first = 0
    steps = sorted([b.baseline - a.baseline for a, b in pairwise(rows)])
    spacious = min(steps[(len(steps) - 1) // 2], body.leading * rows[0].size * 1.1) + 0.3 * rows[0].size
    # One overfull line must not make all the others look short.
    edge = sorted([row.right for row in rows])[-1 - len(rows) // 8] if len(rows) > 2 else block.right
    for index in range(1, len(rows)):
        before, row = rows[index - 1], rows[index]
        beside_picture = index > 1 and abs(before.right - rows[index - 2].right) < 1.5 and len(before.text) > 25
        right = before.right if beside_picture else edge
        if row.text[0].islower() and before.text[-1].islower() and right - before.right < before.size:
            continue
        if _breaks(before, row, rows[first], right, row.baseline - before.baseline > spacious, body):
            yield rows[first:index]
            first = index
    yield rows[first:]


def _breaks(before: Row, row: Row, opening: Row, right: float, spaced: bool, body: Body) -> bool:
    """Whether a paragraph that began with the row `opening` ends between two rows."""
    if _BULLET.match(row.text):
        return True
    stopped = ends_in_stop(before.text)
    short = has_room_for(before, row, right)
    shift = (row.left - before.left) / row.size
    if _ITEM.match(row.text) and (short or spaced or (shift < -0.5 and before is not opening) or stopped):
        return short or spaced or abs(shift) > 0.5 or bool(_ITEM.match(opening.text))
    if before.bold and row.bold and not stopped and same_size(before.size, row.size, body) and not body.bold:
        # The lines of a heading are broken by hand.
        return bool(_SECTION_NUMBER.match(row.text)) or (short and (spaced or before.font != row.font))
    if row.text[0].islower() or before.text[-1] in "-\xad,":
        return short and (spaced or stopped or before.text[-1] in ":;") and before.text[-1] != "-"
    if not spaced and before.text.endswith(_JOINING_WORDS):
        return False
    if not same_size(before.size, row.size, body) and (short or stopped or spaced or before.font != row.font != ""):
        return True
    if before.bold != row.bold and (short or spaced or (row.bold and stopped) or (opening.bold and before.bold)):
        return True
    if stopped or before.text[-1] == ":":
        # The second row of a paragraph is at another margin than the first, whether that is indented or hangs.
        return short or spaced or (abs(shift) > 0.6 and before is not opening)
    if abs(shift) > 0.5 and abs(before.left + before.right - row.left - row.right) < 2 * row.size:
        return before.font != row.font and (short or spaced)  # centred
    return short or (spaced and before.font != row.font and before is opening)
