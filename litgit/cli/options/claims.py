"""The options that the `claim` commands share."""

from argparse import ArgumentParser


def add_writing(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--dry-run", action="store_true", help="show the result, but change nothing")
    parser.add_argument("--no-commit", action="store_true", help="write the files, and leave them for `litgit commit`")


def add_finding(parser: ArgumentParser) -> None:
    parser.add_argument("finding", metavar="FINDING", help="its name, the start of that, its path or its claim")
