"""`litgit check --fix`: make the safe repairs in the work tree, and say what problems remain."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from litgit.checks.next_commit import next_parents
from litgit.checks.problem import CheckReport, Problem
from litgit.checks.rules import rules_of
from litgit.checks.running import check_snapshot
from litgit.checks.targets import files_under, keep_only
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, source_of, text_path
from litgit.corpus.snapshot import WorkTree, commit_snapshot
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.editing.planned import PlannedSnapshot
from litgit.errors import LitgitError
from litgit.git.objects import staged_changes
from litgit.repairing.overlay import Overlay
from litgit.repairing.planning import Planner
from litgit.repairing.repair import Repair
from litgit.text.wording import counted, printable

_MOST_LISTED = 100


@dataclass(frozen=True)
class RepairReport:
    repairs: list[Repair]
    remaining: CheckReport  # of the work tree, as it is or would be afterwards
    uncommitted: list[str] = field(default_factory=list)  # repaired, and the user's to commit
    outcome: Outcome = field(default_factory=Outcome)


def repair_corpus(
    corpus: Corpus,
    paths: Sequence[str | os.PathLike[str]] = (),
    *,
    staged: bool = False,
    only: Sequence[str] = (),
    dry_run: bool = False,
    commit: bool = True,
    notify: Notify = ignore,
) -> RepairReport:
    """`paths`, `staged` and `only` narrow the repairs as they do the checks. What is staged is never changed.

    A repair is committed only if it stands on its own: not beside edits that are not committed, nor with `staged`.
    """
    if only:
        keep_only(CheckReport(corpus, [], 0), only)  # a misspelt prefix must stop it before anything is written
    touched = _touched(corpus, paths, staged)
    try:
        _ = corpus.settings
    except LitgitError:
        outcome = Outcome(warnings=[f"Nothing was repaired, because {SETTINGS_FILE} must be mended first."])
        return RepairReport([], _remaining(corpus, {}, None, ()), [], outcome)
    may_commit = commit and not staged
    if dry_run:
        repairs, change, warnings = _plan(corpus, touched, only, may_commit)
        outcome = Outcome(warnings=warnings)
    else:
        with writing(corpus, notify) as writer:
            repairs, change, warnings = _plan(corpus, touched, only, may_commit)
            writer.commit(writer.apply(Plan([change] if repairs else [])))
            # The hook's warnings are among the problems that remain.
            said = [warning for warning in writer.outcome.warnings if not warning.startswith("a hook said")]
            outcome = replace(writer.outcome, warnings=warnings + said)
    unwritten = {repair.path: repair.after for repair in repairs if dry_run}
    return RepairReport(repairs, _remaining(corpus, unwritten, touched, only), sorted(change.kept_out), outcome)


def _touched(corpus: Corpus, paths: Sequence[str | os.PathLike[str]], staged: bool) -> set[str] | None:
    if paths:
        return files_under(WorkTree(corpus), paths)
    if not staged:
        return None
    changed = (change.path for change in staged_changes(corpus.repository))
    return {path.removeprefix(corpus.prefix) for path in changed if path.startswith(corpus.prefix)}


def _plan(
    corpus: Corpus, touched: Collection[str] | None, only: Sequence[str], may_commit: bool
) -> tuple[list[Repair], Change, list[str]]:
    rules = rules_of(WorkTree(corpus))

    def should_mend(code: str | None) -> bool:
        if code is None:
            return not only
        is_on = any(rules.graded([Problem("", 1, code, "")]))
        return is_on and (not only or code.startswith(tuple(only)))

    planner = Planner(corpus, touched, should_mend)
    repairs = planner.repairs()
    files = {repair.path: repair.after for repair in repairs}
    safe = {repair.path: repair.after for repair in repairs if not repair.caution}
    free = _committable(corpus, safe, planner.quoted) if may_commit and safe else set()
    message = _message([repair for repair in repairs if repair.path in free])
    return repairs, Change(message, files, frozenset(files.keys() - free)), planner.warnings


def _committable(corpus: Corpus, files: dict[str, bytes], quoted: dict[str, set[str]]) -> set[str]:
    """The files with no edits of the user's in or beside them, and which the hook would let pass."""
    head = corpus.repository.resolve("HEAD")
    if head is None or corpus.repository.operation_under_way():
        return set()
    edited, committed = set(uncommitted_paths(corpus)), commit_snapshot(corpus, head)
    busy = set(map(_unit, edited))
    free = {
        path
        for path in files
        if committed.stamp(path) and _unit(path) not in busy and edited.isdisjoint(map(text_path, quoted.get(path, ())))
    }
    while free:
        planned = PlannedSnapshot(committed, Change("", {path: files[path] for path in free}))
        problems = check_snapshot(planned, free, parents=[head]).problems
        failing = {_unit(problem.path) for problem in problems if problem.severity == "error"}
        if not failing:
            break
        passing = {path for path in free if _unit(path) not in failing} - {SETTINGS_FILE}
        free = passing if passing != free else set()
    return free


def _unit(path: str) -> str:
    """A source's files are checked together."""
    return source_of(path) or f"/{path}"


def _message(repairs: list[Repair]) -> str:
    lines = [printable(f"- {r.path}: {'; '.join(step.what for step in r.steps)}") for r in repairs[:_MOST_LISTED]]
    more = [f"- and {len(repairs) - _MOST_LISTED:,} more"] if repairs[_MOST_LISTED:] else []
    return "\n".join([f"check: repair {counted(len(repairs), 'file')}", "", *lines, *more])


def _remaining(
    corpus: Corpus, unwritten: dict[str, bytes], touched: Collection[str] | None, only: Sequence[str]
) -> CheckReport:
    return check_snapshot(Overlay(corpus, unwritten), touched, parents=next_parents(corpus.repository), only=only)
