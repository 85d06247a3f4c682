"""One module for each command. Its `run` takes the parsed arguments and returns the exit status."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.cli.output import nearby, note
from litgit.corpus.corpus import Corpus, NoCorpusError, open_corpus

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


def services_for(corpus: Corpus, arguments: Namespace) -> "Services":
    from litgit.services.hub import Services

    return Services(corpus, offline=arguments.offline, refresh=getattr(arguments, "refresh", False), notify=note)
