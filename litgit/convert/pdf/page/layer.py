"""A page's text layer: its characters, and where and how each is drawn."""

import ctypes
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import repeat, starmap
from typing import Any

import pypdfium2_raw as pdfium

from litgit.convert.layout.directions import DOWNWARDS, LEFTWARDS, RIGHTWARDS, SLANTED, UPWARDS, Box
from litgit.convert.pdf.engine import Handle
from litgit.convert.pdf.page import inkless
from litgit.convert.pdf.page.calls import BATCH, answers, call_each, exhaust, unchecked
from litgit.convert.pdf.page.characters import read_characters
from litgit.convert.pdf.page.drawing import Drawing, typed
from litgit.convert.pdf.page.encodings import Encodings
from litgit.convert.pdf.page.fonts import NO_FONT, Font, read_font
from litgit.convert.pdf.page.hidden import find_hidden

# A line's size (0 unless it runs rightwards), its left edge, the heights of the baseline at its start and its middle,
# and the top, right and bottom of its last character. Here, up is more.
Measures = tuple[float, float, float, float, float, float, float]

_LETTER = re.compile(r"\w")

_get_origin = unchecked(pdfium.FPDFText_GetCharOrigin, None)
_get_loose_box = unchecked(pdfium.FPDFText_GetLooseCharBox, None)
_get_ink_box = unchecked(pdfium.FPDFText_GetCharBox, None)
_get_matrix = unchecked(pdfium.FPDFText_GetMatrix, None)
_get_font_size = unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_get_text_object = unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_has_map_error = unchecked(pdfium.FPDFText_HasUnicodeMapError)

# PDFium answers into these. It is not safe in threads, so sharing them costs nothing.
_xs, _ys = (ctypes.c_double * BATCH)(), (ctypes.c_double * BATCH)()
_x_slots = [ctypes.byref(_xs, 8 * index) for index in range(BATCH)]
_y_slots = [ctypes.byref(_ys, 8 * index) for index in range(BATCH)]
_x_view: Any = memoryview(_xs).cast("B").cast("d")
_y_view: Any = memoryview(_ys).cast("B").cast("d")
_bottoms, _tops = (ctypes.c_double * BATCH)(), (ctypes.c_double * BATCH)()
_bottom_slots = [ctypes.byref(_bottoms, 8 * index) for index in range(BATCH)]
_top_slots = [ctypes.byref(_tops, 8 * index) for index in range(BATCH)]
_bottom_view: Any = memoryview(_bottoms).cast("B").cast("d")
_top_view: Any = memoryview(_tops).cast("B").cast("d")
_sixes = (ctypes.c_float * (6 * BATCH))()
_six_slots = [ctypes.byref(_sixes, 4 * 6 * index) for index in range(BATCH)]
_six_view: Any = memoryview(_sixes).cast("B").cast("f")
_floats_slot, _float_view = _six_slots[0], _six_view[:6]


def _turn(direction: int, left: float, bottom: float, right: float, top: float) -> Box:
    """A box in PDF coordinates, as seen when reading in the direction."""
    if direction == UPWARDS:
        return bottom, left, top, right
    if direction == LEFTWARDS:
        return -right, bottom, -left, top
    if direction == DOWNWARDS:
        return -top, -right, -bottom, -left
    return left, -top, right, -bottom


class TextLayer:
    """Characters are named by their index in `text`. Positions grow along the line and down the page."""

    def __init__(self, drawing: Drawing, layer: Handle, encodings: Encodings) -> None:
        self.drawing = drawing
        self.hidden: TextLayer | None = None  # the characters that a reader would not see, which are not in this layer
        self._page = drawing.page
        self._layer = layer
        self._handle = ctypes.byref(layer.contents)
        self._handles = repeat(self._handle)
        self.encodings = encodings
        self._numbers = dict(zip(drawing.addresses, range(len(drawing.addresses)), strict=True))
        self.font_addresses = [*drawing.fonts, 0]  # by text. Two fonts may have one name
        self.fonts = {address: read_font(address) for address in set(drawing.fonts)}
        self.fonts_by_text = [*map(self.fonts.__getitem__, drawing.fonts), NO_FONT]
        self.text = read_characters(layer)
        letter = _LETTER.search(self.text, len(self.text) // 2)
        # OCR only estimates sizes, fonts and baselines.
        self.is_recognised = letter is not None and self._is_invisible(letter.start())

    def page_box(self, direction: int) -> Box:
        """The visible page."""
        return _turn(direction, *self.drawing.visible)

    def words_of(self, text: int) -> str:
        """The characters of one of the drawing's texts."""
        drawn = typed(self.drawing.texts[text])
        size = pdfium.FPDFTextObj_GetText(drawn, self._layer, None, 0)
        buffer = (ctypes.c_ushort * (size // 2))()
        pdfium.FPDFTextObj_GetText(drawn, self._layer, buffer, size)
        return bytes(buffer)[:-2].decode("utf-16-le", "replace")

    def shown_direction(self) -> int:
        """The direction of lines that a viewer shows upright."""
        return int(pdfium.FPDFPage_GetRotation(self._page)) % 4

    def has_picture(self) -> bool:
        """Whether more is drawn than text and a rule or two."""
        count = pdfium.FPDFPage_CountObjects(self._page)
        paths = 0
        for index in range(count):
            kind = pdfium.FPDFPageObj_GetType(pdfium.FPDFPage_GetObject(self._page, index))
            paths += kind == pdfium.FPDF_PAGEOBJ_PATH
            if paths > 3 or kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_TEXT):
                return True
        return False

    def size_and_direction(self, index: int) -> tuple[float, int]:
        """The character's size in points as drawn, and the way its line runs."""
        _get_matrix(self._handle, index, _floats_slot)
        a, b, c, d, _, _ = _float_view.tolist()
        size = _get_font_size(self._handle, index)
        if b == 0 and a > 0 and d * size > 0 and size > 0:
            return size * d, RIGHTWARDS
        length = math.hypot(a, b)
        if not 0 < length < math.inf:
            return 0.0, RIGHTWARDS
        quarters = math.atan2(b, a) / (math.pi / 2) + (2 if size < 0 else 0)
        nearest = round(quarters)
        return abs(size * (a * d - b * c)) / length, nearest % 4 if abs(quarters - nearest) < 0.15 else SLANTED

    def origin(self, index: int, direction: int) -> tuple[float, float]:
        """Where the character starts on its baseline."""
        _get_origin(self._handle, index, _x_slots[0], _y_slots[0])
        x, y = _x_view[0], _y_view[0]
        return (x, -y) if direction == RIGHTWARDS else _turn(direction, x, y, x, y)[:2]

    def origins(self, start: int, end: int, direction: int) -> tuple[list[float], list[float]]:
        """Where each character starts along the line, and how high its baseline is (here, up is more)."""
        count = end - start if end - start < BATCH else BATCH
        # No Python code runs between the calls: about 0.17 microseconds a character.
        call_each(_get_origin, self._handles, range(start, start + count), _x_slots, _y_slots)
        xs: list[Any] = _x_view[:count].tolist()
        ys: list[Any] = _y_view[:count].tolist()
        if count == BATCH:
            for first in range(start + count, end, BATCH - 1):
                more_xs, more_ys = self.origins(first, min(first + BATCH - 1, end), RIGHTWARDS)
                xs += more_xs
                ys += more_ys
        if direction:
            for _ in range(direction % 4):
                xs, ys = ys, [-x for x in xs]
        return xs, ys

    def box(self, index: int, direction: int) -> Box:
        """The room that the character takes up."""
        _get_loose_box(self._handle, index, _floats_slot)
        left, top, right, bottom, _, _ = _float_view.tolist()
        return (left, -top, right, -bottom) if direction == RIGHTWARDS else _turn(direction, left, bottom, right, top)

    def gap(self, before: int, after: int) -> float:
        """The room between two characters of a line that runs rightwards."""
        _get_loose_box(self._handle, before, _floats_slot)
        _get_origin(self._handle, after, _x_slots[0], _y_slots[0])
        room: float = _x_view[0] - _float_view[2]
        return room

    def right_edge(self, index: int, direction: int) -> float:
        """Where the room that the character takes up ends."""
        if direction != RIGHTWARDS:
            return self.box(index, direction)[2]
        _get_loose_box(self._handle, index, _floats_slot)
        edge: float = _float_view[2]
        return edge

    def ink_box(self, index: int, direction: int) -> Box:
        """The box around what the character draws."""
        _get_ink_box(self._handle, index, *_x_slots[:4])
        left, right, bottom, top = _x_view[:4].tolist()
        return _turn(direction, left, bottom, right, top)

    def off_the_line(self, indices: list[int]) -> list[int]:
        """Those of many characters, in lines that run rightwards, whose ink floats over the baseline or hangs below."""
        handle = self._handles
        found: list[int] = []
        for first in range(0, len(indices), BATCH):
            part = indices[first : first + BATCH]
            call_each(_get_origin, handle, part, _x_slots, _y_slots)
            call_each(_get_ink_box, handle, part, _x_slots, _x_slots, _bottom_slots, _top_slots)
            found += [
                index
                for index, y, bottom, top in zip(part, _y_view, _bottom_view, _top_view, strict=False)
                if not -0.12 * (top - bottom) < bottom - y < 0.2 * (top - bottom)
            ]
        return found

    def text_number(self, index: int) -> int:
        """Which of the drawing's texts the character belongs to; -1 if to none."""
        return self._numbers.get(_get_text_object(self._handle, index), -1)

    def text_numbers(self, indices: Iterable[int]) -> list[int]:
        """`text_number` of many characters."""
        return list(map(self._numbers.get, self.text_addresses(indices), repeat(-1)))

    def text_addresses(self, indices: Iterable[int]) -> Iterator[int]:
        """The address of the text that each character belongs to."""
        return starmap(_get_text_object, zip(self._handles, indices, strict=False))

    def upright_lines(self, starts: list[int], samples: list[int], lasts: list[int]) -> list[Measures]:
        """The measures of many lines at once, from three characters of each."""
        handle = self._handles
        measures: list[Measures] = []
        for first in range(0, len(starts), BATCH):
            part = slice(first, first + BATCH)
            count = len(starts[part])
            call_each(_get_matrix, handle, samples[part], _six_slots)
            matrices = _six_view[: 6 * count]
            sizes = [
                size * d if b == 0 and a > 0 and d > 0 else 0.0
                for size, a, b, d in zip(
                    answers(_get_font_size, handle, samples[part]),
                    matrices[::6].tolist(),
                    matrices[1::6].tolist(),
                    matrices[3::6].tolist(),
                    strict=True,
                )
            ]
            call_each(_get_origin, handle, starts[part], _x_slots, _y_slots)
            lefts, opening_heights = _x_view[:count].tolist(), _y_view[:count].tolist()
            call_each(_get_origin, handle, samples[part], _x_slots, _y_slots)
            heights = _y_view[:count].tolist()
            call_each(_get_loose_box, handle, lasts[part], _six_slots)
            boxes = _six_view[: 6 * count]
            tops, rights, bottoms = (boxes[side::6].tolist() for side in (1, 2, 3))
            measures += zip(sizes, lefts, opening_heights, heights, tops, rights, bottoms, strict=True)
        return measures

    def font(self, index: int) -> Font:
        """The character's font."""
        return self.fonts_by_text[self._numbers.get(_get_text_object(self._handle, index), -1)]

    def starts(self, indices: Sequence[int]) -> list[float]:
        """Where each of a few characters starts along a line that runs rightwards."""
        exhaust(map(_get_origin, self._handles, indices, _x_slots, _y_slots))
        xs: list[Any] = _x_view[: len(indices)].tolist()
        return xs

    def _is_invisible(self, index: int) -> bool:
        """Whether the character is drawn without ink, as the text that OCR lays over a scan is."""
        text = self.text_number(index)
        return text >= 0 and self.drawing.modes[text] == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE

    def is_inferred(self, index: int) -> bool:
        """Whether the character is a space or a break that PDFium put in."""
        return bool(pdfium.FPDFText_IsGenerated(self._layer, index) == 1)

    def is_unmapped(self, index: int) -> bool:
        """Whether the font does not say what the character is, so that `text` holds its bare code."""
        return bool(_has_map_error(self._handle, index) == 1)

    def are_unmapped(self, indices: Iterable[int]) -> list[bool]:
        """`is_unmapped` of many characters."""
        return [answer == 1 for answer in answers(_has_map_error, self._handles, indices)]


@contextmanager
def open_layer(document: Handle, number: int, encodings: Encodings) -> Iterator[TextLayer | None]:
    """The page's text layer, or None if the page is too damaged to load."""
    with ExitStack() as closing:
        page = pdfium.FPDF_LoadPage(document, number - 1)
        if not page:
            yield None
            return
        closing.callback(pdfium.FPDF_ClosePage, page)
        drawing = Drawing(page)

        def load() -> TextLayer:
            handle = pdfium.FPDFText_LoadPage(page)
            closing.callback(pdfium.FPDFText_ClosePage, handle)
            return TextLayer(drawing, handle, encodings)

        inkless.give_width(drawing)
        layer = load()
        if hidden := find_hidden(drawing, layer.words_of):
            shown = [text for text in range(len(drawing.texts)) if text not in hidden]
            drawing.show(shown, shown=False)
            unseen = load()
            drawing.show(shown, shown=True)
            # One stray letter, as under a shape in a figure, tells nobody anything.
            if sum(map(str.isalnum, unseen.text)) > 1:
                drawing.show(hidden, shown=False)
                layer = load()
                layer.hidden = unseen
        # Some programs draw their OCR in ink, and lay the picture over it.
        layer.is_recognised |= drawing.is_transcribed_scan
        yield layer
