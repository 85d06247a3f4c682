"""Short work that only reads, done on another core by a copy of this process. It takes a millisecond to start."""

import contextlib
import gc
import marshal
import os
import sys
from collections.abc import Callable
from typing import Generic, TypeVar

from litgit.system import can_fork, usable_cores

_Result = TypeVar("_Result")
# Where cores are short, the process that will need the result should get on with its own work first.
_DEFERENCE = 5


class Aside(Generic[_Result]):
    """The work must return plain tuples, lists, dicts, strings and numbers.

    Where no copy can be made, or the copy fails, this process does the work when the result is asked for. So it is the
    same on every system, and an error is raised here.
    """

    def __init__(self, work: Callable[[], _Result]) -> None:
        self._work = work
        self._copy: tuple[int, int] | None = None  # its id, and the pipe from it
        if usable_cores() > 1 and can_fork():
            with contextlib.suppress(OSError):
                self._start()

    def result(self) -> _Result:
        try:
            if self._copy:
                with open(self._copy[1], "rb", buffering=0, closefd=False) as answer:
                    result: _Result = marshal.loads(answer.readall())
                return result
        except (EOFError, ValueError):
            pass
        finally:
            self.close()
        return self._work()

    def close(self) -> None:
        """A copy that is still at work ends once it finds that nobody reads its answer."""
        if self._copy:
            (process, pipe), self._copy = self._copy, None
            os.close(pipe)
            with contextlib.suppress(ChildProcessError):
                os.waitpid(process, 0)

    def _start(self) -> None:
        if sys.platform != "linux":
            return
        own, (reading, writing) = os.getpid(), os.pipe()
        try:
            if process := os.fork():
                self._copy = process, reading
                return
            os.nice(_DEFERENCE)
            gc.disable()  # its garbage may have files to close or delete
            # Another copy would wait for ever on a pipe that this one held open, and a lock would outlive its owner.
            os.closerange(0, writing)
            os.closerange(writing + 1, max(map(int, os.listdir("/proc/self/fd"))) + 1)
            with open(writing, "wb") as answer:
                answer.write(marshal.dumps(self._work()))  # type: ignore[arg-type]
        finally:
            # Whatever happens, the copy must not go on into its caller's code.
            if os.getpid() != own:
                os._exit(0)
            os.close(writing)
            if not self._copy:
                os.close(reading)
