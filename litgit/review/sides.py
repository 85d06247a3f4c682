"""The corpus as one side of a review has it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES, source_of
from litgit.corpus.snapshot import StoredTree
from litgit.git.entries import Entries
from litgit.git.history import FileChange
from litgit.git.objects import Blob, list_tree


@dataclass(frozen=True)
class Side:
    """The files under the corpus's folder in one tree, by their paths in the repository."""

    corpus: Corpus
    entries: Entries

    @classmethod
    def at(cls, corpus: Corpus, commit: str) -> "Side":
        return cls(corpus, list_tree(corpus.repository, commit, [corpus.prefix] if corpus.prefix else []))

    @cached_property
    def snapshot(self) -> StoredTree:
        return StoredTree(self.corpus, self.entries)

    def having(self, blobs: Mapping[str, Blob | None]) -> "Side":
        """With some files replaced or taken out, which is quicker than listing another tree."""
        ours = {path: blob for path, blob in blobs.items() if path.startswith(self.corpus.prefix)}
        return Side(self.corpus, self.entries.having(ours))

    def after(self, changes: Mapping[str, FileChange]) -> "Side":
        return self.having({path: change.after for path, change in changes.items()})

    def content(self, path: str) -> bytes | None:
        return self.snapshot.read(path) if self.snapshot.stamp(path) else None

    def contents(self, paths: list[str]) -> dict[str, bytes]:
        """Of those that are regular files."""
        present = [path for path in paths if self.snapshot.stamp(path)]
        read = zip(present, self.snapshot.read_each(present), strict=True)
        return {path: content for path, content in read if isinstance(content, bytes)}


def inside(corpus: Corpus, changes: Mapping[str, FileChange]) -> dict[str, FileChange]:
    """Those under the corpus's folder, by their paths in it."""
    return {path.removeprefix(corpus.prefix): c for path, c in changes.items() if path.startswith(corpus.prefix)}


def moved(path: str, moves: Mapping[str, str]) -> str:
    """Where a file is, once it or its source has been renamed."""
    source = source_of(path)
    if source is not None and source in moves:
        return f"{SOURCES}/{moves[source]}{path.removeprefix(f'{SOURCES}/{source}')}"
    return moves.get(path, path)
