"""A corpus's files as they lie on disk."""

import os
import stat
import time
from collections.abc import Iterator, Sequence
from functools import cached_property

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_FILES, OWN_FOLDERS, OWN_PATHS, RECORD_NAME, SOURCES
from litgit.corpus.snapshot.stored import StoredTree, staged_snapshot
from litgit.corpus.snapshot.view import Snapshot
from litgit.corpus.sparse import sparse_of
from litgit.errors import LitgitError
from litgit.git.listing import ignored_files, lfs_files

_SECOND = 10**9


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
        stamp = _stamp_of(facts)
        # A file can change twice within one tick of its clock, so a stamp this fresh must never match again.
        tick = 2 * _SECOND if facts.st_mtime_ns % (_SECOND // 100) == 0 else _SECOND // 50
        now = time.time_ns()
        fresh = abs(now - facts.st_mtime_ns) < tick or abs(now - facts.st_ctime_ns) < tick
        return f"{stamp}.{now:x}" if fresh else stamp

    def stamps_in_sources(self, folders: Sequence[str], name: str) -> list[str | None]:
        """Of the file of this name in each. Every search waits for these, so an old, plain file takes a short cut."""
        settled, stamps = time.time_ns() - 2 * _SECOND, list[str | None]()
        for folder in folders:
            folder = f"{SOURCES}/{folder}"
            try:
                facts = os.lstat(f"{self._root}{folder}/{name}")
            except (FileNotFoundError, NotADirectoryError):
                stamps.append(sparse_of(self).stamp(f"{folder}/{name}"))
                continue
            is_settled = facts.st_mtime_ns < settled and facts.st_ctime_ns < settled
            is_plain = is_settled and stat.S_ISREG(facts.st_mode) and folder in self._real_folders
            stamps.append(_stamp_of(facts) if is_plain else self.stamp(f"{folder}/{name}"))
        return stamps

    def record_stamps(self) -> dict[str, str | None]:
        folders = self.source_folders()
        return dict(zip(folders, self.stamps_in_sources(folders, RECORD_NAME), strict=True))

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
    def surroundings(self) -> StoredTree | None:
        """As they are staged. An untracked file beside the corpus is none of litgit's business."""
        return staged_snapshot(self.corpus).surroundings if self.is_in_git else None

    @cached_property
    def left_out(self) -> frozenset[str]:
        return frozenset(sparse_of(self).paths)

    def never_committed(self, paths: Sequence[str]) -> set[str]:
        if not paths or not self.is_in_git:
            return set()
        repository, prefix = self.corpus.repository, self.corpus.prefix
        found = ignored_files(repository, [prefix + path for path in OWN_PATHS])
        found += lfs_files(repository, [prefix + path for path in paths])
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


def _stamp_of(facts: os.stat_result) -> str:
    # The hash of whole numbers is the same in every run, and a third as long to write and read as they are.
    return hex(hash((facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino)))
