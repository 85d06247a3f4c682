"""Counting what the seeds' citers cite. Works are whatever the caller knows them by."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import TypeVar

from litgit.expand.cocitation import weight

_Work = TypeVar("_Work", bound=Hashable)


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
