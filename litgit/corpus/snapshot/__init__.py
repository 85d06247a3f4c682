"""One view of a corpus's files, whether they lie in the work tree, are staged, or belong to a commit."""

from litgit.corpus.snapshot.staged_change import part_before
from litgit.corpus.snapshot.stored import StoredTree, commit_snapshot, part_of_commit, staged_snapshot, staged_tree
from litgit.corpus.snapshot.view import Snapshot
from litgit.corpus.snapshot.work_tree import WorkTree

__all__ = [
    "Snapshot",
    "StoredTree",
    "WorkTree",
    "commit_snapshot",
    "part_before",
    "part_of_commit",
    "staged_snapshot",
    "staged_tree",
]
