"""The stages that turn a PDF into a document, in order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.layout.model import Sheet
from litgit.convert.layout.paged import FIRST_PAGES, PagedFile, compose_document, damage_warnings, is_evidence
from litgit.convert.layout.tidying import UNKNOWN
from litgit.convert.pdf import engine, pictures
from litgit.convert.pdf.page.encodings import Encodings
from litgit.convert.pdf.sheets import read_sheet
from litgit.convert.refusals import require_pages
from litgit.corpus.settings import Limits
from litgit.text.wording import shorten

# PDFium keeps every picture that it has met until the document is closed.
_PAGES_PER_OPENING = 250
_UNCHECKED_FOR_HIDDEN_TEXT = (
    "pdfminer cannot tell hidden text from visible text: any that the PDF has is in the text, and is not marked"
)


def read_pdf(path: Path, options: ReadOptions | None = None, heartbeat: Heartbeat = lambda: None) -> Document:
    """The document's text, and the evidence for identifying it. PDFium is not safe in threads: use processes."""
    options = options or ReadOptions()
    with engine.open_document(path, options.password) as document:
        count = engine.count_pages(document)
        require_pages(count, options.limits, "the PDF")
        file = _paged_file(path, document, options.password)
        file.outline = engine.read_outline(document, options.limits.nesting)
        file.stated_labels = {number: engine.stated_label(document, number) for number in range(1, count + 1)}
        encodings = Encodings(document)
        _read_more_pages(file, document, encodings, count, heartbeat)
    while len(file.sheets) < count:
        with engine.open_document(path, options.password) as document:
            encodings.document = document
            _read_more_pages(file, document, encodings, count, heartbeat)
    if options.engine == "pdfminer":
        _mine_pages(file, path, options.password, heartbeat)
    file.warnings += _damage(path, file.sheets)
    return _with_unknown_counted(compose_document(file, options, heartbeat))


def read_first_pages(path: Path, limits: Limits, heartbeat: Heartbeat) -> Document:
    """As much of a PDF as identifies it: the text of its first pages, and its last page as printed."""
    with engine.open_document(path) as document:
        count = engine.count_pages(document)
        if not engine.has_its_end(path):
            raise ConversionError(engine.TRUNCATED)
        require_pages(count, limits, "the PDF")
        file, encodings = _paged_file(path, document, None), Encodings(document)
        _read_more_pages(file, document, encodings, min(count, FIRST_PAGES), heartbeat)
        _, last_page = read_sheet(document, count, encodings, as_printed=True)
    if all(sheet.damaged for sheet in file.sheets):
        raise ConversionError("the PDF is damaged: its first pages cannot be read")
    opening = compose_document(file, ReadOptions(limits=limits), heartbeat)
    return replace(opening, page_count=count, last_page=last_page)


def _paged_file(path: Path, document: engine.Handle, password: str | None) -> PagedFile:
    return PagedFile(
        source_format="pdf",
        engines=[engine.engine_name()],
        metadata=engine.read_metadata(document),
        render=partial(pictures.render_page, path, password),
        picture_share=partial(pictures.picture_share, path, password),
    )


def _read_more_pages(
    file: PagedFile, document: engine.Handle, encodings: Encodings, count: int, heartbeat: Heartbeat
) -> None:
    first = len(file.sheets) + 1
    for number in range(first, min(first + _PAGES_PER_OPENING, count + 1)):
        sheet, printed = read_sheet(document, number, encodings, as_printed=is_evidence(number, count))
        file.sheets.append(sheet)
        if printed:
            file.printed[number] = printed
        heartbeat()


def _mine_pages(file: PagedFile, path: Path, password: str | None, heartbeat: Heartbeat) -> None:
    """Put pdfminer's reading of the pages in the place of PDFium's."""
    from litgit.convert.layout.words import as_printed
    from litgit.convert.pdf import miner

    count = len(file.sheets)
    hiding = shorten(", ".join(str(sheet.number) for sheet in file.sheets if sheet.hidden), 60)
    file.warnings.append(_UNCHECKED_FOR_HIDDEN_TEXT + (f"; pdfium finds some on page {hiding}" if hiding else ""))
    file.engines.insert(0, miner.ENGINE_NAME)
    file.sheets = miner.mine_sheets(path, password, file.sheets, heartbeat)
    file.printed = {sheet.number: as_printed(sheet) for sheet in file.sheets if is_evidence(sheet.number, count)}


def _with_unknown_counted(document: Document) -> Document:
    unknown = document.text.count(UNKNOWN)
    warning = f"the PDF gives no Unicode for {unknown:,} of its characters; each is written as {UNKNOWN}"
    return replace(document, warnings=(*document.warnings, warning)) if unknown else document


def _damage(path: Path, sheets: Sequence[Sheet]) -> list[str]:
    """Warnings about a file that is damaged in part. One that has lost pages with its end is refused."""
    if engine.has_its_end(path):
        return damage_warnings(sheets, "the PDF")
    blank = [not (sheet.has_text or sheet.has_picture or sheet.garbled) for sheet in sheets]
    if any(sheet.damaged for sheet in sheets) or blank[-1] or 5 * sum(blank) > len(sheets):
        raise ConversionError(engine.TRUNCATED)
    return ["the PDF lacks its end mark, and may be truncated"]
