"""From a page's characters to its printed lines."""

import re

from litgit.convert.layout.directions import DOWNWARDS, RIGHT_TO_LEFT, RIGHTWARDS
from litgit.convert.layout.model import Cell, Row
from litgit.convert.layout.tidying import tidy, without_needless_spaces
from litgit.convert.pdf.lines import spaces, strokes, variants
from litgit.convert.pdf.lines.accents import may_need_mending, needs_mending
from litgit.convert.pdf.lines.close_reading import read_both_ways, read_closely
from litgit.convert.pdf.lines.naming import name_glyphs
from litgit.convert.pdf.lines.spans import LETTERS, Span, find_spans
from litgit.convert.pdf.page.fonts import Font
from litgit.convert.pdf.page.layer import TextLayer
from litgit.text.rare_characters import rare_characters
from litgit.text.sentences import UNSPACED

# Distances are multiples of the type size.
_LOOSEST_AVERAGE_ADVANCE = 0.56
_SHORTEST_TIGHT_LINE = 20  # characters
_EVEN = 1.05  # the widest advance in typewriter type, over the narrowest

_WORD = re.compile(r"\S+")


def read_rows(layer: TextLayer) -> list[Row]:
    """The lines in the order they are drawn, positioned from the origin of the PDF's coordinates."""
    layer.text = name_glyphs(layer)
    rare = rare_characters(layer.text)
    two_way = RIGHT_TO_LEFT.search(rare) is not None
    spans = find_spans(layer, two_way)
    _find_variants(layer, spans)
    if layer.drawing.rules and not layer.is_recognised:
        _find_strokes(layer, spans)
    has_marks = may_need_mending(rare)
    firsts = layer.text_numbers([span.start for span in spans])
    lasts = layer.text_numbers([span.end - 1 for span in spans])
    rows = [
        row
        for span, first, last in zip(spans, firsts, lasts, strict=True)
        if (row := _row(layer, span, first, last, two_way, has_marks)).text
    ]
    if UNSPACED.search(rare):
        if 2 * sum(row.direction == DOWNWARDS for row in rows) > len(rows):
            rows.sort(key=lambda row: round(row.baseline))  # PDFium takes vertical lines from the left
        for row in rows:
            row.text = without_needless_spaces(row.text)
    return rows


def _find_variants(layer: TextLayer, spans: list[Span]) -> None:
    ways = variants.find_variants(layer, [(span.start, span.end) for span in spans if span.direction != RIGHTWARDS])
    if not ways:
        return
    for span in spans:
        span.variants = {at - span.start: ways[at] for at in range(span.start, span.end) if at in ways}


def _find_strokes(layer: TextLayer, spans: list[Span]) -> None:
    for span in spans:
        rules = strokes.rules_on(layer.drawing.rules, span.left, span.right, -span.baseline, span.size)
        if rules and span.direction == RIGHTWARDS:
            found = strokes.find_strokes(layer, span.start, span.end, rules, -span.baseline, span.size)
            span.ruled = found if any(found) else None


def _row(layer: TextLayer, span: Span, first: int, last: int, two_way: bool, page_has_marks: bool) -> Row:
    """`first` and `last` are the numbers of the texts that draw the line's ends."""
    start, end, size = span.start, span.end, span.size
    text = layer.text[start:end]
    opening_font, closing_font = layer.fonts_by_text[first], layer.fonts_by_text[last]
    one_run = first == last and not span.pieced
    font = opening_font if one_run else layer.font(span.sample)
    suspect = page_has_marks and needs_mending(text)
    two_way = two_way and RIGHT_TO_LEFT.search(text) is not None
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
            text, cells = read_both_ways(layer, span, xs)
        else:
            text, cells = read_closely(layer, span, xs, heights, unspaced, suspect)
    if layer.is_recognised:
        font = Font(font.name, font.bold and _shared_font(layer, span, font).bold, monospaced=False)
    elif not font.name:
        font = Font("", font.bold, _is_evenly_spaced(layer, span))
    elif not one_run and not opening_font is font is closing_font:
        font = _shared_font(layer, span, font)
    name, bold, monospaced = font
    opening = ""
    if opening_font.bold and not (closing_font.bold or layer.is_recognised):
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


def _bold_opening(layer: TextLayer, span: Span) -> str:
    for word in _WORD.finditer(layer.text, span.start, span.end):
        if not layer.font(word.start()).bold:
            return tidy(layer.text[span.start : word.start()])
    return ""


def _is_evenly_spaced(layer: TextLayer, span: Span) -> bool:
    """Whether the line is in typewriter type, which a bitmap font has no name to tell."""
    advances = []
    for start in {span.start, max(span.start, span.end - 12)}:
        text = layer.text[start : min(span.end, start + 12)]
        xs, _ = layer.origins(start, start + len(text), span.direction)
        advances += [xs[at + 1] - xs[at] for at in range(len(text) - 1) if text[at] > " " and text[at + 1] > " "]
        if advances and max(advances) >= _EVEN * min(advances):
            return False
    # Digits are of one width in any font.
    is_number = layer.text[span.start : span.end].replace(" ", "").isdigit()
    return not is_number and len(advances) > 2 and max(advances) < _EVEN * min(advances)


def _shared_font(layer: TextLayer, span: Span, font: Font) -> Font:
    """What the start, the middle and the end of the line agree on."""
    text = layer.text
    first = LETTERS.search(text, span.start, span.end)
    if not first:
        return font
    last = span.end - 1
    while not text[last].isalpha():
        last -= 1
    opening, closing = layer.font(first.start()), layer.font(last)
    if opening is font is closing:
        return font
    return Font("", opening.bold and font.bold and closing.bold, opening.monospaced and closing.monospaced)
