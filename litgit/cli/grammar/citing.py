"""The command that checks a manuscript."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
