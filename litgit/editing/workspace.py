"""The corpus as an editing command finds it, and what every such command's plan must pass before it lands."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from litgit.checks.problem import Problem
from litgit.checks.running import check_snapshot
from litgit.corpus.catalog import Catalog, Entry, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES, record_path, source_of
from litgit.corpus.record import Record
from litgit.corpus.snapshot import Snapshot, WorkTree, commit_snapshot
from litgit.corpus.sources import resolve_source
from litgit.corpus.writes.outcome import Notify, Outcome
from litgit.corpus.writes.owing import owed_commits, uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.editing.planned import PlannedSnapshot
from litgit.errors import LitgitError, NotFoundError
from litgit.git.committing import require_no_operation
from litgit.text.wording import some_of

Fields = dict[str, Any]
_MOST_PROBLEMS_SHOWN = 10
# These commands drop only what they are told to, and need no warning that they did.
_ASKED_FOR = "history-field"


class InvalidEditError(LitgitError):
    """The change would leave the corpus with an error, so nothing was written."""


@dataclass(kw_only=True)
class Report:
    """What a command planned, and what became of that. A plan without changes means that there was nothing to do."""

    plan: Plan = field(default_factory=Plan)
    outcome: Outcome = field(default_factory=Outcome)


SomeReport = TypeVar("SomeReport", bound=Report)


class Workspace:
    """Good for one plan: it remembers what it has read."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.tree = corpus, WorkTree(corpus)
        self.nesting = corpus.settings.limits.nesting

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog(self.tree, self.nesting)

    @cached_property
    def head(self) -> Snapshot:
        return commit_snapshot(self.corpus, self._head_id)

    def resolve(self, name: str) -> Entry:
        try:
            return resolve_source(self.catalog, name)
        except NotFoundError as error:
            raise LitgitError(str(error)) from None

    def fields(self, source_id: str) -> Fields:
        """A copy of the record's, to change."""
        if fault := self.catalog[source_id].fault:
            raise LitgitError(f"{source_id} cannot be used: {fault}. `litgit check` says more.")
        return dict(Record.parse(self.tree.read(record_path(source_id)), self.nesting).fields)

    def content(self, path: str) -> bytes | None:
        return self.tree.read(path) if self.tree.stamp(path) else None

    def files_of(self, source_id: str) -> tuple[list[str], list[str]]:
        """What git tracks in the source's folder, besides the record; and what else lies there."""
        paths = sorted(self._by_source.get(source_id, set()) - {record_path(source_id)})
        return [path for path in paths if path in self._tracked], [path for path in paths if path not in self._tracked]

    def require_committed(self, paths: Iterable[str]) -> None:
        """A file that is in no commit could not be brought back, and its edits are not litgit's to commit."""
        root = os.path.join(self.corpus.root, "")
        loose = sorted(
            p for p in paths if p in self._uncommitted or (not self.head.stamp(p) and os.path.lexists(root + p))
        )
        if not loose:
            return
        owed = {path for commit in owed_commits(self.corpus) for path in commit.paths}
        remedy = "litgit commit" if owed.issuperset(loose) else "litgit commit --all"
        verb = "has" if len(loose) == 1 else "have"
        raise LitgitError(f"{some_of(loose, 8)} {verb} changes that are not committed. Commit them first: `{remedy}`.")

    def check(self, change: Change) -> list[str]:
        """Run the hook's checks on the commit that the change would make, and return their warnings."""
        touched = set(change.paths_to_commit)
        self.require_committed(touched)
        found = check_snapshot(PlannedSnapshot(self.head, change), touched, parents=[self._head_id]).problems
        problems = [problem for problem in found if problem.code != _ASKED_FOR or problem.severity == "error"]
        if errors := [problem for problem in problems if problem.severity == "error"]:
            listed = "".join(f"\n  {_worded(problem)}" for problem in errors[:_MOST_PROBLEMS_SHOWN])
            more = f"\n  and {len(errors) - _MOST_PROBLEMS_SHOWN:,} more" if len(errors) > _MOST_PROBLEMS_SHOWN else ""
            raise InvalidEditError(f"the result would not be valid, so nothing was changed:{listed}{more}")
        return list(map(_worded, problems))

    @cached_property
    def _head_id(self) -> str:
        commit = self.corpus.repository.resolve("HEAD")
        if commit is None:
            raise LitgitError("this corpus has no commit yet. `litgit commit --all` makes the first.")
        return commit

    @cached_property
    def _uncommitted(self) -> set[str]:
        return set(uncommitted_paths(self.corpus))

    @cached_property
    def _tracked(self) -> set[str]:
        prefix = self.corpus.prefix
        staged = os.fsdecode(self.corpus.repository.read("ls-files", "-z", "--", prefix + SOURCES)).split("\0")
        return {*self.head.paths(), *(path.removeprefix(prefix) for path in staged)}

    @cached_property
    def _by_source(self) -> dict[str | None, set[str]]:
        grouped: dict[str | None, set[str]] = {}
        for path in (*self.tree.paths(), *self._tracked):
            grouped.setdefault(source_of(path), set()).add(path)
        return grouped


def land(corpus: Corpus, build: Callable[[Workspace], SomeReport], dry_run: bool, notify: Notify) -> SomeReport:
    """Plan, check and commit under one lock. A dry run refuses whatever the real one would."""
    if dry_run:
        report, warnings = _checked(corpus, build)
        report.outcome.warnings += warnings
        return report
    with writing(corpus, notify) as writer:
        report, warnings = _checked(corpus, build)
        writer.outcome.warnings += report.outcome.warnings
        writer.commit(writer.apply(report.plan))
        # A hook that ran has said the same.
        if not any(warning.startswith("a hook said") for warning in writer.outcome.warnings):
            writer.outcome.warnings += warnings
        asked_for = f": {_ASKED_FOR} (warning) "
        writer.outcome.warnings = [warning for warning in writer.outcome.warnings if asked_for not in warning]
        report.outcome = writer.outcome
        return report


def _checked(corpus: Corpus, build: Callable[[Workspace], SomeReport]) -> tuple[SomeReport, list[str]]:
    require_no_operation(corpus.repository)
    space = Workspace(corpus)
    report = build(space)
    for path, to in report.plan.carried.items():
        if to not in report.plan.carried and os.path.lexists(corpus.root / to):
            raise LitgitError(f"{path} would have to become {to}, where there is a file already. Move that one away.")
    return report, [warning for change in report.plan.changes for warning in space.check(change)]


def _worded(problem: Problem) -> str:
    return f"{problem.path}: {problem.code} {problem.message}"
