"""Making outside text safe to store."""

import re
import unicodedata

from litgit.text.invisible import strip_invisible
from litgit.text.rare_characters import rare_characters

# Everything that can drive a terminal or is not a character at all. Tab and LF are text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_BREAKS = "\x0b\x0c\r\x85\u2028\u2029"
_LONG = 200


def clean_text(text: str) -> str:
    """NFC without control characters. LF is the only line end, and no line is added or lost."""
    text = with_lf_only(text)
    has_controls = len(text) < _LONG or _CONTROLS.search(rare_characters(text))
    return unicodedata.normalize("NFC", _CONTROLS.sub("", text) if has_controls else text)


def with_lf_only(text: str) -> str:
    """A space in place of whatever else some programs take for a line end."""
    for character in _BREAKS:  # each is found at the speed of memory, where a pattern would look at every character
        text = text.replace(character, " ")
    return text


def clean_line(text: str) -> str:
    """Clean text on one line, with single spaces and nothing invisible."""
    is_plain = text.isascii() and text.isprintable()
    return " ".join((text if is_plain else clean_text(strip_invisible(text))).split())
