"""Co-citation: a work is near the corpus if those who cite the seeds also cite it.

The numbers here were chosen on half of the cases of `benchmarks/accuracy/citation_graph.py`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Set
from math import log2
from typing import TypeVar

_Work = TypeVar("_Work", bound=Hashable)  # whatever the caller knows a work by

_CITERS_OF_A_LITTLE_KNOWN_WORK = 5
_DISCOUNT = 0.6
_POINTS_FOR_TWICE_THE_WEIGHT = 8
_POINTS_FOR_TWICE_THE_LINKS = 5.5
_WORTH_OF_A_SOLE_LINK = 4


def count_cocitations(reference_lists: Iterable[Iterable[_Work]], seeds: Set[_Work]) -> dict[_Work, dict[int, int]]:
    """For each work that is no seed, and each number of seeds: how many lists have it beside so many seeds."""
    counts: defaultdict[_Work, dict[int, int]] = defaultdict(dict)
    for references in reference_lists:
        cited = set(references)
        others = [work for work in cited if work not in seeds]
        if level := len(cited) - len(others):
            for work in others:
                tally = counts[work]
                tally[level] = tally.get(level, 0) + 1
    return dict(counts)


def best_cocited(
    counts: Mapping[str, Mapping[int, int]], most: int, cited_by: Mapping[str, int | None] | None = None
) -> list[str]:
    """The heaviest first. Until the works are looked up, how often they are cited in all is not known."""
    known = cited_by or {}
    return sorted(counts, key=lambda work: (-weight(counts[work], known.get(work)), work))[:most]


def votes(cocited: Mapping[int, int]) -> int:
    """`cocited` is a candidate's: for each number of seeds, how many works that cite so many also cite it.

    Each such work has a vote for each seed that it cites.
    """
    return sum(seeds * citers for seeds, citers in cocited.items())


def weight(cocited: Mapping[int, int], cited_by: int | None) -> float:
    """The more a candidate is cited anyway, the less its votes count."""
    fame = max(cited_by or 0, sum(cocited.values()))
    return float(votes(cocited) / (1 + fame / _CITERS_OF_A_LITTLE_KNOWN_WORK) ** _DISCOUNT)


def link_worth(links_of_seed: int) -> float:
    """A link to a seed that has hundreds says less than one to a seed that has ten."""
    return float(_WORTH_OF_A_SOLE_LINK / links_of_seed**0.5)


def points(cocitation_weight: float, back: float, forward: float) -> float:
    """`back` and `forward` are the worth of the links each way. Three kinds of evidence beat much of one kind."""
    links = log2(1 + back) + log2(1 + forward)
    return _POINTS_FOR_TWICE_THE_WEIGHT * log2(1 + cocitation_weight) + _POINTS_FOR_TWICE_THE_LINKS * links
