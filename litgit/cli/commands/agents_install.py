from argparse import Namespace

from litgit.agent.installing import install_skills
from litgit.cli.commands.agents import named_corpus, print_changes


def run(arguments: Namespace) -> int:
    report = install_skills(
        arguments.names,
        arguments.folder,
        around=named_corpus(arguments),
        force=arguments.force,
        dry_run=arguments.dry_run,
    )
    return print_changes(report, arguments, "replace")
