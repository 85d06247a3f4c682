"""Whether two names are one journal's or one book's."""

import re
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from litgit.text.folding import fold

Venue = frozenset[tuple[str, ...]]  # each name that it goes by, as its words

_UNSAID = frozenset(
    "a an the of and in on for de del della di du des la le der die das und fur et y e proceedings proc annual "
    "th st nd rd".split()
)
# "Stroke; a journal of cerebral circulation", "Zhongguo zhen jiu = Chinese acupuncture", "Trials [Electronic Resource]"
_ASIDE = re.compile(r"[:;=/(\[]| - |\.? ?conference(?=:)", re.IGNORECASE)
# Embase names the meeting after the journal that printed its abstracts.
_MEETING = re.compile(r"\. ?conference: ", re.IGNORECASE)
_SECTION = re.compile(r"\b(?:part|section|series|ser|sect)\b", re.IGNORECASE)


@lru_cache(maxsize=1 << 14)
def parse_venue(written: str) -> Venue:
    written = _SECTION.sub("", written[:300])
    names = [written, _ASIDE.split(written)[0], *written.split("=")[1:], *re.findall(r"\(([A-Z]{3,})\W*\d*\)", written)]
    names += _MEETING.split(written)[1:]
    return frozenset(filter(None, map(_words, names)))


def is_abbreviated(short: str, full: str) -> bool:
    """Word for word, or by its initials."""
    ours, theirs = _words(short), _words(full)
    if len(ours) == 1 and len(theirs) > 2:
        return _names_agree(ours, theirs)
    is_shorter = ours != theirs and len(ours) == len(theirs)
    return is_shorter and all(len(a) <= len(b) and _is_abbreviation(a, b) for a, b in zip(ours, theirs, strict=True))


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in map(fold, re.findall(r"[^\W\d]+", name)) if word and word not in _UNSAID)


def names_a_meeting(journal: str) -> bool:
    return _MEETING.search(journal) is not None


@lru_cache(maxsize=1 << 14)
def venues_agree(one: Venue, other: Venue) -> bool:
    return any(_names_agree(ours, theirs) for ours in one for theirs in other)


def _names_agree(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    if ratio("".join(one), "".join(other)) >= 95:
        return True
    short, long = sorted((one, other), key=len)
    if len(short) == 1 and len(long) > 2:
        return short[0] == "".join(word[0] for word in long)
    # "Brain" is not "Brain Injury", but a long name may go on to a subtitle or a society.
    if len(short) > 3 and " ".join(short) in " ".join(long):
        return True
    return (len(short) == len(long) or len(short) > 3) and all(map(_is_abbreviation, short, long))


def _is_abbreviation(one: str, other: str) -> bool:
    """`Neurol` for `Neurology`, and `Natl` for `National`."""
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    return long.startswith(short) or (len(short) < 6 and short[0] == long[0] and all(c in letters for c in short))
