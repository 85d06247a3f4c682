from argparse import ArgumentParser

DETAILS = (
    "Lists each group as certain or possible, with what agrees and what differs, and the "
    "best source to keep first. It changes nothing: `litgit merge` does that. To keep a "
    "pair apart for good, put one's id in the other's `distinct_from`. Exit status 1 "
    "means that no group was found."
)
EXAMPLES = ("", "--certain", "--json")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--certain", action="store_true", help="list only the certain groups")
