"""A merged file: lines on which the sides agree, and clashes between them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from litgit.errors import LitgitError

BASE, OURS, THEIRS = range(3)

_MARKER = re.compile(r"([<|=>])\1{6,}(?= |$)")


class UnjoinableError(LitgitError):
    """The file is left to git's merge of lines. The message says why."""


class Clash(NamedTuple):
    base: list[str]
    ours: list[str]
    theirs: list[str]


Piece = str | Clash


class Markers(NamedTuple):
    size: int = 7
    labels: tuple[str, str, str] = ("base", "ours", "theirs")
    shows_base: bool = False


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def reading(pieces: Iterable[Piece], side: int) -> list[str]:
    """The lines that remain if every clash is settled for one side."""
    return [line for piece in pieces for line in (piece[side] if isinstance(piece, Clash) else [piece])]


def count_clashes(pieces: Iterable[Piece]) -> int:
    return sum(isinstance(piece, Clash) for piece in pieces)


def with_parts(pieces: Iterable[Piece], parts: Mapping[str, Sequence[Piece]]) -> list[Piece]:
    """With each line that stands for a part replaced by that part."""
    expanded: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, Clash):
            expanded.append(Clash(*(reading(with_parts(lines, parts), side) for side, lines in enumerate(piece))))
        else:
            expanded += parts.get(piece, [piece])
    return expanded


def write_pieces(pieces: Iterable[Piece], markers: Markers) -> str:
    lines: list[str] = []
    for piece in pieces:
        if isinstance(piece, Clash):
            lines += [f"{'<' * markers.size} {markers.labels[OURS]}", *piece.ours]
            lines += [f"{'|' * markers.size} {markers.labels[BASE]}", *piece.base] if markers.shows_base else []
            lines += ["=" * markers.size, *piece.theirs, f"{'>' * markers.size} {markers.labels[THEIRS]}"]
        else:
            lines.append(piece)
    return "".join(f"{line}\n" for line in lines)


def read_pieces(text: str) -> list[Piece]:
    """The reverse of `write_pieces`, for markers of seven characters or more."""
    pieces: list[Piece] = []
    clash, side, size = None, OURS, 0
    for line in lines_of(text):
        marker = found[0] if (found := _MARKER.match(line)) else ""
        if clash is None and marker.startswith("<"):
            clash, side, size = Clash([], [], []), OURS, len(marker)
        elif clash is None:
            pieces.append(line)
        elif len(marker) != size:
            clash[side].append(line)
        elif marker.startswith(">"):
            pieces.append(clash)
            clash = None
        else:
            side = BASE if marker.startswith("|") else THEIRS
    if clash is not None:
        raise UnjoinableError("it holds a conflict marker that is never closed")
    return pieces
