"""What to say about a command line that litgit does not understand. It is loaded only then."""

from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterable
from difflib import get_close_matches

from litgit.cli.grammar import COMMANDS, Command
from litgit.text.wording import some_of

_LEAST_LIKENESS = 0.75
# What other programs call these jobs.
_OTHER_NAMES = {
    "import": "add get fetch",
    "list": "ls",
    "remove": "rm del delete",
    "rename": "mv move",
    "find": "grep",
    "search": "query",
    "read": "cat view",
    "show": "info",
    "edit": "set update tag",
    "export": "bib bibtex",
    "duplicates": "dedupe dedup dupes",
    "check": "validate lint doctor fsck",
    "undo": "revert",
    "init": "new create",
    "convert": "ocr",
    "claim list": "findings claims",
    "--version": "version",
}
_OF_GIT = "push pull clone log diff branch checkout switch remote stash rebase".split()
_OTHER_FLAGS = {"--limit": "-n -m --max --top --first", "--filter": "--source --in", "--output": "--file"}
# By command, and flags that a newcomer brings along from grep or from a neighbouring command.
_INSTEAD = {
    ("find", "-i --ignore-case"): "Case is always ignored.",
    ("find", "-E -e -P --regex"): "There are no patterns: give each wording as a phrase.",
    ("find", "-A -B"): "-C N shows the lines on both sides.",
    ("find", "--author"): "-f NAME keeps to an author's sources.",
    ("search", "-f --filter --source"): "--author NAME keeps to an author's sources.",
    ("search", "-C --context"): "--full shows whole passages.",
}
_ONE_TOO_MANY = {
    "claim": "Put the claim in quotes. To read a finding, open findings/NAME.md.",
    "edit": "Give each change as --set FIELD=VALUE.",
    "read": "Give a part with --pages, --lines or --section.",
    "open": "Give a page with --page.",
    "report": "Give the folder with -o.",
    "init": "Give what to import with --from.",
}


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The one that it may be a slip for, or the start of."""
    names = list(known)
    begun = [name for name in names if len(word.lstrip("-")) > 2 and name.startswith(word)]
    return next(iter(get_close_matches(word, names, 1, _LEAST_LIKENESS) or begun), None)


def no_such_command(word: str) -> str:
    if word in _OF_GIT:
        return f"there is no command {word!r}. A corpus is a git repository: run `git {word}`."
    further = [name for name in COMMANDS if name.endswith(f" {word}")]
    meant = _by_other_name(word, _OTHER_NAMES) or " or ".join(further) or nearest(word, COMMANDS)
    return f"there is no command {word!r}. " + (f"Did you mean {meant}?" if meant else "See `litgit --help`.")


def no_such_subcommand(command: Command, word: str) -> str:
    meant = nearest(word, command.subcommands)
    advice = f"Did you mean {command.name} {meant}?" if meant else f"There are {', '.join(command.subcommands)}."
    return f"there is no command '{command.name} {word}'. {advice}"


def unknown_flag(command: Command, parser: ArgumentParser, flag: str) -> str:
    return f"unrecognized option {flag}. {_in_place_of(command, parser, flag)}"


def surplus_words(command: Command, words: list[str]) -> str:
    if command.subcommands and command.name not in _ONE_TOO_MANY:
        return no_such_subcommand(command, words[0])
    advice = _ONE_TOO_MANY.get(command.name, "If they belong to the word before, put quotes around the whole.")
    return f"unrecognized arguments: {' '.join(words)}\n{advice}"


def _in_place_of(command: Command, parser: ArgumentParser, flag: str) -> str:
    for (name, flags), advice in _INSTEAD.items():
        if name == command.name and flag in flags.split():
            return advice
    own = _flags(parser)
    meant = _by_other_name(flag, _OTHER_FLAGS)
    if meant := meant if meant in own else nearest(flag, own):
        return f"Did you mean {meant}?"
    if command.name == "edit" and flag.startswith("--"):
        return f"To change a field, give --set {flag[2:]}=VALUE."
    if flag.startswith("--") and (others := [name for name, other in COMMANDS.items() if _takes(other, flag)]):
        return f"It belongs to {some_of(others, 5)}."
    return "If that is no option, put -- before it."


def _by_other_name(word: str, names: dict[str, str]) -> str | None:
    return next((name for name, others in names.items() if word in others.split()), None)


def _flags(parser: ArgumentParser) -> list[str]:
    return [flag for flag, action in parser._option_string_actions.items() if action.help != SUPPRESS]


def _takes(command: Command, flag: str) -> bool:
    parser = ArgumentParser(add_help=False)
    command.add_arguments(parser)
    return flag in _flags(parser)
