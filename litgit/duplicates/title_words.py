"""A title as its words, without what databases add to it."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from litgit.bibliography.entry import UNTITLED
from litgit.duplicates.spellings import unmangled
from litgit.text.folding import fold
from litgit.text.numerals import roman_numeral

_LONGEST = 1000  # characters. More is an abstract in the wrong field
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi "
    "chi psi omega"
).split()
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_NAMES, strict=True))
_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    "erster zweiter dritter vierter",
    "erste zweite dritte vierte",
    "premiere deuxieme troisieme quatrieme",
    "primera segunda tercera cuarta",
    "первая вторая третья четвертая",
    "一 二 三 四 五 六 七 八 九 十",
)
_NUMERALS = {
    **{roman_numeral(value): str(value) for value in range(1, 40)},
    **{word: str(value) for series in _COUNTING for value, word in enumerate(series.split(), 1)},
}
_TENS = {
    word: value * 10
    for value, stem in enumerate("twent thirt fort fift sixt sevent eight ninet".split(), 2)
    for word in (f"{stem}y", f"{stem}ieth")
}
_UNITS = {word: value for series in _COUNTING[:2] for value, word in enumerate(series.split()[:9], 1)}
ARTICLES = tuple("the a an der die das le la les el los las il".split())
# As a catalogue files it: "Origin of tides, The".
_ARTICLE_BEHIND = re.compile(rf"^([^:]+), ({'|'.join(ARTICLES)})(?=\.?$| ?:)")
# A meeting's number for an abstract. Others, such as "P53", cannot be told from a gene's name.
_ABSTRACT_CODE = re.compile(
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun|op|ab|pos?)-?\d{4}|(?:abstract|poster) [a-z]{0,3}-?\d+)[:.]? (?=\S+ \S+ )"
)
_EDITION = re.compile(
    r"(?:[,.:;] ?| ?[(\[]| )(\d{1,2})?(?(1)(?:st|nd|rd|th|e|\.)?|(\w+)) (?:ed|edn|[eé]dition|éd|aufl|auflage|edición)"
    r"\.?[)\]]?\.?$",
    re.IGNORECASE,
)
_SIGN_FORMS = [
    (re.compile(pattern), sign)
    for pattern, sign in (
        (r"--?>", "→"),
        (r"\+/[-−]", "±"),
        (r"[≥⩾]|> ?(?:or ?|/)?=", ">"),
        (r"[≤⩽]|< ?(?:or ?|/)?=", "<"),
        ("♯", "#"),
        (r"(?<=\()[-–](?=\))|(?<=\b\w)-(?= (?!and |or |to ))|(?<= )-(?=\d)", "−"),
        (r"(?<=\w\w)−(?=\w)", "-"),
    )
]
_ANY_SIGN = re.compile("[-+#*<>±→−♭♯≥⩾≤⩽\u0304\u0305]")
_SIGN = re.compile(r"(\w?)[ ()^{]{0,3}(\++|[#<>±→−♭\u0304\u0305]|\*(?!$))")
_LANGUAGES = (
    "arabic bulgarian chinese croatian czech danish dutch english finnish french german greek hebrew hungarian "
    "icelandic italian japanese korean lithuanian norwegian persian polish portuguese romanian russian serbian slovak "
    "slovene slovenian spanish swedish thai turkish ukrainian"
).replace(" ", "|")
# What follows such a note is more notes, or the title in its own language.
_NOTE = re.compile(
    rf"[\[(](?:article )?(?:in )?(?:{_LANGUAGES})(?:, ?\w+)*[\])]"
    r"|\[(?:review|letter|editorial|abstract|news|comment|see comments?|corrected|references|\d+ refs?"
    r"|electronic resource|in process citation)\]|\[\d{1,2}\]\W*$"
    r"|[\[(](?:published )?(?:erratum|correction) appears|[\[(](?:erratum|retraction|update|comment|reprint) in\b"
    r"|\[(?:republished|reprinted) |\(retracted article|\((?:structured|provisional) abstract\)|\(review\)\W*$"
    r"|\(author'?s transl\)|\[with consumer summary\]|\[abstract no\b"
)
_STATUS = re.compile(r"^\W*(?:retracted|withdrawn)(?: article| chapter)? ?[:\]]")
_TAG = re.compile(r"</?(?:i|b|em|su[bp]|inf|scp?|span)(?: [^<>]*)?>")
_NUMBER_DRESS = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|(?<=\d),(?=\d{3}\b)")
_DECIMAL_SIGN = re.compile(r"(?<=\d)[,·](?=\d)")
_SHORT_SPAN = re.compile(r"\b(19|20)(\d\d)[-–/](\d\d)\b")
_BREAK = re.compile(r"[:;?!(\[—。：]|\.(?!\d)|\s[-–]|[-–]\s|--")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_SPACED = rf"[^\s\x00-@\[-`{{-\x7f\u2000-\u206f\u3000-\u303f\d{_UNSPACED}α-ω]"
_WORD = re.compile(rf"\d+(?:\.\d+)*|[{_UNSPACED}]|[α-ω]+|{_SPACED}+")
_PLACEHOLDERS = frozenset({fold(UNTITLED), "", "untitled", "notavailable", "notitleavailable", "na", "unknown"})


class Title(NamedTuple):
    key: str  # folded whole; empty for a placeholder
    words: tuple[str, ...]  # folded, with numerals as digits and Greek letters by name
    breaks: tuple[int, ...]  # how many words stand before each place where a subtitle could start
    text: str  # in lower case, with its punctuation
    signs: tuple[str, ...] = ()  # those that folding drops, each after the letter before it: C++, W⁻, <65


@lru_cache(maxsize=1 << 12)
def parse_title(written: str) -> Title:
    text = _without_notes(written[:_LONGEST])
    key, breaks = "", []
    words: list[str] = []
    for part in _BREAK.split(text):
        folded = list(filter(None, map(_folded, _WORD.findall(part))))
        key += "".join(folded)
        words += _with_digits(folded)
        breaks.append(len(words))
    if key in _PLACEHOLDERS:
        return Title("", (), (), "")
    return Title(key, tuple(words), tuple(sorted(set(breaks) - {0, len(words)})), text, _signs(text))


def split_edition(written: str) -> tuple[str, str]:
    """A book's title, and the edition that it ends in, if that is a number."""
    found = _EDITION.search(written, max(1, len(written) - 40))
    number = found and (found[1] or _NUMERALS.get(fold(found[2])))
    return (written[: found.start()], number) if found and number else (written, "")


def _with_digits(words: list[str]) -> list[str]:
    found: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if before in _TENS and word in _UNITS:
            found[-1] = str(_TENS[before] + _UNITS[word])
        else:
            found.append(str(_TENS.get(word) or _NUMERALS.get(word, word)))
    return found


def _signs(text: str) -> tuple[str, ...]:
    if not _ANY_SIGN.search(text):
        return ()
    for pattern, sign in _SIGN_FORMS:
        text = pattern.sub(sign, text)
    return tuple((letter or " ") + sign for letter, sign in _SIGN.findall(text))


def _without_notes(written: str) -> str:
    text = unicodedata.normalize("NFKC", html.unescape(unmangled(written))).lower()
    text = _STATUS.sub("", _TAG.sub("", " ".join(text.split())))
    if note := _NOTE.search(text, 1):
        text = text[: note.start()]
    text = _ARTICLE_BEHIND.sub(r"\2 \1", _ABSTRACT_CODE.sub("", text.strip()))
    text = re.sub(r"(?<=[<>]) ?or ?=", "=", text)
    text = _SHORT_SPAN.sub(r"\1\2-\1\3", _NUMBER_DRESS.sub("", text))
    return re.sub("['’]", "", _DECIMAL_SIGN.sub(".", text)).replace("&", " and ").strip()


@lru_cache(maxsize=1 << 16)
def _folded(word: str) -> str:
    if word[0].isdecimal():
        return ".".join(map(fold, word.split(".")))
    return GREEK.get(word) or fold(word)
