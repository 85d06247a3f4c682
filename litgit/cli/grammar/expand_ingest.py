from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE
from litgit.cli.options.expanding import add_importing, add_stage_options

DETAILS = (
    "[x] looks for an open copy at arXiv, PubMed Central, the open-access addresses and their "
    "landing pages, and takes only a PDF of the right work. What cannot be had, and [s], become "
    "stubs. The exit status is 1 if nothing is marked, or if a service could not be asked: those "
    "rows keep their marks, and the next run goes on."
)
EXAMPLES = ("", "--branch more-tides", "--retry-stubs", "--retry-stubs holm_1998")


def add_arguments(parser: ArgumentParser) -> None:
    again = f"look again for the texts of these stubs, or of all, and leave the queue alone; each is {SOURCE}"
    parser.add_argument("--retry-stubs", nargs="*", metavar="SOURCE", help=again)
    add_importing(parser)
    add_stage_options(parser)
