"""Texts that stay on one machine."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
