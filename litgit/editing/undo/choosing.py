"""Which commit an undo reverses: the latest of litgit's that has not been reversed already."""

from collections.abc import Mapping

from litgit.corpus.layout import OWN_PATHS, SETTINGS_FILE
from litgit.corpus.snapshot import Snapshot
from litgit.editing.workspace import Workspace
from litgit.errors import LitgitError, NotFoundError
from litgit.git.history import FileChange, MarkedCommit, commit_changes, is_ancestor, marked_commits
from litgit.git.objects import Blob
from litgit.text.wording import printable, some_of


def commit_to_undo(space: Workspace, warnings: list[str]) -> tuple[MarkedCommit, dict[str, FileChange]]:
    """With its changes, by their paths in the corpus. Raises if a later commit has changed one of those files."""
    past = _Past(space.head)
    commit, changes = _last_standing(space, past, warnings)
    if touched := sorted(path for path, change in changes.items() if past.stamp(path) != _id(change.after)):
        raise LitgitError(
            f'"{commit.subject}" ({commit.id[:7]}) cannot be undone: later commits changed {some_of(touched, 8)}.'
        )
    return commit, changes


def undo_subject(commit: MarkedCommit) -> str:
    return f"undo: {printable(commit.subject)}"


class _Past:
    """HEAD's files, as they would be if the undos so far had left no tombstones and kept no names."""

    def __init__(self, head: Snapshot) -> None:
        self._head = head
        self._stamps: dict[str, str | None] = {}

    def stamp(self, path: str) -> str | None:
        return self._stamps.get(path, self._head.stamp(path))

    def rewind(self, done: Mapping[str, FileChange], undone: Mapping[str, FileChange]) -> None:
        for path, change in done.items():
            if self.stamp(path) == _id(undone.get(path, change).after):
                self._stamps[path] = _id(change.before)


def _last_standing(space: Workspace, past: _Past, warnings: list[str]) -> tuple[MarkedCommit, dict[str, FileChange]]:
    repository, prefix = space.corpus.repository, space.corpus.prefix
    paths = [prefix + path for path in OWN_PATHS]

    def changes_of(commit: MarkedCommit) -> dict[str, FileChange]:
        return {p.removeprefix(prefix): c for p, c in commit_changes(repository, commit.id, paths).items()}

    undos: list[MarkedCommit] = []
    for commit in marked_commits(repository, paths):
        if undo := next((undo for undo in undos if _reverses(space, undo, commit)), None):
            undos.remove(undo)
            past.rewind(changes_of(commit), changes_of(undo))
        elif commit.action == "undo":
            undos.append(commit)
        elif commit.action != "init":
            changes = changes_of(commit)
            if SETTINGS_FILE in changes and changes[SETTINGS_FILE].before is None:
                break
            if any(past.stamp(path) != _id(change.before) for path, change in changes.items()):
                return commit, changes
            warnings.append(f'"{commit.subject}" ({commit.id[:7]}) was passed over: it has been reversed by hand.')
    raise NotFoundError("there is nothing to undo: no commit of litgit's since `init` still stands in this corpus")


def _reverses(space: Workspace, undo: MarkedCommit, commit: MarkedCommit) -> bool:
    if undo.undoes == commit.id:
        return True
    # A rebase gives both commits new ids, and leaves the old one in the trailer.
    is_namesake = undo.subject == undo_subject(commit)
    return is_namesake and not (undo.undoes and is_ancestor(space.corpus.repository, undo.undoes))


def _id(blob: Blob | None) -> str | None:
    return blob.id if blob else None
