"""Fetching what was marked, and what is still wanted."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
