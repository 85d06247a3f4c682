"""What replacing one text by another would change, and what that would mean for citations by line number."""

import os
from dataclasses import dataclass
from pathlib import Path

from litgit.git.objects import diff_files
from litgit.importing.originals.carrying_citations import Carried


@dataclass(frozen=True)
class Difference:
    """Citations and quotes are given as `path:line`."""

    lines_added: int
    lines_removed: int
    lines_moved: int  # the same words, at another number
    diff: str
    broken_citations: list[str]  # would point at other words
    carried_citations: list[str]
    broken_quotes: list[str]  # would not verify


def compare_texts(old: Path | None, new: Path, carried: Carried) -> Difference:
    diff = diff_files(old or Path(os.devnull), new)
    marks = [line[:1] for line in diff.split("\n")]
    before, after = (old.read_bytes().split(b"\n") if old else []), new.read_bytes().split(b"\n")
    displaced = sum(at >= len(after) or line != after[at] for at, line in enumerate(before[:-1]))
    moved = max(0, displaced - marks.count("-"))
    places = (list(dict.fromkeys(found)) for found in (carried.broken, carried.moved, carried.broken_quotes))
    return Difference(marks.count("+"), marks.count("-"), moved, diff, *places)
