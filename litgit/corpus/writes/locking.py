"""The lock that lets one command at a time write to a corpus. The system frees it when its holder dies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from litgit.corpus.cache import private_folder
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError

_SILENT_SECONDS = 0.5


class BusyError(LitgitError):
    """Another command kept the lock for longer than this one would wait."""


@contextmanager
def write_lock(
    corpus: Corpus, notify: Callable[[str], None] | None = None, wait_seconds: float = 600
) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(private_folder(corpus) / "lock")
    try:
        lock.acquire(timeout=min(_SILENT_SECONDS, wait_seconds))
    except Timeout:
        if notify:
            notify("Another litgit command is writing to this corpus. Waiting for it to finish.")
        try:
            lock.acquire(timeout=wait_seconds)
        except Timeout:
            raise BusyError("another litgit command is still writing to this corpus. Try again later.") from None
    try:
        yield
    finally:
        lock.release()
