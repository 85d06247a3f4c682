"""Putting a layer's pieces together as lines.

A layer made from a word processor's output is cut wherever the style changes, even within a word, and has lost the
spaces at the cuts. Only the picture of the page shows where they were.
"""

from collections.abc import Callable, Sequence
from itertools import groupby

from litgit.convert.djvu.layer import Piece
from litgit.convert.layout.model import Bitmap
from litgit.convert.layout.words import Word

# Distances are multiples of a word's height.
_TOUCHING = 0.08
_NARROWEST_SPACE = 0.18
_NARROWEST_SPACE_AFTER_F = 0.11  # whose hook reaches into it
_OVERHANG = 0.08
_WIDEST_GAP, _WIDEST_LEVEL_GAP = 1.5, 30

_PAPER = 160  # the darkest grey that is not ink
_CLOSING = ".,;:!?)]’”"


def join_pieces(pieces: Sequence[Piece], picture: Callable[[], Bitmap | None]) -> list[Piece]:
    """Whole lines. The picture is asked for only if some pieces touch."""
    lines: list[Piece] = []
    for piece in map(_spread, pieces):
        if not lines or not _carries_on(lines[-1][-1], piece[0]):
            lines.append([])
        line = lines[-1]
        for index, word in enumerate(piece):
            if line and _touches(line[-1], word) and _is_attached(line[-1], word, picture if index == 0 else None):
                word = _merged(line.pop(), word)
            line.append(word)
    return lines


def _spread(words: Piece) -> Piece:
    """Give words that share one box each their part of it."""
    spread: Piece = []
    for (left, top, right, bottom), same in groupby(words, lambda word: word[1:5]):
        group = list(same)
        pitch = (right - left) / (sum(len(word.text) + 1 for word in group) - 1)
        for word in group:
            spread.append(Word(word.text, left, top, left + pitch * len(word.text), bottom))
            left += pitch * (len(word.text) + 1)
    return spread


def _carries_on(last: Word, first: Word) -> bool:
    height = max(last.bottom - last.top, first.bottom - first.top)
    overlap = min(last.bottom, first.bottom) - max(last.top, first.top)
    widest = _WIDEST_LEVEL_GAP if overlap > 0.98 * height else _WIDEST_GAP
    return overlap > 0.4 * height and -0.3 * height < first.left - last.right < widest * height


def _touches(before: Word, word: Word) -> bool:
    return before.left < word.left < before.right + _TOUCHING * (before.bottom - before.top)


def _is_attached(before: Word, word: Word, picture: Callable[[], Bitmap | None] | None) -> bool:
    """Whether no space stands before the word. With no picture to consult, only punctuation is attached."""
    if not word.text.strip(_CLOSING):
        return True
    bitmap = picture() if picture else None
    narrowest = _NARROWEST_SPACE_AFTER_F if before.text[-1] == "f" else _NARROWEST_SPACE
    return bitmap is not None and not _starts_in_a_space(word, bitmap, narrowest)


def _starts_in_a_space(word: Word, bitmap: Bitmap, narrowest: float) -> bool:
    scale = bitmap.dpi / 72
    height = scale * (word.bottom - word.top)
    # An underline runs through spaces, and the tail of a letter may reach under one.
    top, bottom = max(round(scale * word.top), 0), round(scale * word.bottom - 0.22 * height)
    least = max(round(narrowest * height), 1)
    edge, reach = round(scale * word.left), least + round(_OVERHANG * height)
    columns = (
        bitmap.pixels[top * bitmap.width + x : max(bottom, 0) * bitmap.width : bitmap.width]
        for x in range(max(edge - reach, 0), min(edge + reach, bitmap.width))
    )
    return " " * least in "".join([" " if min(column, default=255) >= _PAPER else "x" for column in columns])


def _merged(first: Word, second: Word) -> Word:
    top, bottom = min(first.top, second.top), max(first.bottom, second.bottom)
    return Word(first.text + second.text, first.left, top, second.right, bottom)
