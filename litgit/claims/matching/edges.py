"""Where a quote may start and stop, and when the case of its first letter is only the sentence's."""

import re
import unicodedata

from litgit.claims.matching.quantities import is_inside_a_quantity
from litgit.claims.matching.spelling import BREAK, DASH, HYPHEN, IS_UNSPACED, LINK, MINUS, OPERATOR, Spelling

_JOINERS = re.escape(f"{HYPHEN}{LINK}{BREAK}'/_&·⁄")
_NUMERALS = "〇零一二三四五六七八九十百千万萬亿億兆点點"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SIGNS = "-+±∓<>≤≥≈≠=~¬×√" + MINUS + OPERATOR
# Each matches, without taking a character, at a place that is inside one word, number or sign.
_INSIDE = re.compile(
    "|".join(
        [
            rf"(?<=[^\W_])(?=[{_JOINERS}][^\W_])|(?<=[^\W_][{_JOINERS}])(?=[^\W_])",
            rf"(?<=\d)(?=[.,:{DASH}×^]{MINUS}?\d)|(?<=\d[.,:{DASH}×^])(?={MINUS}?\d)|(?<=(?<![^\W\d])\.)(?=\d)",
            r"(?<=\w)(?=\.[a-z])|(?<=\w\.)(?=[a-z])|(?<=\b[A-Z])(?=\.[A-Z]\b)|(?<=\b[A-Z]\.)(?=[A-Z]\.)",
            rf"(?<={MINUS})|(?<=[{_SIGNS}$€£¥])(?=\.?\d)|(?<=[+±∓<>≤≥≈≠] )(?=\.?\d)|(?<=[¬√])",
            r"(?<=\d)(?= ?[%‰]|°)|(?<=\w)(?=[⁺⁻₊₋]|\+(?!\w)|[\^_]\{|\^\w)|(?<=[⁺⁻₊₋^])(?=\w)|(?<=[\^_]\{)",
            r"(?<=[<>=!~])(?=[<>=])",
            rf"(?<=[{_NUMERALS}])(?=[{_NUMERALS}])|(?<=\d)(?=[十百千万萬亿億])",
        ]
    )
)
# No clause ends with these words, so a spaced dash after one is the number's sign.
_SPACED_MINUS = re.compile(r"(?:\b(?:is|are|was|were|of|by|to|from|at|about|equals)|[=(<>≤≥≈]) +[-‐‑‒–] +\.?\d\Z")
EM_DASHES = "—―"
_GROUPED = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3}(?!\d))+")
_NOTE_MARK = re.compile(rf"(?<=[^\W\d{_RAISED}]{{4}})[{_RAISED}]+(?![\w⁺⁻])")
_WORD = re.compile(r"\w*")
_VOWEL = re.compile("[aeiouy]", re.IGNORECASE)


def is_edge(source: Spelling, at: int) -> bool:
    """Whether the text can be cut before this character without cutting a word, a number or its sign."""
    text = source.text
    left, right = at, at
    while left - 1 in source.optional:
        left -= 1
    while right in source.optional:
        right += 1
    if left == 0 or right >= len(text):
        return True
    before, after = text[left - 1], text[right]
    if unicodedata.category(after)[0] == "M":
        return False
    is_unspaced = IS_UNSPACED(before) or IS_UNSPACED(after)
    if _is_of_a_word(before) and _is_of_a_word(after) and not is_unspaced:
        return before_note_mark(source, at)
    if _SPACED_MINUS.search(source.written(right + text.startswith(".", right, len(text) - 1), 24)):
        return False
    near = _without_em_dashes(source, max(0, left - 24), left)
    joined = near + _without_em_dashes(source, right, right + 24)
    if any(group.start() < len(near) < group.end() for group in _GROUPED.finditer(joined)):
        return False
    return not _INSIDE.match(joined, len(near)) and not is_inside_a_quantity(joined, len(near))


def _without_em_dashes(source: Spelling, start: int, end: int) -> str:
    """One parts clauses, where any other dash between numbers makes a range."""
    characters = enumerate(source.text[start:end], start)
    return "".join(";" if c == DASH and source.written(at) in EM_DASHES else c for at, c in characters)


def before_note_mark(source: Spelling, at: int) -> bool:
    """Raised digits after a long word most often point to a note."""
    return bool(_NOTE_MARK.match(source.text, at))


def case_is_free(source: Spelling, at: int) -> bool:
    """Not in a unit or a symbol: mW, pH, Mg, 5 A, N."""
    is_spaced = at + 1 in source.optional
    word = "".join(c for place, c in enumerate(source.text[at : at + 24], at) if place not in source.optional)
    word = found[0] if (found := _WORD.match(word)) else ""
    if word[1:] != word[1:].lower() or any(map(str.isdigit, word)):
        return False
    if len(word) == 1 and not is_spaced:
        is_a_word = word.lower() in "aeiouyàéèôвиксуояаη" or source.text.startswith("'", at + 1)
        return is_a_word and not source.text[max(0, at - 2) : at].strip().isdigit()
    return len(word) > 3 or not word.isascii() or bool(_VOWEL.search(word))


def _is_of_a_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNM"
