from argparse import ArgumentParser

from litgit.cli.options.originals import add_copy

DETAILS = "A fresh clone has no originals. The exit status is 1 if some are still missing."
EXAMPLES = ("~/papers ~/Downloads",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="DIR", help="where to look, subfolders included")
    add_copy(parser)
