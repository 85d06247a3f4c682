"""Superscripts and subscripts that are glyphs of their own in the font (OpenType's `sups` and `subs`).

They have the line's size and baseline, and the Unicode of the plain character. Only their ink tells them apart.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count, groupby, islice
from operator import eq

from litgit.convert.layout.directions import SLANTED
from litgit.convert.pdf.page.layer import TextLayer
from litgit.text.superscripts import script

# To measure every character would be slow. These are the ends of nearly all scripts, and the rest is found from them.
_LIKELY = re.compile(r"[0-9+−](?:st|nd|rd|th|er?)?(?![0-9])")
_WORD_END = re.compile(r"[A-Za-z](?![A-Za-z])")
_SIGNS = "+−-–=()"
_JOINERS = ",/."
_WIDEST_SCRIPT = 25.0  # points
_MOST_ASKED = 6


def find_variants(layer: TextLayer, turned: Iterable[tuple[int, int]]) -> dict[int, int]:
    """1 for each raised character and -1 for each lowered one. `turned` has the lines that do not run rightwards."""
    if layer.is_recognised:
        return {}
    text = layer.text
    places = layer.off_the_line([match.end() - 1 for match in _LIKELY.finditer(text)])
    for start, end in turned:
        places += [match.end() - 1 for match in _LIKELY.finditer(text, start, end)]
    ways = {at: way for at in places if (way := _way(layer, at))}
    if ways or _draws_letters_apart(layer):
        places = layer.off_the_line([match.start() for match in _WORD_END.finditer(text)])
        ways.update({at: way for at in places if (way := _way(layer, at))})
    for at in list(ways):
        for step in (-1, 1):
            ways.update(dict.fromkeys(_rest_of_script(layer, at, step, ways), ways[at]))
    return ways


def _draws_letters_apart(layer: TextLayer) -> bool:
    """Whether a few letters are drawn on their own, in the font of the word that they touch but off its level."""
    drawing = layer.drawing
    lefts, rights, tops, bottoms = drawing.lefts, drawing.rights, drawing.tops, drawing.bottoms
    fonts, widths, heights = drawing.fonts, drawing.widths, drawing.heights
    apart = (
        at
        for at in compress(count(1), map(eq, fonts, fonts[1:]))
        if -1.0 < lefts[at] - rights[at - 1] < 3.0
        and 0.0 < widths[at] < _WIDEST_SCRIPT
        and heights[at] > 2.0
        and (
            bottoms[at] > 0.6 * bottoms[at - 1] + 0.4 * tops[at - 1]
            or tops[at] < 0.45 * bottoms[at - 1] + 0.55 * tops[at - 1]
        )
        and drawing.are_level(at - 1, at)
    )
    return any(_WORD_END.search(layer.words_of(at)) for at in islice(apart, _MOST_ASKED))


def _way(layer: TextLayer, at: int) -> int:
    character = layer.text[at]
    size, direction = layer.size_and_direction(at)
    if not 3 < size < 200 or direction == SLANTED:
        return 0
    left, top, right, bottom = layer.ink_box(at, direction)
    baseline = layer.origin(at, direction)[1]
    low, high, wide = (baseline - bottom) / size, (baseline - top) / size, (right - left) / size
    if character in _SIGNS:
        middle = (low + high) / 2
        raised, lowered = middle > 0.43, middle < 0.12
        fits = 0 < wide < 0.45 and high - low < 0.65
    else:
        # Old-style figures hang below the line too, but reach as high as an x.
        raised, lowered = low > 0.2 or (character in "gjpqy" and low > 0.1), low < -0.04 and high < 0.36
        fits = character.isalnum() and 0.2 < high - low < 0.56 and wide < (0.42 if character.isdigit() else 0.65)
    # A bitmap font has a scale of its own, and a glyph without Unicode may be any sign.
    if not (fits and (raised or lowered) and layer.font(at).name) or layer.is_unmapped(at):
        return 0
    return 1 if raised else -1


def _rest_of_script(layer: TextLayer, at: int, step: int, known: dict[int, int]) -> Iterator[int]:
    """The characters on one side of a script's character that belong to it. Fonts lack a raised comma or slash."""
    text, way = layer.text, known[at]
    while True:
        following = at + (2 * step if text[at + step : at + step + 1] in tuple(_JOINERS) else step)
        if not 0 <= following < len(text) or text[following].isspace() or _way(layer, following) != way:
            return
        yield from range(at + step, following + step, step)
        if following in known:
            return
        at = following


def mark_variants(glyphs: list[str], ways: dict[int, int]) -> None:
    """Rewrite a line's raised and lowered characters, which are given by their index in it."""
    end = 0
    for way, group in groupby(map(ways.get, range(len(glyphs)))):
        first, end = end, end + len(list(group))
        if way:
            written = script("".join(glyphs[first:end]), "^" if way > 0 else "_")
            glyphs[first:end] = [written] + [""] * (end - first - 1)
