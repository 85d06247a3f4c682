"""Finding the characters that lie on one printed line, and measuring the line."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from litgit.convert.layout.directions import DOWNWARDS, RIGHT_TO_LEFT, RIGHTWARDS
from litgit.convert.layout.tidying import LINE_END_HYPHEN
from litgit.convert.pdf.lines import strokes
from litgit.convert.pdf.page.layer import TextLayer
from litgit.text.sentences import UNSPACED

_BLANKS = " \t\xa0"
_LINE = re.compile(f"[^\r\n{_BLANKS}{LINE_END_HYPHEN}][^\r{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?|{LINE_END_HYPHEN}")
LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass(slots=True)
class Span:
    """A range of characters that lie on one line."""

    start: int
    end: int
    left: float
    right: float
    baseline: float
    size: float
    direction: int
    sample: int  # the character that gave the baseline and the size
    pieced: bool = False
    variants: dict[int, int] | None = None  # the font's own raised and lowered glyphs, by their index in the line
    ruled: strokes.Strokes | None = None


def find_spans(layer: TextLayer, two_way: bool) -> list[Span]:
    """The lines in the order they are drawn. `two_way` tells that the page has right-to-left letters."""
    spans: list[Span] = []
    for span in _spans(layer, two_way):
        if not spans or not _extend(spans[-1], span, layer.text, two_way):
            spans.append(span)
    for before, span in pairwise(spans[-1:] + spans):
        if span.size != before.size:
            _check_size(layer, span)
    return spans


def is_plausible_size(size: float) -> bool:
    return 3 < size < 200


def _spans(layer: TextLayer, two_way: bool) -> Iterator[Span]:
    """PDFium's lines. It breaks one at many a superscript, and now and then runs two together."""
    text, search = layer.text, LETTERS.search
    starts, samples, lasts = [], [], []
    for line in _LINE.finditer(text):
        start, end = line.span()
        if text[end - 1] in _BLANKS:
            end = start + len(line[0].rstrip(_BLANKS))
        letters = search(text, (start + end) // 2, end) or search(text, start, end)
        starts.append(start)
        samples.append(letters.start() if letters else start)
        lasts.append(end - 1)
    measured = zip(starts, samples, lasts, layer.upright_lines(starts, samples, lasts), strict=True)
    for start, sample, last, (size, left, opening, height, top, right, bottom) in measured:
        # Most lines are upright and level, and need no second look.
        is_level = bottom - size / 2 < opening < top + 0.15 * size
        if is_level and 3 < size < 200 and not two_way and left <= right and math.isfinite(left + right + height):
            yield Span(start, last + 1, left, right, -height, size, RIGHTWARDS, sample)
            continue
        span, is_level = _measure(layer, start, last + 1, two_way)
        if is_level:
            yield span
        else:
            yield from _split_at_returns(layer, span, two_way)


def _measure(layer: TextLayer, start: int, end: int, two_way: bool) -> tuple[Span, bool]:
    """The span, and whether it ends at about the height where it starts."""
    text = layer.text
    letters = LETTERS.search(text, (start + end) // 2, end) or LETTERS.search(text, start, end)
    sample = letters.start() if letters else start
    size, direction = layer.size_and_direction(sample)
    left, baseline = layer.origin(start, direction)
    _, top, right, bottom = layer.box(end - 1, direction)
    if not is_plausible_size(size):
        size = _drawn_size(layer, start, end, direction, size)
    level = top - 0.15 * size < baseline < bottom + size / 2
    if not level and direction == RIGHTWARDS and right - left < 2 * size and UNSPACED.match(text, sample):
        # Vertical writing: upright characters, each under the last.
        direction, level = DOWNWARDS, True
        left, _, _, baseline = layer.box(start, direction)
        right = layer.right_edge(end - 1, direction)
    elif sample != start:
        baseline = layer.origin(sample, direction)[1]
    if two_way and RIGHT_TO_LEFT.search(text, start, end):
        boxes = [layer.box(index, direction) for index in range(start, end) if text[index] != " "]
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
    if not math.isfinite(left + right + baseline):
        left = right = baseline = 0.0
    return Span(start, end, left, max(left, right), baseline, size, direction, sample), level


def _drawn_size(layer: TextLayer, start: int, end: int, direction: int, stated: float) -> float:
    """The size judged from the tallest letter. A bitmap font has a scale of its own, which PDFium does not tell."""
    if 0.01 < stated < 10_000 and layer.font(start).name:
        return stated
    indices = [index for index in range(start, min(end, start + 40)) if layer.text[index].isalnum()] or [start]
    height = max(layer.origin(index, direction)[1] - layer.ink_box(index, direction)[1] for index in indices)
    return max(round(height / 0.69), 4) if 0 < height < 10_000 else 10.0


def _split_at_returns(layer: TextLayer, span: Span, two_way: bool) -> Iterator[Span]:
    xs, heights = layer.origins(span.start, span.end, span.direction)
    first = previous = 0
    for index in range(1, len(xs)):
        if layer.text[span.start + index] == " ":
            continue
        drop, advance = abs(heights[index] - heights[previous]), xs[index] - xs[previous]
        if drop > 0.55 * span.size and not -2 * span.size < advance < 3 * span.size:
            yield _measure(layer, span.start + first, span.start + previous + 1, two_way)[0]
            first = index
        previous = index
    yield _measure(layer, span.start + first, span.end, two_way)[0] if first else span


def _extend(line: Span, span: Span, text: str, two_way: bool) -> bool:
    """Add the span to the line, if it carries the line on."""
    size, smaller = (line.size, span.size) if line.size > span.size else (span.size, line.size)
    drop = abs(span.baseline - line.baseline)
    if drop > (0.62 if smaller < 0.9 * size else 0.4) * size or size > 2.2 * smaller:
        return False
    if span.direction != line.direction or text[line.end - 1] == LINE_END_HYPHEN:
        return False
    follows = span.left > line.left and -3 * size < span.left - line.right < (size if drop > 0.1 * size else 30 * size)
    if not follows and not (two_way and -size < line.left - span.right < size):
        return False
    if span.size > 1.1 * line.size or (span.size > 0.9 * line.size and span.end - span.start > line.end - line.start):
        line.baseline, line.size, line.sample = span.baseline, span.size, span.sample
    line.left, line.right = min(line.left, span.left), max(line.right, span.right)
    line.end, line.pieced = span.end, True
    return True


def _check_size(layer: TextLayer, span: Span) -> None:
    """Make sure that the size is the line's, and not that of one symbol or word in it."""
    length = span.end - span.start
    if length <= 15:
        return
    first = layer.text_number(span.start)
    if first != layer.text_number(span.end - 1) or not layer.fonts_by_text[first].name:
        found = (LETTERS.search(layer.text, span.start + length * fifths // 5, span.end) for fifths in range(5))
        sizes = sorted(layer.size_and_direction(letters.start())[0] for letters in found if letters)
        if len(sizes) > 2 and is_plausible_size(sizes[len(sizes) // 2]):
            span.size = sizes[len(sizes) // 2]
