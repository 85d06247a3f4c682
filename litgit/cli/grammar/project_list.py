from argparse import ArgumentParser

DETAILS = "In the file's order, with their curation. Entries that lead to no source are marked."
EXAMPLES = ("", "--json")


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""
