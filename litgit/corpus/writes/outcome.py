"""What a command that writes tells its caller, along the way and at the end."""

from collections.abc import Callable
from dataclasses import dataclass, field

from litgit.git.committing import Cause

# Told what a waiting user should know at once, as opposed to what the result will say.
Notify = Callable[[str], None]


def ignore(message: str) -> None:
    """The `Notify` of a caller who does not want to know."""


@dataclass(frozen=True)
class Commit:
    commit: str
    subject: str
    branch: str | None
    paths: list[str]


@dataclass(frozen=True)
class CommitFailure:
    cause: Cause
    message: str


@dataclass
class Outcome:
    """What became of a plan. After a failure the files are in place, and `pending` has what is still owed."""

    commits: list[Commit] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    failure: CommitFailure | None = None
    warnings: list[str] = field(default_factory=list)
