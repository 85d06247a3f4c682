import os
import signal
import sys
import warnings
from argparse import Namespace
from contextlib import chdir
from pathlib import Path
from threading import Lock

from litgit.cli.output import note
from litgit.corpus.corpus import HalfWrittenWarning, open_corpus
from litgit.errors import LitgitError
from litgit.extras import install_command

_GRACE_SECONDS = 5


def run(arguments: Namespace) -> int:
    try:
        from litgit.agent.mcp.server import CorpusServer
    except ImportError as error:
        if (error.name or "").startswith("litgit"):
            raise
        raise LitgitError(
            f"`litgit mcp` needs version 2 of the MCP SDK, from the extra `mcp` ({error}). "
            f"Install it with: {install_command('mcp')}"
        ) from None
    warnings.simplefilter("ignore", HalfWrittenWarning)  # each reply says so
    project = Path(os.path.expanduser(arguments.folder or ".")).resolve()
    if not project.is_dir():
        raise LitgitError(f"there is no folder {arguments.folder}")
    # A client may start the server anywhere, and the project can name its corpus.
    with chdir(project if arguments.corpus is None else "."):
        corpus = open_corpus(arguments.corpus)
    server = CorpusServer(corpus, write=arguments.write, project=project, max_tokens=arguments.max_tokens)
    note(f"Serving {corpus.root}, {'with writing to findings' if arguments.write else 'read-only'}.")
    if sys.stdin.isatty():
        note("This command is for an MCP client to start, and is waiting for one. Ctrl-C ends it.")
    _end_on_signals(server.turn)
    # While it serves, the SDK points descriptor 1 at standard error, so nothing that git or a hook prints is sent.
    server.run("stdio")
    return 0


def _end_on_signals(turn: Lock) -> None:
    """An exception would wait for the thread that reads standard input. A write under way gets a moment to finish."""

    def end(number: int, _: object) -> None:
        turn.acquire(timeout=_GRACE_SECONDS)
        os._exit(128 + number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, end)
