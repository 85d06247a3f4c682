"""Choosing, by the index alone, the passages that are worth reading.

The index's own statistics go on counting deleted passages, so these are counted afresh.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple, cast

from tantivy import Occur, Query

from litgit.search.ranked.indexing import END, SOURCE, START, TERMS, VOCABULARY, PassageIndex
from litgit.search.ranked.passages import Lines

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5  # BM25's k1 and b
_MOST_TIES = 5000
_PROPOSED = 200
_ALL = 1 << 31
# The best sources are asked for passages of their own, which may have few of the words and still be the answer.
_LEADING_SOURCES, _OF_EACH_LEADER = 3, 6


class Candidate(NamedTuple):
    source: str
    lines: Lines


def saturated(count: int, relative_length: float) -> float:
    """What BM25 makes of a term's count, in a text that is so many times as long as the average."""
    return count * (_SATURATION + 1) / (count + _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative_length))


class Retriever:
    def __init__(self, index: PassageIndex) -> None:
        self._index, self._searcher = index, index.searcher
        self._ids = {known.number: source for source, known in index.sources.items() if known.passages}
        self._passages = sum(known.passages for known in index.sources.values())
        self._length = max(1, sum(known.length for known in index.sources.values()))
        self._counts: dict[tuple[str, str], int] = {}

    def occurs(self, term: str) -> bool:
        return self._count(VOCABULARY, term) > 0

    def rarity(self, term: str) -> float:
        """Its inverse document frequency among the passages."""
        return _rarity(self._count(TERMS, term), self._passages)

    def relative_length(self, terms: int) -> float:
        """Of a passage, against the average."""
        return terms * self._passages / self._length

    def best_passages(self, terms: Iterable[str], among: Collection[str], most: int) -> dict[Candidate, float]:
        """By BM25, best first. Those that tie with the last come too, or the order of indexing would choose."""
        query = self._restricted(Query.boolean_query([(Occur.Should, self._weighted(term)) for term in terms]), among)
        most = min(most, self._passages)
        if not most or not among:
            return {}
        hits = self._searcher.search(query, most + 1, count=False).hits
        if len(hits) > most:
            least = hits[most - 1][0] * (1 - 1e-5)
            while hits[-1][0] >= least and (asked := len(hits) * 4) < most + _MOST_TIES:
                hits = self._searcher.search(query, asked, count=False).hits
                if len(hits) < asked:
                    break
            hits = [hit for hit in hits if hit[0] >= least]
        addresses = [address for _, address in hits]
        columns = [cast(list[int], self._searcher.fast_field_values(name, addresses)) for name in (SOURCE, START, END)]
        return {
            Candidate(self._ids[number], Lines(start, end)): score
            for (score, _), number, start, end in zip(hits, *columns, strict=True)
        }

    def source_scores(self, terms: Iterable[str], sources: Collection[str]) -> dict[str, float]:
        """BM25 of whole sources, in which a term counts once for each passage that has it."""
        scores = dict.fromkeys(sources, 0.0)
        if not sources:
            return scores
        by_source = {"sources": {"terms": {"field": SOURCE, "size": len(sources), "segment_size": len(sources)}}}
        only = self._only(sources)
        for term in terms:
            rarity = _rarity(self._count(VOCABULARY, term), len(self._ids))
            query = Query.boolean_query([(Occur.Must, self._term(TERMS, term)), (Occur.Must, only)])
            for bucket in self._searcher.aggregate(query, by_source)["sources"]["buckets"]:
                source = self._ids[int(bucket["key"])]
                length = self._index.sources[source].length * len(self._ids) / self._length
                scores[source] += rarity * saturated(bucket["doc_count"], length)
        return scores

    def _count(self, field: str, term: str) -> int:
        if (field, term) not in self._counts:
            result = self._searcher.search(self._term(field, term), 1, count=True)
            self._counts[field, term] = result.count  # type: ignore[attr-defined]
        return self._counts[field, term]

    def _term(self, field: str, term: str) -> Query:
        return Query.term_query(self._index.schema, field, term, index_option="freq" if field == TERMS else "basic")

    def _weighted(self, term: str) -> Query:
        with_deleted = self._searcher.doc_freq(TERMS, term)
        as_indexed = _rarity(with_deleted, max(with_deleted, self._passages))
        query = self._term(TERMS, term)
        if with_deleted == self._count(TERMS, term):
            return query
        return Query.boost_query(query, self.rarity(term) / as_indexed)

    def _restricted(self, query: Query, among: Collection[str]) -> Query:
        if len(among) == len(self._index.sources):
            return query
        return Query.boolean_query([(Occur.Must, query), (Occur.Must, self._only(among))])

    def _only(self, sources: Iterable[str]) -> Query:
        numbers = [self._index.sources[source].number for source in sources]
        return Query.const_score_query(Query.term_set_query(self._index.schema, SOURCE, numbers), 0.0)


def _rarity(count: int, total: int) -> float:
    return math.log(1 + (total - count + 0.5) / (count + 0.5))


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
