from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run

DETAILS = "The sources stay in the corpus. What was taken out is shown, with its curation."
EXAMPLES = ("holm_1998",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="an entry's doc_id, or another name of its source")
    add_dry_run(parser, "show the diff, but change nothing")
