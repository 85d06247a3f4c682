"""Moving a plan's files into place, while keeping what they replace until all are there.

Paths are plain strings here: on thousands of files, pathlib costs more than the system calls do.
"""

import contextlib
import os
import shutil
import stat
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from litgit.corpus.cache import private_folder
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CACHE, LOCAL_TEXTS, ORIGINALS, OWN_PATHS, SOURCES, source_of
from litgit.corpus.writes.journal import Arrival, Departure, Journal, sync
from litgit.errors import LitgitError
from litgit.system import replace_file

STAGING = "staging"
WRITTEN_IN = (*OWN_PATHS, LOCAL_TEXTS)
ANY_PLACE = (*WRITTEN_IN, ORIGINALS)
_CARRIED_IN = (SOURCES, ORIGINALS, LOCAL_TEXTS)
_NO_NAMES = frozenset(("", ".", ".."))
# Waiting for the disk takes milliseconds a file, which a batch of thousands cannot pay.
_MOST_FILES_SYNCED = 32


class Targets:
    """Tells where paths lie on disk, provided that writing there stays inside the corpus. Looks at a folder once."""

    def __init__(self, corpus: Corpus) -> None:
        self._root = os.path.join(corpus.root, "")
        self._folders = {"": True}

    def place(self, path: str, allowed: tuple[str, ...] = WRITTEN_IN) -> str:
        """The folders on the way must be real ones. What lies at the path itself is not looked at."""
        parts = path.split("/")
        if parts[0] not in allowed or "\\" in path or not _NO_NAMES.isdisjoint(parts):
            raise LitgitError(f"{path!r} is not a path that litgit writes")
        self._has_folder(path.rpartition("/")[0])
        return self._root + path

    def require_file(self, path: str) -> None:
        """There must be a file at the path, or room for one."""
        target = self.place(path)
        if self._has_folder(path.rpartition("/")[0]) and stat.S_ISDIR(self._mode(path)):
            raise LitgitError(f"{target} is a folder, where litgit needs a file. Move it away.")

    def checksum(self, path: str) -> str:
        """Empty where there is no file."""
        return checksum_of(self.place(path)) if self._has_folder(path.rpartition("/")[0]) else ""

    def modified(self, path: str) -> int:
        """In nanoseconds; 0 where there is no file."""
        with contextlib.suppress(FileNotFoundError):
            return os.lstat(self._root + path).st_mtime_ns if self._has_folder(path.rpartition("/")[0]) else 0
        return 0

    def _has_folder(self, folder: str) -> bool:
        if folder not in self._folders:
            mode = self._mode(folder) if self._has_folder(folder.rpartition("/")[0]) else 0
            if mode and not stat.S_ISDIR(mode):
                raise LitgitError(f"{self._root}{folder} is a file, where litgit needs a folder. Move it away.")
            self._folders[folder] = bool(mode)
        return self._folders[folder]

    def _mode(self, path: str) -> int:
        try:
            mode = os.lstat(self._root + path).st_mode
        except FileNotFoundError:
            return 0
        if stat.S_ISLNK(mode):
            raise LitgitError(
                f"{self._root}{path} is a link, and litgit writes only inside the corpus. Replace the link."
            )
        return mode


def staged_place(corpus: Corpus, path: str = "") -> str:
    return os.path.join(corpus.root, CACHE, STAGING, path)


def replaced_place(corpus: Corpus, number: int) -> str:
    """Where the file is kept that the journal's move of this number replaces."""
    return staged_place(corpus, f".replaced-{number}")


def destination(corpus: Corpus, targets: Targets, number: int, step: Departure) -> str:
    """Where the journal's departure of this number leads. A deleted file is kept until all steps are taken."""
    return targets.place(step.to, _CARRIED_IN) if step.to else staged_place(corpus, f".deleted-{number}")


def stage(corpus: Corpus, targets: Targets, files: Mapping[str, bytes | Path]) -> list[Arrival]:
    """Write the files under the staging folder, and return the moves that will put them in place."""
    staging, arrivals = os.path.join(private_folder(corpus, STAGING), ""), list[Arrival]()
    for folder in sorted({path.rpartition("/")[0] for path in files}):
        try:
            os.mkdir(staging + folder)
        except (FileExistsError, FileNotFoundError):
            os.makedirs(staging + folder, exist_ok=True)
    for path, content in files.items():
        if isinstance(content, bytes):
            with open(staging + path, "wb") as file:
                file.write(content)
        else:
            replace_file(content, staging + path)
        if before := targets.checksum(path):
            link_or_copy(targets.place(path), replaced_place(corpus, len(arrivals)))
        if len(files) <= _MOST_FILES_SYNCED:
            sync(staging + path)
        after = _checksum(content) if isinstance(content, bytes) else checksum_of(staging + path)
        arrivals.append(Arrival(path, before, after))
    return arrivals


def departures(targets: Targets, removed: Iterable[str], carried: Mapping[str, str]) -> list[Departure]:
    """The steps that delete some files and carry others. Two files that change places go by way of a third."""
    first = [Departure(path, identity_of(targets.place(path))) for path in sorted(removed)]
    last = []
    for path, to in carried.items():
        stamp = identity_of(targets.place(path, _CARRIED_IN))
        targets.place(to, _CARRIED_IN)
        first.append(Departure(path, stamp, f"{path}.moving" if to in carried else to))
        last += [Departure(f"{path}.moving", stamp, to)] if to in carried else []
    return [step for step in first + last if step.stamp]


def finish_moves(corpus: Corpus, journal: Journal) -> None:
    """Take the steps that are not yet taken."""
    staging, targets = staged_place(corpus), Targets(corpus)
    # A new source arrives as a whole folder, so nobody ever sees its record without its text.
    paths = sorted({f"{SOURCES}/{source}" if (source := source_of(m.path)) else m.path for m in journal.moves})
    for folder in {os.path.dirname(targets.place(path)) for path in paths}:
        os.makedirs(folder, exist_ok=True)
    for path in paths:
        _move(staging + path, targets.place(path))
    for number, step in enumerate(journal.departures):
        carry(targets.place(step.path, ANY_PLACE), destination(corpus, targets, number, step), step.stamp)
    remove_empty_folders(targets, (step.path for step in journal.departures))


def carry(place: str, to: str, stamp: str) -> None:
    """Only that very file, and never onto another."""
    if identity_of(place) == stamp and not os.path.lexists(to):
        os.makedirs(os.path.dirname(to), exist_ok=True)
        os.rename(place, to)


def remove_empty_folders(targets: Targets, paths: Iterable[str]) -> None:
    """Those that held the paths, short of the corpus's own top folders."""
    split = (path.split("/") for path in paths)
    for folder in sorted({"/".join(parts[:end]) for parts in split for end in range(2, len(parts))}, reverse=True):
        with contextlib.suppress(OSError):  # it still holds something
            os.rmdir(targets.place(folder, ANY_PLACE))


def link_or_copy(file: str | Path, to: str | Path) -> None:
    try:
        os.link(file, to)
    except OSError:
        shutil.copyfile(file, to)


def identity_of(place: str) -> str:
    """Survives a renaming, and not a rewriting. Empty where there is no file."""
    try:
        facts = os.lstat(place)
    except FileNotFoundError:
        return ""
    return f"{facts.st_ino:x}.{facts.st_mtime_ns:x}.{facts.st_size:x}"


def checksum_of(place: str) -> str:
    """Empty where there is nothing."""
    try:
        if not stat.S_ISREG(os.lstat(place).st_mode):
            return "no regular file"
    except FileNotFoundError:
        return ""
    with open(place, "rb", buffering=0) as file:
        return _checksum(file.readall())


def _checksum(content: bytes) -> str:
    return f"{len(content):x}.{zlib.crc32(content):x}"


def _move(staged: str, target: str) -> None:
    try:
        is_folder = stat.S_ISDIR(os.lstat(target).st_mode)
    except FileNotFoundError:
        is_folder = False
    if is_folder and os.path.isdir(staged):
        for name in sorted(os.listdir(staged)):
            _move(f"{staged}/{name}", f"{target}/{name}")
        return
    try:
        replace_file(staged, target)
    except FileNotFoundError:
        if os.path.lexists(staged):  # else it was moved before a crash
            raise
