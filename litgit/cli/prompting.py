"""What happens only on a terminal: questions and progress. Both use standard error, so results can be piped."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from litgit.text.wording import printable

if TYPE_CHECKING:
    from tqdm import tqdm

_PATIENCE_SECONDS = 2.0


def can_prompt() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: str) -> str:
    print(printable(question), end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if not answer:  # Ctrl-D agrees to nothing
        raise KeyboardInterrupt
    return answer.strip()


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N]").lower() in ("y", "yes")


@contextmanager
def progress_bar(activity: str, unit: str = "files") -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    bars: list[tqdm[Any]] = []

    def advance(done: int, total: int) -> None:
        from tqdm import tqdm  # slow to load, and a warm search shows no bar

        if not bars:
            bars.append(tqdm(total=total, desc=activity, unit=f" {unit}", leave=False, smoothing=0))
        bars[0].update(done - bars[0].n)
        if done == total:
            bars[0].close()

    try:
        yield advance
    finally:
        for bar in bars:
            bar.close()


@contextmanager
def saying_if_slow(activity: str) -> Iterator[None]:
    """For work whose steps cannot be counted. A timer thread would make forking unsafe, so this uses a signal."""
    if sys.platform == "win32" or not sys.stderr.isatty():
        yield
        return
    # Not `print`, which may be what the signal interrupts.
    before = signal.signal(signal.SIGALRM, lambda *_: os.write(sys.stderr.fileno(), f"Still {activity}...\n".encode()))
    signal.setitimer(signal.ITIMER_REAL, _PATIENCE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
