"""The least file of each format that still holds a sentence, to try the converters on."""

import io
import struct
import zipfile
from collections.abc import Callable

from litgit.corpus.source_formats import KEEP_THEIR_LINES

WORD = "harbour"
_SENTENCE = f"The tide comes into the {WORD} twice a day."
_PAGE = f'<html xmlns="http://www.w3.org/1999/xhtml"><body><p>{_SENTENCE}</p></body></html>'
_CONTAINER = '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'
_PACKAGE = (
    '<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata/><manifest>'
    '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
    '<spine><itemref idref="a"/></spine></package>'
)
_WORD_DOCUMENT = (
    '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    f"<w:body><w:p><w:r><w:t>{_SENTENCE}</w:t></w:r></w:p></w:body></w:document>"
)


def _zipped(files: dict[str, str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def _pdf() -> bytes:
    drawing = f"BT /F 14 Tf 30 70 Td ({_SENTENCE}) Tj ET"
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 360 150]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    )
    body, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def _djvu() -> bytes:
    """A blank page with a text layer, of one zone."""
    width, height, length = 1500, 600, len(_SENTENCE).to_bytes(3)
    info = struct.pack(">HHBB", width, height, 24, 0) + struct.pack("<HBB", 300, 22, 1)
    zone = struct.pack(">B5H", 1, *(0x8000 + number for number in (0, 0, width, height, 0))) + length + bytes(3)
    layer = length + _SENTENCE.encode() + b"\1" + zone
    return b"AT&T" + _chunk(b"FORM", b"DJVU" + _chunk(b"INFO", info) + _chunk(b"TXTa", layer))


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + len(content).to_bytes(4) + content + bytes(len(content) % 2)


def _mobi() -> bytes:
    """A Palm database of two records: the header, and the page uncompressed."""
    header, first = struct.pack(">HHIHHI", 1, 0, len(_PAGE), 1, 4096, 0), 78 + 2 * 8 + 2
    records = struct.pack(">H4IH", 2, first, 0, first + len(header), 1, 0)
    return b"Tides".ljust(60, b"\0") + b"TEXtREAd" + bytes(8) + records + header + _PAGE.encode()


_MAKERS: dict[str, Callable[[], bytes]] = {
    "pdf": _pdf,
    "djvu": _djvu,
    "mobi": _mobi,
    "epub": lambda: _zipped({"META-INF/container.xml": _CONTAINER, "book.opf": _PACKAGE, "a.xhtml": _PAGE}),
    "docx": lambda: _zipped({"word/document.xml": _WORD_DOCUMENT}),
    "html": _PAGE.encode,
    "rtf": f"{{\\rtf1\\ansi {_SENTENCE}\\par}}".encode,
    **dict.fromkeys(KEEP_THEIR_LINES, _SENTENCE.encode),
}
SAMPLED_FORMATS = tuple(_MAKERS)


def sample_of(source_format: str) -> bytes:
    return _MAKERS[source_format]()
