"""Finding the text that a reader of the page would not see.

Colours and boxes, which are cheap, name the suspects. Only their part of the page is rendered.
"""

import ctypes
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import sub

import pypdfium2_raw as pdfium

from litgit.convert.pdf.page.calls import four_bytes, unchecked
from litgit.convert.pdf.page.clipping import clipped, off_the_page
from litgit.convert.pdf.page.drawing import Bounds, Drawing, Shape, typed
from litgit.convert.pdf.page.visibility import Camera

# Distances are in points, and colours have 255 levels.
_MICROSCOPIC = 2.05
_WIDEST_MICROSCOPIC_LETTER = 1.5
_THIN = 2.2
_SAMPLED_TEXTS = 20
_FEWEST_IN_LAYER = 20
_OVERHANG = 1.0
_PALE = re.compile(rb"[\xe1-\xff]")
_CLEAR = re.compile(rb"[\x00-\x1e]")
_ALIKE = 30
_MOST_SHAPES = 300
_FARTHEST_COPY = 5
_NARROWEST_SCAN = 400  # pixels

_get_fill_colour = unchecked(pdfium.FPDFPageObj_GetFillColor, None)
_get_draw_mode = unchecked(pdfium.FPDFPath_GetDrawMode)
_fill_mode, _stroked = ctypes.c_int(), ctypes.c_int()
_draw_mode_slots = ctypes.byref(_fill_mode), ctypes.byref(_stroked)

_FILLING_MODES = frozenset(
    (
        pdfium.FPDF_TEXTRENDERMODE_FILL,
        pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE,
        pdfium.FPDF_TEXTRENDERMODE_FILL_CLIP,
        pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP,
    )
)


def find_hidden(drawing: Drawing, words_of: Callable[[int], str]) -> set[int]:
    """The texts that cannot be seen or are too small to read. An OCR layer, which spells what is seen, is neither."""
    if not drawing.texts:
        return set()
    colours = four_bytes(_get_fill_colour, drawing.texts)
    inkless, pale = _inkless(drawing, colours[3]), _pale(colours)
    covered, blending = _among_shapes(drawing, colours)
    off_page = off_the_page(drawing)
    suspects = (inkless | pale | covered | blending | clipped(drawing)) - off_page
    if 2 * len(suspects) > len(drawing.texts) and _is_scan(drawing):
        drawing.is_transcribed_scan = True
        suspects = _unlike_the_rest(drawing, suspects, words_of)
        hidden = off_page
    else:
        hidden = off_page | set(_microscopic(drawing, words_of))
    # A space has no ink, nor has a character whose font is missing.
    suspects = {text for text in suspects - hidden if drawing.heights[text] > 0.01}
    if suspects:
        camera = Camera(drawing)
        unseen = set(camera.unseen(suspects))
        layer = unseen & (inkless | covered)
        transcripts = camera.transcripts(layer)
        # An OCR layer over a part of the page has some words for specks too, and some that miss their print.
        if len(transcripts) > max(_FEWEST_IN_LAYER, 0.7 * len(layer)):
            unseen -= layer - _unlike_the_rest(drawing, layer, words_of)
        hidden |= unseen.difference(transcripts)
    return {text for text in hidden if not _is_overprinted(drawing, text, hidden, words_of)}


def _is_overprinted(drawing: Drawing, text: int, hidden: set[int], words_of: Callable[[int], str]) -> bool:
    """Whether the same words are drawn again in the same place, to be seen. PDFium reads only the first copy."""
    bounds = drawing.bounds(text)
    slack = (bounds[3] - bounds[1]) / 2
    return any(
        copy not in hidden
        and max(map(abs, map(sub, bounds, drawing.bounds(copy)))) < slack
        and words_of(copy).strip() in ("", words_of(text).strip())
        for copy in range(text + 1, min(text + 1 + _FARTHEST_COPY, len(drawing.texts)))
    )


def _inkless(drawing: Drawing, alphas: bytearray) -> set[int]:
    """The texts that are not filled, or with an almost transparent colour."""
    found = {match.start() for match in _CLEAR.finditer(alphas)}
    if any(drawing.modes):
        found.update(text for text, mode in enumerate(drawing.modes) if mode not in _FILLING_MODES)
    for form in drawing.forms:
        if _CLEAR.match(four_bytes(_get_fill_colour, [form.handle])[3]):
            found.update(form.texts)
    return found


def _pale(colours: Sequence[bytearray]) -> set[int]:
    red, green, blue = ({match.start() for match in _PALE.finditer(levels)} for levels in colours[:3])
    return red & green & blue


def _among_shapes(drawing: Drawing, colours: Sequence[bytearray]) -> tuple[set[int], set[int]]:
    """The texts that something is drawn over, and those that lie on a shape of their own colour."""
    covered: set[int] = set()
    blending: set[int] = set()
    shapes = [shape for shape in drawing.shapes if _is_filled(shape)]
    if not shapes:
        return covered, blending
    shapes = sorted(shapes, key=lambda shape: _area(shape[2]))[-_MOST_SHAPES:]
    lefts, rights, tops = drawing.lefts, drawing.rights, drawing.tops
    upwards = sorted(range(len(tops)), key=drawing.bottoms.__getitem__)
    bottoms = sorted(drawing.bottoms)
    reds, greens, blues, _ = colours
    fills = zip(*four_bytes(_get_fill_colour, [shape[0] for shape in shapes]), strict=True)
    for (_, kind, (left, bottom, right, top), texts_before), (red, green, blue, _) in zip(shapes, fills, strict=True):
        left, right, top = left - _OVERHANG, right + _OVERHANG, top + _OVERHANG
        for text in upwards[bisect_left(bottoms, bottom - 2 * _OVERHANG) : bisect_right(bottoms, top)]:
            if left < lefts[text] and rights[text] < right and tops[text] < top:
                if text < texts_before:
                    covered.add(text)
                elif (
                    abs(greens[text] - green) < _ALIKE
                    and abs(reds[text] - red) < _ALIKE
                    and abs(blues[text] - blue) < _ALIKE
                    and kind == pdfium.FPDF_PAGEOBJ_PATH
                ):
                    blending.add(text)
    return covered, blending


def _is_filled(shape: Shape) -> bool:
    drawn, kind, _, _ = shape
    if kind != pdfium.FPDF_PAGEOBJ_PATH:
        return True
    _get_draw_mode(drawn, *_draw_mode_slots)
    return bool(_fill_mode.value)


def _area(bounds: Bounds) -> float:
    return (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])


def _microscopic(drawing: Drawing, words_of: Callable[[int], str]) -> Iterator[int]:
    widths, heights = drawing.widths, drawing.heights
    types: defaultdict[tuple[int, float], list[int]] = defaultdict(list)
    for text in [at for at, height in enumerate(heights) if 0.0 < height < _THIN or (height and widths[at] < _THIN)]:
        if (size := drawing.least_size(text)) < _MICROSCOPIC:
            types[drawing.fonts[text], round(size, 3)].append(text)

    def has_tiny_letters(text: int) -> bool:
        words = words_of(text).strip()
        room = max(widths[text], heights[text])
        return room < _WIDEST_MICROSCOPIC_LETTER * len(words) and any(map(str.isalnum, words))

    # A bitmap font states a size of its own, so the room that its letters take has the last word.
    for texts in types.values():
        if any(map(has_tiny_letters, texts[:: 1 + len(texts) // _SAMPLED_TEXTS])):
            yield from texts


def _is_scan(drawing: Drawing) -> bool:
    """Whether pictures fine enough to show print fill most of the page. Rendering one would take too long."""
    area = 0.0
    width, height = ctypes.c_uint(), ctypes.c_uint()
    for drawn, kind, bounds, _ in drawing.shapes:
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            pdfium.FPDFImageObj_GetImagePixelSize(typed(drawn), width, height)
            area += _area(bounds) if max(width.value, height.value) >= _NARROWEST_SCAN else 0.0
    return area > 0.5 * _area(drawing.visible)


def _unlike_the_rest(drawing: Drawing, layer: set[int], words_of: Callable[[int], str]) -> set[int]:
    """The whole lines in an OCR layer that is otherwise laid word by word: they may have been added to it."""
    lefts, bottoms, rights, tops = drawing.lefts, drawing.bottoms, drawing.rights, drawing.tops
    long = [text for text in layer if rights[text] - lefts[text] > 15 * (tops[text] - bottoms[text]) > 0]
    return {text for text in long if len(words_of(text).split()) > 4} if 10 * len(long) < len(layer) else set()
