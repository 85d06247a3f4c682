"""Starting a skill library, and adding a book to one."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
