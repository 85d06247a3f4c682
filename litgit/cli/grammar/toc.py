from argparse import ArgumentParser

from litgit.cli.options.books import add_library
from litgit.cli.options.common import add_source, at_least

DETAILS = "A section's figures include its subsections."
EXAMPLES = ("holm_1998", "holm_1998 --chunks")


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    add_library(parser)
    parser.add_argument("--depth", type=at_least(1), metavar="N", help="list only so many levels")
    parser.add_argument("--chunks", action="store_true", help="list the chunks, of at most 4,000 lines, instead")
