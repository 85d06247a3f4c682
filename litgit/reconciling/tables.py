"""Joining tables with a header, by row, column and cell."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from litgit.reconciling.pieces import BASE, OURS, THEIRS, Clash, Piece, UnjoinableError
from litgit.reconciling.rows import Row, join_rows
from litgit.reconciling.sequences import joined_set, numbered

# Columns that identify a row, whatever their place.
KEY_NAMES = ("hash", "ref", "id", "slug", "idea", "key", "bibkey", "bib_key", "doi")
_MOST_COLUMNS = 256


class Dialect(NamedTuple):
    split: Callable[[str], list[str]]
    write: Callable[[Sequence[str]], str]
    rule: str = ""  # each cell of the line under the header, if there is one


class _Table(NamedTuple):
    head: list[str]
    columns: list[str]
    lines: list[str]


def join_table(sides: Sequence[list[str]], dialect: Dialect) -> list[Piece]:
    """Each side is a table's lines. The base has none if both sides made the table."""
    height = 2 if dialect.rule else 1
    tables = [_Table(s[:height], numbered(dialect.split(s[0])) if s else [], s[height:]) for s in sides]
    # Matching up columns takes time as the square of their number.
    if any(len(dialect.split(line)) > _MOST_COLUMNS for side in sides for line in side):
        raise UnjoinableError(f"a table has more than {_MOST_COLUMNS} columns")
    for side in (OURS, THEIRS):
        _follow_renamed_columns(tables, side, dialect)
    columns = joined_set(*(table.columns for table in tables))
    if _would_lose_cells(tables, columns, dialect):
        return [Clash(*sides)]
    lines = [[_refitted(line, table.columns, columns, dialect) for line in table.lines] for table in tables]
    cells = [[dialect.split(line) for line in side] for side in lines]
    names = [_name(column).strip(" *_`").lower() for column in columns]
    is_shared = [column in tables[OURS].columns and column in tables[THEIRS].columns for column in columns]
    row = _row_reader(names, is_shared, cells)
    rows = [list(map(row, side_lines, side_cells)) for side_lines, side_cells in zip(lines, cells, strict=True)]
    return [*_head(tables, columns, dialect), *join_rows(rows, partial(join_cells, dialect, len(columns)))]


def join_cells(dialect: Dialect, width: int, base: str | None, ours: str, theirs: str) -> tuple[str, str]:
    cells = [dialect.split(line) if line else [] for line in (base, ours, theirs)]
    if len(set(map(len, filter(None, cells)))) > 1 and max(map(len, cells)) > width:
        return ours, theirs  # a stray separator has moved cells out of their columns
    trios = list(zip_longest(*cells, fillvalue=""))
    return (
        dialect.write([yours if mine == old else mine for old, mine, yours in trios]),
        dialect.write([mine if yours == old else yours for old, mine, yours in trios]),
    )


def _name(column: str) -> str:
    return column.rpartition("\0")[0]


def _values(table: _Table, column: str, dialect: Dialect) -> list[str]:
    at = table.columns.index(column) if column in table.columns else None
    return [] if at is None else [cell for line in table.lines for cell in dialect.split(line)[at : at + 1] if cell]


def _follow_renamed_columns(tables: list[_Table], side: int, dialect: Dialect) -> None:
    base, changed, other = tables[BASE], tables[side], tables[OURS + THEIRS - side]
    for old, new in zip(list(base.columns), changed.columns, strict=False):
        if old not in changed.columns and old in other.columns and new not in (*base.columns, *other.columns):
            before, after = (set(_values(table, name, dialect)) for table, name in ((base, old), (changed, new)))
            if 2 * len(before & after) >= len(before):
                base.columns[base.columns.index(old)] = other.columns[other.columns.index(old)] = new


def _would_lose_cells(tables: list[_Table], columns: list[str], dialect: Dialect) -> bool:
    """Whether one side wrote in a column that the other took out."""

    def written(table: _Table, column: str) -> set[tuple[str, str]]:
        at, rows = table.columns.index(column), map(dialect.split, table.lines)
        return {(cells[0], cells[at]) for cells in rows if len(cells) > at and cells[at]}

    dropped = ((table, column) for table in tables[OURS:] for column in table.columns if column not in columns)
    return any(written(table, column) - written(tables[BASE], column) for table, column in dropped)


def _refitted(line: str, old: list[str], new: list[str], dialect: Dialect) -> str:
    if old == new or not line.strip() or line.startswith("#"):
        return line
    cells = dialect.split(line)
    by_column = dict(zip(old, cells, strict=False))
    return dialect.write([*(by_column.get(column, "") for column in new), *cells[len(old) :]])


def _head(tables: list[_Table], columns: list[str], dialect: Dialect) -> list[str]:
    names = list(map(_name, columns))
    if fitting := [table.head for table in tables[OURS:] if dialect.split(table.head[0]) == names]:
        return min(fitting, key=lambda head: (head == tables[BASE].head, head))
    return [dialect.write(names), *([dialect.write([dialect.rule] * len(names))] if dialect.rule else [])]


def _row_reader(
    names: list[str], is_shared: list[bool], sides: list[list[list[str]]]
) -> Callable[[str, list[str]], Row]:
    def picked(cells: list[str], places: Sequence[int]) -> str:
        return "\t".join("".join(cells[at : at + 1]).strip() for at in places).rstrip("\t")

    def identifies(places: Sequence[int]) -> bool:
        keys = ([picked(cells, places) for cells in rows if any(cells)] for rows in sides)
        return all(len(set(side)) == len(side) for side in keys)

    is_hits = {"location", "quote"} <= set(names)
    if is_hits:
        key = [names.index("location"), names.index("quote")]
    else:
        rank = {name: at for at, name in enumerate(KEY_NAMES)}
        places = sorted(range(len(names)), key=lambda at: (not is_shared[at], rank.get(names[at], len(rank))))
        places += range(len(names), max((len(cells) for rows in sides for cells in rows), default=0))
        key = next((places[:count] for count in range(1, len(places)) if identifies(places[:count])), places)
    rest = [at for at in range(len(names)) if at not in key and is_shared[at]]

    def row(line: str, cells: list[str]) -> Row:
        # A hit keeps its quote when its source is renamed or its lines move.
        same, alike = (picked(cells, key[1:]), picked(cells, key[:1])) if is_hits else ("", picked(cells, rest))
        return Row(picked(cells, key), line, "\t".join(cells).rstrip("\t"), same, alike)

    return row
