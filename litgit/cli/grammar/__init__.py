"""Every command's arguments and help. The reference in the docs, and shell completion, are made from these."""

from importlib import import_module

from litgit.cli.grammar.shared import Command

_GROUPS = (
    "founding importing looking asking ranking claiming verifying citing harvesting choosing ingesting updating"
    " extracting planning scaffolding drafting ledgering validating evaluating"
    " projecting reporting editing sharing guarding accepting reviewing reconciling serving equipping"
)
COMMANDS: dict[str, Command] = {
    command.name: command for group in _GROUPS.split() for command in import_module(f"{__name__}.{group}").COMMANDS
}
