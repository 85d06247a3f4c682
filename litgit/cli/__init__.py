"""The command line: parse, call the library, render. This is the only layer that prints."""

import os
import sys
from collections.abc import Sequence

__all__ = ["main"]

INTERRUPTED = 130
# These look at every source, and write none.
READING_ALL = ("find", "search", "list", "show", "toc", "read", "status")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        # Most often the corpus is the working directory. Other cores can then look at it while this one loads litgit.
        if words and words[0] in READING_ALL and not any(word.startswith("--corpus") for word in words):
            from litgit.corpus.survey import begin_surveys

            begin_surveys(_working_directory())
        from litgit.cli.running import run
    except KeyboardInterrupt:
        return INTERRUPTED
    try:
        return run(words, is_whole_process=argv is None)
    finally:
        # A program that calls again must not be answered from what was seen now.
        if argv is not None and (survey := sys.modules.get("litgit.corpus.survey")):
            survey.drop_surveys()


def _working_directory() -> str:
    try:
        return os.getcwd()
    except OSError:  # the command says so, if it needs one
        return os.curdir
