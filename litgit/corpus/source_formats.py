"""The formats of document that litgit reads, by the name that a record gives as its `source_format`."""

from typing import Literal, NamedTuple

# How a document tells which work it is. One of `lines` also keeps them, and needs no reader of its own.
Family = Literal["pages", "e-book", "web page", "typescript", "lines"]


class SourceFormat(NamedTuple):
    """A format with neither a `signature` nor a `member` is text, and is known by its ending."""

    suffixes: tuple[str, ...]  # the first is that of the original's link
    family: Family
    reader: str = ""  # `module:function` under `litgit.convert`, loaded only when a file needs it
    signature: bytes = b""  # a pattern for the start of the file
    member: str = ""  # a pattern for the name of some file in its ZIP archive
    program: str = ""  # that the reader needs


_PALM_BOOK = rb"(?=.{31}\0.{28}(?:BOOKMOBI|TEXtREAd))"
_VERSION_8 = rb".{78,}?MOBI.{16}\0\0\0\x08"
_KINDLE_READER = "structured.mobi:read_mobi"

# A file is of the first whose pattern it matches.
SOURCE_FORMATS = {
    "pdf": SourceFormat((".pdf",), "pages", "pdf:read_pdf", rb"%PDF-\d"),
    "djvu": SourceFormat((".djvu", ".djv"), "pages", "djvu:read_djvu", rb"AT&TFORM", program="djvused"),
    "epub": SourceFormat(
        (".epub",), "e-book", "structured.epub.reader:read_epub", member=r".*(?:META-INF/container\.xml|\.opf)"
    ),
    "docx": SourceFormat((".docx",), "typescript", "structured.docx.reader:read_docx", member=r"word/document\d*\.xml"),
    "html": SourceFormat((".html", ".htm", ".xhtml"), "web page", "structured.html.reader:read_html"),
    "rtf": SourceFormat((".rtf",), "typescript", "structured.rtf.reader:read_rtf", rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "mobi": SourceFormat(
        (".mobi", ".azw", ".prc"),
        "e-book",
        _KINDLE_READER,
        b"%s(?!%s)" % (_PALM_BOOK, _VERSION_8),
        program="ebook-convert",
    ),
    "azw3": SourceFormat((".azw3",), "e-book", _KINDLE_READER, _PALM_BOOK + _VERSION_8, program="ebook-convert"),
    "markdown": SourceFormat((".md", ".markdown", ".mdown", ".mkd", ".mmd", ".qmd", ".rmd"), "lines"),
    "text": SourceFormat((".txt", ".text"), "lines"),
    "rst": SourceFormat((".rst", ".rest"), "lines"),
    "asciidoc": SourceFormat((".adoc", ".asciidoc"), "lines"),
}
KEEP_THEIR_LINES = tuple(name for name, known in SOURCE_FORMATS.items() if known.family == "lines")
HAVE_PAGES = tuple(name for name, known in SOURCE_FORMATS.items() if known.family == "pages")


def family_of(source_format: str) -> Family | None:
    known = SOURCE_FORMATS.get(source_format)
    return known.family if known else None
