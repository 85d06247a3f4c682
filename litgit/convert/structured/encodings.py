"""The encoding of a page, found as a browser finds it."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

import webencodings

from litgit.convert.document import READ_AS_WINDOWS_1252
from litgit.text.decoding import DecodingError, decode

_HEAD_BYTES = 1 << 16
_XML_LABEL = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w:.-]+)""")
_META_LABEL = re.compile(rb"""<!--.*?(?:-->|\Z)|<meta\b[^<>]{0,300}?charset\s*=\s*["']?\s*([\w:.-]+)""", re.I | re.S)
# Browsers read these labels as Microsoft's or the later standard's larger sets.
_SUPERSETS = {"gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949", "big5": "big5hkscs"}
_NOT_FOR_ASCII_MARKUP = ("utf-8", "utf-16le", "utf-16be", "replacement", "x-user-defined")


class Markup(NamedTuple):
    text: str
    warning: str = ""


def decode_markup(data: bytes, *, is_xml: bool = False) -> Markup:
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[:200].count(0) > 20
    declared = None if is_wide or data.startswith(codecs.BOM_UTF8) else _declared_codec(data[:_HEAD_BYTES], is_xml)
    if not is_wide and not (declared and data.isascii()):
        # Text in another encoding is next to never valid UTF-8, and a page saved anew keeps its old label.
        with suppress(UnicodeDecodeError):
            return Markup(data.decode("utf-8-sig"))
    if declared:
        return _with_losses(data.decode(declared, "replace"), declared)
    try:
        text, encoding = decode(data)
    except DecodingError:
        return _guess(data)
    return Markup(text, READ_AS_WINDOWS_1252 if "1252" in encoding else "")


def _declared_codec(head: bytes, is_xml: bool) -> str | None:
    in_prolog = [match[1]] if (match := _XML_LABEL.match(head)) else []
    in_meta = [label for label in _META_LABEL.findall(head) if label]
    for label in in_prolog + in_meta if is_xml else in_meta + in_prolog:
        if encoding := webencodings.lookup(label.decode()):
            if encoding.name in _NOT_FOR_ASCII_MARKUP:
                return None
            return _SUPERSETS.get(encoding.name, encoding.codec_info.name)
    return None


def _guess(data: bytes) -> Markup:
    from charset_normalizer import from_bytes

    best = from_bytes(re.sub(rb"<[^<>]*>", b" ", data[: 1 << 20]) if 0 not in data[:200] else data).best()
    encoding = best.encoding if best else "utf-8"
    warning = f"does not say what its encoding is, and was read as {encoding}, which is a guess; check its letters"
    return Markup(data.decode(encoding, "replace"), warning)


def _with_losses(text: str, encoding: str) -> Markup:
    lost = text.count("\ufffd")
    return Markup(
        text, f"has bytes that are not {encoding}, as it claims to be ({lost:,}); they show as �" if lost else ""
    )
