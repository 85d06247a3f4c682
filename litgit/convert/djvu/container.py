"""The chunks of a DjVu file. They are checked here because djvulibre would open any other file that they name."""

import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from litgit.convert.document import ConversionError
from litgit.errors import describe_os_error

_DAMAGED = "the DjVu file is damaged"
_BUNDLE_IT = "make one file of it with `djvmcvt -b INDEX.djvu WHOLE.djvu`"
_BUNDLED = 0x80
_PICTURE_CHUNKS = (b"Sjbz", b"Smmr", b"BG44", b"BGjp", b"BG2k", b"PM44", b"BM44")
_BLANK_PAGE_BYTES = 120
_CLOCKWISE_QUARTERS = {5: 1, 2: 2, 6: 3}


class Leaf(NamedTuple):
    """A page as stored. Its size is in pixels, before it is turned clockwise by `quarters` to be shown."""

    width: int
    height: int
    dpi: int
    quarters: int
    has_picture: bool
    has_text: bool


class _Chunk(NamedTuple):
    name: bytes
    start: int
    end: int


def read_leaves(path: Path) -> list[Leaf | None]:
    """Every page, with None for a damaged one. A file that is not whole and complete in itself is refused."""
    try:
        with path.open("rb") as file:
            return _leaves(file)
    except OSError as error:
        raise ConversionError(describe_os_error(error)) from error


def _leaves(file: BinaryIO) -> list[Leaf | None]:
    head = file.read(16)
    if not head:
        raise ConversionError("the file is empty")
    if head.startswith(b"SDJV"):
        raise ConversionError("the DjVu file is encrypted (Secure DjVu), and cannot be read")
    if not head.startswith(b"AT&TFORM"):
        raise ConversionError("not a DjVu file: it does not begin with AT&TFORM")
    end = 12 + int.from_bytes(head[8:12])
    if len(head) < 16 or end > file.seek(0, os.SEEK_END):
        raise ConversionError("the DjVu file is truncated: its end is missing")
    if head[12:] == b"DJVM":
        return [_leaf(file, form) for form in _pages_of_bundle(file, end)]
    if head[12:] != b"DJVU":
        raise ConversionError("the DjVu file has no pages")
    page = _Chunk(b"FORM", 12, end)
    if any(chunk.name in (b"INCL", b"NDIR", b"INCF", b"FORM") for chunk in _chunks(file, page)):
        raise ConversionError(f"is one page of an indirect DjVu document, and needs its other files; {_BUNDLE_IT}")
    return [_leaf(file, page)]


def _pages_of_bundle(file: BinaryIO, end: int) -> list[_Chunk]:
    directory = next(_chunks(file, _Chunk(b"FORM", 12, end)), None)
    if directory and directory.name == b"DIR0":
        raise ConversionError(f"is in an obsolete DjVu format; {_BUNDLE_IT}")
    if not directory or directory.name != b"DIRM" or directory.end - directory.start < 3:
        raise ConversionError(f"{_DAMAGED}: its directory of pages is missing")
    flags, count = struct.unpack(">BH", _read(file, directory.start, 3))
    if not flags & _BUNDLED:
        raise ConversionError(f"is the index of an indirect DjVu document, with its pages in other files; {_BUNDLE_IT}")
    if 3 + 4 * count > directory.end - directory.start:
        raise ConversionError(f"{_DAMAGED}: its directory of pages is cut short")
    pages = []
    for offset in struct.unpack(f">{count}I", _read(file, directory.start + 3, 4 * count)):
        head = _read(file, offset, 12)
        form = _Chunk(head[:4], offset + 8, offset + 8 + int.from_bytes(head[4:8]))
        if form.name != b"FORM" or form.end > end or head[8:] not in (b"DJVU", b"DJVI", b"THUM", b"PM44", b"BM44"):
            raise ConversionError(f"{_DAMAGED}: its directory points to a page that is not there")
        if head[8:] not in (b"DJVI", b"THUM"):
            pages.append(form)
    return pages


def _leaf(file: BinaryIO, form: _Chunk) -> Leaf | None:
    chunks = list(_chunks(file, form))
    info = next((chunk for chunk in chunks if chunk.name == b"INFO" and chunk.end - chunk.start >= 5), None)
    if not info or chunks[-1].end < form.end - 8:
        return None
    data = _read(file, info.start, min(10, info.end - info.start)).ljust(10, b"\0")
    width, height = struct.unpack(">HH", data[:4])
    dpi = int.from_bytes(data[6:8], "little")
    drawn = sum(chunk.end - chunk.start for chunk in chunks if chunk.name in _PICTURE_CHUNKS)
    has_text = any(chunk.name in (b"TXTa", b"TXTz") for chunk in chunks)
    quarters = _CLOCKWISE_QUARTERS.get(data[9] & 7, 0)
    leaf = Leaf(width, height, dpi if 25 <= dpi <= 6000 else 300, quarters, drawn > _BLANK_PAGE_BYTES, has_text)
    return leaf if width and height else None


def _chunks(file: BinaryIO, form: _Chunk) -> Iterator[_Chunk]:
    """The form's chunks, as far as they lie within it."""
    position = form.start + 4
    while position + 8 <= form.end:
        head = _read(file, position, 8)
        chunk = _Chunk(head[:4], position + 8, position + 8 + int.from_bytes(head[4:]))
        if chunk.end > form.end or not chunk.name.isascii() or not chunk.name.decode().isprintable():
            return
        yield chunk
        position = chunk.end + chunk.end % 2


def _read(file: BinaryIO, position: int, count: int) -> bytes:
    file.seek(position)
    return file.read(count)
