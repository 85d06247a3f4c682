"""The command that searches for a claim."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
