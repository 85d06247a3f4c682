"""Taking out the numbers down the margin of a manuscript."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from litgit.convert.layout.model import Row, Sheet


class _Number(NamedTuple):
    value: int
    right: float
    row: Row


def remove_line_numbers(sheets: Sequence[Sheet]) -> None:
    """The sheets lose them only if at least half of the full ones have them."""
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
        text, right = (row.cells[0].text, row.cells[0].right) if row.cells else (row.text, row.right)
        if len(text) < 6 and text.isdecimal() and right < 0.25 * sheet.width:
            numbers.append(_Number(int(text), right, row))
    if len(numbers) < 5:
        return set()
    numbers.sort(key=lambda number: number.row.baseline)
    step, regular = Counter(after.value - before.value for before, after in pairwise(numbers)).most_common(1)[0]
    baselines = len({round(row.baseline / 4) for row in sheet.rows})
    # A numbered list or a table has unnumbered lines between, or further cells.
    if step not in (1, 5) or regular < 0.8 * (len(numbers) - 1) or step * len(numbers) < 0.7 * baselines:
        return set()
    found = {id(number.row) for number in numbers}
    edge = max(number.right for number in numbers)
    in_margin = sum(id(row) not in found and len(row.text) > 20 and row.left < edge for row in sheet.rows)
    tabular = sum(len(number.row.cells) > 2 for number in numbers)
    return set() if in_margin > 2 or 2 * tabular > len(numbers) else found
