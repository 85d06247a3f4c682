"""What the merge driver, and the look at a finished merge, ask of git."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from litgit.git.repository import Repository, fields_in, git_failure, run_git

_MOST_CONFLICTS = 127  # `git merge-file` counts them in its status, and gives more for an error


def merge_lines(base: Path, ours: Path, theirs: Path, marker_size: int, labels: Sequence[str]) -> tuple[bytes, int]:
    """git's own merge, and the number of its conflicts."""
    named = [word for at in (1, 0, 2) for word in ("-L", labels[at])]
    files = [os.path.abspath(file) for file in (ours, base, theirs)]
    done = run_git(Path(), "merge-file", "--stdout", f"--marker-size={marker_size}", *named, *files)
    if not 0 <= done.returncode <= _MOST_CONFLICTS:
        raise git_failure("merge-file", done)
    return done.stdout, done.returncode


def conflict_labels(given: Sequence[str]) -> tuple[str, str, str]:
    """For the base, our side and theirs. Before 2.44 git passes none, but `git merge` exports the branch's name."""
    if len(given) != 3 or tuple(given) == ("%S", "%X", "%Y"):
        merged = [name for variable, name in os.environ.items() if variable.startswith("GITHEAD_")]
        given = ("base", "HEAD", merged[0] if len(merged) == 1 else "theirs")
    base, ours, theirs = (" ".join(label.encode(errors="replace").decode().split()) for label in given)
    return base, ours, theirs


def incoming_commit() -> str | None:
    """What the other side will be called once git has stopped. Only a merge and a rebase let a driver know."""
    merged = [found[1] for variable in os.environ if (found := re.fullmatch("GITHEAD_([0-9a-f]{40,64})", variable))]
    if len(merged) == 1:
        return merged[0][:12]
    states = run_git(Path(), "rev-parse", "--git-path", "rebase-merge", "--git-path", "rebase-apply").stdout
    return "REBASE_HEAD" if any(map(os.path.isdir, states.splitlines())) else None


def blob_id(file: Path) -> str:
    """Under which git keeps the version that it has handed to the driver in this file."""
    return run_git(Path(), "hash-object", "--no-filters", "--", os.path.abspath(file)).stdout.decode()[:12]


def shows_base() -> bool:
    return b"diff3" in run_git(Path(), "config", "merge.conflictStyle").stdout


def staged_since(repository: Repository, commit: str, index: Path) -> list[str]:
    """The files that the index has, and the commit lacks or has otherwise."""
    options = ("--cached", "--name-only", "-z", "--no-renames", "--diff-filter=AM")
    return fields_in(repository.read("diff-index", *options, commit, "--", index=index))


def grep_staged(repository: Repository, pattern: str, folder: str, name: str) -> list[tuple[str, str]]:
    """Each path and match of an extended expression, among the files of that name one level under the folder."""
    files = "".join(f"\\{sign}" if sign in "*?[\\" else sign for sign in folder) + f"/*/{name}"
    options = ("--cached", "--no-color", "--no-line-number", "--no-column", "--full-name", "-ozIE")
    variables = {"GIT_LITERAL_PATHSPECS": "0", "GIT_INDEX_FILE": str(repository.index_to_commit())}
    done = run_git(repository.root, "grep", *options, "-e", pattern, "--", f":(glob){files}", variables=variables)
    if done.returncode > 1:
        raise git_failure("grep", done)
    return re.findall("([^\0]+)\0(.*)\n", os.fsdecode(done.stdout))
