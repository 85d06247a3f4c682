import re
import shlex
from argparse import ArgumentTypeError, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NamedTuple

from litgit.cli.inputs.texts import text_named
from litgit.cli.options.common import number_range
from litgit.cli.output import note, print_json, say, warn
from litgit.corpus.reading import Piece, ReadableText, SourceText
from litgit.corpus.section_names import Span
from litgit.errors import LitgitError
from litgit.libraries.layout import Library
from litgit.text.tokens import estimate_tokens

if TYPE_CHECKING:
    from litgit.text.uncluttering import Uncluttered, Uncluttering

_LOCATION = re.compile(r":(L\d+(?:-L?\d+)?)$")
_LEAST_BUDGET_TO_SHARE = 100
_OF_THE_LEDGER = ("reason", "question", "resolution")


class _Slice(NamedTuple):
    piece: Piece
    cleaned: "Uncluttered | None"

    @property
    def shown(self) -> "Piece | Uncluttered":
        return self.cleaned or self.piece


def run(arguments: Namespace) -> int:
    text, library = text_named(arguments, _LOCATION.sub("", arguments.source), _library_named(arguments))
    span = _section(text, arguments)
    part = _fitted(text, *(span[:2] if span else _wanted(text, arguments)), arguments)
    piece, warnings, recorded = part.piece, [*(span.warnings if span else ()), *part.piece.warnings], {}
    if library and arguments.ledger is not None:
        recorded = {"ledger": _record(library, part, arguments, warnings)}
    if arguments.json:
        following = {**asdict(piece.next), "command": _next_command(piece, arguments)} if piece.next else None
        said = {**asdict(piece), "warnings": warnings, "truncated": piece.next is not None, "next": following}
        print_json(said | _cleaning_as_json(part) | recorded)
    else:
        note(_heading(piece))
        for line in _printed(part, arguments):
            say(line)
        if part.cleaned:
            note("\n".join([_saving(part.cleaned), *part.cleaned.notes]))
    warn(warnings)
    return 0


def _library_named(arguments: Namespace) -> str | None:
    """Empty for the one around the working directory."""
    if arguments.ledger is None and (flag := next((f for f in _OF_THE_LEDGER if getattr(arguments, f)), None)):
        raise LitgitError(f"--{flag} is for a read that is recorded. Add --ledger.")
    if arguments.ledger and arguments.library and arguments.ledger != arguments.library:
        raise LitgitError("--ledger and --library name different libraries. One of them is enough.")
    named: str | None = arguments.library or arguments.ledger
    return named


def _fitted(text: ReadableText, start: int, end: int | None, arguments: Namespace) -> _Slice:
    budget, cleaner = arguments.max_tokens, _cleaner(text, arguments)

    def within(room: int) -> _Slice:
        piece = text.read(start, end, skip=arguments.skip, max_tokens=room)
        return _Slice(piece, cleaner.span(piece.text, piece.start) if cleaner else None)

    part, room = within(budget), budget
    # Line numbers and the closing line count too, unless the budget is too small to leave room for any text.
    is_shared = not arguments.json and budget >= _LEAST_BUDGET_TO_SHARE
    while is_shared and room > 1 and (over := _tokens(part, arguments) - budget) > 0:
        room = max(1, min(room, part.piece.tokens) - max(1, over // 4))
        part = within(room)
    return part


def _cleaner(text: ReadableText, arguments: Namespace) -> "Uncluttering | None":
    if not (arguments.clean or arguments.filters):
        return None
    from litgit.text.uncluttering import Uncluttering

    return Uncluttering(text.whole, arguments.filters)


def _record(library: Library, part: _Slice, arguments: Namespace, warnings: list[str]) -> dict[str, Any]:
    from litgit.libraries.reading_ledger import FIRST_READING, record_read
    from litgit.libraries.reading_report import alert_for
    from litgit.libraries.suite import freeze_suite

    freeze_suite(library)
    piece = part.piece
    reading = record_read(
        library,
        piece.id,
        piece.start,
        piece.end,
        tokens=part.shown.tokens,
        reason=arguments.reason or FIRST_READING,
        question=arguments.question,
        resolution=arguments.resolution,
        skip=arguments.skip,
        cut_at=piece.next.skip if piece.next else 0,
    )
    warnings += [alert_for(piece.id, reading)] if reading.budget_alert else []
    return asdict(reading)


def _section(text: ReadableText, arguments: Namespace) -> Span | None:
    is_located = bool(_LOCATION.search(arguments.source))
    is_narrowed = arguments.section is not None or arguments.lines or arguments.pages or arguments.chunk
    if isinstance(text, SourceText) and text.part and (is_located or is_narrowed):
        raise LitgitError(f"{_LOCATION.sub('', arguments.source)} already says which lines of {text.id} to read")
    if is_located and is_narrowed:
        raise LitgitError("the location already says which lines to read")
    return None if arguments.section is None else text.named(arguments.section)


def _wanted(text: ReadableText, arguments: Namespace) -> tuple[int, int | None]:
    if location := _LOCATION.search(arguments.source):
        try:
            return number_range(location[1])
        except ArgumentTypeError as error:
            raise LitgitError(str(error)) from None
    if arguments.pages:
        return text.pages(arguments.pages[0], arguments.pages[1] or 10**9)
    return text.chunk(arguments.chunk) if arguments.chunk else arguments.lines or (1, None)


def _heading(piece: Piece) -> str:
    pages = f", page {piece.page}" if piece.page == piece.end_page else f", pages {piece.page or 1}-{piece.end_page}"
    return f"{piece.id}:L{piece.start}-L{piece.end}{pages if piece.end_page else ''}, {piece.tokens:,} tokens"


def _saving(cleaned: "Uncluttered") -> str:
    if not cleaned.removed:
        return "Cleaning found nothing to leave out."
    share = cleaned.saved_tokens / max(1, cleaned.tokens_before)
    lines = ", ".join(f"{name} {count:,}" for name, count in cleaned.removed.items())
    return f"Cleaning saved {cleaned.saved_tokens:,} of {cleaned.tokens_before:,} tokens ({share:.1%}). Lines: {lines}."


def _cleaning_as_json(part: _Slice) -> dict[str, Any]:
    if not part.cleaned:
        return {}
    account = {**asdict(part.cleaned), "saved_tokens": part.cleaned.saved_tokens}
    return {"text": account.pop("text"), "tokens": account.pop("tokens"), "clean": account}


def _printed(part: _Slice, arguments: Namespace) -> list[str]:
    piece = part.piece
    lines = part.shown.text.removesuffix("\n").split("\n") if part.shown.text else []
    if arguments.numbers:
        numbers = part.cleaned.line_numbers if part.cleaned else range(piece.start, piece.end + 1)
        lines = [f"{number}\t{line}" for number, line in zip(numbers, lines, strict=False)]
    return [*lines, f"[Cut here. Next: {_next_command(piece, arguments)}]"] if piece.next else lines


def _tokens(part: _Slice, arguments: Namespace) -> int:
    """Without the reader's own words in the closing line, which could leave no room for the book's."""
    bare = Namespace(**vars(arguments) | dict.fromkeys(_OF_THE_LEDGER))
    return estimate_tokens("\n".join(_printed(part, bare)) + "\n")


def _next_command(piece: Piece, arguments: Namespace) -> str:
    assert piece.next is not None
    words = ["litgit", "read", piece.id, "--lines", f"{piece.next.start}-{piece.next.end}"]
    words += ["--skip", str(piece.next.skip)] if piece.next.skip else []
    words += ["--max-tokens", str(arguments.max_tokens)]
    words += ["--clean"] * arguments.clean + (["--filters", ",".join(arguments.filters)] if arguments.filters else [])
    words += ["--ledger"] * (arguments.ledger == "")
    for flag in ("corpus", "library", "ledger", *_OF_THE_LEDGER):
        if value := getattr(arguments, flag):
            value = " ".join(value.split()) if flag in _OF_THE_LEDGER else value
            words += [f"--{flag}={value}"] if value.startswith("-") else [f"--{flag}", value]
    return shlex.join(words + ["-n"] * arguments.numbers + ["--json"] * arguments.json)
