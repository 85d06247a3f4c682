from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.local import conclude_local
from litgit.cli.output import note
from litgit.sharing.recording import record_texts


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    return conclude_local(arguments, record_texts(corpus, arguments.sources, dry_run=arguments.dry_run, notify=note))
