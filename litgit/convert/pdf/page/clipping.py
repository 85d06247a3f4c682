"""The texts that lie outside the page, or outside the paths that they are cut to."""

import ctypes
from collections import defaultdict
from collections.abc import Iterable

import pypdfium2_raw as pdfium

from litgit.convert.pdf.page.calls import Pointer, answers, as_pointer, unchecked
from litgit.convert.pdf.page.drawing import Bounds, Drawing, Matrix, transformed

_MOST_POINTS = 16

_get_clip = unchecked(pdfium.FPDFPageObj_GetClipPath, ctypes.c_void_p)
_count_paths = unchecked(pdfium.FPDFClipPath_CountPaths)
_count_points = unchecked(pdfium.FPDFClipPath_CountPathSegments)
_get_segment = unchecked(pdfium.FPDFClipPath_GetPathSegment, ctypes.c_void_p)
_get_point = unchecked(pdfium.FPDFPathSegment_GetPoint)
_x, _y = ctypes.c_float(), ctypes.c_float()
_point_slots = ctypes.byref(_x), ctypes.byref(_y)


def off_the_page(drawing: Drawing) -> set[int]:
    """The texts that lie wholly outside the visible page."""
    left, bottom, right, top = drawing.visible
    across = left < min(drawing.lefts) and max(drawing.lefts) < right
    if across and bottom < min(drawing.bottoms) and max(drawing.bottoms) < top:
        return set()
    return _outside(drawing, range(len(drawing.texts)), drawing.visible)


def clipped(drawing: Drawing) -> set[int]:
    """The texts that are cut away, as by the cropping of a figure that is a whole page of another work."""
    found: set[int] = set()
    for form in drawing.forms:
        for box in _boxes(as_pointer(_get_clip(form.handle)), form.outer):
            found |= _outside(drawing, form.texts, box)
    # PDFium keeps no path for a text that lies within a plain rectangle, so most have none.
    clips = list(map(as_pointer, answers(_get_clip, drawing.texts)))
    counts = answers(_count_paths, clips)
    if max(counts) <= 0:
        return found
    sharing: defaultdict[int, list[int]] = defaultdict(list)
    for text, count in enumerate(counts):
        if count > 0:
            sharing[_get_segment(clips[text], count - 1, 0)].append(text)
    for texts in sharing.values():
        for box in _boxes(clips[texts[0]], drawing.matrix_around(texts[0])):
            found |= _outside(drawing, texts, box)
    return found


def _outside(drawing: Drawing, texts: Iterable[int], box: Bounds) -> set[int]:
    left, bottom, right, top = box
    lefts, bottoms, rights, tops = drawing.lefts, drawing.bottoms, drawing.rights, drawing.tops
    return {
        at for at in texts if not (left < rights[at] and lefts[at] < right and bottom < tops[at] and bottoms[at] < top)
    }


def _boxes(clip: Pointer, matrix: Matrix) -> list[Bounds]:
    """The boxes around the simple paths of a clip."""
    boxes = []
    for path in range(_count_paths(clip)):
        points = _count_points(clip, path)
        if 0 < points <= _MOST_POINTS:
            xs, ys = [], []
            for index in range(points):
                _get_point(as_pointer(_get_segment(clip, path, index)), *_point_slots)
                xs.append(_x.value)
                ys.append(_y.value)
            (left,), (bottom,), (right,), (top,) = transformed([[min(xs)], [min(ys)], [max(xs)], [max(ys)]], matrix)
            boxes.append((left, bottom, right, top))
    return boxes
