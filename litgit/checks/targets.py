"""What to check: the work tree, what is about to be committed, or a commit."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from litgit.checks.problem import FAMILIES, SEVERITIES, Problem
from litgit.checks.skills.finding import folders_above, libraries_at, projects_around
from litgit.checks.skills.hooking import SHELF
from litgit.checks.snapshots import CheckReport, check_snapshot
from litgit.corpus.accepted import LOOSE_FILE
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, is_own
from litgit.corpus.settings import NewerFormatError
from litgit.corpus.snapshot import Snapshot, WorkTree, commit_snapshot, staged_snapshot, staged_tree
from litgit.errors import LitgitError
from litgit.git.objects import StagedChange, list_index, staged_changes
from litgit.git.repository import Repository, find_repository

if TYPE_CHECKING:
    from litgit.checks.skills.judging import LibraryReport

_MOST_PATHS_IN_A_COMMAND = 200
_MERGING = "GITHEAD_"


def check_corpus(
    corpus: Corpus,
    paths: Sequence[str | os.PathLike[str]] = (),
    *,
    staged: bool = False,
    at: str | None = None,
    only: Sequence[str] = (),
) -> CheckReport:
    """Check the work tree; or what the staged changes can affect; or the commit `at`. Paths narrow any of these.

    With `only`, just the checks whose codes start so are run.
    """
    _require_known(only)
    if staged and not paths:
        repository = corpus.repository
        return _check_changes(corpus, staged_changes(repository, repository.index_to_commit()), only)
    snapshot = staged_snapshot(corpus) if staged else commit_snapshot(corpus, at) if at else WorkTree(corpus)
    if at and not snapshot.stamp(SETTINGS_FILE):
        raise LitgitError(f"the commit {at} holds no corpus at {corpus.root}")
    if at and not staged:
        parents = (corpus.repository.ask("rev-parse", f"{corpus.repository.resolve(at)}^@") or "").split()
    else:
        parents = [] if isinstance(snapshot, WorkTree) and not snapshot.is_in_git else next_parents(corpus.repository)
    return check_snapshot(snapshot, files_under(snapshot, paths) if paths else None, parents=parents, only=only)


def check_every_staged_corpus(folder: Path, only: Sequence[str] = ()) -> list[CheckReport]:
    """The hook's job. One hook serves all work trees and branches, so it finds the corpora from the commit itself.

    A skill library that is not under a corpus's `libraries/` gets a report of its own.
    """
    _require_known(only)
    commit = _next_commit(folder)
    reports = [_check_changes(corpus, commit.changes, only) for corpus in commit.corpora]
    shelves = tuple(corpus.prefix + SHELF for corpus in commit.corpora)
    for library in _libraries(commit, [p for p in commit.projects if not p.startswith(shelves)], scan_all=False):
        asked = [problem for problem in library.problems if problem.code.startswith(tuple(only) or "")]
        reports.append(CheckReport(Corpus(library.project), asked, 0))
    return reports


def check_staged_libraries(folder: Path) -> "list[LibraryReport]":
    """Each skill library that the commit touches, in a corpus or not."""
    commit = _next_commit(folder)
    return _libraries(commit, commit.projects, scan_all=True)


class _NextCommit(NamedTuple):
    repository: Repository
    changes: list[StagedChange]
    corpora: list[Corpus]
    projects: list[str]  # the prefixes at which it may touch a library


def _next_commit(folder: Path) -> _NextCommit:
    repository = find_repository(folder)
    if repository is None:
        raise LitgitError(f"{folder} is not in a git repository")
    if (folder / os.environ.get("GIT_DIR", repository.git_dir)).resolve() != repository.git_dir:
        raise LitgitError("$GIT_DIR names another repository than the one that holds this folder")
    index = repository.index_to_commit()
    changes = staged_changes(repository, index)
    # A merge may drop all that the other branch did, as with `-s ours`, and so change nothing here.
    dropped = [change for other in _being_merged(repository) for change in staged_changes(repository, index, other)]
    prefixes = {prefix for change in (*changes, *dropped) for prefix in folders_above(change.path)}
    if not prefixes:
        return _NextCommit(repository, [], [], [])
    asked = [prefix + name for prefix in sorted(prefixes) for name in (SETTINGS_FILE, "SKILL.md")]
    changed = [change.path for change in changes]
    present = {*list_index(repository, asked if len(prefixes) < _MOST_PATHS_IN_A_COMMAND else [], index), *changed}
    corpora = [Corpus.within(repository, prefix) for prefix in sorted(prefixes) if prefix + SETTINGS_FILE in present]
    # A corpus that is a skill itself is no library: its own folders would all be faults.
    others = [p for p in projects_around(changed, present) if not {p + SETTINGS_FILE, p + "SKILL.md"} <= present]
    return _NextCommit(repository, changes, corpora, others)


def _libraries(commit: _NextCommit, prefixes: list[str], *, scan_all: bool) -> "list[LibraryReport]":
    if not prefixes:
        return []
    is_few = all(prefixes) and len(prefixes) < _MOST_PATHS_IN_A_COMMAND
    tree = staged_tree(commit.repository, [*prefixes, LOOSE_FILE] if is_few else [])
    places = libraries_at(prefixes, tree.paths(), [change.path for change in commit.changes])
    if not places:
        return []
    from litgit.checks.skills.guarding import check_staged

    return check_staged(tree, places, commit.corpora, scan_all=scan_all)


def keep_only(report: CheckReport, prefixes: Sequence[str]) -> CheckReport:
    """The problems whose codes start with any of the prefixes."""
    _require_known(prefixes)
    return replace(report, problems=[p for p in report.problems if p.code.startswith(tuple(prefixes))])


def next_parents(repository: Repository) -> list[str]:
    """The parents of the commit that would be made now: HEAD, and then whatever is being merged."""
    head = repository.resolve("HEAD")
    return list(dict.fromkeys((head, *_being_merged(repository)))) if head else []


def _being_merged(repository: Repository) -> list[str]:
    try:
        merged = (repository.git_dir / "MERGE_HEAD").read_text("ascii", "replace").split()
    except FileNotFoundError:
        # git runs pre-merge-commit before it writes that file, but has named each commit in the environment.
        merged = sorted(name.removeprefix(_MERGING) for name in os.environ if name.startswith(_MERGING))
    return list(filter(None, map(repository.resolve, merged)))


def _require_known(prefixes: Sequence[str]) -> None:
    for prefix in prefixes:
        # A misspelt prefix would otherwise pass everything.
        if not any(code.startswith(prefix) for code in SEVERITIES):
            raise LitgitError(f"no check's code starts with {prefix!r}. The families are {', '.join(FAMILIES)}.")


def _check_changes(corpus: Corpus, changes: list[StagedChange], only: Sequence[str]) -> CheckReport:
    inside = {c.path.removeprefix(corpus.prefix): c for c in changes if c.path.startswith(corpus.prefix)}
    if not inside and not _being_merged(corpus.repository):
        return CheckReport(corpus, [], 0)
    unmerged = sorted(path for path, change in inside.items() if change.unmerged and is_own(path))
    if unmerged:
        message = "a merge conflict is unresolved. Keep the right lines, then `git add` the file."
        return CheckReport(corpus, [Problem(path, 1, "files-conflict", message) for path in unmerged], 0)
    snapshot, parents = staged_snapshot(corpus), next_parents(corpus.repository)
    if any(map(is_own, inside)):
        return check_snapshot(snapshot, inside, parents=parents, only=only)
    # A commit to the manuscript is not held up by the corpus's settings.
    try:
        report = check_snapshot(snapshot, inside, parents=parents, only=only)
    except NewerFormatError:
        return CheckReport(corpus, [], 0)
    return replace(report, problems=[problem for problem in report.problems if problem.path != SETTINGS_FILE])


def files_under(snapshot: Snapshot, paths: Sequence[str | os.PathLike[str]]) -> set[str]:
    root, around, chosen = snapshot.corpus.root, snapshot.surroundings, set()
    everything = [*snapshot.paths(), *snapshot.left_out, *(around.paths() if around else ())]
    for given in paths:
        readings = [Path(given).resolve(), Path(os.path.normpath(root / given))]
        inner = [reading.relative_to(root).as_posix() for reading in readings if reading.is_relative_to(root)]
        under = {p for name in inner for p in everything if name == "." or p == name or p.startswith(f"{name}/")}
        if not under:
            raise LitgitError(f"{given} is not one of the files that litgit checks in {root}")
        chosen |= under
    return chosen
