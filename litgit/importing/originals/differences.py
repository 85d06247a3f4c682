"""What replacing one text by another would change, and what a person must agree to before it is done."""

import os
from dataclasses import dataclass
from pathlib import Path

from litgit.convert.files import Conversion
from litgit.corpus.local import sha256_of
from litgit.corpus.record import Record
from litgit.corpus.sources import Source
from litgit.git.objects import diff_files
from litgit.importing.documents.sameness import shared_wording
from litgit.importing.local.records import (
    why_another_text,
)
from litgit.importing.originals.carrying_citations import Carried
from litgit.text.markers import HIDDEN_START
from litgit.text.wording import counted, some_of

_LEAST_SHARED_WORDING = 0.1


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


def costs_of_replacing(
    old: Record, old_text: Path, draft: Path, difference: Difference, *, is_outside: bool
) -> list[str]:
    """Of a text that is on this machine."""
    content, costs = old_text.read_bytes(), []
    if sha256_of(content) != old.text("conversion", "text_sha256"):
        costs.append("the old text has corrections by hand, which the new one lacks")
    elif (outside := old.text("conversion", "from")) and not is_outside:
        costs.append(f"the old text came from {outside}, not from litgit")
    if HIDDEN_START.encode() in content and HIDDEN_START.encode() not in draft.read_bytes():
        costs.append("the old text marks hidden text, which the new one may hold unmarked")
    if broken := difference.broken_citations:
        costs.append(f"{counted(len(broken), 'citation')} would point at other words ({some_of(broken)})")
    if broken := difference.broken_quotes:
        costs.append(f"{counted(len(broken), 'quote')} would not verify ({some_of(broken)})")
    shared = shared_wording(content.decode(errors="replace"), draft.read_text("utf-8")) if is_outside else 1
    if shared < _LEAST_SHARED_WORDING:
        costs.append("the two texts have hardly any wording in common, so this may be another work")
    return costs


def costs_of_replacing_unseen(
    source: Source, conversion: Conversion, difference: Difference, *, is_outside: bool
) -> list[str]:
    """Of a local text that is not here to compare with."""
    why = why_another_text(source.record, conversion, is_same_file=not is_outside)
    broken = difference.broken_quotes
    return [
        f"this is not the recorded local text ({why})",
        "recording it commits its hash, so that your colleagues' texts go unchecked until they have the same",
        "citations without a quote cannot be carried over",
        f"{counted(len(broken), 'quote')} would not verify ({some_of(broken)})" if broken else "no quote would fail",
    ]
