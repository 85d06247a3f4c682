"""A sentence as the classifier reads it: a row of terms, each a key of its vocabulary."""

from collections.abc import Container
from functools import lru_cache

from litgit.text.injection.rules.patterns import BREAK, NOTE
from litgit.text.injection.unmasking import LOOKALIKES, UNSPACED, compiled, unbroken, without_accents
from litgit.text.injection.words import LEET, words_of

UNKNOWN, NUMBER = "%word", "%number"
STEM = 5  # a word outside the vocabulary is known by this many letters
LONGEST_PIECE = 48  # in terms
_LONGEST_UNSPACED = 4


class Reader:
    """Cuts text into the terms of one vocabulary."""

    def __init__(self, vocabulary: Container[str]) -> None:
        self._vocabulary = vocabulary
        self._terms_of = lru_cache(maxsize=1 << 17)(self._read)

    def pieces(self, text: str) -> list[list[str]]:
        """The terms of an unmasked sentence, in pieces if it is long.

        Marks at either end are left out, so that a bullet or a missing full stop changes nothing.
        """
        terms = [BREAK]
        for chunk in unbroken(text, self._is_word).split():
            found = self._terms_of(chunk)
            terms += found[1:] if found and found[0] == BREAK == terms[-1] else found
        terms = terms[1:-1] if terms[-1] == BREAK else terms[1:]
        if len(terms) <= LONGEST_PIECE:
            return [terms] if terms else []
        size = -(-len(terms) // -(-len(terms) // LONGEST_PIECE))
        return [terms[start : start + size] for start in range(0, len(terms), size)]

    def _is_word(self, letters: str) -> bool:
        return without_accents(letters).lower() in self._vocabulary

    def _read(self, chunk: str) -> tuple[str, ...]:
        terms: list[str] = []
        for index, part in enumerate([chunk] if chunk.isascii() else compiled(f"([{UNSPACED}]+)").split(chunk)):
            for term in self._unspaced(part) if index % 2 else map(self._term, plain_words(part)):
                if term != BREAK or terms[-1:] != [BREAK]:
                    terms.append(term)
        return tuple(terms)

    def _term(self, word: str) -> str:
        if word.isdigit():
            return NUMBER
        if word == "litgit":  # planted examples name it and ordinary documents do not, though a corpus's own files do
            return UNKNOWN
        if word in self._vocabulary:
            return word
        for term in (word.translate(LEET), f"{word[:STEM]}*"):
            if term in self._vocabulary:
                return term
        return UNKNOWN

    def _unspaced(self, text: str) -> list[str]:
        """Chinese, Japanese and Korean: the longest known term at each place."""
        terms, start = [], 0
        while start < len(text):
            choices = (text[start : start + length] for length in range(_LONGEST_UNSPACED, 0, -1))
            term = next((choice for choice in choices if choice in self._vocabulary), None)
            terms.append(term or UNKNOWN)
            start += len(term) if term else 1
        return terms


def plain_words(chunk: str) -> list[str]:
    """The words and marks in a run of characters without spaces. One Latin letter makes its look-alikes Latin."""
    if not chunk.isascii() and compiled("[A-Za-z]").search(chunk) and (latin := chunk.translate(LOOKALIKES)).isascii():
        chunk = latin
    return [word for word in words_of(chunk) if word[0] != NOTE] if chunk else []
