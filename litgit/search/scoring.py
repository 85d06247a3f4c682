"""How well some lines answer a query, judged on the text as it is now."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from litgit.search.analysing import terms
from litgit.search.indexing import passage_terms
from litgit.search.passages import Lines, PassageText
from litgit.search.retrieving import Retriever, saturated

# Each beside the passage's own BM25, which has a weight of 1. Chosen on the training claims of SciFact.
SOURCE_WEIGHT = 1.0
_BEST_LINE_WEIGHT = 0.5
_NEIGHBOURS_WEIGHT = 0.5
_TITLE_WEIGHT = 0.25


class Relevance(NamedTuple):
    score: float  # 0 if no term of the query is there
    by_line: dict[int, float]  # the lines that have any


class Scorer:
    def __init__(self, retriever: Retriever, asked: list[str]) -> None:
        self._retriever = retriever
        self.rarities = {term: retriever.rarity(term) for term in sorted(set(asked)) if retriever.occurs(term)}
        self._pairs = {pair for pair in pairwise(asked) if all(term in self.rarities for term in pair)}

    def of_title(self, title: str) -> float:
        return _TITLE_WEIGHT * self._coverage(terms(title))

    def of_passage(self, text: PassageText, lines: Lines, title: str) -> Relevance:
        """BM25, and more where the query's terms share a line, or follow each other as they do in the query."""
        *by_line, context = map(str.split, passage_terms(text, lines, title, is_first=text.opens_with(lines)))
        found = [term for line in (*by_line, context) for term in line]
        counts, length = Counter(found), self._retriever.relative_length(len(found))
        score = sum(
            rarity * saturated(counts[term], length) for term, rarity in self.rarities.items() if term in counts
        )
        coverage = dict(zip(lines.numbers, map(self._coverage, by_line), strict=True))
        pairs = sorted(self._pairs.intersection(pairwise(found)))
        score += _NEIGHBOURS_WEIGHT * sum(min(self.rarities[first], self.rarities[second]) for first, second in pairs)
        score += _BEST_LINE_WEIGHT * max(coverage.values())
        return Relevance(score, {number: covered for number, covered in coverage.items() if covered})

    def _coverage(self, found: list[str]) -> float:
        return sum(self.rarities[term] for term in sorted(self.rarities.keys() & found))
