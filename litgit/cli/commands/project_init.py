from argparse import Namespace

from litgit.cli.commands import corpus_if_any
from litgit.cli.commands.project import change_as_json
from litgit.cli.output import nearby, note, print_json, say
from litgit.project.changing import init_project


def run(arguments: Namespace) -> int:
    corpus = corpus_if_any(arguments)
    change = init_project(corpus, name=arguments.name)
    if arguments.json:
        print_json(change_as_json(change))
    elif change.created:
        say(f"Made {nearby(change.path)}, which is yours to commit. Next: litgit project suggest")
    else:
        say(f"{nearby(change.path)} is there already, and was left as it is.")
    if corpus is None:
        note("No corpus was found. Name one in the file's literature_dir, or in $LITGIT_CORPUS.")
    return 0
