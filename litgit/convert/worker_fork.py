"""A worker as a copy of this process, which spares it Python's start and our imports. Only for Linux."""

import contextlib
import gc
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import IO, NoReturn

assert sys.platform == "linux"

_POLL_SECONDS = 0.01


class ForkedProcess:
    """A `WorkerProcess` that runs `life`."""

    def __init__(self, life: Callable[[], object]) -> None:
        (its_orders, orders), (answers, its_answers) = os.pipe(), os.pipe()
        self.orders: IO[bytes] = os.fdopen(orders, "wb")
        self.answers: IO[bytes] = os.fdopen(answers, "rb")
        self._status: int | None = None
        # Held back, or Ctrl-C could send the copy into our own clean-up, under the corpus's lock.
        allowed = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            self._id = os.fork()
            if self._id == 0:
                _live_apart(life, its_orders, its_answers)
            with contextlib.suppress(OSError):  # the copy does so too, but `end` may come before it gets to run
                os.setpgid(self._id, self._id)
        finally:
            os.close(its_orders)
            os.close(its_answers)
            signal.pthread_sigmask(signal.SIG_SETMASK, allowed)

    def end(self) -> None:
        if self._status is None:
            with contextlib.suppress(OSError):
                os.killpg(self._id, signal.SIGKILL)

    def wait(self, seconds: float | None = None) -> int | None:
        deadline = time.monotonic() + (seconds or 0)
        while self._status is None:
            try:
                ended, status = os.waitpid(self._id, 0 if seconds is None else os.WNOHANG)
            except ChildProcessError:  # another thread has seen to it, or the program ignores SIGCHLD
                self._status = self._status or 0
                break
            if ended:
                self._status = os.waitstatus_to_exitcode(status)
            elif time.monotonic() > deadline:
                break
            else:
                time.sleep(_POLL_SECONDS)
        return self._status


def _live_apart(life: Callable[[], object], orders: int, answers: int) -> NoReturn:
    """Become what a fresh process would be, and never return into the code of the one that was copied."""
    import fcntl

    try:
        gc.freeze()  # its garbage may have temporary folders to delete
        os.setpgid(0, 0)
        # Clear of 0, 1 and 2, which a pipe may have been given if they were closed.
        orders, answers, nothing = (
            fcntl.fcntl(handle, fcntl.F_DUPFD_CLOEXEC, 3)
            for handle in (orders, answers, os.open(os.devnull, os.O_RDWR))
        )
        for standard, handle in enumerate((orders, answers, nothing)):
            os.dup2(handle, standard)
        # A copy of a handle would keep the corpus locked, or a pipe open. Closed, its number would be given out again.
        for handle in map(int, os.listdir("/proc/self/fd")):
            if handle > 2 and handle != nothing:
                os.dup2(nothing, handle, inheritable=False)
        for number in signal.valid_signals():
            if callable(signal.getsignal(number)):
                signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        life()
    finally:
        os._exit(1)
