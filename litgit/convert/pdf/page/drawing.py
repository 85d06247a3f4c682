"""What a page draws, operation by operation: its text, and the shapes and pictures that may lie under or over that."""

import ctypes
import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from operator import sub
from typing import Any, NamedTuple

import pypdfium2_raw as pdfium

from litgit.convert.pdf.engine import Handle
from litgit.convert.pdf.page.calls import BATCH, Pointer, answers, as_pointer, call_each, four_floats, unchecked

# Left, bottom, right and top, in the PDF's own coordinates.
Bounds = tuple[float, float, float, float]
Matrix = tuple[float, float, float, float, float, float]

_IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
_DEEPEST_FORM = 64
_SMALLEST_SHAPE = 3.0  # points; anything thinner is a rule, and hides no letter
_THICKEST_RULE = 2.2
_MOST_SHAPES_IN_PICTURE = 20
_NOT_TEXT = pdfium.FPDF_TEXTRENDERMODE_UNKNOWN
_FORM = pdfium.FPDF_PAGEOBJ_FORM

_page_object = unchecked(pdfium.FPDFPage_GetObject, ctypes.c_void_p)
_form_object = unchecked(pdfium.FPDFFormObj_GetObject, ctypes.c_void_p)
_count_in_form = unchecked(pdfium.FPDFFormObj_CountObjects)
_get_type = unchecked(pdfium.FPDFPageObj_GetType)
_get_render_mode = unchecked(pdfium.FPDFTextObj_GetTextRenderMode)
_get_font = unchecked(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_get_bounds = unchecked(pdfium.FPDFPageObj_GetBounds, None)
_get_matrix = unchecked(pdfium.FPDFPageObj_GetMatrix, None)
_get_font_size = unchecked(pdfium.FPDFTextObj_GetFontSize)
_set_active = unchecked(pdfium.FPDFPageObj_SetIsActive)

_numbers = (ctypes.c_float * (6 * BATCH))()
_matrix_slots = [ctypes.byref(_numbers, 4 * 6 * index) for index in range(BATCH)]
_numbers_slot = _matrix_slots[0]
_numbers_view = memoryview(_numbers).cast("B").cast("f")


# A path, a picture, a shading or a figure without text: its object, its kind, its box, and how many texts are drawn
# before it and so under it. A plot has thousands, so it is a plain tuple.
Shape = tuple[Pointer, int, Bounds, int]

# A thin level line: its height, its left end and its right end.
Rule = tuple[float, float, float]


class Form(NamedTuple):
    """A drawing within the drawing, such as an included figure."""

    handle: Pointer
    texts: range
    outer: Matrix  # from the coordinates that it is placed in to the page's
    inner: Matrix  # from its own


class Drawing:
    """Texts are named by their place in the order of drawing. Each has one font, size, colour and baseline."""

    def __init__(self, page: Handle) -> None:
        self.page = page
        self.texts: list[Pointer] = []
        self.addresses: list[int] = []
        self.modes: list[int] = []  # filled, stroked, invisible and so on
        self.lefts: list[float] = []
        self.bottoms: list[float] = []
        self.rights: list[float] = []
        self.tops: list[float] = []
        self.shapes: list[Shape] = []
        self.rules: list[Rule] = []  # from the bottom of the page up
        self.forms: list[Form] = []  # those with text, the innermost first
        self.is_transcribed_scan = False  # known once hidden text has been looked for
        box = pdfium.FS_RECTF()
        pdfium.FPDF_GetPageBoundingBox(page, box)
        self.visible: Bounds = box.left, box.bottom, box.right, box.top
        count = pdfium.FPDFPage_CountObjects(page)
        self._add(answers(_page_object, repeat(ctypes.byref(page.contents)), range(count)), _IDENTITY, 0)
        self.rules.sort()
        self.fonts: list[int] = answers(_get_font, self.texts)
        self.widths: list[float] = list(map(sub, self.rights, self.lefts))
        self.heights: list[float] = list(map(sub, self.tops, self.bottoms))

    def _add(self, addresses: list[int], matrix: Matrix, depth: int) -> bool:
        """Add the contents of the page or of a form. The result is false for a figure of many shapes and no text."""
        objects = list(map(as_pointer, addresses))
        modes = answers(_get_render_mode, objects)
        others = [at for at, mode in enumerate(modes) if mode == _NOT_TEXT] if _NOT_TEXT in modes else []
        kinds = answers(_get_type, [objects[at] for at in others])
        if depth and len(others) == len(objects) > _MOST_SHAPES_IN_PICTURE and _FORM not in kinds:
            return False
        edges = four_floats(_get_bounds, objects)
        lefts, bottoms, rights, tops = edges if matrix == _IDENTITY else transformed(edges, matrix)
        start = 0
        for at, kind in zip([*others, len(objects)], [*kinds, 0], strict=True):
            if start < at:
                self.texts += objects[start:at]
                self.addresses += addresses[start:at]
                self.modes += modes[start:at]
                self.lefts += lefts[start:at]
                self.bottoms += bottoms[start:at]
                self.rights += rights[start:at]
                self.tops += tops[start:at]
            start = at + 1
            if not kind or (kind == _FORM and self._add_form(objects[at], matrix, depth)):
                continue
            if not rights[at] - lefts[at] > _SMALLEST_SHAPE:
                continue
            if (thickness := tops[at] - bottoms[at]) > _SMALLEST_SHAPE:
                self.shapes.append((objects[at], kind, (lefts[at], bottoms[at], rights[at], tops[at]), len(self.texts)))
            elif thickness < _THICKEST_RULE:
                self.rules.append((bottoms[at] + thickness / 2, lefts[at], rights[at]))
        return True

    def _add_form(self, form: Pointer, outer: Matrix, depth: int) -> bool:
        first = len(self.texts)
        inner = _product(_matrix_of(form), outer)
        contents = answers(_form_object, repeat(form), range(_count_in_form(form)))
        added = depth < _DEEPEST_FORM and self._add(contents, inner, depth + 1)
        if first < len(self.texts):
            self.forms.append(Form(form, range(first, len(self.texts)), outer, inner))
        return added

    @cached_property
    def _baselines(self) -> list[float]:
        heights: list[Any] = []
        for first in range(0, len(self.texts), BATCH):
            texts = self.texts[first : first + BATCH]
            call_each(_get_matrix, texts, _matrix_slots)
            heights += _numbers_view[5 : 6 * len(texts) : 6].tolist()
        return heights

    def are_level(self, first: int, last: int) -> bool:
        """Whether some successive texts, which run rightwards, are known to share a baseline."""
        heights = self._baselines[first : last + 1]
        return heights.count(heights[0]) > last - first

    def matrix_around(self, text: int) -> Matrix:
        """What takes the coordinates that the text is placed in to the page's."""
        for form in self.forms:
            if text in form.texts:
                return form.inner
        return _IDENTITY

    def bounds(self, text: int) -> Bounds:
        """The box around the text's ink."""
        return self.lefts[text], self.bottoms[text], self.rights[text], self.tops[text]

    def least_size(self, text: int) -> float:
        """The text's size in points as drawn, across or along its line, whichever is squeezed more."""
        matrix = _matrix_of(self.texts[text])
        a, b, c, d, _, _ = _product(matrix, self.matrix_around(text)) if self.forms else matrix
        _get_font_size(self.texts[text], _numbers_slot)
        return abs(_numbers_view[0]) * min(math.hypot(a, b), math.hypot(c, d))

    def show(self, texts: Iterable[int], *, shown: bool) -> None:
        """Put texts into the page or take them out, in memory only, both for rendering and for reading."""
        call_each(_set_active, map(self.texts.__getitem__, texts), repeat(int(shown)))


def typed(drawn: Handle) -> Handle:
    """The object as PDFium's checked functions want it."""
    return ctypes.cast(drawn, pdfium.FPDF_PAGEOBJECT)


def _matrix_of(drawn: Pointer) -> Matrix:
    _get_matrix(drawn, _numbers_slot)
    a, b, c, d, e, f = _numbers_view[:6]
    return a, b, c, d, e, f


def _product(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    p, q, r, s, t, u = then
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u


def transformed(edges: Sequence[list[float]], matrix: Matrix) -> list[list[float]]:
    """The lefts, bottoms, rights and tops of the boxes around some transformed boxes."""
    lefts, bottoms, rights, tops = edges
    a, b, c, d, e, f = matrix

    def extreme(of_x: float, of_y: float, shift: float, sign: int) -> list[float]:
        xs, ys = rights if sign * of_x > 0 else lefts, tops if sign * of_y > 0 else bottoms
        return [of_x * x + of_y * y + shift for x, y in zip(xs, ys, strict=True)]

    return [extreme(a, c, e, -1), extreme(b, d, f, -1), extreme(a, c, e, 1), extreme(b, d, f, 1)]
