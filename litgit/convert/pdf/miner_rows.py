"""From the characters that pdfminer finds to rows, going by their positions wherever they were drawn out of order."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from litgit.convert.layout.directions import RIGHT_TO_LEFT, is_right_to_left
from litgit.convert.layout.model import Cell, Row
from litgit.convert.layout.tidying import tidy
from litgit.convert.pdf.lines import bidi
from litgit.convert.pdf.lines.scripts import Run, mark_scripts
from litgit.text.sentences import UNSPACED

# Distances are multiples of the type size.
_WORD_GAP = 0.12
_CELL_GAP = 0.9
_WIDEST_GAP = 30

_BOLD = re.compile(r"(?i:bold|black|heavy|demi|-medi)|(?:CM|SF|EC|CMSS)BX|[-.]B[dI]?$")
_MONOSPACED = re.compile(r"courier|mono(?!type)|nimbusmon|(?:cm|sf|ec|tx|t1x)(?:sl|i)?tt|consol|typewriter", re.I)
_ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_RELATIONS = frozenset("=∈⊂⊆≡")
_LEFT_TO_RIGHT_RUN = re.compile(r"L(?:[^R]*L)?|N+(?:_N+)*")
_RIGHT_TO_LEFT_RUN = re.compile("R(?:[^LN]*R)?")


class Glyph(NamedTuple):
    """A character. Positions are in points from the top left corner of the page, turned to read it."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    direction: int


def rows_of(glyphs: Sequence[Glyph], *, recognised: bool) -> list[Row]:
    """The rows in the order they are drawn, or from the top down if that order is a jumble."""
    lines = _joined_up(_runs(glyphs))
    rows = [row for line in lines if (row := _row(line, recognised)).text]
    descents = sum(0 < b.baseline - a.baseline < 3 * a.size for a, b in pairwise(rows))
    ascents = sum(b.baseline < a.baseline - a.size / 2 for a, b in pairwise(rows))
    if ascents > descents and ascents > 0.3 * len(rows):
        rows.sort(key=lambda row: (row.direction, round(row.baseline), row.left))
    return rows


def _runs(glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
    """The stretches of characters that are drawn one after another along a line."""
    runs: list[list[Glyph]] = []
    main = None  # the character that sets the run's baseline
    for glyph in glyphs:
        if main and _follows(runs[-1][-1], main, glyph):
            runs[-1].append(glyph)
            main = glyph if glyph.size >= 0.95 * main.size and glyph.text.isalnum() else main
        elif glyph.text.strip():
            runs.append([glyph])
            main = glyph
    return runs


def _follows(last: Glyph, main: Glyph, glyph: Glyph) -> bool:
    size, drop = max(main.size, glyph.size), abs(glyph.baseline - main.baseline)
    if glyph.direction != main.direction or drop > 0.55 * size or size > 2.2 * min(main.size, glyph.size):
        return False
    return -2.5 * size < glyph.left - last.right < (size if drop > 0.1 * size else _WIDEST_GAP * size)


def _joined_up(runs: list[list[Glyph]]) -> list[list[Glyph]]:
    """Put together the runs that touch or interleave on one baseline, though others were drawn in between."""
    lines: dict[int, list[Glyph]] = {}
    levels = [_commonest_level(run) for run in runs]
    edges = [(min(glyph.left for glyph in run), max(glyph.right for glyph in run)) for run in runs]

    def level(at: int) -> tuple[int, int]:
        return runs[at][0].direction, round(levels[at].baseline)

    for _, same in groupby(sorted(range(len(runs)), key=lambda at: (level(at), edges[at])), level):
        groups: list[list[int]] = []
        edge = 0.0
        for at in same:
            if not groups or edges[at][0] - edge > 0.7 * levels[at].size:
                groups.append([])
                edge = edges[at][1]
            groups[-1].append(at)
            edge = max(edge, edges[at][1])
        for group in groups:
            line = [glyph for at in group for glyph in runs[at]]
            lines[min(group)] = sorted(line, key=lambda glyph: glyph.left) if len(group) > 1 else line
    return [lines[first] for first in sorted(lines)]


def _commonest_level(line: Sequence[Glyph]) -> Glyph:
    """A character in the line's own type and on its baseline, rather than in a subscript."""
    counts = Counter((round(glyph.size, 1), round(glyph.baseline, 1)) for glyph in line)
    commonest = counts.most_common(1)[0][0]
    larger = [key for key in counts if 1.15 * commonest[0] < key[0] < 1.75 * commonest[0]] if len(line) < 40 else []
    chosen = max(larger, key=counts.__getitem__, default=commonest)
    return next(glyph for glyph in line if (round(glyph.size, 1), round(glyph.baseline, 1)) == chosen)


def _row(line: list[Glyph], recognised: bool) -> Row:
    main = _commonest_level(line)
    two_way = RIGHT_TO_LEFT.search("".join([glyph.text for glyph in line])) is not None
    line = _with_marks_attached(_without_overprinting(sorted(line, key=lambda glyph: glyph.left) if two_way else line))
    parts: list[list[Glyph]] = []
    edge = 0.0
    spaced = False
    for glyph in line:
        if not glyph.text.strip():
            spaced = True
            continue
        gap = glyph.left - edge
        if not parts or gap > _CELL_GAP * main.size:
            parts.append([])
        elif spaced or (gap > _WORD_GAP * main.size and not UNSPACED.match(glyph.text)):
            parts[-1].append(glyph._replace(text=" "))
        edge = max(edge, glyph.right) if parts[-1] else glyph.right
        parts[-1].append(glyph)
        spaced = False
    cells = [
        Cell(text, min(glyph.left for glyph in part), max(glyph.right for glyph in part), main.size)
        for part in parts
        if (text := tidy(_in_logical_order(part) if two_way else _with_scripts(part, main, recognised)))
    ]
    texts = [cell.text for cell in cells]
    text = " ".join(texts[::-1] if two_way and is_right_to_left("".join(texts)) else texts)
    fonts = {glyph.font for glyph in line if glyph.text.isalpha()} or {main.font}
    bold = all(map(_BOLD.search, fonts))
    monospaced = not recognised and all(map(_MONOSPACED.search, fonts))
    left, right = (cells[0].left, cells[-1].right) if cells else (0.0, 0.0)
    style = main.size, main.font if len(fonts) == 1 else "", bold, monospaced, main.direction
    return Row(text, left, right, main.baseline, *style, tuple(cells) if len(cells) > 1 else ())


def _without_overprinting(line: list[Glyph]) -> list[Glyph]:
    """Some programs make bold type by drawing each character again, a hair's breadth away."""
    return line[:1] + [
        b
        for a, b in pairwise(line)
        if a.text != b.text or abs(b.left - a.left) + abs(b.baseline - a.baseline) >= 0.2 * (a.right - a.left)
    ]


def _with_marks_attached(line: list[Glyph]) -> list[Glyph]:
    """Put each accent or negating stroke that is drawn on its own onto the character that it is drawn over."""
    marks = [at for at, glyph in enumerate(line) if glyph.text in _ACCENTS or glyph.text in ("\u0338", "/")]
    if not marks:
        return line
    line = list(line)
    order = sorted(range(len(line)), key=lambda at: line[at].left)
    lefts = [line[at].left for at in order]
    for at in marks:
        mark = line[at]
        if mark.text not in _ACCENTS and mark.text not in ("\u0338", "/"):
            continue
        is_stroke = mark.text not in _ACCENTS
        has_width = mark.right - mark.left > 0.1 * mark.size
        centre = (mark.left + mark.right) / 2 if has_width else mark.left + 0.3 * mark.size
        for base in order[bisect_left(lefts, centre - 1.2 * mark.size) : bisect_right(lefts, centre)][::-1]:
            under = line[base]
            fits = under.text in _RELATIONS or mark.text == "\u0338" if is_stroke else under.text[:1].isalpha()
            if base != at and fits and under.text.strip() and under.text not in _ACCENTS and centre < under.right:
                dotted = {"ı": "i", "ȷ": "j"}.get(under.text, under.text)
                line[base] = under._replace(text=dotted + _ACCENTS.get(mark.text, "\u0338"))
                line[at] = mark._replace(text="")
                break
    return [glyph for glyph in line if glyph.text]


def _with_scripts(part: Sequence[Glyph], main: Glyph, recognised: bool) -> str:
    texts = [glyph.text for glyph in part]
    runs = []
    end = 0
    for (baseline, size), same in groupby(part, lambda glyph: (round(glyph.baseline, 1), glyph.size)):
        start, end = end, end + len(list(same))
        runs.append(Run(start + (texts[start] == " "), end, -baseline, size))
    # A part that is all in small type is a note beside the line.
    if len(runs) > 1 and not recognised:
        mark_scripts(texts, runs, -main.baseline, main.size, ())
    return "".join(texts)


def _in_logical_order(part: Sequence[Glyph]) -> str:
    """Characters that stand from left to right, in the order in which they are read."""
    texts: list[str] = []
    for glyph in part:
        if texts and unicodedata.category(glyph.text[0]) == "Mn":
            texts[-1] += glyph.text
        else:
            texts.append(glyph.text)
    kinds = {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": "_"}
    classes = "".join(kinds.get(unicodedata.bidirectional(text[0]), " ") for text in texts)
    from_right = classes.count("R") >= classes.count("L")
    for run in (_LEFT_TO_RIGHT_RUN if from_right else _RIGHT_TO_LEFT_RUN).finditer(classes):
        texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
    return bidi.with_brackets_turned("".join(texts[::-1] if from_right else texts))
