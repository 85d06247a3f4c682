"""What a repair is, and which problems one may mend. The hook loads this, so it imports little."""

from dataclasses import dataclass
from typing import NamedTuple

from litgit.checks.problem import Problem
from litgit.errors import LitgitError

_MENDABLE = ("authors-joined", "drift-tokens", "drift-card", "quote-moved")
# Of these codes only some problems, which the start of the message tells.
_PARTLY_MENDABLE = {
    "schema-invalid": ('year is "', 'doi is "', 'arxiv is "', "token_count is "),
    "authors-shape": ('authors is "',),
}


class NotRepairedError(LitgitError):
    """There is something to repair, but the file cannot safely be written. The message follows its name."""


class Step(NamedTuple):
    code: str | None  # of the problem; None for a file's form, which is no problem to any check
    what: str


@dataclass(frozen=True)
class Repair:
    """All that is done to one file."""

    path: str
    before: bytes
    after: bytes
    steps: list[Step]
    caution: str | None = None  # why it must not be committed unseen


def may_be_repaired(problem: Problem) -> bool:
    if problem.code == "files-encoding":
        return problem.path.endswith(("litgit.json", "/source.json")) and problem.message.startswith("this file is in ")
    return problem.code in _MENDABLE or problem.message.startswith(_PARTLY_MENDABLE.get(problem.code, ()))
