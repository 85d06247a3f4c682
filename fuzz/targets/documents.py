"""Each format of document but PDF, which libraries parse, and what reads a text once it is converted."""

import io
import struct
import zipfile
from functools import partial
from pathlib import Path
from typing import cast

from fuzz.target import as_file, as_files, as_text, require, target, written_seeds
from litgit.convert.djvu.container import Leaf, read_leaves
from litgit.convert.djvu.expressions import parse
from litgit.convert.djvu.layer import read_pieces
from litgit.convert.djvu.lines import join_pieces
from litgit.convert.djvu.outline import read_bookmarks
from litgit.convert.document import ReadOptions
from litgit.convert.files import ConversionJob, convert_file
from litgit.convert.formats import recognise
from litgit.convert.identity.file_names import read_file_name
from litgit.convert.layout.model import Bitmap
from litgit.convert.layout.words import sheet_of_words
from litgit.convert.ocr.tesseract import Tesseract
from litgit.convert.runner import Runner
from litgit.convert.structured.composing import bounded_depth
from litgit.convert.structured.html.css import parse_sheet
from litgit.convert.structured.mobi import read_header
from litgit.corpus.settings import Limits
from litgit.corpus.source_formats import KEEP_THEIR_LINES
from litgit.expand.printed import parse_reference, references_in
from litgit.text.decoding import decode
from litgit.text.markers import CONFLICT_MARKER, without_markers
from litgit.text.sentences import split_sentences
from litgit.text.structure import Structure
from litgit.text.uncluttering import unclutter

_LOOSE_FILES: dict[str, str] = {
    "html": ".html",
    "rtf": ".rtf",
    "markdown": ".md",
    "rst": ".rst",
    "asciidoc": ".adoc",
    "text": ".txt",
}


def _convert(source_format: str, data: bytes, scratch: Path) -> None:
    file, draft = as_file(data, scratch / "document"), scratch / "draft"
    if not convert_file(ConversionJob(file, "paper", source_format, draft, ReadOptions()), lambda: None).text_sha256:
        return
    text = draft.read_bytes().decode()
    require(text.endswith("\n") and "\r" not in text and "\0" not in text, "a text has LF alone, and no NUL")
    require(not CONFLICT_MARKER.search(text), "a text holds no conflict marker")
    if source_format in KEEP_THEIR_LINES:
        require(text.count("\n") == decode(data).text.removesuffix("\n").count("\n") + 1, "every line stays put")
    Structure(text, source_format).chunks()


def _zipped(data: bytes) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in as_files(data).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


for _format, _suffix in _LOOSE_FILES.items():
    target(_format, _suffix)(partial(_convert, _format))


@target("docx")
def docx(data: bytes, scratch: Path) -> None:
    _convert("docx", _zipped(data), scratch)


@target("epub")
def epub(data: bytes, scratch: Path) -> None:
    _convert("epub", _zipped(data), scratch)


@target("archives", seeds=lambda: [_zipped(seed) for name in ("docx", "epub") for seed in written_seeds(name)])
def archives(data: bytes, scratch: Path) -> None:
    """Damage to the ZIP itself, and telling formats apart."""
    if (found := recognise(as_file(data, scratch / "document"), "paper")) in ("docx", "epub"):
        _convert(found, data, scratch)


@target("css")
def css(data: bytes, _: Path) -> None:
    with bounded_depth(Limits()):  # as the readers of HTML and EPUB call it
        parse_sheet(as_text(data))


def _kindle_book() -> list[bytes]:
    facts = b"".join(struct.pack(">II", kind, 8 + len(said)) + said for kind, said in ((100, b"Holm"), (503, b"Tides")))
    header = (bytes(16) + b"MOBI" + struct.pack(">III", 232, 2, 65001)).ljust(128, b"\0") + struct.pack(">I", 0x40)
    record = header.ljust(248, b"\0") + b"EXTH" + struct.pack(">II", 12 + len(facts), 2) + facts
    return [bytes(60) + b"BOOKMOBI" + bytes(8) + struct.pack(">HIIII", 2, 94, 0, 94 + len(record), 0) + record + b"x"]


@target("mobi-header", ".mobi .azw3", _kindle_book)
def mobi_header(data: bytes, scratch: Path) -> None:
    """The rest of a Kindle book is calibre's to read."""
    read_header(as_file(data, scratch / "document"), Limits())


def _djvu_files() -> list[bytes]:
    def chunk(name: bytes, content: bytes) -> bytes:
        return name + struct.pack(">I", len(content)) + content + bytes(len(content) % 2)

    size = chunk(b"INFO", struct.pack(">HH", 2480, 3508) + b"\x18\0\x2c\x01\x16\x01")
    page = chunk(b"FORM", b"DJVU" + size + chunk(b"Sjbz", b"ink") + chunk(b"TXTz", b"text"))
    directory = chunk(b"DIRM", struct.pack(">BHII", 0x81, 2, 36, 36 + len(page)))
    return [b"AT&T" + page, b"AT&T" + chunk(b"FORM", b"DJVM" + directory + page + page)]


@target("djvu-container", ".djvu", _djvu_files)
def djvu_container(data: bytes, scratch: Path) -> None:
    read_leaves(as_file(data, scratch / "document"))


@target("djvu-text")
def djvu_text(data: bytes, _: Path) -> None:
    printed = parse(data, Limits().nesting)
    read_bookmarks(printed, {1: ("p1.djvu", "i"), 2: ("p2.djvu", "1")})
    for zone in printed:
        pieces = read_pieces(zone, Leaf(2480, 3508, 300, 0, has_picture=True, has_text=True))
        sheet_of_words(1, 595, 842, join_pieces(pieces, lambda: None))


class _Printing:
    """Stands for a program that prints this, whatever it is asked."""

    def __init__(self, output: bytes) -> None:
        self.output = output

    def run(self, *_: object) -> bytes:
        return self.output


@target("tesseract-output")
def tesseract_output(data: bytes, _: Path) -> None:
    tesseract, page = Tesseract(cast(Runner, _Printing(data))), Bitmap(b"\0\xff", 2, 1, 300)
    tesseract.glance(page)
    tesseract.read(page, "eng", 0)


@target("encodings", seeds=lambda: ["Åke Ek\r\nétude\n".encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")])
def encodings(data: bytes, _: Path) -> None:
    decode(data).text.encode()


@target("page-markers", ".md")
def page_markers(data: bytes, _: Path) -> None:
    text = as_text(data)
    require(without_markers(text).count("\n") == text.count("\n"), "no marker spans lines")
    structure = Structure(text)
    for section in (*structure.sections(), *structure.chunks()):
        structure.last_page_at(section.end)
    structure.lines_of_pages(1, 2)


@target("clutter", ".md", partial(written_seeds, "markdown"))
def clutter(data: bytes, _: Path) -> None:
    unclutter(as_text(data))


@target("sentences", seeds=partial(written_seeds, "text"))
def sentences(data: bytes, _: Path) -> None:
    paragraph = " ".join(as_text(data).split())
    require("".join(split_sentences(paragraph)).replace(" ", "") == paragraph.replace(" ", ""), "no word is lost")


@target("file-names")
def file_names(data: bytes, _: Path) -> None:
    read_file_name(as_text(data)[:255])


@target("reference-lists")
def reference_lists(data: bytes, _: Path) -> None:
    references_in(as_text(data))
    parse_reference(as_text(data).rpartition("\n\n")[2])
