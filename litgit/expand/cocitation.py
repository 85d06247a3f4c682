"""Co-citation: a work is near the corpus if those who cite the seeds also cite it."""

from collections.abc import Mapping


def weight(cocited: Mapping[int, int], cited_by: int | None) -> float:
    """`cocited` is a candidate's: for each number of seeds, how many works that cite so many also cite it."""
    votes = sum(seeds * citers for seeds, citers in cocited.items())
    return float(votes / max(cited_by or 0, sum(cocited.values()), 1) ** 0.5)
