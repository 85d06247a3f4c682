from argparse import ArgumentParser

from litgit.cli.options.common import at_least

DETAILS = (
    "The entries with their hazards and citation rules, which are the last things to be cut "
    "to fit the budget. What was cut is said. With no entries and no query, it prints nothing."
)
EXAMPLES = ("", '--query "tidal lag in deep basins" --max-tokens 2000')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--query", metavar="WORDS", help="add the passages that match these words best")
    budget = "the most tokens that the briefing may take (default: 4000)"
    parser.add_argument("--max-tokens", "--budget", type=at_least(1), default=4000, metavar="N", help=budget)
