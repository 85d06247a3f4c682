"""Retractions, corrections and published versions."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
