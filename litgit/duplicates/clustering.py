"""From verdicts on pairs to groups, without joining through a third record two that may not be joined."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from litgit.duplicates.comparing import compare
from litgit.duplicates.profiles import Profile
from litgit.duplicates.rules import Support, Verdict, judge
from litgit.duplicates.titles import marks

Pair = tuple[int, int]
# Each variant is checked against each other, and so many are hardly one work's.
_MOST_VARIANTS = 50


@dataclass(eq=False)
class Cluster:
    """Records that are certainly one work's."""

    members: list[int]
    # One member for each set of facts that could speak against a newcomer, so that a thousand copies cost as one.
    witnesses: dict[tuple[object, ...], int]
    links: list[Pair] = field(default_factory=list)


class Clustering:
    def __init__(self, profiles: Sequence[Profile], pairs: Iterable[Pair]) -> None:
        self._profiles = profiles
        self._verdicts: dict[Pair, Verdict] = {}
        self._clusters: dict[int, Cluster] = {}
        self._named = {name for profile in profiles for name in _kept_from(profile)}
        self._links = sorted(
            (pair for pair in pairs if self.verdict(*pair).support), key=lambda pair: -self.verdict(*pair).support
        )
        certain = [pair for pair in self._links if self.verdict(*pair).is_certain]
        self._join(pair for pair in certain if self.verdict(*pair).support > Support.DESCRIPTION)
        described = [pair for pair in certain if self.verdict(*pair).support is Support.DESCRIPTION]
        torn = self._torn(described)
        self._join(pair for pair in described if torn.isdisjoint(pair))

    def verdict(self, one: int, other: int) -> Verdict:
        pair = (min(one, other), max(one, other))
        if pair not in self._verdicts:
            self._verdicts[pair] = judge(compare(self._profiles[pair[0]], self._profiles[pair[1]]))
        return self._verdicts[pair]

    def cluster_of(self, index: int) -> Cluster:
        if index not in self._clusters:
            self._clusters[index] = Cluster([index], {self._facts(self._profiles[index]): index})
        return self._clusters[index]

    def certain(self) -> list[Cluster]:
        return [cluster for cluster in dict.fromkeys(self._clusters.values()) if cluster.links]

    def possible(self) -> Iterator[tuple[list[Cluster], list[Pair]]]:
        """Sets of clusters in which each is linked to each, and the links of the first."""
        links: dict[Cluster, dict[Cluster, Pair]] = defaultdict(dict)
        for pair in self._links:
            one, other = map(self.cluster_of, pair)
            if one is not other and other not in links[one] and not any(v.are_different for v in self._all(one, other)):
                links[one][other] = links[other][one] = pair
        shown: set[frozenset[Cluster]] = set()
        for one, neighbours in links.items():
            for other in neighbours:
                if frozenset((one, other)) in shown:
                    continue
                group = [one, other]
                for third in min(neighbours, links[other], key=len):
                    if all(third in links[member] for member in group):
                        group.append(third)
                shown.update(map(frozenset, combinations(group, 2)))
                yield group, [neighbours[member] for member in group[1:]]

    def _all(self, one: Cluster, other: Cluster) -> Iterator[Verdict]:
        return (self.verdict(*pair) for pair in product(one.witnesses.values(), other.witnesses.values()))

    def _may_join(self, one: Cluster, other: Cluster) -> bool:
        if len(one.witnesses.keys() | other.witnesses.keys()) > _MOST_VARIANTS:
            return False
        return not any(verdict.doubt for verdict in self._all(one, other))

    def _join(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            small, large = sorted(map(self.cluster_of, pair), key=lambda cluster: len(cluster.members))
            if small is not large and self._may_join(small, large):
                large.members += small.members
                large.links += [*small.links, pair]
                large.witnesses = small.witnesses | large.witnesses
                self._clusters.update(dict.fromkeys(small.members, large))

    def _torn(self, pairs: list[Pair]) -> set[int]:
        """The records that say so little that they fit two different works."""
        fits: dict[int, dict[Cluster, None]] = defaultdict(dict)
        for one, other in pairs:
            for index, fitting in ((one, other), (other, one)):
                if self.cluster_of(fitting) is not self.cluster_of(index):
                    fits[index][self.cluster_of(fitting)] = None
        return {
            index
            for index, clusters in fits.items()
            if not all(self._may_join(*two) for two in combinations(clusters, 2))
        }

    def _facts(self, profile: Profile) -> tuple[object, ...]:
        is_named = profile.id in self._named or _kept_from(profile)
        identifiers = (profile.doi, profile.pmid, profile.arxiv, profile.isbns, profile.id if is_named else None)
        nature = (profile.edition, profile.kind, profile.is_preprint, profile.is_from_document)
        # Each copy may have a URL of its own, which counts for nothing beside an identifier.
        lesser = profile.particulars._replace(url="") if profile.doi else profile.particulars
        return (*identifiers, *nature, lesser, profile.year, profile.venue, profile.place, marks(profile.title))


def _kept_from(profile: Profile) -> list[str]:
    return [*profile.distinct_from, *profile.record.texts("parent_doc")]
