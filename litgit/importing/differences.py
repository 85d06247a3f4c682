"""What replacing one text by another would change, and which citations by line number that would break."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.references import find_references
from litgit.corpus.snapshot import WorkTree
from litgit.git.objects import diff_files


@dataclass(frozen=True)
class Difference:
    lines_added: int
    lines_removed: int
    lines_moved: int  # the same words, at another number
    diff: str
    broken_citations: list[str]  # `path:line`, for each that would then point at other words


def compare_texts(corpus: Corpus, source_id: str, old: Path | None, new: Path) -> Difference:
    diff = diff_files(old or Path(os.devnull), new)
    marks = [line[:1] for line in diff.split("\n")]
    before, after = (old.read_bytes().split(b"\n") if old else []), new.read_bytes().split(b"\n")
    displaced = sum(at >= len(after) or line != after[at] for at, line in enumerate(before[:-1]))
    cited = _citations(corpus, source_id) if old else ()
    broken = [place for place, start, end in cited if before[start - 1 : end] != after[start - 1 : end]]
    moved = max(0, displaced - marks.count("-"))
    return Difference(marks.count("+"), marks.count("-"), moved, diff, list(dict.fromkeys(broken)))


def _citations(corpus: Corpus, source_id: str) -> Iterator[tuple[str, int, int]]:
    tree = WorkTree(corpus)
    references = find_references(tree, load_catalog(tree, corpus.settings.limits.nesting), {source_id})
    return ((reference.place, lines.first, lines.last) for reference in references for lines in reference.lines)
