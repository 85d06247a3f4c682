"""A PDF's pages as pictures, for OCR."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2_raw as pdfium

from litgit.convert.layout.model import Bitmap
from litgit.convert.layout.paged import pixels_per_point
from litgit.convert.pdf import engine

_WHITE = 0xFFFFFFFF


def render_page(path: Path, password: str | None, number: int, zoom: float) -> Bitmap:
    """The page as a viewer shows it, without its annotations."""
    with _open_page(path, password, number) as page:
        if not page:
            return Bitmap(b"\xff", 1, 1, 72)
        points = pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)
        scale = zoom * pixels_per_point(*points)
        width, height = (max(1, round(scale * side)) for side in points)
        pixels = ctypes.create_string_buffer(width * height)
        bitmap = pdfium.FPDFBitmap_CreateEx(width, height, pdfium.FPDFBitmap_Gray, pixels, width)
        try:
            pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, _WHITE)
            pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, pdfium.FPDF_GRAYSCALE)
        finally:
            pdfium.FPDFBitmap_Destroy(bitmap)
        return Bitmap(pixels.raw, width, height, 72 * scale)


def picture_share(path: Path, password: str | None, number: int) -> float:
    """How much of the page its images cover. A scan may be stored in strips, or wrapped in a form."""
    with _open_page(path, password, number) as page:
        if not page:
            return 0.0
        covered = 0.0
        left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
        for index in range(pdfium.FPDFPage_CountObjects(page)):
            drawn = pdfium.FPDFPage_GetObject(page, index)
            if _is_image(drawn, 0) and pdfium.FPDFPageObj_GetBounds(drawn, *edges):
                covered += (right.value - left.value) * (top.value - bottom.value)
        return covered / max(float(pdfium.FPDF_GetPageWidthF(page) * pdfium.FPDF_GetPageHeightF(page)), 1.0)


def _is_image(drawn: engine.Handle, depth: int) -> bool:
    kind = pdfium.FPDFPageObj_GetType(drawn)
    if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < 3:
        inner = range(min(pdfium.FPDFFormObj_CountObjects(drawn), 5))
        return any(_is_image(pdfium.FPDFFormObj_GetObject(drawn, index), depth + 1) for index in inner)
    return bool(kind == pdfium.FPDF_PAGEOBJ_IMAGE)


@contextmanager
def _open_page(path: Path, password: str | None, number: int) -> Iterator[engine.Handle]:
    # The file is opened anew each time, since PDFium keeps every picture that it has met until it is closed.
    with engine.open_document(path, password) as document:
        page = pdfium.FPDF_LoadPage(document, number - 1)
        try:
            yield page
        finally:
            pdfium.FPDF_ClosePage(page)
