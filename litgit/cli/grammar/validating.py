"""Holding a library to its contract."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
