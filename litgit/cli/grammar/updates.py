from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE
from litgit.cli.options.expanding import add_stage_options

DETAILS = (
    "Asks the services afresh, and records what they say in each record, in one commit. `check`, "
    "`cite` and every search then warn of a retracted work. The exit status is 1 if a work is "
    "retracted, or could not be checked: that is never shown as clean."
)
EXAMPLES = ("", "holm_1998 --json", "--fill")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all)")
    parser.add_argument("--fill", action="store_true", help="instead, complete records from their DOIs or titles")
    add_stage_options(parser)
