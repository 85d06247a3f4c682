"""A corpus's files as they lie on disk."""

import os
import stat
import time
from collections.abc import Iterator, Sequence
from functools import cached_property

from litgit.aside import Aside
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_FILES, OWN_FOLDERS, OWN_PATHS, RECORD_NAME, SOURCES, TEXT_NAME
from litgit.corpus.snapshot.stored import StoredTree, staged_snapshot
from litgit.corpus.snapshot.view import Snapshot
from litgit.corpus.sparse import sparse_of
from litgit.corpus.survey import LOOK_CLOSELY, Survey, real_folders, stamp_of, stamps_in, take_surveys
from litgit.errors import LitgitError

_SECOND = 10**9


class WorkTree(Snapshot):
    """What a sparse checkout leaves out is read from git, except the texts."""

    stamp_kind = "files"

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus)
        self._root = os.path.join(corpus.root, "")
        self._real_folders = {""}  # those to which no link leads
        self._real_sources: set[str] = set()  # the same under `sources/`, by name
        self._of_records: Survey | None = None
        self._of_texts: Aside[Survey] | None = None  # not waited for until it is needed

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
        surveys = take_surveys(os.fspath(self.corpus.root))
        self._of_records, self._of_texts = surveys[RECORD_NAME].result() if surveys else None, surveys.get(TEXT_NAME)
        real = self._of_records[0] if self._of_records else real_folders(self._root)
        self._real_sources.update(real)
        left_out = sparse_of(self).folders
        return sorted(left_out.union(real)) if left_out else list(real)

    def stamp(self, path: str) -> str | None:
        try:
            facts = os.lstat(self._root + path)
        except (FileNotFoundError, NotADirectoryError):
            return sparse_of(self).stamp(path)
        if not (stat.S_ISREG(facts.st_mode) and self._is_real(path.rpartition("/")[0])):
            return None
        stamp = stamp_of(facts)
        # A file can change twice within one tick of its clock, so a stamp this fresh must never match again.
        tick = 2 * _SECOND if facts.st_mtime_ns % (_SECOND // 100) == 0 else _SECOND // 50
        now = time.time_ns()
        fresh = abs(now - facts.st_mtime_ns) < tick or abs(now - facts.st_ctime_ns) < tick
        return f"{stamp}.{now:x}" if fresh else stamp

    def stamps_in_sources(self, folders: Sequence[str], name: str) -> list[str | None]:
        """Of the file of this name in each: the same as `stamp` gives, in half the time."""
        if sparse_of(self).folders or not self._real_sources.issuperset(folders):
            return [self.stamp(f"{SOURCES}/{folder}/{name}") for folder in folders]
        surveyed, stamps = self._surveyed(name) or (folders, stamps_in(self._root, folders, name))
        if folders != surveyed:
            stamp_in = dict(zip(surveyed, stamps, strict=True))
            stamps = [stamp_in.get(folder, LOOK_CLOSELY) for folder in folders]
        if LOOK_CLOSELY not in stamps:
            return stamps
        pairs = zip(folders, stamps, strict=True)
        return [self.stamp(f"{SOURCES}/{folder}/{name}") if seen == LOOK_CLOSELY else seen for folder, seen in pairs]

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
        return self.staged.surroundings if self.is_in_git else None

    @cached_property
    def staged(self) -> StoredTree:
        return staged_snapshot(self.corpus)

    @cached_property
    def left_out(self) -> frozenset[str]:
        return frozenset(sparse_of(self).paths)

    def never_committed(self, paths: Sequence[str]) -> set[str]:
        if not paths or not self.is_in_git:
            return set()
        repository, prefix = self.corpus.repository, self.corpus.prefix
        found = repository.ignored_files([prefix + path for path in OWN_PATHS])
        found += repository.lfs_files([prefix + path for path in paths])
        return {path.removeprefix(prefix) for path in found}.intersection(paths)

    def _surveyed(self, name: str) -> Survey | None:
        """Each survey answers once."""
        survey = None
        if name == RECORD_NAME:
            survey, self._of_records = self._of_records, None
        elif name == TEXT_NAME and self._of_texts:
            survey, self._of_texts = self._of_texts.result(), None
        return survey

    def _is_real(self, folder: str) -> bool:
        above, _, name = folder.rpartition("/")
        if above == SOURCES and name in self._real_sources:
            return True
        if folder not in self._real_folders and not self.is_link(folder) and self._is_real(above):
            self._real_folders.add(folder)
        return folder in self._real_folders

    @cached_property
    def is_in_git(self) -> bool:
        try:
            return self.corpus.repository is not None
        except LitgitError:
            return False
