"""Keeping PDFium from dropping characters whose font is neither in the file nor on this machine.

Such a character has no outline, and PDFium leaves out of the text whatever is drawn with no width: a full stop after a
citation in a Chinese paper, say. Text that is stroked is as wide as the pen, so it is made stroked, in memory only.
"""

import ctypes
import re
from collections.abc import Iterator
from functools import partial

import pypdfium2_raw as pdfium

from litgit.convert.pdf.engine import Handle

_DEEPEST_FORM = 8
# The alphabets after Latin and Greek, which PDFium's own fonts lack; not punctuation or mathematical signs.
_OTHER_SCRIPT = re.compile("[^\x00-\u03ff\u1d00-\u2bff\ue000-\ufb06\ufff0-\uffff\U0001d400-\U0001d7ff]")


def may_have_dropped(page: Handle, text: str, runs: int) -> bool:
    """Whether the page is worth the search, given the text that PDFium found and how many operations drew it."""
    if pdfium.FPDFPage_CountObjects(page) > 1.5 * runs:
        return True
    return not text.isascii() and _OTHER_SCRIPT.search(text) is not None


def give_width(page: Handle) -> bool:
    """Make the page's inkless text count. The result is whether there was any."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    found = False
    objects = (pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page)))
    for drawn in _text_objects(objects, 0):
        pdfium.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
        if right.value - left.value < 0.01 and pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(drawn)) == 0:
            pdfium.FPDFTextObj_SetTextRenderMode(drawn, pdfium.FPDF_TEXTRENDERMODE_STROKE)
            pdfium.FPDFPageObj_SetStrokeWidth(drawn, 0.1)
            pdfium.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, 0, 0)  # has its box worked out again
            found = True
    return found


def _text_objects(objects: Iterator[Handle], depth: int) -> Iterator[Handle]:
    for drawn in objects:
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            yield drawn
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = range(pdfium.FPDFFormObj_CountObjects(drawn))
            yield from _text_objects(map(partial(pdfium.FPDFFormObj_GetObject, drawn), inner), depth + 1)
