"""What is done in one way on Linux and macOS, and in another on Windows.

The hook loads this file, so it imports little. Each function asks `sys.platform` when it is called, which lets a test
take the other way.
"""

import contextlib
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subprocess import Popen

# About two seconds in all. A virus scanner or another command's read lets go far sooner.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


def replace_file(new: str | os.PathLike[str], old: str | os.PathLike[str]) -> None:
    """`os.replace`, for a file or folder. Windows refuses it while anyone has either open, so there it waits."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        try:
            return os.replace(new, old)
        except PermissionError:
            time.sleep(pause)
    return os.replace(new, old)


def end_with_children(process: "Popen[bytes]") -> None:
    """Kill a process, and those that it started. Outside Windows it must lead a process group."""
    if process.returncode is not None:  # its number may be another's by now
        return
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import subprocess

            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
        else:
            import signal

            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def split_command(command: str) -> list[str]:
    """The words of a command that a user wrote. On Windows a backslash is part of a path. May raise ValueError."""
    import shlex

    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""
    return list(lexer)


def find_shell() -> str | None:
    """`sh`. Git for Windows brings one, but puts only its `cmd` folder on the PATH."""
    import shutil

    git = shutil.which("git")
    beside_git = os.path.join(os.path.dirname(os.path.dirname(git)), "bin") if git else ""
    return shutil.which("sh") or shutil.which("sh", path=beside_git)


def expand_wildcards(paths: list[str]) -> list[str]:
    """Windows shells leave `*.pdf` to the program. No name there holds `*` or `?`, but many hold brackets."""
    if sys.platform != "win32":
        return paths
    import glob

    def matches(path: str) -> list[str]:
        return sorted(glob.glob(path.replace("[", "[[]"))) if "*" in path or "?" in path else []

    return [name for path in paths for name in matches(path) or [path]]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """A copy would wait for ever for a lock that another thread held. macOS's own libraries start threads unseen."""
    try:
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False
