"""Who cites whom, as far as the corpus knows. It keeps no graph, so this hears the witnesses of `litgit wanted`."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate, read_candidates
from litgit.expand.harvest.lists import read_lists
from litgit.expand.matching.held import Held
from litgit.expand.queue.decisions import read_decisions
from litgit.expand.wanted.neighbours import citations_in_texts
from litgit.importing.batches import Progress
from litgit.report.sources import ShownSource

MOST_CANDIDATES = 20


@dataclass(frozen=True)
class Outsider:
    """A candidate, with the sources next to it."""

    candidate: Candidate
    cited_by: list[str]
    cites: list[str]

    @property
    def sources(self) -> set[str]:
        return {*self.cited_by, *self.cites}

    @property
    def degree(self) -> int:
        return len(self.sources)


@dataclass
class Citations:
    cites: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    cited_by: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    linked: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # nobody recorded which way
    witnesses: Counter[str] = field(default_factory=Counter)  # how many links each was the first to tell of
    texts_with_lists: int = 0
    unfinished_harvests: int = 0  # sources with a list that is pending, cut or withheld
    candidates: int = 0  # neither held nor rejected
    top: list[Outsider] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.witnesses.total()

    def neighbours(self, source_id: str) -> set[str]:
        return {other for links in (self.cites, self.cited_by, self.linked) for other in links.get(source_id, ())}

    def add(self, citing: str | None, cited: str | None, witness: str) -> None:
        if citing and cited and citing != cited and cited not in self.cites[citing]:
            self.cites[citing].add(cited)
            self.cited_by[cited].add(citing)
            self.witnesses[witness] += 1


def find_citations(
    corpus: Corpus, held: Held, sources: Mapping[str, ShownSource], warnings: list[str], progress: Progress | None
) -> Citations:
    found, listing = Citations(), set()
    for citer, cited in citations_in_texts(corpus, held, warnings, progress):
        found.add(citer, held.successor(cited or ""), "text")
        listing.add(citer)
    found.texts_with_lists = len(listing)
    try:
        _hear_harvest(corpus, held, found)
    except LitgitError as error:
        warnings.append(f"The citation graph lacks some or all of the harvest: {error}")
    for source in sources.values():
        for seed in filter(None, map(held.successor, source.record.texts("fetched", "seeds"))):
            if seed != source.id and seed not in found.neighbours(source.id):
                found.linked[source.id].add(seed)
                found.linked[seed].add(source.id)
                found.witnesses["record"] += 1
    return found


def _hear_harvest(corpus: Corpus, held: Held, found: Citations) -> None:
    outsiders = []
    for candidate in read_candidates(corpus):
        back, forward = (
            sorted(set(filter(None, map(held.successor, seeds))))
            for seeds in (candidate.seeds_back, candidate.seeds_fwd)
        )
        if source_id := held.find(candidate):
            for seed in back:
                found.add(seed, held.successor(source_id), "harvest")
            for seed in forward:
                found.add(held.successor(source_id), seed, "harvest")
        elif back or forward:
            outsiders.append(Outsider(candidate, back, forward))
    decisions = read_decisions(corpus)
    outsiders = [one for one in outsiders if not decisions.find(one.candidate)]
    outsiders.sort(key=_best_connected_first)
    # Among the many that one source cites, the choice would be arbitrary.
    shared = [one for one in outsiders[:MOST_CANDIDATES] if one.degree > 1]
    found.candidates, found.top = len(outsiders), shared or outsiders[:MOST_CANDIDATES]
    unfinished = (one.seed for one in read_lists(corpus) if one.state in ("pending", "truncated", "withheld"))
    found.unfinished_harvests = len(set(filter(None, map(held.successor, unfinished))))


def _best_connected_first(outsider: Outsider) -> tuple[int, bool, int, str]:
    candidate = outsider.candidate
    return -outsider.degree, not candidate.title, -(candidate.cited_by or 0), candidate.id
