"""Opening a database that another program has open, without touching it.

Zotero locks its database while it runs, and keeps recent changes in a log beside it. SQLite's read-only mode then
fails, and its immutable mode misses those changes. So the files are copied as bytes, and SQLite sees only the copy.
"""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from litgit.bibliography.entry import BibliographyError
from litgit.errors import describe_os_error

_LOGS = ("-wal", "-journal")
_ATTEMPTS = 8
_PAUSE_SECONDS = 0.05
# Holds the database's count of changes, or the log's count of restarts: a clock's tick can hide a write.
_HEADER_BYTES = 100

_State = tuple[int, int, int, bytes]


@contextmanager
def open_copy(database: Path) -> Iterator[sqlite3.Connection]:
    """The database as of its last finished transaction. What SQLite raises in the block becomes a clear error."""
    with tempfile.TemporaryDirectory(prefix="litgit-zotero-") as folder:
        copy = Path(folder, "copy.sqlite")
        try:
            _copy_when_still(Path(os.path.realpath(database)), copy)
        except OSError as error:
            raise BibliographyError(f"cannot be copied for reading: {describe_os_error(error)}") from None
        try:
            with closing(sqlite3.connect(copy)) as connection:
                connection.text_factory = lambda data: data.decode(errors="replace")
                connection.execute("PRAGMA trusted_schema = OFF")
                yield connection
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise BibliographyError("is not an SQLite database") from None
            raise BibliographyError(f"is damaged, or laid out in a way that litgit does not know ({error})") from None


def table_names(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _copy_when_still(database: Path, copy: Path) -> None:
    if not database.is_file():
        raise BibliographyError("is not a file" if database.exists() else "does not exist")
    for attempt in range(_ATTEMPTS):
        time.sleep(_PAUSE_SECONDS * attempt)
        before = _state(database)
        shutil.copyfile(database, copy)
        # A log only has to be still while it is copied itself, so a large, busy library can be read too.
        if all(_copy_log(f"{database}{log}", f"{copy}{log}") for log in _LOGS) and _state(database) == before:
            return
    raise BibliographyError("kept changing while it was read. Try again when Zotero has finished syncing or indexing")


def _copy_log(log: str, copy: str) -> bool:
    before = _state(log)
    try:
        shutil.copyfile(log, copy)
    except FileNotFoundError:
        Path(copy).unlink(missing_ok=True)
    return _state(log) == before


def _state(path: str | Path) -> _State | None:
    try:
        with open(path, "rb") as file:
            facts = os.fstat(file.fileno())
            return facts.st_ino, facts.st_size, facts.st_mtime_ns, file.read(_HEADER_BYTES)
    except FileNotFoundError:
        return None
