"""Folding: the form in which two spellings of a phrase compare equal.

Only letters and digits survive, in lower case and without accents. Spaces and punctuation go, so letter-spaced,
joined, hyphenated and line-broken phrases all fold alike. Each character folds on its own, whatever its neighbours,
which is what lets a match in folded text be traced back to the characters it came from.
"""

import codecs
import unicodedata

# Part of every cache of folded text. Raise the number whenever a character folds differently.
FOLDING_VERSION = f"1/{unicodedata.unidata_version}"

# Letters that people type without their stroke or as two, and that Unicode does not decompose.
_RESPELT = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ȷ": "j", "þ": "th"}

# Marks that writers add or omit at will. The vowel signs of Indic scripts and Thai, and the voicing marks of kana,
# tell words apart and are kept.
_OPTIONAL_MARKS = (
    (0x02B0, 0x036F),  # accents, free-standing (as TeX draws them) and combining
    (0x0483, 0x0489),  # Cyrillic
    (0x0591, 0x05C7),  # Hebrew points
    (0x0610, 0x061A),  # Arabic vowel signs, with the stretching stroke
    (0x0640, 0x0640),
    (0x064B, 0x065F),
    (0x0670, 0x0670),
    (0x06D6, 0x06ED),
    (0x0730, 0x074A),  # Syriac points
    (0x180B, 0x180F),  # Mongolian variation selectors
    (0x1AB0, 0x1AFF),
    (0x1DC0, 0x1DFF),
    (0x20D0, 0x20FF),  # marks on symbols
    (0xFE00, 0xFE2F),  # variation selectors and half marks
    (0xE0100, 0xE01EF),
)
_HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)


def _is_kept(character: str) -> bool:
    if unicodedata.category(character)[0] not in "LNM":
        return False
    code = ord(character)
    return not any(low <= code <= high for low, high in _OPTIONAL_MARKS)


class _FoldTable(dict[int, str]):
    """A `str.translate` table that works out each character when it is first met."""

    def __missing__(self, code: int) -> str:
        folded = chr(code)
        # Decomposing a syllable would let 하 match the start of 한.
        if code not in _HANGUL_SYLLABLES:
            # Decomposing can yield capitals (𝐀, ™), and casefolding can yield marks (İ).
            parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", folded).casefold())
            folded = "".join(
                str(unicodedata.decimal(part, _RESPELT.get(part, part))) for part in parts if _is_kept(part)
            )
        self[code] = folded
        return folded


_TABLE = _FoldTable()
_LOWER_CASE = bytes(range(256)).lower()
_ASCII_DROPPED = bytes(code for code in range(128) if not chr(code).isalnum())


def _fold_non_ascii(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_TABLE).encode(), error.end


# As an error handler, Python code runs only for the stretches that are not ASCII: ten times faster than a regex.
codecs.register_error("litgit.fold", _fold_non_ascii)


def fold_to_bytes(text: str) -> bytes:
    """The folded text in UTF-8. The text must be in NFC."""
    return text.encode("ascii", "litgit.fold").translate(_LOWER_CASE, _ASCII_DROPPED)


def fold(text: str) -> str:
    """The folded text: `fold("(A,B)-Módule") == "abmodule"`."""
    return fold_to_bytes(unicodedata.normalize("NFC", text)).decode()
