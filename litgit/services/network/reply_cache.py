"""Good replies, kept under `.litgit/`, so that a run which is repeated or resumed pays for nothing twice."""

import contextlib
import hashlib
import json
import os
import time
import zlib
from functools import cached_property
from pathlib import Path

from litgit.corpus.cache import folder_mark, private_folder, write_atomically
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.services import clock
from litgit.services.clock import DAY, MONTH
from litgit.services.replies.reply import Reply


class ReplyCache:
    """Without a corpus, or where it cannot be written, nothing is kept."""

    def __init__(self, corpus: Corpus | None, *, refresh: bool = False) -> None:
        self._corpus, self._refresh = corpus, refresh
        self._stored: set[str] = set()

    def get(self, request: str, max_age: float) -> Reply | None:
        if self._place is None or (self._refresh and request not in self._stored):
            return None
        try:
            head, _, body = zlib.decompress(self._path(request).read_bytes()).partition(b"\n")
            stored_at, status, headers = json.loads(head)
        except (OSError, ValueError, zlib.error):
            return None
        # A work that is new today is unknown to the services for a while.
        lasts = max_age if status < 300 else min(max_age, DAY)
        return Reply(status, headers, body) if 0 <= clock.now() - stored_at < lasts else None

    def put(self, request: str, reply: Reply) -> None:
        if self._place is None:
            return
        headers = {name: value for name, value in reply.headers.items() if name == "content-type"}
        head = json.dumps([clock.now(), reply.status, headers]).encode()
        with contextlib.suppress(OSError):
            write_atomically(self._path(request), zlib.compress(head + b"\n" + reply.body, 1))
            self._stored.add(request)

    def forget(self, request: str) -> None:
        if self._place is not None:
            with contextlib.suppress(OSError):
                self._path(request).unlink()

    def _path(self, request: str) -> Path:
        assert self._place
        folder, mark = self._place
        # With the mark in its name, a reply that came with a clone is never found.
        return folder / hashlib.sha256(f"{mark} {request}".encode(errors="backslashreplace")).hexdigest()[:40]

    @cached_property
    def _place(self) -> tuple[Path, str] | None:
        if self._corpus is None:
            return None
        try:
            folder = private_folder(self._corpus, "replies")
            _delete_expired(folder)
            return folder, folder_mark(self._corpus)
        except (OSError, LitgitError):
            return None


def _delete_expired(folder: Path) -> None:
    oldest = time.time() - MONTH  # files are stamped by the system's clock
    with os.scandir(folder) as entries:
        for entry in entries:
            with contextlib.suppress(OSError):
                if entry.stat().st_mtime < oldest:
                    os.unlink(entry.path)
