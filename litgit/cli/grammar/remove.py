from argparse import SUPPRESS, ArgumentParser

from litgit.cli.options.common import SOURCE, add_dry_run

DETAILS = (
    "Refused while something refers to one of them. A tombstone stays, so that importing the work again "
    "does not bring it back. Originals are never deleted."
)
EXAMPLES = ('holm1998 --reason "off topic"',)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCE)
    parser.add_argument("--reason", metavar="TEXT", help="why; the tombstone keeps it")
    parser.add_argument("-y", "--yes", action="store_true", help=SUPPRESS)  # scripts pass it, but nothing is asked
    add_dry_run(parser)
