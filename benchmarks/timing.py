"""Running programs, and taking their time and memory. It needs `wait4`, so it does not run on Windows."""

import contextlib
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
_SCRIPT = shutil.which("litgit", path=sysconfig.get_path("scripts"))
LITGIT = (_SCRIPT,) if _SCRIPT else (sys.executable, "-P", "-m", "litgit")
ENVIRONMENT = {
    **os.environ,
    **{f"GIT_{role}_{part}": "bench@example.org" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "gc.auto",
    "GIT_CONFIG_VALUE_0": "0",
}
# Without the user's own settings, which could switch on an embedding model or point at another corpus.
_DEFAULTS = {name: value for name, value in ENVIRONMENT.items() if not name.startswith(("LITGIT_", "PAPIS_", "RIPG"))}
SEES_PROCESS_TREES = all(Path("/proc/self", name).exists() for name in ("smaps_rollup", f"task/{os.getpid()}/children"))
_SECONDS_BETWEEN_SAMPLES = 0.05
_SAMPLING_SHARE_OF_A_CORE = 0.02
# A child's peak memory starts at its parent's, so each command is started by a parent that holds next to nothing.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
figures = os.waitstatus_to_exitcode(status), time.perf_counter() - start, sum(usage[:2]), usage.ru_maxrss
with open(sys.argv[1], "w") as file:
    print(*figures, file=file)
"""


class WrongAnswerError(Exception):
    """A command failed or did not do its job, so its time means nothing."""


@dataclass(frozen=True)
class Run:
    command: str
    status: int
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str
    notes: str  # its standard error

    def saying(self, *parts: str) -> "Run":
        """This run, if it printed all of these, in any case."""
        printed = (self.output + self.notes).lower()
        for part in parts:
            require(part.lower() in printed, f"`{self.command}` did not print {part!r}, but: {self.output[-500:]}")
        return self


@dataclass(frozen=True)
class Result:
    """Runs of litgit, each with the run of its peer that came next, if it has a peer."""

    ours: Sequence[Run]
    theirs: Sequence[Run] = ()

    @property
    def seconds(self) -> float:
        return statistics.median(run.seconds for run in self.ours)

    @property
    def peer_seconds(self) -> float:
        return statistics.median(run.seconds for run in self.theirs)

    @property
    def ratio(self) -> float:
        return statistics.median(a.seconds / b.seconds for a, b in zip(self.ours, self.theirs, strict=True))

    @property
    def megabytes(self) -> float:
        return max(run.megabytes for run in self.ours)


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise WrongAnswerError(complaint)


def new_corpus(folder: Path) -> Path:
    run(folder.parent, *LITGIT, "init", folder)
    return folder


def in_turns(turns: int, ours: Callable[[int], Run], theirs: Callable[[int], Run]) -> Result:
    """The two take turns, so that a busy moment slows both."""
    pairs = [(ours(turn), theirs(turn)) for turn in range(turns)]
    return Result([mine for mine, _ in pairs], [peer for _, peer in pairs])


def run(
    folder: Path, *command: str | Path, statuses: tuple[int, ...] = (0,), variables: Mapping[str, str] | None = None
) -> Run:
    """Its memory is the most that the command and its descendants held at once, or else the peak of the largest."""
    shown = shlex.join([Path(command[0]).name, *map(str, command[1:8])])
    with tempfile.TemporaryDirectory() as scratch:
        figures, output, errors = (Path(scratch, name) for name in ("figures", "output", "errors"))
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            launcher = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _LAUNCHER, figures, *command],
                cwd=folder,
                env={**_DEFAULTS, "LITGIT_OFFLINE": "1", **(variables or {})},
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            )
            together = _watch(launcher)
        printed, complaints = (path.read_text("utf-8", "replace") for path in (output, errors))
        require(launcher.returncode == 0, f"`{shown}` could not be run: {complaints[-500:]}")
        status, seconds, cpu_seconds, largest = map(float, figures.read_text().split())
    require(status in statuses, f"`{shown}` exited with {status:.0f}: {printed[-500:]}{complaints[-1000:]}")
    largest *= 1 if sys.platform == "darwin" else 1024
    return Run(shown, int(status), seconds, cpu_seconds, max(largest, together) / 1e6, printed, complaints)


def _watch(launcher: "subprocess.Popen[bytes]") -> int:
    """Waits for it to end. Returns the most bytes that several of its descendants were seen to hold together."""
    most = 0
    while launcher.poll() is None:
        start = time.process_time()
        if len(family := list(_descendants(launcher.pid))) > 1:
            most = max(most, sum(map(_share_of_memory, family)))
        pause = max(_SECONDS_BETWEEN_SAMPLES, (time.process_time() - start) / _SAMPLING_SHARE_OF_A_CORE)
        with contextlib.suppress(subprocess.TimeoutExpired):
            launcher.wait(pause)
    return most


def _descendants(parent: int, parents_sizes: str = "") -> Iterator[int]:
    with contextlib.suppress(OSError):  # a process may end at any moment
        for listing in Path(f"/proc/{parent}/task").glob("*/children"):
            for child in map(int, listing.read_text().split()):
                sizes = Path(f"/proc/{child}/statm").read_text()
                # After `vfork`, until it starts its own program, a child shows its parent's memory as its own.
                if sizes != parents_sizes:
                    yield child
                yield from _descendants(child, sizes)


def _share_of_memory(process: int) -> int:
    """In bytes. A page is divided among those that share it, as forked workers do with most of theirs."""
    with contextlib.suppress(OSError):
        if share := re.search(r"^Pss: +(\d+) kB", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE):
            return int(share[1]) * 1024
    return 0
