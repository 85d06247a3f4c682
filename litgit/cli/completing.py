"""Shell completion. A shell's script only passes on the line typed so far, and the grammar answers."""

import re
from argparse import SUPPRESS, Action, ArgumentParser
from typing import Literal, NamedTuple

from litgit.cli.grammar import COMMANDS
from litgit.cli.parsing import command_parser, overview_parser, place_of_command, split_command
from litgit.corpus.catalog import living, load_catalog
from litgit.corpus.corpus import open_corpus
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.text.wording import printable, shorten

# The first line of an answer is its kind. Candidates are only ever read as lines, never expanded or evaluated.
SCRIPTS = {
    "bash": """\
_litgit() {
    local kind line
    COMPREPLY=()
    {
        IFS= read -r kind
        while IFS= read -r line; do COMPREPLY+=("$line"); done
    } < <(command litgit completion bash --line="${COMP_LINE:0:COMP_POINT}" --replacing="$2" 2>/dev/null)
    case $kind in
        files) compopt -o default 2>/dev/null ;;
        folders) compopt -o dirnames 2>/dev/null ;;
    esac
    return 0
}
complete -F _litgit litgit
""",
    "zsh": """\
#compdef litgit
_litgit() {
    local -a answer
    answer=("${(@f)$(command litgit completion zsh --line="${(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)}")
    [[ $PREFIX == --*=* ]] && compset -P 1 '*='
    case $answer[1] in
        files) _files ;;
        folders) _files -/ ;;
        words) shift answer; _describe litgit answer ;;
    esac
}
if [[ $funcstack[1] == _litgit ]]; then _litgit "$@"; else compdef _litgit litgit; fi
""",
    "fish": """\
function __litgit_complete
    set -l line (commandline --current-process --cut-at-cursor | string join ' ')
    set -l answer (command litgit completion fish --line="$line" 2>/dev/null)
    set -l word (commandline --current-token --cut-at-cursor)
    switch "$answer[1]"
        case files
            __fish_complete_path "$word"
        case folders
            __fish_complete_directories "$word"
        case words
            string join \\n -- $answer[2..]
    end
end
complete --command litgit --no-files --arguments '(__litgit_complete)'
""",
}

_PIECE = re.compile(
    r"""(?P<space>\s+)|\\(?P<escaped>.?)|'(?P<single>[^']*)'?|"(?P<double>(?:[^"\\]|\\.)*)"?|[^\s\\'"]+"""
)
_SPECIAL_TO_BASH = re.compile(r"[^\w@%+=:,./-]")
_PATH_KINDS: dict[str, Literal["files", "folders"]] = {
    "FILE": "files",
    "PATH": "files",
    "INPUT": "files",
    "DIR": "folders",
}


class Answer(NamedTuple):
    kind: Literal["words", "files", "folders"]
    candidates: dict[str, str]  # with their descriptions


def answer_for(shell: str, line: str, replacing: str = "") -> list[str]:
    """The lines that the shell's script reads."""
    *before, current = _words(line)
    # What comes before the program's name sets variables.
    words = before[next((at + 1 for at, word in enumerate(before) if not re.match(r"\w+=", word)), len(before)) :]
    flag, equals, value = current.partition("=") if current.startswith("--") else ("", "", "")
    answer = complete([*words, flag], value) if equals else complete(words, current)
    start = flag + equals if equals else ""
    offers = {word: printable(about) for word, about in answer.candidates.items() if word.isprintable()}
    if shell == "fish":
        lines = [f"{start}{word}\t{about}" for word, about in offers.items()]
    elif shell == "zsh":
        lines = [re.sub(r"([\\:])", r"\\\1", word) + (f":{about}" if about else "") for word, about in offers.items()]
    else:
        lines = [_for_bash(start + word, current, line, replacing) for word in offers]
    return [answer.kind, *lines]


def complete(words: list[str], current: str) -> Answer:
    """What may follow the words, and starts as the current one does."""
    place = place_of_command(words)
    name, rest = ("", words) if place is None else split_command(words, place)
    parser = command_parser(COMMANDS[name]) if name in COMMANDS else overview_parser()
    following = {word: known.summary for word, known in COMMANDS[name].subcommands.items()} if name in COMMANDS else {}
    if current.startswith("-") and "--" not in rest:
        shown = (action for action in parser._actions if action.help != SUPPRESS)
        candidates = {flag: action.help or "" for action in shown for flag in action.option_strings}
    elif following and not rest:
        candidates = following
    elif action := _awaiting(parser, rest):
        if kind := _PATH_KINDS.get(str(action.metavar)):
            return Answer("folders" if action.dest == "corpus" else kind, {})
        takes_source = action.metavar == "SOURCE"
        candidates = _sources(words, current) if takes_source else dict.fromkeys(map(str, action.choices or ()), "")
    else:
        wants_command = place is None or words[place:] == ["help"]
        candidates = {word: known.summary for word, known in COMMANDS.items() if wants_command and " " not in word}
    return Answer("words", {word: about for word, about in candidates.items() if word.startswith(current)})


def _awaiting(parser: ArgumentParser, words: list[str]) -> Action | None:
    """The option or positional argument that the next word would go to."""
    positionals = [action for action in parser._actions if not action.option_strings]
    option, options_ended = None, False
    for word in words:
        if word.startswith("-") and not options_ended and not re.fullmatch(r"-\d*", word):
            options_ended, option = word == "--", parser._option_string_actions.get(word)
            option = option if option and option.nargs != 0 else None
        elif option:
            option = option if option.nargs in ("+", "*") else None
        elif positionals and positionals[0].nargs not in ("+", "*"):
            positionals.pop(0)
    return option or next(iter(positionals), None)


def _sources(words: list[str], current: str) -> dict[str, str]:
    """One name for each source, so that a start which fits only one source completes at once."""
    named = re.search(r"(?:^|\0)--corpus[=\0]([^\0]+)", "\0".join(words))
    try:
        corpus = open_corpus(named[1] if named else None)
        entries = living(load_catalog(WorkTree(corpus), corpus.settings.limits.nesting))
    except (LitgitError, OSError):
        return {}
    found = {}
    for entry in entries:
        names = (entry.bib_key or entry.id, entry.id, *(entry.aliases or ()))
        if name := next((name for name in names if name.startswith(current)), None):
            found[name] = shorten(entry.title or "", 60)
    return found


def _words(line: str) -> list[str]:
    """As a shell would split it, though a quote may still be open. The last is the word being typed."""
    words = [""]
    for piece in _PIECE.finditer(line.lstrip()):
        if piece["space"]:
            words.append("")
        elif piece["double"] is not None:
            words[-1] += re.sub(r'\\([\\"$`])', r"\1", piece["double"])
        else:
            words[-1] += piece[piece.lastgroup or 0]
    return words


def _for_bash(word: str, current: str, line: str, replacing: str) -> str:
    """bash replaces only what follows the last `:`, `=` or open quote, and inserts it just as it is."""
    head = line.removesuffix(replacing)
    kept = _words(head)[-1]
    rest = word.removeprefix(kept if current.startswith(kept) else "")
    if head.endswith("'"):
        return rest.replace("'", "'\\''")
    if head.endswith('"'):
        return re.sub(r'([\\"$`])', r"\\\1", rest).replace("!", '"\\!"')
    return _SPECIAL_TO_BASH.sub(r"\\\g<0>", rest)
