"""What a format's reader hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from litgit.errors import LitgitError

# A reader calls this as it advances (once a page, say), so that slow can be told from stuck.
Heartbeat = Callable[[], None]


class ConversionError(LitgitError):
    """This one file cannot be converted. The message is its cause, worded to follow the file's name and a colon."""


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
