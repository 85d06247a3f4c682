"""Numbers that run over several words, which a quote must take whole or leave out whole."""

import re

from litgit.claims.matching.spelling import MINUS

_SCALES = (
    "hundreds? thousands? [mb]illions? trillions? dozens? lakhs? crores? milliards? bn mn"
    " hundert tausend millionen milliarden? mille mil millones millón milhões milhão milion[ei] miliard[oi] miljoen"
    " miljard тысяч[аи]? миллион(?:а|ов)? миллиард(?:а|ов)? млн млрд"
)
_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve (?:thir|four|fif|six|seven|eigh|nine)teen"
    " (?:twen|thir|for|fif|six|seven|eigh|nine)ty half twice thrice"
    " zwei drei vier fünf zehn deux trois quatre cinq dix tres cuatro cinco diez два две три четыре пять десять"
)
_FRACTIONS = "halves thirds? quarters? fifths? tenths? hundredths? thousandths?"
# Only symbols that are no words, in their own case.
_UNITS = (
    "°[CFK]? º[CF] [℃℉Å] [kmμnc]m [kmμn]g [mμd][lL] [mμn]s [kMGTmμ](?:W|Wh|V|J|Pa) [kMG]?Hz [kMG]?eV m?mol pp[mb] dB"
)
_SCALE, _COUNT, _FRACTION, _UNIT = ("|".join(words.split()) for words in (_SCALES, _COUNTS, _FRACTIONS, _UNITS))

SCALE_WORD = re.compile(rf"\b(?:{_SCALE})\b", re.IGNORECASE)
NUMBER_WORD = re.compile(rf"\b(?:{_SCALE}|{_COUNT}|{_FRACTION}|per ?cent)(?:fold)?\b", re.IGNORECASE)
# Each finds two neighbouring parts of one quantity, as its first group. They may overlap.
_JOINTS = [
    re.compile(rf"(?=({joint}))")
    for joint in (
        rf"(?i:(?:\d|\b(?:{_COUNT}|{_SCALE})) (?:{_SCALE}|per ?cent)\b)",
        rf"(?i:\b(?:{_COUNT}) (?:{_FRACTION})\b|\b(?:half|quarter of) a (?:{_SCALE})\b|\b(?:minus|negative) \d)",
        rf"(?i:\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:hundred|thousand)(?: and)?) (?:{_COUNT})\b)",
        rf"\d ?(?:[×±∓]|\+/[-{MINUS}—]|\\(?:times|pm|cdot)) ?\.?\d|\d ?[x*·⋅] ?10(?!\d)",
        rf"\d (?:{_UNIT})(?!\w)|\d (?:[¼-¾⅐-⅞]|\d[/⁄]\d)|[$€£¥] \d",
    )
]


def is_inside_a_quantity(text: str, at: int) -> bool:
    return any(found.start(1) < at < found.end(1) for joint in _JOINTS for found in joint.finditer(text))
