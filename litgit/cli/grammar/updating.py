"""Retractions, corrections and published versions."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import SOURCE, Command
from litgit.cli.grammar.stages import add_stage_options


def _updates(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all)")
    parser.add_argument("--fill", action="store_true", help="instead, complete records from their DOIs or titles")
    add_stage_options(parser)


COMMANDS: tuple[Command, ...] = (
    Command(
        "updates",
        "find retractions, corrections and preprints since published",
        "Asks the services afresh, and records what they say in each record, in one commit. `check`,\n"
        "`cite` and every search then warn of a retracted work. The exit status is 1 if a work is\n"
        "retracted, or could not be checked: that is never shown as clean.",
        ("", "holm_1998 --json", "--fill"),
        _updates,
    ),
)
