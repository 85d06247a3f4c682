"""The queue of candidates, and a person's marks in it."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
