"""The command that ranks passages."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
