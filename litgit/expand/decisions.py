"""`index/decisions.tsv`: the works that a person has rejected, and why."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from litgit.checks.tables import table_rows
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import DECISIONS
from litgit.corpus.snapshot import WorkTree
from litgit.expand.candidates import Candidate
from litgit.expand.sameness import Works
from litgit.knowledge.files import read_writing


@dataclass(frozen=True)
class Rejection:
    line: int
    work: Candidate
    why: str


@dataclass
class Decisions:
    rejections: list[Rejection]

    def find(self, work: Candidate) -> Rejection | None:
        return self._works.find(work)

    @cached_property
    def _works(self) -> Works[Rejection]:
        return Works((rejection.work, rejection) for rejection in self.rejections)


def read_decisions(corpus: Corpus) -> Decisions:
    rows = table_rows(DECISIONS, read_writing(WorkTree(corpus), DECISIONS))
    return Decisions([Rejection(line, _work_of(row), row.get("reason", "no reason given")) for line, row in rows])


def _work_of(row: Mapping[str, str]) -> Candidate:
    year = int(row["year"]) if re.fullmatch("[0-9]{1,4}", row.get("year", "")) else None
    return Candidate(id=row.get("ref", ""), doi=row.get("doi"), title=row.get("title"), year=year)
