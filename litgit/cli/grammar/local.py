from argparse import ArgumentParser

DETAILS = (
    "A local text lies in the ignored local/, and only its hash is committed. The exit "
    "status is 1 if one is absent here, or differs from what is recorded."
)
EXAMPLES = ("",)


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""
