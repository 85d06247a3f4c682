"""The second engine: reading a PDF's pages with pdfminer.six, which shares no code with PDFium."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, BinaryIO

import pdfminer
from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument, PDFPasswordIncorrect
from pdfminer.pdffont import PDFFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.utils import Matrix, mult_matrix

from litgit.convert.document import ConversionError, Heartbeat
from litgit.convert.layout.directions import main_direction, turn_box
from litgit.convert.layout.gibberish import is_nonsense
from litgit.convert.layout.model import SPARSE_ROWS, Sheet
from litgit.convert.layout.tidying import UNKNOWN
from litgit.convert.pdf.miner_rows import Glyph, rows_of
from litgit.convert.pdf.page.fonts import without_subset_tag

ENGINE_NAME = f"pdfminer.six {pdfminer.__version__}"

_INVISIBLE = 3
_MOST_RULES = 3
# TeX's negating stroke has no Unicode, and losing it would turn ≠ into =.
_TEX_SYMBOL_FONT = re.compile(r"CMB?SY|MTB?SY|[tp]xsy$|LMMathSymbols", re.IGNORECASE)
_TEX_STROKE = 0x36
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")

# It complains of every oddity in a file, and with no handler of its own the complaints would reach the terminal.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


def mine_sheets(path: Path, password: str | None, pdfium_sheets: Sequence[Sheet], heartbeat: Heartbeat) -> list[Sheet]:
    """A sheet for each of PDFium's, which know better whether a font's encoding is broken."""
    count = len(pdfium_sheets)
    sheets: list[Sheet] = []
    resources = PDFResourceManager()
    with path.open("rb") as file:
        for number, page in enumerate(islice(_pages(_open(file, password)), count), 1):
            sheets.append(_read_page(page, pdfium_sheets[number - 1], resources))
            heartbeat()
    return sheets + [Sheet(number, damaged=True) for number in range(len(sheets) + 1, count + 1)]


def _open(file: BinaryIO, password: str | None) -> PDFDocument:
    # On a damaged file pdfminer raises exceptions of any kind, and their messages may quote the password.
    try:
        try:
            return PDFDocument(PDFParser(file), caching=False)
        except PDFPasswordIncorrect:
            return PDFDocument(PDFParser(file), password or "", caching=False)
    except Exception as error:
        raise ConversionError(f"pdfminer cannot open the PDF ({type(error).__name__}); try --engine pdfium") from None


def _pages(document: PDFDocument) -> Iterator[PDFPage]:
    try:
        yield from PDFPage.create_pages(document)
    except Exception:
        return  # the pages that were not reached count as damaged


def _read_page(page: PDFPage, pdfium_sheet: Sheet, resources: PDFResourceManager) -> Sheet:
    number = pdfium_sheet.number
    device = _Collector(resources)
    try:
        PDFPageInterpreter(resources, device).process_page(page)
    except Exception:
        return Sheet(number, damaged=True)
    glyphs = device.sized_glyphs()
    text = "".join([glyph.text for glyph in glyphs])
    recognised = 2 * device.invisible > len(glyphs)
    rows = rows_of(glyphs, recognised=recognised)
    latin = sum(character < "\u0250" or character == UNKNOWN for character in text) if pdfium_sheet.garbled else 0
    unmapped = 2 * latin > len(text) or 2 * device.unmapped > len(glyphs)
    garbled = bool(text.strip()) and is_nonsense(" ".join([row.text for row in rows]) or text, unmapped)
    rows = [] if garbled else rows
    direction = main_direction(rows, 0)
    _, _, width, height = device.box(direction)
    sheet = Sheet(number, width, height, recognised=recognised, garbled=garbled)
    sheet.rows = [row for row in rows if row.direction == direction]
    sheet.sideways = [row for row in rows if row.direction != direction]
    sheet.has_picture = len(rows) <= SPARSE_ROWS and (device.images > 0 or device.paths > _MOST_RULES)
    return sheet


class _Collector(PDFTextDevice):
    """Takes down the characters of one page as they are drawn. pdfminer's own layout differs from run to run."""

    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self.images = self.paths = self.invisible = self.unmapped = 0
        self._glyphs: list[Glyph] = []
        self._in_bitmap_font: defaultdict[tuple[PDFFont, float], list[int]] = defaultdict(list)
        self._outer: list[Matrix | None] = []
        self._corners = [(0.0, 0.0)] * 4
        self._width = self._height = 0.0

    def box(self, direction: int) -> tuple[float, float, float, float]:
        return (0, 0, self._height, self._width) if direction % 2 else (0, 0, self._width, self._height)

    def sized_glyphs(self) -> list[Glyph]:
        """The glyphs. A bitmap font has a scale of its own, so its size is judged from the width of its letters."""
        for indices in self._in_bitmap_font.values():
            size = max(round(2 * median(self._glyphs[at].right - self._glyphs[at].left for at in indices)), 3)
            for at in indices:
                self._glyphs[at] = self._glyphs[at]._replace(size=size)
        return self._glyphs

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        left, bottom, right, top = page.mediabox
        width, height = abs(right - left), abs(top - bottom)
        self._width, self._height = (height, width) if page.rotate in (90, 270) else (width, height)
        self._corners = [turn_box((0, 0, self._width, self._height), 0, way)[:2] for way in range(4)]

    def begin_figure(self, name: str, bbox: Any, matrix: Matrix) -> None:
        self._outer.append(self.ctm)

    def end_figure(self, name: str) -> None:
        self.ctm = self._outer.pop()

    def paint_path(self, *arguments: Any) -> None:
        self.paths += 1

    def render_image(self, name: str, stream: Any) -> None:
        self.images += 1

    def render_string(self, textstate: Any, *arguments: Any) -> None:
        before = len(self._glyphs)
        super().render_string(textstate, *arguments)
        if textstate.render == _INVISIBLE:
            self.invisible += len(self._glyphs) - before

    def render_char(
        self, matrix: Matrix, font: PDFFont, fontsize: float, scaling: float, rise: float, cid: int, *rest: Any
    ) -> float:
        advance = font.char_width(cid) * fontsize * scaling
        a, b, c, d, x, y = mult_matrix((1, 0, 0, 1, 0, rise), matrix) if rise else matrix
        along_x, along_y = (-c, -d) if font.is_vertical() else (a * fontsize, b * fontsize)
        size = abs(fontsize * (a * d - b * c)) / (math.hypot(a, b) or 1)
        length = abs(advance) * (math.hypot(c, d) if font.is_vertical() else math.hypot(a, b))
        if not math.isfinite(x + y + size + length):
            return advance
        direction = round(math.atan2(along_y, along_x) / (math.pi / 2)) % 4
        left, baseline, _, _ = turn_box((x, self._height - y, x, self._height - y), 0, direction)
        left, baseline = left - self._corners[direction][0], baseline - self._corners[direction][1]
        name = without_subset_tag(str(font.fontname))
        if isinstance(font, PDFType3Font):
            self._in_bitmap_font[font, round(size, 2)].append(len(self._glyphs))
            self.unmapped += font.unicode_map is None
        glyph = Glyph(_text_of(font, name, cid), left, left + length, baseline, max(size, 0.1), name, direction)
        self._glyphs.append(glyph)
        return advance


def _text_of(font: PDFFont, name: str, cid: int) -> str:
    try:
        text = font.to_unichr(cid)
    except (PDFUnicodeNotDefined, ValueError):
        text = UNKNOWN
    if text == "\r" and cid == ord("c") and isinstance(font, PDFType3Font):
        return "c"  # as in the Unicode map that some versions of Ghostscript give every bitmap font
    if cid == _TEX_STROKE and text in ("6", UNKNOWN) and _TEX_SYMBOL_FONT.match(name):
        return "\u0338"
    return UNKNOWN if (text < " " and text != "\t") or _PRIVATE_USE.match(text) else text
