"""The page of commands: all that `--help` says, with what several commands share said once.

It is made from the parsers' arguments and not from their printed help, whose layout changes with Python's version.
"""

from argparse import SUPPRESS, Action, ArgumentParser
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeVar

from litgit.cli.grammar import COMMANDS, SUMMARIES_BY_JOB, Command
from litgit.cli.options.common import add_shared_options
from litgit.cli.reference.markdown import codes, fenced, link_to_heading, page, prose

_Shared = TypeVar("_Shared")

_COMMON = "Common options"
_COMMANDS_TO_BE_COMMON = 3
_COUNTED: dict[object, str] = {0: "", "?": "[{}]", "*": "[{}...]", "+": "{}..."}
_OPENING = """# Commands

`make docs` generates this page from the code, and `litgit COMMAND --help` says the same. With no command, litgit runs
`status`. `litgit --version` prints its version. [JSON output](json.md) has the exit statuses and the keys."""


class _Argument(NamedTuple):
    usage: str
    help: str

    @property
    def bullet(self) -> str:
        return f"- `{self.usage}`: {self.help}" if self.help else f"- `{self.usage}`"


class _Group(NamedTuple):
    title: str | None
    arguments: tuple[_Argument, ...]

    @property
    def bullets(self) -> str:
        return "\n".join(argument.bullet for argument in self.arguments)


def commands_page() -> str:
    parsers = {name: ArgumentParser(add_help=False) for name in COMMANDS}
    for name, parser in parsers.items():
        COMMANDS[name].add_arguments(parser)
    groups = {name: _groups(parser) for name, parser in parsers.items()}
    uses = Counter(group for own in groups.values() for group in own if group.title)
    shared = _most_used([(group.title, group, count) for group, count in uses.items() if count > 1])
    loose = Counter(a for own in groups.values() for group in own if not group.title for a in group.arguments)
    often = [(a.usage, a, count) for a, count in loose.items() if a.usage[0] == "-" and count >= _COMMANDS_TO_BE_COMMON]
    common = _most_used(often)

    blocks = [_OPENING, "\n".join(_overview())]
    for name, command in COMMANDS.items():
        blocks += _section(command, parsers[name], groups[name], shared, common)
    everywhere = ArgumentParser(add_help=False)
    add_shared_options(everywhere)
    for group in (*_groups(everywhere), _Group(_COMMON, tuple(common)), *shared):
        title, remark = _title_and_remark(group.title or "")
        blocks += [f"## {_capitalised(title)}", prose(_capitalised(remark)), group.bullets]
    return page(blocks)


def _overview() -> Iterator[str]:
    for job, names in SUMMARIES_BY_JOB.items():
        yield f"- {_capitalised(job)}: {', '.join(link_to_heading(f'litgit {name}', name) for name in names)}"


def _most_used(candidates: Iterable[tuple[str | None, _Shared, int]]) -> list[_Shared]:
    """One for each name, since a command refers to what is shared by its name alone."""
    chosen: dict[str | None, _Shared] = {}
    for name, candidate, _ in sorted(candidates, key=lambda row: -row[2]):
        chosen.setdefault(name, candidate)
    return list(chosen.values())


def _section(
    command: Command,
    parser: ArgumentParser,
    groups: list[_Group],
    shared: Collection[_Group],
    common: Collection[_Argument],
) -> Iterator[str]:
    yield f"## litgit {command.name}"
    summary = f"{_capitalised(command.summary)}."
    # Columns of spaces mean that the lines are laid out, and must not be run together.
    if "  " in command.details:
        yield from (prose(summary), fenced("text", command.details.splitlines()))
    else:
        yield prose(f"{summary} {command.details}")
    yield "\n".join([*_bullets(groups, shared, common), *_exclusions(parser)])
    yield fenced("sh", (f"litgit {command.name} {example}".rstrip() for example in command.examples))


def _bullets(groups: list[_Group], shared: Collection[_Group], common: Collection[_Argument]) -> Iterator[str]:
    loose = [argument for group in groups if not group.title for argument in group.arguments]
    yield from (argument.bullet for argument in loose if argument not in common)
    for group in groups:
        if group.title and group not in shared:
            yield f"- {prose(group.title)}:"
            yield from (f"  {argument.bullet}" for argument in group.arguments)
    if usages := [argument.usage for argument in loose if argument in common]:
        yield f"- {link_to_heading(_COMMON, 'common options')}: {codes(usages)}"
    if titles := [group.title for group in groups if group.title and group in shared]:
        links = (link_to_heading(_title_and_remark(title)[0]) for title in titles)
        yield f"- shared options: {', '.join(links)}"


def _exclusions(parser: ArgumentParser) -> Iterator[str]:
    for group in parser._mutually_exclusive_groups:
        names = ", ".join(f"`{(action.option_strings or [_usage(action)])[-1]}`" for action in group._group_actions)
        yield f"- {'exactly' if group.required else 'at most'} one of {names}"


def _groups(parser: ArgumentParser) -> list[_Group]:
    """Argparse's own two groups, of positional arguments and of options, get no title."""
    groups = []
    for group in parser._action_groups:
        title = None if group in (parser._positionals, parser._optionals) else group.title
        arguments = tuple(_argument(action) for action in group._group_actions if action.help != SUPPRESS)
        if arguments:
            groups.append(_Group(title, arguments))
    return groups


def _argument(action: Action) -> _Argument:
    required = " (required)" if action.required and action.option_strings else ""
    return _Argument(_usage(action), prose(f"{action.help or ''}{required}"))


def _usage(action: Action) -> str:
    choices = f"{{{','.join(map(str, action.choices))}}}" if action.choices else None
    value = _COUNTED.get(action.nargs, "{}").format(action.metavar or choices or action.dest.upper())
    return f"{', '.join(action.option_strings)} {value}".strip()


def _title_and_remark(title: str) -> tuple[str, str]:
    """A remark in brackets would make a poor part of a heading."""
    name, _, remark = title.removesuffix(")").partition(" (")
    return name, remark and f"{remark}."


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
