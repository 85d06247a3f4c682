"""How the time of `expand rank` grows from 5,000 candidates to 50,000."""

import hashlib
import json
import random
import tempfile
from pathlib import Path
from typing import get_args

from benchmarks.speed.prose import Prose, vocabulary
from benchmarks.timing import LITGIT, new_corpus, run
from litgit.expand.candidates import Candidate, Edge, dump_candidates
from litgit.expand.queue.scoring import Method


def main(turns: int = 3) -> None:
    """The whole command, with its commit, in the best of a few turns."""
    with tempfile.TemporaryDirectory() as folder:
        corpora = {size: made_up_corpus(Path(folder, str(size)), size) for size in (5_000, 50_000)}
        for method in get_args(Method):
            times = {
                size: min(ranking_time(root, method, turn) for turn in range(turns)) for size, root in corpora.items()
            }
            small, large = times.values()
            print(f"{method:10}  5,000: {small:.2f} s  50,000: {large:.2f} s of CPU  ratio {large / small:.1f}")


def ranking_time(root: Path, method: str, turn: int) -> float:
    return run(root, *LITGIT, "expand", "rank", "--method", method, "--limit", str(120 + turn)).cpu_seconds


def made_up_corpus(root: Path, size: int) -> Path:
    """200 seeds, 40 topic terms, 100 rejections, a paper that cites 100 works, and 10 works that a finding misses."""
    new_corpus(root)
    rng = random.Random(1)

    text = Prose(rng).phrase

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
    write("index/topic-terms.txt", "".join(f"{rng.randint(-3, 5)}\t{word}\n" for word in vocabulary()[200:240]))
    write("index/decisions.tsv", "ref\ttitle\n" + "".join(f"{work.ref}\t{work.title}\n" for work in works[:100]))
    write("refs.bib", "".join(f"@misc{{k{work.ref}, title={{{work.title}}}}}\n" for work in works[100:200]))
    write("findings/claim.md", "# Claim\n\n## Not in corpus\n\n" + "".join(f"- *{w.title}*\n" for w in works[200:210]))
    write("litgit.json", json.dumps({"format_version": 1, "expand": {"paper_bib": ["refs.bib"]}}))
    run(root, "git", "add", "--all")
    run(root, "git", "-c", "core.hooksPath=/dev/null", "commit", "-m", "Made up")
    return root


if __name__ == "__main__":
    main()
