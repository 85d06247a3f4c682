"""Joining lists of rows, each of which has a key."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from litgit.reconciling.pieces import Clash, Piece
from litgit.reconciling.sequences import joined_order, numbered


class Row(NamedTuple):
    key: str
    text: str
    content: str  # what it says, however it is spaced
    same: str = ""  # a row that has this in common with one whose key is gone is that row
    alike: str = ""  # with this in common it may be, so edits to the two clash


# From a row that both sides changed or added (its base, ours, theirs) to the row as each would have it after the join.
JoinCells = Callable[[str | None, str, str], tuple[str, str]]


def join_rows(sides: Sequence[Sequence[Row]], join_cells: JoinCells | None = None) -> list[Piece]:
    base, ours, theirs = (dict(zip(numbered(row.key for row in rows), rows, strict=True)) for rows in sides)
    mine, yours = _followed(base, ours, theirs), _followed(base, theirs, ours)
    pieces: list[Piece] = []
    for key in joined_order(base, mine, yours):
        pieces += _join_row(base.get(key), mine.get(key), yours.get(key), join_cells)
    return pieces


def _followed(base: dict[str, Row], side: dict[str, Row], other: dict[str, Row]) -> dict[str, Row]:
    """The side's rows, with each whose key was edited under the key that it had."""
    former: dict[str, str] = {}
    for trait in ("same", "alike"):
        found: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for key in base.keys() - side.keys() - set(former.values()):
            found[getattr(base[key], trait)][0].append(key)
        for key in side.keys() - base.keys() - other.keys() - former.keys():
            found[getattr(side[key], trait)][1].append(key)
        former |= {new[0]: gone[0] for shared, (gone, new) in found.items() if shared and len(gone) == len(new) == 1}
    return {former.get(key, key): row for key, row in side.items()}


def _join_row(base: Row | None, ours: Row | None, theirs: Row | None, join_cells: JoinCells | None) -> list[Piece]:
    for aspect in ("text", "content"):
        old, mine, yours = (row and getattr(row, aspect) for row in (base, ours, theirs))
        if mine == yours:
            return [min(ours.text, theirs.text)] if ours and theirs else []
        if old in (mine, yours):
            changed = theirs if mine == old else ours
            return [changed.text] if changed else []
    texts = [[row.text] if row else [] for row in (base, ours, theirs)]
    if join_cells and ours and theirs and all(_is_surely(row, base or ours) for row in (ours, theirs)):
        texts[1:] = ([text] for text in join_cells(base.text if base else None, ours.text, theirs.text))
    return [*texts[1]] if texts[1] == texts[2] else [Clash(*texts)]


def _is_surely(row: Row, other: Row) -> bool:
    return row.key == other.key or (bool(row.same) and row.same == other.same)
