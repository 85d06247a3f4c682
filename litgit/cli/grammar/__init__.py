"""Every command's arguments and help. The reference in the docs, and shell completion, are made from these."""

from litgit.cli.grammar import asking, citing, claiming, editing, guarding, importing, looking, ranking, verifying

_GROUPS = (importing, looking, asking, ranking, claiming, verifying, citing, editing, guarding)
COMMANDS = {command.name: command for group in _GROUPS for command in group.COMMANDS}
