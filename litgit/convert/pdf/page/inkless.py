"""Keeping PDFium from dropping characters whose font is neither in the file nor on this machine.

Such a character has no outline, and PDFium leaves out of the text whatever is drawn with no width: a full stop after a
citation in a Chinese paper, say. Text that is stroked is as wide as the pen, so it is made stroked, in memory only.
"""

from itertools import compress

import pypdfium2_raw as pdfium

from litgit.convert.pdf.page.calls import as_pointer, unchecked
from litgit.convert.pdf.page.drawing import Drawing, typed

_NO_WIDTH = 0.01

_is_embedded = unchecked(pdfium.FPDFFont_GetIsEmbedded)


def give_width(drawing: Drawing) -> None:
    """Make the page's inkless text count."""
    missing = {font for font in set(drawing.fonts) if _is_embedded(as_pointer(font)) == 0}
    if not missing or min(drawing.widths) >= _NO_WIDTH:
        return
    for text, font in compress(zip(drawing.texts, drawing.fonts, strict=True), map(_NO_WIDTH.__gt__, drawing.widths)):
        if font in missing:
            drawn = typed(text)
            pdfium.FPDFTextObj_SetTextRenderMode(drawn, pdfium.FPDF_TEXTRENDERMODE_STROKE)
            pdfium.FPDFPageObj_SetStrokeWidth(drawn, 0.1)
            pdfium.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, 0, 0)  # has its box worked out again
