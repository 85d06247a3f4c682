"""Finding a corpus's own terms in a text: as whole words, whatever their case, accents, hyphens or number."""

import codecs
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from litgit.text.folding import fold

_Value = TypeVar("_Value")
Words = tuple[bytes, ...]

# Thai, kana and Chinese characters stand without spaces, so each counts as a word.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff]")
_ENDINGS = (
    *((b"", b"s"), (b"y", b"ies"), (b"sis", b"ses"), (b"um", b"a"), (b"on", b"a"), (b"us", b"i"), (b"a", b"ae")),
    *((b"ex", b"ices"), (b"ix", b"ices"), *((end, end + b"es") for end in (b"s", b"x", b"z", b"ch", b"sh", b"o"))),
)
_NO_PLURALS = (b"ss", b"us", b"ics", b"news")
_ASCII = bytes(code if code > 127 or chr(code).isalnum() else 32 for code in range(256)).lower()


class _Spellings(dict[int, str]):
    """A `str.translate` table: a letter's folded form, nothing for an accent, and a space for all else."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        kind = unicodedata.category(character)
        if _UNSPACED.match(character):
            self[code] = f" {fold(character)} "
        else:
            self[code] = fold(character) if kind[0] in "LNM" or character == "\xad" else " "
        return self[code]


_SPELLINGS = _Spellings()


def _respell(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_SPELLINGS).encode(), error.end


codecs.register_error("litgit.words", _respell)


def words_of(text: str) -> list[bytes]:
    return unicodedata.normalize("NFC", text).encode("ascii", "litgit.words").translate(_ASCII).split()


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where the words stand. Much slower than `words_of`: for sentences, not for books."""
    kinds = "".join("u" if len(s := _SPELLINGS[ord(c)]) > 1 and s[0] == " " else " " if s == " " else "w" for c in text)
    return [found.span() for found in re.finditer("u|w+", kinds)]


class Found(NamedTuple, Generic[_Value]):
    """Words `start` up to `end` are a term that stands for these values."""

    start: int
    end: int
    values: list[_Value]


class Phrases(Generic[_Value]):
    def __init__(self, terms: Iterable[tuple[str, _Value]]) -> None:
        # A tree of the phrases' beginnings, which are numbered. The empty one is 0.
        self._longer: dict[tuple[int, bytes], int] = {}
        self._values: defaultdict[int, list[_Value]] = defaultdict(list)
        for term, value in terms:
            # `non-linear` is also written `nonlinear`.
            for spelling in {tuple(words_of(term)), tuple(words_of(re.sub(r"(?<=\w{2})[-‐](?=\w{2})", "", term)))}:
                if spelling:
                    self._values[self._number_of(spelling)].append(value)
        self._readings: dict[bytes, list[bytes]] = {}
        for word in sorted({word for _, word in self._longer}):
            for form in _forms(word):
                self._readings.setdefault(form, []).append(word)
        self._first = {form for before, word in self._longer if not before for form in _forms(word)}

    def everywhere(self, words: Sequence[bytes]) -> Iterator[Found[_Value]]:
        """Every match, also within a longer one. Of those that start together, the longest comes first."""
        first = self._first
        for start in [at for at, word in enumerate(words) if word in first]:
            yield from reversed(list(self._from(words, start)))

    def longest(self, words: Sequence[bytes]) -> Iterator[Found[_Value]]:
        """Matches that do not overlap, from left to right."""
        done = 0
        for found in self.everywhere(words):
            if found.start >= done:
                done = found.end
                yield found

    def _number_of(self, words: Words) -> int:
        number = 0
        for word in words:
            number = self._longer.setdefault((number, word), len(self._longer) + 1)
        return number

    def _from(self, words: Sequence[bytes], start: int) -> Iterator[Found[_Value]]:
        begun = [0]
        for at in range(start, len(words)):
            longer = ((before, word) for before in begun for word in self._readings.get(words[at], ()))
            begun = [self._longer[step] for step in longer if step in self._longer]
            if not begun:
                return
            if values := [value for phrase in begun for value in self._values.get(phrase, ())]:
                yield Found(start, at + 1, values)


def _forms(word: bytes) -> set[bytes]:
    """The word, with its English plurals or singulars."""
    forms = {word}
    for one, many in _ENDINGS if len(word) > 2 else ():
        # Latin's endings need a longer word, lest `bus` be found in `bi`.
        shortest = 3 if many.endswith(b"s") else 4
        if word.endswith(one) and len(word) >= shortest + (shortest == 4):
            forms.add(word.removesuffix(one) + many)
        if word.endswith(many) and len(word) - len(many) + len(one) >= shortest and not word.endswith(_NO_PLURALS):
            forms.add(word.removesuffix(many) + one)
    return forms
