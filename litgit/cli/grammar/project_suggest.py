from argparse import ArgumentParser

from litgit.cli.options.common import at_least

DETAILS = (
    "Those whose project_tags name the repository, then those that its files cite, then those "
    "that fit its README. It shows a diff, and appends only if you agree."
)
EXAMPLES = ("", "--limit 0 --yes")


def add_arguments(parser: ArgumentParser) -> None:
    limit = "most guesses from the README (default: 10; 0: none)"
    parser.add_argument("--limit", type=at_least(0), default=10, metavar="N", help=limit)
    answer = parser.add_mutually_exclusive_group()
    answer.add_argument("-y", "--yes", action="store_true", help="append them without asking")
    answer.add_argument("-n", "--dry-run", action="store_true", help="show the diff, and ask nothing")
