"""Running every check over a snapshot, or over the part of it that some paths can affect."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from litgit.checks.codes import checks_for, is_registered
from litgit.checks.files.reading import link_problem
from litgit.checks.files.settings import check_settings
from litgit.checks.problem import CheckReport, Problem
from litgit.checks.rules import Rules, rules_of
from litgit.checks.scope import Scope
from litgit.corpus.layout import SETTINGS_FILE, is_own, record_path, source_of
from litgit.corpus.settings import Settings, parse_settings
from litgit.corpus.snapshot import Snapshot

# These are faults only in a file that git would take.
_OF_COMMITTED_FILES = ("files-original", "files-quarantined", "files-name", "files-absolute-path", "budget-bytes")

_Check = Callable[[Scope], Iterable[Problem]]


def check_snapshot(
    snapshot: Snapshot,
    touched: Collection[str] | None = None,
    *,
    parents: Sequence[str] = (),
    rules: Rules | None = None,
    only: Sequence[str] = (),
) -> CheckReport:
    """All problems; or, given paths, those in them and their sources, and those that they bring about elsewhere.

    `parents` are the commits that the snapshot comes after, and `touched` is what differs from the first of them
    anywhere in the corpus's folder. `rules` are its own, unless others are given. `only` has starts of codes.
    """
    rules = rules or rules_of(snapshot)
    if snapshot.stamp(SETTINGS_FILE) is None:
        return CheckReport(snapshot.corpus, list(_lost_settings(snapshot)), 0)
    written = snapshot.read(SETTINGS_FILE)
    problems = check_settings(written, str(snapshot.corpus.root / SETTINGS_FILE))
    is_sound = all(problem.severity != "error" for problem in problems)
    settings = parse_settings(written, SETTINGS_FILE) if is_sound else Settings()
    scope = Scope(snapshot, touched, parents, rules, settings, only)
    # A warning about the settings is not repeated at every commit.
    problems = [problem for problem in problems if problem.severity == "error" or scope.covers(SETTINGS_FILE)]
    problems += _problems(scope, only)
    if scope.sound:
        scope.sound.remember(problems, scope.catalog)
    spared = snapshot.never_committed([p.path for p in problems if p.code in _OF_COMMITTED_FILES and is_own(p.path)])
    kept = (p for p in problems if not (p.path in spared and p.code in _OF_COMMITTED_FILES))
    asked = (problem for problem in kept if problem.code.startswith(tuple(only) or ""))
    checked = len(scope.recorded) + (len(scope.sound.known) if scope.sound else 0)
    return CheckReport(snapshot.corpus, sorted(set(rules.graded(asked))), checked)


def load_checks(only: Sequence[str] = ()) -> dict[str, _Check]:
    """Those that can report a code which starts so, by name."""
    # Unlike `import_module`, this shows in `python -X importtime`, by which the hook's speed is watched.
    return {name: __import__(f"litgit.checks.{name}", fromlist=["check"]).check for name in checks_for(only)}


def _problems(scope: Scope, only: Sequence[str]) -> Iterator[Problem]:
    for name, check in load_checks(only).items():
        for problem in check(scope):
            assert is_registered(problem.code, name), f"`--only {problem.code}` would pass over the check {name}"
            yield problem


def _lost_settings(snapshot: Snapshot) -> Iterator[Problem]:
    if snapshot.is_link(SETTINGS_FILE):
        yield link_problem(SETTINGS_FILE)
    elif any((source := source_of(path)) and path == record_path(source) for path in snapshot.paths()):
        message = "there are sources, but no litgit.json, so nothing would guard them. Restore it, and stage it."
        yield Problem(SETTINGS_FILE, 1, "dangling-settings", message)
