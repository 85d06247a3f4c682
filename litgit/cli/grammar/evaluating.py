"""Measuring what a library does for a model."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
