from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, at_least

DETAILS = (
    "Uses $LITGIT_VIEWER, in which {file} and {page} may stand. Without it, uses the "
    "system's opener, or for a page a known viewer that is installed."
)
EXAMPLES = ("holm_1998", "holm_1998 --page 12", "holm_1998:L120", "holm_1998 --print")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=f"{SOURCE}; or a location, id:L120")
    parser.add_argument("-p", "--page", type=at_least(1), metavar="N", help="the file's page, counted from 1")
    parser.add_argument("--print", action="store_true", help="print the original's path, and open nothing")
