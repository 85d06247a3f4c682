"""Whether two titles are one work's."""

from collections import Counter
from enum import IntEnum
from typing import NamedTuple

from litgit.duplicates.notices import CORRECTION, corrected_title, notices_in
from litgit.duplicates.spellings import is_typo
from litgit.duplicates.title_words import GREEK, Title, parse_title

SMALL_WORDS = frozenset("a an the of and in on for to with by at s der die das le la les l el de".split())
_STOCK_WORDS = SMALL_WORDS | frozenset(
    "abstract abstracts acknowledgements acknowledgments afterword announcement announcements annual appendix author "
    "authors back bibliography board book books brief calendar case chapter closing comment commentary comments "
    "concluding conclusion conclusions conference contents correction corrections correspondence corrigendum cover "
    "discussion editor editorial editorials editors einleitung epilogue errata erratum foreword from front general "
    "glossary guest highlights index information introduction introduccion invited issue letter letters matter "
    "meeting memoriam message methods news note notes obituary opening oral overview papers part poster posters "
    "preface presentations president presidents proceedings prologue received references remarks replies reply "
    "report reports research respond response results review reviews section session special summary table this "
    "update vorwort welcome введение предисловие 前 言 序 论 論 绪".split()
)
_LETTERS = frozenset({*"abcdefghijklmnopqrstuvwxyz上中下", *GREEK.values()})
_DIVISIONS = {
    **dict.fromkeys("part parts pt teil partie parte часть".split(), "part"),
    **dict.fromkeys("volume vol band bd tome tomo том".split(), "volume"),
    **dict.fromkeys("edition ed edn auflage aufl edicion издание 版".split(), "edition"),
}
_OPPOSED_SIGNS = ({"+", "−"}, {"+", "#"}, {"<", ">"}, {"#", "♭"})
DENIALS = frozenset({"no", "not", "non", "without", "anti", "pre", "post"})
CUT_BY_A_DATABASE = 100  # letters


class Likeness(IntEnum):
    UNLIKE = 0
    LOOSE = 1  # most words are shared, as in two translations
    CLOSE = 2  # a word or two are replaced
    GARBLED = 3  # a word or two are missing or badly misspelt
    SUBTITLE = 4  # one stops where the other goes on to a subtitle
    SPELLING = 5
    SAME = 6


class Distinction(NamedTuple):
    reason: str
    is_firm: bool  # if not, one title only lacks a number, which a database may have dropped


def tell_apart(one: str, other: str) -> str | None:
    """Why two similar titles are those of different works, if their wording shows it."""
    found = distinction(parse_title(one), parse_title(other))
    return found.reason if found else None


def titles_agree(one: str, other: str) -> bool:
    """Whether two titles that already share a DOI or a citation key are one work's."""
    first, second = parse_title(one), parse_title(other)
    return likeness(first, second) >= Likeness.SUBTITLE and not distinction(first, second)


def is_generic(title: Title) -> bool:
    """Whether any number of works bear it, as with "Editorial" or "Letter to the editor"."""
    return all(word in _STOCK_WORDS or word.isdecimal() for word in title.words)


def marks(title: Title) -> tuple[str, ...]:
    """All in a title that could tell it from one that is spelt nearly alike."""
    return (*notices_in(title.text), *title.signs, *(word for word in title.words if _is_label(word)))


def distinction(one: Title, other: Title) -> Distinction | None:
    if not one.key or not other.key:
        return None
    if found := _signs_differ(one, other):
        return found
    if one.key == other.key:
        return None
    if notices := sorted(set(notices_in(one.text)) ^ set(notices_in(other.text))):
        return Distinction(f"only one is {notices[0]}", True)
    if correct_one_work(one, other):
        return None
    ours, theirs = _divisions(one), _divisions(other)
    for name in sorted(ours.keys() & theirs.keys()):
        if ours[name] != theirs[name]:
            return Distinction(f"one is {name} {ours[name].upper()}, the other {name} {theirs[name].upper()}", True)
    if found := _labels_differ(one, other):
        return found
    lone = sorted(name for name in ours.keys() ^ theirs.keys() if not _has_both(one, other, (ours | theirs)[name]))
    return Distinction(f"only one is {lone[0]} {(ours | theirs)[lone[0]].upper()}", False) if lone else None


def likeness(one: Title, other: Title) -> Likeness:
    if not one.key or not other.key:
        return Likeness.UNLIKE
    if one.key == other.key or one.words == other.words:
        return Likeness.SAME if one.signs == other.signs else Likeness.SPELLING
    from rapidfuzz.fuzz import ratio

    similarity = ratio(one.key, other.key)
    if similarity >= 70 and _spelt_alike(one.words, other.words):
        return Likeness.SPELLING
    short, long = sorted((one, other), key=lambda title: len(title.key))
    if _lacks_subtitle(short, long) or correct_one_work(one, other):
        return Likeness.SUBTITLE
    ours, theirs = set(short.words) - SMALL_WORDS, set(long.words) - SMALL_WORDS
    if similarity >= 88 or (len(ours) >= 4 and short.key in long.key):
        is_garbled = all(_is_garbled(*change) for change in changes(one.words, other.words))
        return Likeness.GARBLED if is_garbled else Likeness.CLOSE
    return Likeness.LOOSE if similarity >= 75 or len(ours & theirs) > max(2, len(ours) / 2) else Likeness.UNLIKE


def _signs_differ(one: Title, other: Title) -> Distinction | None:
    """A database may lose a sign, but does not put another in its place."""
    for ours, theirs in zip(one.signs, other.signs, strict=True) if len(one.signs) == len(other.signs) else ():
        if ours[0] == theirs[0] and {ours[1], theirs[1]} in _OPPOSED_SIGNS:
            return Distinction(f"one has {ours[1:]} where the other has {theirs[1:]}", True)
    return None


def _is_label(word: str) -> bool:
    return word[0].isdecimal() or word in _LETTERS


def _has_both(one: Title, other: Title, word: str) -> bool:
    return word in one.words and word in other.words


def _divisions(title: Title) -> dict[str, str]:
    """As in `{"part": "2"}`."""
    found = {}
    for at, word in enumerate(title.words):
        if name := _DIVISIONS.get(word):
            before, after = title.words[max(0, at - 1) : at], title.words[at + 1 : at + 2]
            beside = (*before, *after) if name == "edition" else after
            if label := next((w for w in beside if _is_label(w) or w in ("revised", "new", "expanded")), None):
                found[name] = label
    return found


def _labels_differ(one: Title, other: Title) -> Distinction | None:
    """Numbers and letters that name one of a series: "Report 2019", "Hepatitis B", "Lattices II"."""
    ours, theirs = Counter(one.words), Counter(other.words)
    only_ours, only_theirs = list(ours - theirs), list(theirs - ours)
    numbers = [[word for word in only if word[0].isdecimal()] for only in (only_ours, only_theirs)]
    if all(numbers):
        return Distinction(f"one has the number {numbers[0][0]}, the other {numbers[1][0]}", True)
    for left, right in changes(one.words, other.words):
        if len(left) == len(right) == 1 and all(map(_is_label, left + right)) and not is_initial(left[0], right[0]):
            return Distinction(f"one has {left[0].upper()} where the other has {right[0].upper()}", True)
    rest = [word for word in only_ours + only_theirs if word not in SMALL_WORDS]
    if any(numbers) and all(word[0].isdecimal() for word in rest):
        return Distinction(f"only one has the number {rest[0]}", False)
    short, long = sorted((one, other), key=lambda title: len(title.words))
    end = len(short.words)
    if any(numbers) and long.words[:end] == short.words and end + 1 in long.breaks and _is_label(long.words[end]):
        return Distinction(f"only one is part {long.words[end].upper()}", False)
    return None


def is_initial(one: str, other: str) -> bool:
    """`TNF-a` for `TNF-alpha`."""
    short, long = sorted((one, other), key=len)
    return long in _LETTERS and short == long[0]


def changes(one: tuple[str, ...], other: tuple[str, ...]) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The stretches in which the two differ."""
    from rapidfuzz.distance import Indel

    found, left, right = [], 0, 0
    for block in Indel.editops(one, other).as_matching_blocks():
        if (block.a, block.b) != (left, right):
            found.append((one[left : block.a], other[right : block.b]))
        left, right = block.a + block.size, block.b + block.size
    return found


def _spelt_alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return all(_is_slip(left, right) for left, right in changes(one, other))


def _is_slip(left: tuple[str, ...], right: tuple[str, ...]) -> bool:
    kept = [[word for word in words if word not in SMALL_WORDS and word != "part"] for words in (left, right)]
    if is_typo("".join(left), "".join(right)) or is_typo("".join(kept[0]), "".join(kept[1])):
        return True
    if len(left) == len(right) == 1:
        return is_initial(left[0], right[0])
    return len(kept[0]) == len(kept[1]) and all(map(is_typo, *kept))


def _is_garbled(left: tuple[str, ...], right: tuple[str, ...]) -> bool:
    if not left or not right:
        return DENIALS.isdisjoint(left + right)
    one, other = "".join(left), "".join(right)
    return _is_slip(left, right) or (
        min(len(one), len(other)) > 5 and one[0] == other[0] and is_typo(one, other, slips=2)
    )


def correct_one_work(one: Title, other: Title) -> bool:
    """Each database has its own way to head an erratum, and to cite the work at its end."""
    if not all(CORRECTION in notices_in(title.text) for title in (one, other)):
        return False
    ours, theirs = (parse_title(corrected_title(title.text)) for title in (one, other))
    return len(ours.words) > 3 and _spelt_alike(ours.words, theirs.words)


def _lacks_subtitle(short: Title, long: Title) -> bool:
    is_cut = len(short.key) >= CUT_BY_A_DATABASE or (short.text.endswith("...") and len(short.words) > 3)
    if is_cut and long.key.startswith(short.key):
        return True
    # A journal's heading for the section may stand before the title, too.
    if len(short.words) >= 5 and any(long.words[start:] == short.words for start in long.breaks):
        return True
    ends = [end for end in long.breaks if abs(end - len(short.words)) <= 2]
    return any(_spelt_alike(short.words, long.words[:end]) for end in ends)
