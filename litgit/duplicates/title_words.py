"""A title as its words, without what databases add to it."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from litgit.bibliography.entry import UNTITLED
from litgit.text.folding import fold

_LONGEST = 1000  # characters. More is an abstract in the wrong field
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi "
    "chi psi omega"
).split()
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_NAMES, strict=True))
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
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
    **{"x" * (value // 10) + _ROMAN_UNITS[value % 10]: str(value) for value in range(1, 40)},
    **{word: str(value) for series in _COUNTING for value, word in enumerate(series.split(), 1)},
}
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
    r"|\(author'?s transl\)|\[with consumer summary\]"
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


@lru_cache(maxsize=1 << 12)
def parse_title(written: str) -> Title:
    text = _without_notes(written[:_LONGEST])
    folded: list[str] = []
    breaks = []
    for part in _BREAK.split(text):
        folded += filter(None, map(_folded, _WORD.findall(part)))
        breaks.append(len(folded))
    key = "".join(folded)
    if key in _PLACEHOLDERS:
        return Title("", (), (), "")
    words = tuple(_NUMERALS.get(word, word) for word in folded)
    return Title(key, words, tuple(sorted(set(breaks) - {0, len(words)})), text)


def _without_notes(written: str) -> str:
    text = unicodedata.normalize("NFKC", html.unescape(written)).lower()
    text = _STATUS.sub("", _TAG.sub("", " ".join(text.split())))
    if note := _NOTE.search(text, 1):
        text = text[: note.start()]
    text = _SHORT_SPAN.sub(r"\1\2-\1\3", _NUMBER_DRESS.sub("", text))
    return re.sub("['’]", "", _DECIMAL_SIGN.sub(".", text)).replace("&", " and ").strip()


@lru_cache(maxsize=1 << 16)
def _folded(word: str) -> str:
    if word[0].isdecimal():
        return ".".join(map(fold, word.split(".")))
    return GREEK.get(word) or fold(word)
