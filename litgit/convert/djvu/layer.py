"""A DjVu page's text layer, as lines of words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from litgit.convert.djvu.container import Leaf
from litgit.convert.djvu.expressions import Expression
from litgit.convert.words import Word, turned

# A line, or as much of one as the layer gives in one piece.
Piece = list[Word]

# Distances are multiples of a word's height.
_TOUCHING = 0.08
_WIDEST_GAP = 1.5
_MOST_PARTS = 8  # of one word

_WORD = re.compile(r"[^\W\d_]+")
_CLOSING = ".,;:!?)]’”"
_OPENING = "([‘“"
_LINKING = "-/–—_'’"


def read_pieces(zone: Expression, leaf: Leaf) -> list[Piece]:
    """The layer's lines, placed as the page is shown."""
    scale = 72 / leaf.dpi
    width, height = scale * leaf.width, scale * leaf.height
    return [
        [
            turned(
                Word(text, scale * left, height - scale * top, scale * right, height - scale * bottom),
                leaf.quarters,
                width,
                height,
            )
            for text, left, top, right, bottom, _ in piece
        ]
        for piece in _pieces(zone)
        if piece
    ]


def whole_words(pieces: Iterable[Piece]) -> set[str]:
    """The words that stand clear of the ends of pieces, so that they cannot be parts of others."""
    return {found for piece in pieces for word in piece[1:-1] for found in _WORD.findall(word.text.lower())}


def join_pieces(pieces: Sequence[Piece], known: set[str]) -> list[Piece]:
    """Whole lines. A layer made from a word processor's output is cut wherever the style changes, even in a word."""
    lines: list[list[Piece]] = []
    for piece in pieces:
        if lines and _carries_on(lines[-1][-1][-1], piece[0]):
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [_without_false_spaces(line, known) for line in lines]


def _pieces(zone: Expression) -> Iterator[Piece]:
    """Positions are the file's own: pixels, with `top` the larger."""
    match zone:
        case [bytes(kind), int(left), int(bottom), int(right), int(top), *inner]:
            kinds = {part[0] if isinstance(part, list) and part else None for part in inner}
            if kinds <= {None, b"char"}:
                yield from _laid_out(_characters(inner), left, top, right, bottom)
            elif kind == b"line":
                yield [word for part in inner for piece in _pieces(part) for word in piece]
            elif kinds == {b"word"}:
                yield from _in_lines([word for part in inner for piece in _pieces(part) for word in piece])
            else:
                for part in inner:
                    yield from _pieces(part)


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


def _carries_on(last: Word, first: Word) -> bool:
    height = max(last.bottom - last.top, first.bottom - first.top)
    overlap = min(last.bottom, first.bottom) - max(last.top, first.top)
    return overlap > 0.4 * height and -0.3 * height < first.left - last.right < _WIDEST_GAP * height


def _without_false_spaces(line: Sequence[Piece], known: set[str]) -> Piece:
    words = _spread([word for piece in line for word in piece])
    cuts = set()
    position = 0
    for before, after in pairwise(line):
        position += len(before)
        if after[0].left - before[-1].right < _TOUCHING * (after[0].bottom - after[0].top):
            cuts.add(position)
    joined: Piece = []
    start = 0
    while start < len(words):
        end = _end_of_word(words, start, cuts, known)
        word = _merged(words[start:end])
        if joined and (_is_attached(joined[-1].text, word.text, known) if start in cuts else _trails(joined[-1], word)):
            word = _merged([joined.pop(), word])
        joined.append(word)
        start = end
    return joined


def _spread(words: Piece) -> Piece:
    """Give words that share one box each their part of it."""
    spread: Piece = []
    for box, same in groupby(words, lambda word: word[1:5]):
        group = list(same)
        left, top, right, bottom = box
        pitch = (right - left) / (sum(len(word.text) + 1 for word in group) - 1)
        for word in group:
            spread.append(Word(word.text, left, top, left + pitch * len(word.text), bottom))
            left += pitch * (len(word.text) + 1)
    return spread


def _end_of_word(words: Piece, start: int, cuts: set[int], known: set[str]) -> int:
    """Where the longest known word ends that the touching parts from `start` on spell."""
    found = start + 1
    for end in range(start + 2, min(start + _MOST_PARTS, len(words)) + 1):
        if end - 1 not in cuts:
            break
        if "".join(word.text for word in words[start:end]).lower().strip(_CLOSING + _OPENING + '"') in known:
            found = end
    return found


def _is_attached(before: str, after: str, known: set[str]) -> bool:
    """Whether two parts that touch had no space between them. The layer does not say."""
    last, first = before[-1], after[0]
    if first in _CLOSING + _LINKING or last in _OPENING + _LINKING:
        return True
    if not (last.isalpha() and first.isalpha()):
        return first.isdigit() and (last.isdigit() or (last == "." and before[-2:-1].isdigit()))
    ending, beginning = _WORD.findall(before)[-1].lower(), _WORD.findall(after)[0].lower()
    if last.islower() and first.isupper():
        return False
    scraps = [part for part in (ending, beginning) if part not in known]
    return len(scraps) == 2 or any(len(scrap) < 3 for scrap in scraps)


def _trails(before: Word, word: Word) -> bool:
    """Whether OCR made a word of the punctuation that touches the word before."""
    return not word.text.strip(_CLOSING) and word.left - before.right < _TOUCHING * (before.bottom - before.top)


def _merged(parts: Sequence[Word]) -> Word:
    top, bottom = min(part.top for part in parts), max(part.bottom for part in parts)
    return Word("".join(part.text for part in parts), parts[0].left, top, parts[-1].right, bottom)
