"""A corpus's files as git holds them: staged, or in a commit."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_FOLDERS, OWN_PATHS, RECORD_NAME, SOURCES
from litgit.corpus.snapshot.view import Snapshot
from litgit.errors import LitgitError
from litgit.git.entries import Entries
from litgit.git.objects import LINK_MODE, SUBMODULE_MODE, blob_sizes, list_index, list_tree, read_blobs
from litgit.git.repository import MOST_PATHS_IN_A_COMMAND, Repository, fields_in

_OWN_PLACES = (*OWN_PATHS, *(f"{folder}/" for folder in OWN_FOLDERS))
_NO_FILES = (LINK_MODE, SUBMODULE_MODE)
_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)
_FEW_BLOBS, _SMALL_BLOB, _BYTES_KEPT = 64, 8 << 10, 32 << 20


class BlobReader:
    """Several checks read the same few files, and each reading would start a process. Texts are kept only when few."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._kept: dict[str, bytes] = {}
        self._room = _BYTES_KEPT

    def read_each(self, ids: Sequence[str]) -> Iterator[bytes]:
        known = [self._kept.get(blob_id) for blob_id in ids]
        missing = [blob_id for blob_id, content in zip(ids, known, strict=True) if content is None]
        fresh = read_blobs(self._repository, missing)
        for blob_id, kept in zip(ids, known, strict=True):
            content = next(fresh) if kept is None else kept
            is_worth_it = len(ids) <= _FEW_BLOBS or len(content) <= _SMALL_BLOB
            if is_worth_it and blob_id not in self._kept and len(content) <= self._room:
                self._kept[blob_id], self._room = content, self._room - len(content)
            yield content

    def read_ahead(self, ids: Sequence[str]) -> None:
        """In one process, what would otherwise be asked for in several."""
        for _ in self.read_each(ids) if len(ids) <= _FEW_BLOBS else ():
            pass


class StoredTree(Snapshot):
    """The entries have their paths in the repository.

    Those that are not litgit's own become its `surroundings`, unless it is `undivided`.
    """

    stamp_kind = "blobs"

    def __init__(
        self, corpus: Corpus, entries: Entries, *, undivided: bool = False, reader: BlobReader | None = None
    ) -> None:
        super().__init__(corpus)
        self._prefix, self._reader = corpus.prefix, reader or BlobReader(corpus.repository)
        own = [self._prefix] if undivided else [self._prefix + place for place in _OWN_PLACES]
        self._entries, self._others = entries.within(own), entries.within([self._prefix]).outside(own)

    def paths(self) -> list[str]:
        return self._relative(self._entries)

    def paths_within(self, places: Iterable[str]) -> list[str]:
        """A place is a file, or a folder with its closing slash."""
        return self._relative(self._entries.within(self._prefix + place for place in places))

    def paths_with_stamps(self, stamps: Iterable[str]) -> list[str]:
        return self._relative(self._entries.holding(stamps))

    def unfolded_paths(self) -> list[str]:
        """At least those that have a capital, or a character beyond ASCII."""
        return self._relative(self._entries.unfolded())

    def source_folders(self) -> list[str]:
        # One search of all the paths is four times quicker than splitting each.
        return sorted(dict.fromkeys(re.findall(rf"\0{SOURCES}/([^/\0]+)/", "\0".join(("", *self.paths())))))

    def record_stamps(self) -> dict[str, str | None]:
        return {**dict.fromkeys(self.source_folders()), **self.recorded()}

    def recorded(self) -> dict[str, str]:
        """The stamp of each record, by its source."""
        return self._entries.ids_of(self._prefix + SOURCES, RECORD_NAME)

    def stamp(self, path: str) -> str | None:
        blob = self._entries.find(self._prefix + path)
        return blob.id if blob and blob.mode not in _NO_FILES else None

    def is_link(self, path: str) -> bool:
        blob = self._entries.find(self._prefix + path)
        return blob is not None and blob.mode in _NO_FILES

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        return self._reader.read_each(self._ids(paths))

    def sizes(self, paths: Sequence[str]) -> list[int]:
        return blob_sizes(self.corpus.repository, self._ids(paths))

    @cached_property
    def surroundings(self) -> "StoredTree | None":
        return StoredTree(self.corpus, self._others, undivided=True) if self._others else None

    def link_target(self, path: str) -> str | None:
        """None for anything but a symbolic link."""
        return os.fsdecode(self.read(path)) if self._entries[self._prefix + path].mode == LINK_MODE else None

    def _ids(self, paths: Sequence[str]) -> list[str]:
        return [self._entries[self._prefix + path].id for path in paths]

    def _relative(self, paths: Iterable[str]) -> list[str]:
        return [path.removeprefix(self._prefix) for path in paths] if self._prefix else list(paths)


def staged_snapshot(corpus: Corpus, index: Path | None = None) -> StoredTree:
    """What the next commit would hold."""
    return StoredTree(corpus, _staged_entries(corpus.repository, _whole_folder(corpus), index))


def staged_tree(repository: Repository, paths: Sequence[str]) -> StoredTree:
    """The same of any paths in a repository, which need hold no corpus. With none, of all."""
    return StoredTree(Corpus.within(repository, ""), _staged_entries(repository, paths, None), undivided=True)


def _staged_entries(repository: Repository, paths: Sequence[str], index: Path | None) -> Entries:
    index = index or repository.index_to_commit()
    return without_announced(repository, list_index(repository, paths, index), index)


def without_announced(repository: Repository, entries: Entries, index: Path) -> Entries:
    """`git add -N` enters a file as an empty blob, which no commit takes. They are rare, so ask only on seeing one."""
    if not (empty := entries.holding(_EMPTY_BLOBS)):
        return entries
    asked = empty if len(empty) < MOST_PATHS_IN_A_COMMAND else []
    announced = repository.read("diff-files", "--name-only", "-z", "--diff-filter=A", "--", *asked, index=index)
    return entries.outside(fields_in(announced))


def commit_snapshot(corpus: Corpus, revision: str) -> Snapshot:
    commit = corpus.repository.resolve(revision)
    if commit is None:
        raise LitgitError(f"git knows no commit called {revision!r}")
    return StoredTree(corpus, list_tree(corpus.repository, commit, _whole_folder(corpus)))


def part_of_commit(corpus: Corpus, commit: str, paths: Sequence[str] | None) -> StoredTree:
    """At least these files, own or not; with None, all. It is quick for a few, however large the corpus."""
    is_few = paths is not None and len(paths) < MOST_PATHS_IN_A_COMMAND
    asked = [corpus.prefix + path for path in paths or ()] if is_few else _whole_folder(corpus)
    entries = list_tree(corpus.repository, commit, asked) if asked or not is_few else Entries([])
    return StoredTree(corpus, entries, undivided=True)


def _whole_folder(corpus: Corpus) -> list[str]:
    return [corpus.prefix] if corpus.prefix else []
