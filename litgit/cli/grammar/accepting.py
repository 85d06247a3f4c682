"""Accepting what the injection scan flags."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
