"""Showing what the checks found."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from litgit.checks.problem import CheckReport, Problem
from litgit.cli.output import nearby, say
from litgit.text.wording import counted


def problem_line(problem: Problem, root: Path | None = None) -> str:
    """`root` is the folder in which its path starts, unless that is the working directory."""
    mark = "(warning) " if problem.severity == "warning" else ""
    path = nearby(root / problem.path) if root else problem.path
    return f"{path}:{problem.line}: {problem.code} {mark}{problem.message}"


def count_errors(problems: Sequence[Problem]) -> int:
    return sum(problem.severity == "error" for problem in problems)


def tally_of(problems: Sequence[Problem]) -> str:
    errors = count_errors(problems)
    counts = ((errors, "error"), (len(problems) - errors, "warning"))
    return ", ".join(counted(count, noun) for count, noun in counts if count) or "no problems"


def status_of(problems: Sequence[Problem], is_strict: bool) -> int:
    return 1 if count_errors(problems) or (problems and is_strict) else 0


class Problems:
    """With `as_given`, the problems' paths are the user's own, and belong to no corpus."""

    def __init__(self, reports: Sequence[CheckReport], *, as_given: bool = False) -> None:
        self._placed = [(None if as_given else r.corpus.root, problem) for r in reports for problem in r.problems]
        self.problems = [problem for _, problem in self._placed]
        self.errors = count_errors(self.problems)
        self.warnings = len(self.problems) - self.errors
        self.sources = sum(report.sources_checked for report in reports)

    @property
    def tally(self) -> str:
        return tally_of(self.problems)

    def status(self, is_strict: bool) -> int:
        return status_of(self.problems, is_strict)

    def as_json(self) -> dict[str, Any]:
        problems = [{**problem.as_json(), "corpus": root and str(root)} for root, problem in self._placed]
        return {"problems": problems, "errors": self.errors, "warnings": self.warnings, "sources": self.sources}

    def show(self) -> None:
        for root, problem in self._placed:
            say(problem_line(problem, root))

    def advice(self, *, fix: bool) -> str:
        """Where to turn next. There must be a problem."""
        from litgit.repairing.repair import may_be_repaired

        first = min(self.problems, key=lambda problem: problem.severity != "error")
        explain = f"`litgit check --explain {first.code}` says more."
        mendable = sum(map(may_be_repaired, self.problems)) if fix else 0
        return f"`litgit check --fix` may repair {counted(mendable, 'problem')}. {explain}" if mendable else explain
