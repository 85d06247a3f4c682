"""A candidate's score and tier, and the order of the queue."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum
from statistics import median_high
from typing import Literal, NamedTuple

from litgit.expand.candidates import Candidate
from litgit.expand.cocitation import link_worth, points, weight
from litgit.knowledge.topic_terms import HIGHEST, LOWEST, TopicTerms

Method = Literal["degree", "cocitation"]
Tier = Literal["A", "B", "C"]
TIERS: tuple[Tier, ...] = ("A", "B", "C")

POINTS_A_SEED, POINTS_IF_WANTED = 4, 8
_TOPIC_THAT_LIFTS = 4


class Scored(NamedTuple):
    work: Candidate
    degree: int
    graph: float  # the points for its place in the citation graph
    terms: list[str]
    term_sum: int
    wanted_by: Sequence[str] = ()  # the findings that list it as missing

    @property
    def topic(self) -> int:
        return max(LOWEST, min(HIGHEST, self.term_sum))

    @property
    def score(self) -> float:
        return self.graph + self.topic + (POINTS_IF_WANTED if self.wanted_by else 0)

    @property
    def tier(self) -> Tier:
        if self.wanted_by or self.degree >= 3 or (self.degree == 2 and self.topic >= _TOPIC_THAT_LIFTS):
            return "A"
        return "B" if self.degree == 2 else "C"

    @property
    def shown_score(self) -> int:
        return int(self.score // 1)


class Scorer:
    """Under `cocitation` a score depends on the other candidates, so all are given at the start."""

    def __init__(self, candidates: Sequence[Candidate], terms: TopicTerms, method: Method) -> None:
        self.terms, self.method = terms, method
        every = candidates if method == "cocitation" else ()
        links = Counter(edge.seed for candidate in every for edge in candidate.edges)
        self._worth = {seed: link_worth(count) for seed, count in links.items()}
        # A work whose citers nobody has counted must not win by passing for one that nobody cites.
        counts = [candidate.cited_by for candidate in every if candidate.cited_by is not None]
        self._usual_cited_by = median_high(counts) if counts else None

    def score(self, work: Candidate, wanted_by: Sequence[str] = ()) -> Scored:
        degree = work.degree
        graph = POINTS_A_SEED * degree if self.method == "degree" else self._nearness(work)
        terms = self._terms_in(work) if self.terms else []
        return Scored(work, degree, graph, terms, sum(self.terms.weights[term] for term in terms), wanted_by)

    def counts(self, scored: Scored) -> bool:
        """A work that is only co-cited has no place among those that are ranked by their links."""
        return bool(scored.degree or scored.wanted_by or self.method == "cocitation" or not scored.work.cocited)

    def _terms_in(self, work: Candidate) -> list[str]:
        # Each apart, or a title's last word and an abstract's first could make a term.
        texts = filter(None, (work.title or work.printed, work.abstract))
        return list(dict.fromkeys(term for text in texts for term in self.terms.found_in(text)))

    def _nearness(self, work: Candidate) -> float:
        cited_by = self._usual_cited_by if work.cited_by is None else work.cited_by
        sides = (work.seeds_back, work.seeds_fwd) if work.edges else ((), ())
        back, forward = (fsum(self._worth.get(seed, 0) for seed in seeds) for seeds in sides)
        return points(weight(work.cocited, cited_by), back, forward)


def _sort_key(scored: Scored) -> tuple[float, int, bool, str]:
    """The order of the candidates' file plays no part."""
    return -scored.score, -scored.degree, not scored.work.doi, scored.work.doi or scored.work.id


def best_first(scored: Iterable[Scored]) -> list[Scored]:
    return sorted(scored, key=_sort_key)
