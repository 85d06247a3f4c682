"""Reviewing a change."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
