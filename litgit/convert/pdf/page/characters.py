"""A page's characters as one string, in which each stands at the index that PDFium knows it by."""

import ctypes
import re
import sys
from array import array
from bisect import bisect
from itertools import repeat

import pypdfium2_raw as pdfium

from litgit.convert.layout.tidying import LINE_END_HYPHEN
from litgit.convert.pdf.engine import Handle
from litgit.convert.pdf.page.calls import Pointer, answers, unchecked

_HYPHEN_CODE = "\x02"  # a hyphen that ends a line, when it is asked for by its index

_COST_OF_A_SEARCH = 25  # in characters that could be read one by one meanwhile

_get_unicode = unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_get_text_index = unchecked(pdfium.FPDFText_GetTextIndexFromCharIndex)
_is_hyphen = unchecked(pdfium.FPDFText_IsHyphen)


def read_characters(layer: Handle) -> str:
    """The characters of one of PDFium's text pages."""
    count = pdfium.FPDFText_CountChars(layer)
    if count <= 0:
        return ""
    handle = ctypes.byref(layer.contents)

    def hyphen_or_unknown(match: re.Match[str]) -> str:
        if _is_hyphen(handle, match.start()) == 1:
            return LINE_END_HYPHEN
        return match[0].replace(LINE_END_HYPHEN, "\0")

    buffer = (ctypes.c_ushort * (count + 1))()
    pdfium.FPDFText_GetText(layer, 0, count, buffer)
    text = bytes(buffer).decode("utf-16-le", "surrogatepass").rstrip("\0")
    has_pairs = len(text.encode("utf-16-le", "surrogatepass")) != 2 * len(text)
    if len(text) != count or has_pairs:
        # The bulk call leaves some characters out, which would shift every index after them.
        are_few = not has_pairs and 0 < count - len(text) < count / _COST_OF_A_SEARCH
        mended = _with_omissions(handle, text, count) if are_few else None
        text = mended or _decoded(answers(_get_unicode, repeat(handle), range(count)))
        text = re.sub(_HYPHEN_CODE, hyphen_or_unknown, text)
    return re.sub(LINE_END_HYPHEN, hyphen_or_unknown, text)


def _with_omissions(handle: Pointer, text: str, count: int) -> str | None:
    """The bulk text with what it left out put back, or None if PDFium does not say where that belongs."""
    pieces = []
    start = 0

    def is_shifted(index: int) -> bool:
        return bool(_get_text_index(handle, index) != index - restored)

    for restored in range(count - len(text)):
        index = bisect(range(count), False, start + restored, key=is_shifted)
        if index == count or _get_text_index(handle, index) >= 0:
            return None
        pieces += [text[start : index - restored], _decoded([_get_unicode(handle, index)])]
        start = index - restored
    return "".join(pieces) + text[start:]


def _decoded(codes: list[int]) -> str:
    if max(codes) < 0xD800:
        return array("I", codes).tobytes().decode(f"utf-32-{sys.byteorder[0]}e")
    return "".join([chr(code) if code <= sys.maxunicode else "\0" for code in codes])
