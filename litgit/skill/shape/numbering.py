"""The number in a chapter's heading, in the ways that books write it."""

import re
from collections.abc import Sequence

from litgit.text.divisions import CHAPTER_WORDS, CJK_CHAPTER, CJK_PART, PART_WORDS
from litgit.text.numerals import roman_value

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth",
    "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    *(
        " ".join(
            f"{stem}{ending}" for stem in "erst zweit dritt viert fünft sechst siebt acht neunt zehnt elft".split()
        )
        for ending in ("es", "er")
    ),
    "premier deux trois quatre cinq six sept huit neuf dix onze douze",
    "uno dos tres cuatro cinco seis siete ocho nueve diez",
    "primero segundo tercero cuarto quinto sexto séptimo octavo noveno décimo",
    "primo secondo terzo quarto quinto sesto settimo ottavo nono decimo",
    "первая вторая третья четвертая пятая шестая седьмая восьмая девятая десятая",
)
_WORDS = {word: number for words in _UNITS for number, word in enumerate(words.split(), 1)}
_TENS = {word: 10 * number for number, word in enumerate("twenty thirty forty fifty sixty seventy".split(), 2)}
_CJK_DIGITS = {**dict(zip("〇一二三四五六七八九", range(10), strict=True)), "零": 0, "两": 2, "兩": 2}
_CJK_POWERS = {"十": 10, "百": 100, "千": 1000}

_ROMAN = r"(?-i:(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3}))"
_WORDED = rf"(?:{'|'.join(_TENS)})(?:[- ]?(?:{'|'.join(_UNITS[0].split()[:9])}))?|{'|'.join(_WORDS)}"
_NUMBER = rf"(\d{{1,3}}|{_ROMAN}|{_WORDED})(?<=\w)(?![\w’']|[.,]\d)"
_CJK_NUMBER = rf"[第제] ?([\d{''.join([*_CJK_DIGITS, *_CJK_POWERS])}]{{1,7}}) ?"
_CHAPTER_WORDS = "|".join(word for word in CHAPTER_WORDS.split("|") if not re.match("ap|an", word))


def _division(words: str, characters: str) -> re.Pattern[str]:
    forms = (
        rf"(?:{words})\s*(?<![a-z])(?:the )?{_NUMBER}",
        rf"{_NUMBER}\.? (?:{words})(?:$|[.:])",
        _CJK_NUMBER + characters,
    )
    return re.compile("|".join(forms), re.IGNORECASE)


_CHAPTER = _division(rf"{_CHAPTER_WORDS}|chap\.|ch\.?|lesson", CJK_CHAPTER)
_PART = _division(PART_WORDS, CJK_PART)
_BARE = re.compile(rf"§? ?(\d{{1,3}})(?:\.(?!\d)|[\s:)、]|$)|({_ROMAN})(?<=\w)(?:[.:)\s]|$)")


_LABEL = re.compile(rf"(?:(?:{_CHAPTER_WORDS})\s+)?{_NUMBER}\W*|{_CJK_NUMBER}{CJK_CHAPTER}", re.IGNORECASE)


def chapter_number(title: str) -> int | None:
    """Of `Chapter 3`, `CHAPTER III.`, `Drittes Kapitel`, `第三章` or `บทที่ ๓`."""
    return _number_in(_CHAPTER.match(title))


def part_number(title: str) -> int | None:
    return _number_in(_PART.match(title))


def leading_number(title: str) -> int | None:
    """Also of `3 Methods` and `III. Methods`, but not of `3.1 Samples`."""
    return _number_in(_CHAPTER.match(title) or _BARE.match(title) or _LABEL.fullmatch(title.partition(":")[0]))


def is_label(title: str) -> bool:
    """`Chapter 3`, `THREE` or `3`, and no more."""
    return bool(_LABEL.fullmatch(title))


def rising_run(numbers: Sequence[int], weights: Sequence[int]) -> list[int]:
    """The places of the longest rising run; of equals, the heaviest, which a table of contents is not."""
    best: dict[int, tuple[int, int, int]] = {}  # by the last number: length, weight and last place
    before: list[int] = []
    for place, (number, weight) in enumerate(zip(numbers, weights, strict=True)):
        length, total, last = max((run for end, run in best.items() if end < number), default=(0, 0, -1))
        before.append(last)
        best[number] = max(best.get(number, (0, 0, -1)), (length + 1, total + weight, place))
    places = [max(best.values(), default=(0, 0, -1))[2]]
    while places[-1] >= 0:
        places.append(before[places[-1]])
    return places[-2::-1]


def _number_in(found: re.Match[str] | None) -> int | None:
    written = next(filter(None, found.groups()), "") if found else ""
    if not written:
        return None
    if written.isdecimal():
        return int(written)
    if set(written) <= set("IVXLC"):
        return roman_value(written)
    if written[0] in _CJK_DIGITS or written[0] in _CJK_POWERS or written[0].isdecimal():
        return _cjk(written)
    return sum(_TENS.get(word) or _WORDS.get(word, 0) for word in re.split("(?<=ty)[- ]?", written.lower()))


def _cjk(written: str) -> int:
    total = digits = 0
    for character in written:
        if character in _CJK_POWERS:
            total, digits = total + (digits or 1) * _CJK_POWERS[character], 0
        else:
            digits = 10 * digits + (int(character) if character.isdecimal() else _CJK_DIGITS[character])
    return total + digits
