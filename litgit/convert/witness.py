"""An original's text as a second engine sees it, with none of litgit's layout rules applied."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from litgit.convert.document import ConversionError, Heartbeat, ReadOptions
from litgit.convert.refusals import locked_pdf
from litgit.corpus.source_formats import KEEP_THEIR_LINES
from litgit.text.decoding import decode

if TYPE_CHECKING:
    from pdfminer.layout import LTPage, LTTextLine

WITNESSED_FORMATS = ("pdf", "djvu", *KEEP_THEIR_LINES)
_MARGIN = 0.12
_UNNAMED_GLYPH = re.compile(r"\(cid:\d+\)|[\x00-\x08\x0b-\x1f\ue000-\uf8ff\ufffd]")
_FOLIO = re.compile(r"\W*(?:\d{1,5}|[ivxlc]{1,7})\W*")


class WitnessLine(NamedTuple):
    text: str
    in_margin: bool = False
    is_legible: bool = True  # the witness could name all its glyphs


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
    # A file that opens with no password would refuse one that was meant for another.
    for password in ("", options.password or ""):
        try:
            for page in extract_pages(path, password, caching=False, laparams=layout):
                yield list(_page_lines(page))
                heartbeat()
        except PDFPasswordIncorrect:
            continue
        except Exception as error:  # pdfminer lets all kinds escape on an odd file
            raise ConversionError(f"pdfminer.six cannot read it ({type(error).__name__})") from None
        return
    raise locked_pdf(options.password)


def _page_lines(page: "LTPage") -> Iterator[WitnessLine]:
    lines = list(_text_lines(page))
    lowest, highest = min((line.y0 for line in lines), default=0), max((line.y1 for line in lines), default=0)
    for line in lines:
        text = line.get_text().strip()
        beside = line.x1 < _MARGIN * page.width or line.x0 > (1 - _MARGIN) * page.width
        above_or_below = line.y1 < _MARGIN * page.height or line.y0 > (1 - _MARGIN) * page.height
        is_folio = (line.y0 == lowest or line.y1 == highest) and _FOLIO.fullmatch(text) is not None
        named, unnamed = _UNNAMED_GLYPH.subn("", text)
        yield WitnessLine(named, beside or above_or_below or is_folio, is_legible=not unnamed)


def _text_lines(items: Iterable[object]) -> Iterator["LTTextLine"]:
    from pdfminer.layout import LTContainer, LTTextLine

    for item in items:
        if isinstance(item, LTTextLine):
            yield item
        elif isinstance(item, LTContainer):
            yield from _text_lines(item)
