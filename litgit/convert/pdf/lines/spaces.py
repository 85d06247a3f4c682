"""Spaces that the page shows and PDFium overlooks. Most PDFs draw no spaces, so they are inferred from gaps."""

import math
import re
from bisect import bisect
from itertools import repeat

from litgit.convert.pdf.page.layer import TextLayer
from litgit.text.sentences import UNSPACED

# Distances are multiples of the type size.
_NARROWEST_SPACE = 0.12
_TIGHT_SPACE = 0.185
_USUAL_ADVANCE = 0.5
_MOST_CHECKED_RUNS = 16
_MOST_WORDS = 200
# Distiller draws the letters on either side of a space as a run of two, spaced out, and about so wide.
_SPACED_PAIR = 0.6, 2.0

_MAY_BE_PARTED = re.compile(r"[^\s\x00-\x1f][^\s\x00-\x1f.,;:)\]\ufffe]")
_WORDS_MAY_MEET = re.compile(r"[a-z,.;)](?=[A-Za-z]{2}|\(\w)")
_SPACE_BETWEEN_WORDS = re.compile("[a-z] [a-z]")


def in_tight_line(layer: TextLayer, start: int, end: int, size: float) -> list[int]:
    """The characters that lack a space before them in a line so tight that PDFium takes some spaces for kerning."""
    found = _SPACE_BETWEEN_WORDS.search(layer.text, start, end)
    if not found:
        return []
    before = found.start()
    space = layer.gap(before, before + 2)
    if not 0.08 * size < space < _TIGHT_SPACE * size:
        return []
    least = max(0.6 * space, 0.09 * size)
    places = [match.end() for match in _WORDS_MAY_MEET.finditer(layer.text, start, end)]
    return [at - start for at in places if layer.gap(at - 1, at) > least]


def is_plain(layer: TextLayer, start: int, text: str, first: int, last: int, size: float) -> bool:
    """Whether a line that several texts draw is level, with no wide gap and a space at every narrow one.

    Most are, and the starts of the words are enough to show it.
    """
    if not 0 <= first < last < first + _MOST_WORDS:
        return False
    if not (layer.is_recognised or layer.drawing.are_level(first, last)):
        return False
    words = text.split(" ")
    if len(words) > _MOST_WORDS:
        return False
    starts = []
    for word in words:
        starts.append(start)
        start += len(word) + 1
    xs = layer.starts(starts)
    letter = _USUAL_ADVANCE * size
    for at in range(len(words) - 1):
        if xs[at + 1] - xs[at] > len(words[at]) * letter + size:
            return False
    starts.append(start)
    return _runs_meet_at_words(layer, range(first, last + 1), starts, xs, size)


def _runs_meet_at_words(layer: TextLayer, runs: range, starts: list[int], xs: list[float], size: float) -> bool:
    """`starts` holds the index of each word and of the place after the last, and `xs` where each word starts."""
    lefts, rights = layer.drawing.lefts, layer.drawing.rights
    least, most = _NARROWEST_SPACE * size, 0.9 * size
    shortest, longest = _SPACED_PAIR[0] * size, _SPACED_PAIR[1] * size
    is_checked = not layer.is_recognised and len(runs) <= _MOST_CHECKED_RUNS
    doubts = []
    xs.append(math.inf)
    edge = lefts[runs.start]
    for run in runs:
        left, right = lefts[run], rights[run]
        if left == right:
            continue
        gap = left - edge
        if gap > most or gap < -size:
            return False
        if is_checked:
            if gap > least and xs[bisect(xs, edge - 0.1 * size)] > left + 0.15 * size:
                doubts.append((left + edge) / 2)
            if shortest < right - left < longest:
                doubts.append(left + least)
        edge = right
    for x in doubts:
        word = bisect(xs, x) or 1
        letters = range(starts[word - 1], starts[word] - 1)[:_MOST_WORDS]
        if len(letters) > 1:
            before = bisect(layer.starts(letters), x)
            if 0 < before < len(letters) and _lacks_space(layer, letters[before], least):
                return False
    return True


def _lacks_space(layer: TextLayer, index: int, least: float) -> bool:
    return bool(
        _MAY_BE_PARTED.match(layer.text, index - 1)
        and layer.gap(index - 1, index) > least
        and not UNSPACED.search(layer.text, index - 1, index + 1)
    )


def between_runs(layer: TextLayer, start: int, xs: list[float], first: int, last: int, size: float) -> list[int]:
    """The characters that lack a space before them where one drawing operation ends and the next begins."""
    if not 0 <= first < last < first + _MOST_CHECKED_RUNS:
        return []
    least = _NARROWEST_SPACE * size
    shortest, longest = _SPACED_PAIR[0] * size, _SPACED_PAIR[1] * size
    lefts, rights = layer.drawing.lefts, layer.drawing.rights
    places = []
    edge = xs[-1]
    for run in range(first, last + 1):
        left, right = lefts[run], rights[run]
        if left == right:
            continue
        if left - edge > least:
            places.append((left + edge) / 2)
        if shortest < right - left < longest:
            places.append(left + least)
        edge = right
    indices = set(map(bisect, repeat(xs), places))
    return [index for index in indices if 0 < index < len(xs) and _lacks_space(layer, start + index, least)]
