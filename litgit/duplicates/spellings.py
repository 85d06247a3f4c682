"""Whether two spellings are one word's. There is no dictionary, so a slip is never proof: "nitrate", "nitrite"."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

_OPPOSED_STARTS = ({"micr", "macr"}, {"abdu", "addu"}, {"hype", "hypo"}, {"inte", "intr"}, {"endo", "ecto"})
_NEGATIONS = ("a", "an", "ab", "in", "im", "ir", "un", "non", "de", "re", "fe")
_LONG_WORD = 7  # letters
# Each leaves short words alone, so that "four" is not "for", nor "filled" "filed".
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"[ao]e(?=[a-z]{3}|a$)|(?<=[a-z]{3})[ao]e(?=[a-z]{2})", "e"),
        (r"(?<=[a-z]{2})our", "or"),
        (r"(?<=[a-z]{3}[iy])s(?=e|ing|ation|abl)", "z"),
        (r"(?<=[a-z]{2}[tb])re(?=s?$)", "er"),
        (r"(?<=[a-z]{4})ll(?=ed|ing|er|or|ment)", "l"),
        (r"(?<=gram)me|(?<=log)ue|(?<=ag)e(?=ing)|(?<=dg)e(?=ment)|(?<=alumin)i(?=um)|(?<=mo)u(?=ld)", ""),
        (r"(?:(?<=defen)|(?<=offen)|(?<=licen)|(?<=practi))[cz](?=e)", "s"),
        ("centred", "centered"),
        ("sulph", "sulf"),
        ("leuc(?=o)", "leuk"),
        ("artefact", "artifact"),
        ("^grey", "gray"),
    )
]
_SPELT_OUT = str.maketrans(dict(zip("äöüøåÄÖÜØÅ", "ae oe ue oe aa Ae Oe Ue Oe Aa".split(), strict=True)))
_MISREAD = re.compile("[Â-ßâ][^\x00-\x7f]{1,2}")


@lru_cache(maxsize=1 << 16)
def americanised(word: str) -> str:
    for pattern, american in _BRITISH:
        word = pattern.sub(american, word)
    return word


def without_umlauts(text: str) -> str:
    """As a database writes them that has only ASCII."""
    return text.translate(_SPELT_OUT)


def unmangled(text: str) -> str:
    """With the letters put back whose UTF-8 was read as Windows-1252: `Ã¼` for `ü`."""
    if text.isascii() or not _MISREAD.search(text):
        return text
    try:
        return b"".join(c.encode("latin-1" if c <= "ÿ" else "cp1252") for c in text).decode()
    except UnicodeError:
        return text


def is_typo(one: str, other: str, slips: int = 1) -> bool:
    """Two slips make another word too often to be the default: "Austria" and "Australia"."""
    short, long = sorted((one, other), key=len)
    if one == other or len(short) < 3:
        return one == other
    if americanised(one.removesuffix("s")) == americanised(other.removesuffix("s")):
        return True
    if any(long == start + short for start in _NEGATIONS) or (len(short) < _LONG_WORD and one[0] != other[0]):
        return False
    if {one[:4], other[:4]} in _OPPOSED_STARTS:
        return False
    return len(long) > 3 and OSA.distance(one, other) <= slips


def may_be_two_words(one: str, other: str) -> bool:
    """A letter lost or moved inside a long word leaves no word. A replaced one often does, as does a new first one."""
    short, long = sorted((americanised(one), americanised(other)), key=len)
    if long in (short, f"{short}s"):
        return False
    is_lost_or_moved = OSA.distance(short, long) == 1 and (len(short) < len(long) or sorted(short) == sorted(long))
    return not (is_lost_or_moved and len(long) >= _LONG_WORD and short[0] == long[0])
