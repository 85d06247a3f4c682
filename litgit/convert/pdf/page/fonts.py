"""What a font's name tells of its type."""

import ctypes
import re
from functools import lru_cache
from typing import NamedTuple

import pypdfium2_raw as pdfium

from litgit.convert.pdf.page.calls import as_pointer, unchecked

_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-medi(?:ital)?$|simhei|heiti)|(?:CM|SF|EC|CMSS)BX|CMB\d|[-.+]B[dI]?(?:It|Cn)?(?:\+\w+)?$"
    r"|-W[6-9]"
)
_MONOSPACED = re.compile(
    r"courier|mono(?!type)|nimbusmon|(?:cm|sf|ec|tx|t1x)(?:sl|i)?tt|consol|menlo|monaco|typewriter|sourcecode|firacode",
    re.IGNORECASE,
)
_FORCE_BOLD_FLAG = 1 << 18

_get_name = unchecked(pdfium.FPDFFont_GetBaseFontName)
_get_flags = unchecked(pdfium.FPDFFont_GetFlags)
_name = ctypes.create_string_buffer(256)
_name_size = ctypes.c_size_t(len(_name))


class Font(NamedTuple):
    """A font, under its name without the subset tag. Bitmap (Type 3) fonts have no name."""

    name: str
    bold: bool
    monospaced: bool


NO_FONT = Font("", bold=False, monospaced=False)


def base_name(address: int) -> bytes:
    """The font's name as the file has it."""
    return _name.value if 0 < _get_name(as_pointer(address), _name, _name_size) <= len(_name) else b""


def without_subset_tag(name: str) -> str:
    """The name without the six letters that mark a font of which only some glyphs are embedded."""
    return re.sub(r"^[A-Z]{6}\+", "", name)


def read_font(address: int) -> Font:
    """The font at one of PDFium's addresses."""
    return _font(base_name(address), _get_flags(as_pointer(address))) if address else NO_FONT


@lru_cache(maxsize=1024)
def _font(raw_name: bytes, flags: int) -> Font:
    name = without_subset_tag(raw_name.decode("latin-1"))
    return Font(name, bool(flags & _FORCE_BOLD_FLAG or _BOLD.search(name)), bool(_MONOSPACED.search(name)))
