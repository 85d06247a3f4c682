"""Reading a PDF's text layer."""

import ctypes
import math
import re
from pathlib import Path

import pypdfium2_raw as pdfium

from litgit.convert.document import ConversionError, Document, Heartbeat, Line, Page
from litgit.convert.pdf import engine
from litgit.text.cleaning import clean_line
from litgit.text.markers import defuse_markers, page_marker


def read_pdf(path: Path, *, max_pages: int = 20_000, heartbeat: Heartbeat = lambda: None) -> Document:
    """The document's text, and the evidence for identifying it."""
    with engine.open_document(path) as document:
        count = engine.count_pages(document)
        if not 0 < count <= max_pages:
            raise ConversionError(f"it has {count:,} pages; limits.pages is {max_pages:,}")
        pages = []
        for number in range(1, count + 1):
            pages.append(_read_page(document, number))
            heartbeat()
        metadata = engine.read_metadata(document)
    text = "".join(
        page_marker(page.number) + "\n" + "".join(defuse_markers(line.text) + "\n" for line in page.lines)
        for page in pages
    )
    return Document(
        "pdf",
        text if any(page.lines for page in pages) else "",
        f"{engine.engine_name()}, layout 0",
        count,
        metadata=metadata,
        first_pages=tuple(pages[:3]),
        last_page=pages[-1],
    )


def _read_page(document: engine.Handle, number: int) -> Page:
    page = pdfium.FPDF_LoadPage(document, number - 1)
    layer = pdfium.FPDFText_LoadPage(page)
    width, height = pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)
    count = max(pdfium.FPDFText_CountChars(layer), 0)
    buffer = (ctypes.c_ushort * (count + 1))()
    length = pdfium.FPDFText_GetText(layer, 0, count, buffer)
    first, last, matrix = pdfium.FS_RECTF(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    name = ctypes.create_string_buffer(200)
    lines = []
    for match in re.finditer(
        r"\S(?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?", "".join(map(chr, buffer[: max(length - 1, 0)]))
    ):
        start, end = (pdfium.FPDFText_GetCharIndexFromTextIndex(layer, at) for at in (match.start(), match.end() - 1))
        pdfium.FPDFText_GetLooseCharBox(layer, start, first)
        pdfium.FPDFText_GetLooseCharBox(layer, end, last)
        pdfium.FPDFText_GetMatrix(layer, start, matrix)
        pdfium.FPDFText_GetFontInfo(layer, start, name, 200, None)
        size = pdfium.FPDFText_GetFontSize(layer, start) * math.hypot(matrix.c, matrix.d)
        bold = re.search(rb"(?i)bold|black|bx|-medi|\.b$", name.value) is not None
        text = clean_line(match[0].replace("\ufffe", "-"))
        lines.append(Line(text, first.left, height - first.top, last.right, height - first.bottom, size, bold))
    pdfium.FPDFText_ClosePage(layer)
    pdfium.FPDF_ClosePage(page)
    return Page(number, width, height, tuple(lines))
