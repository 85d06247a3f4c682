from argparse import ArgumentParser

DETAILS = "The sources stay in the corpus. What was taken out is shown, with its curation."
EXAMPLES = ("holm_1998",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="an entry's doc_id, or another name of its source")
    parser.add_argument("-n", "--dry-run", action="store_true", help="show the diff, but change nothing")
