"""Getting the text out of books."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
