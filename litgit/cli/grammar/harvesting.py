"""Finding what the sources cite, and what cites them."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
