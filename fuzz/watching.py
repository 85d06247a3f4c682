"""Running one input under watch, and keeping the first input that shows each fault."""

import hashlib
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from types import FrameType

import litgit
from fuzz.target import BrokenPromiseError, Target

PACKAGE = str(Path(litgit.__file__).parent)
HANG_SECONDS = 1.5
_TICK_SECONDS = 0.01
_MOST_MEMORY = 500 << 20
_MOST_ADDRESSES = 4 << 30


class _HangError(BaseException):
    """Not an `Exception`, lest the parser catch it."""


class Watch:
    """Time is the processor's, so that a busy machine finds the same as an idle one."""

    def __init__(self, target: Target, scratch: Path, kept: Path) -> None:
        self.target, self.scratch, self.kept = target, scratch, kept
        self.runs = 0
        self.faults: dict[str, str] = {}  # each with the file that shows it
        self._lines: Counter[str] = Counter()
        self._is_running = False
        self._started, self._peak = time.process_time(), _peak_memory()
        signal.signal(signal.SIGPROF, self._sample)
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_ADDRESSES, _MOST_ADDRESSES))

    @property
    def seconds(self) -> float:
        return time.process_time() - self._started

    @property
    def busiest_line(self) -> str:
        """Of the last run."""
        return max(self._lines, key=self._lines.__getitem__, default="an unknown line")

    def run(self, data: bytes) -> float:
        """The seconds that it took."""
        self.runs += 1
        self._lines.clear()
        self._run_started = started = time.process_time()
        try:
            self._run(data)
        except _HangError:
            self.report(f"hangs in {self.busiest_line}", data)
        except BrokenPromiseError as error:
            self.report(f"broken promise: {error}", data)
        except Exception as error:
            own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(PACKAGE)]
            place = _place(own[-1].filename, own[-1].lineno) if own else "what the parser returned"
            self.report(f"{type(error).__name__} in {place}", data)
        if _peak_memory() > self._peak + _MOST_MEMORY:
            self._peak = _peak_memory()
            self.report(f"great memory in {self.busiest_line}", data)
        return time.process_time() - started

    def report(self, fault: str, data: bytes) -> None:
        if fault not in self.faults:
            file = self.kept / f"{self.target.name}.{hashlib.sha256(fault.encode()).hexdigest()[:6]}"
            file.write_bytes(data)
            self.faults[fault] = str(file)

    def _run(self, data: bytes) -> None:
        self._is_running = True
        signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS, _TICK_SECONDS)
        try:
            self.target.run(data, self.scratch)
        finally:
            self._is_running = False
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _sample(self, _: int, frame: FrameType | None) -> None:
        while frame and not frame.f_code.co_filename.startswith(PACKAGE):
            frame = frame.f_back
        if frame:
            self._lines[_place(frame.f_code.co_filename, frame.f_lineno)] += 1
        if self._is_running and time.process_time() - self._run_started > HANG_SECONDS:
            self._is_running = False
            raise _HangError


def _place(file: str, line: int | None) -> str:
    return f"litgit{file.removeprefix(PACKAGE)}:{line}"


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
