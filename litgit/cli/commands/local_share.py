from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.local import conclude_local, names_or_all
from litgit.cli.output import note
from litgit.sharing.moving import share_texts


def run(arguments: Namespace) -> int:
    names = names_or_all(arguments)
    return conclude_local(
        arguments, share_texts(corpus_to_write(arguments), names, dry_run=arguments.dry_run, notify=note)
    )
