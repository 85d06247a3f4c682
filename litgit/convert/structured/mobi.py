"""Reading a Kindle book, which calibre turns into an EPUB."""

import os
import struct
import subprocess
import tempfile
import time
from contextlib import suppress
from html import unescape
from pathlib import Path
from shutil import copyfile
from typing import NamedTuple

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.oversized import require_parsable_size
from litgit.convert.programs import require_program
from litgit.convert.refusals import protected_by_drm, unpacks_too_far
from litgit.convert.structured.composing import compose_document
from litgit.convert.structured.epub.reader import read_book
from litgit.corpus.settings import Limits
from litgit.text.wording import printable, shorten

_DAMAGED = "is damaged or cut short: its MOBI header cannot be read"
_RECORD_LIST = 78
_LONGEST_HEADER = 1 << 20
_EXTH_FIELDS = {100: "creator", 101: "publisher", 103: "description", 105: "subject", 106: "date", 503: "title"}
_POLL_SECONDS = 0.5
# Left to itself, calibre adds a cover, guesses at chapters, cuts long files and changes the sizes of type.
_AS_IT_IS = (
    "--no-default-epub-cover --chapter / --page-breaks-before / --no-chapters-in-toc --max-toc-links 0 "
    "--toc-threshold 0 --duplicate-links-in-toc --flow-size 0 --dont-split-on-page-breaks --disable-font-rescaling "
    "--verbose"
).split()


class Header(NamedTuple):
    source_format: str
    metadata: dict[str, tuple[str, ...]]


def read_mobi(path: Path, options: ReadOptions, heartbeat: Heartbeat) -> Document:
    limits = options.limits
    header = read_header(path, limits)
    require_program("ebook-convert")
    with tempfile.TemporaryDirectory(prefix="litgit-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # calibre goes by the extension, and the file's own name must not become an argument.
        copyfile(path, folder / f"book.{header.source_format}")
        _convert(folder, f"book.{header.source_format}", limits, heartbeat)
        book = read_book(folder / "book.epub", limits, heartbeat, made_up_label="Start")
    return compose_document(header.source_format, book.blocks, header.metadata, book.warnings, limits, heartbeat)


def read_header(path: Path, limits: Limits) -> Header:
    try:
        return _unpack_header(path, limits)
    except struct.error:
        raise ConversionError(_DAMAGED) from None


def _unpack_header(path: Path, limits: Limits) -> Header:
    with path.open("rb") as file:
        head = file.read(_RECORD_LIST)
        if head.startswith(b"\xeaDRMION"):
            raise protected_by_drm()
        if head[60:68] not in (b"BOOKMOBI", b"TEXtREAd"):
            raise ConversionError("is not a MOBI or AZW3 book; Topaz and KFX books cannot be read")
        (count,) = struct.unpack_from(">H", head, 76)
        offsets = [offset for offset, _ in struct.iter_unpack(">II", file.read(8 * count))]
        if len(offsets) < 2:
            raise ConversionError(_DAMAGED)
        file.seek(offsets[0])
        record = file.read(min(max(offsets[1] - offsets[0], 0), _LONGEST_HEADER))
    text_length, encryption = struct.unpack_from(">4xI4xH", record)
    is_mobi = head[60:68] == b"BOOKMOBI"
    if encryption and is_mobi:
        raise protected_by_drm()
    if max(offsets) > path.stat().st_size:
        raise ConversionError("is cut short: the end of the book is missing; get the file again")
    require_parsable_size(text_length, limits)
    if not is_mobi or record[16:20] != b"MOBI":
        return Header("mobi", {})
    (version,) = struct.unpack_from(">I", record, 36)
    return Header("azw3" if version >= 8 else "mobi", _metadata(record))


def _metadata(record: bytes) -> dict[str, tuple[str, ...]]:
    """From the book's own header, since calibre fills the gaps in it with the file's name and today's date."""
    length, code_page = struct.unpack_from(">I4xI", record, 20)
    encoding = "utf-8" if code_page == 65001 else "cp1252"
    found: dict[str, list[bytes]] = {}
    at = 16 + length
    with suppress(struct.error):
        if record[at : at + 4] == b"EXTH":
            (count,) = struct.unpack_from(">I", record, at + 8)
            at += 12
            for _ in range(count):
                kind, size = struct.unpack_from(">II", record, at)
                if kind in _EXTH_FIELDS:
                    found.setdefault(_EXTH_FIELDS[kind], []).append(record[at + 8 : at + size])
                at += max(size, 8)
        start, size = struct.unpack_from(">II", record, 84)
        found.setdefault("title", [record[start : start + size]])
    return {
        key: tuple(unescape(value.decode(encoding, "replace")) for value in values) for key, values in found.items()
    }


def _convert(folder: Path, name: str, limits: Limits, heartbeat: Heartbeat) -> None:
    (folder / "work").mkdir()
    private = {f"CALIBRE_{kind}": str(folder / "work") for kind in ("CONFIG_DIRECTORY", "CACHE_DIRECTORY", "TEMP_DIR")}
    settings = {"CALIBRE_OVERRIDE_LANG": "en", "PYTHONUNBUFFERED": "1", "QT_QPA_PLATFORM": "offscreen"}
    # calibre brings its own Python, which the paths of ours would mislead.
    inherited = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PYTHONHOME")}
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(
            ["ebook-convert", name, "book.epub", *_AS_IT_IS],
            cwd=folder,
            env=inherited | private | settings,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        _wait(process, folder, limits, heartbeat)
    finally:
        process.kill()
        process.wait()
    if process.returncode or not (folder / "book.epub").exists():
        said = (folder / "log").read_bytes()[-4_000:].decode(errors="replace").strip()
        if "DRMError" in said:
            raise protected_by_drm()
        last_line = said.rpartition("\n")[2]
        raise ConversionError(f"could not be converted by calibre: {shorten(printable(last_line), 160)}")


def _wait(process: "subprocess.Popen[bytes]", folder: Path, limits: Limits, heartbeat: Heartbeat) -> None:
    """calibre advances for as long as its log or its working files grow."""
    written, last_change = -1, time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
            return
        size = _bytes_in(folder)
        if size > limits.unpacked_bytes:
            raise unpacks_too_far(limits)
        if size != written:
            written, last_change = size, time.monotonic()
        # Beating through a stall too leaves it to this process, which alone can, to end calibre.
        heartbeat()
        if time.monotonic() - last_change > limits.stall_seconds:
            raise ConversionError(
                f"made no progress in calibre for {limits.stall_seconds:g} s (limits.stall_seconds in litgit.json)"
            )


def _bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.stat(os.path.join(parent, name)).st_size
    return total
