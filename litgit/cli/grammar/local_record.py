from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, add_dry_run

DETAILS = (
    "Until then the text differs from its record, and is not searched. Locations of quotes "
    "are carried over. A text that no longer bears out a quote is refused."
)
EXAMPLES = ("holm_1998",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCE)
    add_dry_run(parser)
