"""A page's text layer: its characters, and where and how each is drawn."""

import ctypes
import math
import re
import sys
from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import compress, repeat
from typing import Any, NamedTuple

import pypdfium2_raw as pdfium

from litgit.convert.pdf import inkless
from litgit.convert.pdf.engine import Handle

# PDFium's stand-in for a hyphen that ends a line. No line break follows it.
LINE_END_HYPHEN = "\ufffe"

# The way a line runs on the unrotated page.
RIGHTWARDS, UPWARDS, LEFTWARDS, DOWNWARDS, SLANTED = range(5)

# Left, top, right and bottom, as seen by someone who has turned the page to read a line.
Box = tuple[float, float, float, float]

_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-medi(?:ital)?$|simhei|heiti)|(?:CM|SF|EC|CMSS)BX|CMB\d|[-.+]B[dI]?(?:It|Cn)?(?:\+\w+)?$"
    r"|-W[6-9]"
)
_MONOSPACED = re.compile(
    r"courier|mono(?!type)|nimbusmon|(?:cm|sf|ec|tx|t1x)(?:sl|i)?tt|consol|menlo|monaco|typewriter|sourcecode|firacode",
    re.IGNORECASE,
)
_LETTER = re.compile(r"\w")
_FORCE_BOLD_FLAG = 1 << 18


class Font(NamedTuple):
    """A font, under its name without the subset tag. Bitmap (Type 3) fonts have no name."""

    name: str
    bold: bool
    monospaced: bool


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """The function without ctypes' argument checks and lock release, which cost more than the call itself."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_get_origin = _unchecked(pdfium.FPDFText_GetCharOrigin)
_get_loose_box = _unchecked(pdfium.FPDFText_GetLooseCharBox)
_get_ink_box = _unchecked(pdfium.FPDFText_GetCharBox)
_get_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
_get_font_size = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_get_font_info = _unchecked(pdfium.FPDFText_GetFontInfo)
_get_unicode = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_count_rects = _unchecked(pdfium.FPDFText_CountRects)
_get_rect = _unchecked(pdfium.FPDFText_GetRect)
_has_map_error = _unchecked(pdfium.FPDFText_HasUnicodeMapError)

# PDFium answers into these. It is not safe in threads, so sharing them costs nothing.
_BATCH = 256
_xs, _ys = (ctypes.c_double * _BATCH)(), (ctypes.c_double * _BATCH)()
_x_slots = [ctypes.byref(_xs, 8 * index) for index in range(_BATCH)]
_y_slots = [ctypes.byref(_ys, 8 * index) for index in range(_BATCH)]
_x_view, _y_view = (memoryview(slots).cast("B").cast("d") for slots in (_xs, _ys))
_floats = (ctypes.c_float * 6)()
_floats_slot = ctypes.byref(_floats)
_float_view = memoryview(_floats).cast("B").cast("f")
_font_name = ctypes.create_string_buffer(256)
_font_name_slot, _font_name_size = ctypes.byref(_font_name), ctypes.c_ulong(len(_font_name))
_font_flags = ctypes.c_int()
_font_flags_slot = ctypes.byref(_font_flags)


@lru_cache(maxsize=1024)
def _font(raw_name: bytes, flags: int) -> Font:
    name = re.sub(r"^[A-Z]{6}\+", "", raw_name.decode("latin-1"))
    return Font(name, bool(flags & _FORCE_BOLD_FLAG or _BOLD.search(name)), bool(_MONOSPACED.search(name)))


def _turn(direction: int, left: float, bottom: float, right: float, top: float) -> Box:
    """A box in PDF coordinates, as seen when reading in the direction."""
    if direction == UPWARDS:
        return bottom, left, top, right
    if direction == LEFTWARDS:
        return -right, bottom, -left, top
    if direction == DOWNWARDS:
        return -top, -right, -bottom, -left
    return left, -top, right, -bottom


def turn_box(box: Box, seen: int, wanted: int) -> Box:
    """A box seen when reading in one direction, as it is seen when reading in another."""
    for _ in range((wanted % 4 - seen % 4) % 4):
        box = -box[3], box[0], -box[1], box[2]
    return box


def _characters(codes: list[int]) -> str:
    if max(codes) < 0xD800:
        return array("I", codes).tobytes().decode(f"utf-32-{sys.byteorder[0]}e")
    return "".join([chr(code) if code <= sys.maxunicode else "\0" for code in codes])


class TextLayer:
    """Characters are named by their index in `text`. Positions grow along the line and down the page."""

    def __init__(self, page: Handle, layer: Handle) -> None:
        self._page = page
        self._layer = layer
        self._handle = ctypes.byref(layer.contents)
        self.text = self._read_text()
        letter = _LETTER.search(self.text, len(self.text) // 2)
        # OCR only estimates sizes, fonts and baselines.
        self.is_recognised = letter is not None and self._is_invisible(letter.start())

    def _read_text(self) -> str:
        count = pdfium.FPDFText_CountChars(self._layer)
        if count <= 0:
            return ""
        buffer = (ctypes.c_ushort * (count + 1))()
        pdfium.FPDFText_GetText(self._layer, 0, count, buffer)
        text = bytes(buffer).decode("utf-16-le", "surrogatepass").rstrip("\0")
        if len(text) != count or len(text.encode("utf-16-le", "surrogatepass")) != 2 * count:
            # The bulk call leaves some characters out, which would shift every index after them.
            codes = list(map(_get_unicode, repeat(self._handle), range(count)))
            text = _characters(codes)
            text = re.sub("\x02", self._hyphen_or_unknown, text)
        return re.sub(LINE_END_HYPHEN, self._hyphen_or_unknown, text)

    def _hyphen_or_unknown(self, match: re.Match[str]) -> str:
        if pdfium.FPDFText_IsHyphen(self._layer, match.start()) == 1:
            return LINE_END_HYPHEN
        return match[0].replace(LINE_END_HYPHEN, "\0")

    def page_box(self, direction: int) -> Box:
        """The visible page."""
        box = pdfium.FS_RECTF()
        pdfium.FPDF_GetPageBoundingBox(self._page, box)
        return _turn(direction, box.left, box.bottom, box.right, box.top)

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
        count = min(end - start, _BATCH)
        # No Python code runs between the calls: about 0.15 microseconds a character.
        deque(map(_get_origin, repeat(self._handle), range(start, start + count), _x_slots, _y_slots), 0)
        xs: list[Any] = _x_view[:count].tolist()
        ys: list[Any] = _y_view[:count].tolist()
        if count == _BATCH:
            for first in range(start + count, end, _BATCH - 1):
                more_xs, more_ys = self.origins(first, min(first + _BATCH - 1, end), RIGHTWARDS)
                xs += more_xs
                ys += more_ys
        for _ in range(direction % 4):
            xs, ys = ys, [-x for x in xs]
        return xs, ys

    def box(self, index: int, direction: int) -> Box:
        """The room that the character takes up."""
        _get_loose_box(self._handle, index, _floats_slot)
        left, top, right, bottom, _, _ = _float_view.tolist()
        return (left, -top, right, -bottom) if direction == RIGHTWARDS else _turn(direction, left, bottom, right, top)

    def ink_box(self, index: int, direction: int) -> Box:
        """The box around what the character draws."""
        _get_ink_box(self._handle, index, *_x_slots[:4])
        left, right, bottom, top = _x_view[:4].tolist()
        return _turn(direction, left, bottom, right, top)

    def font(self, index: int) -> Font:
        """The character's font."""
        length = _get_font_info(self._handle, index, _font_name_slot, _font_name_size, _font_flags_slot)
        return _font(_font_name.value if 0 < length <= len(_font_name) else b"", _font_flags.value)

    def count_runs(self, start: int, end: int) -> int:
        """How many operations drew the characters. Those of one run share a font, a size and a baseline."""
        count: int = _count_rects(self._handle, start, end - start)
        return count

    def run_edges(self, count: int) -> Iterator[tuple[float, float]]:
        """Where the ink of each run starts and ends, for the runs that were counted last. They must run rightwards."""
        slots = _x_slots[:4]
        for index in range(count):
            _get_rect(self._handle, index, *slots)
            yield _x_view[0], _x_view[2]

    def _is_invisible(self, index: int) -> bool:
        """Whether the character is drawn without ink, as the text that OCR lays over a scan is."""
        drawn = pdfium.FPDFText_GetTextObject(self._layer, index)
        return bool(drawn and pdfium.FPDFTextObj_GetTextRenderMode(drawn) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)

    def is_inferred(self, index: int) -> bool:
        """Whether the character is a space or a break that PDFium put in."""
        return bool(pdfium.FPDFText_IsGenerated(self._layer, index) == 1)

    def is_unmapped(self, index: int) -> bool:
        """Whether the font does not say what the character is, so that `text` holds its bare code."""
        return bool(_has_map_error(self._handle, index) == 1)

    def unmapped(self, start: int, end: int) -> list[int]:
        """The indices of the unmapped characters in a range."""
        return list(compress(range(start, end), map(_has_map_error, repeat(self._handle), range(start, end))))


@contextmanager
def open_layer(document: Handle, number: int) -> Iterator[TextLayer | None]:
    """The page's text layer, or None if the page is too damaged to load."""
    with ExitStack() as closing:
        page = pdfium.FPDF_LoadPage(document, number - 1)
        if not page:
            yield None
            return
        closing.callback(pdfium.FPDF_ClosePage, page)

        def load() -> TextLayer:
            handle = pdfium.FPDFText_LoadPage(page)
            closing.callback(pdfium.FPDFText_ClosePage, handle)
            return TextLayer(page, handle)

        layer = load()
        runs = layer.count_runs(0, len(layer.text))
        yield load() if inkless.may_have_dropped(page, layer.text, runs) and inkless.give_width(page) else layer
