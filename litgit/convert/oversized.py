"""Telling, before it is parsed, that a file holds more than the limit on text allows.

Reading 50 MB of markup to the end takes half a minute and most of a gigabyte. These counts take a second, and err low.
"""

import re
from pathlib import Path

from litgit.convert.document import ConversionError
from litgit.convert.refusals import too_much_text
from litgit.corpus.settings import Limits

# Less is read quickly, and then measured exactly. That matters where a low limit meets a page full of navigation.
_WORTH_A_COUNT = 8 << 20
# Markup is parsed whole, into a tree some ten times its size, so it is held to a multiple of the text it may give.
_MARKUP_PER_TEXT = 4
_PIECE = 1 << 20
# The zeros of UTF-16, half of each CR LF, and the later bytes of a character in UTF-8.
_NO_CHARACTERS = b"\0\r" + bytes(range(0x80, 0xC0))
_MARKUP_OR_WORDS = re.compile(
    rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"
    rb"|<(script|style|svg|template|w:binData|w:del|w:instrText)[\s>].*?(?:</\1|\Z)"
    rb"|<[^<>]*+>?|([^<]{1,65536}+)",
    re.IGNORECASE | re.DOTALL,
)
_REFERENCE = re.compile(rb"&#?\w{1,32};")


def require_few_characters(plain_file: Path, limits: Limits) -> None:
    if plain_file.stat().st_size <= limits.text_bytes:
        return
    count = 0
    with plain_file.open("rb") as file:
        while piece := file.read(_PIECE):
            count += len(piece.translate(None, _NO_CHARACTERS))
            if count > limits.text_bytes:
                raise too_much_text(limits)


def require_few_words(markup: bytes, limits: Limits) -> bytes:
    """The HTML or XML, as it came. Tags hide in UTF-16, so that is left to its reader."""
    room = max(limits.text_bytes, _WORTH_A_COUNT)
    if len(markup) <= room or b"\0" in markup[:1024]:
        return markup
    for found in _MARKUP_OR_WORDS.finditer(markup):
        if words := found[2]:
            room -= len(b" ".join(_REFERENCE.sub(b"&", words).split()))
            if room < 0:
                raise too_much_text(limits)
    return markup


def require_parsable_size(size: int, limits: Limits) -> None:
    if size > max(_MARKUP_PER_TEXT * limits.text_bytes, 1 << 20):
        raise ConversionError(
            f"has {size:,} bytes of markup in one piece, too much for a text of at most {limits.text_bytes:,} bytes "
            "(limits.text_bytes in litgit.json)"
        )
