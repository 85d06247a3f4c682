from argparse import ArgumentParser

DETAILS = "The exit status is 1 if there is no finding."
EXAMPLES = ("", "--json")


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""
