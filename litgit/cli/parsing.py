"""From the words on the command line to a command and its arguments."""

import argparse
import os
from typing import NoReturn

from litgit import __version__
from litgit.cli.grammar import COMMANDS, SUMMARIES_BY_JOB, Command
from litgit.cli.options.common import add_shared_options
from litgit.cli.output import terminal_width
from litgit.errors import LitgitError
from litgit.system import expand_wildcards

# Hides a leading dash from argparse. No real argument can hold this character.
_SHIELD = "\0"
_NAME_WIDTH = 12
_PATH_ARGUMENTS = (
    *("paths", "folder", "corpus", "batch", "branch", "at", "file", "password"),
    *("zotero", "zotero_base", "output", "cited_in", "paper_bib", "cited_from", "export", "promote_dir"),
    *("library", "into", "inputs", "urls_from", "suite", "ledger", "books"),
)
_LISTS_OF_FILES = ("paths", "files", "inputs", "cited_in", "books")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "arguments are required" in message and self.epilog:
            message += f"\nFor example: {self.epilog.splitlines()[1].strip()}"
        raise LitgitError(f"{message.replace(_SHIELD, '')}\nSee `{self.prog} --help`.")


class _Formatter(argparse.HelpFormatter):
    """Fits prose to the terminal. A paragraph with indents or columns is laid out already, and stays so."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=terminal_width() - 2)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        import textwrap  # only help needs it

        # A flag or a path is not to be broken.
        prose = textwrap.TextWrapper(width, break_on_hyphens=False, break_long_words=False)
        return "\n\n".join(part if "  " in part else prose.fill(part) for part in text.split("\n\n"))


def parse_arguments(words: list[str]) -> argparse.Namespace:
    place = place_of_command(words)
    if place is None:
        overview_parser().parse_args(words)  # answers --help and --version
        return parse_arguments(["status", *words])
    name, rest = split_command(words, place)
    if name == "help":
        return parse_arguments([*rest[:2], "--help"])
    if name not in COMMANDS:
        from litgit.cli.mistakes import no_such_command

        raise LitgitError(no_such_command(name))
    parser = command_parser(COMMANDS[name])
    arguments, unknown = parser.parse_known_intermixed_args(_shielded(rest, parser))
    if unknown:
        parser.error(_not_understood(COMMANDS[name], parser, unknown))
    for key, value in vars(arguments).items():
        setattr(arguments, key, [_bare(key, v) for v in value] if isinstance(value, list) else _bare(key, value))
    for key in vars(arguments).keys() & _LISTS_OF_FILES:
        if isinstance(paths := getattr(arguments, key), list):
            setattr(arguments, key, expand_wildcards(paths))
    return arguments


def overview_parser() -> argparse.ArgumentParser:
    jobs = "".join(
        f"\n\n{job}:{_listed({name: COMMANDS[name] for name in names if ' ' not in name})}"
        for job, names in SUMMARIES_BY_JOB.items()
    )
    parser = _Parser(
        prog="litgit",
        usage="litgit [COMMAND] [OPTIONS]",
        description=f"Keep a research literature corpus as plain files in git.{jobs}",
        epilog=(
            'example:\n  litgit init my-corpus --from ~/papers\n  cd my-corpus\n  litgit find "modal logic"\n\n'
            "exit status:\n  0  done, or found\n  1  nothing found, problems found, or some inputs failed\n"
            "  2  could not do the job\n\n`litgit COMMAND --help` explains a command. With no command: status."
        ),
        formatter_class=_Formatter,
        allow_abbrev=False,
    )
    add_shared_options(parser)
    parser.add_argument("--version", action="version", version=f"litgit {__version__}")
    return parser


def command_parser(command: Command) -> argparse.ArgumentParser:
    examples = "".join(f"\n  litgit {command.name} {example}".rstrip() for example in command.examples)
    further = f"\n\ncommands:{_listed(command.subcommands)}" if command.subcommands else ""
    parser = _Parser(
        prog=f"litgit {command.name}",
        description=f"{command.summary[0].upper()}{command.summary[1:]}.\n\n{command.details}{further}",
        epilog=f"examples:{examples}",
        formatter_class=_Formatter,
        # An abbreviation that works today would break with the next new flag.
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    add_shared_options(parser)
    parser.set_defaults(module=command.module)
    return parser


def place_of_command(words: list[str]) -> int | None:
    previous = ["", *words]
    return next((at for at, word in enumerate(words) if not word.startswith("-") and previous[at] != "--corpus"), None)


def split_command(words: list[str], place: int) -> tuple[str, list[str]]:
    """The command's name, which may be two words, and the other words."""
    rest = words[:place] + words[place + 1 :]
    second = place_of_command(rest)
    if second is not None and "--" not in rest[:second] and (name := f"{words[place]} {rest[second]}") in COMMANDS:
        return name, rest[:second] + rest[second + 1 :]
    return words[place], rest


def _listed(commands: dict[str, Command]) -> str:
    lines = []
    for word, command in commands.items():
        lines.append(f"\n  {word:{_NAME_WIDTH}}{command.summary}")
        if command.subcommands:
            lines.append(f"\n  {'':{_NAME_WIDTH}}  also: {word} {'|'.join(command.subcommands)}")
    return "".join(lines)


def _not_understood(command: Command, parser: argparse.ArgumentParser, words: list[str]) -> str:
    from litgit.cli.mistakes import surplus_words, unknown_flag

    flag = next((word.partition("=")[0] for word in words if word.startswith("-")), None)
    return unknown_flag(command, parser, flag) if flag else surplus_words(command, words)


def _shielded(words: list[str], parser: argparse.ArgumentParser) -> list[str]:
    """`litgit import *` must work in a folder that holds `-draft.pdf`."""
    end = words.index("--") if "--" in words else len(words)
    options = parser._option_string_actions
    before = [_SHIELD + w if w.startswith("-") and w not in options and os.path.lexists(w) else w for w in words[:end]]
    return before + [_SHIELD + word for word in words[end + 1 :]]


def _bare(key: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    word = value.removeprefix(_SHIELD)
    # What the locale could not decode is right as it is in a path, and most likely UTF-8 in anything else.
    return word if key in _PATH_ARGUMENTS else word.encode(errors="surrogateescape").decode(errors="replace")
