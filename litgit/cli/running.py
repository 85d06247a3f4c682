"""Running one command, and turning whatever stops it into a message and an exit status."""

import contextlib
import gc
import os
import signal
import sys
import warnings
from argparse import Namespace
from importlib import import_module
from typing import NoReturn

from litgit.cli import INTERRUPTED, READING_ALL
from litgit.cli.output import note, print_json, tell_recovery
from litgit.cli.output.console import is_closed_pipe, prepare_streams
from litgit.errors import LitgitError, NotFoundError, describe_os_error

_NOT_FOUND = 1
_COULD_NOT = 2
_NEVER_COMMITTING = set(READING_ALL) - {"list"}  # `list --pick` imports


def run(words: list[str], *, is_whole_process: bool) -> int:
    wants_json = "--json" in words[: words.index("--") if "--" in words else None]
    try:
        _prepare_process()
        from litgit.cli.parsing import parse_arguments  # here, so that an early Ctrl-C leaves no traceback

        arguments = parse_arguments(words)
        tell_recovery(_recover(arguments))
        # Each command loads only what it needs: the hook runs at every commit.
        status: int = import_module(f"litgit.cli.commands.{arguments.module}").run(arguments)
        sys.stdout.flush()
        if is_whole_process:
            gc.freeze()  # the process is about to end, and Python would search all its objects for garbage
    except KeyboardInterrupt:
        with contextlib.suppress(KeyboardInterrupt, OSError):  # pressed again, or the terminal is gone
            waiting = "; `litgit status` says whether a commit is waiting"
            _fail(
                f"interrupted. Nothing is lost{'' if words and words[0] in _NEVER_COMMITTING else waiting}.", wants_json
            )
        return INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):
            # The reader has seen enough. Python would otherwise complain again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 128 + 13
        _fail(_without_typed_secrets(_describe(error), words), wants_json)
        return _NOT_FOUND if isinstance(error, NotFoundError) else _COULD_NOT
    return status


def _recover(arguments: Namespace) -> list[str]:
    """No command reads a half-written corpus in silence. The hook reads only what is staged, and is left alone."""
    # The MCP server says so in each reply, and leaves another command's work to the person.
    if getattr(arguments, "staged", False) or arguments.module in ("completion", "init", "mcp"):
        return []
    from litgit.corpus.corpus import HALF_WRITTEN, HalfWrittenWarning, locate_corpus

    warnings.simplefilter("ignore", HalfWrittenWarning)
    try:
        corpus = locate_corpus(arguments.corpus)
    except (LitgitError, OSError):  # the command says so, if it needs one
        return []
    if not corpus.is_half_written:
        if arguments.module.removesuffix("_") in READING_ALL:
            from litgit.corpus.survey import begin_surveys

            begin_surveys(os.fspath(corpus.root))
        return []
    from litgit.corpus.survey import drop_surveys

    drop_surveys()
    # git sets the variable for its hooks and merge drivers, under which the work tree is git's to change.
    if getattr(arguments, "dry_run", False) or "GIT_EXEC_PATH" in os.environ:
        return [f"Another command has not finished writing; `litgit commit` sees to that. {HALF_WRITTEN}"]
    from litgit.corpus.writes.finishing import recover

    return recover(corpus)


def _prepare_process() -> None:
    # A corpus must not supply a program: not through `.` in the PATH, nor where Windows looks here first.
    if "PATH" in os.environ:
        os.environ["PATH"] = os.pathsep.join(filter(os.path.isabs, os.get_exec_path())) or os.defpath
    if sys.platform == "win32":
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    prepare_streams()
    # A catalog is many small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(200_000)
    with contextlib.suppress(ValueError):  # only the main thread may
        signal.signal(signal.SIGTERM, _interrupt)
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # not under nohup
            signal.signal(signal.SIGHUP, _interrupt)


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


def _fail(message: str, wants_json: bool) -> None:
    note(f"litgit: {message}")
    if wants_json:
        with contextlib.suppress(OSError):
            print_json({"error": message})


def _without_typed_secrets(message: str, words: list[str]) -> str:
    for word in words:
        if "://" in word:
            from litgit.fetching.redacting import without_secrets

            message = message.replace(word, without_secrets(word))
    return message


def _describe(error: Exception) -> str:
    if isinstance(error, LitgitError):
        return str(error)
    if isinstance(error, OSError):
        return (
            f"{os.fsdecode(error.filename)}: {describe_os_error(error)}" if error.filename else describe_os_error(error)
        )
    import tempfile
    import traceback

    message = f"this is a bug in litgit ({type(error).__name__}: {error})."
    with (
        contextlib.suppress(OSError),
        tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="litgit-", suffix=".log", delete=False) as log,
    ):
        log.write("".join(traceback.format_exception(error)).encode(errors="backslashreplace").decode())
        message += f" The details for a report are in {log.name}"
    return message
