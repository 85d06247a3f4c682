"""From words as they are written to the terms that are indexed and asked for."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from litgit.text.folding import FOLDING_VERSION, fold
from litgit.text.markers import without_markers

if TYPE_CHECKING:
    from tantivy import TextAnalyzer

# Part of every cache of terms. Raise the number whenever a text would give other terms.
ANALYSIS_VERSION = f"1/{FOLDING_VERSION}"

_STOP_WORDS = frozenset(
    "a also an and any are as at be been being but by can could did do does for from had has have how if in into is "
    "it its may might no nor not of on or our should so such than that the their them then there these they this "
    "those to was we were what when where whether which while who whom whose why will with would".split()
)
_GREEK_NAMES = dict(
    zip(
        "αβγδεζηθικλμνξοπρστυφχψω",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon "
        "phi chi psi omega".split(),
        strict=True,
    )
)
_HYPHENS = "-‐‑\xad"
_FIRST_UNSPACED = "\u2e80"
_LONGEST_TERM = 48
_MOST_REMEMBERED = 500_000
_POSSESSIVE = re.compile(r"(?<=\w)['’ʼ][sS]\b")
_DECIMAL_POINT = re.compile(r"(?<=\d)[.·](?=\d)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_NOTE_MARK = re.compile(r"(?<=[^\W\d_]{4})(?=[⁰¹²³⁴⁵⁶⁷⁸⁹])")
_COMPOUND = re.compile(r"[^\s-]+(?:-[^\s-]+)*")
_NUMBER_OR_LETTERS = re.compile(r"[\d.]+|[^\d.]+")
_GREEK_OR_NOT = re.compile("[α-ω]+|[^α-ω]+")
_POINT = "\0"  # stands for a decimal point while other punctuation goes


def terms(text: str) -> list[str]:
    """Folded and stemmed, without stop words. A compound gives its parts and then the whole: `IL-6` is also `IL6`."""
    return " ".join(terms_by_line(without_markers(text).split("\n"))).split()


def terms_by_line(lines: Sequence[str]) -> list[str]:
    """Each line's terms, with spaces between them. A word that is broken at a line's end also counts as a whole."""
    found = []
    for line, following in pairwise([*lines, ""]):
        words = line.split()
        if words and words[-1][-1] in _HYPHENS and (rest := following.split(None, 1)):
            words.append(words[-1][:-1] + rest[0])
        found.append(" ".join(map(_REMEMBERED.__getitem__, words)))
    return found


def is_unspaced(character: str) -> bool:
    """Whether spaces do not show where its script's words end: Chinese, Japanese, Korean, Thai and its neighbours."""
    return character >= "\u0e00" and (
        character <= "\u0eff"
        or "\u1000" <= character <= "\u109f"
        or "\u1780" <= character <= "\u17ff"
        or "\uac00" <= character <= "\ud7a3"
        or count_unspaced(character) > 0
    )


def count_unspaced(text: str) -> int:
    """Its characters of Chinese and Japanese."""
    if text.isascii() or max(text) < _FIRST_UNSPACED:
        return 0
    from litgit.text.sentences import UNSPACED  # takes 5 ms to compile, which most searches are spared

    return len(UNSPACED.findall(text))


class _Remembered(dict[str, str]):
    """The terms of each run of characters between spaces. Most runs recur, so a text costs one look-up a word."""

    def __missing__(self, written: str) -> str:
        found = " ".join(term[:_LONGEST_TERM] for term in _analysed(written))
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(written) <= _LONGEST_TERM:
            self[written] = found
        return found


class _Separators(dict[int, str]):
    """A `str.translate` table that folds letters, and leaves a space or a hyphen for anything else."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in (_POINT, "й"):  # the Russian stemmer needs its breve
            kept = character.replace(_POINT, ".")
        elif category[0] in "LNM" or (category == "Cf" and character != "\u200b"):
            kept = fold(character)
        else:
            kept = "-" if character in _HYPHENS else " "
        self[code] = kept
        return kept


_REMEMBERED, _SEPARATORS = _Remembered(), _Separators()


def _analysed(written: str) -> Iterator[str]:
    if written.isascii() and written.isalpha():
        yield from _stems([written.lower()])
        return
    plain = unicodedata.normalize("NFKC", _NOTE_MARK.sub(" ", written.replace("™", " "))).lower()
    plain = _THOUSANDS.sub("", _POSSESSIVE.sub("", plain.replace(_POINT, " ")))
    plain = _DECIMAL_POINT.sub(_POINT, plain).translate(_SEPARATORS)
    for unspaced, characters in groupby(plain, is_unspaced):
        run = "".join(characters)
        if unspaced:
            # Pairs stand in for words, and single characters let a word of one be found.
            yield from run
            yield from map("".join, pairwise(run))
        else:
            for compound in _COMPOUND.findall(run):
                yield from _parts_and_whole(compound)


def _parts_and_whole(compound: str) -> list[str]:
    parts = [part for word in compound.split("-") for run in _NUMBER_OR_LETTERS.findall(word) for part in _spelt(run)]
    return _stems([*parts, "".join(parts)] if len(parts) > 1 else parts)


def _spelt(letters: str) -> list[str]:
    """A Greek letter that stands alone is a symbol, which others write by name: `TNFα` is `TNF-alpha`."""
    return [letters] if letters.isascii() else [_GREEK_NAMES.get(run, run) for run in _GREEK_OR_NOT.findall(letters)]


def _stems(words: list[str]) -> list[str]:
    return [stem for word in words if word not in _STOP_WORDS for stem in _stemmer(_language(word)).analyze(word)]


def _language(word: str) -> str:
    if "α" <= word[0] <= "ω":
        return "greek"
    return "russian" if "а" <= word[0] <= "я" else "english"


@cache
def _stemmer(language: str) -> "TextAnalyzer":
    from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

    return TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer(language)).build()
