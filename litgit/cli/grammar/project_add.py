from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, add_dry_run

DETAILS = "Each must be in the corpus. One that is listed already keeps its entry. Nothing else in the file changes."
EXAMPLES = ('holm_1998 --reason "The lag that section 3 models"',)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=f"{SOURCE}; or an old section id")
    parser.add_argument("--reason", "--relevance", metavar="TEXT", help="why the project needs it")
    add_dry_run(parser, "show the diff, but change nothing")
