"""How well `search` ranks the evidence for SciFact's claims, by words alone and with the extra `semantic`.

DATA is a folder with corpus.jsonl (`id`, `title`, `sentences`) and claims.jsonl (`claim`, `split`, and `evidence`, a
list of `doc` and `sentences`). Claims without evidence are left out.
"""

import json
import math
import statistics
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from benchmarks.timing import new_corpus
from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError
from litgit.search.ranked.embedding import load_embedder
from litgit.search.ranked.ranker import RankedHit, Ranker

Row = dict[str, Any]

_HITS, _TOP = 40, 10
_FIRST_SENTENCE_LINE = 3


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--model", metavar="NAME|DIR", help="another model than the default")
    parser.add_argument("--words-only", action="store_true", help="leave out the run with the extra")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the corpus and its vectors here, for another run"
    )
    arguments = parser.parse_args()
    claims = [claim for claim in rows(arguments.data / "claims.jsonl") if claim["evidence"]]
    with tempfile.TemporaryDirectory() as scratch:
        root = arguments.keep or Path(scratch) / "corpus"
        if not (root / "litgit.json").exists():
            write_corpus(root, rows(arguments.data / "corpus.jsonl"))
        corpus = open_corpus(str(root))
        report("words", Ranker(corpus), claims)
        try:
            if not arguments.words_only:
                report("semantic", Ranker(corpus, semantic=load_embedder(arguments.model)), claims)
        except LitgitError as error:
            raise SystemExit(f"not measured with the extra: {error}") from None


def rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def write_corpus(root: Path, documents: list[Row]) -> None:
    new_corpus(root)
    for document in documents:
        folder = root / "sources" / source_id(document["id"])
        folder.mkdir(parents=True)
        lines = [" ".join(line.split()) for line in (f"# {document['title']}", "", *document["sentences"])]
        record = {"id": folder.name, "bib_key": folder.name, "title": lines[0][2:], "authors": [], "fulltext": "yes"}
        (folder / "source.json").write_text(json.dumps(record), "utf-8")
        (folder / "text.md").write_text("\n".join(lines) + "\n", "utf-8")


def source_id(document: object) -> str:
    return f"abstract_{document}"


def report(name: str, ranker: Ranker, claims: list[Row]) -> None:
    judged = [(claim["split"], *judge(claim, ranker.search(claim["claim"], limit=_HITS).hits)) for claim in claims]
    for split in (*sorted({claim["split"] for claim in claims}, reverse=True), "all"):
        _, gains, found = zip(*(row for row in judged if split in (row[0], "all")), strict=True)
        figures = f"nDCG@10 {statistics.mean(gains):.3f}  evidence in the top ten {statistics.mean(found):.1%}"
        print(f"{name:9} {split:6} {len(gains):4} claims  {figures}", flush=True)


def judge(claim: Row, hits: list[RankedHit]) -> tuple[float, bool]:
    """nDCG over the sources in the order of their first hits, and whether a top passage holds an evidence sentence."""
    relevant = {source_id(evidence["doc"]) for evidence in claim["evidence"]}
    ranked = list(dict.fromkeys(hit.id for hit in hits))[:_TOP]
    gain = sum(1 / math.log2(rank + 2) for rank, source in enumerate(ranked) if source in relevant)
    ideal = sum(1 / math.log2(rank + 2) for rank in range(min(_TOP, len(relevant))))
    return gain / ideal, any(
        hit.id == source_id(evidence["doc"]) and hit.start <= sentence + _FIRST_SENTENCE_LINE <= hit.end
        for hit in hits[:_TOP]
        for evidence in claim["evidence"]
        for sentence in evidence["sentences"]
    )


if __name__ == "__main__":
    main()
