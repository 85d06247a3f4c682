"""Opening a file with PDFium, and what it says about the document as a whole."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import pypdfium2_raw as pdfium

from litgit.convert.document import ConversionError
from litgit.convert.layout.model import Bookmark
from litgit.convert.refusals import locked_pdf
from litgit.errors import describe_os_error
from litgit.text.cleaning import clean_line

# One of PDFium's opaque pointers.
Handle = Any

TRUNCATED = "the PDF is truncated: its end is missing"

_INFO_KEYS = ("Title", "Author", "Subject", "Keywords", "Creator", "Producer", "CreationDate", "ModDate", "doi", "DOI")
_MOST_BOOKMARKS = 50_000
_TAIL_BYTES = 64 * 1024
_LEFT_TO_RIGHT = (
    b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R/ViewerPreferences<</Direction/L2R>>>>endobj\n"
    b"2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n3 0 obj<</Type/Page/Parent 2 0 R>>endobj\n"
    b"trailer<</Root 1 0 R>>\n"
)


@cache
def engine_name() -> str:
    """The engine and its build."""
    from pypdfium2_raw.version import PDFIUM_INFO

    return f"pdfium {PDFIUM_INFO.build}"


@contextmanager
def open_document(path: Path, password: str | None = None) -> Iterator[Handle]:
    """The open document, or a `ConversionError` that says why it cannot be opened."""
    pdfium.FPDF_InitLibrary()  # does nothing the second time
    document = pdfium.FPDF_LoadDocument(os.fsencode(path), None)
    # A file that opens with no password would refuse one that was meant for another.
    if not document and password and pdfium.FPDF_GetLastError() == pdfium.FPDF_ERR_PASSWORD:
        document = pdfium.FPDF_LoadDocument(os.fsencode(path), password.encode("utf-8", "surrogateescape"))
    if not document:
        code = pdfium.FPDF_GetLastError()
        raise locked_pdf(password) if code == pdfium.FPDF_ERR_PASSWORD else ConversionError(_why_unopened(path, code))
    try:
        _forget_direction(document)
        yield document
    finally:
        pdfium.FPDF_CloseDocument(document)


def _forget_direction(document: Handle) -> None:
    """Drop, in memory only, a wish to have pages shown from right to left: PDFium would reverse every line's words.

    The only way to change a viewer preference is to copy those of another document.
    """
    plain = pdfium.FPDF_LoadMemDocument(_LEFT_TO_RIGHT, len(_LEFT_TO_RIGHT), None)
    pdfium.FPDF_CopyViewerPreferences(document, plain)
    pdfium.FPDF_CloseDocument(plain)


def _why_unopened(path: Path, code: int) -> str:
    if code == pdfium.FPDF_ERR_SECURITY:
        return "the PDF is encrypted in a way that cannot be read (DRM or a certificate)"
    start = _read(path, 1024, from_end=False)
    if not start:
        return "the file is empty"
    if b"%PDF-" not in start:
        return "not a PDF: it does not begin with %PDF"
    return "the PDF is damaged" if has_its_end(path) else TRUNCATED


def has_its_end(path: Path) -> bool:
    """Whether the file closes as a PDF does. PDFium opens some cut-off downloads without complaint."""
    tail = _read(path, _TAIL_BYTES, from_end=True)
    # A linearized file has a first end mark near its start, with objects after it.
    _, mark, after = tail.rpartition(b"%%EOF")
    return bool(mark) and b" obj" not in after


def _read(path: Path, count: int, *, from_end: bool) -> bytes:
    try:
        with path.open("rb") as file:
            if from_end:
                file.seek(max(0, file.seek(0, os.SEEK_END) - count))
            return file.read(count)
    except OSError as error:
        raise ConversionError(describe_os_error(error)) from error


def _string(function: Any, *arguments: object) -> str:
    """The answer of a function that is called once for the length and again for UTF-16 text."""
    size = function(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, buffer, size)
    return clean_line(buffer.raw.decode("utf-16-le", "replace"))


def read_metadata(document: Handle) -> dict[str, tuple[str, ...]]:
    """The information dictionary, under lower-case keys."""
    values = ((key.lower(), _string(pdfium.FPDF_GetMetaText, document, key.encode())) for key in _INFO_KEYS)
    return {key: (value,) for key, value in values if value}


def count_pages(document: Handle) -> int:
    """How many pages the document claims."""
    return int(pdfium.FPDF_GetPageCount(document))


def stated_label(document: Handle, number: int) -> str:
    """What the file's own table of page labels calls the page, if anything."""
    return _string(pdfium.FPDF_GetPageLabel, document, number - 1)


def read_outline(document: Handle, nesting: int) -> list[Bookmark]:
    """The bookmarks that lead to a page, in order. An outline that loops is read once round."""
    bookmarks: list[Bookmark] = []
    seen: set[int | None] = set()
    waiting = [(pdfium.FPDFBookmark_GetFirstChild(document, None), 0)]
    while waiting and len(seen) < _MOST_BOOKMARKS:
        bookmark, depth = waiting.pop()
        address = ctypes.cast(bookmark, ctypes.c_void_p).value
        if not bookmark or address in seen:
            continue
        if depth >= nesting:
            raise ConversionError(
                f"the PDF's table of contents is nested more than {nesting:,} levels deep"
                " (limits.nesting in litgit.json)"
            )
        seen.add(address)
        destination = pdfium.FPDFBookmark_GetDest(document, bookmark)
        index = pdfium.FPDFDest_GetDestPageIndex(document, destination) if destination else -1
        title = _string(pdfium.FPDFBookmark_GetTitle, bookmark)
        if title and index >= 0:
            bookmarks.append(Bookmark(title, depth, index + 1))
        waiting.append((pdfium.FPDFBookmark_GetNextSibling(document, bookmark), depth))
        waiting.append((pdfium.FPDFBookmark_GetFirstChild(document, bookmark), depth + 1))
    return bookmarks
