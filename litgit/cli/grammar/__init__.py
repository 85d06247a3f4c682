"""Every command's arguments and help. The reference in the docs, and shell completion, are made from these."""

from litgit.cli.grammar import asking, editing, guarding, importing, looking

COMMANDS = {
    command.name: command for group in (importing, looking, asking, editing, guarding) for command in group.COMMANDS
}
