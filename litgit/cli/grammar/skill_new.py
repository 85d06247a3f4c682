from argparse import ArgumentParser

from litgit.cli.options.books import BOOK, add_book_inputs, add_budget_options, add_slug
from litgit.cli.options.models import add_model_options

DETAILS = (
    "Makes a standalone project with templates for SKILL.md and for one reference a book, "
    "and a ledger with the manifest, the coverage audit and the acceptance suite. A model, "
    "if you name one, writes the suite from the purpose. Nothing is committed."
)
EXAMPLES = ('tide-adviser books/*.epub --purpose "Plan coastal passages"', "sql-coach docs/ --out ~/skills")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the skill's name: lower-case letters, digits and hyphens")
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=BOOK)
    parser.add_argument("--purpose", default="", metavar="TEXT", help="what it is for (asked for on a terminal)")
    out = "make NAME in this folder (default: a corpus's libraries/, or else here)"
    parser.add_argument("-o", "--output", "--out", metavar="DIR", help=out)
    parser.add_argument("--force", action="store_true", help="if NAME is there, rename it to NAME.old-N and start anew")
    parser.add_argument("--no-decision-rules", action="store_true", help="leave Decision Rules out of the references")
    parser.add_argument("--suite", metavar="FILE", help="use your own acceptance suite")
    add_slug(parser)
    add_budget_options(parser)
    add_book_inputs(parser)
    add_model_options(parser)
