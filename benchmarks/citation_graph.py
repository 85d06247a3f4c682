"""How well `expand rank` finds a hidden paper, and how its time grows.

    python benchmarks/citation_graph.py recall vis_papers.jsonl
    python benchmarks/citation_graph.py speed

Each line of the graph has a paper's `doi` and `references`. For each paper with ten or more references inside the set,
those are the corpus, but for the middle one, which is to be found. The paper itself is taken out of the graph.
"""

import hashlib
import json
import random
import resource
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from timing import LITGIT, new_corpus, seconds

from litgit.corpus.settings import Expansion
from litgit.expand.candidates import Candidate, Edge, dump_candidates
from litgit.expand.cociting import best_cocited, count_cocitations
from litgit.expand.collecting import LOOKED_UP_FOR_EACH_KEPT
from litgit.expand.harvesting import MOST_COCITED
from litgit.expand.scoring import Method, Scorer, best_first
from litgit.knowledge.terms import TopicTerms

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


def speed(turns: int = 3) -> None:
    """The whole command, with its commit, in the best of a few turns."""
    with tempfile.TemporaryDirectory() as folder:
        corpora = {size: made_up_corpus(Path(folder, str(size)), size) for size in (5_000, 50_000)}
        for method in METHODS:
            times = {
                size: min(ranking_time(root, method, turn) for turn in range(turns)) for size, root in corpora.items()
            }
            small, large = times.values()
            print(f"{method:10}  5,000: {small:.2f} s  50,000: {large:.2f} s of CPU  ratio {large / small:.1f}")


def ranking_time(root: Path, method: str, turn: int) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds(root, *LITGIT, "expand", "rank", "--method", method, "--limit", str(120 + turn))
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def made_up_corpus(root: Path, size: int) -> Path:
    """200 seeds, 40 topic terms, 100 rejections, a paper that cites 100 works, and 10 works that a finding misses."""
    new_corpus(root)
    rng = random.Random(1)
    words = ["".join(rng.choices("abcdefghiklmnoprstu", k=rng.randint(3, 10))) for _ in range(5000)]

    def text(length: int) -> str:
        return " ".join(rng.choices(words, k=length)).capitalize()

    def write(path: str, content: str) -> None:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content, encoding="utf-8")

    seeds = [f"seed_{number}" for number in range(200)]
    for seed in seeds:
        record = {"id": seed, "bib_key": seed, "title": text(8), "authors": [f"{text(1)}, A."], "fulltext": "no"}
        write(f"sources/{seed}/source.json", json.dumps(record))
    works = []
    for number in range(size):
        work = Candidate(id=hashlib.sha256(str(number).encode()).hexdigest()[:16], doi=f"10.5555/{number}")
        work.title, work.abstract, work.year = text(9), text(150), rng.randint(1980, 2025)
        work.authors, work.cited_by = [f"{text(1)}, {text(1)}" for _ in range(3)], rng.randrange(500)
        linked = rng.sample(seeds, rng.choice((1, 1, 1, 1, 1, 1, 2, 2, 3, 5)))
        work.edges = [Edge(seed, rng.choice(("back", "fwd")), [text(20)]) for seed in linked]
        work.cocited = {1: rng.randint(1, 9), 2: rng.randint(1, 3)}
        works.append(work)
    write("index/candidates.jsonl", dump_candidates(works).decode())
    write("index/topic-terms.txt", "".join(f"{rng.randint(-3, 5)}\t{word}\n" for word in sorted(set(words[:40]))))
    write("index/decisions.tsv", "ref\ttitle\n" + "".join(f"{work.ref}\t{work.title}\n" for work in works[:100]))
    write("refs.bib", "".join(f"@misc{{k{work.ref}, title={{{work.title}}}}}\n" for work in works[100:200]))
    write("findings/claim.md", "# Claim\n\n## Not in corpus\n\n" + "".join(f"- *{w.title}*\n" for w in works[200:210]))
    write("litgit.json", json.dumps({"format_version": 1, "expand": {"paper_bib": ["refs.bib"]}}))
    seconds(root, "git", "add", "--all")
    seconds(root, "git", "-c", "core.hooksPath=/dev/null", "commit", "-m", "Made up")
    return root


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["recall", graph]:
            recall(Path(graph))
        case ["speed"]:
            speed()
        case _:
            sys.exit(__doc__)
