"""Running programs and comparing their times."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

LITGIT = (sys.executable, "-P", "-m", "litgit")
ENVIRONMENT = {
    **os.environ,
    **{f"GIT_{role}_{part}": "bench@example.org" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "gc.auto",
    "GIT_CONFIG_VALUE_0": "0",
}


def new_corpus(folder: Path) -> Path:
    seconds(folder.parent, *LITGIT, "init", folder)
    return folder


def compare(label: str, ours: Callable[[int], float], theirs: Callable[[int], float], turns: int = 9) -> None:
    """The two take turns, so that a busy moment slows both."""
    pairs = [(ours(turn), theirs(turn)) for turn in range(turns)]
    mine, peer = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"{statistics.median(a / b for a, b in pairs):6.2f}  {label} ({mine:.3f} s / {peer:.3f} s)")


def seconds(folder: Path, *command: str | Path, statuses: tuple[int, ...] = (0,)) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode not in statuses:
        sys.exit(f"{command[0]} exited with {done.returncode}: {done.stderr.decode(errors='replace')}")
    return time.perf_counter() - start
