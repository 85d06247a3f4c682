"""The names that a file gives to the glyphs of its fonts. PDFium drops those that it cannot turn into Unicode."""

import ctypes
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

import pypdfium2_raw as pdfium

from litgit.convert.pdf.engine import Handle, read_metadata
from litgit.convert.pdf.page.fonts import base_name

_LARGEST_COPY = 64 * 2**20
_LONGEST_DICTIONARY = 8192

_KEEPS_PLACES = re.compile("pdf(?:la)?tex|dvipdf|ghostscript", re.IGNORECASE)
_BUILT_IN = re.compile(rb"dup (\d{1,3}) ?/([\w.]+) put")
_BASE_FONT = re.compile(rb"/BaseFont/([^\s/<>\[\]()]+)")
_SUBSET_TAG = re.compile(rb"^[A-Z]{6}\+")
_ENCODING = re.compile(rb"/Encoding (\d+) ")
_DIFFERENCES = re.compile(rb"/Differences\[([^\]]{0,8192})\]")
_CODE_OR_NAME = re.compile(rb"(\d{1,3})|/([^\s/]*)")


class Encodings:
    """The glyph names in one document, read when they are first wanted. Reading them may copy the whole file."""

    def __init__(self, document: Handle) -> None:
        self.document = document  # replaced when the file is opened anew

    def names(self, font: int) -> Mapping[int, str] | None:
        """The names that the font at an address has for its codes. It is as its maker laid it out where it has none.

        The result is None where even that is not known.
        """
        program, name = _program(font), base_name(font)
        # The programs that embed a plain Type 1 font leave its symbols at their places. Others may renumber them.
        if built_in := _BUILT_IN.findall(program.partition(b"eexec")[0]):
            return {int(code): glyph.decode() for code, glyph in built_in}
        if program and self._keeps_places:
            return {}
        subset = re.search(rb"[A-Z]{6}\+" + re.escape(name), program[:_LONGEST_DICTIONARY])
        return self._differences.get(subset[0] if subset and subset[0] in self._differences else name)

    @cached_property
    def _keeps_places(self) -> bool:
        return bool(_KEEPS_PLACES.search("".join(read_metadata(self.document).get("producer", ()))))

    @cached_property
    def _differences(self) -> dict[bytes, dict[int, str]]:
        return _differences(_plain_copy(self.document))


def _program(font: int) -> bytes:
    handle, size = ctypes.cast(font, pdfium.FPDF_FONT), ctypes.c_size_t()
    if pdfium.FPDFFont_GetIsEmbedded(handle) != 1 or not pdfium.FPDFFont_GetFontData(handle, None, 0, size):
        return b""
    program = (ctypes.c_uint8 * size.value)()
    pdfium.FPDFFont_GetFontData(handle, program, size.value, size)
    return bytes(program)


def _plain_copy(document: Handle) -> bytearray:
    """The file as PDFium saves it: in one spelling, with no object packed away. A huge file is cut short."""
    copy = bytearray()

    def write(_: object, data: int, size: int) -> bool:
        copy.extend(ctypes.string_at(data, size))
        return len(copy) < _LARGEST_COPY

    writer = pdfium.FPDF_FILEWRITE(version=1)
    writer.WriteBlock = type(writer.WriteBlock)(write)
    pdfium.FPDF_SaveAsCopy(document, writer, pdfium.FPDF_NO_INCREMENTAL)
    return copy


def _object_around(copy: bytearray, at: int) -> tuple[bytes, bytes]:
    """The number and the body of the object that has the place in it."""
    start = max(0, at - _LONGEST_DICTIONARY)
    head, _, before = bytes(copy[start:at]).rpartition(b" 0 obj")
    return head[-12:].rpartition(b"\n")[2], before + copy[at : at + _LONGEST_DICTIONARY].partition(b"endobj")[0]


def _differences(copy: bytearray) -> dict[bytes, dict[int, str]]:
    """The names that the file lists for each font. A code has none if fonts of one name disagree about it."""
    listings = {_object_around(copy, match.start())[0]: match[1] for match in _DIFFERENCES.finditer(copy)}
    fonts: dict[bytes, dict[int, str]] = {}
    for font in _BASE_FONT.finditer(copy):
        number, body = _object_around(copy, font.start())
        if body.count(b"/BaseFont") > 1:
            continue
        reference = _ENCODING.search(body)
        listing = listings.get(reference[1] if reference else number, b"")
        for key in {font[1], _SUBSET_TAG.sub(b"", font[1])}:
            names = fonts.setdefault(key, {})
            for code, name in _listed(listing):
                names[code] = name if names.get(code, name) == name else ""
    return fonts


def _listed(listing: bytes) -> Iterator[tuple[int, str]]:
    code = 0
    for first, name in _CODE_OR_NAME.findall(listing):
        if first:
            code = int(first)
        else:
            yield code, name.decode("latin-1")
            code += 1
