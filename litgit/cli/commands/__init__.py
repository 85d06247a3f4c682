"""One module for each command. Its `run` takes the parsed arguments and returns the exit status.

A flag that gives a command another job has a module too, such as `check_fix`.
"""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.cli.output import nearby, note
from litgit.corpus.corpus import Corpus, NoCorpusError, open_corpus
from litgit.errors import LitgitError

if TYPE_CHECKING:
    from litgit.services.hub import Services


def corpus_to_write(arguments: Namespace) -> Corpus:
    """Says which corpus it is, where it was neither named nor stood in."""
    corpus = open_corpus(arguments.corpus)
    if arguments.corpus is None and not Path.cwd().is_relative_to(corpus.root):
        note(f"Using the corpus in {nearby(corpus.root)}")
    return corpus


def corpus_if_any(arguments: Namespace) -> Corpus | None:
    """For a command that needs none. One that was named must be there."""
    try:
        return open_corpus(arguments.corpus)
    except NoCorpusError:
        if arguments.corpus is not None:
            raise
        return None


def corpus_if_usable(arguments: Namespace, find: Callable[[str | None], Corpus] = open_corpus) -> Corpus | None:
    """As `corpus_if_any`, but it goes on too where those nearby are several, or broken."""
    try:
        return find(arguments.corpus)
    except LitgitError:
        if arguments.corpus is not None:
            raise
        return None


def services_for(corpus: Corpus, arguments: Namespace) -> "Services":
    from litgit.services.hub import Services

    return Services(corpus, offline=arguments.offline, refresh=getattr(arguments, "refresh", False), notify=note)
