"""What PDF and DjVu share once their text layers are read: OCR where it is called for, composing and the verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from litgit.convert.document import ConversionError, Document, Heartbeat, Page, ReadOptions
from litgit.convert.layout.composing import LAYOUT_VERSION, compose_text
from litgit.convert.layout.model import Bitmap, Bookmark, Sheet
from litgit.convert.layout.quality import judge

FIRST_PAGES = 3

# Over a picture that fills the page, this much text may be no more than a library's stamp.
_LONGEST_STAMP = 600
_LEAST_SCANNED_SHARE = 0.5

_FEWEST_PIXELS_ALONG, _MOST_PIXELS_ALONG = 2000, 16_000
_MOST_PIXELS = 25_000_000


@dataclass(kw_only=True)
class PagedFile:
    """A file whose text layer has been read."""

    source_format: str
    engines: list[str]
    metadata: Mapping[str, tuple[str, ...]]
    render: Callable[[int, float], Bitmap]  # a page, at a multiple of the resolution that suits OCR
    picture_share: Callable[[int], float]  # how much of a page its pictures cover
    outline: Sequence[Bookmark] = ()
    stated_labels: Mapping[int, str] = field(default_factory=dict)
    sheets: list[Sheet] = field(default_factory=list)
    printed: dict[int, Page] = field(default_factory=dict)  # the pages that are evidence for its identity
    warnings: list[str] = field(default_factory=list)
    confidences: dict[int, float] = field(default_factory=dict)  # of the pages that OCR has replaced


def is_evidence(number: int, count: int) -> bool:
    """Whether the work is identified by this one of its pages."""
    return number <= FIRST_PAGES or number == count


def compose_document(file: PagedFile, options: ReadOptions, heartbeat: Heartbeat) -> Document:
    """The document, with the pages that need it read by OCR."""
    why_unread = _recognise(file, options, heartbeat)
    sheets = file.sheets
    text = compose_text(sheets, file.outline, file.stated_labels, heartbeat)
    quality, doubtful_pages = judge(sheets if text else (), file.confidences)
    unread = [sheet for sheet in sheets if sheet.garbled or (sheet.is_empty and not sheet.damaged)]
    if not why_unread and unread and options.ocr == "never" and (not text or 2 * len(unread) > len(sheets)):
        why_unread = needs_ocr(sheets)
    if text and why_unread:
        file.warnings.append(why_unread)
    return Document(
        source_format=file.source_format,
        text=text,
        converter=", ".join([*file.engines, f"layout {LAYOUT_VERSION}"]),
        page_count=len(sheets),
        empty_pages=tuple(sheet.number for sheet in sheets if sheet.is_empty),
        garbled_pages=tuple(sheet.number for sheet in sheets if sheet.garbled),
        metadata=file.metadata,
        first_pages=tuple(page for number, page in sorted(file.printed.items()) if number <= FIRST_PAGES),
        last_page=file.printed.get(len(sheets)),
        warnings=tuple(file.warnings),
        quality=quality,
        ocr_pages=tuple(sorted(file.confidences)) if text else (),
        doubtful_pages=doubtful_pages,
        why_no_text=None if text else why_unread or "no page has any text",
    )


def damage_warnings(sheets: Sequence[Sheet], subject: str) -> list[str]:
    """A file with no sound page is refused. `subject` is what to call it, as in `the PDF`."""
    damaged = sum(sheet.damaged for sheet in sheets)
    if damaged == len(sheets):
        raise ConversionError(f"{subject} is damaged: none of its pages can be read")
    return [f"{damaged:,} of its {len(sheets):,} pages are damaged and could not be read"] if damaged else []


def needs_ocr(sheets: Sequence[Sheet]) -> str:
    """Why pages were not read although OCR might have read them, and what to do."""
    from litgit.convert.programs import find_program

    garbled, empty = sum(sheet.garbled for sheet in sheets), sum(sheet.is_empty for sheet in sheets)
    lack = "have a text layer of gibberish" if garbled > empty else "are pictures without text"
    share = f"{max(garbled, empty):,} of its {len(sheets):,}" if 0 < max(garbled, empty) < len(sheets) else "its"
    tesseract = find_program("tesseract")
    remedy = "use --ocr auto" if tesseract.present else f"install tesseract ({tesseract.install})"
    return f"{share} pages {lack}, so it needs OCR: {remedy}"


def _recognise(file: PagedFile, options: ReadOptions, heartbeat: Heartbeat) -> str | None:
    """Replace the sheets that OCR can better. The result says why some were left unread, if that matters."""
    if options.ocr == "never":
        return None
    wanted = [
        sheet.number for sheet in file.sheets if not sheet.damaged and (options.ocr == "always" or _lacks(sheet, file))
    ]
    if not wanted:
        return None
    from litgit.convert.ocr import recognise_pages

    return recognise_pages(file, wanted, options, heartbeat)


def _lacks(sheet: Sheet, file: PagedFile) -> bool:
    """Whether the page may show text that its layer does not have."""
    if sheet.garbled or not sheet.has_picture:
        return sheet.garbled
    if not sheet.has_text:
        return True
    may_be_stamp = not sheet.recognised and sheet.length < _LONGEST_STAMP
    return may_be_stamp and file.picture_share(sheet.number) > _LEAST_SCANNED_SHARE


def pixels_per_point(width: float, height: float) -> float:
    """The scale at which OCR reads a page of this size in points: 300 dpi, unless the size is an odd one."""
    width, height = max(width, 1.0), max(height, 1.0)
    scale = max(300 / 72, _FEWEST_PIXELS_ALONG / max(width, height))
    return float(min(scale, (_MOST_PIXELS / (width * height)) ** 0.5, _MOST_PIXELS_ALONG / max(width, height)))
