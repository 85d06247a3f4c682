"""What to check: the work tree, what is about to be committed, or a commit."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from litgit.checks.problem import SEVERITIES, Problem
from litgit.checks.snapshots import CheckReport, check_snapshot
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_PATHS, SETTINGS_FILE, is_own
from litgit.corpus.snapshot import Snapshot, WorkTree, commit_snapshot, staged_snapshot
from litgit.errors import LitgitError
from litgit.git.objects import StagedChange, list_index, staged_changes
from litgit.git.repository import find_repository

_MOST_PATHS_IN_A_COMMAND = 200


def check_corpus(
    corpus: Corpus, paths: Sequence[str | os.PathLike[str]] = (), *, staged: bool = False, at: str | None = None
) -> CheckReport:
    """Check the work tree; or what the staged changes can affect; or the commit `at`. Paths narrow any of these."""
    if staged and not paths:
        repository = corpus.repository
        return _check_changes(corpus, staged_changes(repository, repository.index_to_commit()))
    snapshot = staged_snapshot(corpus) if staged else commit_snapshot(corpus, at) if at else WorkTree(corpus)
    if at and not snapshot.stamp(SETTINGS_FILE):
        raise LitgitError(f"the commit {at} holds no corpus at {corpus.root}")
    return check_snapshot(snapshot, _files_under(snapshot, paths) if paths else None)


def check_every_staged_corpus(folder: Path) -> list[CheckReport]:
    """The hook's job. One hook serves all work trees and branches, so it finds the corpora from the commit itself."""
    repository = find_repository(folder)
    if repository is None:
        raise LitgitError(f"{folder} is not in a git repository")
    if (folder / os.environ.get("GIT_DIR", repository.git_dir)).resolve() != repository.git_dir:
        raise LitgitError("$GIT_DIR names another repository than the one that holds this folder")
    index = repository.index_to_commit()
    changes = staged_changes(repository, index)
    possible = {f"{prefix}{SETTINGS_FILE}" for change in changes for prefix in _possible_prefixes(change.path)}
    if not possible:
        return []
    present = list_index(repository, sorted(possible) if len(possible) < _MOST_PATHS_IN_A_COMMAND else [], index)
    found = sorted(possible & {*present, *(change.path for change in changes)})
    return [_check_changes(Corpus.within(repository, path.removesuffix(SETTINGS_FILE)), changes) for path in found]


def keep_only(report: CheckReport, prefixes: Sequence[str]) -> CheckReport:
    """The problems whose codes start with any of the prefixes."""
    for prefix in prefixes:
        # A misspelt prefix would otherwise pass everything.
        if not any(code.startswith(prefix) for code in SEVERITIES):
            families = ", ".join(dict.fromkeys(code.partition("-")[0] for code in SEVERITIES))
            raise LitgitError(f"no check's code starts with {prefix!r}. The families are {families}.")
    return replace(report, problems=[p for p in report.problems if p.code.startswith(tuple(prefixes))])


def _check_changes(corpus: Corpus, changes: list[StagedChange]) -> CheckReport:
    inside = {c.path.removeprefix(corpus.prefix): c for c in changes if c.path.startswith(corpus.prefix)}
    own = {path: change for path, change in inside.items() if is_own(path)}
    if not own:
        return CheckReport(corpus, [], 0)
    unmerged = sorted(path for path, change in own.items() if change.unmerged)
    if unmerged:
        message = "a merge conflict is unresolved. Keep the right lines, then `git add` the file."
        return CheckReport(corpus, [Problem(path, 1, "files-conflict", message) for path in unmerged], 0)
    return check_snapshot(staged_snapshot(corpus), None if SETTINGS_FILE in own else own)


def _possible_prefixes(path: str) -> Iterable[str]:
    parts = path.split("/")
    return ("".join(f"{part}/" for part in parts[:at]) for at, part in enumerate(parts) if part in OWN_PATHS)


def _files_under(snapshot: Snapshot, paths: Sequence[str | os.PathLike[str]]) -> set[str]:
    root, everything, chosen = snapshot.corpus.root, snapshot.paths(), set()
    for given in paths:
        readings = [Path(given).resolve(), Path(os.path.normpath(root / given))]
        inner = [reading.relative_to(root).as_posix() for reading in readings if reading.is_relative_to(root)]
        under = {p for name in inner for p in everything if name == "." or p == name or p.startswith(f"{name}/")}
        if not under:
            raise LitgitError(f"{given} is not one of the files that litgit checks in {root}")
        chosen |= under
    return chosen
