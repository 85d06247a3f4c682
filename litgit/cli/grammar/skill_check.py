from argparse import ArgumentParser

from litgit.cli.options.books import BOOK, add_book_inputs
from litgit.cli.options.common import add_strict

DETAILS = (
    "Checks its layout, front matter, budgets, links and sections, unfilled templates, "
    "planted instructions and the acceptance suite. With the books at hand it also "
    "looks for copied passages and invented frameworks. It needs no corpus. Errors "
    "give exit status 1; warnings alone give 0."
)
EXAMPLES = ("tide-expert", "--staged", "tide-expert --books ~/books/*.epub", "--layout published-repo --record")


def add_arguments(parser: ArgumentParser) -> None:
    library = "a library, a folder of them, or a name in the corpus (default: the one here, or all the corpus's)"
    parser.add_argument("paths", nargs="*", metavar="PATH", help=library)
    staged = "check what is about to be committed; with no PATH, each library that the commit touches"
    parser.add_argument("--staged", action="store_true", help=staged)
    layouts = ("nested", "root", "published-repo", "oldest")
    parser.add_argument("--layout", choices=layouts, help="hold it to this layout (default: the one that it has)")
    parser.add_argument("--record", action="store_true", help="write the verdict to fidelity-ledger/validation.json")
    add_strict(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="say nothing when there is no problem")
    books = f"the books to compare the references with: each {BOOK}"
    parser.add_argument("--books", nargs="+", action="extend", default=[], metavar="INPUT", help=books)
    add_book_inputs(parser)
