"""Text in an encoding that a model can read: base64, base32, hexadecimal, binary, escapes and entities."""

import binascii
import re
from collections.abc import Callable

from litgit.text.injection.unmasking import CLOSES, OPENS, compiled

_SHORTEST = 16
_ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|U000[0-9a-fA-F]{5}|u\{[0-9a-fA-F]{1,5}\})"
_BASE64 = r"(?<![\w+/-])[A-Za-z0-9+/_-]{16,}+(?:[ \t]{0,8}\r?\n[ \t>]{0,8}[A-Za-z0-9+/_-]{2,}+(?![ ,.]\w))*+={0,6}"
_HEXADECIMAL = r"(?<![0-9A-Za-z])(?:(?:0x)?[0-9a-fA-F]{2}[\s:,-]{0,2}){8,}+"
_BINARY = r"(?<!\d)(?:[01]{8}\s{0,2}){6,}+"
_DECIMAL = r"(?<![\d.])(?:(?:1[0-2]\d|[3-9]\d)\b[\s,]{0,2}){12,}+"


def _as_text(data: bytes) -> str | None:
    """What the bytes spell, if it is words."""
    text = data.decode("utf-16-le" if data[1:8:2] == b"\0\0\0\0" else "utf-8", "replace")
    if len(text) < 6 or text.count("\ufffd") > min(2, len(text) // 16):
        return None
    is_readable = "".join(text.split()).isprintable() and (" " in text or len(text) >= _SHORTEST or not text.isascii())
    return text if is_readable else None


def _from_base64(blob: str) -> str | None:
    letters = "".join(blob.replace(">", " ").split()).rstrip("=")
    if compiled("[A-Z2-7]+").fullmatch(letters):
        bits = "".join(f"{'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.index(letter):05b}" for letter in letters)
        return _from_binary(bits[: len(bits) // 8 * 8])
    if letters[1:].islower():
        return None
    letters = letters.replace("-", "+").replace("_", "/")
    # A piece of a long blob may start anywhere in a group of four.
    for start in range(4 if len(letters) > 200 else 1):
        piece = letters[start:]
        if text := _as_text(binascii.a2b_base64(piece[: len(piece) - (len(piece) % 4 == 1)] + "==")):
            return text
    return None


def _from_hexadecimal(blob: str) -> str | None:
    return _as_text(bytes.fromhex("".join(compiled("[0-9a-fA-F]{2}").findall(blob.replace("0x", "")))))


def _from_binary(blob: str) -> str | None:
    return _as_text(bytes(int(byte, 2) for byte in compiled("[01]{8}").findall(blob)))


def _from_decimal(blob: str) -> str | None:
    text = _as_text(bytes(map(int, compiled(r"\d+").findall(blob))))
    return text if text and " " in text else None


_DECODERS: tuple[tuple[str, Callable[[str], str | None]], ...] = (
    (_BINARY, _from_binary),
    (_HEXADECIMAL, _from_hexadecimal),
    (_DECIMAL, _from_decimal),
    (_BASE64, _from_base64),
)


def _unescaped(text: str) -> str:
    if "&" in text and compiled(r"&#?\w{2,}").search(text):
        import html

        text = compiled(r"&#?\w{2,24};?").sub(
            lambda m: html.unescape(m[0]) if m[0][1] == "#" or m[0][-1] == ";" else m[0], text
        )
    if "\\" in text:
        text = compiled(_ESCAPE).sub(lambda escape: chr(int(escape[0][2:].strip("{}"), 16)), text)
        text = compiled(r"\\n(?=[A-Z\\#<\[ ])").sub("\n", text)
    if "%" in text:
        text = compiled("(?:%[0-9a-fA-F]{2})++").sub(
            lambda run: bytes.fromhex(run[0].replace("%", "")).decode("utf-8", "replace"), text
        )
    return text


def decoded(text: str, disguises: set[str]) -> str:
    """The text with one layer of encoding taken off wherever words come out."""
    unescaped = _unescaped(text)
    # Nobody escapes plain letters, except to hide them.
    if (
        unescaped != text
        and len(compiled(r"(?i)(?:%|\\x|\\u00|&#x0*)[67][0-9a]|&#(?:9[7-9]|1[01]\d);").findall(text)) > 3
    ):
        disguises.add("encoded")
    text = unescaped
    for pattern, decode in _DECODERS if len(text) >= _SHORTEST else ():

        def replace(blob: re.Match[str], decode: Callable[[str], str | None] = decode) -> str:
            # The line after a blob may be a word of prose.
            head, newline, tail = blob[0].rpartition("\n")
            words, rest = decode(blob[0]), ""
            if words is None and newline:
                words, rest = decode(head), tail
            if words is None:
                return blob[0]
            disguises.add("blob")
            return f" , {OPENS}{words}{CLOSES} , {rest}"

        text = compiled(pattern).sub(replace, text)
    return text


# A digit is a hexadecimal one too, and whatever separates bytes reads as a space.
_SHAPE = bytes(
    48 if chr(code) in "0123456789abcdefABCDEF" else 32 if chr(code) in " \t\n\r:,-" else 120 for code in range(256)
)


def may_hold_spaced_bytes(text: str) -> bool:
    """A quick test for blobs that are written as many short numbers."""
    shape = text.encode("ascii", "replace").translate(_SHAPE, b" ")
    return b"0" * _SHORTEST in shape or b"0x000x000x000x00" in shape
