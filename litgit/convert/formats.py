"""Telling what a file is from its content. Its extension is only a claim."""

import re
from pathlib import Path
from typing import Literal

from litgit.convert.document import ConversionError
from litgit.text.decoding import DecodingError, decode, looks_like_text

SourceFormat = Literal["pdf", "markdown", "text"]

_HEAD_BYTES = 8192
_MARKDOWN_SUFFIXES = frozenset({".md", ".markdown", ".mdown", ".mkd", ".mmd", ".qmd", ".rmd"})
_TEXT_SUFFIXES = frozenset({".txt", ".text"})
_SUPPORTED = "litgit reads PDF, Markdown and plain text"

_SIGNATURES = (
    (rb"PK\x03\x04.{26}mimetypeapplication/epub", "an EPUB book"),
    (rb"PK\x03\x04.*(?:word/|\[Content_Types\]\.xml)", "an Office document"),
    (rb"PK\x03\x04", "a ZIP archive"),
    (rb"AT&TFORM", "a DjVu document"),
    (rb".{60}(?:BOOKMOBI|TEXtREAd)", "a MOBI book"),
    (rb"\{\\rtf", "an RTF document"),
    (rb"%!PS", "a PostScript file"),
    (rb"\xd0\xcf\x11\xe0", "an old Office document"),
    (rb"\x1f\x8b", "a gzip archive"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*", "an image"),
    (rb"\x00\x05\x16\x07", "a macOS resource file"),
)
_LFS_POINTER = b"version https://git-lfs."
_PREAMBLE = r"\s*(?:(?:<\?xml[^>]*>|<!--.*?-->)\s*){0,9}+"
_WEB_PAGE = re.compile(rf"{_PREAMBLE}<(?:!doctype\s+html|html|head|body)\b", re.IGNORECASE | re.DOTALL)
_ANY_TAG = re.compile(r"</?(?:html|body|head|div|script|meta|title|p|h1)\b", re.IGNORECASE)


class UnsupportedFormatError(ConversionError):
    """The file may be sound, but is not of a kind that litgit reads."""


def recognise(path: Path, name: str) -> SourceFormat:
    """The file's format. `name` is what the user calls it, which for a link differs from where it leads."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    suffix = Path(name).suffix.lower()
    claims_text = suffix in _MARKDOWN_SUFFIXES | _TEXT_SUFFIXES
    # Readers accept rubbish before a PDF's header, but a note about PDFs may quote one.
    if re.match(rb"%PDF-\d", head) or (b"%PDF-" in head[:1024] and suffix == ".pdf" and not _is_web_page(head)):
        return "pdf"
    kind = _other_kind(head)
    if suffix == ".pdf":
        raise ConversionError(_not_a_pdf(head, kind))
    if claims_text and not head:
        raise ConversionError("is empty")
    if claims_text and kind:
        raise ConversionError(f"is named {suffix}, but is {kind}; {_SUPPORTED}")
    if claims_text or (head and not kind and not re.fullmatch(r"\.[a-z][a-z0-9]{0,7}", suffix)):
        return "markdown" if suffix in _MARKDOWN_SUFFIXES else "text"
    raise UnsupportedFormatError(f"is {kind or (f'a {suffix} file' if head else 'empty')}; {_SUPPORTED}")


def is_named_as_a_document(name: str) -> bool:
    return Path(name).suffix.lower() in {".pdf", *_MARKDOWN_SUFFIXES, *_TEXT_SUFFIXES}


def _not_a_pdf(head: bytes, kind: str | None) -> str:
    if not head:
        return "is empty; download it again"
    if head.startswith(_LFS_POINTER):
        return "is a Git LFS pointer, not the PDF itself; run `git lfs pull`"
    if _is_web_page(head) or (kind is None and _ANY_TAG.search(head.decode("latin-1"))):
        return "is not a PDF but a web page (HTML), probably a login or error page; download the PDF again"
    return f"is not a PDF but {kind or 'plain text; if that is the document, rename it to .txt'}"


def _other_kind(head: bytes) -> str | None:
    for signature, kind in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return kind
    if not looks_like_text(head):
        return "binary data of no kind that litgit knows"
    if head.startswith(_LFS_POINTER):
        return "a Git LFS pointer (run `git lfs pull`)"
    return "a web page (HTML)" if _is_web_page(head) else None


def _is_web_page(head: bytes) -> bool:
    try:
        text = decode(head).text
    except DecodingError:
        text = head.decode("latin-1")
    return _WEB_PAGE.match(text) is not None
