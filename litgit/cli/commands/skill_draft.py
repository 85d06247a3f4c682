"""`litgit skill draft`."""

from argparse import Namespace

from litgit.cli.commands import corpus_if_any
from litgit.cli.drafting import draft_with_consent
from litgit.libraries.layout import open_library


def run(arguments: Namespace) -> int:
    corpus = corpus_if_any(arguments)
    return draft_with_consent(open_library(arguments.library, corpus.root if corpus else None), corpus, arguments)
