"""Putting accents and negating strokes that are drawn on their own onto their characters.

The functions edit a list that holds one string for each character of a line, so that indices stay valid.
"""

import re
import unicodedata
from collections.abc import Iterator

from litgit.convert.layout.tidying import NOTHING, UNKNOWN
from litgit.convert.pdf.lines.spans import Span
from litgit.convert.pdf.lines.symbols import MAPSTO_BAR, NEGATING_STROKE
from litgit.convert.pdf.page.layer import TextLayer

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯ˉ˘˙¨˚˝ˇ¸˛^~⃗",
        "\u0300\u0301\u0302\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0302\u0303\u20d7",
        strict=True,
    )
)
_RELATIONS = "=<>∈∋⊂⊃⊆⊇≡≤≥∼≃≈≅≺≻⪯⪰⊢⊨⊑→⇒⇔↔∃|∥"
# In a font that is not known to be TeX's, the negating stroke and the bar of ↦ still have the codes of `6` and `7`.
_OVERLAY = f"[67/](?=\\s{{0,2}}[{_RELATIONS}])|/(?<=[=∈]/)|/(?<=[=∈] /)|6(?<=[=∈]6)(?= )"
_TEX_STROKES = {NEGATING_STROKE: "6", MAPSTO_BAR: "7"}
_MARKS = "".join([*_ACCENTS, *_TEX_STROKES]) + "\u0300-\u036f"
_SUSPECT = re.compile(f"(?=[{_MARKS}67/])(?:[{_MARKS}]|{_OVERLAY})")
TEX_ACCENTS = "`´ˆ¨"
_ACCENT_THEN_LETTER = re.compile(f"[{TEX_ACCENTS}](?<=[a-zA-Z’].)[aeiouı]")
_MAY_BE_SUSPECT = re.compile(f"[{_MARKS}{_RELATIONS}]")


def may_need_mending(characters: str) -> bool:
    """Whether a text that has these characters, among plain letters and digits, is worth a closer look."""
    return _MAY_BE_SUSPECT.search(characters) is not None


def needs_mending(text: str) -> bool:
    """Whether `mend_glyphs` may have anything to do."""
    return _MAY_BE_SUSPECT.search(text) is not None and _SUSPECT.search(text) is not None


def accented_letters(layer: TextLayer) -> Iterator[tuple[int, str]]:
    """New characters for each accent that is drawn within a word just before its letter, and for the letter.

    This is how TeX writes French or German. It spares most lines of such a text the search that `mend_glyphs` makes.
    """
    for match in _ACCENT_THEN_LETTER.finditer(layer.text):
        at = match.start()
        letter = unicodedata.normalize("NFC", match[0][1].replace("ı", "i") + _ACCENTS[match[0][0]])
        before, accent, under = layer.starts(range(at - 1, at + 2))
        if len(letter) == 1 and abs(under - accent) < 0.4 * (under - before):
            yield at, NOTHING
            yield at + 1, letter


def mend_glyphs(layer: TextLayer, span: Span, glyphs: list[str], xs: list[float]) -> None:
    """Put accents and strokes on what they are drawn over."""
    for match in _SUSPECT.finditer(layer.text, span.start, span.end):
        index = match.start() - span.start
        stroke = _TEX_STROKES.get(glyphs[index])
        glyphs[index] = stroke or glyphs[index]
        _overlay(layer, span, index, glyphs, xs)
        if glyphs[index] == stroke:
            glyphs[index] = UNKNOWN


def _overlay(layer: TextLayer, span: Span, index: int, glyphs: list[str], xs: list[float]) -> None:
    character = glyphs[index][:1]
    if not character:
        return
    start, size, direction = span.start, span.size, span.direction
    is_stroke = character in "67/\u0338"
    left, _, right, _ = layer.ink_box(start + index, direction)
    # These strokes have no width, and reach over the sign that starts where they do.
    centre = xs[index] + 0.3 * size if character in "67" else (left + right) / 2
    for base in _starting_before(centre, index, xs, size):
        under = glyphs[base][:1]
        if (
            base == index
            or not under
            or under in _ACCENTS
            or not (under in _RELATIONS if is_stroke else under.isalpha())
        ):
            continue
        if layer.right_edge(start + base, direction) < centre or (
            character in "67" and abs(xs[base] - xs[index]) > 0.1 * size
        ):
            continue
        if character == "7":
            if under != "→":
                return
            glyphs[base] = "↦"
        else:
            dotted = {"ı": "i", "ȷ": "j"}.get(glyphs[base], glyphs[base])
            glyphs[base] = dotted + ("\u0338" if is_stroke else _ACCENTS.get(character, character))
        glyphs[index] = ""
        _close_up(layer, span, index, glyphs, xs)
        return
    if character == "\u0338" and index + 1 < len(glyphs) and glyphs[index + 1][:1] in tuple(_RELATIONS):
        glyphs[index : index + 2] = "", glyphs[index + 1] + character


def _starting_before(centre: float, index: int, xs: list[float], size: float) -> Iterator[int]:
    """The characters that may lie under a mark, the likeliest first. PDFium may have moved it some way from them."""
    farthest = centre - 1.2 * size
    if index + 1 < len(xs) and farthest < xs[index + 1] <= centre:
        yield index + 1
    near = [at for at in range(max(0, index - 100), min(len(xs), index + 100)) if farthest < xs[at] <= centre]
    yield from sorted(near, key=xs.__getitem__, reverse=True)


def _close_up(layer: TextLayer, span: Span, index: int, glyphs: list[str], xs: list[float]) -> None:
    """Keep a space where a mark was taken out only if its neighbours stand apart."""
    before, after = index - 1, index + 1
    while before >= 0 and not glyphs[before].strip():
        before -= 1
    while after < len(glyphs) and not glyphs[after].strip():
        after += 1
    if before >= 0 and after < len(glyphs):
        apart = xs[after] - layer.right_edge(span.start + before, span.direction) > 0.15 * span.size
        glyphs[before + 1 : after] = [""] * (after - before - 2) + [" " if apart else ""]
