from argparse import ArgumentParser

from litgit.cli.options.common import add_no_commit

DETAILS = (
    "Read the passage first. Its hash and your reason go into index/accepted.tsv, which is "
    "committed. If its words change, it is flagged again. Searches still mark it."
)
EXAMPLES = ('3f9a1c2b7d4e8a60 --reason "An attack that the paper studies."', "")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("hashes", nargs="*", metavar="HASH", help="as `litgit check` prints it; none lists them all")
    parser.add_argument("--reason", metavar="TEXT", help="why the passage may stay")
    add_no_commit(parser)
