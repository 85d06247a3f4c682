from argparse import ArgumentParser

from litgit.cli.options.books import add_price_options
from litgit.cli.options.common import add_dry_run
from litgit.cli.options.models import add_model_options

DETAILS = (
    "With a model, answers the frozen suite in fresh contexts: with a bare role, with SKILL.md, and with "
    "the references too. --grade then grades the answers blind, and writes the results. Both show their "
    "cost and ask, and resume where they stopped. With no model, reports where things stand. A report "
    "has the exit status 0 only for current results that pass."
)
EXAMPLES = ("", "--model small --endpoint http://localhost:8080/v1", "--grade --model large", "--sheet grades.json")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("library", nargs="?", metavar="LIBRARY", help="its folder or name (default: the one here)")
    step = parser.add_argument_group("in place of answering").add_mutually_exclusive_group()
    step.add_argument("--grade", action="store_true", help="have the model grade the latest answers, blind")
    step.add_argument("--sheet", dest="output", metavar="FILE", help="write a blind sheet, to grade or correct")
    step.add_argument("--review", dest="file", metavar="FILE", help="record the grades in a sheet")
    step.add_argument("--verify", action="store_true", help="check the runs and the results against their seals")
    step.add_argument("--refreeze", action="store_true", help="accept a suite changed after distilling, on record")
    step.add_argument("--new-suite", action="store_true", help="write a suite for a library that has none")
    parser.add_argument("--purpose", metavar="TEXT", help="with --new-suite: what the library is for")
    parser.add_argument("--final", action="store_true", help="take the final tasks, which open only once")
    parser.add_argument("--targeted", action="store_true", help="add a fourth condition, which reads by section")
    parser.add_argument("--again", action="store_true", help="repeat a run that is finished")
    parser.add_argument("--give-up", action="store_true", help="count a task with no usable reply as failed")
    add_dry_run(parser, "show the estimate, and call no model")
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask before calling the model")
    add_price_options(parser)
    add_model_options(parser)
