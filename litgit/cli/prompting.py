"""What happens only on a terminal: questions and progress bars. Both use standard error, so results can be piped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from litgit.text.wording import printable

if TYPE_CHECKING:
    from tqdm import tqdm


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
