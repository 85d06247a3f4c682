from argparse import ArgumentParser

from litgit.cli.options.books import BOOK, add_book_inputs, add_mode
from litgit.cli.options.common import add_dry_run

DETAILS = (
    "Writes full_text.txt and metadata.json. A folder or a git repository that declares an "
    "order (Sphinx, Jupyter Book, mdBook or MkDocs) is one book; any other folder is many. "
    "The other skill commands take the work folder in place of the books.\n\n"
    "A book that fails is listed under `failures`, the rest go on, and the exit status is 1. "
    "It is 1 too if a page that a book lists is missing."
)
EXAMPLES = (
    "tides.pdf 'books/*.epub' holm_1998",
    "handbook/ --dry-run --show-unreached",
    "--urls-from chapters.txt --out work",
    "--check",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=BOOK)
    parser.add_argument("-o", "--output", "--out", metavar="DIR", help="default: a new temporary folder")
    parser.add_argument("--force", action="store_true", help="replace an earlier extract in that folder")
    parser.add_argument("--check", action="store_true", help="say which formats this machine can read")
    add_dry_run(parser, "print the order of reading, and write nothing")
    parser.add_argument("--show-unreached", action="store_true", help="list the files that a book's order leaves out")
    add_mode(parser)
    add_book_inputs(parser)
