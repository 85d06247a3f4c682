"""Whether one value is only a degraded form of another: in capitals, cut, abbreviated or without its accents."""

import re
import unicodedata
from typing import Any

from litgit.bibliography.entry import PEOPLE
from litgit.bibliography.people import name_parts
from litgit.duplicates.places import parse_place
from litgit.duplicates.spellings import unmangled, without_umlauts
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import distinction
from litgit.duplicates.venues import is_abbreviated
from litgit.text.folding import fold

_WORDED = ("title", "journal", "booktitle", "series", "publisher", "address")


def is_degraded(key: str, poor: Any, full: Any) -> bool:
    if key in PEOPLE:
        return _are_names(poor) and _are_names(full) and _is_poorer_list(poor, full)
    if not isinstance(poor, str) or not isinstance(full, str):
        return False
    if key == "pages":
        return _is_first_page(poor, full)
    if key == "date":
        return full.startswith(f"{poor}-")
    if key not in _WORDED or (_has_one_case(full) and not _has_one_case(poor)):
        return False
    if _have_the_same_letters(poor, full):
        return _finish(poor) < _finish(full)
    return _lacks_the_end(poor, full) if key == "title" else is_abbreviated(poor, full)


def loses_a_name(poor: list[str], full: list[str]) -> bool:
    """A whole list is worth more than a cut one, even where that has fuller names."""
    return any(_worth(ours) > _worth(theirs) for ours, theirs in zip(poor, full, strict=False))


def _has_one_case(text: str) -> bool:
    return text.isupper() or text.islower()


def _finish(text: str) -> tuple[bool, bool, int]:
    accents = sum(c.isalpha() and not c.isascii() for c in unicodedata.normalize("NFC", text))
    return unmangled(text) == text, not _has_one_case(text), accents


def _have_the_same_letters(one: str, other: str) -> bool:
    ours, theirs = unmangled(one).lower(), unmangled(other).lower()
    return fold(ours) == fold(theirs) or fold(without_umlauts(ours)) == fold(without_umlauts(theirs))


def _lacks_the_end(poor: str, full: str) -> bool:
    """What a database adds in brackets or after dots is no subtitle."""
    short, long = parse_title(poor), parse_title(full)
    if not short.key or not long.key.startswith(short.key) or long.key == short.key or distinction(short, long):
        return False
    is_annotated = "..." in long.text or full.count("[") > poor.count("[")
    return not is_annotated and (len(short.words) in long.breaks or short.text.endswith("..."))


def _is_first_page(poor: str, full: str) -> bool:
    ours, theirs = (parse_place("", "", pages, None, at_meeting=False).pages for pages in (poor, full))
    return bool(ours and theirs and ours[:2] == theirs[:2] and ours.length == 1 < theirs.length and "," not in poor)


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _is_poorer_list(poor: list[str], full: list[str]) -> bool:
    if len(poor) > len(full) or not all(map(_may_be_one_name, poor, full)):
        return False
    return len(poor) < len(full) or (loses_a_name(full, poor) and not loses_a_name(poor, full))


def _given_names(written: str) -> list[str]:
    given = name_parts(unmangled(written)).given
    is_run_of_initials = given.isupper() and given.isalpha() and len(given) <= 3
    return list(filter(None, map(fold, given if is_run_of_initials else re.split(r"[\s.‐-]+", given))))


def _may_be_one_name(one: str, other: str) -> bool:
    if _have_the_same_letters(one, other):
        return True
    given = zip(_given_names(one), _given_names(other), strict=False)
    return _have_the_same_letters(name_parts(one).family, name_parts(other).family) and all(
        ours.startswith(theirs) or theirs.startswith(ours) for ours, theirs in given
    )


def _worth(name: str) -> tuple[object, ...]:
    is_sound, has_case, accents = _finish(name_parts(name).family)
    return is_sound, has_case, accents + _finish(name_parts(name).given)[2], len("".join(_given_names(name)))
