from argparse import ArgumentParser

DETAILS = (
    "The corpus grows along the citation graph in five stages: resolve, harvest, rank, mark "
    "and ingest. Nothing is ingested until a person has marked it. This sends nothing."
)
EXAMPLES = ("",)


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""
