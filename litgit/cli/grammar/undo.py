from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run

DETAILS = "Makes a new commit, and never rewrites history. Your own commits stay. Run again, it goes one further back."
EXAMPLES = ("", "--dry-run")


def add_arguments(parser: ArgumentParser) -> None:
    add_dry_run(parser)
