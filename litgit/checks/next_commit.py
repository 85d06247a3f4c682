"""The commit that would be made now: its parents, its changes, and the corpora and libraries that those concern."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from litgit.checks.skills.places import folders_above, projects_around
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.snapshot.staged_change import StagedChangeTree
from litgit.corpus.snapshot.stored import without_announced
from litgit.errors import LitgitError
from litgit.git.entries import Entries
from litgit.git.objects import StagedChange, list_index, staged_changes, survey_index
from litgit.git.repository import MOST_PATHS_IN_A_COMMAND, Repository, find_repository

# That of some 150,000 files. In a larger repository, a corpus is likely to be a small part.
_LARGEST_INDEX_LISTED_WHOLE = 16 << 20
_MERGING = "GITHEAD_"
_SKILL = "SKILL.md"


class NextCommit:
    def __init__(self, repository: Repository, meanwhile: Callable[[], None] = lambda: None) -> None:
        """`meanwhile` is work that may be done while git reads the index."""
        self.repository, self._index = repository, repository.index_to_commit()
        self._head, self.being_merged = repository.resolve("HEAD"), _being_merged(repository)
        self.parents = _parents(self._head, self.being_merged)
        base = self._head or repository.empty_tree()
        self._whole_index: Entries | None = None
        if self._index.is_file() and self._index.stat().st_size <= _LARGEST_INDEX_LISTED_WHOLE:
            self.changes, self._whole_index = survey_index(repository, self._index, base, meanwhile)
        else:
            self.changes = staged_changes(repository, self._index, base)

    @classmethod
    def around(cls, folder: Path, meanwhile: Callable[[], None] = lambda: None) -> "NextCommit":
        """Of the repository that holds the folder."""
        repository = find_repository(folder)
        if repository is None:
            raise LitgitError(f"{folder} is not in a git repository")
        if (folder / os.environ.get("GIT_DIR", repository.git_dir)).resolve() != repository.git_dir:
            raise LitgitError("$GIT_DIR names another repository than the one that holds this folder")
        return cls(repository, meanwhile)

    @cached_property
    def corpora(self) -> list[Corpus]:
        prefixes = sorted(p.removesuffix(SETTINGS_FILE) for p in self._landmarks if p.endswith(SETTINGS_FILE))
        return [Corpus.within(self.repository, prefix) for prefix in prefixes]

    @property
    def projects(self) -> list[str]:
        """The prefixes at which it may touch a library."""
        around = projects_around((change.path for change in self.changes), self._landmarks)
        # A corpus that is a skill itself is no library: its own folders would all be faults.
        return [prefix for prefix in around if not {prefix + SETTINGS_FILE, prefix + _SKILL} <= self._landmarks]

    def changes_in(self, corpus: Corpus) -> dict[str, StagedChange]:
        """By their paths in it."""
        return {c.path.removeprefix(corpus.prefix): c for c in self.changes if c.path.startswith(corpus.prefix)}

    def snapshot_of(self, corpus: Corpus) -> StagedChangeTree:
        listed = self._listed([corpus.prefix] if corpus.prefix else []).within([corpus.prefix])
        entries = without_announced(self.repository, listed, self._index)
        return StagedChangeTree(corpus, entries, self._head, self.changes_in(corpus))

    @cached_property
    def _landmarks(self) -> set[str]:
        """Each `litgit.json` and `SKILL.md` that is or was above a changed file."""
        # A merge may drop all that the other branch did, as with `-s ours`, and so change nothing here.
        dropped = [c for other in self.being_merged for c in staged_changes(self.repository, self._index, other)]
        prefixes = {prefix for change in (*self.changes, *dropped) for prefix in folders_above(change.path)}
        asked = [prefix + name for prefix in sorted(prefixes) for name in (SETTINGS_FILE, _SKILL)]
        if not asked:
            return set()
        listed = self._listed(asked if len(prefixes) < MOST_PATHS_IN_A_COMMAND else [])
        changed = {change.path for change in self.changes}
        return {path for path in asked if path in changed or listed.find(path)}

    def _listed(self, paths: Sequence[str]) -> Entries:
        """At least these; with none, all."""
        return list_index(self.repository, paths, self._index) if self._whole_index is None else self._whole_index


def next_parents(repository: Repository) -> list[str]:
    """The parents of the commit that would be made now: HEAD, and then whatever is being merged."""
    return _parents(repository.resolve("HEAD"), _being_merged(repository))


def _parents(head: str | None, being_merged: list[str]) -> list[str]:
    return list(dict.fromkeys((head, *being_merged))) if head else []


def _being_merged(repository: Repository) -> list[str]:
    try:
        merged = (repository.git_dir / "MERGE_HEAD").read_text("ascii", "replace").split()
    except FileNotFoundError:
        # git runs pre-merge-commit before it writes that file, but has named each commit in the environment.
        merged = sorted(name.removeprefix(_MERGING) for name in os.environ if name.startswith(_MERGING))
    return list(filter(None, map(repository.resolve, merged)))
