"""Running litgit in a forked copy of this process, and striking it at a chosen step of its writing.

A step is whatever changes the disk: Python's audit events name each. Forking spares each run the start-up.
"""

import errno
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from litgit.cli import main

Kind = Literal["kill", "kill-group", "ctrl-c", "full-disk"]
_CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.link", "os.symlink", "os.truncate")
_CHANGING_GIT = {"update-index", "commit", "switch", "write-tree", "index-pack"}
_COMMANDS = ("import_", "commit", "list_", "check", "rename", "merge", "remove", "convert", "claim_add")


@dataclass(frozen=True)
class Fault:
    kind: Kind
    step: int
    delay: float = 0  # lets the step begin, so that the blow falls inside git or the hook


@dataclass(frozen=True)
class Ended:
    status: int
    printed: str
    said: str
    steps: list[str]
    conversions: int  # that were finished in the process itself; see `convert_in_process`

    @property
    def answer(self) -> Any:
        return json.loads(self.printed)


def prepare_process(home: Path) -> None:
    """Cut git off from the machine's settings, and load what every run will need."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "LIT"))]:
        del os.environ[name]
    (home / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n[gc]\nauto = 0\n")
    os.environ.update(GIT_CONFIG_GLOBAL=str(home / "gitconfig"), GIT_CONFIG_NOSYSTEM="1")
    heavy = ("git.cmd", "filelock", "jsonschema_rs", "yaml", "tqdm", "litgit.convert.identity", "litgit.convert.plain")
    for name in (*heavy, "litgit.cli.parsing", *(f"litgit.cli.commands.{name}" for name in _COMMANDS)):
        import_module(name)


def convert_in_process() -> None:
    """In place of workers, so that their steps are struck too, and their conversions can be counted."""

    def run_in_workers(work: Any, jobs: Sequence[Any], **_: object) -> Any:
        for place, job in enumerate(jobs):
            result = work(job, lambda: None)
            sys.audit("faulting.converted")
            yield place, result

    vars(import_module("litgit.importing.batches"))["run_in_workers"] = run_in_workers


class Running:
    def __init__(self, folder: Path, words: Sequence[str | Path], fault: Fault | None = None) -> None:
        self._files = [tempfile.TemporaryFile() for _ in range(3)]  # noqa: SIM115
        sys.stdout.flush()
        self._pid = os.fork()
        if self._pid == 0:
            status = 70
            try:
                status = self._live(folder, list(map(str, words)), fault)
                sys.stdout.flush()
            finally:
                os._exit(status)

    def is_alive(self) -> bool:
        return os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None

    def wait(self) -> Ended:
        status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        printed, said, log = (os.pread(file.fileno(), 1 << 24, 0).decode() for file in self._files)
        for file in self._files:
            file.close()
        require(status != 70 and "Traceback" not in said and "a bug in litgit" not in said, said)
        lines = log.splitlines()
        return Ended(status, printed, said, [line for line in lines if line], lines.count(""))

    def _live(self, folder: Path, words: list[str], fault: Fault | None) -> int:
        os.setsid()
        os.chdir(folder)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.dup2(self._files[0].fileno(), 1)
        os.dup2(self._files[1].fileno(), 2)
        sys.dont_write_bytecode = True
        log, taken = self._files[2].fileno(), -1

        def watch(event: str, arguments: tuple[Any, ...]) -> None:
            nonlocal taken
            if event == "faulting.converted":
                os.write(log, b"\n")
            elif step := _step(event, arguments):
                taken += 1
                os.write(log, f"{step}\n".encode())
                if fault and taken == fault.step:
                    _strike(fault, event, arguments)

        sys.addaudithook(watch)
        return main(words)


def litgit(folder: Path, *words: str | Path, fault: Fault | None = None) -> Ended:
    return Running(folder, words, fault).wait()


def succeed(folder: Path, *words: str | Path) -> Ended:
    ended = litgit(folder, *words)
    require(ended.status == 0, f"litgit {words} ended with {ended.status}: {ended.printed}{ended.said}")
    return ended


def git(folder: Path, *words: str) -> str:
    done = subprocess.run(["git", *words], cwd=folder, capture_output=True, text=True)
    require(done.returncode == 0, f"git {words} failed: {done.stdout}{done.stderr}")
    return done.stdout


def require_sound(corpus: Path) -> None:
    """git's objects are whole, and nothing of an unfinished command lies about."""
    require(not git(corpus, "fsck", "--strict", "--no-dangling"), "git fsck complains")
    patterns = (".git/*.lock", ".git/refs/heads/*.lock", ".git/litgit-*", ".litgit/staging", ".litgit/scratch")
    left = [path for pattern in (*patterns, ".litgit/journal*", "pdfs/.*.new") for path in corpus.glob(pattern)]
    require(not left, f"left behind: {left}")


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise AssertionError(complaint)


def write_paper(path: Path, title: str, *sentences: str) -> Path:
    path.write_text(
        "\n".join(["---", f"title: {title}", "author: Holm, Karin", "year: 1998", "---", "", *sentences, ""])
    )
    return path


def _step(event: str, arguments: tuple[Any, ...]) -> str | None:
    if event == "subprocess.Popen":
        return next((f"git {word}" for word in arguments[1] if word in _CHANGING_GIT), None)
    if event == "open" and not isinstance(arguments[0], int) and arguments[2] & os.O_CREAT:
        return None if os.path.isdir(arguments[0]) else f"open {arguments[0]}"  # a folder, for a file with no name
    if event not in _CHANGES:
        return None
    # Making a folder that is there, or deleting a file that is not, changes nothing.
    if event in ("os.mkdir", "os.remove") and os.path.isabs(arguments[0]):
        return None if os.path.lexists(arguments[0]) == (event == "os.mkdir") else f"{event} {arguments[0]}"
    return f"{event} {arguments[0]}"


def _strike(fault: Fault, event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not fault.delay:
        # The worst moment: the file is there, and empty.
        os.close(os.open(arguments[0], arguments[2], 0o644))
    if fault.kind == "full-disk":
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def send() -> None:
        number = signal.SIGINT if fault.kind == "ctrl-c" else signal.SIGKILL
        os.kill(os.getpid() if fault.kind == "kill" else 0, number)

    if fault.delay:
        threading.Timer(fault.delay, send).start()
    else:
        send()
        time.sleep(60)  # the signal ends it
