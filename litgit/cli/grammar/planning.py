"""What distilling some books would take."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
