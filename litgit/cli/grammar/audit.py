from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, add_jobs

DETAILS = (
    "Reports lost pages, words and symbols, and what it could not check. The exit status "
    "is 0 only if every text was checked, and none has lost anything."
)
EXAMPLES = ("", "holm_1998 --all-losses")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all)")
    parser.add_argument(
        "-v",
        "--all-losses",
        "--verbose",
        action="store_true",
        help="show every line with lost words, not only the first",
    )
    parser.add_argument("--password", help="open locked PDFs with this")
    add_jobs(parser)
