"""What a format's reader hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from litgit.corpus.settings import Limits
from litgit.errors import LitgitError

# A reader calls this as it advances (once a page, say), so that slow can be told from stuck.
Heartbeat = Callable[[], None]


# A warning.
READ_AS_WINDOWS_1252 = "is not UTF-8, and was read as Windows-1252; check its accents"


class ConversionError(LitgitError):
    """This one file cannot be converted. The message is its cause, worded to follow the file's name and a colon."""


class MissingProgramError(ConversionError):
    """An optional program is needed for this file. The message gives the command that installs it."""


OcrMode = Literal["auto", "never", "always"]
Engine = Literal["pdfium", "pdfminer"]
Quality = Literal["ok", "ocr-fair", "ocr-poor"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    ocr: OcrMode = "auto"
    languages: str | None = None  # tesseract's names, as in `deu+eng`
    password: str | None = field(default=None, repr=False)
    engine: Engine = "pdfium"
    limits: Limits = field(default_factory=Limits)


class Line(NamedTuple):
    """A printed line. Positions are in points from the top left corner of the page as it is read."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    bold: bool = False


@dataclass(frozen=True)
class Page:
    """A page as printed, running heads and stamps included, with its lines in the order they are drawn."""

    number: int
    width: float
    height: float
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Document:
    """A converted file.

    `text` is the future `text.md`, and is empty if nothing could be read. `metadata` is what the file says of itself
    (a PDF's information dictionary, Markdown's front matter), under lower-case keys and not yet believed.
    `first_pages` and `last_page` are evidence for identifying a paginated work.
    """

    source_format: str
    text: str
    converter: str
    page_count: int | None = None
    empty_pages: tuple[int, ...] = ()  # something is drawn on them, but they have no text
    garbled_pages: tuple[int, ...] = ()  # their text layer is gibberish, and is left out of `text`
    metadata: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    first_pages: tuple[Page, ...] = ()
    last_page: Page | None = None
    warnings: tuple[str, ...] = ()
    quality: Quality = "ok"
    ocr_pages: tuple[int, ...] = ()  # litgit itself read them by OCR
    doubtful_pages: tuple[int, ...] = ()  # their text is kept, but much of it may be misread
    why_no_text: str | None = None  # with what to do about it, where `text` is empty


# What a format registers. It raises a `ConversionError` for a file that it cannot read.
Reader = Callable[[Path, ReadOptions, Heartbeat], Document]
