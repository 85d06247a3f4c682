"""Finding the column that each cell of a table stands in, so that an empty cell does not shift those after it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from litgit.convert.layout.model import Cell, Row

# Distances are multiples of the type size.
_TABLE_GAP = 1.9
_WIDEST_ROW_STEP = 2.8
_MOST_COLUMNS = 60

# A left and a right edge.
_Column = tuple[float, float]


def is_tabular(row: Row) -> bool:
    """Whether a row with cells looks like a table's, even on its own."""
    gaps = [after.left - before.right for before, after in pairwise(row.cells)]
    if len(row.cells) == 2 and len(row.cells[0].text) < 12 and len(row.cells[1].text) > 25:
        return False  # a label and the start of its item
    return max(gaps) > _TABLE_GAP * row.size or sum(cell.text[-1].isdigit() for cell in row.cells) > 1


def place_cells(rows: Sequence[Row]) -> None:
    """Give the rows of each table their columns. The rows are a page's, in reading order."""
    for run in _runs(rows):
        if not any(map(is_tabular, run)) or any(len(row.cells) > _MOST_COLUMNS for row in run):
            continue
        columns = _columns(run)
        places = [[_overlapped(cell, columns) for cell in row.cells] for row in run]
        aligned = [row for row, overlaps in zip(run, places, strict=True) if _is_aligned(overlaps)]
        # Gaps in formulas and in loose lines seldom line up.
        if len(aligned) < max(2, 0.5 * len(run)):
            continue
        for row, overlaps in zip(run, places, strict=True):
            found = [
                overlap[0] if overlap else _nearest(cell, columns)
                for cell, overlap in zip(row.cells, overlaps, strict=True)
            ]
            if len(found) < len(columns) and all(before < after for before, after in pairwise(found)):
                row.columns = tuple(found)
        if len(columns) > 2 and not any(" = " in row.text for row in run):
            for row in aligned:
                row.in_table = True


def _runs(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Rows with cells that follow one another down the page. A wrapped cell may put a short plain row between two."""
    run: list[Row] = []
    latest = 0
    for index in [index for index, row in enumerate(rows) if row.cells]:
        row = rows[index]
        if run and not _follows(rows[latest : index + 1]):
            if len(run) > 1:
                yield run
            run = []
        run.append(row)
        latest = index
    if len(run) > 1:
        yield run


def _follows(rows: Sequence[Row]) -> bool:
    first, last = rows[0], rows[-1]
    return (
        len(rows) < 5
        and first.left < last.right
        and last.left < first.right
        and abs(first.size - last.size) < 0.2 * last.size
        and all(0 < below.baseline - above.baseline < _WIDEST_ROW_STEP * last.size for above, below in pairwise(rows))
        and all(row.right - row.left < 0.6 * (last.right - last.left) for row in rows[1:-1])
    )


def _columns(run: list[Row]) -> list[_Column]:
    """The columns of the fullest row, widened by the cells under them, and any that this row leaves empty."""
    fullest, *others = sorted(run, key=lambda row: -len(row.cells))
    columns = [(cell.left, cell.right) for cell in fullest.cells]
    for row in others:
        overlaps = [_overlapped(cell, columns) for cell in row.cells]
        # A head may be set to the left of its column and the numbers to the right, so that they do not overlap.
        is_full = len(overlaps) == len(columns) and all(
            overlap in ([], [index]) for index, overlap in enumerate(overlaps)
        )
        for index, (cell, overlap) in enumerate(zip(row.cells, overlaps, strict=True)):
            if is_full or (len(overlap) == 1 and overlaps.count(overlap) == 1):
                at = index if is_full else overlap[0]
                columns[at] = min(columns[at][0], cell.left), max(columns[at][1], cell.right)
        if not is_full and any(overlaps) and len(columns) < _MOST_COLUMNS:
            columns = sorted(
                columns + [cell[1:3] for cell, overlap in zip(row.cells, overlaps, strict=True) if not overlap]
            )
    return columns


def _overlapped(cell: Cell, columns: list[_Column]) -> list[int]:
    _, start, end, _ = cell
    return [index for index, (left, right) in enumerate(columns) if left < end and start < right]


def _nearest(cell: Cell, columns: list[_Column]) -> int:
    gaps = [max(left - cell.right, cell.left - right) for left, right in columns]
    return gaps.index(min(gaps))


def _is_aligned(overlaps: list[list[int]]) -> bool:
    """Whether each cell has one column, and has it to itself."""
    return all(len(overlap) == 1 for overlap in overlaps) and all(
        before < after for before, after in pairwise(overlaps)
    )


def tabbed(row: Row) -> str:
    """The row with a tab between cells, and one more for each empty cell before its last."""
    if not row.columns:
        return "\t".join(cell.text for cell in row.cells) or row.text
    texts = dict(zip(row.columns, row.cells, strict=True))
    return "\t".join(texts[at].text if at in texts else "" for at in range(row.columns[-1] + 1))
