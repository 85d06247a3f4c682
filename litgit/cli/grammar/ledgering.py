"""What has been read of a library's books."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
