"""Reading a line character by character: its cells, scripts, accents and missing spaces."""

from litgit.convert.layout.directions import is_right_to_left
from litgit.convert.layout.model import Cell
from litgit.convert.layout.tidying import tidy
from litgit.convert.pdf.lines import bidi, scripts, strokes, variants
from litgit.convert.pdf.lines.accents import mend_glyphs
from litgit.convert.pdf.lines.spans import LETTERS, Span, is_plausible_size
from litgit.convert.pdf.page.layer import TextLayer
from litgit.text.sentences import UNSPACED

# Distances are multiples of the type size.
_CELL_GAP = 0.96
_UNSPACED_CELL_GAP = 1.2
_NARROWEST_CELL_GAP = 0.9
_WORD_GAP = 0.15


def read_closely(
    layer: TextLayer, span: Span, xs: list[float], heights: list[float], unspaced: list[int], suspect: bool
) -> tuple[str, tuple[Cell, ...]]:
    """The line's text and cells, from the position of each character."""
    text = layer.text[span.start : span.end]
    level = (
        heights.count(heights[0]) == len(heights)
        or layer.is_recognised
        or max(heights) - min(heights) < 0.07 * span.size
    )
    steps = _long_steps(layer, text, xs, span.size)
    if level and not (steps or suspect or span.pieced or unspaced or span.variants or span.ruled):
        return text, ()
    glyphs = list(text)
    if span.pieced:
        _close_breaks(layer, span, glyphs, xs)
    if suspect:
        mend_glyphs(layer, span, glyphs, xs)
    starts = _cell_starts(layer, span, glyphs, xs, steps) if steps else {}
    if span.ruled:
        strokes.mark_bars(glyphs, span.ruled.barred)
    if span.variants:
        variants.mark_variants(glyphs, span.variants)
    if not level:
        _mark_scripts(layer, span, glyphs, heights, list(starts))
    if span.ruled:
        strokes.mark_struck(glyphs, span.ruled.struck, list(starts))
    for index in set(unspaced):
        if glyphs[index] and glyphs[index - 1][-1:] != " ":
            glyphs[index] = " " + glyphs[index]
    if not starts:
        return "".join(glyphs).strip(), ()
    cells = _cells(layer, span, glyphs, xs, starts)
    return " ".join([cell.text for cell in cells]), tuple(cells) if len(cells) > 1 else ()


def _long_steps(layer: TextLayer, text: str, xs: list[float], size: float) -> list[int]:
    """The characters that start far from the one before."""
    narrowest = _NARROWEST_CELL_GAP * size
    steps = [at for at in range(1, len(xs)) if xs[at] - xs[at - 1] > narrowest]
    if not steps:
        return steps
    # Gaps are looked for between origins, and every CJK character is as wide as the narrowest gap.
    least = (_CELL_GAP if text.isascii() or not UNSPACED.search(text) else _UNSPACED_CELL_GAP) * size
    wide = [at for at in steps if xs[at] - xs[at - 1] > least]
    # The narrowest steps are those of wide letters, unless a wider one shows that the line may be a table's.
    return steps if wide and least < size and not layer.is_recognised else wide


def _cells(layer: TextLayer, span: Span, glyphs: list[str], xs: list[float], starts: dict[int, float]) -> list[Cell]:
    cells = []
    first = 0
    for end, right in [*starts.items(), (len(glyphs), span.right)]:
        if words := tidy("".join(glyphs[first:end]).strip()):
            size = _size_within(layer, span, first, end) if len(starts) == 1 else span.size
            cells.append(Cell(words, xs[first], right, size))
        first = end
    return cells


def _mark_scripts(layer: TextLayer, span: Span, glyphs: list[str], heights: list[float], cells: list[int]) -> None:
    index, runs = scripts.find_baseline(layer, span.start, glyphs, heights)
    size = layer.size_and_direction(span.start + index)[0]
    if is_plausible_size(size):
        span.baseline = -heights[index]
        if not 0.85 * size < span.size < 1.2 * size:
            span.size = size
    else:
        runs = [run._replace(size=0.0) for run in runs]  # a bitmap font: only the height tells
    scripts.mark_scripts(glyphs, runs, heights[index], span.size, cells)


def _size_within(layer: TextLayer, span: Span, first: int, end: int) -> float:
    letters = LETTERS.search(layer.text, span.start + first, span.start + end)
    size = layer.size_and_direction(letters.start())[0] if letters and not layer.is_recognised else 0.0
    return size if is_plausible_size(size) else span.size


def _close_breaks(layer: TextLayer, span: Span, glyphs: list[str], xs: list[float]) -> None:
    """Turn each of PDFium's breaks within the line into a space or into nothing, as the gap there suggests."""
    at = layer.text.find("\r\n", span.start, span.end)
    while at >= 0:
        index = at - span.start
        gap = xs[min(index + 2, len(xs) - 1)] - layer.right_edge(at - 1, span.direction)
        glyphs[index : index + 2] = " " if gap > _WORD_GAP * span.size else "", ""
        at = layer.text.find("\r\n", at + 2, span.end)


def _cell_starts(
    layer: TextLayer, span: Span, glyphs: list[str], xs: list[float], steps: list[int]
) -> dict[int, float]:
    """The index at which each cell but the first starts, with the right edge of the cell before it.

    `steps` holds the characters that start far from the one before.
    """
    starts: dict[int, float] = {}
    for step in steps:
        before, after = step - 1, step
        while before > 0 and not glyphs[before].strip():
            before -= 1
        while after < len(glyphs) - 1 and not glyphs[after].strip():
            after += 1
        right = layer.right_edge(span.start + before, span.direction)
        if xs[after] - right > _NARROWEST_CELL_GAP * span.size:
            starts[after] = right
    return starts


def read_both_ways(layer: TextLayer, span: Span, xs: list[float]) -> tuple[str, tuple[Cell, ...]]:
    """The text and cells of a line that has right-to-left letters."""
    glyphs = list(layer.text[span.start : span.end])
    mend_glyphs(layer, span, glyphs, xs)
    from_right = is_right_to_left(layer.text)
    pieces = bidi.logical_pieces(layer, span, glyphs, xs, from_right=from_right)
    cells = tuple(Cell(bidi.with_brackets_turned(tidy(text)), left, right, span.size) for text, left, right in pieces)
    texts = [cell.text for cell in cells]
    return " ".join(texts[::-1] if from_right else texts), cells if len(cells) > 1 else ()
