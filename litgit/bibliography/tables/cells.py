"""A table's text to rows of cells. Python's `csv` would let one unclosed quote swallow the rest of the file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_QUOTED = re.compile(r' *"((?:[^"]++|"")*+)" *')
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_FORCED_TEXT = re.compile(r'="([^"]*)"')


class Row(NamedTuple):
    cells: list[str]
    line: int
    has_open_quote: bool = False


def guarded(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run."""
    return f"'{cell}" if _RUNS_AS_FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _RUNS_AS_FORMULA.match(cell):
        return cell[1:]
    return forced[1] if (forced := _FORCED_TEXT.fullmatch(cell)) else cell


def split_rows(text: str, delimiter: str, width: int, start: int = 0) -> Iterator[Row]:
    """The rows from an offset on. `width`, the header's number of cells, decides where the quotes do not."""
    plain = re.compile(rf'(?! *")[^{delimiter}\n]*')
    line = text.count("\n", 0, start) + 1
    while start < len(text):
        cells, end = _regular_row(text, start, delimiter, plain)
        if cells is not None and not _swallows_rows(cells, delimiter, width):
            yield Row(cells, line)
        else:
            end = stop if (stop := text.find("\n", start)) >= 0 else len(text)
            written = text[start:end]
            yield Row(split_line(written, delimiter, width), line, written.count('"') % 2 == 1)
        line += text.count("\n", start, end + 1)
        start = end + 1


def split_line(line: str, delimiter: str, width: int = 0) -> list[str]:
    """One line, whose quotes may be stray: `"The "best" way"`, `"Best" ways` or `"Best ways`."""
    pieces = line.split(delimiter)
    readings = [_joined(pieces, delimiter, is_wary) for is_wary in (False, True)]
    return next((cells for cells in readings if len(cells) == width), readings[0])


def _regular_row(text: str, at: int, delimiter: str, plain: re.Pattern[str]) -> tuple[list[str] | None, int]:
    cells = []
    while True:
        if found := plain.match(text, at):
            cells.append(found[0])
        elif found := _QUOTED.match(text, at):
            cells.append(found[1].replace('""', '"'))
        else:
            return None, at
        at = found.end()
        if at == len(text) or text[at] == "\n":
            return cells, at
        if text[at] != delimiter:
            return None, at
        at += 1


def _swallows_rows(cells: list[str], delimiter: str, width: int) -> bool:
    """Whether an unclosed quote met a later row's stray one: the row is then of the wrong width, and holds rows."""
    return len(cells) != width and any("\n" in cell and cell.count(delimiter) >= max(2, width - 1) for cell in cells)


def _joined(pieces: list[str], delimiter: str, is_wary: bool) -> list[str]:
    """Joins the pieces between an opening quote and a closing one; if wary, not across another that opens."""
    ends: list[int | None] = [None] * (len(pieces) + 1)
    for at in reversed(range(len(pieces))):
        piece = pieces[at].strip()
        ends[at] = at if piece.endswith('"') else None if is_wary and piece.startswith('"') else ends[at + 1]
        if is_wary and piece.startswith('"') and len(piece) > 1:
            ends[at] = None
    cells, at = [], 0
    while at < len(pieces):
        piece = pieces[at].strip()
        end = at if len(piece) > 1 and piece.endswith('"') else ends[at + 1]
        if not piece.startswith('"'):
            cells.append(pieces[at])
        elif end is None or (is_wary and end > at and piece.count('"') % 2 == 0):
            cells.append(piece if piece.count('"') % 2 == 0 else piece[1:])
        else:
            cells.append(delimiter.join(pieces[at : end + 1]).strip()[1:-1].replace('""', '"'))
            at = end
        at += 1
    return cells
