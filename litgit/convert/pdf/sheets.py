"""Reading one page of the file."""

from litgit.convert.document import Line, Page
from litgit.convert.layout.directions import main_direction, turn_box
from litgit.convert.layout.gibberish import is_nonsense
from litgit.convert.layout.model import ASCENT, DESCENT, SPARSE_ROWS, Cell, Row, Sheet
from litgit.convert.pdf.engine import Handle
from litgit.convert.pdf.lines.rows import read_rows
from litgit.convert.pdf.page.encodings import Encodings
from litgit.convert.pdf.page.layer import TextLayer, open_layer

_SAMPLED_CHARACTERS = 40
_JUDGED_CHARACTERS = 1500


def read_sheet(document: Handle, number: int, encodings: Encodings, *, as_printed: bool) -> tuple[Sheet, Page | None]:
    """The page's rows and, if asked for, its lines as printed. A page of gibberish has neither rows nor lines."""
    with open_layer(document, number, encodings) as layer:
        if layer is None:
            return Sheet(number, damaged=True), Page(number, 0.0, 0.0, ()) if as_printed else None
        garbled = bool(layer.text) and _is_gibberish(layer)
        rows = [] if garbled else read_rows(layer)
        direction = main_direction(rows, layer.shown_direction())
        left, top, right, bottom = layer.page_box(direction)
        sheet = Sheet(number, right - left, bottom - top, recognised=layer.is_recognised, garbled=garbled)
        sheet.has_picture = len(rows) <= SPARSE_ROWS and layer.has_picture()
        sheet.hidden = read_rows(layer.hidden) if layer.hidden else []
        printed = None
        if as_printed:
            lines = tuple(line for row in rows for line in _lines(row, direction, left, top))
            printed = Page(number, sheet.width, sheet.height, lines)
        _move_to_corner(layer, rows)
    sheet.rows = [row for row in rows if row.direction == direction]
    if len(sheet.rows) < len(rows):
        sheet.sideways = [row for row in rows if row.direction != direction]
    return sheet, printed


def _move_to_corner(layer: TextLayer, rows: list[Row]) -> None:
    corners = {direction: layer.page_box(direction)[:2] for direction in {row.direction for row in rows}}
    for row in rows:
        left, top = corners[row.direction]
        row.baseline -= top
        if left:
            row.left -= left
            row.right -= left
            row.cells = tuple(Cell(cell.text, cell.left - left, cell.right - left, cell.size) for cell in row.cells)


def _lines(row: Row, direction: int, page_left: float, page_top: float) -> list[Line]:
    """The row as lines, parted where a gap is far too wide for a space, as between names set side by side."""
    parts = [[cell] for cell in row.cells[:1]] or [[Cell(row.text, row.left, row.right, row.size)]]
    for cell in row.cells[1:]:
        if cell.left - parts[-1][-1].right > 2 * row.size:
            parts.append([])
        parts[-1].append(cell)
    lines = []
    for cells in parts:
        box = cells[0].left, row.baseline - ASCENT * row.size, cells[-1].right, row.baseline + DESCENT * row.size
        left, top, right, bottom = turn_box(box, row.direction, direction)
        text = (" ".join(cell.text for cell in cells) if len(parts) > 1 else row.text).replace("\xad", "-")
        edges = left - page_left, top - page_top, right - page_left, bottom - page_top
        lines.append(Line(text, *edges, round(row.size, 2), row.bold))
    return lines


def _is_gibberish(layer: TextLayer) -> bool:
    """Whether most of the page's characters are not the ones that it shows."""
    text = layer.text
    step = max(1, len(text) // _SAMPLED_CHARACTERS)
    sampled = [index for index in range(0, len(text), step) if not text[index].isspace()]
    unmapped = 2 * sum(layer.are_unmapped(sampled)) > len(sampled)
    middle = max(0, (len(text) - _JUDGED_CHARACTERS) // 2)
    # A sample acquits most pages, but a formula in it must not condemn one.
    return is_nonsense(text[middle : middle + _JUDGED_CHARACTERS], unmapped) and is_nonsense(text, unmapped)
