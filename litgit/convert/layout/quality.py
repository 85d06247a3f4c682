"""How far a text that came from OCR can be trusted. No word list is used, so any language is judged alike."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from litgit.convert.document import Quality
from litgit.convert.layout.model import Sheet
from litgit.text.sentences import UNSPACED

# Tesseract's confidence in a page's words, out of 100, below which the page is doubtful.
FAIR_CONFIDENCE = 80.0
# Just above that, one word in six is still wrong: too many for a whole document.
_FAIR_MEAN_CONFIDENCE = 84.0

_MOST_MALFORMED = 0.07
_FEWEST_WORDS = 20
_JUDGED_ROWS = 24
# Shares of the document's text.
_LEAST_RECOGNISED = 0.1
_MOST_DOUBTFUL = 1 / 3

_PUNCTUATION = ".,;:!?¿¡()[]\"'‘’“”„«»‹›*†-–—\xad।،؛؟"
_WITHIN_WORDS = re.compile("[-–—'’/\xad\u2010]")
_LETTER = r"[^\W\d_]"
_STRAY_SIGN = re.compile(
    rf"[~^\\|■•¬£€$#%&<>{{}}«»\ufffd]|{_LETTER}[\d;:!?,*\"]+{_LETTER}{{2}}|{_LETTER}{{2}}[\d;:!?*\"]+{_LETTER}"
)
_MIXED_ALPHABETS = re.compile("[a-z][а-я]|[а-я][a-z]")
_LONGEST_WORD = 32
_STEM = re.compile("([a-zß-\u024fά-\u04ff]{4})[a-zß-\u024fά-\u04ff]*")
_FEWEST_STEMS, _MOST_STEMS = 120, 150
_LEAST_REPEATED = 0.09


class Verdict(NamedTuple):
    quality: Quality
    doubtful_pages: tuple[int, ...]


def judge(sheets: Sequence[Sheet], confidences: Mapping[int, float]) -> Verdict:
    """The verdict on the sheets. `confidences` has tesseract's for the pages that litgit read by OCR itself."""
    recognised = [sheet for sheet in sheets if sheet.recognised and sheet.rows]
    if not recognised:
        return Verdict("ok", ())
    doubtful = [sheet for sheet in recognised if _is_doubtful(sheet, confidences.get(sheet.number))]
    whole = _length(sheets)
    ours = [sheet for sheet in recognised if sheet.number in confidences]
    margin = sum((confidences[sheet.number] - _FAIR_MEAN_CONFIDENCE) * _length([sheet]) for sheet in ours)
    quality: Quality = "ocr-fair"
    if _length(doubtful) > _MOST_DOUBTFUL * whole or (margin < 0 and 2 * _length(ours) > whole):
        quality = "ocr-poor"
    elif _length(recognised) < _LEAST_RECOGNISED * whole:
        quality = "ok"
    return Verdict(quality, tuple(sheet.number for sheet in doubtful))


def malformed_share(text: str) -> float:
    """The share of the words that are shaped as no language shapes its own. Too few to judge by give 0."""
    tokens = [token.strip(_PUNCTUATION) for token in text.split()]
    words = [token for token in tokens if len(token) > 2 and 2 * sum(map(str.isalpha, token)) > len(token)]
    if len(words) < _FEWEST_WORDS:
        return 0.0
    return (sum(map(_is_malformed, words)) + _scattered(tokens)) / len(words)


def _length(sheets: Sequence[Sheet]) -> int:
    return sum(len(row.text) for sheet in sheets for row in sheet.rows)


def _is_doubtful(sheet: Sheet, confidence: float | None) -> bool:
    if confidence is not None:
        return confidence < FAIR_CONFIDENCE
    sample = sheet.rows[:: 1 + len(sheet.rows) // (2 * _JUDGED_ROWS)]
    text = " ".join([row.text for row in sample])
    return malformed_share(text) > _MOST_MALFORMED or _never_repeats(text)


def _never_repeats(text: str) -> bool:
    """Whether hardly two words begin alike. Modern OCR misreads letters as letters, but seldom twice the same way."""
    stems = _STEM.findall(text.lower())[:_MOST_STEMS]
    return len(stems) >= _FEWEST_STEMS and len(set(stems)) > (1 - _LEAST_REPEATED) * len(stems)


def _is_malformed(word: str) -> bool:
    if word.isascii() and word.isalpha() and word[1:].islower():
        return len(word) > _LONGEST_WORD
    if UNSPACED.search(word) or "://" in word or "@" in word:
        return False
    if _STRAY_SIGN.search(word) or _MIXED_ALPHABETS.search(word):
        return True
    return any(map(_has_stray_capital, _WITHIN_WORDS.split(word)))


def _has_stray_capital(part: str) -> bool:
    """Whether the case changes as in `tHe` or `whicH`, and not as in `McKay`, `mRNA` or `PDFs`."""
    cases = "".join("A" if letter.isupper() else "a" for letter in part if letter.isupper() or letter.islower())
    return "aA" in cases and not re.fullmatch("(?:Aa+)+|A?aAA+a?", cases)


def _scattered(tokens: Sequence[str]) -> int:
    """How many words have fallen apart into single letters, going by the runs of them."""
    marks = "".join(["x" if len(token) == 1 and token.islower() else " " for token in tokens])
    return sum(len(run) // 4 for run in marks.split())
