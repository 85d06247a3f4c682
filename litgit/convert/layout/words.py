"""From words in boxes, as OCR and DjVu give them, to the rows that the layout rules work on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple
from unicodedata import normalize

from litgit.convert.document import Line, Page
from litgit.convert.layout.directions import DOWNWARDS, RIGHTWARDS, UPWARDS, turn_box
from litgit.convert.layout.model import ASCENT, DESCENT, Cell, Row, Sheet
from litgit.convert.layout.tidying import tidy, without_needless_spaces
from litgit.text.sentences import UNSPACED

# Distances are multiples of the type size.
_ACCENTED_CAPITAL, _ASCENDER, _X_HEIGHT, _DESCENDER = 0.87, 0.69, 0.46, 0.21
_FULL_HEIGHT = 0.92
_LINE_BOX = 1.13
_CELL_GAP, _LINE_GAP = 1.5, 2.5
_SAME_SIZE = 0.13
_NARROWEST_TYPE = 1.35
_STEEPEST_SKEW = 0.1

_TALL = re.compile(r"[bdfhijklß0-9бйёβδζθλξφψ()\[\]/!?'\"‘’“”\xe0-\u024fά-ίό-ώ]")
_DEEP = re.compile(r"[gjpqyçýąęQруфдцщβγζημξρςφχψ()\[\],;]")
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c"
_MEASURABLE = re.compile("[0-9A-Za-z\xc0-\u024f\u0370-\u04ff]")


class Word(NamedTuple):
    """Positions are in points from the top left corner of the page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float = 100.0


# A printed line, in the order of reading.
Words = Sequence[Word]


def turned(word: Word, quarters: int, width: float, height: float) -> Word:
    """The word after its page, of this size, is turned clockwise."""
    left, top, right, bottom = turn_box(word[1:5], 0, quarters)
    page_left, page_top, _, _ = turn_box((0, 0, width, height), 0, quarters)
    return Word(word.text, left - page_left, top - page_top, right - page_left, bottom - page_top, word.confidence)


def sheet_of_words(number: int, width: float, height: float, lines: Iterable[Words]) -> Sheet:
    """The page, turned so that most of its text runs level."""
    groups: dict[int, list[Words]] = {RIGHTWARDS: [], UPWARDS: [], DOWNWARDS: []}
    for line in lines:
        direction = _direction(line)
        groups[direction].append([turned(word, direction, width, height) for word in line] if direction else line)
    main = max(groups, key=lambda way: sum(len(word.text) for line in groups[way] for word in line))
    sheet = Sheet(number, *((height, width) if main % 2 else (width, height)), recognised=True)
    for direction, group in groups.items():
        (sheet.rows if direction == main else sheet.sideways).extend(_rows(group, direction, sheet))
    return sheet


def as_printed(sheet: Sheet) -> Page:
    """The sheet's level rows as lines, parted where a gap is far too wide for a space."""
    lines = []
    for row in sheet.rows:
        cuts = [at for at, (a, b) in enumerate(pairwise(row.cells), 1) if b.left - a.right > _LINE_GAP * row.size]
        for part in [row.part(row.cells[a:b]) for a, b in pairwise([0, *cuts, len(row.cells)])] if cuts else [row]:
            top, bottom = row.baseline - ASCENT * row.size, row.baseline + DESCENT * row.size
            text = part.text.replace("\xad", "-")
            lines.append(Line(text, part.left, top, part.right, bottom, round(row.size, 2), row.bold))
    return Page(sheet.number, sheet.width, sheet.height, tuple(lines))


def _direction(line: Words) -> int:
    width = max(word.right for word in line) - min(word.left for word in line)
    height = max(word.bottom for word in line) - min(word.top for word in line)
    if height < 2.5 * width or sum(len(word.text) for word in line) < 4:
        return RIGHTWARDS
    return DOWNWARDS if line[-1].top > line[0].top or UNSPACED.match(line[0].text) else UPWARDS


def _rows(lines: Sequence[Words], direction: int, sheet: Sheet) -> list[Row]:
    inked = _boxes_fit_ink(lines)
    slope = _skew(lines) if inked else 0.0
    rows = []
    for line in lines:
        level = [_levelled(word, slope, sheet) for word in line] if slope else line
        if (row := _row(level, direction, inked)).text:
            rows.append(row)
    if inked:
        _bound_by_width(rows)
        _even_out_sizes(rows)
    return rows


def _boxes_fit_ink(lines: Sequence[Words]) -> bool:
    """Whether a box is drawn tight around its word. Some programs give every word the height of its line."""
    long = [line for line in lines if len(line) > 3]
    return 2 * sum(len({round(word.bottom - word.top, 2) for word in line}) == 1 for line in long) <= len(long)


def _skew(lines: Sequence[Words]) -> float:
    """How far the baselines sink for each point along them."""
    slopes = []
    for line in lines:
        resting = [word for word in line if word.text.isalpha() and not _DEEP.search(word.text)]
        for first, second in zip(resting, resting[(len(resting) + 1) // 2 :], strict=False):
            run = (second.left + second.right - first.left - first.right) / 2
            if abs(run) > 50:
                slopes.append((second.bottom - first.bottom) / run)
    slope = median(slopes) if len(slopes) > 5 else 0.0
    return slope if abs(slope) < _STEEPEST_SKEW else 0.0


def _levelled(word: Word, slope: float, sheet: Sheet) -> Word:
    across = slope * (word.bottom - sheet.height / 2)
    down = -slope * ((word.left + word.right) / 2 - sheet.width / 2)
    return Word(word.text, word.left + across, word.top + down, word.right + across, word.bottom + down)


def _row(line: Words, direction: int, inked: bool) -> Row:
    size, baseline = _size_and_baseline(line, inked)
    parts = [[line[0]]]
    for before, word in pairwise(line):
        if max(word.left - before.right, before.left - word.right) > _CELL_GAP * size:
            parts.append([])
        parts[-1].append(word)
    cells = [
        Cell(text, min(word.left for word in part), max(word.right for word in part), size)
        for part in parts
        if (text := _joined(word.text for word in part))
    ]
    left, right = min(word.left for word in line), max(word.right for word in line)
    ordered = tuple(sorted(cells, key=lambda cell: cell.left)) if len(cells) > 1 else ()
    return Row(_joined(cell.text for cell in cells), left, right, baseline, size, "", False, False, direction, ordered)


def _joined(texts: Iterable[str]) -> str:
    text = tidy(" ".join(texts))
    return text if text.isascii() else without_needless_spaces(text)


def _size_and_baseline(line: Words, inked: bool) -> tuple[float, float]:
    """Judged from the heights of the words, given which of their letters rise and which hang down."""
    measured = [word for word in line if _MEASURABLE.search(word.text)]
    if not inked or 2 * len(measured) < sum(any(map(str.isalpha, word.text)) for word in line) or not measured:
        heights = sorted(word.bottom - word.top for word in line)
        size = max(heights[2 * len(heights) // 3] / (_FULL_HEIGHT if inked else _LINE_BOX), 3.0)
        return size, median(word.bottom for word in line) - (0.1 if inked else _DESCENDER) * size
    descents = [_DESCENDER if _DEEP.search(word.text) else 0.0 for word in measured]
    ascents = [_ascent(word.text) for word in measured]
    # The height of small letters varies more from one typeface to another than that of tall ones.
    sizes = [
        (word.bottom - word.top) / (ascent + descent)
        for word, ascent, descent in zip(measured, ascents, descents, strict=True)
        if ascent > _X_HEIGHT or max(ascents) == _X_HEIGHT
    ]
    size = max(median(sizes), 3.0)
    return size, median(word.bottom - descent * size for word, descent in zip(measured, descents, strict=True))


def _ascent(text: str) -> float:
    if not text.isascii() and any(a.isupper() and b in _ACCENTS for a, b in pairwise(normalize("NFD", text))):
        return _ACCENTED_CAPITAL
    return _ASCENDER if text != text.lower() or _TALL.search(text) else _X_HEIGHT


def _bound_by_width(rows: Sequence[Row]) -> None:
    """An underline or a speck makes a word's box taller, but leaves its letters as narrow as they were."""
    pitches = [
        (row.right - row.left) / len(row.text) / row.size for row in rows if len(row.text) > 30 and not row.cells
    ]
    if len(pitches) > 2:
        usual = max(median(pitches), 0.1)
        for row in rows:
            by_width = (row.right - row.left) / len(row.text) / usual
            if len(row.text) > 3 and row.size > _NARROWEST_TYPE * by_width:
                row.size = max(by_width, 3.0)


def _even_out_sizes(rows: Sequence[Row]) -> None:
    """Give one size to the rows whose estimates scatter around the commonest."""
    weights: Counter[float] = Counter()
    for row in rows:
        weights[row.size] += len(row.text)
    if rows:
        usual = median(weights.elements())
        for row in rows:
            # A short row has few words to judge by.
            if abs(row.size - usual) < (_SAME_SIZE if len(row.text) < 30 else _SAME_SIZE / 2) * usual:
                row.size = usual
