from argparse import ArgumentParser

from litgit.cli.options.common import add_some_or_all

DETAILS = (
    "Moves each text to local/, and commits its hash. Earlier commits still hold it: litgit "
    "says so, and whether they have been pushed. A stub's text will be local when it comes."
)
EXAMPLES = ("holm_1998", "--all --dry-run")


def add_arguments(parser: ArgumentParser) -> None:
    add_some_or_all(parser)
