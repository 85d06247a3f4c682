"""Putting right-to-left lines into the order in which they are read.

A PDF may draw such a line from either end, or word by word. Only the positions can be trusted.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from litgit.convert.pdf.lines.spans import Span
from litgit.convert.pdf.page.layer import TextLayer

# A line as a string of classes: R and L for letters, N for digits, `,` for what joins digits, `_` for the rest.
_CLASSES = {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": ",", "ES": ",", "ET": "%"}
_LEFT_TO_RIGHT_RUN = re.compile(r"(?:N+(?:,N+)*)?L(?:[^R]*[LN])?|%?N+(?:,N+)*%?")
_RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[^L]*R)?")
_PAIRS = (("(", ")"), ("[", "]"))
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627\u0671]\u0644")
_ARABIC_LIGATURE = re.compile("[\u0620-\u064a\u066e-\u06d3]{2,4}")


def logical_pieces(
    layer: TextLayer, span: Span, glyphs: list[str], xs: list[float], *, from_right: bool
) -> list[tuple[str, float, float]]:
    """The line's text between wide gaps, with the left and right edge of each piece, from left to right."""
    clusters = _clusters(layer, span.start, glyphs, xs, span.direction)
    if not clusters:
        return []
    pieces = [([clusters[0][2]], clusters[0][0])]
    rights = []
    for (_, right, _), (left, _, text) in pairwise(clusters):
        if left - right > 1.15 * span.size:
            rights.append(right)
            pieces.append(([], left))
        elif left - right > 0.15 * span.size:
            pieces[-1][0].append(" ")
        pieces[-1][0].append(text)
    rights.append(clusters[-1][1])
    return [(_reorder(shown, from_right), left, right) for (shown, left), right in zip(pieces, rights, strict=True)]


def _clusters(
    layer: TextLayer, start: int, glyphs: list[str], xs: list[float], direction: int
) -> list[tuple[float, float, str]]:
    """The left edge, right edge and text of each glyph with its marks, from left to right."""
    drawn: dict[float, tuple[float, str]] = {}
    marks = []
    spaces = []
    for index, glyph in enumerate(glyphs):
        if glyph == " " and not layer.is_inferred(start + index):
            # The tail of an Arabic letter may reach across a whole space, so gaps alone do not part the words.
            spaces.append(xs[index])
        if not glyph.strip():
            continue
        if unicodedata.category(glyph[0]) == "Mn":
            left, _, right, _ = layer.ink_box(start + index, direction)
            marks.append(((left + right) / 2, glyph))
        else:
            # The letters of a ligature share one position.
            _, before = drawn.get(xs[index], (0.0, ""))
            drawn[xs[index]] = layer.box(start + index, direction)[2], before + glyph
    for x, (right, letters) in drawn.items():
        if len(letters) > 1 and _ARABIC_LIGATURE.fullmatch(letters) and _has_reversed_ligatures(layer, direction):
            # A font may name some ligatures in one way and some in the other, but lam always comes before alef.
            is_lam_alef = _ALEF_LAM.fullmatch(letters[::-1])
            drawn[x] = right, letters if is_lam_alef else letters[::-1]
    for centre, mark in marks if drawn else ():
        left = max((x for x in drawn if x <= centre), default=min(drawn))
        drawn[left] = drawn[left][0], drawn[left][1] + mark
    clusters = [(left, *drawn[left]) for left in drawn]
    return sorted(clusters + [(x, x, " ") for x in spaces if drawn and min(drawn) < x < max(drawn)])


@lru_cache(maxsize=1)
def _has_reversed_ligatures(layer: TextLayer, direction: int) -> bool:
    """Whether the page has a glyph that reads alef, lam. There is no such ligature.

    PDFium reverses the letters of a ligature along with its line, unless the font names it by one presentation form.
    """
    for match in _ALEF_LAM.finditer(layer.text):
        alef, lam = (layer.origin(at, direction) for at in range(*match.span()))
        goes_on = layer.text[match.end() : match.end() + 1].isalpha() and layer.origin(match.end(), direction) == lam
        if alef == lam and not goes_on:
            return True
    return False


def _reorder(shown: list[str], from_right: bool) -> str:
    classes = "".join(_CLASSES.get(unicodedata.bidirectional(glyph[0]), "_") for glyph in shown)
    if classes.count("R") >= (1 if from_right else classes.count("L")):
        return _read_from_right(shown, classes)
    for run in _RIGHT_TO_LEFT_RUN.finditer(classes):
        text = _read_from_right(shown[run.start() : run.end()], run[0])
        shown[run.start() : run.end()] = [text] + [""] * (len(run[0]) - 1)
    return "".join(shown)


def _read_from_right(shown: list[str], classes: str) -> str:
    for run in _LEFT_TO_RIGHT_RUN.finditer(classes):
        shown[run.start() : run.end()] = reversed(shown[run.start() : run.end()])
    return "".join(reversed(shown))


def with_brackets_turned(text: str) -> str:
    """The line with its brackets facing what they enclose. Files differ on whether they name the shape or the role."""
    for opening, closing in _PAIRS:
        if opening in text or closing in text:
            text = re.sub(rf"(?<!\S)\{closing}(?=\w)", opening, text)
            text = re.sub(rf"(?<=\S)\{opening}(?![^\s.,;:،؛])", closing, text)
    return text
