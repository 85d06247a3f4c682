"""Telling a text layer with a broken encoding from one in a language that we do not know."""

import re

from litgit.text.rare_characters import rare_characters

_FEWEST_TO_JUDGE = 20

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf6ff\ufffd]")
# Greek or Cyrillic read through a Western code page. No language has so many accents in a row.
_MOJIBAKE = re.compile("[À-ÖØ-öø-ÿ]{4,}")
_LATIN_WORD = re.compile(r"(?<![^\s(\"'`/\x93-])(?:[A-Z]?[a-z]{2,}|[A-Z]{3,})(?![^\s).,;:!?\"'/\ufffe\x94-])")
_VOWEL = re.compile("[aeiouyAEIOUY]")
_NUMBER = re.compile(r"(?<!\S)[-+(\[]?\d+(?:[.,:/-]\d+)*[%)\]]?[.,;]?(?!\S)")
_RARE_SIGN = re.compile(r"[!\"#$%&*;<>?@\\^`~]")


def is_nonsense(text: str, unmapped: bool) -> bool:
    """Whether the text is in no language. `unmapped` tells that most of it is the bare codes of a font."""
    count = len(text) - text.count(" ") - 2 * text.count("\r\n")
    rare = rare_characters(text)
    if len(_NOT_TEXT.findall(rare)) > 0.4 * count:
        return True
    if count < _FEWEST_TO_JUDGE:
        return False
    if len(rare) > 0.4 * count and sum(map(len, _MOJIBAKE.findall(text))) > 0.4 * count:
        return True
    if unmapped:
        # Bare codes are right only where the font happens to follow ASCII.
        return not _reads_as_latin(text, count, 0.3)
    signs = _RARE_SIGN.findall(rare)
    if len(signs) > 0.2 * count and len(set(signs)) > 7:
        return not _reads_as_latin(text, count, 0.1) and sum(map(str.isascii, text)) > 0.7 * len(text)
    return False


def _reads_as_latin(text: str, count: int, least_share: float) -> bool:
    letters = "".join(_LATIN_WORD.findall(text))
    if len(_VOWEL.findall(letters)) < 0.25 * len(letters):
        letters = ""
    return len(letters) + sum(map(len, _NUMBER.findall(text))) >= least_share * count
