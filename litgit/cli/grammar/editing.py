"""Commands that change the sources that are there."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import Command


def _commit(parser: ArgumentParser) -> None:
    parser.add_argument("-a", "--all", action="store_true", help="commit edits made by hand to the corpus's files too")
    parser.add_argument("-m", "--message", help="use this message")


COMMANDS: tuple[Command, ...] = (
    Command(
        "commit",
        "make the commits that are waiting",
        "Finishes an import or init whose commit failed or was put off with --no-commit.\n"
        "Nothing outside the corpus's own files is ever committed.",
        ("", '--all -m "Correct two titles"'),
        _commit,
    ),
)
