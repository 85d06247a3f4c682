from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run, add_strict, at_least

DETAILS = (
    "Counts unique and repeated lines and tokens, lists open questions, and alerts where "
    "over 4 times a reference's budget has been read. Writes reading-report.json. "
    "`litgit read --ledger` and `litgit skill draft` record the reads."
)
EXAMPLES = ("", "tide-expert --unread", 'tide-expert --resolve 7 --resolution "Only at neap tides."')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("library", nargs="?", metavar="LIBRARY", help="its folder or name (default: the one here)")
    parser.add_argument("--resolve", type=at_least(1), metavar="N", help="close the open question with this number")
    parser.add_argument("--resolution", metavar="TEXT", help="its answer")
    parser.add_argument("--unread", action="store_true", help="also list the lines that have not been read")
    add_dry_run(parser, "do not write reading-report.json")
    add_strict(parser, "fail on an open question or an alert")
