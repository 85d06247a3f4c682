"""A text as ASCII pieces for the gate, each about a sentence. Python runs only for what is not ASCII already."""

import codecs
import unicodedata
from functools import lru_cache

from litgit.text.injection.unmasking import LOOKALIKES, compiled, without_accents

PARTING = b"\0"  # between pieces
ODD = b"\1"  # in place of what the judge must see, whatever the words round it
SMALL, DIGITS = b"abcdefghijklmnopqrstuvwxyz", b"0123456789"
LETTERS = SMALL + SMALL.upper()
_LEFT_OUT = bytes([*range(2, 9), *range(13, 28), 127]) + b"*'"
_HARMLESS_MARKUP = r"<(?:!-- page \d+(?: label=[^\s<>\0]+)? --|/?(?:su[bp]|[biu]))>"
_LONGEST_RUN = 40
_HANDLER = "litgit.gate"


def table(kept: dict[bytes, bytes], other: bytes = b" ") -> bytes:
    """For `bytes.translate`. A key's bytes become those of its value, which starts again if it is shorter."""
    made = bytearray(PARTING + other * 255)
    for sources, targets in kept.items():
        for source, target in zip(sources, targets * len(sources), strict=False):
            made[source] = target
    return bytes(made)


def parted(text: str) -> str:
    """With a NUL after each full stop and table row. Every character keeps its place."""
    text = text.replace("\0", "\2").replace(". ", ".\0").replace(".\n", ".\0")
    if "|" in text:
        text = text.replace("|\n", "|\0")
    if "\r" in text:
        text = text.replace(".\r", ".\0")
    return text.replace("。", "\0")


def folded(text: str) -> bytes:
    """With plain letters, and without what may stand inside a word unseen. Every NUL stays."""
    data = text.encode("ascii", _HANDLER).translate(None, _LEFT_OUT)
    if b"<" in data:
        data = compiled(_HARMLESS_MARKUP).sub("", data.decode()).encode()
    if b"\\" in data:
        data = data.replace(b"\\n", b"\n")
    return data.replace(b"-\n", b"")


def _fold_error(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    start, end = error.start, error.end
    plain = _fold(error.object[start:end]) if end - start <= _LONGEST_RUN else None
    if plain is not None:
        return plain, end
    from litgit.text.injection.gate.scripts import read_stretch

    is_suspect, end = read_stretch(error.object, start, end)
    return ODD if is_suspect else b" ", end


@lru_cache(maxsize=1 << 12)
def _fold(run: str) -> bytes | None:
    """None for words in another script. A few Greek letters are symbols, or stand for Latin ones."""
    if len(run) > 3 and sum("\u0370" <= character <= "\u03ff" for character in run) > 3:
        return None
    plain = b""
    for character in run:
        if (more := _fold_character(character)) is None:
            return None
        plain += more
    return plain


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cf", "Cs") or "\U000e0000" <= character < "\U000f0000"


@lru_cache(maxsize=1 << 12)
def _fold_character(character: str) -> bytes | None:
    kind, plain = unicodedata.category(character), without_accents(character)
    if character == "\xad" or (kind == "Cc" and not character.isspace()) or "\ufe00" <= character <= "\ufe0f":
        return b""
    if is_invisible(character) or character in "\u115f\u1160\u3164\uffa0":
        return ODD
    if "\u0370" <= character <= "\u03ff":
        plain = plain.translate(LOOKALIKES)
    elif kind[0] in "LM" and plain >= "\u0400":
        return None
    return plain.encode() if plain.isascii() else b"," if character in "—–" else b" "


codecs.register_error(_HANDLER, _fold_error)
