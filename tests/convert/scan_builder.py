"""Scans made by photographing pages that reportlab sets."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from pdf_builder import Pdf
from reportlab.pdfgen.canvas import Canvas

from litgit.convert.layout.model import Bitmap
from litgit.convert.pdf.pictures import render_page

TIDES = (
    "The lag of the tide grows with depth in every basin that we",
    "sampled, and it is smallest along the shelf in summer. This is",
    "what the older records from the harbour had led us to expect,",
    "although they were kept by hand and are far from complete.",
)
WINDS = (
    "Strong winds from the west pile the water against the coast",
    "and hide the signal for days at a time. We left these days",
    "out of the record, which is therefore shorter in the winter",
    "than in any other season of the year that was studied.",
)

# A line's text, the height of its baseline from the top, and its size.
Setting = tuple[str, float, float]


def setting(lines: Sequence[str], top: float = 200, size: float = 12) -> list[Setting]:
    return [(line, top + 1.25 * size * index, size) for index, line in enumerate(lines)]


def photograph(folder: Path, lines: Sequence[Setting], font: str = "Times-Roman", tilt: float = 0) -> Bitmap:
    canvas = Canvas(str(folder / "set.pdf"), pagesize=(612, 792))
    canvas.rotate(tilt)
    for text, y, size in lines:
        canvas.setFont(font, size)
        canvas.drawString(90, 792 - y, text)
    canvas.showPage()
    canvas.save()
    return render_page(folder / "set.pdf", None, 1, 1)


def add_scan(pdf: Pdf, bitmap: Bitmap, entries: str = "") -> None:
    data = zlib.compress(bitmap.pixels, 1).hex()
    image = f"BI /W {bitmap.width} /H {bitmap.height} /BPC 8 /CS /G /F [/AHx /Fl] ID {data}>\nEI"
    pdf.page(entries).content = f"q 612 0 0 792 0 0 cm {image} Q\n".encode()


def as_pbm(bitmap: Bitmap) -> bytes:
    bits = bitmap.pixels.translate(b"1" * 128 + b"0" * 128)
    length = (bitmap.width + 7) // 8
    rows = (bits[start : start + bitmap.width].ljust(8 * length, b"0") for start in range(0, len(bits), bitmap.width))
    return b"P4\n%d %d\n" % (bitmap.width, bitmap.height) + b"".join(int(row, 2).to_bytes(length) for row in rows)
