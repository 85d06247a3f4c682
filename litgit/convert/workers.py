"""Running jobs in worker processes, so that one which crashes or hangs fails alone.

The standard library's pools lose every running job when one worker dies, and cannot end a single one.
"""

import contextlib
import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any, Generic, TypeVar

from litgit.convert.document import Heartbeat
from litgit.errors import LitgitError, describe_os_error

Job = TypeVar("Job")
Result = TypeVar("Result")

_START = "import sys; sys.path[:] = sys.argv[1:]; from litgit.convert.workers import serve; serve()"
_BEAT_SECONDS = 0.1
_START_SECONDS = 60


@dataclass(frozen=True)
class Failure:
    reason: str


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_in_workers(
    work: Callable[[Job, Heartbeat], Result], jobs: Sequence[Job], *, workers: int, stall_seconds: float
) -> Iterator[tuple[int, Result | Failure]]:
    """Each job's place in `jobs` and its result, as they finish. Jobs start in order."""
    waiting = iter(enumerate(jobs))
    finished: queue.SimpleQueue[tuple[int, Result | Failure] | Exception] = queue.SimpleQueue()
    pool = [_Worker(work, stall_seconds) for _ in range(min(workers, len(jobs)))]
    taking = threading.Lock()

    def feed(worker: _Worker[Job, Result]) -> None:
        try:
            while True:
                with taking:
                    place, job = next(waiting)
                finished.put((place, worker.run(job)))
        except StopIteration:
            worker.close()
        except Exception as error:
            finished.put(error)

    threads = [threading.Thread(target=feed, args=(worker,), daemon=True) for worker in pool]
    try:
        for thread in threads:
            thread.start()
        for _ in jobs:
            yield _next_result(finished, pool)
    finally:
        for worker in pool:
            worker.close()
        for thread in threads:
            if thread.is_alive():
                thread.join()


class _Worker(Generic[Job, Result]):
    """One process at a time; a fresh one follows any that dies."""

    def __init__(self, work: Callable[[Job, Heartbeat], Result], stall_seconds: float) -> None:
        self._work, self._stall_seconds = work, stall_seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline = float("inf")
        self._stalled = self._closed = False
        self._starting = threading.Lock()

    def run(self, job: Job) -> Result | Failure:
        process = self._process or self._start()
        assert process.stdin is not None
        assert process.stdout is not None
        self._deadline = time.monotonic() + max(_START_SECONDS, self._stall_seconds)
        try:
            _send(process.stdin, (self._work, job))
            while (message := pickle.load(process.stdout)) is None:
                self._deadline = time.monotonic() + self._stall_seconds
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            return Failure(self._cause_of_death(process))
        finally:
            self._deadline = float("inf")
        result: Result | Failure = message[0]
        return result

    def end_if_stalled(self) -> None:
        process = self._process
        if process and time.monotonic() > self._deadline:
            self._stalled = True
            _end(process)

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._process:
                _end(self._process)
                self._release(self._process)

    def _start(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise StopIteration
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *map(os.path.abspath, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                process_group=0 if os.name == "posix" else None,
            )
            return self._process

    def _cause_of_death(self, process: subprocess.Popen[bytes]) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(timeout=1)
        _end(process)
        self._release(process)
        stalled, self._stalled = self._stalled, False
        if stalled:
            return f"its converter made no progress for {self._stall_seconds:g} s (limits.stall_seconds in litgit.json)"
        status = process.returncode
        return f"crashed its converter ({signal.strsignal(-status) if status < 0 else f'exit status {status}'})"

    def _release(self, process: subprocess.Popen[bytes]) -> None:
        process.wait()
        for pipe in (process.stdin, process.stdout):
            with contextlib.suppress(OSError):
                assert pipe is not None
                pipe.close()
        self._process = None


def _end(process: subprocess.Popen[bytes]) -> None:
    """A worker leads a process group, so that tesseract or calibre ends with it."""
    if sys.platform != "win32" and process.returncode is None:
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def _next_result(
    finished: "queue.SimpleQueue[tuple[int, Result | Failure] | Exception]", pool: Sequence[_Worker[Job, Result]]
) -> tuple[int, Result | Failure]:
    while True:
        for worker in pool:
            worker.end_if_stalled()
        with contextlib.suppress(queue.Empty):
            result = finished.get(timeout=_BEAT_SECONDS)
            if isinstance(result, Exception):
                raise result
            return result


def serve() -> None:
    """A worker's life. It says None for "still working", and a tuple for a result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    gc.set_threshold(100_000)  # a page is thousands of small objects, and hardly a cycle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get into the answers
    orders: queue.SimpleQueue[tuple[Callable[[Any, Heartbeat], Any], Any]] = queue.SimpleQueue()
    last_beat = 0.0

    def listen() -> None:
        # Also while a job hangs, so that no worker outlives a parent that was killed.
        try:
            while True:
                orders.put(pickle.load(sys.stdin.buffer))
        finally:
            if sys.platform != "win32" and os.getpgrp() == os.getpid():
                os.killpg(os.getpid(), signal.SIGKILL)
            os._exit(1)

    def heartbeat() -> None:
        nonlocal last_beat
        if time.monotonic() - last_beat > _BEAT_SECONDS:
            last_beat = time.monotonic()
            _send(answers, None)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        work, job = orders.get()
        _send(answers, None)
        _send(answers, (_attempt(work, job, heartbeat),))


def _attempt(work: Callable[[Job, Heartbeat], Result], job: Job, heartbeat: Heartbeat) -> Result | Failure:
    try:
        return work(job, heartbeat)
    except LitgitError as error:
        return Failure(str(error))
    except OSError as error:
        return Failure(f"could not be converted: {describe_os_error(error)}")
    except MemoryError:
        return Failure("needs more memory than there is")
    except Exception as error:
        return Failure(f"met a bug in litgit's converter ({type(error).__name__}: {error})")


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
