from argparse import ArgumentParser

DETAILS = (
    "Reports dangling ids, entries with no reason, and sources that search does not cover:\n"
    "a warning for a stub or a quarantined text, an error for a lost one. It changes nothing."
)
EXAMPLES = ("", "--staged --strict")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a sub-index or a project's folder (default: this one)"
    )
    parser.add_argument("--staged", action="store_true", help="check what is about to be committed")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("-q", "--quiet", action="store_true", help="print nothing but the problems")
