"""A DjVu page's text layer, as pieces of lines."""

import re
from collections.abc import Iterator, Sequence

from litgit.convert.djvu.container import Leaf
from litgit.convert.djvu.expressions import Expression
from litgit.convert.layout.words import Word, turned

# A line, or as much of one as the layer gives in one piece.
Piece = list[Word]


def read_pieces(zone: Expression, leaf: Leaf) -> list[Piece]:
    """The layer's lines, placed as the page is shown."""
    scale = 72 / leaf.dpi
    width, height = scale * leaf.width, scale * leaf.height

    def placed(word: Word) -> Word:
        text, left, top, right, bottom, _ = word
        upright = Word(text, scale * left, height - scale * top, scale * right, height - scale * bottom)
        return turned(upright, leaf.quarters, width, height)

    return [list(map(placed, piece)) for piece in _pieces(zone) if piece]


def _pieces(zone: Expression) -> Iterator[Piece]:
    """Positions are the file's own: pixels, with `top` the larger."""
    match zone:
        case [bytes(kind), int(left), int(bottom), int(right), int(top), *inner]:
            kinds = set(map(_kind, inner))
            if kinds <= {None, b"char"}:
                yield from _laid_out(_characters(inner), left, top, right, bottom)
            elif kind == b"line":
                yield [word for part in inner for piece in _pieces(part) for word in piece]
            elif kinds == {b"word"}:
                yield from _in_lines([word for part in inner for piece in _pieces(part) for word in piece])
            else:
                for part in inner:
                    yield from _pieces(part)


def _kind(zone: Expression) -> bytes | None:
    return zone[0] if isinstance(zone, list) and zone and isinstance(zone[0], bytes) else None


def _in_lines(words: Sequence[Word]) -> Iterator[Piece]:
    """Words that stand in no line, parted where one is not level with the last."""
    line: Piece = []
    for word in words:
        if line and (word.top <= line[-1].bottom or word.bottom >= line[-1].top):
            yield line
            line = []
        line.append(word)
    yield line


def _characters(zones: Sequence[Expression]) -> str:
    return "".join(
        zone if isinstance(zone, str) else _characters(zone[5:]) if isinstance(zone, list) else "" for zone in zones
    )


def _laid_out(text: str, left: float, top: float, right: float, bottom: float) -> Iterator[Piece]:
    """The words of a zone that is not divided further, spread evenly over it."""
    lines = [line.strip() for line in text.splitlines()]
    step = (top - bottom) / max(len(lines), 1)
    pitch = (right - left) / max([1, *map(len, lines)])
    if len(lines) > 1:
        step = min(step, 2.6 * pitch)
    for index, line in enumerate(lines):
        upper = top - index * step
        lower = upper - (step if len(lines) == 1 else 0.9 * step)
        yield [
            Word(word[0], left + pitch * word.start(), upper, left + pitch * word.end(), lower)
            for word in re.finditer(r"\S+", line)
        ]
