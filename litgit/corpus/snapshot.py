"""One view of a corpus's files, whether they lie in the work tree, are staged, or belong to a commit."""

import os
import stat
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_FILES, OWN_FOLDERS, OWN_PATHS, SOURCES
from litgit.errors import LitgitError
from litgit.git.objects import LINK_MODE, SUBMODULE_MODE, Blob, list_index, list_tree, read_blobs

_SECOND = 10**9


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


class WorkTree(Snapshot):
    stamp_kind = "files"

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus)
        self._root = os.path.join(corpus.root, "")

    def paths(self) -> list[str]:
        found = [name for name in OWN_FILES if os.path.lexists(self._root + name)]
        folders = [name for name in OWN_FOLDERS if os.path.isdir(self._root + name) and not self.is_link(name)]
        found += filter(self.is_link, OWN_FOLDERS)
        while folders:
            folder = folders.pop()
            with os.scandir(self._root + folder) as entries:
                for entry in entries:
                    (folders if entry.is_dir(follow_symlinks=False) else found).append(f"{folder}/{entry.name}")
        return sorted(found)

    def source_folders(self) -> list[str]:
        if self.is_link(SOURCES) or not os.path.isdir(self._root + SOURCES):
            return []
        with os.scandir(self._root + SOURCES) as entries:
            return sorted(entry.name for entry in entries if entry.is_dir(follow_symlinks=False))

    def stamp(self, path: str) -> str | None:
        try:
            facts = os.lstat(self._root + path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        if not stat.S_ISREG(facts.st_mode):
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
            except OSError as error:
                yield error
            else:
                yield content


class StoredTree(Snapshot):
    """Files as git holds them."""

    stamp_kind = "blobs"

    def __init__(self, corpus: Corpus, entries: Mapping[str, Blob]) -> None:
        super().__init__(corpus)
        start = len(corpus.prefix)
        self._blobs = {path[start:]: blob for path, blob in entries.items()} if start else entries

    def paths(self) -> list[str]:
        return list(self._blobs)

    def source_folders(self) -> list[str]:
        split = (path.split("/", 2) for path in self._blobs)
        return sorted({parts[1] for parts in split if len(parts) == 3 and parts[0] == SOURCES})

    def stamp(self, path: str) -> str | None:
        blob = self._blobs.get(path)
        return blob.id if blob and blob.mode not in (LINK_MODE, SUBMODULE_MODE) else None

    def is_link(self, path: str) -> bool:
        return path in self._blobs and self._blobs[path].mode in (LINK_MODE, SUBMODULE_MODE)

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        return read_blobs(self.corpus.repository, [self._blobs[path].id for path in paths])


def staged_snapshot(corpus: Corpus, index: Path | None = None) -> Snapshot:
    """What the next commit would hold."""
    repository = corpus.repository
    index = index or repository.index_to_commit()
    entries = list_index(repository, _own_paths(corpus), index)
    # `git add -N` enters a file as an empty blob, which no commit takes. They are rare, so ask only on seeing one.
    if any(blob.id.startswith(("e69de29bb2d1", "473a0f4c3be8")) for blob in entries.values()):
        announced = repository.read("diff-files", "--name-only", "-z", "--diff-filter=A", index=index)
        for path in os.fsdecode(announced).split("\0"):
            entries.pop(path, None)
    return StoredTree(corpus, entries)


def commit_snapshot(corpus: Corpus, revision: str) -> Snapshot:
    commit = corpus.repository.resolve(revision)
    if commit is None:
        raise LitgitError(f"git knows no commit called {revision!r}")
    return StoredTree(corpus, list_tree(corpus.repository, commit, _own_paths(corpus)))


def _own_paths(corpus: Corpus) -> list[str]:
    return [corpus.prefix + path for path in OWN_PATHS]
