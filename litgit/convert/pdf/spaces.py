"""Spaces that the page shows and PDFium overlooks. Most PDFs draw no spaces, so they are inferred from gaps."""

import math
import re
from bisect import bisect
from itertools import accumulate, count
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
    starts = list(map(add, accumulate(lengths[:-1], initial=start), count()))
    xs = layer.starts(starts)
    letter = _USUAL_ADVANCE * size
    for x, following, length in zip(xs, xs[1:], lengths, strict=False):
        if following - x > length * letter + size:
            return False
    return _runs_meet_at_words(layer, range(first, last + 1), starts, xs, size)


def _runs_meet_at_words(layer: TextLayer, runs: range, starts: list[int], xs: list[float], size: float) -> bool:
    lefts, rights = layer.drawing.lefts, layer.drawing.rights
    checked = not layer.is_recognised and len(runs) <= _MOST_CHECKED_RUNS
    least = _NARROWEST_SPACE * size
    xs.append(math.inf)
    edge = lefts[runs.start]
    for run in runs:
        left, right = lefts[run], rights[run]
        if left == right:
            continue
        if not -size < left - edge < 0.9 * size:
            return False
        if checked and left - edge > least and xs[bisect(xs, edge - 0.1 * size)] > left + 0.15 * size:
            return False
        # A short run may be two letters with an overlooked space between them.
        if checked and 0.6 * size < right - left < 2 * size:
            word = bisect(xs, left - 0.15 * size)
            if xs[word] > right:
                return False
            opens = xs[word] < left + 0.1 * size and _MAY_BE_PARTED.match(layer.text, starts[word])
            if opens and _gap_after(layer, starts[word], 1) > least:
                return False
        edge = right
    return True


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
    return [
        index
        for index in {bisect(xs, x) for x in places}
        if 0 < index < len(xs)
        and _MAY_BE_PARTED.match(layer.text, start + index - 1)
        and _gap_after(layer, start + index - 1, 1) > least
        and not UNSPACED.search(layer.text, start + index - 1, start + index + 1)
    ]


def _gap_after(layer: TextLayer, index: int, step: int) -> float:
    return layer.origin(index + step, RIGHTWARDS)[0] - layer.box(index, RIGHTWARDS)[2]
