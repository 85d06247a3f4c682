"""The options that the `claim` commands share."""

from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run, add_no_commit


def add_writing(parser: ArgumentParser) -> None:
    add_dry_run(parser)
    add_no_commit(parser)


def add_finding(parser: ArgumentParser) -> None:
    parser.add_argument("finding", metavar="FINDING", help="its name, the start of that, its path or its claim")
