"""How well a PDF is told to be a given work: each file against its own record, all the others, and altered ones.

python -m benchmarks.accuracy.right_work FOLDER    # with PDFs and a truth.jsonl: file, title, authors, doi, arxiv
"""

import json
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from litgit.convert.workers import Failure
from litgit.corpus.settings import Limits
from litgit.fetching.fronts import read_fronts
from litgit.fetching.judging import Sought, judge


def bare(work: Sought) -> Sought:
    return replace(work, dois=(), arxiv=None)


def retitled(form: str) -> Callable[[Sought], Sought]:
    return lambda work: replace(bare(work), titles=(form.format(work.titles[0]),))


# What is asked for, made from the file's own record, and whether the file is that.
TRIALS: dict[str, tuple[Callable[[Sought], Sought], bool]] = {
    "its own record": (lambda work: work, True),
    "its own, without identifiers": (bare, True),
    "its title alone": (lambda work: replace(bare(work), authors=()), True),
    "its erratum": (retitled("Erratum to: {}"), False),
    "a comment on it": (retitled("Comment on “{}”"), False),
    "its Part III": (retitled("{}. Part III"), False),
    "its title, by others": (lambda work: replace(bare(work), authors=("Quillfeather, Zed", "Oxbarrow, Yann")), False),
}


def main(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "truth.jsonl").read_text("utf-8").splitlines()]
    rows = [row for row in rows if row["format"] == "pdf" and row.get("title")]
    fronts = read_fronts([folder / row["file"] for row in rows], Limits())
    works = [
        Sought((r["title"],), tuple(r["authors"] or ()), (r["doi"].lower(),) if r["doi"] else (), r["arxiv"])
        for r in rows
    ]
    counts: dict[str, Counter[str]] = {}
    for row, front, work in zip(rows, fronts, works, strict=True):
        if isinstance(front, Failure):
            print(f"{row['file']}: {front.reason}")
            continue
        others = [other for other in works if other.titles != work.titles]
        trials = [(name, make(work), is_right) for name, (make, is_right) in TRIALS.items()]
        trials += [("every other record", other, False) for other in others]
        trials += [("another title, by its authors", replace(bare(o), authors=work.authors), False) for o in others]
        for name, sought, is_right in trials:
            verdict = judge(front, sought)
            counts.setdefault(name, Counter())[verdict.answer] += 1
            if (verdict.answer == "yes") != is_right:
                print(f"{row['file']} against {name}: {verdict.answer}, it {verdict.reason}")
    print("\n| file against | yes | cannot tell | no |\n| --- | --- | --- | --- |")
    for name, count in counts.items():
        print(f"| {name} | {count['yes']:,} | {count['unsure']:,} | {count['no']:,} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
