"""Gathering a page's rows into blocks, and putting the blocks in reading order."""

import math
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter

from litgit.convert.layout.directions import is_right_to_left
from litgit.convert.layout.model import Body, Cell, Row

_OPEN_BLOCKS = 4  # how many of the latest blocks a row may still join, for pages drawn across their columns
_COLUMN_CHARACTERS = 22  # the shortest line that is taken for a column of prose
_OVERHANG = 3.0  # points by which a line may stick out into a gutter
_MOST_CELL_LINES = 4
_DEEPEST_CUT = 12


@dataclass(slots=True)
class Block:
    """Rows that follow one another closely down the page."""

    rows: list[Row]
    left: float
    right: float
    top: float
    bottom: float
    drawn: int  # its place in the order of drawing


def find_blocks(rows: list[Row], body: Body) -> list[Block]:
    """The blocks in reading order. On a right-to-left page all positions are mirrored, so that left means first."""
    rows = _split_at(_gutters_within(rows) + _margins_within(rows), _attach_drop_capitals(_with_wrapped_cells(rows)))
    if is_right_to_left("".join([row.text for row in rows])):
        for row in rows:
            row.left, row.right = -row.right, -row.left
            row.cells = tuple(Cell(cell.text, -cell.right, -cell.left, cell.size) for cell in reversed(row.cells))
    blocks = _in_reading_order(_gather(rows, body), 0)
    _widen_to_columns(blocks)
    return blocks


def _with_wrapped_cells(rows: list[Row]) -> list[Row]:
    """The rows, with each row of a table made whole that the further lines of a wrapped cell are drawn into."""
    whole: list[Row] = []
    for row in rows:
        if row.cells and whole and whole[-1].baseline > row.baseline + 0.7 * row.size and whole[-1].right < row.left:
            start = len(whole) - 1
            while start > max(0, len(whole) - _MOST_CELL_LINES) and whole[start].baseline > row.baseline + 1:
                start -= 1
            if cells := _cells_of_wrapped(whole[start], whole[start + 1 :], row):
                whole[start:] = [row.part(cells + row.cells)]
                continue
        whole.append(row)
    return whole


def _cells_of_wrapped(opening: Row, further: list[Row], rest: Row) -> tuple[Cell, ...]:
    *before, last = opening.cells or (Cell(opening.text, opening.left, opening.right, opening.size),)
    lines = [opening, *further]
    if abs(opening.baseline - rest.baseline) > 1 or any(_is_prose(line.text) for line in further):
        return ()
    if any(line.right > rest.left or not 0.9 * rest.size < line.size < 1.1 * rest.size for line in lines):
        return ()
    if any(line.cells or abs(line.left - last.left) > 1.5 * rest.size for line in further):
        return ()
    if not all(line.text[0].islower() or line.text[0] == "(" for line in further) or "=" in rest.text:
        return ()
    return (*before, last._replace(text=" ".join([last.text, *(line.text for line in further)])))


def _attach_drop_capitals(rows: list[Row]) -> list[Row]:
    capitals = [row for row in rows if len(row.text) == 1 and row.text.isupper() and row.size > 15]
    if len(capitals) >= 10:
        return rows
    for capital in capitals:
        beside = [
            row
            for row in rows
            if 1.8 * row.size < capital.size
            and len(row.text) > 10
            and -0.3 * capital.size < row.left - capital.right < row.size
            and -row.size < capital.baseline - row.baseline < capital.size
        ]
        if beside:
            first = min(beside, key=lambda row: row.baseline)
            first.text, first.cells = capital.text + first.text, ()
            for row in beside:
                row.left = capital.left
            rows = [row for row in rows if row is not capital]
    return rows


def _gutters_within(rows: list[Row]) -> list[float]:
    """Where the rows of a page that is drawn straight across its columns are to be parted."""
    gaps = [
        (before.right, after.left, row.baseline)
        for row in rows
        if row.cells
        for before, after in pairwise(row.cells)
        if _is_prose(before.text) and _is_prose(after.text)
    ]
    gutters: list[float] = []
    for _, right, _ in sorted(gaps)[:: max(1, len(gaps) // 20)]:
        aligned = [gap for gap in gaps if gap[0] < right - _OVERHANG < gap[1]]
        if len(aligned) < 3 or any(left < known < end for left, end, _ in aligned for known in gutters):
            continue
        x = min(end for _, end, _ in aligned) - _OVERHANG
        top, bottom = min(gap[2] for gap in aligned), max(gap[2] for gap in aligned)
        # Wide spaces in justified text line up by chance, but the rows between them then run through the place.
        between = [row.cells or (row,) for row in rows if top < row.baseline < bottom]
        if 2 * sum(piece.left < x < piece.right for pieces in between for piece in pieces) < len(aligned):
            gutters.append(x)
    return gutters


def _margins_within(rows: list[Row]) -> list[float]:
    """Where a marginal note in smaller type shares a baseline with the text, and so a row."""
    places = []
    for row in [row for row in rows if len(row.cells) == 2][:50]:
        note, text = sorted(row.cells, key=lambda cell: cell.size)
        place = (row.cells[0].right + row.cells[1].left) / 2 if note.left < text.left else note.left - _OVERHANG
        if (
            note.size < 0.9 * text.size
            and sum(other.left < place < other.right and not other.cells for other in rows) < 3
        ):
            places.append(place)
    return places


def _split_at(gutters: list[float], rows: list[Row]) -> list[Row]:
    if not gutters:
        return rows
    parted = []
    for row in rows:
        cuts = [
            index
            for index, (before, after) in enumerate(pairwise(row.cells), 1)
            if any(before.right < x < after.left for x in gutters)
        ]
        parted += [row.part(row.cells[a:b]) for a, b in pairwise([0, *cuts, len(row.cells)])] if cuts else [row]
    return parted


def _is_prose(text: str) -> bool:
    return len(text) >= _COLUMN_CHARACTERS or (len(text) > 10 and " " not in text and text[:3] > "\u2e80")


def _gather(rows: list[Row], body: Body) -> list[Block]:
    blocks: list[Block] = []
    reach = max(1.75, 1.25 * body.leading)
    tolerance = 2 * body.size_tolerance
    latest: list[Block] = []
    for row in rows:
        size = row.size
        for block in latest:
            last = block.rows[-1]
            if (
                0.5 * size < row.baseline - last.baseline < reach * (size if size < last.size else last.size)
                and row.left < last.right + size
                and last.left < row.right + 2 * size
                and abs(size - last.size) <= tolerance * size
                and not (len(block.rows) > 2 and _crosses_column(block, row, latest))
            ):
                block.rows.append(row)
                block.bottom = row.baseline
                if row.left < block.left:
                    block.left = row.left
                if row.right > block.right:
                    block.right = row.right
                break
        else:
            blocks.append(Block([row], row.left, row.right, row.baseline - 0.7 * size, row.baseline, len(blocks)))
            latest = blocks[: -_OPEN_BLOCKS - 1 : -1]
    return blocks


def _crosses_column(block: Block, row: Row, latest: list[Block]) -> bool:
    """Whether the row reaches under another block of prose too, so that it belongs to neither."""
    if row.left > block.left - 5 * row.size and row.right < block.right + 5 * row.size:
        return False
    return any(
        other is not block
        and len(other.rows) > 2
        and other.bottom > block.top
        and other.left < row.right
        and row.left < other.right
        for other in latest
    )


def _widen_to_columns(blocks: list[Block]) -> None:
    """Give a block of a row or two the right edge of its column, so that a short row shows as short."""
    columns = [block for block in blocks if len(block.rows) > 2 and _holds_prose([block])][:50]
    if not columns:
        return
    for block in blocks:
        if len(block.rows) <= 2:
            size = block.rows[0].size
            near = [column for column in columns if -size < block.left - column.left < 3 * size]
            if near:
                column = min(near, key=lambda column: max(column.top - block.bottom, block.top - column.bottom))
                if abs(column.rows[0].size - size) < 0.1 * size:
                    block.right = max(block.right, min(column.right, max(row.right for row in column.rows[:4])))


def _in_reading_order(blocks: list[Block], depth: int) -> list[Block]:
    """Columns from left to right and bands from top to bottom. Where neither is clear, the order of drawing."""
    if len(blocks) < 2:
        return blocks
    if depth < _DEEPEST_CUT:
        parts = _columns(blocks) or _sections(blocks)
        if len(parts) > 1:
            return [block for part in parts for block in _in_reading_order(part, depth + 1)]
    return sorted(blocks, key=attrgetter("drawn"))


def _stripes(blocks: list[Block]) -> list[list[Block]]:
    """The groups that upright strips of white space part."""
    stripes: list[list[Block]] = []
    edge = -math.inf
    for block in sorted(blocks, key=attrgetter("left")):
        if block.left > edge - _OVERHANG:
            stripes.append([])
        stripes[-1].append(block)
        if block.right > edge:
            edge = block.right
    return stripes


def _holds_prose(blocks: list[Block]) -> bool:
    """Whether at least two of the blocks' opening rows are prose."""
    found = 0
    for block in blocks:
        for row in block.rows[:6] if len(block.rows) > 1 else ():
            found += _is_prose(row.text)
            if found == 2:
                return True
    return False


def _columns(blocks: list[Block]) -> list[list[Block]]:
    """The columns, if at least two hold prose. Labels, numbers and marginal notes stay with a neighbour."""
    stripes = _stripes(blocks)
    if len(stripes) < 2:
        return []
    columns: list[list[Block]] = [[]]
    has_prose = False
    for stripe in stripes:
        if _holds_prose(stripe):
            if has_prose:
                columns.append([])
            has_prose = True
        columns[-1] += stripe
    return columns if len(columns) > 1 else []


def _sections(blocks: list[Block]) -> list[list[Block]]:
    """Bands across the page. Those that share a gutter stay together: white space may line up by chance."""
    bands: list[list[Block]] = []
    edge = -math.inf
    for block in sorted(blocks, key=attrgetter("top")):
        if block.top > edge:
            bands.append([])
        bands[-1].append(block)
        if block.bottom > edge:
            edge = block.bottom
    gutter = _main_gutter(blocks) if len(bands) > 1 else None
    if gutter is None:
        return bands
    parts: list[list[Block]] = []
    for crossed, run in groupby(bands, lambda band: any(block.left < gutter < block.right for block in band)):
        sections: list[list[list[Block]]] = []
        for band in run:
            if crossed or not sections or _starts_afresh(sections[-1], band):
                sections.append([])
            sections[-1].append(band)
        for section in sections:
            together = [block for band in section for block in band]
            parts += [together] if _columns(together) else section
    return parts


def _main_gutter(blocks: list[Block]) -> float | None:
    """Of the places that have prose on either side, the one that the fewest rows cross."""
    prose = [block for block in blocks if _holds_prose([block])]
    first_edge = min((block.right for block in prose), default=0.0)
    places = sorted({round(block.left) - _OVERHANG for block in prose if block.left > first_edge})
    return min(
        places[:20],
        key=lambda x: sum(len(block.rows) for block in blocks if block.left < x < block.right),
        default=None,
    )


def _starts_afresh(section: list[list[Block]], band: list[Block]) -> bool:
    """Whether the file draws both columns of the section before any of the band, with clear space between."""
    above = [block for earlier in section for block in earlier]
    return (
        min(block.drawn for block in band) > max(block.drawn for block in above)
        and min(block.top for block in band) - max(block.bottom for block in above) > 2.5 * band[0].rows[0].size
        and bool(_columns(above))
    )
