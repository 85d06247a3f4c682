"""Splitting a string that names several people, where it can be read in only one way. No name is respelt."""

import re

from litgit.convert.identity.labels import INSTITUTION
from litgit.text.names import PARTICLES, is_initials, is_suffix, looks_joined, replace_braced

_ET_AL = re.compile(r"[\s,;]+(?:et\.? al\.?|and others)\s*$", re.IGNORECASE)
_SEMICOLON = re.compile(r"[;；、](?:\s*(?:and|&)\s)?")
_AND = re.compile(r",?\s(?:and|AND|\\?&)\s")
_LAST_AND = re.compile(r"(?<=,)\s*(?:and|\\?&)\s")
_COMMA = re.compile(",")
_MOST_WORDS = 4


def split_authors(joined: str) -> tuple[list[str], bool] | None:
    """The people, and whether the string ends in `et al.`; or None if there is any doubt."""
    text, has_more = _ET_AL.subn("", joined.strip())
    names: list[str] = []
    for part in _split(_SEMICOLON, text):
        people = _people(part) if looks_joined(part) else [part]
        if people is None:
            return None
        names += people
    # `Holm; Karin` is more likely a slip than two people.
    is_doubtful = len(names) > 1 and any(name.isascii() and name.isalpha() for name in names)
    return (names, bool(has_more)) if names and not is_doubtful else None


def _people(text: str) -> list[str] | None:
    parts = _split(_AND, text)
    if len(parts) > 1 and all(map(_is_one, parts)):
        return parts
    pieces = [piece for part in parts for piece in _split(_COMMA, part)]
    if any(map(is_suffix, pieces)):
        return None
    families, initials = pieces[::2], pieces[1::2]
    if len(families) == len(initials) and all(map(_is_only_initials, initials)):
        pairs = [f"{family}, {given}" for family, given in zip(families, initials, strict=True)]
        return pairs if all(map(_is_one, pairs)) and not any(map(_has_initials, families)) else None
    if not all(map(_is_one, pieces)):
        return None
    # Two pieces may be one person's two family names and two given names, unless initials or their number say not.
    is_a_list = (len(pieces) % 2 and (len(parts) == 1 or len(pieces) > 3)) or _LAST_AND.search(text)
    return pieces if all(map(_has_initials, pieces)) or is_a_list else None


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    masked = replace_braced(text, lambda braced: "x" * len(braced))
    cuts = [0, *(place for found in separator.finditer(masked) for place in found.span()), len(text)]
    return [part for start, end in zip(cuts[::2], cuts[1::2], strict=True) if (part := text[start:end].strip(" ,"))]


def _is_one(name: str) -> bool:
    """Whether it is plainly one whole name: braced, `Family, Given`, or a few capitalised words."""
    if looks_joined(name) or name.count("{") != name.count("}"):
        return False
    if name.startswith("{"):
        return True
    words = [word for word in name.replace(",", " ").split() if word.lower() not in PARTICLES]
    is_a_name = all(word[0].isalpha() and not word[0].islower() for word in words)
    return is_a_name and 2 <= len(words) <= _MOST_WORDS + ("," in name) and not INSTITUTION.search(name.lower())


def _is_only_initials(piece: str) -> bool:
    return all(map(is_initials, piece.split()))


def _has_initials(piece: str) -> bool:
    return any(map(is_initials, piece.split()))
