"""How well some lines answer a query, judged on the text as it is now."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from litgit.search.ranked.passages import Lines, PassageText
from litgit.search.ranked.preparing import passage_terms
from litgit.search.ranked.retrieving import Candidate, Retriever, saturated
from litgit.search.ranked.terms import terms

if TYPE_CHECKING:
    from litgit.search.ranked.vectors import Nearness

# Each beside the passage's own BM25, which has a weight of 1. Chosen on the training claims of SciFact.
_SOURCE_WEIGHT = 1.0
_BEST_LINE_WEIGHT = 0.5
_NEIGHBOURS_WEIGHT = 0.5
_TITLE_WEIGHT = 0.25
_BEST_PASSAGE_WEIGHT = 0.5
# Against the best score by words, which counts as 1.
_MEANING_WEIGHT = 2.5
# Something is always nearest. Below this cosine it is unrelated, and no hit unless it has a word of the query.
LEAST_NEARNESS = 0.25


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


class Judge:
    """A passage's own score with that of its source, since a work's results seldom repeat the name of its subject."""

    def __init__(
        self,
        scorer: Scorer,
        nearness: "Nearness | None",
        candidates: Iterable[Candidate],
        source_scores: Mapping[str, float],
        text_and_title: Callable[[str], tuple[PassageText, str]],
    ) -> None:
        self._scorer, self._nearness, self._text_and_title = scorer, nearness, text_and_title
        # In order of source, so that each text is read once. One may have become shorter since it was indexed.
        self._own = {
            c: self._own_score(c) for c in sorted(candidates) if c.lines.end <= len(text_and_title(c.source)[0])
        }
        best: dict[str, float] = {}
        for (source, _), own in self._own.items():
            best[source] = max(own, best.get(source, 0.0))
        self._of_source = {
            source: _SOURCE_WEIGHT * source_scores[source] + _BEST_PASSAGE_WEIGHT * own for source, own in best.items()
        }
        self._highest = max((own + self._of_source[source] for source, own in best.items()), default=0.0) or 1.0

    def scores(self) -> dict[Candidate, float]:
        """Of the candidates that are hits."""
        return {
            candidate: self._combined(candidate, own)
            for candidate, own in self._own.items()
            if own or (self._nearness and self._nearness.of(candidate) >= LEAST_NEARNESS)
        }

    def score_of_rest(self, rest: Candidate) -> float:
        """Of what a better hit has left of a candidate. 0 if that has no term of the query."""
        own = self._own_score(rest)
        return own and self._combined(rest, own)

    def _own_score(self, candidate: Candidate) -> float:
        text, title = self._text_and_title(candidate.source)
        own = self._scorer.of_passage(text, candidate.lines, title).score
        return own and own + self._scorer.of_title(title)

    def _combined(self, candidate: Candidate, own: float) -> float:
        by_words = own + self._of_source[candidate.source]
        if self._nearness is None:
            return by_words
        return by_words / self._highest + _MEANING_WEIGHT * max(self._nearness.of(candidate), 0.0)
