"""How well `expand rank` finds a hidden paper.

    python -m benchmarks.accuracy.citation_graph vis_papers.jsonl

Each line of the graph has a paper's `doi` and `references`. For each paper with ten or more references inside the set,
those are the corpus, but for the middle one, which is to be found. The paper itself is taken out of the graph.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from litgit.corpus.settings import Expansion
from litgit.expand.candidates import Candidate, Edge
from litgit.expand.cocitation import best_cocited, count_cocitations
from litgit.expand.harvest.collecting import LOOKED_UP_FOR_EACH_KEPT
from litgit.expand.harvest.harvesting import MOST_COCITED
from litgit.expand.queue.scoring import Method, Scorer, best_first
from litgit.knowledge.topic_terms import TopicTerms

METHODS: tuple[Method, ...] = ("degree", "cocitation")
Graph = dict[str, list[str]]


def recall(path: Path) -> None:
    papers = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    inside = {paper["doi"] for paper in papers}
    references = {paper["doi"]: [doi for doi in paper["references"] if doi in inside] for paper in papers}
    citers: Graph = defaultdict(list)
    for doi, cited in references.items():
        for other in cited:
            citers[other].append(doi)
    assert max(map(len, citers.values())) < min(Expansion().hub_cited_by, Expansion().max_edges), "a list would be cut"
    places: dict[Method, list[float]] = {method: [] for method in METHODS}
    for source in sorted(doi for doi, cited in references.items() if len(cited) >= 10):
        hidden = references[source][len(references[source]) // 2]
        candidates = harvest(set(references[source]) - {hidden}, source, references, citers)
        for method in METHODS:
            scorer = Scorer(candidates, TopicTerms(), method)
            order = [one.work.doi for one in best_first(filter(scorer.counts, map(scorer.score, candidates)))]
            places[method].append(order.index(hidden) if hidden in order else float("inf"))
    # In order of DOI, every other case was used to choose the numbers in litgit/expand/cocitation.py.
    for name, part in (("all", slice(None)), ("tuned on", slice(0, None, 2)), ("untouched", slice(1, None, 2))):
        for method in METHODS:
            cases = places[method][part]
            found = {top: sum(place < top for place in cases) for top in (10, 50)}
            figures = "  ".join(f"top {top}: {count:3} ({count / len(cases):.1%})" for top, count in found.items())
            print(f"{name:9}  {len(cases)} cases  {method:10}  {figures}")


def harvest(seeds: set[str], source: str, references: Graph, citers: Graph) -> list[Candidate]:
    """What a harvest would write, with its limits, if the source had never been published."""
    edges: dict[str, list[Edge]] = defaultdict(list)
    for seed in sorted(seeds):
        for doi in references[seed]:
            edges[doi].append(Edge(seed, "back"))
        for doi in citers[seed]:
            edges[doi].append(Edge(seed, "fwd"))
    edges.pop(source, None)
    lists = (references[doi] for doi, links in edges.items() if any(edge.dir == "fwd" for edge in links))
    counts = count_cocitations(lists, seeds)
    unlinked = {doi: tally for doi, tally in counts.items() if doi not in edges and doi != source}
    looked_up = {doi: counts[doi] for doi in best_cocited(unlinked, MOST_COCITED * LOOKED_UP_FOR_EACH_KEPT)}
    cited_by = {doi: sum(citer != source for citer in citers[doi]) for doi in (*edges, *looked_up)}
    kept = [*(edges.keys() - seeds), *best_cocited(looked_up, MOST_COCITED, cited_by)]
    return [
        Candidate(id=doi, doi=doi, cited_by=cited_by[doi], edges=edges.get(doi, []), cocited=counts.get(doi, {}))
        for doi in kept
    ]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    recall(Path(sys.argv[1]))
