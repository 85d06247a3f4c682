"""An original's text as a second engine sees it, with none of litgit's layout rules applied."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from litgit.convert.document import ConversionError, Heartbeat, ReadOptions
from litgit.convert.formats import KEEP_THEIR_LINES
from litgit.text.decoding import decode

WITNESSED_FORMATS = ("pdf", "djvu", *KEEP_THEIR_LINES)
_MARGIN = 0.12
_UNNAMED_GLYPH = re.compile(r"\(cid:\d+\)")


class WitnessLine(NamedTuple):
    text: str
    in_margin: bool = False


def witness_name(source_format: str) -> str:
    return {"pdf": "pdfminer.six", "djvu": "the DjVu text layer"}.get(source_format, "the file itself")


def witness_pages(
    path: Path, source_format: str, options: ReadOptions, heartbeat: Heartbeat
) -> list[list[WitnessLine]]:
    """The lines of each page. A format without pages has one."""
    if source_format == "pdf":
        return list(_pdf_pages(path, options, heartbeat))
    if source_format == "djvu":
        from litgit.convert.djvu import page_texts

        pages = ([line for line in text.split("\n") if line.strip()] for text in page_texts(path, heartbeat))
        return [[WitnessLine(line, not 1 < at < len(page) - 2) for at, line in enumerate(page)] for page in pages]
    return [[WitnessLine(line) for line in decode(path.read_bytes()).text.split("\n")]]


def _pdf_pages(path: Path, options: ReadOptions, heartbeat: Heartbeat) -> Iterator[list[WitnessLine]]:
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LAParams
    from pdfminer.pdfdocument import PDFPasswordIncorrect

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    # No order is asked for: pdfminer's differs from run to run, and only presence is compared.
    layout = LAParams(boxes_flow=None, all_texts=True, detect_vertical=True)
    try:
        for page in extract_pages(path, options.password or "", caching=False, laparams=layout):
            yield list(_lines(page, page.width, page.height))
            heartbeat()
    except PDFPasswordIncorrect:
        raise ConversionError("the PDF needs a password; give it with --password") from None
    except Exception as error:  # pdfminer lets all kinds escape on an odd file
        raise ConversionError(f"pdfminer.six cannot read it ({type(error).__name__})") from None


def _lines(items: Iterable[object], width: float, height: float) -> Iterator[WitnessLine]:
    from pdfminer.layout import LTContainer, LTTextLine

    for item in items:
        if isinstance(item, LTTextLine):
            beside = item.x1 < _MARGIN * width or item.x0 > (1 - _MARGIN) * width
            above_or_below = item.y1 < _MARGIN * height or item.y0 > (1 - _MARGIN) * height
            yield WitnessLine(_UNNAMED_GLYPH.sub("", item.get_text()).strip(), beside or above_or_below)
        elif isinstance(item, LTContainer):
            yield from _lines(item, width, height)
