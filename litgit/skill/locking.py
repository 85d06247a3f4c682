"""Keeping a second command out of a library while a long job runs in it."""

from collections.abc import Iterator
from contextlib import contextmanager

from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError
from litgit.libraries.layout import Library


@contextmanager
def alone_in(library: Library, lock_name: str, refusal: str) -> Iterator[None]:
    """It does not wait, since the other job may take hours."""
    from filelock import FileLock, Timeout

    if not library.file(f"{CACHE}/.gitignore").is_file():
        library.write_private(".gitignore", "*\n")
    lock = FileLock(library.file(f"{CACHE}/{lock_name}"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise LitgitError(refusal) from None
    try:
        yield
    finally:
        lock.release()
