"""The command reference, made from the help itself. `make docs` writes it to `docs/commands.md`."""

import os

from litgit.cli.grammar import COMMANDS
from litgit.cli.parsing import command_parser, overview_parser


def command_reference() -> str:
    pages = {"litgit": overview_parser(), **{f"litgit {name}": command_parser(c) for name, c in COMMANDS.items()}}
    sections = "".join(f"\n## {title}\n\n```text\n{parser.format_help()}```\n" for title, parser in pages.items())
    return (
        f"# Commands\n\n`make docs` generates this page from `--help`. [JSON output](json.md) has the keys.\n{sections}"
    )


if __name__ == "__main__":
    os.environ.update(COLUMNS="102", NO_COLOR="1")
    print(command_reference(), end="")
