"""How two commits stand to each other, and what merging them would give. Nothing is checked out."""

from collections.abc import Sequence
from typing import NamedTuple

from litgit.git.history import FileChange, parse_changes
from litgit.git.repository import GitError, Repository, fields_in, git_failure, run_git

_WRONG_USAGE = 129
# A forge's merge button runs no driver. With litgit's, a clone and CI would judge different results.
_BY_LINES = "merge.litgit.driver=git merge-file --quiet %A %O %B || exit 1"


class TrialMerge(NamedTuple):
    tree: str
    conflicts: list[str]


def is_shallow(repository: Repository) -> bool:
    return repository.ask("rev-parse", "--is-shallow-repository") == "true"


def changes_between(repository: Repository, old: str, new: str) -> dict[str, FileChange]:
    """Every file that differs between two commits or trees."""
    options = ("-r", "--raw", "-z", "--no-renames", "--ignore-submodules=none")
    return parse_changes(repository.read("diff-tree", *options, old, new, "--"))


def folders_holding(repository: Repository, commits: Sequence[str], name: str) -> set[str]:
    """The folders in which any of the commits has a file of that name, each with a closing slash or empty."""
    listings = (repository.read("ls-tree", "-r", "-z", "--name-only", commit) for commit in dict.fromkeys(commits))
    paths = (path for listing in listings for path in fields_in(listing))
    return {path.removesuffix(name) for path in paths if path.rpartition("/")[2] == name}


def try_merge(repository: Repository, one: str, other: str) -> TrialMerge:
    """This stores the objects of the result, and changes no reference and no file."""
    options = ("--write-tree", "-z", "--name-only", "--no-messages")
    done = run_git(repository.root, "-c", _BY_LINES, "merge-tree", *options, one, other)
    if done.returncode == _WRONG_USAGE:
        raise GitError("a trial merge needs git 2.38 or newer")
    if done.returncode not in (0, 1) or not done.stdout:
        raise git_failure("merge-tree", done)
    tree, *conflicts = filter(None, fields_in(done.stdout))
    return TrialMerge(tree, conflicts)
