from argparse import ArgumentParser

from litgit.cli.options.claims import add_writing
from litgit.cli.options.common import SOURCE

DETAILS = (
    "Drafts each from the abstract and the sections, marked as a draft, and assigns sources "
    "to traditions. What a person has written is never changed."
)
EXAMPLES = ("", "holm_1998 --card")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all)")
    parser.add_argument("--card", action="store_true", help="start a card for each source named")
    add_writing(parser)
