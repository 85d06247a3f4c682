"""What replacing one text by another would change, and which citations by line number that would break."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES, TEXT_NAME, source_of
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
    """`id:L12-L14` in people's own Markdown, and a bare `L12` in what they wrote beside this text."""
    tree = WorkTree(corpus)
    is_text = re.compile(rf"{SOURCES}/[^/]+/{re.escape(TEXT_NAME)}")
    paths = [path for path in tree.paths() if path.endswith(".md") and not is_text.fullmatch(path) and tree.stamp(path)]
    for path, content in zip(paths, tree.read_each(paths), strict=True):
        prefix = rf"(?:{re.escape(source_id)}:){'?' if source_of(path) == source_id else ''}"
        pattern = re.compile(rf"(?<![\w:]){prefix}L(\d{{1,9}})(?:[-–]L?(\d{{1,9}}))?\b")
        lines = content.decode(errors="replace").split("\n") if isinstance(content, bytes) else []
        for number, line in enumerate(lines, 1):
            yield from ((f"{path}:{number}", int(m[1]), int(m[2] or m[1])) for m in pattern.finditer(line))
