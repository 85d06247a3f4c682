"""Choosing, by the index alone, the passages that are worth reading."""

from collections import Counter
from collections.abc import Collection, Iterable

from litgit.search.retrieving import Candidate, Retriever

_PROPOSED = 200
_ALL = 1 << 31
# The best sources are asked for passages of their own, which may have few of the words and still be the answer.
_LEADING_SOURCES, _OF_EACH_LEADER = 3, 6


def shortlist(
    retriever: Retriever,
    terms: Collection[str],
    among: set[str],
    also: list[Candidate],
    most: int | None,
    per_source: int | None,
) -> tuple[set[Candidate], dict[str, float]]:
    """About `most` passages and those in `also`, with the score of each one's source as a whole."""
    proposed = _proposed(retriever, terms, among, most, per_source)
    whole = retriever.source_scores(terms, {source for source, _ in (*proposed, *also)})
    promising = _in_order({candidate: score + whole[candidate.source] for candidate, score in proposed.items()})
    chosen = {*_spread(promising, per_source)[:most], *also}
    for leader in list(dict.fromkeys(source for source, _ in promising))[:_LEADING_SOURCES]:
        chosen.update(_in_order(retriever.best_passages(terms, [leader], _OF_EACH_LEADER))[:_OF_EACH_LEADER])
    return chosen, whole


def _proposed(
    retriever: Retriever, terms: Collection[str], among: set[str], most: int | None, per_source: int | None
) -> dict[Candidate, float]:
    """Where a few long books fill the list beyond their share, the index is asked again without them."""
    proposed: dict[Candidate, float] = {}
    asked = max(_PROPOSED, 2 * most) if most else _ALL
    while True:
        found = retriever.best_passages(terms, among, asked)
        proposed |= found
        if not per_source or not most or len(found) < asked or len(_spread(proposed, per_source)) >= most:
            return proposed
        among = among - {source for source, count in Counter(c.source for c in found).items() if count > per_source}


def _in_order(scores: dict[Candidate, float]) -> list[Candidate]:
    return sorted(scores, key=lambda candidate: (-round(scores[candidate], 4), candidate))


def _spread(candidates: Iterable[Candidate], per_source: int | None) -> list[Candidate]:
    """The first few of each source: one more than its share, since reading them can change their order."""
    seen: Counter[str] = Counter()
    kept = []
    for candidate in candidates:
        seen[candidate.source] += 1
        if per_source is None or seen[candidate.source] <= per_source + 1:
            kept.append(candidate)
    return kept
