import re
import shlex
from argparse import ArgumentTypeError, Namespace
from dataclasses import asdict

from litgit.cli.grammar.shared import number_range
from litgit.cli.output import note, print_json, say, warn
from litgit.corpus.corpus import open_corpus
from litgit.corpus.reading import Piece, SourceText
from litgit.errors import LitgitError
from litgit.text.tokens import estimate_tokens

_LOCATION = re.compile(r":(L\d+(?:-L?\d+)?)$")
_LEAST_BUDGET_TO_SHARE = 100


def run(arguments: Namespace) -> int:
    text = SourceText(open_corpus(arguments.corpus), _LOCATION.sub("", arguments.source))
    start, end = _wanted(text, arguments)
    budget = arguments.max_tokens
    piece = text.read(start, end, skip=arguments.skip, max_tokens=budget)
    if arguments.json:
        following = {**asdict(piece.next), "command": _next_command(piece, arguments)} if piece.next else None
        print_json({**asdict(piece), "truncated": piece.next is not None, "next": following})
    else:
        # Line numbers and the closing line count too, unless the budget is too small to leave room for any text.
        room = budget
        while room > 1 and budget >= _LEAST_BUDGET_TO_SHARE and (over := _tokens(piece, arguments) - budget) > 0:
            room = max(1, min(room, piece.tokens) - max(1, over // 4))
            piece = text.read(start, end, skip=arguments.skip, max_tokens=room)
        note(_heading(piece))
        for line in _printed(piece, arguments):
            say(line)
    warn(piece.warnings)
    return 0


def _wanted(text: SourceText, arguments: Namespace) -> tuple[int, int | None]:
    if location := _LOCATION.search(arguments.source):
        if arguments.section or arguments.lines or arguments.pages or arguments.chunk:
            raise LitgitError("the location already says which lines to read")
        try:
            return number_range(location[1])
        except ArgumentTypeError as error:
            raise LitgitError(str(error)) from None
    if arguments.section is not None:
        return text.section(arguments.section)
    if arguments.pages:
        return text.pages(arguments.pages[0], arguments.pages[1] or 10**9)
    return text.chunk(arguments.chunk) if arguments.chunk else arguments.lines or (1, None)


def _heading(piece: Piece) -> str:
    pages = f", page {piece.page}" if piece.page == piece.end_page else f", pages {piece.page or 1}-{piece.end_page}"
    return f"{piece.id}:L{piece.start}-L{piece.end}{pages if piece.end_page else ''}, {piece.tokens:,} tokens"


def _printed(piece: Piece, arguments: Namespace) -> list[str]:
    lines = piece.text.removesuffix("\n").split("\n")
    if arguments.numbers:
        lines = [f"{number}\t{line}" for number, line in enumerate(lines, piece.start)]
    return [*lines, f"[Cut here. Next: {_next_command(piece, arguments)}]"] if piece.next else lines


def _tokens(piece: Piece, arguments: Namespace) -> int:
    return estimate_tokens("\n".join(_printed(piece, arguments)) + "\n")


def _next_command(piece: Piece, arguments: Namespace) -> str:
    assert piece.next is not None
    words = ["litgit", "read", piece.id, "--lines", f"{piece.next.start}-{piece.next.end}"]
    words += ["--skip", str(piece.next.skip)] if piece.next.skip else []
    words += ["--max-tokens", str(arguments.max_tokens)]
    words += ["--corpus", arguments.corpus] if arguments.corpus else []
    return shlex.join(words + ["-n"] * arguments.numbers + ["--json"] * arguments.json)
