from argparse import ArgumentParser

DETAILS = (
    "Any repository can name them in specs/literature-index.json, its sub-index. litgit "
    "edits that file and leaves it for you to commit. Alone, this is `project list`."
)
EXAMPLES = ("",)


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""
