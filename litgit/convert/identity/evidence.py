"""The result of identifying a work, and the words for where a value came from."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from litgit.convert.document import Document
from litgit.text.cleaning import clean_line
from litgit.text.invisible import INVISIBLE, strip_invisible
from litgit.text.markers import without_markers

FRONT_MATTER = "front-matter"
METADATA = "metadata"
FIRST_PAGE = "first-page"
LAST_PAGE = "last-page"
HEADING = "heading"
TEXT = "text"
ABSTRACT = "abstract"
WORD_COUNTS = "word-counts"
FILE_NAME = "file-name"
GUESS = "guess"

_MOST_STATED_VALUES = 5_000
_LONGEST_STATED_VALUE = 20_000

T = TypeVar("T")


@dataclass(frozen=True)
class Identity:
    """A proposed record. `provenance` says where each value came from, and `notes` what is doubtful."""

    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    doc_type: str = "paper"
    keywords: tuple[str, ...] = ()
    summary: str = ""
    provenance: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


class Found(NamedTuple, Generic[T]):
    """A field's value, where it came from, and a sentence on it if it is in doubt."""

    value: T
    origin: str
    note: str = ""


def one_line(text: str) -> str:
    """Clean text on one line. Taking out a marker or a control character can close up another marker."""
    is_clean = text.isascii() or (unicodedata.is_normalized("NFC", text) and not INVISIBLE.search(text))
    if is_clean and text.isprintable() and "<!--" not in text:
        return " ".join(text.split()) if "  " in text else text.strip()
    while (tidied := clean_line(without_markers(text if text.isascii() else strip_invisible(text)))) != text:
        text = tidied
    return text


def stated(document: Document, *keys: str) -> list[str]:
    """The values of the first of these metadata keys that has any."""
    for key in keys:
        values = [
            one_line(value[:_LONGEST_STATED_VALUE]) for value in document.metadata.get(key, ())[:_MOST_STATED_VALUES]
        ]
        if any(values):
            return [value for value in values if value]
    return []


def first_stated(document: Document, key: str) -> str:
    """The key's first value, or nothing."""
    return next(iter(stated(document, key)), "")


@dataclass
class Fields:
    """The fields that have been found so far, in the order in which an `Identity` lists them."""

    title: Found[str] | None = None
    authors: Found[tuple[str, ...]] | None = None
    year: Found[int] | None = None
    doi: Found[str] | None = None
    arxiv: Found[str] | None = None
    doc_type: Found[str] | None = None
    keywords: Found[tuple[str, ...]] | None = None
    summary: Found[str] | None = None
    notes: list[str] = field(default_factory=list)
