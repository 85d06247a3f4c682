from argparse import ArgumentParser

from litgit.cli.options.books import BOOK, add_book_inputs, add_budget_options, add_draft_options, add_slug
from litgit.cli.options.models import add_model_options

DETAILS = (
    "Writes the book's reference as a template, at the library's depth unless you give one, "
    "and enters it in the master's triggers, scope and count. The core, the other references "
    "and earlier tasks and results stay. With a model it goes on to draft the reference."
)
EXAMPLES = ("tide-adviser pilotage.epub", "notes.pdf --into ~/planner/references")


def add_arguments(parser: ArgumentParser) -> None:
    library = "its folder, or its name in a corpus (default: the one here, or that of --into)"
    parser.add_argument("library", nargs="?", metavar="LIBRARY", help=library)
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=BOOK)
    into = "follow this repository's own folder, file names and template; DIR is it, or its folder of references"
    parser.add_argument("--into", metavar="DIR", help=into)
    parser.add_argument("--template", dest="file", metavar="FILE", help="give the reference this Markdown file's form")
    parser.add_argument("--purpose", default="", metavar="TEXT", help="what the library is for, if that has changed")
    add_slug(parser)
    add_budget_options(parser)
    parser.set_defaults(depth=None)
    add_draft_options(parser)
    add_book_inputs(parser)
    add_model_options(parser)
