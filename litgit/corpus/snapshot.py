"""One view of a corpus's files, whether they lie in the work tree, are staged, or belong to a commit."""

import os
import re
import stat
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_FILES, OWN_FOLDERS, OWN_PATHS, RECORD_NAME, SOURCES, record_path
from litgit.corpus.sparse import sparse_of
from litgit.errors import LitgitError
from litgit.git.listing import blob_sizes, ignored_files, lfs_files
from litgit.git.objects import LINK_MODE, SUBMODULE_MODE, Blob, list_index, list_tree, read_blobs
from litgit.git.repository import Repository

_SECOND = 10**9
_IN_OWN_FOLDERS = tuple(f"{folder}/" for folder in OWN_FOLDERS)
_SOURCE_FOLDER = re.compile(rf"\0{SOURCES}/([^/\0]+)/")
_NO_FILES = (LINK_MODE, SUBMODULE_MODE)
_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)
_MOST_PATHS_IN_A_COMMAND = 200
# Several checks read the same few files, and each reading would start a process.
_FEW_BLOBS, _SMALL_BLOB, _BYTES_KEPT = 64, 8 << 10, 32 << 20


class Snapshot(ABC):
    """Paths are relative to the corpus. Links are listed but never followed, so a clone cannot point outside itself."""

    # Stamps of different kinds cannot be compared, so each kind has its own caches.
    stamp_kind: str

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @abstractmethod
    def paths(self) -> list[str]:
        """Every file and link that is litgit's own."""

    @abstractmethod
    def source_folders(self) -> list[str]:
        """The names of the folders under `sources/`, sorted."""

    @abstractmethod
    def stamp(self, path: str) -> str | None:
        """A value that changes whenever the file does. None where there is no regular file."""

    @abstractmethod
    def is_link(self, path: str) -> bool: ...

    @abstractmethod
    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        """The contents of regular files, in order, or why one could not be read."""

    def read(self, path: str) -> bytes:
        (content,) = self.read_each([path])
        if isinstance(content, OSError):
            raise content
        return content

    def record_stamps(self) -> dict[str, str | None]:
        """That of the record in each source's folder."""
        return {folder: self.stamp(record_path(folder)) for folder in self.source_folders()}

    def sizes(self, paths: Sequence[str]) -> list[int]:
        """Of regular files, in bytes."""
        return [len(content) if isinstance(content, bytes) else 0 for content in self.read_each(paths)]

    @property
    def surroundings(self) -> "StoredTree | None":
        """What git tracks in the corpus's folder besides litgit's own files: a manuscript, or files added by force."""
        return None

    @property
    def left_out(self) -> frozenset[str]:
        """Own files that git has, but that a sparse checkout keeps out of the work tree."""
        return frozenset()

    def never_committed(self, paths: Sequence[str]) -> set[str]:
        """Those whose content no commit would take: git ignores them, or hands them to LFS."""
        return set()


class WorkTree(Snapshot):
    """What a sparse checkout leaves out is read from git, except the texts."""

    stamp_kind = "files"

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus)
        self._root = os.path.join(corpus.root, "")
        self._real_folders = {""}  # those to which no link leads

    def paths(self) -> list[str]:
        found = [name for name in OWN_FILES if os.path.lexists(self._root + name)]
        folders = [name for name in OWN_FOLDERS if os.path.isdir(self._root + name) and not self.is_link(name)]
        found += filter(self.is_link, OWN_FOLDERS)
        while folders:
            folder = folders.pop()
            with os.scandir(self._root + folder) as entries:
                for entry in entries:
                    (folders if entry.is_dir(follow_symlinks=False) else found).append(f"{folder}/{entry.name}")
        sparse = sparse_of(self)
        return sorted(found + [path for path in sparse.paths if sparse.stamp(path)])

    def source_folders(self) -> list[str]:
        folders = sparse_of(self).folders
        if not self.is_link(SOURCES) and os.path.isdir(self._root + SOURCES):
            with os.scandir(self._root + SOURCES) as entries:
                real = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
            folders.update(real)
            self._real_folders.update(f"{SOURCES}/{name}" for name in real)
        return sorted(folders)

    def stamp(self, path: str) -> str | None:
        try:
            facts = os.lstat(self._root + path)
        except (FileNotFoundError, NotADirectoryError):
            return sparse_of(self).stamp(path)
        if not (stat.S_ISREG(facts.st_mode) and self._is_real(path.rpartition("/")[0])):
            return None
        stamp = f"{facts.st_mtime_ns:x}.{facts.st_ctime_ns:x}.{facts.st_size:x}.{facts.st_ino:x}"
        # A file can change twice within one tick of its clock, so a stamp this fresh must never match again.
        tick = 2 * _SECOND if facts.st_mtime_ns % (_SECOND // 100) == 0 else _SECOND // 50
        now = time.time_ns()
        fresh = abs(now - facts.st_mtime_ns) < tick or abs(now - facts.st_ctime_ns) < tick
        return f"{stamp}.{now:x}" if fresh else stamp

    def is_link(self, path: str) -> bool:
        return os.path.islink(self._root + path)

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        for path in paths:
            try:
                with open(self._root + path, "rb", buffering=0) as file:
                    content = file.readall()
            except FileNotFoundError as error:
                yield sparse_of(self).read(path) if sparse_of(self).stamp(path) else error
            except OSError as error:
                yield error
            else:
                yield content

    def sizes(self, paths: Sequence[str]) -> list[int]:
        absent = [path for path in paths if path in self.left_out]
        stored = dict(zip(absent, super().sizes(absent), strict=True))
        return [stored[path] if path in stored else os.lstat(self._root + path).st_size for path in paths]

    @cached_property
    def surroundings(self) -> "StoredTree | None":
        """As they are staged. An untracked file beside the corpus is none of litgit's business."""
        return staged_snapshot(self.corpus).surroundings if self.is_in_git else None

    @cached_property
    def left_out(self) -> frozenset[str]:
        return frozenset(sparse_of(self).paths)

    def never_committed(self, paths: Sequence[str]) -> set[str]:
        if not paths or not self.is_in_git:
            return set()
        repository, prefix = self.corpus.repository, self.corpus.prefix
        found = ignored_files(repository, _own_paths(self.corpus)) + lfs_files(repository, [prefix + p for p in paths])
        return {path.removeprefix(prefix) for path in found}.intersection(paths)

    def _is_real(self, folder: str) -> bool:
        if folder not in self._real_folders and not self.is_link(folder) and self._is_real(folder.rpartition("/")[0]):
            self._real_folders.add(folder)
        return folder in self._real_folders

    @cached_property
    def is_in_git(self) -> bool:
        try:
            return self.corpus.repository is not None
        except LitgitError:
            return False


class StoredTree(Snapshot):
    """Files as git holds them. The entries have their paths in the repository.

    Those that are not litgit's own become its `surroundings`, unless it is `undivided`.
    """

    stamp_kind = "blobs"

    def __init__(self, corpus: Corpus, entries: Mapping[str, Blob], *, undivided: bool = False) -> None:
        super().__init__(corpus)
        self._kept: dict[str, bytes] = {}
        self._room = _BYTES_KEPT
        start = len(corpus.prefix)
        self._blobs = {path[start:]: blob for path, blob in entries.items()} if start else dict(entries)
        outside = [] if undivided else [path for path in self._blobs if not path.startswith(_IN_OWN_FOLDERS)]
        self._others = {corpus.prefix + path: self._blobs.pop(path) for path in outside if path not in OWN_PATHS}

    def paths(self) -> list[str]:
        return list(self._blobs)

    def source_folders(self) -> list[str]:
        # One search of all the paths is four times quicker than splitting each.
        return sorted(dict.fromkeys(_SOURCE_FOLDER.findall("\0".join(("", *self._blobs)))))

    def record_stamps(self) -> dict[str, str | None]:
        # The same without two calls for each source, which the hook would feel.
        blobs = {folder: self._blobs.get(f"{SOURCES}/{folder}/{RECORD_NAME}") for folder in self.source_folders()}
        return {folder: blob.id if blob and blob.mode not in _NO_FILES else None for folder, blob in blobs.items()}

    def stamp(self, path: str) -> str | None:
        blob = self._blobs.get(path)
        return blob.id if blob and blob.mode not in _NO_FILES else None

    def is_link(self, path: str) -> bool:
        return path in self._blobs and self._blobs[path].mode in _NO_FILES

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        ids = [self._blobs[path].id for path in paths]
        return self._read_and_keep(ids)

    def _read_and_keep(self, ids: list[str]) -> Iterator[bytes]:
        """Several checks read the same records, and git is slow to unpack them. Texts are kept only when few."""
        known = [self._kept.get(blob_id) for blob_id in ids]
        missing = [blob_id for blob_id, content in zip(ids, known, strict=True) if content is None]
        fresh = read_blobs(self.corpus.repository, missing)
        for blob_id, kept in zip(ids, known, strict=True):
            content = next(fresh) if kept is None else kept
            is_worth_it = len(ids) <= _FEW_BLOBS or len(content) <= _SMALL_BLOB
            if is_worth_it and blob_id not in self._kept and len(content) <= self._room:
                self._kept[blob_id], self._room = content, self._room - len(content)
            yield content

    def sizes(self, paths: Sequence[str]) -> list[int]:
        return blob_sizes(self.corpus.repository, [self._blobs[path].id for path in paths])

    @cached_property
    def surroundings(self) -> "StoredTree | None":
        return StoredTree(self.corpus, self._others, undivided=True) if self._others else None

    def link_target(self, path: str) -> str | None:
        """None for anything but a symbolic link."""
        return os.fsdecode(self.read(path)) if self._blobs[path].mode == LINK_MODE else None


def staged_snapshot(corpus: Corpus, index: Path | None = None) -> Snapshot:
    """What the next commit would hold."""
    return StoredTree(corpus, _staged_entries(corpus.repository, _whole_folder(corpus), index))


def staged_tree(repository: Repository, paths: Sequence[str]) -> StoredTree:
    """The same of any paths in a repository, which need hold no corpus. With none, of all."""
    return StoredTree(Corpus.within(repository, ""), _staged_entries(repository, paths, None), undivided=True)


def _staged_entries(repository: Repository, paths: Sequence[str], index: Path | None) -> dict[str, Blob]:
    index = index or repository.index_to_commit()
    entries = list_index(repository, paths, index)
    # `git add -N` enters a file as an empty blob, which no commit takes. They are rare, so ask only on seeing one.
    if empty := [path for path, blob in entries.items() if blob.id in _EMPTY_BLOBS]:
        asked = empty if len(empty) < _MOST_PATHS_IN_A_COMMAND else []
        announced = repository.read("diff-files", "--name-only", "-z", "--diff-filter=A", "--", *asked, index=index)
        for path in os.fsdecode(announced).split("\0"):
            entries.pop(path, None)
    return entries


def commit_snapshot(corpus: Corpus, revision: str) -> Snapshot:
    commit = corpus.repository.resolve(revision)
    if commit is None:
        raise LitgitError(f"git knows no commit called {revision!r}")
    return StoredTree(corpus, list_tree(corpus.repository, commit, _whole_folder(corpus)))


def part_of_commit(corpus: Corpus, commit: str, paths: Sequence[str] | None) -> StoredTree:
    """At least these files, own or not; with None, all. It is quick for a few, however large the corpus."""
    is_few = paths is not None and len(paths) < _MOST_PATHS_IN_A_COMMAND
    asked = [corpus.prefix + path for path in paths or ()] if is_few else _whole_folder(corpus)
    entries = list_tree(corpus.repository, commit, asked) if asked or not is_few else {}
    return StoredTree(corpus, entries, undivided=True)


def _whole_folder(corpus: Corpus) -> list[str]:
    return [corpus.prefix] if corpus.prefix else []


def _own_paths(corpus: Corpus) -> list[str]:
    return [corpus.prefix + path for path in OWN_PATHS]
