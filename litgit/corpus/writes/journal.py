"""The journal: files on their way into or out of the corpus, and commits that are still owed.

Files are first written whole under `.litgit/staging/`. Then the journal names them, and only then are they moved.
After a crash, the steps that remain can be finished, or those that were taken can be taken back.
"""

import errno
import json
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from litgit.corpus.cache import folder_mark, private_folder, read_private, write_atomically
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CACHE, JOURNAL, TEXT_NAME, name_in_source


@dataclass(frozen=True)
class PendingCommit:
    message: str
    paths: list[str]
    branch: str | None = None
    removed: list[str] = field(default_factory=list)  # those of the paths that are meant to be gone
    undoes: str | None = None
    # Where HEAD was. A command that ends in good order clears it, so it marks the commit of one that did not.
    begun_on: str | None = None

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def brings_text(self) -> bool:
        """Whether it commits a text, other than by moving one."""
        texts = {path for path in self.paths if name_in_source(path) == TEXT_NAME}
        return bool(texts) and texts.isdisjoint(self.removed)


class Arrival(NamedTuple):
    """A file that is written, with checksums of what it replaces (empty for nothing) and of what it holds."""

    path: str
    before: str
    after: str


class Departure(NamedTuple):
    """A file that leaves its place, for another or for good. The stamp keeps a replay from taking its successor."""

    path: str
    stamp: str
    to: str | None = None


@dataclass
class Journal:
    moves: list[Arrival] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)
    begun_on: str = ""
    due: int = 0  # so many of the last pending commits stand or fall with the moves and departures
    pending: list[PendingCommit] = field(default_factory=list)
    stale_links: list[str] = field(default_factory=list)  # names under `pdfs/`
    originals: list[tuple[str, str, str, bool]] = field(default_factory=list)  # the fields of each `Original`

    @property
    def is_under_way(self) -> bool:
        """Whether the corpus's own files may be half changed."""
        return bool(self.moves or self.departures)


def load_journal(corpus: Corpus) -> Journal:
    """An unreadable journal counts as empty: files are never in it, and `commit --all` needs none."""
    try:
        stored = json.loads(read_private(corpus, JOURNAL))
        # One that came with a clone or an archive is a stranger's, and may name any path.
        if stored.pop("folder") != folder_mark(corpus):
            return Journal()
        journal = Journal(**stored)
        journal.moves = [Arrival(*row) for row in stored["moves"]]
        journal.departures = [Departure(*row) for row in stored["departures"]]
        journal.pending = [PendingCommit(**fields) for fields in stored["pending"]]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Journal()
    return journal


def save_journal(corpus: Corpus, journal: Journal) -> None:
    if journal.is_under_way or journal.pending or journal.originals or journal.stale_links:
        folder = private_folder(corpus)
        stored = {"folder": folder_mark(corpus), **vars(journal), "pending": list(map(vars, journal.pending))}
        write_atomically(folder / JOURNAL, json.dumps(stored).encode(), durable=True)
        if journal.is_under_way:
            sync(folder)
    else:
        (corpus.root / CACHE / JOURNAL).unlink(missing_ok=True)


def sync(path: str | Path) -> None:
    """Have the disk store a file, or a folder's names, where the system can be asked to."""
    is_windows = sys.platform == "win32"
    if is_windows and os.path.isdir(path):  # it cannot open one, and its file system keeps a journal of names
        return
    handle = os.open(path, os.O_RDWR if is_windows else os.O_RDONLY)
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(handle)
