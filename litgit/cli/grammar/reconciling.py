"""What git calls during a merge."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
