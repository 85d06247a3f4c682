"""Rendering parts of a page, to learn whether a reader would see some of its text."""

import ctypes
import math
from collections.abc import Collection, Iterable, Iterator
from operator import sub
from typing import NamedTuple

import pypdfium2_raw as pdfium

from litgit.convert.pdf.page.drawing import Bounds, Drawing

_PIXELS_PER_POINT = 2.0
_MOST_PIXELS = 8_000_000  # of a whole page
_FAINTEST = 14  # of 255 levels: the least change of colour that shows
_INK = 64  # how far print differs from its paper
_BAND_GAP = 40  # pixels; texts nearer than this are rendered together
_CHANNELS = 3


class _Area(NamedTuple):
    """Pixels, counted from the top left corner of the page as it is shown."""

    left: int
    top: int
    right: int
    bottom: int


class _Picture(NamedTuple):
    area: _Area
    stride: int
    pixels: bytes

    def rows(self, part: _Area) -> Iterator[bytes]:
        start, length = (part.left - self.area.left) * _CHANNELS, (part.right - part.left) * _CHANNELS
        for row in range(part.top - self.area.top, part.bottom - self.area.top):
            yield self.pixels[row * self.stride + start : row * self.stride + start + length]


class Camera:
    """Takes pictures of one page."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        width, height = pdfium.FPDF_GetPageWidthF(drawing.page), pdfium.FPDF_GetPageHeightF(drawing.page)
        scale = min(_PIXELS_PER_POINT, math.sqrt(_MOST_PIXELS / max(width * height, 1)))
        self._width, self._height = (min(max(1, round(side * scale)), _MOST_PIXELS) for side in (width, height))

    def unseen(self, texts: Collection[int]) -> list[int]:
        """The texts without which the page looks the same."""
        found = []
        for band, areas in self._bands(texts):
            whole, without = self._render(band), self._render(band, without=areas)
            found += [text for text, area in areas.items() if not _differ(whole.rows(area), without.rows(area))]
        return found

    def transcripts(self, texts: Collection[int]) -> list[int]:
        """The texts that lie where a picture or an outline shows print, which they presumably spell."""
        found = []
        for band, areas in self._bands(texts):
            backdrop = self._render(band, without=range(len(self._drawing.texts)))
            found += [text for text, area in areas.items() if _shows_print(list(backdrop.rows(area)))]
        return found

    def _bands(self, texts: Collection[int]) -> Iterator[tuple[_Area, dict[int, _Area]]]:
        """The texts in groups that lie close together, each with the area around it."""
        bands: list[dict[int, _Area]] = []
        edge = -_BAND_GAP - 1
        placed = [(area.top, text, area) for text in texts if (area := self._area(self._drawing.bounds(text)))]
        for top, text, area in sorted(placed):
            if top > edge + _BAND_GAP:
                bands.append({})
            bands[-1][text] = area
            edge = max(edge, area.bottom)
        for band in bands:
            lefts, tops, rights, bottoms = zip(*band.values(), strict=True)
            yield _Area(min(lefts), min(tops), max(rights), max(bottoms)), band

    def _area(self, bounds: Bounds) -> _Area | None:
        xs, ys = [], []
        x, y = ctypes.c_int(), ctypes.c_int()
        for corner in bounds[:2], bounds[2:]:
            pdfium.FPDF_PageToDevice(self._drawing.page, 0, 0, self._width, self._height, 0, *corner, x, y)
            xs.append(x.value)
            ys.append(y.value)
        area = _Area(max(min(xs), 0), max(min(ys), 0), min(max(xs) + 1, self._width), min(max(ys) + 1, self._height))
        return area if area.left < area.right and area.top < area.bottom else None

    def _render(self, area: _Area, without: Collection[int] = ()) -> _Picture:
        width, height = area.right - area.left, area.bottom - area.top
        stride = (width * _CHANNELS + 3) // 4 * 4
        paper = ctypes.create_string_buffer(b"\xff" * (stride * height))
        bitmap = pdfium.FPDFBitmap_CreateEx(width, height, pdfium.FPDFBitmap_BGR, paper, stride)
        self._drawing.show(without, shown=False)
        pdfium.FPDF_RenderPageBitmap(bitmap, self._drawing.page, -area.left, -area.top, self._width, self._height, 0, 0)
        self._drawing.show(without, shown=True)
        pdfium.FPDFBitmap_Destroy(bitmap)
        return _Picture(area, stride, paper.raw)


def _differ(rows: Iterable[bytes], others: Iterable[bytes]) -> bool:
    return any(
        row != other and max(map(abs, map(sub, row, other))) >= _FAINTEST
        for row, other in zip(rows, others, strict=True)
    )


def _shows_print(rows: list[bytes]) -> bool:
    """Whether ink and paper alternate along most of a line. A rule, a tint or the edge of a box is no print."""
    greens = [row[1::_CHANNELS] for row in rows]
    if len(greens) > len(greens[0]):
        greens = [bytes(column) for column in zip(*greens, strict=True)]
    step = 2 * len(greens)
    starts = range(0, max(1, len(greens[0]) - step // 2), step)
    inked = sum(
        any(max(piece) - min(piece) > _INK for piece in (row[start : start + step] for row in greens))
        for start in starts
    )
    return 2 * inked > len(starts)
