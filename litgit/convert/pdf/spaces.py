"""Spaces that the page shows and PDFium overlooks. Most PDFs draw no spaces, so they are inferred from gaps."""

import math
import re
from bisect import bisect
from itertools import accumulate, count, repeat
from operator import add

from litgit.convert.pdf.layer import RIGHTWARDS, TextLayer
from litgit.text.sentences import UNSPACED

# Distances are multiples of the type size.
_NARROWEST_SPACE = 0.12
_TIGHT_SPACE = 0.185
_USUAL_ADVANCE = 0.5
_MOST_CHECKED_RUNS = 16
_MOST_WORDS = 200

_MAY_BE_PARTED = re.compile(r"[^\s\x00-\x1f][^\s\x00-\x1f.,;:)\]\ufffe]")
_WORDS_MAY_MEET = re.compile(r"[a-z,.;)](?=[A-Za-z]{2}|\(\w)")
_SPACE_BETWEEN_WORDS = re.compile("[a-z] [a-z]")


def in_tight_line(layer: TextLayer, start: int, end: int, size: float) -> list[int]:
    """The characters that lack a space before them in a line so tight that PDFium takes some spaces for kerning."""
    found = _SPACE_BETWEEN_WORDS.search(layer.text, start, end)
    if not found:
        return []
    space = _gap_after(layer, found.start(), 2)
    if not 0.08 * size < space < _TIGHT_SPACE * size:
        return []
    places = (match.start() for match in _WORDS_MAY_MEET.finditer(layer.text, start, end))
    return [at + 1 - start for at in places if _gap_after(layer, at, 1) > max(0.6 * space, 0.09 * size)]


def is_plain(layer: TextLayer, start: int, text: str, first: int, last: int, size: float) -> bool:
    """Whether a line that several texts draw is level, with no wide gap and a space at every narrow one.

    Most are, and the starts of the words are enough to show it.
    """
    drawing = layer.drawing
    lengths = list(map(len, text.split(" ")))
    if not 0 <= first < last < first + _MOST_WORDS or len(lengths) > _MOST_WORDS:
        return False
    if not (layer.is_recognised or drawing.are_level(first, last)):
        return False
    starts = list(map(add, accumulate(lengths, initial=start), count()))
    xs = layer.starts(starts[:-1])
    letter = _USUAL_ADVANCE * size
    for x, following, length in zip(xs, xs[1:], lengths, strict=False):
        if following - x > length * letter + size:
            return False
    return _runs_meet_at_words(layer, range(first, last + 1), starts, xs, size)


def _runs_meet_at_words(layer: TextLayer, runs: range, starts: list[int], xs: list[float], size: float) -> bool:
    """`starts` holds the index of each word and of the place after the last, and `xs` where each word starts."""
    lefts, rights = layer.drawing.lefts, layer.drawing.rights
    least = _NARROWEST_SPACE * size
    doubts = []
    xs.append(math.inf)
    edge = lefts[runs.start]
    for left, right in zip(lefts[runs.start : runs.stop], rights[runs.start : runs.stop], strict=True):
        if left == right:
            continue
        if left - edge > least:
            if left - edge > 0.9 * size:
                return False
            if xs[bisect(xs, edge - 0.1 * size)] > left + 0.15 * size:
                doubts.append((left + edge) / 2)
        elif left - edge < -size:
            return False
        if 0.6 * size < right - left < 2 * size:
            doubts.append(left + least)
        edge = right
    if layer.is_recognised or len(runs) > _MOST_CHECKED_RUNS:
        return True
    for x in doubts:
        word = max(bisect(xs, x), 1)
        letters = range(starts[word - 1], min(starts[word] - 1, starts[word - 1] + _MOST_WORDS))
        index = letters.start + bisect(layer.starts(letters), x)
        if index in letters[1:] and _lacks_space(layer, index, least):
            return False
    return True


def _lacks_space(layer: TextLayer, index: int, least: float) -> bool:
    return bool(
        _MAY_BE_PARTED.match(layer.text, index - 1)
        and _gap_after(layer, index - 1, 1) > least
        and not UNSPACED.search(layer.text, index - 1, index + 1)
    )


def between_runs(layer: TextLayer, start: int, xs: list[float], first: int, last: int, size: float) -> list[int]:
    """The characters that lack a space before them where one drawing operation ends and the next begins."""
    if not 0 <= first < last < first + _MOST_CHECKED_RUNS:
        return []
    least = _NARROWEST_SPACE * size
    places = []
    edge = xs[-1]
    for left, right in zip(layer.drawing.lefts[first : last + 1], layer.drawing.rights[first : last + 1], strict=True):
        if left == right:
            continue
        if left - edge > least:
            places.append((left + edge) / 2)
        # Distiller draws the letters on either side of a space as a run of two, spaced out.
        if 0.6 * size < right - left < 2 * size:
            places.append(left + least)
        edge = right
    indices = set(map(bisect, repeat(xs), places))
    return [index for index in indices if 0 < index < len(xs) and _lacks_space(layer, start + index, least)]


def _gap_after(layer: TextLayer, index: int, step: int) -> float:
    return layer.origin(index + step, RIGHTWARDS)[0] - layer.box(index, RIGHTWARDS)[2]
