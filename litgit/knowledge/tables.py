"""Markdown tables as people type them, or paste them from a spreadsheet."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from litgit.knowledge.files import without_comments

_BETWEEN_CELLS = re.compile(r"(?<!\\)[|｜]")
_RULE_CELL = re.compile(r":?[-–—=+]+:?|")
_FENCE = re.compile(r" {0,3}(?:```|~~~)")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    header: Row
    rows: list[Row]


def read_tables(markdown: str, is_header: Callable[[list[str]], bool]) -> list[Table]:
    """A table starts at a row with a rule under it, or at one that `is_header`. Prose or a heading ends it."""
    lines = list(_outside_code(without_comments(markdown).split("\n")))
    tables: list[Table] = []
    is_open = after_gap = has_edges = False
    for at, line in enumerate(lines):
        cells = cells_of(line)
        if not line.strip():
            after_gap = True
            continue
        if cells is None or line.startswith("#"):
            is_open = False
        elif _is_rule(cells):
            pass
        elif _has_rule(lines, at, is_open and not after_gap) or ((after_gap or not is_open) and is_header(cells)):
            tables.append(Table(Row(at + 1, cells), []))
            is_open, has_edges = True, line.lstrip().startswith("|")
        # Rows go on after a blank line, but a sentence that happens to hold a bar is no row.
        elif is_open and (not after_gap or line.lstrip().startswith("|") or _fits(tables[-1], cells, has_edges)):
            tables[-1].rows.append(Row(at + 1, cells))
        else:
            is_open = False
        after_gap = False
    return tables


def cells_of(line: str) -> list[str] | None:
    """None if the line is no row."""
    cells = _BETWEEN_CELLS.split(line.strip())
    if len(cells) == 1:
        return [cell.strip() for cell in line.split("\t")] if "\t" in line.lstrip() else None
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def _fits(table: Table, cells: list[str], has_edges: bool) -> bool:
    return not has_edges and len(cells) == len(table.header.cells)


def _has_rule(lines: list[str], at: int, within_table: bool) -> bool:
    """Some people rule off every row, which makes none of them a header."""
    below = cells_of("".join(lines[at + 1 : at + 2]))
    return not within_table and below is not None and _is_rule(below)


def _is_rule(cells: list[str]) -> bool:
    return any(cells) and all(_RULE_CELL.fullmatch(cell) for cell in cells)


def _outside_code(lines: list[str]) -> Iterator[str]:
    inside = False
    for line in lines:
        is_fence = bool(_FENCE.match(line))
        inside ^= is_fence
        yield "```" if inside or is_fence else line
