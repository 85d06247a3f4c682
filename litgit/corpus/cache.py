"""The ignored folder `.litgit/`. Nothing in it is a fact: a missing, damaged or foreign cache is only slower."""

import contextlib
import errno
import json
import os
import stat
import zlib
from collections.abc import Iterator
from contextvars import ContextVar
from itertools import repeat
from pathlib import Path
from typing import Any, TypeVar

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError
from litgit.system import replace_file

_Row = TypeVar("_Row", bound=tuple[Any, ...])
_IGNORE = ".gitignore"
_MAY_SAVE = ContextVar("may_save", default=True)


def private_folder(corpus: Corpus, *inner: str) -> Path:
    """`.litgit/`, or a folder in it, made if need be. litgit puts no link there, so any came with a clone and goes."""
    folder = corpus.root
    for name in (CACHE, *inner):
        folder /= name
        if folder.is_symlink():
            raise LitgitError(f"{folder} is a link, and litgit writes only inside the corpus. Delete the link.")
        folder.mkdir(exist_ok=True)
    _remove_links(corpus.root / CACHE, deep=False)
    if inner:
        _remove_links(folder, deep=True)
    ignore = corpus.root / CACHE / _IGNORE
    if not ignore.exists() or not ignore.stat().st_size:
        ignore.write_bytes(b"*\n")
    return folder


def folder_mark(corpus: Corpus) -> str:
    """Tells this very `.litgit/` from any other. A commit can neither set nor foresee it."""
    folder = os.path.join(corpus.root, CACHE)
    return f"{os.lstat(folder).st_ino}.{os.lstat(os.path.join(folder, _IGNORE)).st_mtime_ns}"


def read_private(corpus: Corpus, name: str) -> bytes:
    """A file under `.litgit/`, reached through no link."""
    path = os.fspath(corpus.root)
    for part in (CACHE, *name.split("/")):
        path = os.path.join(path, part)
        if stat.S_ISLNK(os.lstat(path).st_mode):
            raise OSError(errno.ELOOP, "Is a link", path)
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def _remove_links(folder: str | Path, *, deep: bool) -> None:
    with contextlib.suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink():
                Path(entry).unlink(missing_ok=True)
            elif deep and entry.is_dir():
                _remove_links(entry.path, deep=True)


def write_atomically(path: Path, data: bytes, *, durable: bool = False) -> None:
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}.new")
    try:
        with draft.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def load_cache(corpus: Corpus, name: str, version: str) -> Any:
    """What `save_cache` stored, or None."""
    try:
        seal, _, content = read_private(corpus, name).partition(b"\n")
        return json.loads(content) if seal == _seal(corpus, version, content) else None
    except (OSError, ValueError):
        return None


def rows_of(kind: type[_Row], columns: list[list[Any]]) -> Iterator[_Row]:
    """Named tuples from their columns, which load twice as fast as rows. `_make` would take twice as long as this."""
    return map(tuple.__new__, repeat(kind), zip(*columns, strict=True))


@contextlib.contextmanager
def saving_no_cache() -> Iterator[None]:
    """For a command that promises to write nothing."""
    before = _MAY_SAVE.set(False)
    try:
        yield
    finally:
        _MAY_SAVE.reset(before)


def save_cache(corpus: Corpus, name: str, version: str, value: Any) -> None:
    if not _MAY_SAVE.get():
        return
    # A read-only checkout still has to answer.
    with contextlib.suppress(OSError, LitgitError):
        path = private_folder(corpus) / name
        if any(folder.is_symlink() for folder in path.parents[: name.count("/")]):
            return
        content = json.dumps(value, separators=(",", ":")).encode()
        write_atomically(path, _seal(corpus, version, content) + b"\n" + content)


def _seal(corpus: Corpus, version: str, content: bytes) -> bytes:
    """Ties a cache to its content and this very folder, so that one which is damaged or foreign is not believed."""
    return f"{version} {folder_mark(corpus)} {zlib.crc32(content):08x}".encode()
