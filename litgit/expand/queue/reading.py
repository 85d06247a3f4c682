"""What a person has marked in `index/CANDIDATES.md`, and the works that those marks stand for."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from urllib.parse import unquote

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CANDIDATES, QUEUE
from litgit.expand.candidate_ids import REF_LENGTH
from litgit.expand.candidates import Candidate, read_candidates
from litgit.expand.matching.work_index import WorkIndex, title_key
from litgit.expand.queue.decisions import read_decisions
from litgit.expand.tables import read_text
from litgit.knowledge.files import unescaped
from litgit.knowledge.queue_sheet import BY, FIND_IT, LINKS, QueueError, Row, Sheet, parse_sheet
from litgit.text.wording import shorten


@dataclass
class Queue:
    sheet: Sheet
    candidates: list[Candidate]

    def work_of(self, row: Row) -> Candidate | None:
        """The row's candidate, whatever its id is now. If it is one no longer, what the queue says of it."""
        if found := self.by_ref.get(row.ref):
            return found
        # Only a ref that also heads a part of the detail was surely written by litgit, and is no slip of the hand.
        if row.ref not in self.sheet.blocks:
            return self._by_older_ref.get(row.ref.lower())
        described = described_in(self.sheet, row)
        return self.successor(described) or self._by_older_ref.get(row.ref.lower()) or described

    def successor(self, described: Candidate) -> Candidate | None:
        return self.by_ref.get(described.ref) or self._works.find(described)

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
        """In any case; and as other tools made them, from an id of theirs or from the title."""
        refs: dict[str, list[Candidate]] = {}
        for candidate in self.candidates:
            title, former = title_key(candidate), str(candidate.other.get("former_id", ""))
            for name in {candidate.id, former, title, title and _digest(title)} - {""}:
                refs.setdefault(name[:REF_LENGTH].lower(), []).append(candidate)
        return {ref: found[0] for ref, found in refs.items() if found[0] is found[-1]}

    @cached_property
    def _works(self) -> WorkIndex[Candidate]:
        return WorkIndex((candidate, candidate) for candidate in self.candidates)


def read_queue(corpus: Corpus) -> Queue:
    sheet = parse_sheet(read_text(corpus, QUEUE))
    return Queue(sheet, read_candidates(corpus))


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


def described_in(sheet: Sheet, row: Row) -> Candidate:
    """What the queue itself says of the work. That finds it again once its id has changed."""
    year = row.text("year")
    work = Candidate(id=row.ref, title=row.text("title") or None, venue=row.text("venue") or None)
    work.year, work.doi = int(year) if re.fullmatch("[0-9]{1,4}", year) else None, row.text("doi") or None
    for line in (line.lstrip("-*+ ") for line in sheet.block_of(row.ref)):
        if line.startswith(BY):
            work.authors = unescaped(line.removeprefix(BY)).removesuffix(" et al.").split("; ")
        for kind, start in LINKS.items() if line.startswith(FIND_IT) else ():
            if found := re.search(rf"{re.escape(start)}([^\s<>()\[\]]+)", line):
                setattr(work, kind, unquote(found[1]))
    return work


def _digest(text: str) -> str:
    return hashlib.sha1(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
