"""From sightings to works: first by identifiers, then by title, author and year.

Everything is sorted before it is compared, so the order of the sightings does not matter, and each is compared with
a fixed number of neighbours, so the time grows as that of a sort.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from litgit.expand.candidates import Candidate
from litgit.expand.harvest.combining import combined, described, precedence
from litgit.expand.harvest.sightings import Sighting
from litgit.expand.matching.gists import (
    Gist,
    are_apart,
    contradict,
    doubts,
    have_other_authors,
    identifiers_of,
    look_alike,
    place_of,
)
from litgit.text.folding import fold

_NEIGHBOURS = 4
_MOST_COMPARED = 8  # of a group's members, or of the works that claim one identifier


@dataclass
class Merged:
    candidate: Candidate  # its id is empty, unless a sighting brought one
    sightings: list[Sighting]  # the most trusted first


def merge_sightings(sightings: Iterable[Sighting]) -> list[Merged]:
    groups = _by_description(_by_identifier(sorted(sightings, key=precedence)))
    return [Merged(combined(group), group) for group in groups]


class _Sets:
    """Disjoint sets of the numbers below `size`. Each is known by its least."""

    def __init__(self, size: int) -> None:
        self._parent = list(range(size))

    def root(self, member: int) -> int:
        while (parent := self._parent[member]) != member:
            self._parent[member] = self._parent[parent]
            member = parent
        return member

    def join(self, one: int, other: int) -> None:
        first, second = sorted((self.root(one), self.root(other)))
        self._parent[second] = first

    def groups(self) -> list[list[int]]:
        groups = defaultdict(list)
        for member in range(len(self._parent)):
            groups[self.root(member)].append(member)
        return list(groups.values())


def _by_identifier(sightings: list[Sighting]) -> list[list[Sighting]]:
    sets = _Sets(len(sightings))
    claimants: defaultdict[str, list[int]] = defaultdict(list)
    for at, sighting in enumerate(sightings):
        for key in _keys(sighting):
            for earlier in claimants[key]:
                ours, theirs = sets.root(at), sets.root(earlier)
                if ours == theirs or _may_share(key, sightings[ours].work, sightings[theirs].work):
                    sets.join(ours, theirs)
                    break
            else:
                claimants[key] = [*claimants[key][: _MOST_COMPARED - 1], at]
    return [[sightings[at] for at in group] for group in sets.groups()]


def _keys(sighting: Sighting) -> list[str]:
    work = sighting.work
    keys = [*identifiers_of(work), *sighting.keys, *filter(None, [place_of(work)])]
    return [*keys, f"printed:{fold(work.printed)}"] if work.printed and work.year else keys


def _may_share(key: str, one: Candidate, other: Candidate) -> bool:
    if key.startswith("row:"):
        return True
    # Two short notes, or two journals' articles, can have one author, volume and page.
    if key.startswith(("place:", "printed:")):
        ours, theirs = Gist(one), Gist(other)
        are_unlike = ours.outline and theirs.outline and not look_alike(ours.outline, theirs.outline)
        return not (are_unlike or are_apart(ours, theirs))
    return one.title == other.title or not contradict(Gist(one), Gist(other))


def _by_description(groups: list[list[Sighting]]) -> list[list[Sighting]]:
    gists = [Gist(described(group) if len(group) > 1 else group[0].work) for group in groups]
    sets, members = _Sets(len(gists)), {at: [gist] for at, gist in enumerate(gists)}
    pairs = sorted(
        (doubt, *pair) for pair in _neighbours(gists) if (doubt := doubts(*(gists[at] for at in pair))) is not None
    )
    ambiguous = _ambiguous(gists, pairs)
    for _, one, other in pairs:
        first, second = sorted((sets.root(one), sets.root(other)))
        if first == second or (one, other) in ambiguous:
            continue
        if not any(_cannot_join(ours, theirs) for ours in members[first] for theirs in members[second]):
            sets.join(first, second)
            # A service's record can show two works apart, where one more printed reference hardly does.
            together = sorted(members[first] + members.pop(second), key=lambda gist: gist.is_guessed)
            members[first] = together[:_MOST_COMPARED]
    return [
        groups[joined[0]] if len(joined) == 1 else sorted((s for at in joined for s in groups[at]), key=precedence)
        for joined in sets.groups()
    ]


def _neighbours(gists: list[Gist]) -> set[tuple[int, int]]:
    titled = [at for at, gist in enumerate(gists) if gist.outline]
    outlines, pairs = [gist.outline for gist in gists], set[tuple[int, int]]()
    for keys in zip(*(gists[at].sort_keys for at in titled), strict=True):
        order = [at for _, at in sorted(zip(keys, titled, strict=True))]
        for step in range(1, _NEIGHBOURS + 1):
            near = zip(order, order[step:], strict=False)
            pairs.update((min(a, b), max(a, b)) for a, b in near if look_alike(outlines[a], outlines[b]))
    return pairs


def _ambiguous(gists: list[Gist], pairs: list[tuple[int, int, int]]) -> set[tuple[int, int]]:
    """A mention without a year fits two editions equally well. To give it to either would be a guess."""
    best: dict[int, tuple[int, list[int]]] = {}
    for doubt, one, other in pairs:
        for mention, match in ((one, other), (other, one)):
            if best.setdefault(mention, (doubt, []))[0] == doubt:
                best[mention][1].append(match)

    def torn() -> Iterator[int]:
        for mention, (_, matches) in best.items():
            is_vague = not gists[mention].year or gists[mention].is_guessed
            if is_vague and any(_cannot_join(gists[matches[0]], gists[match]) for match in matches[1:]):
                yield mention

    vague = set(torn())
    # Its likes, which are as vague, still join it.
    return {(one, other) for _, one, other in pairs if (one in vague) != (other in vague)}


def _cannot_join(one: Gist, other: Gist) -> bool:
    """Also where they share a main title and have different subtitles, or have none of their authors in common."""
    if one.is_guessed or other.is_guessed:
        return are_apart(one, other) or not look_alike(one.outline, other.outline) or have_other_authors(one, other)
    return doubts(one, other) is None
