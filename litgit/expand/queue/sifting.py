"""Which candidates may be proposed at all, and how each of them scores."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Literal

from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.expand.candidates import Candidate
from litgit.expand.matching.held import Held
from litgit.expand.queue.decisions import read_decisions
from litgit.expand.queue.items import QueueItem, flags_of
from litgit.expand.queue.missing import MissingWork, match_missing, read_missing
from litgit.expand.queue.own_paper import OwnPaper
from litgit.expand.queue.reading import Queue
from litgit.expand.queue.scoring import Method, Scored, Scorer
from litgit.knowledge.topic_terms import load_topic_terms

LeftOut = Literal["held", "removed", "rejected", "cited"]


class Sieve:
    def __init__(self, corpus: Corpus, queue: Queue, method: Method, paper: OwnPaper) -> None:
        self.queue, self.paper = queue, paper
        self.held, self.decisions = Held(corpus), read_decisions(corpus)
        self.missing, self.unreadable_findings = read_missing(corpus)
        self._follow_seeds()
        self.scorer = Scorer(queue.candidates, load_topic_terms(WorkTree(corpus)), method)

    def why_left_out(self, work: Candidate) -> LeftOut | None:
        if source := self.held.find(work):
            return "removed" if self.held.is_removed(source) else "held"
        if self.decisions.find(work):
            return "rejected"
        return "cited" if self.paper.cites(work) else None

    def score(self, work: Candidate) -> Scored:
        return self.scorer.score(work, self._wanted_by.get(work.ref, ()))

    def item(self, scored: Scored) -> QueueItem:
        is_cited, is_gone = self.paper.cites(scored.work), scored.work.ref not in self.queue.by_ref
        return QueueItem(scored, flags_of(scored, self.held.catalog, is_cited=is_cited, is_gone=is_gone))

    @cached_property
    def matches(self) -> dict[MissingWork, list[Candidate]]:
        return match_missing(self.missing, self.queue.candidates)

    @cached_property
    def _wanted_by(self) -> dict[str, list[str]]:
        findings = defaultdict(set)
        for missing, works in self.matches.items():
            for work in works:
                findings[work.ref].add(missing.finding)
        return {ref: sorted(names) for ref, names in findings.items()}

    def _follow_seeds(self) -> None:
        """Since the harvest, two seeds may have been merged into one, and others removed."""
        named = {edge.seed for work in self.queue.candidates for edge in work.edges}
        moved = {seed: now for seed in named & self.held.owners.keys() if (now := self.held.successor(seed)) != seed}
        for work in self.queue.candidates if moved else ():
            if any(edge.seed in moved for edge in work.edges):
                work.edges = [replace(e, seed=seed) for e in work.edges if (seed := moved.get(e.seed, e.seed))]
