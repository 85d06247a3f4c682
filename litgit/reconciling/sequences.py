"""Three-way merges of sequences. None depends on which side is ours, so two people who merge get the same bytes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from litgit.reconciling.pieces import OURS, THEIRS, Clash, Piece


class _Edit(NamedTuple):
    start: int
    end: int
    items: Sequence[str]
    side: int


def joined_order(base: Iterable[str], ours: Iterable[str], theirs: Iterable[str]) -> list[str]:
    """Every key of either side, each after the one that it follows there."""
    old, *sides = (dict.fromkeys(keys) for keys in (base, ours, theirs))
    shared = sides[0].keys() & sides[1].keys()
    orders = sorted([key for key in side if key in shared] for side in sides)
    unmoved = [key for key in old if key in shared]
    moved = [order for order in orders if [key for key in order if key in old] != unmoved]
    runs: defaultdict[str | None, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for at, side in enumerate(sides):
        anchor = None
        for key in side:
            if key in shared:
                anchor = key
            else:
                runs[anchor][at].append(key)
    joined: list[str] = []
    for anchor in (None, *(moved or orders)[0]):
        first, second = sorted(runs.get(anchor, ([], [])), key=lambda run: (old.keys().isdisjoint(run), run))
        joined += [*([] if anchor is None else [anchor]), *first, *second]
    return joined


def joined_set(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """With what either side added, and without what either removed."""
    removed = set(base) - (set(ours) & set(theirs))
    return [item for item in joined_order(base, ours, theirs) if item not in removed]


def numbered(keys: Iterable[str]) -> list[str]:
    """The keys, with repeats told apart."""
    seen: Counter[str] = Counter()
    distinct = []
    for key in keys:
        distinct.append(f"{key}\0{seen[key]}")
        seen[key] += 1
    return distinct


def in_common(ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """What stands in for the base where both sides made the file."""
    one, other = sorted((list(ours), list(theirs)))
    return [item for at, _, size in _matcher(one, other).get_matching_blocks() for item in one[at : at + size]]


def joined_sequence(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> list[Piece]:
    """For items whose place matters. Unlike git, it joins changes to neighbours."""
    edits = sorted([*_edits(base, ours, OURS), *_edits(base, theirs, THEIRS)], key=lambda edit: edit[:2])
    groups: list[list[_Edit]] = []
    for edit in edits:
        if groups and any(_collide(earlier, edit) for earlier in groups[-1]):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    pieces: list[Piece] = []
    done = 0
    for group in groups:
        start, end = group[0].start, max(edit.end for edit in group)
        mine, yours = (_applied(base, start, end, [e for e in group if e.side == side]) for side in (OURS, THEIRS))
        pieces += [*base[done:start], *_settled(list(base[start:end]), mine, yours)]
        done = end
    return [*pieces, *base[done:]]


def _matcher(one: Sequence[str], other: Sequence[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, one, other)


def _edits(base: Sequence[str], changed: Sequence[str], side: int) -> Iterator[_Edit]:
    for kind, start, end, first, last in _matcher(base, changed).get_opcodes():
        if kind != "equal":
            yield _Edit(start, end, changed[first:last], side)


def _collide(earlier: _Edit, later: _Edit) -> bool:
    if later.start != earlier.end:
        return later.start < earlier.end
    # Where two that touch both add items, nothing says which come first.
    return all(len(edit.items) > edit.end - edit.start for edit in (earlier, later))


def _applied(base: Sequence[str], start: int, end: int, edits: list[_Edit]) -> list[str]:
    items: list[str] = []
    for edit in edits:
        items += [*base[start : edit.start], *edit.items]
        start = edit.end
    return [*items, *base[start:end]]


def _settled(base: list[str], ours: list[str], theirs: list[str]) -> list[Piece]:
    if ours == theirs or base in (ours, theirs):
        return [*(theirs if ours == base else ours)]
    shortest = min(len(ours), len(theirs))
    head = next((at for at in range(shortest) if ours[at] != theirs[at]), shortest)
    tail = next((at for at in range(shortest - head) if ours[-1 - at] != theirs[-1 - at]), shortest - head)
    clash = Clash(base, ours[head : len(ours) - tail], theirs[head : len(theirs) - tail])
    return [*ours[:head], clash, *ours[len(ours) - tail :]]
