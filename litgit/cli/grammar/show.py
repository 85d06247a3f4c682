from argparse import ArgumentParser

from litgit.cli.options.common import add_source

DETAILS = "Also says where each field came from, and what is missing from the text."
EXAMPLES = ("holm_1998", "10.5555/tides.1998")


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
