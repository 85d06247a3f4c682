from argparse import ArgumentParser

from litgit.cli.options.books import BOOK, add_book_inputs, add_budget_options, add_price_options
from litgit.cli.options.models import add_model_options

DETAILS = (
    "Writes nothing. A reference's budget follows from the book's own count of top-level "
    "sections; where its headings are doubtful, six ways of finding them are scored. BOOK is "
    "a book's path, file name, id or title.\n\n"
    "With a model it also lists each book's frameworks, principles, techniques and "
    "anti-patterns, after showing what that costs and asking."
)
EXAMPLES = (
    "books/",
    "tides.pdf manual.epub --mode manual=technical --sections tides=12",
    "holm_1998 --depth reference --price-in 3 --price-out 15",
    "tides.pdf --model small --endpoint http://127.0.0.1:8080/v1 --yes",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=BOOK)
    add_budget_options(parser)
    add_price_options(parser)
    parser.add_argument("-v", "--verbose", action="store_true", help="list every section, and score every strategy")
    parser.add_argument("-y", "--yes", action="store_true", help="let the model read the books, without asking")
    add_book_inputs(parser)
    add_model_options(parser)
