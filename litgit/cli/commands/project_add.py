from argparse import Namespace

from litgit.cli.commands.project import change_as_json, print_change
from litgit.cli.output import print_json
from litgit.corpus.corpus import open_corpus
from litgit.project.changing import Addition, add_to_project


def run(arguments: Namespace) -> int:
    additions = [Addition(name, arguments.reason) for name in arguments.sources]
    change = add_to_project(open_corpus(arguments.corpus), additions, dry_run=arguments.dry_run)
    if arguments.json:
        print_json({**change_as_json(change), "dry_run": arguments.dry_run})
    else:
        print_change(change, dry_run=arguments.dry_run)
    return 0
