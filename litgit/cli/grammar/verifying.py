"""The command that verifies quotes."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
