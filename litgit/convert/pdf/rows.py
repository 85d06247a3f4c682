"""From a page's characters to its printed lines."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count, pairwise
from operator import sub

from litgit.convert.pdf import bidi, scripts, spaces, strokes, variants
from litgit.convert.pdf.fonts import Font
from litgit.convert.pdf.glyphs import may_need_mending, mend_glyphs, needs_mending, tidy
from litgit.convert.pdf.layer import DOWNWARDS, LINE_END_HYPHEN, RIGHTWARDS, TextLayer, rare_characters
from litgit.convert.pdf.model import Cell, Row
from litgit.convert.pdf.naming import name_glyphs
from litgit.text.sentences import UNSPACED

# Distances are multiples of the type size.
_CELL_GAP = 0.96
_NARROWEST_CELL_GAP = 0.9
_WORD_GAP = 0.15
_LOOSEST_AVERAGE_ADVANCE = 0.56
_SHORTEST_TIGHT_LINE = 20  # characters

_WORD = re.compile(r"\S+")
_BLANKS = " \t\xa0"
_LINE = re.compile(f"[^\r\n{_BLANKS}{LINE_END_HYPHEN}][^\r{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?|{LINE_END_HYPHEN}")
_LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass(slots=True)
class _Span:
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


def read_rows(layer: TextLayer) -> list[Row]:
    """The lines in the order they are drawn, positioned from the origin of the PDF's coordinates."""
    layer.text = name_glyphs(layer)
    rare = rare_characters(layer.text)
    two_way = bidi.RIGHT_TO_LEFT.search(rare) is not None
    spans: list[_Span] = []
    for span in _spans(layer, two_way):
        if not spans or not _extend(spans[-1], span, layer.text, two_way):
            spans.append(span)
    for before, span in pairwise(spans[-1:] + spans):
        if span.size != before.size:
            _check_size(layer, span)
    _find_variants(layer, spans)
    if layer.drawing.rules and not layer.is_recognised:
        _find_strokes(layer, spans)
    has_marks = may_need_mending(rare)
    rows = [row for span in spans if (row := _row(layer, span, two_way, has_marks)).text]
    if UNSPACED.search(rare):
        if 2 * sum(row.direction == DOWNWARDS for row in rows) > len(rows):
            rows.sort(key=lambda row: round(row.baseline))  # PDFium takes vertical lines from the left
        for row in rows:
            row.text = re.sub(f" (?<={UNSPACED.pattern} )(?={UNSPACED.pattern})", "", row.text)
    return rows


def _spans(layer: TextLayer, two_way: bool) -> Iterator[_Span]:
    """PDFium's lines. It breaks one at many a superscript, and now and then runs two together."""
    text, search = layer.text, _LETTERS.search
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
            yield _Span(start, last + 1, left, right, -height, size, RIGHTWARDS, sample)
            continue
        span, is_level = _measure(layer, start, last + 1, two_way)
        if is_level:
            yield span
        else:
            yield from _split_at_returns(layer, span, two_way)


def _measure(layer: TextLayer, start: int, end: int, two_way: bool) -> tuple[_Span, bool]:
    """The span, and whether it ends at about the height where it starts."""
    text = layer.text
    letters = _LETTERS.search(text, (start + end) // 2, end) or _LETTERS.search(text, start, end)
    sample = letters.start() if letters else start
    size, direction = layer.size_and_direction(sample)
    left, baseline = layer.origin(start, direction)
    _, top, right, bottom = layer.box(end - 1, direction)
    if not _is_plausible(size):
        size = _drawn_size(layer, start, end, direction, size)
    level = top - 0.15 * size < baseline < bottom + size / 2
    if not level and direction == RIGHTWARDS and right - left < 2 * size and UNSPACED.match(text, sample):
        # Vertical writing: upright characters, each under the last.
        direction, level = DOWNWARDS, True
        left, _, _, baseline = layer.box(start, direction)
        right = layer.box(end - 1, direction)[2]
    elif sample != start:
        baseline = layer.origin(sample, direction)[1]
    if two_way and bidi.RIGHT_TO_LEFT.search(text, start, end):
        boxes = [layer.box(index, direction) for index in range(start, end) if text[index] != " "]
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
    if not math.isfinite(left + right + baseline):
        left = right = baseline = 0.0
    return _Span(start, end, left, max(left, right), baseline, size, direction, sample), level


def _drawn_size(layer: TextLayer, start: int, end: int, direction: int, stated: float) -> float:
    """The size judged from the tallest letter. A bitmap font has a scale of its own, which PDFium does not tell."""
    if 0.01 < stated < 10_000 and layer.font(start).name:
        return stated
    indices = [index for index in range(start, min(end, start + 40)) if layer.text[index].isalnum()] or [start]
    height = max(layer.origin(index, direction)[1] - layer.ink_box(index, direction)[1] for index in indices)
    return max(round(height / 0.69), 4) if 0 < height < 10_000 else 10.0


def _split_at_returns(layer: TextLayer, span: _Span, two_way: bool) -> Iterator[_Span]:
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


def _extend(line: _Span, span: _Span, text: str, two_way: bool) -> bool:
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


def _check_size(layer: TextLayer, span: _Span) -> None:
    """Make sure that the size is the line's, and not that of one symbol or word in it."""
    length = span.end - span.start
    if length > 15 and (
        layer.text_number(span.start) != layer.text_number(span.end - 1) or not layer.font(span.start).name
    ):
        found = (_LETTERS.search(layer.text, span.start + length * fifths // 5, span.end) for fifths in range(5))
        sizes = sorted(layer.size_and_direction(letters.start())[0] for letters in found if letters)
        if len(sizes) > 2 and _is_plausible(sizes[len(sizes) // 2]):
            span.size = sizes[len(sizes) // 2]


def _find_variants(layer: TextLayer, spans: list[_Span]) -> None:
    ways = variants.find_variants(layer, [(span.start, span.end) for span in spans if span.direction != RIGHTWARDS])
    for span in spans if ways else ():
        span.variants = {at - span.start: ways[at] for at in range(span.start, span.end) if at in ways}


def _find_strokes(layer: TextLayer, spans: list[_Span]) -> None:
    for span in spans:
        rules = strokes.rules_on(layer.drawing.rules, span.left, span.right, -span.baseline, span.size)
        if rules and span.direction == RIGHTWARDS:
            found = strokes.find_strokes(layer, span.start, span.end, rules, -span.baseline, span.size)
            span.ruled = found if any(found) else None


def _row(layer: TextLayer, span: _Span, two_way: bool, page_has_marks: bool) -> Row:
    start, end, size = span.start, span.end, span.size
    text = layer.text[start:end]
    first, last = layer.text_number(start), layer.text_number(end - 1)
    one_run = first == last and not span.pieced
    font = layer.fonts_by_text[first] if one_run else layer.font(span.sample)
    suspect = page_has_marks and needs_mending(text)
    two_way = two_way and bidi.RIGHT_TO_LEFT.search(text) is not None
    is_upright = span.direction == RIGHTWARDS and not two_way
    is_typeset = is_upright and font.name and not layer.is_recognised
    unspaced = (
        spaces.in_tight_line(layer, start, end, size) if is_typeset and end - start > _SHORTEST_TIGHT_LINE else []
    )
    loose = span.right - span.left > _LOOSEST_AVERAGE_ADVANCE * size * len(text) and len(text) > 1
    cells: tuple[Cell, ...] = ()
    if (
        suspect
        or two_way
        or loose
        or unspaced
        or span.pieced
        or span.variants
        or span.ruled
        or not (one_run or (is_upright and spaces.is_plain(layer, start, text, first, last, size)))
    ):
        xs, heights = layer.origins(start, end, span.direction)
        if is_typeset and not one_run:
            unspaced += spaces.between_runs(layer, start, xs, first, last, size)
        if two_way:
            text, cells = _read_both_ways(layer, span, xs)
        else:
            text, cells = _read_closely(layer, span, xs, heights, unspaced, suspect)
    if layer.is_recognised:
        font = Font(font.name, font.bold and _shared_font(layer, span, font).bold, monospaced=False)
    elif not font.name:
        font = Font("", font.bold, _is_evenly_spaced(layer, span))
    elif not one_run and not layer.fonts_by_text[first] is font is layer.fonts_by_text[last]:
        font = _shared_font(layer, span, font)
    name, bold, monospaced = font
    opening = ""
    if layer.fonts_by_text[first].bold and not (layer.fonts_by_text[last].bold or layer.is_recognised):
        opening = _bold_opening(layer, span)
    return Row(
        tidy(text),
        span.left,
        span.right,
        span.baseline,
        span.size,
        name,
        bold,
        monospaced,
        span.direction,
        cells,
        opening,
    )


def _bold_opening(layer: TextLayer, span: _Span) -> str:
    for word in _WORD.finditer(layer.text, span.start, span.end):
        if not layer.font(word.start()).bold:
            return tidy(layer.text[span.start : word.start()])
    return ""


def _is_evenly_spaced(layer: TextLayer, span: _Span) -> bool:
    """Whether the line is in typewriter type, which a bitmap font has no name to tell."""
    advances = []
    for start in {span.start, max(span.start, span.end - 12)}:
        text = layer.text[start : min(span.end, start + 12)]
        xs, _ = layer.origins(start, start + len(text), span.direction)
        advances += [xs[at + 1] - xs[at] for at in range(len(text) - 1) if text[at] > " " and text[at + 1] > " "]
    # Digits are of one width in any font.
    is_number = layer.text[span.start : span.end].replace(" ", "").isdigit()
    return not is_number and len(advances) > 2 and max(advances) < 1.05 * min(advances)


def _shared_font(layer: TextLayer, span: _Span, font: Font) -> Font:
    """What the start, the middle and the end of the line agree on."""
    text = layer.text
    first = _LETTERS.search(text, span.start, span.end)
    if not first:
        return font
    last = span.end - 1
    while not text[last].isalpha():
        last -= 1
    opening, closing = layer.font(first.start()), layer.font(last)
    if opening is font is closing:
        return font
    return Font("", opening.bold and font.bold and closing.bold, opening.monospaced and closing.monospaced)


def _read_closely(
    layer: TextLayer, span: _Span, xs: list[float], heights: list[float], unspaced: list[int], suspect: bool
) -> tuple[str, tuple[Cell, ...]]:
    """The line's text and cells, from the position of each character."""
    text = layer.text[span.start : span.end]
    level = (
        heights.count(heights[0]) == len(heights)
        or layer.is_recognised
        or max(heights) - min(heights) < 0.07 * span.size
    )
    # Gaps are looked for between origins, and every CJK character is as wide as the narrowest gap.
    least = (_CELL_GAP if text.isascii() or not UNSPACED.search(text) else 1.2) * span.size
    steps = list(compress(count(1), map(least.__lt__, map(sub, xs[1:], xs))))
    if level and not (steps or suspect or span.pieced or unspaced or span.variants or span.ruled):
        return text, ()
    if steps and least < span.size and not layer.is_recognised:
        # The first test lets wide letters pass quickly, and so misses the narrowest gaps of a table.
        steps = list(compress(count(1), map((_NARROWEST_CELL_GAP * span.size).__lt__, map(sub, xs[1:], xs))))
    glyphs = list(text)
    if span.pieced:
        _close_breaks(layer, span, glyphs, xs)
    if suspect:
        mend_glyphs(layer, span.start, glyphs, xs, span.size, span.direction)
    starts = _cell_starts(layer, span, glyphs, xs, steps) if steps else []
    if span.ruled:
        strokes.mark_bars(glyphs, span.ruled.barred)
    if span.variants:
        variants.mark_variants(glyphs, span.variants)
    if not level:
        _mark_scripts(layer, span, glyphs, heights, [first for first, _ in starts])
    if span.ruled:
        strokes.mark_struck(glyphs, span.ruled.struck, [first for first, _ in starts])
    for index in set(unspaced):
        if glyphs[index] and glyphs[index - 1][-1:] != " ":
            glyphs[index] = " " + glyphs[index]
    if not starts:
        return "".join(glyphs).strip(), ()
    firsts, rights = [0, *(first for first, _ in starts)], [*(right for _, right in starts), span.right]
    cells = tuple(
        Cell(words, xs[first], right, _size_within(layer, span, first, end) if len(starts) == 1 else span.size)
        for first, end, right in zip(firsts, [*firsts[1:], len(glyphs)], rights, strict=True)
        if (words := tidy("".join(glyphs[first:end]).strip()))
    )
    return " ".join(cell.text for cell in cells), cells if len(cells) > 1 else ()


def _mark_scripts(layer: TextLayer, span: _Span, glyphs: list[str], heights: list[float], cells: list[int]) -> None:
    index, runs = scripts.find_baseline(layer, span.start, glyphs, heights)
    size = layer.size_and_direction(span.start + index)[0]
    if _is_plausible(size):
        span.baseline = -heights[index]
        if not 0.85 * size < span.size < 1.2 * size:
            span.size = size
    else:
        runs = [run._replace(size=0.0) for run in runs]  # a bitmap font: only the height tells
    scripts.mark_scripts(glyphs, runs, heights[index], span.size, cells)


def _is_plausible(size: float) -> bool:
    return 3 < size < 200


def _size_within(layer: TextLayer, span: _Span, first: int, end: int) -> float:
    letters = _LETTERS.search(layer.text, span.start + first, span.start + end)
    size = layer.size_and_direction(letters.start())[0] if letters and not layer.is_recognised else 0.0
    return size if _is_plausible(size) else span.size


def _close_breaks(layer: TextLayer, span: _Span, glyphs: list[str], xs: list[float]) -> None:
    """Turn each of PDFium's breaks within the line into a space or into nothing, as the gap there suggests."""
    at = layer.text.find("\r\n", span.start, span.end)
    while at >= 0:
        index = at - span.start
        gap = xs[min(index + 2, len(xs) - 1)] - layer.box(at - 1, span.direction)[2]
        glyphs[index : index + 2] = " " if gap > _WORD_GAP * span.size else "", ""
        at = layer.text.find("\r\n", at + 2, span.end)


def _cell_starts(
    layer: TextLayer, span: _Span, glyphs: list[str], xs: list[float], steps: list[int]
) -> list[tuple[int, float]]:
    """The index at which each cell but the first starts, and the right edge of the cell before it.

    `steps` holds the characters that start far from the one before.
    """
    starts: dict[int, float] = {}
    for step in steps:
        before, after = step - 1, step
        while before > 0 and not glyphs[before].strip():
            before -= 1
        while after < len(glyphs) - 1 and not glyphs[after].strip():
            after += 1
        right = layer.box(span.start + before, span.direction)[2]
        if xs[after] - right > _NARROWEST_CELL_GAP * span.size:
            starts[after] = right
    return list(starts.items())


def _read_both_ways(layer: TextLayer, span: _Span, xs: list[float]) -> tuple[str, tuple[Cell, ...]]:
    glyphs = list(layer.text[span.start : span.end])
    mend_glyphs(layer, span.start, glyphs, xs, span.size, span.direction)
    from_right = bidi.is_right_to_left(layer.text)
    pieces = bidi.logical_pieces(layer, span.start, glyphs, xs, span.size, span.direction, from_right=from_right)
    cells = tuple(Cell(bidi.with_brackets_turned(tidy(text)), left, right, span.size) for text, left, right in pieces)
    texts = [cell.text for cell in cells]
    return " ".join(texts[::-1] if from_right else texts), cells if len(cells) > 1 else ()


def main_direction(rows: list[Row], shown: int) -> int:
    """The way that most of the text runs. A stamp up the margin of an almost empty page does not turn the page."""
    lengths: Counter[int] = Counter({shown: 200})
    for row in rows:
        lengths[row.direction] += len(row.text)
    return max(range(4), key=lengths.__getitem__)
