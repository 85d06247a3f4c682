"""Characters that a format gives by font or as ligatures, rather than as themselves."""

import re

from litgit.convert.symbol_font import PRIVATE_SYMBOLS, SYMBOL

_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
_LIGATURE = re.compile("[ﬀ-ﬆ]")

_WINGDINGS = dict(zip(b"JKLlnoq\x9f\xa7\xa8\xd8\xdf\xe0\xe1\xe2\xfb\xfc\xfd\xfe", "☺😐☹●■□❑•▪◻➢←→↑↓✗✓☒☑", strict=True))
_SYMBOL_FONTS = {
    font: table | {PRIVATE_SYMBOLS + code: character for code, character in table.items()}
    for font, table in (("symbol", SYMBOL), ("wingdings", _WINGDINGS))
}
_MONOSPACED = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|typewriter|\bcode\b", re.IGNORECASE)


def expand_ligatures(text: str) -> str:
    return text if text.isascii() else _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)


def is_symbol_font(font: str) -> bool:
    return font.lower() in _SYMBOL_FONTS


def in_font(text: str, font: str) -> str:
    """The characters that the font shows for this text: in Symbol, `m` is μ."""
    table = _SYMBOL_FONTS.get(font.lower())
    return text.translate(table) if table else text


def is_monospaced(font: str) -> bool:
    return _MONOSPACED.search(font) is not None
