from argparse import ArgumentParser

DETAILS = (
    "Shows how many sources have text, whether commits are guarded, what is not "
    "committed, and which optional programs this machine has."
)
EXAMPLES = ("", "--json")


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""
