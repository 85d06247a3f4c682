from argparse import ArgumentParser

from litgit.cli.options.common import add_strict

DETAILS = (
    "Reports dangling ids, entries with no reason, and sources that search does not cover: "
    "a warning for a stub or a quarantined text, an error for a lost one. It changes nothing."
)
EXAMPLES = ("", "--staged --strict")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a sub-index or a project's folder (default: this one)"
    )
    parser.add_argument("--staged", action="store_true", help="check what is about to be committed")
    add_strict(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="print nothing but the problems")
