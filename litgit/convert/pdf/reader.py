"""The stages that turn a PDF into a document, in order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from litgit.convert.document import ConversionError, Document, Heartbeat, Page
from litgit.convert.pdf import engine
from litgit.convert.pdf.blocks import find_blocks
from litgit.convert.pdf.flow import with_captions_whole
from litgit.convert.pdf.folios import page_labels
from litgit.convert.pdf.furniture import remove_furniture
from litgit.convert.pdf.glyphs import UNKNOWN
from litgit.convert.pdf.headings import mark_headings
from litgit.convert.pdf.model import Body, Paragraph, Sheet
from litgit.convert.pdf.paragraphs import find_body, find_paragraphs
from litgit.convert.pdf.sheets import read_sheet
from litgit.convert.pdf.writing import write_text
from litgit.text.folding import fold

# Raise this whenever the same PDF would give another text.
LAYOUT_VERSION = 1

_FIRST_PAGES = 3
# PDFium keeps every picture that it has met until the document is closed.
_PAGES_PER_OPENING = 250
_LONGEST_COVER_SHEET = 3000
_COVER_SHEET = re.compile(
    r"terms (?:and|&) conditions|stable url|to cite this|downloaded (?:from|by|on)|digiti[sz]ed by|interlibrary"
    r"|document delivery|see discussions, stats|terms of use|nutzungsbedingungen|conditions générales d.utilisation",
    re.IGNORECASE,
)


def read_pdf(path: Path, *, max_pages: int = 20_000, heartbeat: Heartbeat = lambda: None) -> Document:
    """The document's text, and the evidence for identifying it. PDFium is not safe in threads: use processes."""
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
    body = find_body(sheets)
    _remove_stamps_on_scans(sheets)
    for number, label in page_labels(remove_furniture(sheets, body), stated_labels).items():
        sheets[number - 1].label = label
    text = "" if _is_unreadable(sheets) else _compose(sheets, outline, body, heartbeat)
    if unknown := text.count(UNKNOWN):
        warnings.append(f"the PDF gives no Unicode for {unknown:,} of its characters; each is written as {UNKNOWN}")
    return Document(
        source_format="pdf",
        text=text,
        converter=f"{engine.engine_name()}, layout {LAYOUT_VERSION}",
        page_count=count,
        empty_pages=tuple(sheet.number for sheet in sheets if _is_empty(sheet)),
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
        blank = [not (_has_text(sheet) or sheet.has_picture or sheet.garbled) for sheet in sheets]
        if damaged or blank[-1] or 5 * sum(blank) > len(sheets):
            raise ConversionError("the PDF is truncated: its end is missing")
        return ["the PDF lacks its end mark, and may be truncated"]
    if damaged == len(sheets):
        raise ConversionError("the PDF is damaged: none of its pages can be read")
    return [f"{damaged:,} of its {len(sheets):,} pages are damaged and could not be read"] if damaged else []


def _has_text(sheet: Sheet) -> bool:
    return bool(sheet.rows or sheet.sideways)


def _is_empty(sheet: Sheet) -> bool:
    return sheet.damaged or (sheet.has_picture and not sheet.garbled and not _has_text(sheet))


def _remove_stamps_on_scans(sheets: Sequence[Sheet]) -> None:
    """Take out what is written over nearly every page of a scan, wherever on the page that is."""
    scans = [sheet for sheet in sheets if sheet.has_picture]
    if len(scans) < max(2, 0.5 * len(sheets)):
        return
    pages = Counter(text for sheet in scans for text in {fold(row.text) for row in sheet.rows + sheet.sideways})
    stamps = {text for text, count in pages.items() if count >= max(2, 0.9 * len(scans))}
    for sheet in scans:
        if all(fold(row.text) in stamps or len(row.text) < 20 for row in sheet.rows + sheet.sideways):
            sheet.rows = [row for row in sheet.rows if fold(row.text) not in stamps]
            sheet.sideways = [row for row in sheet.sideways if fold(row.text) not in stamps]


def _is_unreadable(sheets: Sequence[Sheet]) -> bool:
    """Whether no page of the work itself has text, though a library's cover sheet may."""
    written = [sheet for sheet in sheets if _has_text(sheet)]
    text = " ".join(row.text for sheet in written[:2] for row in sheet.rows + sheet.sideways)
    if len(written) <= 2 and not fold(text):
        return True
    if len(written) > 1 or written[0].number not in (1, len(sheets)):
        return False
    unread = any(sheet.garbled or _is_empty(sheet) for sheet in sheets)
    return unread and len(text) < _LONGEST_COVER_SHEET and _COVER_SHEET.search(text) is not None


def _compose(sheets: Sequence[Sheet], outline: Sequence[engine.Bookmark], body: Body, heartbeat: Heartbeat) -> str:
    pages = []
    for sheet in sheets:
        pages.append(_paragraphs(sheet, body))
        heartbeat()
    mark_headings(pages, outline, body)
    # Each row is clean already, but one may start with a mark that combines with the end of the last.
    return unicodedata.normalize("NFC", write_text([paragraph for page in pages for paragraph in page], sheets, body))


def _paragraphs(sheet: Sheet, body: Body) -> list[Paragraph]:
    paragraphs = [
        part for block in find_blocks(sheet.rows, body) for part in find_paragraphs(block, sheet.number, body)
    ]
    paragraphs = with_captions_whole(paragraphs, body)
    for _, rows in groupby(sorted(sheet.sideways, key=lambda row: row.direction), lambda row: row.direction):
        for block in find_blocks(list(rows), body):
            for paragraph in find_paragraphs(block, sheet.number, body):
                paragraph.sideways = True
                paragraphs.append(paragraph)
    return paragraphs
