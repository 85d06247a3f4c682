from argparse import ArgumentParser

from litgit.cli.options.common import add_some_or_all

DETAILS = "Whoever can read what you push can then read them. Make sure that you may share them."
EXAMPLES = ("holm_1998", "--all --dry-run")


def add_arguments(parser: ArgumentParser) -> None:
    add_some_or_all(parser)
