"""A turn at changing a repository, arranged so that what a kill leaves behind can be proved ours, and dead.

A turn is a file in git's folder, on which the system holds a lock for as long as anyone has it open. Each git command
of the turn reads it as its standard input, and so keeps the lock even if litgit is killed; hooks do not inherit it.
git's `index.lock` is taken as a second name for that file, and git itself works only on copies of the index.
"""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from litgit.errors import LitgitError
from litgit.git.repository import Repository
from litgit.system import replace_file

_PREFIX, _SUFFIX = "litgit-index-", ".turn"
_INDEX_LOCK = "index.lock"
# Most git commands hold the index for a moment. A lock older than this is waiting for a person, or is stale.
_LOCK_SECONDS = 3
_POLL_SECONDS = 0.02


class IndexLockedError(LitgitError):
    """Someone else holds git's index. The message is the lock's path."""


class Turn:
    def __init__(self, repository: Repository, path: Path, file: BinaryIO) -> None:
        self.repository, self._path, self._file = repository, path, file

    def as_input(self, content: bytes) -> BinaryIO:
        self._file.seek(0)
        self._file.truncate()
        self._file.write(content)
        self._file.seek(0)
        return self._file

    def index_to_commit(self, index: Path) -> Path:
        return self._copy(index, "commit")

    @contextlib.contextmanager
    def editing_index(self) -> Iterator[Path]:
        """A copy of the index, which takes its place at the end. Meanwhile git lets nobody else change it."""
        lock = self.repository.git_dir / _INDEX_LOCK
        self._take(lock)
        try:
            copy = self._copy(self.repository.git_dir / "index", "next")
            yield copy
            if copy.exists():
                replace_file(copy, self.repository.git_dir / "index")
        finally:
            lock.unlink(missing_ok=True)

    def _copy(self, index: Path, purpose: str) -> Path:
        copy = self._path.with_suffix(f".{purpose}")
        copy.unlink(missing_ok=True)
        with contextlib.suppress(FileNotFoundError):  # nothing was ever staged
            shutil.copy2(index, copy)
        return copy

    def _take(self, lock: Path) -> None:
        deadline = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                if not _link(self._path, lock):
                    lock.touch(exist_ok=False)  # such a lock works, but proves nothing
                return
            except FileExistsError:
                with contextlib.suppress(FileNotFoundError):
                    if time.monotonic() > deadline or time.time() - lock.lstat().st_mtime > _LOCK_SECONDS:
                        raise IndexLockedError(str(lock)) from None
                time.sleep(_POLL_SECONDS)


@contextlib.contextmanager
def taking_turn(repository: Repository) -> Iterator[Turn]:
    while True:
        path = repository.git_dir / f"{_PREFIX}{os.urandom(6).hex()}{_SUFFIX}"
        try:
            with open(path, "x+b") as file:
                _lock(file)
                # Before it was locked, the writer of another corpus here may have taken it for dead.
                if path.exists():
                    yield Turn(repository, path, file)
                    return
        finally:
            with contextlib.suppress(OSError):  # the next writer tries again
                _clear_if_dead(repository, path, 0, is_own=True)


def commits_begun(repository: Repository) -> dict[Path, float]:
    """The index of each commit that a litgit, living or dead, has not finished, and when it last started git."""
    begun = {}
    for index in repository.git_dir.glob(f"{_PREFIX}*.commit"):
        with contextlib.suppress(OSError):
            begun[index] = index.with_suffix(_SUFFIX).stat().st_mtime
    return begun


def clear_dead_turns(repository: Repository, wait_seconds: float) -> list[str]:
    """Delete what killed commands left in git's folder, waiting for any git that outlived one. Returns the locks."""
    turns = [name for name in os.listdir(repository.git_dir) if name.startswith(_PREFIX) and name.endswith(_SUFFIX)]
    return [lock for name in turns for lock in _clear_if_dead(repository, repository.git_dir / name, wait_seconds)]


def _clear_if_dead(repository: Repository, turn: Path, wait_seconds: float, *, is_own: bool = False) -> list[str]:
    try:
        file = open(turn, "rb")  # noqa: SIM115
    except FileNotFoundError:
        return []
    with file:
        deadline = time.monotonic() + wait_seconds
        while (free := _is_free(file)) is False and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        if not (is_own if free is None else free):
            return []
        locks = [*_index_lock(repository, file), *_reference_locks(repository, turn, file)]
        copies = [turn.with_suffix(f".{purpose}{ending}") for purpose in ("next", "commit") for ending in ("", ".lock")]
        for path in (*locks, *copies):
            if os.path.lexists(path):
                path.unlink(missing_ok=True)
    turn.unlink(missing_ok=True)
    return [lock.name for lock in locks]


def _index_lock(repository: Repository, turn: BinaryIO) -> list[Path]:
    lock = repository.git_dir / _INDEX_LOCK
    with contextlib.suppress(FileNotFoundError):
        if os.path.samestat(lock.lstat(), os.fstat(turn.fileno())):
            return [lock]
    return []


def _reference_locks(repository: Repository, turn: Path, file: BinaryIO) -> list[Path]:
    """git locks HEAD, then the branch, and writes the new commit's id into the last. That commit must be the turn's."""
    index, head = turn.with_suffix(".commit"), repository.git_dir / "HEAD.lock"
    if not (head.exists() and index.exists()):
        return []
    branch = repository.branch()
    last = repository.common_dir / "refs" / "heads" / f"{branch}.lock" if branch else head
    with contextlib.suppress(OSError, LitgitError):
        commit = repository.resolve(last.read_text("ascii", "replace").strip() or "-")
        if commit and head.stat().st_mtime_ns <= last.stat().st_mtime_ns:
            content, subject = repository.read("cat-file", "commit", commit), file.readline().strip()
            differences = repository.read("diff-index", "--cached", "--ita-invisible-in-index", commit, index=index)
            if subject and subject in content and b"\nLitgit: " in content and not differences:
                return list(dict.fromkeys((head, last)))
    return []


def _link(file: Path, name: Path) -> bool:
    """Not on Windows, which may refuse to delete the second name while the first is open."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # the name is taken, or this file system has no hard links
            os.link(file, name)
            return True
    return False


def _lock(file: BinaryIO) -> None:
    if sys.platform != "win32":
        import fcntl

        with contextlib.suppress(OSError):  # this file system has no locks, as `_is_free` will find too
            fcntl.flock(file, fcntl.LOCK_EX)


def _is_free(file: BinaryIO) -> bool | None:
    """None where the system cannot tell."""
    if sys.platform == "win32":
        return None
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        return None
    return True
