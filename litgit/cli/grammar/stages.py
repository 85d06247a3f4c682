"""The flags that the expansion's stages share."""

from argparse import ArgumentParser


def add_stage_options(parser: ArgumentParser, *, network: bool = True) -> None:
    dry = (
        "say what it would cost, but send and change nothing" if network else "say what it would do, but change nothing"
    )
    parser.add_argument("-n", "--dry-run", action="store_true", help=dry)
    parser.add_argument("--no-commit", action="store_true", help="write the files, and leave them for `litgit commit`")
    if network:
        parser.add_argument("--refresh", action="store_true", help="ask again, whatever is already known or cached")
