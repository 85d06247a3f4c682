"""Telling a table of data from one that only lays out a page."""

from litgit.convert.structured.model import Anchor, Block, Cell, Paragraph, Span, Table, has_text
from litgit.convert.structured.pictures import MISSING_PICTURE

_LONGEST_CELL = 1_500
_MOST_PARAGRAPHS_IN_A_CELL = 12
_MOST_PLACES_PER_CELL = 30


def table_blocks(rows: list[list[Cell]], *, has_header: bool = False, is_layout: bool = False) -> list[Block]:
    """A table, or the contents of its cells one after another."""
    rows = [row for row in rows if row]
    contents = [block for row in rows for cell in row for block in cell.blocks]
    if is_layout or _lays_out(rows, has_header):
        return contents
    grid = _grid(rows)
    if grid is None:
        return contents
    if len(grid) == 1 and not has_header and not any(isinstance(b, Paragraph) and b.level for b in contents):
        # One row is a line of text, such as an equation and its number.
        return [*_set_apart(contents), Paragraph([span for cell in grid[0] for span in (*cell, Span(" "))], "formula")]
    apart = _set_apart(contents)
    anchors: list[Block] = [block for block in apart if isinstance(block, Anchor)]
    return [*anchors, Table(grid), *(block for block in apart if isinstance(block, Paragraph))]


def _set_apart(contents: list[Block]) -> list[Block]:
    return [b for b in contents if isinstance(b, Anchor) or (isinstance(b, Paragraph) and b.role == "note")]


def _lays_out(rows: list[list[Cell]], has_header: bool) -> bool:
    filled = [[cell for cell in row if cell.blocks or (len(rows) > 1 and _has_mark(cell))] for row in rows]
    if max(map(len, filled), default=0) < 2 and not (has_header and max(map(len, rows), default=0) > 1):
        return True
    for cell in (cell for row in filled for cell in row):
        paragraphs = [block for block in cell.blocks if isinstance(block, Paragraph) and block.role != "note"]
        if any(isinstance(block, Table) for block in cell.blocks):
            return True
        if any(p.role == "code" and any("\n" in span.text.strip() for span in p.spans) for p in paragraphs):
            return True
        length = sum(len(span.text) for paragraph in paragraphs for span in paragraph.spans)
        is_page = length > _LONGEST_CELL or len(paragraphs) > _MOST_PARAGRAPHS_IN_A_CELL
        is_section = length > 200 and (len(rows) == 1 or any(paragraph.level for paragraph in paragraphs))
        if not has_header and (is_page or is_section):
            return True
    return False


def _has_mark(cell: Cell) -> bool:
    """Whether the cell holds something like a tick, rather than a figure beside its caption."""
    return any(
        look.picture != "doubtful" and text != MISSING_PICTURE and len(text) < 20 for text, look in cell.pictures
    )


def _grid(rows: list[list[Cell]]) -> list[list[list[Span]]] | None:
    """Each cell's text in its column. None if the spans would make a grid far larger than its contents."""
    room = _MOST_PLACES_PER_CELL * sum(map(len, rows)) + 1_000
    placed: list[dict[int, list[Span]]] = []
    free_from: dict[int, int] = {}  # for each column, the first row that no cell above reaches into
    for number, row in enumerate(rows):
        placed.append({})
        column = 0
        for cell in row:
            while free_from.get(column, 0) > number:
                column += 1
            if (column + cell.columns) * len(rows) > room:
                return None
            if spans := _cell_text(cell):
                placed[-1][column] = spans
            free_from.update(dict.fromkeys(range(column, column + cell.columns), number + cell.rows))
            column += cell.columns
    used = sorted({column for row in placed for column in row})
    return [[row.get(column, []) for column in used] for row in placed if row]


def _cell_text(cell: Cell) -> list[Span]:
    spans: list[Span] = []
    for block in cell.blocks:
        if isinstance(block, Paragraph) and block.role != "note" and has_text(block.spans):
            spans += [Span(f" {block.label} "), *block.spans]
    return spans or cell.pictures
