"""RTF's syntax, and the code pages of its bytes."""

import codecs
import re
from collections.abc import Iterator
from typing import Literal

from litgit.convert.structured.characters import in_font, is_symbol_font

# A control word with its number, a brace, or the bytes of some text.
Token = (
    tuple[Literal["word"], str, int | None] | tuple[Literal["{", "}"], str, None] | tuple[Literal["text"], bytes, None]
)

_TOKEN = re.compile(
    rb"\\([A-Za-z]{1,32})(-?\d{1,10})? ?|([{}])|((?:[^\\{}]++|\\'[0-9A-Fa-f]{2}|\\[\\{}])++)|\\(.?)", re.DOTALL
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_CHARSETS = {
    77: "mac_roman",
    78: "cp932",
    79: "cp949",
    80: "gb18030",
    81: "cp950",
    85: "mac_greek",
    86: "mac_turkish",
    88: "mac_latin2",
    89: "mac_cyrillic",
    128: "cp932",
    129: "cp949",
    130: "johab",
    134: "gb18030",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    254: "cp437",
    255: "cp850",
}
_CODE_PAGES = {936: "gb18030", 10000: "mac_roman", 10007: "mac_cyrillic", 10029: "mac_latin2", 65001: "utf-8"}


def tokens(data: bytes) -> Iterator[Token]:
    at = 0
    while match := _TOKEN.match(data, at):
        at = match.end()
        word, number, brace, text, symbol = match.groups()
        if word == b"bin":
            at += max(int(number or 0), 0)
        elif word:
            yield "word", word.decode(), int(number) if number else None
        elif brace:
            yield ("{", "", None) if brace == b"{" else ("}", "", None)
        elif text:
            yield "text", text, None
        else:
            yield "word", "par" if symbol in (b"\n", b"\r") else symbol.decode("latin-1"), None


def with_utf8_escaped(data: bytes) -> bytes:
    """RTF has no place for UTF-8, but scripts and text editors put it there. No code page passes for it by chance."""
    if data.isascii() or b"\\bin" in data:
        return data
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return data
    escaped = re.sub(r"[^\0-\x7f]+", lambda run: "{\\uc0" + "".join(f"\\u{ord(c)}" for c in run[0]) + "}", text)
    return escaped.encode()


def unescaped(text: bytes) -> bytes:
    return _ESCAPE.sub(lambda match: bytes.fromhex(match[1].decode()) if match[1] else match[2] or b"", text)


def charset_encoding(charset: int) -> str | None:
    return _CHARSETS.get(charset)


def code_page_encoding(number: int) -> str | None:
    try:
        return _CODE_PAGES.get(number) or codecs.lookup(f"cp{number}").name
    except LookupError:
        return None


def decoded(data: bytes, encoding: str, font: str) -> str:
    return in_font(data.decode("latin-1"), font) if is_symbol_font(font) else data.decode(encoding, "replace")
