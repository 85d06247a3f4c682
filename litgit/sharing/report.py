"""What the commands for local texts report."""

from dataclasses import dataclass, field
from typing import Literal

from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.plan import Plan


@dataclass(frozen=True)
class LocalItem:
    """`differs` means that a text was made, and is not the recorded one."""

    id: str
    status: Literal["local", "shared", "restored", "recorded", "unchanged", "differs", "failed"]
    reason: str | None = None
    in_history: bool = False  # of a text that was made local: some commit holds it
    pushed_to: list[str] = field(default_factory=list)  # and these remotes are known to have such a commit


@dataclass(frozen=True)
class LocalReport:
    items: list[LocalItem]
    plan: Plan = field(default_factory=Plan)
    outcome: Outcome = field(default_factory=Outcome)
