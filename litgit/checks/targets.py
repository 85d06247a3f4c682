"""What to check: the work tree, what is about to be committed, or a commit."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.checks.codes import FAMILIES, SEVERITIES
from litgit.checks.next_commit import NextCommit, next_parents
from litgit.checks.problem import CheckReport, Problem
from litgit.checks.skills.places import SHELF, libraries_at
from litgit.corpus.accepted import STANDALONE_FILE
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, is_own
from litgit.corpus.settings import NewerFormatError
from litgit.corpus.snapshot import Snapshot, WorkTree, commit_snapshot, staged_snapshot, staged_tree
from litgit.corpus.snapshot.still import StillWorkTree
from litgit.errors import LitgitError
from litgit.git.repository import MOST_PATHS_IN_A_COMMAND

if TYPE_CHECKING:
    from litgit.checks.skills.judging import LibraryReport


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
        return _check_changes(corpus, NextCommit(corpus.repository, meanwhile=lambda: _load_checks(only)), only)
    from litgit.checks.running import check_snapshot

    snapshot = staged_snapshot(corpus) if staged else commit_snapshot(corpus, at) if at else StillWorkTree(corpus)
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
    commit = NextCommit.around(folder, meanwhile=lambda: _load_checks(only))
    reports = [_check_changes(corpus, commit, only) for corpus in commit.corpora]
    shelves = tuple(corpus.prefix + SHELF for corpus in commit.corpora)
    for library in _libraries(commit, [p for p in commit.projects if not p.startswith(shelves)], scan_all=False):
        asked = [problem for problem in library.problems if problem.code.startswith(tuple(only) or "")]
        reports.append(CheckReport(Corpus(library.project), asked, 0))
    return reports


def check_staged_libraries(folder: Path) -> "list[LibraryReport]":
    """Each skill library that the commit touches, in a corpus or not."""
    commit = NextCommit.around(folder)
    return _libraries(commit, commit.projects, scan_all=True)


def _load_checks(only: Sequence[str]) -> None:
    """This takes as long as git needs to read a large index, so the hook has both happen at once."""
    from litgit.checks.running import load_checks

    load_checks(only)


def _libraries(commit: NextCommit, prefixes: list[str], *, scan_all: bool) -> "list[LibraryReport]":
    if not prefixes:
        return []
    is_few = all(prefixes) and len(prefixes) < MOST_PATHS_IN_A_COMMAND
    tree = staged_tree(commit.repository, [*prefixes, STANDALONE_FILE] if is_few else [])
    places = libraries_at(prefixes, tree.paths(), [change.path for change in commit.changes])
    if not places:
        return []
    from litgit.checks.skills.guarding import check_staged

    return check_staged(tree, places, commit.corpora, scan_all=scan_all)


def keep_only(report: CheckReport, prefixes: Sequence[str]) -> CheckReport:
    """The problems whose codes start with any of the prefixes."""
    _require_known(prefixes)
    return report.keeping(lambda problem: problem.code.startswith(tuple(prefixes)))


def _require_known(prefixes: Sequence[str]) -> None:
    for prefix in prefixes:
        # A misspelt prefix would otherwise pass everything.
        if not any(code.startswith(prefix) for code in SEVERITIES):
            raise LitgitError(f"no check's code starts with {prefix!r}. The families are {', '.join(FAMILIES)}.")


def _check_changes(corpus: Corpus, commit: NextCommit, only: Sequence[str]) -> CheckReport:
    from litgit.checks.running import check_snapshot

    inside = commit.changes_in(corpus)
    if not inside and not commit.being_merged:
        return CheckReport(corpus, [], 0)
    unmerged = sorted(path for path, change in inside.items() if change.unmerged and is_own(path))
    if unmerged:
        message = "a merge conflict is unresolved. Keep the right lines, then `git add` the file."
        return CheckReport(corpus, [Problem(path, 1, "files-conflict", message) for path in unmerged], 0)
    snapshot, parents = commit.snapshot_of(corpus), commit.parents
    if not only:
        snapshot.read_ahead()
    if any(map(is_own, inside)):
        return check_snapshot(snapshot, inside, parents=parents, only=only)
    # A commit to the manuscript is not held up by the corpus's settings.
    try:
        report = check_snapshot(snapshot, inside, parents=parents, only=only)
    except NewerFormatError:
        return CheckReport(corpus, [], 0)
    return report.keeping(lambda problem: problem.path != SETTINGS_FILE)


def files_under(snapshot: Snapshot, paths: Sequence[str | os.PathLike[str]]) -> set[str]:
    root, around, chosen = snapshot.corpus.root, snapshot.surroundings, set()
    everything = [*snapshot.paths(), *snapshot.left_out, *(around.paths() if around else ())]
    for given in paths:
        readings = [Path(given).resolve(), Path(os.path.normpath(root / given))]
        inner = [reading.relative_to(root).as_posix() for reading in readings if reading.is_relative_to(root)]
        under = {p for name in inner for p in everything if name == "." or p == name or p.startswith(f"{name}/")}
        if not under:
            advice = " A manuscript is checked by `litgit cite`." if readings[0].is_file() else ""
            raise LitgitError(f"{given} is not one of the files that litgit checks in {root}.{advice}")
        chosen |= under
    return chosen
