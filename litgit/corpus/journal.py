"""The journal: files on their way into or out of the corpus, and commits that are still owed.

Files are first written whole under `.litgit/staging/`. Then the journal names them, and only then are they moved.
After a crash, the steps that remain can always be finished.

Paths are plain strings here: on thousands of files, pathlib costs more than the system calls do.
"""

import contextlib
import json
import os
import stat
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from litgit.corpus.cache import private_folder, write_atomically
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CACHE, LOCAL_TEXTS, ORIGINALS, OWN_PATHS, SOURCES, source_of
from litgit.errors import LitgitError

_JOURNAL = "journal.json"
STAGING = "staging"
_NO_NAMES = frozenset(("", ".", ".."))
_WRITTEN_IN = (*OWN_PATHS, LOCAL_TEXTS)
_CARRIED_IN = (SOURCES, ORIGINALS, LOCAL_TEXTS)


@dataclass(frozen=True)
class PendingCommit:
    message: str
    paths: list[str]
    branch: str | None = None
    removed: list[str] = field(default_factory=list)  # those of the paths that are meant to be gone
    undoes: str | None = None


class Departure(NamedTuple):
    """A file that leaves its place, for another or for good. The stamp keeps a replay from taking its successor."""

    path: str
    stamp: str
    to: str | None = None


@dataclass
class Journal:
    moves: list[str] = field(default_factory=list)
    pending: list[PendingCommit] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)

    @property
    def is_under_way(self) -> bool:
        return bool(self.moves or self.departures)


def load_journal(corpus: Corpus) -> Journal:
    """An unreadable journal counts as empty: files are never in it, and `commit --all` needs none."""
    try:
        stored = json.loads((corpus.root / CACHE / _JOURNAL).read_bytes())
        pending = [
            PendingCommit(str(p["message"]), list(p["paths"]), p["branch"], list(p.get("removed", ())), p.get("undoes"))
            for p in stored["pending"]
        ]
        journal = Journal(list(stored["moves"]), pending, [Departure(*row) for row in stored.get("departures", ())])
        # One that came with a clone or an archive is a stranger's, and may name any path.
        trusted = stored["folder"] == os.lstat(corpus.root / CACHE).st_ino
    except (OSError, ValueError, LookupError, TypeError):
        return Journal()
    return journal if trusted else Journal()


def save_journal(corpus: Corpus, journal: Journal) -> None:
    folder = private_folder(corpus)
    if journal.is_under_way or journal.pending:
        stored = {"folder": os.lstat(folder).st_ino, **vars(journal), "pending": list(map(vars, journal.pending))}
        write_atomically(folder / _JOURNAL, json.dumps(stored).encode(), durable=True)
    else:
        (folder / _JOURNAL).unlink(missing_ok=True)


class Targets:
    """Tells where paths lie on disk, provided that writing there stays inside the corpus. Looks at a folder once."""

    def __init__(self, corpus: Corpus) -> None:
        self._root = os.path.join(corpus.root, "")
        self._folders = {"": True}

    def place(self, path: str, allowed: tuple[str, ...] = _WRITTEN_IN) -> str:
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


def stage(corpus: Corpus, files: Mapping[str, bytes | Path]) -> list[str]:
    """Write the files under the staging folder, and return the moves that will put them in place."""
    staging = os.path.join(private_folder(corpus, STAGING), "")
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
            os.replace(content, staging + path)
    # A new source arrives as a whole folder, so nobody ever sees its record without its text.
    return sorted({f"{SOURCES}/{source}" if (source := source_of(path)) else path for path in files})


def departures(targets: Targets, removed: Iterable[str], carried: Mapping[str, str]) -> list[Departure]:
    """The steps that delete some files and carry others. Two files that change places go by way of a third."""
    first = [Departure(path, _stamp(targets.place(path))) for path in sorted(removed)]
    last = []
    for path, to in carried.items():
        stamp = _stamp(targets.place(path, _CARRIED_IN))
        targets.place(to, _CARRIED_IN)
        first.append(Departure(path, stamp, f"{path}.moving" if to in carried else to))
        last += [Departure(f"{path}.moving", stamp, to)] if to in carried else []
    return [step for step in first + last if step.stamp]


def finish_moves(corpus: Corpus, journal: Journal) -> None:
    staging, targets = os.path.join(private_folder(corpus, STAGING), ""), Targets(corpus)
    for folder in {os.path.dirname(targets.place(path)) for path in journal.moves}:
        os.makedirs(folder, exist_ok=True)
    for path in journal.moves:
        _move(staging + path, targets.place(path))
    for step in journal.departures:
        _depart(targets, step)
    for folder in sorted({folder for step in journal.departures for folder in _inner_folders(step.path)}, reverse=True):
        with contextlib.suppress(OSError):  # it still holds something
            os.rmdir(targets.place(folder, (*OWN_PATHS, *_CARRIED_IN)))
    journal.moves, journal.departures = [], []
    save_journal(corpus, journal)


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
        os.replace(staged, target)
    except FileNotFoundError:
        if os.path.lexists(staged):  # else it was moved before a crash
            raise


def _depart(targets: Targets, step: Departure) -> None:
    place = targets.place(step.path, _CARRIED_IN if step.to else _WRITTEN_IN)
    if _stamp(place) != step.stamp:
        return
    if step.to is None:
        os.unlink(place)
    elif not os.path.lexists(to := targets.place(step.to, _CARRIED_IN)):
        os.makedirs(os.path.dirname(to), exist_ok=True)
        os.rename(place, to)


def _inner_folders(path: str) -> list[str]:
    """Those that hold the path, short of the corpus's own top folders."""
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(2, len(parts))]


def _stamp(place: str) -> str:
    """Survives a renaming, and not a rewriting. Empty where there is no file."""
    try:
        facts = os.lstat(place)
    except FileNotFoundError:
        return ""
    return f"{facts.st_ino:x}.{facts.st_mtime_ns:x}.{facts.st_size:x}"
