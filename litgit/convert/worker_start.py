"""Starting a worker: as a copy of this process where that is safe, and else afresh."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Callable
from typing import IO, Protocol

from litgit.system import can_fork, end_with_children

_AFRESH = "import sys; sys.path[:] = sys.argv[1:]; from litgit.convert.workers import serve; serve()"


class WorkerProcess(Protocol):
    orders: IO[bytes]  # its standard input
    answers: IO[bytes]  # its standard output

    def end(self) -> None:
        """Along with any tesseract or calibre that it has started."""

    def wait(self, seconds: float | None = None) -> int | None:
        """Its exit status, or None if it is still running by then."""


def forked_process(life: Callable[[], object]) -> WorkerProcess | None:
    """None where a copy would not be safe, or there is no room for one."""
    if sys.platform == "linux" and can_fork():
        from litgit.convert.worker_fork import ForkedProcess

        with contextlib.suppress(OSError):
            return ForkedProcess(life)
    return None


class FreshProcess:
    """A `WorkerProcess` that is a new Python, which works on every system."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _AFRESH, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=None if sys.platform == "win32" else 0,
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self.orders: IO[bytes] = self._process.stdin
        self.answers: IO[bytes] = self._process.stdout

    def end(self) -> None:
        end_with_children(self._process)

    def wait(self, seconds: float | None = None) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode
