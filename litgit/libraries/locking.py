"""Keeping two commands from working on one part of a library at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError
from litgit.libraries.layout import Library


@contextmanager
def alone_in(library: Library, lock_name: str, refusal: str, *, wait_seconds: float = 0) -> Iterator[None]:
    """By default it does not wait, since the other job may take hours."""
    from filelock import FileLock, Timeout

    library.make_private_folder()
    lock = FileLock(library.file(f"{CACHE}/{lock_name}"))
    try:
        lock.acquire(timeout=wait_seconds)
    except Timeout:
        raise LitgitError(refusal) from None
    try:
        yield
    finally:
        lock.release()
