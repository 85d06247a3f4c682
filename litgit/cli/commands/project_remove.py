from argparse import Namespace

from litgit.cli.commands import corpus_if_usable
from litgit.cli.commands.project import change_as_json, print_change
from litgit.cli.output import print_json, say_lines
from litgit.project.changing import remove_from_project


def run(arguments: Namespace) -> int:
    # The corpus only tells which entry a key or an alias means, so it need not be cloned yet.
    change = remove_from_project(corpus_if_usable(arguments), arguments.sources, dry_run=arguments.dry_run)
    if arguments.json:
        print_json({**change_as_json(change), "dry_run": arguments.dry_run})
        return 0
    if change.diff and not arguments.dry_run:  # the curation may never have been committed
        say_lines(change.diff)
    print_change(change, dry_run=arguments.dry_run)
    return 0
