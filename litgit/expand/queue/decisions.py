"""`index/decisions.tsv`: the works that a person has rejected, and why."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from litgit.bibliography.values import find_arxiv, find_doi
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import DECISIONS
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate
from litgit.expand.matching.work_index import WorkIndex
from litgit.expand.tables import Row, Table, dump_table, inert_cell, read_table, whole_number
from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

COLUMNS = ("ref", "decision", "reason", "doi", "title", "year", "authors", "arxiv", "pmid", "openalex")
MOST_AUTHORS = 4

_REJECTING = ("reject", "rejected", "skip", "skipped", "exclude", "excluded", "no")
_KEEPING = ("fetch", "fulltext", "stub", "include", "included", "keep", "accept", "accepted", "yes", "maybe", "later")
_NAMING = ("ref", "doi", "title", "arxiv", "pmid", "openalex")


@dataclass(frozen=True)
class Rejection:
    line: int
    work: Candidate
    why: str


@dataclass
class Decisions:
    table: Table
    rejections: list[Rejection]

    def find(self, work: Candidate) -> Rejection | None:
        return self._works.find(work)

    def all_of(self, work: Candidate) -> list[Rejection]:
        """Two branches may each have rejected it, under different ids."""
        alone, best = WorkIndex([(work, True)]), self.find(work)
        return [one for one in self.rejections if one is best or alone.find(one.work)]

    def revised(self, added: Sequence[tuple[Candidate, str]] = (), withdrawn: Collection[Rejection] = ()) -> bytes:
        """The file, with further works and their reasons. One that was rejected before gets the new reason."""
        rows = dict(zip(self.table.lines, map(dict, self.table.rows), strict=True))
        fresh = []
        for work, reason in added:
            if not (earlier := self.find(work)):
                fresh.append(_row_of(work, reason))
            elif reason:
                rows[earlier.line]["reason"] = inert_cell(reason) or ""
        gone = {rejection.line for rejection in withdrawn}
        kept = [row for line, row in rows.items() if line not in gone]
        # Rows that two branches add then lie apart, so that even a merge without the driver mostly succeeds.
        refs = [row.get("ref", "") for row in kept]
        every = sorted(kept + fresh, key=lambda row: row.get("ref", "")) if refs == sorted(refs) else kept + fresh
        return dump_table(COLUMNS, every, self.table)

    @cached_property
    def _works(self) -> WorkIndex[Rejection]:
        return WorkIndex((rejection.work, rejection) for rejection in self.rejections)


def read_decisions(corpus: Corpus) -> Decisions:
    """A row that cannot be understood is an error, since the work that it rejects would come back."""
    table, rejections = read_table(corpus, DECISIONS), []
    if table.columns and table.columns.keys().isdisjoint(_NAMING):
        raise LitgitError(f"{DECISIONS}:1: the first row must name the columns, unquoted: ref, doi or title.")
    for line, written in zip(table.lines, table.rows, strict=True):
        row = {column: _without_guards(cell) for column, cell in written.items()}
        decision = row.get("decision", "reject").lower()
        if decision in _KEEPING or next(iter(row.values()), "#").startswith("#"):
            continue
        if decision not in _REJECTING:
            raise LitgitError(f"{DECISIONS}:{line}: {shorten(decision, 40)!r} is no decision. Write reject, or keep.")
        if row.keys().isdisjoint(_NAMING):
            raise LitgitError(f"{DECISIONS}:{line}: this row names no work. Give its ref, DOI or title.")
        rejections.append(Rejection(line, _work_of(row), row.get("reason", "no reason given")))
    return Decisions(table, rejections)


def _without_guards(cell: str) -> str:
    """Without what a spreadsheet puts round a cell, or what keeps one from taking it for a formula."""
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cell[1:-1].replace('""', '"')
    return cell[1:] if cell[:1] == "'" and inert_cell(cell[1:]) == cell else cell


def _work_of(row: Row) -> Candidate:
    return Candidate(
        id=row.get("ref", "").strip("`"),
        doi=find_doi(row.get("doi", "")) or find_doi(row.get("ref", "")),
        arxiv=find_arxiv(row.get("arxiv", "")),
        pmid=row.get("pmid"),
        openalex=row.get("openalex"),
        title=row.get("title"),
        year=whole_number(row.get("year")),
        authors=clean_line(row["authors"]).split("; ") if "authors" in row else [],
    )


def _row_of(work: Candidate, reason: str) -> Row:
    year = str(work.year) if work.year and abs(work.year) <= 9999 else None
    known = (reason, work.doi, work.title or work.printed, year, "; ".join(work.authors[:MOST_AUTHORS]))
    cells = (work.ref, "reject", *map(inert_cell, (*known, work.arxiv, work.pmid, work.openalex)))
    return {column: cell for column, cell in zip(COLUMNS, cells, strict=True) if cell}
