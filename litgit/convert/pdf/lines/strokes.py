"""Rules that change what the text says: one through words withdraws them, and one over a symbol makes it another."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from litgit.convert.layout.directions import RIGHTWARDS
from litgit.convert.layout.tidying import LINE_END_HYPHEN, STRUCK
from litgit.convert.pdf.page.drawing import Rule
from litgit.convert.pdf.page.layer import TextLayer

_OVERLINE = "\u0305"

# Distances are multiples of the type size.
_LOWEST_STRIKE, _HIGHEST_STRIKE, _HIGHEST_BAR = 0.16, 0.42, 0.95
_LONGEST_BAR = 3.0
_SLACK = 0.35
_MOST_RULES = 60  # more on one line are a plot


class Strokes(NamedTuple):
    """Characters, by their index in a line."""

    struck: set[int]
    barred: set[int]


def rules_on(rules: list[Rule], left: float, right: float, height: float, size: float) -> list[Rule]:
    """Those of the page's sorted rules that may be meant for the line whose baseline is at the height."""
    first = bisect_left(rules, (height + _LOWEST_STRIKE * size,))
    if first == len(rules) or rules[first][0] >= height + _HIGHEST_BAR * size:
        return []
    near = rules[first : bisect_left(rules, (height + _HIGHEST_BAR * size,), first)]
    if len(near) > _MOST_RULES:
        return []
    return [
        (y, start, end)
        for y, start, end in near
        if left - _SLACK * size < start
        and end < right + 2 * _SLACK * size
        and (y < height + _HIGHEST_STRIKE * size or end - start < _LONGEST_BAR * size)
    ]


def find_strokes(layer: TextLayer, start: int, end: int, rules: list[Rule], height: float, size: float) -> Strokes:
    """What the rules do to a line. A rule of a table or a plot does not begin and end where the characters do."""
    xs, heights = layer.origins(start, end, RIGHTWARDS)
    strokes = Strokes(set(), set())
    for rule in rules:
        y, left, right = rule
        under = [
            at
            for at, x in enumerate(xs)
            if left - 0.2 * size < x < right - 0.15 * size and not layer.text[start + at].isspace()
        ]
        # The bar of a fraction is as high as a strike, but has nothing on the baseline.
        if not under or abs(heights[under[0]] - height) > 0.05 * size:
            continue
        overhang = max(xs[under[0]] - left, abs(right - layer.box(start + under[-1], RIGHTWARDS)[2]))
        if y < height + _HIGHEST_STRIKE * size:
            if overhang < 2 * _SLACK * size:
                strokes.struck.update(under)
        elif overhang < _SLACK * size and all(
            layer.text[start + at].isprintable() or _is_half(layer, start + at) for at in under
        ):
            top = -min(layer.ink_box(start + at, RIGHTWARDS)[1] for at in under)
            if 0 < y - top < 0.25 * size and not (_is_piece(layer, rule) or _is_root_or_fraction(layer, rule, size)):
                strokes.barred.update(at for at in under if abs(heights[at] - height) < 0.05 * size)
    # One letter with a stroke is a symbol, such as ƛ, and a row of signs is a drawing.
    if sum(layer.text[start + at].isalnum() for at in strokes.struck) < 2:
        strokes.struck.clear()
    return strokes


def _is_half(layer: TextLayer, at: int) -> bool:
    """Whether the character is half of a surrogate pair, as mathematical letters are."""
    return "\ud800" <= layer.text[at] <= "\udfff"


def _is_piece(layer: TextLayer, rule: Rule) -> bool:
    """Whether the rule touches another, as the pieces of a table's border do."""
    y, start, end = rule
    rules = layer.drawing.rules
    level = rules[bisect_left(rules, (y - 0.5,)) : bisect_left(rules, (y + 0.5,))]
    return any(left < end + 0.7 and start - 0.7 < right and (left, right) != (start, end) for _, left, right in level)


def _is_root_or_fraction(layer: TextLayer, rule: Rule, size: float) -> bool:
    y, start, end = rule
    drawing = layer.drawing
    boxes = zip(drawing.lefts, drawing.bottoms, drawing.rights, drawing.tops, strict=True)
    return any(
        (abs(right - start) < 0.12 * size and abs(top - y) < 0.1 * size and bottom < y - 0.8 * size)
        or (start - 0.1 * size < left < right < end + 0.1 * size and -0.1 * size < bottom - y < 0.6 * size)
        for left, bottom, right, top in boxes
    )


def mark_bars(glyphs: list[str], barred: set[int]) -> None:
    """Put an overline on each of the characters."""
    for at in barred:
        if glyphs[at] and not "\ud800" <= glyphs[at][-1] <= "\udbff":
            glyphs[at] += _OVERLINE


def mark_struck(glyphs: list[str], struck: set[int], cells: list[int]) -> None:
    """Enclose each struck stretch, within its cell. `cells` holds the indices at which wide gaps end."""
    for first, last in list(_stretches(glyphs, struck, cells)):
        glyphs[first] = STRUCK + glyphs[first]
        glyphs[last] = glyphs[last].replace(LINE_END_HYPHEN, "-") + STRUCK


def _stretches(glyphs: list[str], struck: set[int], cells: list[int]) -> Iterator[tuple[int, int]]:
    inked = (at for at, glyph in enumerate(glyphs) if glyph.strip())
    for (is_struck, _), group in groupby(inked, lambda at: (at in struck, bisect_left(cells, at + 1))):
        if is_struck:
            places = list(group)
            yield places[0], places[-1]
