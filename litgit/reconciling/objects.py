"""Joining JSON objects field by field, and writing what still clashes so that either choice leaves valid JSON."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from litgit.corpus.jsonfile import JsonError, dump_json, parse_json
from litgit.reconciling.pieces import BASE, OURS, THEIRS, Clash, Piece, UnjoinableError, lines_of
from litgit.reconciling.sequences import joined_order, joined_sequence, joined_set

Fields = dict[str, Any]
Keys = tuple[str, ...]
ABSENT: Any = object()


class Dispute(NamedTuple):
    """Fields that must be taken from one side together. It stands in a joined object in place of a value."""

    base: Fields
    ours: Fields
    theirs: Fields


class Shape(NamedTuple):
    """What a kind of object means by the value under some keys."""

    is_set: Callable[[Keys], bool] = lambda keys: False
    # Such a list or object is left out when it is empty, so its absence only removes what it held.
    is_optional: Callable[[Keys], bool] = lambda keys: False


def parse_object(text: str) -> Fields:
    try:
        value = parse_json(text.encode())
    except JsonError as error:
        raise UnjoinableError(f"one version does not parse: {error}") from None
    if not isinstance(value, dict):
        raise UnjoinableError("one version is not a JSON object")
    return value


def canonical(value: Any) -> str:
    """For comparing, since Python takes true for 1."""
    return "" if value is ABSENT else json.dumps(value, sort_keys=True)


def dispute(sides: Sequence[Fields], keys: Sequence[str]) -> Dispute:
    return Dispute(*({key: side[key] for key in keys if key in side} for side in sides))


def differing(one: Fields, other: Fields) -> list[str]:
    keys = joined_order((), one, other)
    return [key for key in keys if canonical(one.get(key, ABSENT)) != canonical(other.get(key, ABSENT))]


def join_objects(sides: Sequence[Fields], shape: Shape, within: Keys = ()) -> Fields:
    joined = {}
    for key in joined_order(*sides):
        value = _join_values([side.get(key, ABSENT) for side in sides], shape, (*within, key))
        if value is not ABSENT:
            joined[key] = value
    return joined


def choose(joined: Fields, side: int) -> Fields:
    """With every dispute settled for one side."""
    fields: Fields = {}
    for key, value in joined.items():
        if isinstance(value, Dispute):
            fields |= value[side]
        else:
            fields[key] = choose(value, side) if isinstance(value, dict) else value
    return fields


def write_object(joined: Fields) -> list[Piece]:
    return ["{", *_members(joined, "  "), "}"] if joined else ["{}"]


def _join_values(values: list[Any], shape: Shape, keys: Keys) -> Any:
    old, mine, yours = map(canonical, values)
    if old in (mine, yours) and mine != yours:
        return values[THEIRS if mine == old else OURS]
    if mine == yours:
        return values[OURS] if values[OURS] is ABSENT else min(values[OURS:], key=json.dumps)
    for kind in (dict, list):
        may_lack = (True, *[shape.is_optional(keys)] * 2)
        filled: list[Any] = [kind() if v is ABSENT and may else v for v, may in zip(values, may_lack, strict=True)]
        if all(isinstance(value, kind) for value in filled):
            joined = join_objects(filled, shape, keys) if kind is dict else _join_lists(filled, shape.is_set(keys))
            if joined is not None:
                return ABSENT if not joined and any(value is ABSENT for value in values[OURS:]) else joined
    return Dispute(*({} if value is ABSENT else {keys[-1]: value} for value in values))


def _join_lists(lists: list[Any], is_set: bool) -> list[Any] | None:
    base, ours, theirs = ([canonical(item) for item in items] for items in lists)
    items = {canonical(item): item for side in sorted(lists[OURS:], key=json.dumps) for item in side}
    if is_set:
        return [items[item] for item in joined_set(base, ours, theirs)]
    # Only corrections in place can be joined to a new order.
    for one, other in ((ours, theirs), (theirs, ours)):
        if _is_reordered(base, one) and (_is_reordered(base, other) or not _is_corrected(base, other)):
            return None
    pieces = joined_sequence(base, ours, theirs)
    joined = [piece for piece in pieces if isinstance(piece, str)]
    # An item that one side moved and the other removed, or that both added in different places, is in dispute too.
    old, mine, yours = Counter(base), Counter(ours), Counter(theirs)
    expected = Counter({item: yours[item] if mine[item] == old[item] else mine[item] for item in items})
    is_agreed = all(old[item] in (mine[item], yours[item]) or mine[item] == yours[item] for item in items)
    is_sound = len(joined) == len(pieces) and is_agreed and Counter(joined) == expected
    return [items[item] for item in joined] if is_sound else None


def _is_reordered(base: list[str], side: list[str]) -> bool:
    kept = set(base) & set(side)
    return [item for item in base if item in kept] != [item for item in side if item in kept]


def _is_corrected(base: list[str], side: list[str]) -> bool:
    return len(base) == len(side) and all(old == new or new not in base for old, new in zip(base, side, strict=True))


def _members(joined: Fields, margin: str) -> list[Piece]:
    members = list(joined.items())
    # The last member has no comma, so it has to be one that is there whichever side is kept.
    certain = [member for member in members if not isinstance(member[1], Dispute) or all(member[1][OURS:])]
    if not certain:
        whole = Dispute(*(choose(joined, side) for side in (BASE, OURS, THEIRS)))
        return [Clash(*(_lines(side, margin, "") for side in whole))]
    pieces: list[Piece] = []
    for key, value in [*(member for member in members if member is not certain[-1]), certain[-1]]:
        comma = "" if key == certain[-1][0] else ","
        if isinstance(value, Dispute):
            pieces.append(Clash(*(_lines(side, margin, comma) for side in value)))
        elif isinstance(value, dict) and value:
            opening = f"{margin}{json.dumps(key, ensure_ascii=False)}: {{"
            pieces += [opening, *_members(value, f"{margin}  "), f"{margin}}}{comma}"]
        else:
            pieces += _lines({key: value}, margin, comma)
    return pieces


def _lines(fields: Fields, margin: str, comma: str) -> list[str]:
    lines = [margin + line[2:] for line in lines_of(dump_json(fields).decode())[1:-1]]
    return [*lines[:-1], lines[-1] + comma] if lines else []
