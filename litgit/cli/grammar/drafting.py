"""Writing a library with a model, or briefing an agent to."""

from litgit.cli.grammar.shared import Command

COMMANDS: tuple[Command, ...] = ()
