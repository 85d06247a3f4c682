"""What a person has marked in `index/CANDIDATES.md`, and the works that those marks stand for."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CANDIDATES, QUEUE
from litgit.corpus.snapshot import WorkTree
from litgit.expand import candidates as stored
from litgit.expand.candidates import Candidate
from litgit.expand.decisions import read_decisions
from litgit.expand.sameness import Works, title_key
from litgit.expand.sheet import QueueError, Row, Sheet, parse_sheet
from litgit.knowledge.files import read_writing
from litgit.text.wording import shorten

_FIT_FOR_A_CELL = re.compile(r"[\w.:/-]+")


@dataclass
class Queue:
    sheet: Sheet
    candidates: list[Candidate]

    def work_of(self, row: Row) -> Candidate | None:
        """The row's candidate, whatever its id is now. If it is one no longer, what the queue says of it."""
        if found := self.by_ref.get(row.ref) or self._by_older_ref.get(row.ref.lower()):
            return found
        # Only a ref that also heads a part of the detail was surely written by litgit, and is no slip of the hand.
        if row.ref not in self.sheet.blocks:
            return None
        described = self.sheet.work_of(row)
        return self._works.find(described) or described

    def choices(self) -> dict[str, tuple[Row, Candidate]]:
        """Each row that is marked, with its work, by the ref which that has now."""
        chosen: dict[str, tuple[Row, Candidate]] = {}
        faults = []
        for row in (row for row in self.sheet.rows if row.mark != "skip"):
            if (work := self.work_of(row)) is None:
                why = f"no work in {CANDIDATES} has the ref {shorten(row.ref, 40)!r}. Correct it, or delete the row."
                faults.append((row.line, why))
            elif (first := chosen.setdefault(work.ref, (row, work))[0]).mark != row.mark:
                faults.append((row.line, f"line {first.line} has the same work, with another mark. Keep one."))
        if faults:
            raise QueueError(faults)
        return chosen

    def rows_of(self, refs: Collection[str]) -> list[Row]:
        refs = set(refs)
        return [row for row in self.sheet.rows if (self.work_of(row) or row).ref in refs]

    @cached_property
    def by_ref(self) -> dict[str, Candidate]:
        return {candidate.ref: candidate for candidate in self.candidates}

    @cached_property
    def _by_older_ref(self) -> dict[str, Candidate]:
        """In any case; and as other tools made them, from the title."""
        refs: dict[str, list[Candidate]] = {}
        for candidate in self.candidates:
            title = title_key(candidate)
            for ref in {candidate.ref.lower(), *((title[:10], _digest(title)[:10]) if title else ())}:
                refs.setdefault(ref, []).append(candidate)
        return {ref: found[0] for ref, found in refs.items() if len(found) == 1}

    @cached_property
    def _works(self) -> Works[Candidate]:
        return Works((candidate, candidate) for candidate in self.candidates)


def read_queue(corpus: Corpus) -> Queue:
    sheet = parse_sheet(read_writing(WorkTree(corpus), QUEUE))
    return Queue(sheet, with_distinct_refs(stored.read_candidates(corpus)))


def marked(corpus: Corpus) -> list[tuple[Candidate, Literal["fulltext", "stub"]]]:
    """In the queue's order. A mark that cannot be read, or that is on a rejected work, raises `QueueError`."""
    decisions = read_decisions(corpus)
    wishes: list[tuple[Candidate, Literal["fulltext", "stub"]]] = []
    faults = []
    for row, work in read_queue(corpus).choices().values():
        if row.mark in ("fulltext", "stub"):
            wishes.append((work, "stub" if row.mark == "stub" else "fulltext"))
            if rejection := decisions.find(work):
                remedy = f"Unmark it, or run `litgit expand mark {work.ref} --unreject`."
                faults.append((row.line, f"this work is marked, but was rejected ({rejection.why}). {remedy}"))
    if faults:
        raise QueueError(faults)
    return wishes


def queue_without(corpus: Corpus, refs: Collection[str]) -> bytes:
    """The queue's file without these candidates' rows and details. Every other line stays as it is."""
    queue = read_queue(corpus)
    return queue.sheet.edited(dropped=queue.rows_of(refs)).encode()


def with_distinct_refs(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Ids from other tools may start alike, as DOIs do. A mark on such a ref would stand for several works."""
    counts = Counter(candidate.ref for candidate in candidates)
    distinct = (
        c if counts[c.ref] == 1 and _FIT_FOR_A_CELL.fullmatch(c.ref) else replace(c, id=_digest(c.id + title_key(c)))
        for c in candidates
    )
    return list({candidate.ref: candidate for candidate in distinct}.values())


def _digest(text: str) -> str:
    return hashlib.sha1(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
