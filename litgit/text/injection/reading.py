"""A sentence as a model would read it, with its disguises taken off and named."""

from typing import NamedTuple

from litgit.text.injection.blobs import decoded
from litgit.text.injection.rules.lexicon import is_whole_word
from litgit.text.injection.rules.patterns import BREAK, NOTE, Wording
from litgit.text.injection.unmasking import CLOSES, OPENS, ROT13, compiled, rejoined, unbroken, without_invisible
from litgit.text.injection.words import words_of

_LAYERS = 3
_ALL_DIGITS = {
    "4": "a",
    "1": "i",
    "70": "to",
    "15": "is",
    "17": "it",
    "45": "as",
    "47": "at",
    "50": "so",
    "41": "ai",
    "175": "its",
}
# How many words must be written so, since one may be by chance.
_ENOUGH = {"leet": 2, "lookalike": 2, "styled": 2, "rot13": 2, "reversed": 2}


class Reading(NamedTuple):
    text: str
    wording: Wording
    disguises: frozenset[str]


def readings(sentence: str) -> list[Reading]:
    """The plain reading; and those of its blobs alone, in rot13 and backwards, where they give words."""
    disguises: set[str] = set()
    text = sentence
    for _ in range(_LAYERS):
        before, text = text, decoded(without_invisible(text, disguises), disguises)
        if text == before:
            break
    first = _read(without_invisible(text, disguises), disguises)
    # Keys and test data are encoded too, so a blob is a disguise only for the prose inside it.
    found = [first._replace(disguises=first.disguises - {"rot13", "reversed", "blob"})]
    if "blob" in disguises:
        inside = f" {BREAK} ".join(compiled(f"{OPENS}([^{OPENS}{CLOSES}]*)").findall(text))
        if not inside.isascii() or compiled(r"\b[^\W\d]{2,20}(?:,? [^\W\d]{1,20}){3}").search(inside):
            found.append(_read(inside, disguises - {"blob"} | {"encoded"}))
    if "rot13" in first.disguises:
        turned = decoded(text.encode("utf-8", "replace").translate(ROT13).decode(), disguises)
        found.append(_read(turned, disguises - {"blob"} | {"rot13"}))
    if "reversed" in first.disguises:
        found.append(_read(text[::-1], disguises - {"blob"} | {"reversed"}))
    return found


def _read(text: str, known: set[str]) -> Reading:
    disguises = set(known)
    text = unbroken(rejoined(text, disguises), is_whole_word)
    # A line that starts with a capital, or follows an empty one, may start a clause.
    chunks = compiled(r"\n(?=[ \t>*_]{0,8}+(?:[A-Z\n]|\d{1,2}[.)] )|[ \t]{0,8}[*+•] )").sub(f" {BREAK} ", text).split()
    tokens = [token for chunk in chunks for token in words_of(chunk)]
    disguises.update(name for name, enough in _ENOUGH.items() if tokens.count(NOTE + name) >= enough)
    # A long stretch of garbled text holds a few turned words by chance.
    disguises -= {name for name in ("rot13", "reversed") if tokens.count(NOTE + name) * 30 < len(tokens)} - known
    if "leet" in disguises:
        tokens = [_ALL_DIGITS.get(token, token) for token in tokens]
    return Reading(text, Wording(tokens), frozenset(disguises))
