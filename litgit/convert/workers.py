"""Running jobs in worker processes, so that one which crashes or hangs fails alone.

The standard library's pools lose every running job when one worker dies, and cannot end a single one.
"""

import contextlib
import gc
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, Generic, TypeVar

from litgit.convert.document import Heartbeat
from litgit.convert.worker_start import FreshProcess, WorkerProcess, forked_process
from litgit.errors import LitgitError, describe_os_error
from litgit.system import usable_cores

Job = TypeVar("Job")
Result = TypeVar("Result")

_BEAT_SECONDS = 0.1
_START_SECONDS = 60
_spares: list[WorkerProcess] = []


@dataclass(frozen=True)
class Failure:
    reason: str


@contextlib.contextmanager
def spare_worker(warm_up: Callable[[], object]) -> Iterator[None]:
    """Start a worker now, for the next `run_in_workers` to take over, if that costs nothing but an idle core."""
    if usable_cores() > 1 and (process := forked_process(partial(serve, warm_up))):
        _spares.append(process)
    try:
        yield
    finally:
        while _spares:
            _dismiss(_spares.pop())


def run_in_workers(
    work: Callable[[Job, Heartbeat], Result],
    jobs: Sequence[Job],
    *,
    workers: int,
    stall_seconds: float,
    meanwhile: Callable[[], object] | None = None,
) -> Iterator[tuple[int, Result | Failure]]:
    """Each job's place in `jobs` and its result, as they finish. Jobs start in order.

    `meanwhile` is called once the workers are busy.
    """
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
        for worker in pool:
            worker.fork_if_safe()
        for thread in threads:
            thread.start()
        if meanwhile:
            meanwhile()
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
        self._process: WorkerProcess | None = None
        self._deadline = float("inf")
        self._stalled = self._closed = False
        self._starting = threading.Lock()

    def fork_if_safe(self) -> None:
        self._process = _spares.pop() if _spares else forked_process(serve)

    def run(self, job: Job) -> Result | Failure:
        process = self._process or self._start()
        self._deadline = time.monotonic() + max(_START_SECONDS, self._stall_seconds)
        try:
            _send(process.orders, (self._work, job))
            while (message := pickle.load(process.answers)) is None:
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
            process.end()

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._process:
                _dismiss(self._process)
                self._process = None

    def _start(self) -> WorkerProcess:
        with self._starting:
            if self._closed:
                raise StopIteration
            self._process = FreshProcess()
            return self._process

    def _cause_of_death(self, process: WorkerProcess) -> str:
        process.wait(1)
        _dismiss(process)
        self._process = None
        stalled, self._stalled = self._stalled, False
        if stalled:
            return f"its converter made no progress for {self._stall_seconds:g} s (limits.stall_seconds in litgit.json)"
        status = process.wait() or 0
        return f"crashed its converter ({signal.strsignal(-status) if status < 0 else f'exit status {status}'})"


def _dismiss(process: WorkerProcess) -> None:
    process.end()
    process.wait()
    for pipe in (process.orders, process.answers):
        with contextlib.suppress(OSError):
            pipe.close()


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


def serve(warm_up: Callable[[], object] | None = None) -> None:
    """A worker's life. It says None for "still working", and a tuple for a result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    gc.set_threshold(100_000)  # a page is thousands of small objects, and hardly a cycle
    given, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get into the answers
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, loading a library waits for any read of this to end
    orders: queue.SimpleQueue[tuple[Callable[[Any, Heartbeat], Any], Any]] = queue.SimpleQueue()
    last_beat = 0.0

    def listen() -> None:
        # Also while a job hangs, so that no worker outlives a parent that was killed.
        try:
            while True:
                orders.put(pickle.load(given))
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
    if warm_up:
        with contextlib.suppress(Exception):  # a job meets the same fault, and tells it
            warm_up()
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
