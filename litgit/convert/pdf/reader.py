"""The stages that turn a PDF into a document, in order."""

from collections.abc import Sequence
from pathlib import Path

from litgit.convert.document import ConversionError, Document, Heartbeat, Page, ReadOptions
from litgit.convert.pdf import engine
from litgit.convert.pdf.composing import LAYOUT_VERSION, compose_text, has_text, is_empty
from litgit.convert.pdf.glyphs import UNKNOWN
from litgit.convert.pdf.model import Sheet
from litgit.convert.pdf.sheets import read_sheet

_FIRST_PAGES = 3
# PDFium keeps every picture that it has met until the document is closed.
_PAGES_PER_OPENING = 250


def read_pdf(path: Path, options: ReadOptions | None = None, heartbeat: Heartbeat = lambda: None) -> Document:
    """The document's text, and the evidence for identifying it. PDFium is not safe in threads: use processes."""
    max_pages = (options or ReadOptions()).limits.pages
    with engine.open_document(path) as document:
        count = engine.count_pages(document)
        if count <= 0:
            raise ConversionError("the PDF has no pages")
        if count > max_pages:
            raise ConversionError(f"the PDF has {count:,} pages, and limits.pages is {max_pages:,}")
        metadata = engine.read_metadata(document)
        outline = engine.read_outline(document)
        stated_labels = {number: engine.stated_label(document, number) for number in range(1, count + 1)}
        pages = _read_pages(document, 1, count, heartbeat)
    while len(pages) < count:
        with engine.open_document(path) as document:
            pages += _read_pages(document, len(pages) + 1, count, heartbeat)
    sheets = [sheet for sheet, _ in pages]
    warnings = _damage(path, sheets)
    text = compose_text(sheets, outline, stated_labels, heartbeat)
    if unknown := text.count(UNKNOWN):
        warnings.append(f"the PDF gives no Unicode for {unknown:,} of its characters; each is written as {UNKNOWN}")
    return Document(
        source_format="pdf",
        text=text,
        converter=f"{engine.engine_name()}, layout {LAYOUT_VERSION}",
        page_count=count,
        empty_pages=tuple(sheet.number for sheet in sheets if is_empty(sheet)),
        garbled_pages=tuple(sheet.number for sheet in sheets if sheet.garbled),
        metadata=metadata,
        first_pages=tuple(page for _, page in pages[:_FIRST_PAGES] if page),
        last_page=pages[-1][1],
        warnings=tuple(warnings),
    )


def _read_pages(
    document: engine.Handle, first: int, count: int, heartbeat: Heartbeat
) -> list[tuple[Sheet, Page | None]]:
    pages = []
    for number in range(first, min(first + _PAGES_PER_OPENING, count + 1)):
        pages.append(read_sheet(document, number, as_printed=number <= _FIRST_PAGES or number == count))
        heartbeat()
    return pages


def _damage(path: Path, sheets: Sequence[Sheet]) -> list[str]:
    """Warnings about a file that is damaged in part. One that has lost pages with its end is refused."""
    damaged = sum(sheet.damaged for sheet in sheets)
    if not engine.has_its_end(path):
        blank = [not (has_text(sheet) or sheet.has_picture or sheet.garbled) for sheet in sheets]
        if damaged or blank[-1] or 5 * sum(blank) > len(sheets):
            raise ConversionError("the PDF is truncated: its end is missing")
        return ["the PDF lacks its end mark, and may be truncated"]
    if damaged == len(sheets):
        raise ConversionError("the PDF is damaged: none of its pages can be read")
    return [f"{damaged:,} of its {len(sheets):,} pages are damaged and could not be read"] if damaged else []
