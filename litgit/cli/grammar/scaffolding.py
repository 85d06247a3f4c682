"""Starting a skill library, and adding a book to one."""

from argparse import ArgumentParser

from litgit.cli.grammar.drafting import add_draft_options
from litgit.cli.grammar.extracting import BOOK, add_book_inputs, add_budget_options
from litgit.cli.grammar.modelling import add_model_options
from litgit.cli.grammar.shared import Command


def _add_slug(parser: ArgumentParser) -> None:
    slug = "name a book's reference reference-SLUG.md (default: from its author and title)"
    parser.add_argument("--slug", action="append", default=[], metavar="[BOOK=]SLUG", help=slug)


def _new(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the skill's name: lower-case letters, digits and hyphens")
    parser.add_argument("inputs", nargs="*", metavar="SOURCE", help=BOOK)
    parser.add_argument("--purpose", default="", metavar="TEXT", help="what it is for (asked for on a terminal)")
    out = "make NAME in this folder (default: a corpus's libraries/, or else here)"
    parser.add_argument("--out", dest="output", metavar="DIR", help=out)
    parser.add_argument("--force", action="store_true", help="if NAME is there, rename it to NAME.old-N and start anew")
    parser.add_argument("--no-decision-rules", action="store_true", help="leave Decision Rules out of the references")
    parser.add_argument("--suite", metavar="FILE", help="use your own acceptance suite")
    _add_slug(parser)
    add_budget_options(parser)
    add_book_inputs(parser)
    add_model_options(parser)


def _add(parser: ArgumentParser) -> None:
    library = "its folder, or its name in a corpus (default: the one here, or that of --into)"
    parser.add_argument("library", nargs="?", metavar="LIBRARY", help=library)
    parser.add_argument("inputs", nargs="*", metavar="SOURCE", help=BOOK)
    into = "follow this repository's own folder, file names and template; DIR is it, or its folder of references"
    parser.add_argument("--into", metavar="DIR", help=into)
    parser.add_argument("--template", dest="file", metavar="FILE", help="give the reference this Markdown file's form")
    parser.add_argument("--purpose", default="", metavar="TEXT", help="what the library is for, if that has changed")
    _add_slug(parser)
    add_budget_options(parser)
    parser.set_defaults(depth=None)
    add_draft_options(parser)
    add_book_inputs(parser)
    add_model_options(parser)


COMMANDS: tuple[Command, ...] = (
    Command(
        "skill new",
        "lay out a skill library",
        "Makes a standalone project with templates for SKILL.md and for one reference a book,\n"
        "and a ledger with the manifest, the coverage audit and the acceptance suite. A model,\n"
        "if you name one, writes the suite from the purpose. Nothing is committed.",
        ('tide-adviser books/*.epub --purpose "Plan coastal passages"', "sql-coach docs/ --out ~/skills"),
        _new,
        "skill_new",
    ),
    Command(
        "skill add",
        "add a book to a skill library",
        "Writes the book's reference as a template, at the library's depth unless you give one,\n"
        "and enters it in the master's triggers, scope and count. The core, the other references\n"
        "and earlier tasks and results stay. With a model it goes on to draft the reference.",
        ("tide-adviser pilotage.epub", "notes.pdf --into ~/planner/references"),
        _add,
        "skill_add",
    ),
)
