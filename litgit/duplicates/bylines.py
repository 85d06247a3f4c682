"""Whether two lists of authors are one, however each database spells, orders or cuts the names."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA

from litgit.bibliography.people import name_parts
from litgit.duplicates.spellings import unmangled
from litgit.text.folding import fold
from litgit.text.names import PARTICLES

_NAMES_COMPARED = 8
_NOBODY = frozenset({"", "anonymous", "anon", "unknown", "null", "na", "noauthor", "noauthorslisted", "etal"})
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_BODY = re.compile(
    r"\b(?:group|committee|society|association|investigators|collaborat|consortium|organi[sz]ation|institute|council"
    r"|cent(?:er|re)s?\b|college|network|team|task force|agency|department|university)",
    re.IGNORECASE,
)


class Byline(Enum):
    SAME = auto()
    OVERLAPPING = auto()
    UNKNOWN = auto()  # one has none, or names a body where the other names its members
    DIFFERENT = auto()


class Person(NamedTuple):
    family: str  # folded, in Latin letters, without particles
    family_words: frozenset[str]
    given_words: frozenset[str]
    initials: frozenset[str]
    is_body: bool
    whole: str  # family and given name in one, as Chinese, Japanese and Korean write them
    turned: str  # the same, with the given name first
    is_unspaced: bool  # written in one of those scripts


def parse_people(names: Iterable[str]) -> tuple[Person, ...]:
    people = (person for person in map(_person, names) if person.family not in _NOBODY)
    return tuple(islice(people, _NAMES_COMPARED))


def compare_people(one: tuple[Person, ...], other: tuple[Person, ...]) -> Byline:
    if not one or not other:
        return Byline.UNKNOWN
    if one == other:
        return Byline.SAME
    # A body comes first in one database and last in the next.
    ours, theirs = ([person for person in people if not person.is_body] for people in (one, other))
    if not ours or not theirs:
        if any(_is_same(a, b) for a in one for b in other if a.is_body and b.is_body):
            return Byline.SAME
        return Byline.UNKNOWN if ours or theirs else Byline.DIFFERENT
    shared = min(_found(ours, theirs), _found(theirs, ours))
    share = shared / min(len(ours), len(theirs))
    if (share >= 0.5 and _is_same(ours[0], theirs[0])) or (shared >= 2 and share > 0.7):
        return Byline.SAME
    return Byline.OVERLAPPING if shared else Byline.DIFFERENT


def each_names_another(one: tuple[Person, ...], other: tuple[Person, ...]) -> bool:
    """Whether neither list is the other, cut short."""
    ours, theirs = ([person for person in people if not person.is_body] for people in (one, other))
    return _found(ours, theirs) < len(ours) and _found(theirs, ours) < len(theirs)


def _found(people: list[Person], among: list[Person]) -> int:
    return sum(person in among or any(_is_same(person, other) for other in among) for person in people)


@lru_cache(maxsize=1 << 16)
def _person(written: str) -> Person:
    name = name_parts(unmangled(written[:200]))
    family, given = _words(name.family), _words(name.given)
    family = [word for word in family if word not in PARTICLES] or family
    initials = "".join(given) if name.given.isupper() and len(name.given) <= 4 else [word[0] for word in given]
    return Person(
        "".join(family),
        frozenset(word for word in family if len(word) > 1),
        frozenset(word for word in given if len(word) > 1),
        frozenset(initials),
        _BODY.search(written) is not None,
        "".join(family + given),
        "".join(given + family),
        _UNSPACED.search(written) is not None,
    )


def _words(name: str) -> list[str]:
    # A question mark is a letter that some database could not store.
    words = re.split(r"[\s.,‐-]+", name if name.isascii() else anyascii(name))
    return [folded for word in words if (folded := fold(word)) and folded != "null"]


def _is_same(one: Person, other: Person) -> bool:
    if one.is_body or other.is_body:
        return one.family in other.family or other.family in one.family
    if one.whole == other.whole:
        return True
    if one.is_unspaced and other.is_unspaced:  # these have no initials, and a few family names serve most people
        # BibTeX takes the last word for the family's, and a page prints the two as one.
        if one.whole == other.turned or other.whole == one.turned:
            return True
        return one.family_words | one.given_words == other.family_words | other.given_words
    if one.family == other.family or _is_misspelt(one.family, other.family):
        return not one.initials or not other.initials or bool(one.initials & other.initials)
    # Half of a double name, or the given name taken for the family's.
    return bool(one.family_words & (other.family_words | other.given_words) or other.family_words & one.given_words)


def _is_misspelt(one: str, other: str) -> bool:
    longest = max(len(one), len(other))
    return longest > 4 and OSA.distance(one, other) <= (1 if longest < 8 else 2)
