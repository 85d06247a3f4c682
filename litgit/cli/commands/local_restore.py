from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.local import conclude_local
from litgit.cli.inputs.reading import read_options
from litgit.cli.output import note
from litgit.cli.prompting import progress_bar
from litgit.sharing.restoring import RestoreOptions, restore_texts


def run(arguments: Namespace) -> int:
    corpus, names = corpus_to_write(arguments), arguments.sources or None
    options = RestoreOptions(
        reading=read_options(arguments), force=arguments.force, dry_run=arguments.dry_run, jobs=arguments.jobs
    )
    with progress_bar("Converting") as progress:
        report = restore_texts(corpus, names, options, progress=progress, notify=note)
    return conclude_local(arguments, report)
