"""Where a book has a name, whatever its inflection, hyphens and line breaks, and through the usual faults of OCR."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, islice

from litgit.search.phrases.aligning import nearest
from litgit.search.ranked.terms import is_unspaced, terms_by_line
from litgit.text.folding import fold, fold_to_bytes
from litgit.text.markers import without_markers

_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]{1,500}\)")
_HYPHEN = re.compile(r"[-‐‑](?=\S)")
_WORD = re.compile(r"[^\W_]+")
_ARTICLE = re.compile(r"^\W*(?:the|an?)\s+", re.IGNORECASE)
_LOOKALIKES = ((b"rn", b"m"), (b"cl", b"d"), (b"vv", b"w"))
_STROKES, _CONFUSED = bytes.maketrans(b"1i", b"ll"), bytes.maketrans(b"0cf5b", b"oessh")
_SHORTEST_MISREAD = 8  # letters; a shorter name would pass for other words
_LETTERS_PER_EDIT, _MOST_EDITS = 12, 2
_LONGEST_ENDING = 2  # of an inflection that the stemmers do not know
_MOST_PLACES = 200


def visible(text: str) -> str:
    """Without markers and the targets of links. Every line stays in place."""
    return _LINK_TARGET.sub("", without_markers(unicodedata.normalize("NFC", text)))


def stems(text: str) -> list[str]:
    return " ".join(terms_by_line([_HYPHEN.sub(" ", text)])).split()


class Joined:
    """Lines run together, with the way back from an offset to its line."""

    def __init__(self, lines: Sequence[bytes]) -> None:
        self.text = b"".join(lines)
        self.starts = list(accumulate(map(len, lines), initial=0))

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset)

    def places(self, wanted: bytes) -> Iterator[int]:
        at = self.text.find(wanted)
        while at >= 0:
            yield at
            at = self.text.find(wanted, at + 1)


class BookIndex:
    def __init__(self, text: str) -> None:
        self._lines = visible(text).split("\n")
        self._word_starts: dict[int, set[int]] = {}

    @cached_property
    def folded(self) -> Joined:
        return Joined([fold_to_bytes(line) for line in self._lines])

    @cached_property
    def _blurred(self) -> Joined:
        return Joined([_blur(fold_to_bytes(line)) for line in self._lines])

    @cached_property
    def _stemmed(self) -> Joined:
        lines = map(str.split, terms_by_line([_HYPHEN.sub(" ", line) for line in self._lines]))
        return Joined([*(f" {' '.join(words)}".encode() if words else b"" for words in lines), b" "])

    def lines_of(self, name: str) -> list[int]:
        """The lines on which the name begins, by the strictest way of reading that finds it."""
        name = _ARTICLE.sub("", name)
        if not fold(name):
            return []
        ways = (self._as_spelt, self._as_inflected, self._as_misread)
        return next(filter(None, (sorted(set(islice(way(name), _MOST_PLACES))) for way in ways)), [])

    def has_word(self, word: str) -> bool:
        return all(_spaced([stem]) in self._stemmed.text for stem in stems(word)) or bool(self.lines_of(word))

    def has_together(self, words: Sequence[str], reach: int) -> bool:
        """Whether all stand, in any order, within about `reach` letters of the rarest."""
        places = sorted(
            (list(self._stemmed.places(_spaced([stem]))) for word in words for stem in stems(word)), key=len
        )
        return bool(places) and any(
            all(bisect_left(others, at - reach) < bisect_right(others, at + reach) for others in places[1:])
            for at in places[0]
        )

    def _as_spelt(self, name: str) -> Iterator[int]:
        folded = fold(name)
        wanted = folded.encode()
        for at in islice(self.folded.places(wanted), 50 * _MOST_PLACES):
            end = at + len(wanted)
            ends = range(end, end + 1 + _LONGEST_ENDING * (len(folded) >= _SHORTEST_MISREAD))
            if (is_unspaced(folded[0]) or self._is_edge(at)) and (
                is_unspaced(folded[-1]) or any(map(self._is_edge, ends))
            ):
                yield self.folded.line_at(at)

    def _as_inflected(self, name: str) -> Iterator[int]:
        # Of `If-Then Rule` only `rule` would be left to look for.
        if (wanted := stems(name)) and (len(wanted) > 1 or len(_WORD.findall(name)) == 1):
            yield from map(self._stemmed.line_at, self._stemmed.places(_spaced(wanted)))

    def _as_misread(self, name: str) -> Iterator[int]:
        folded = fold(name)
        # One digit tells `System 1` from `System 2`.
        if len(folded) < _SHORTEST_MISREAD or any(map(str.isdigit, folded)):
            return
        edits = min(len(folded) // _LETTERS_PER_EDIT, _MOST_EDITS)
        for match in nearest(self._blurred.text, _blur(folded.encode()), edits):
            yield self._blurred.line_at(match.start)

    def _is_edge(self, offset: int) -> bool:
        """Whether a word begins or ends at this offset of the folded text."""
        number = self.folded.line_at(offset)
        if number > len(self._lines):
            return True
        if number not in self._word_starts:
            words = re.findall(r"\d+|[a-zA-Z\xc0-\u024f]+|[^\W\d_a-zA-Z\xc0-\u024f]+|\S", self._lines[number - 1])
            lengths = (len(fold_to_bytes(word)) for word in words)
            self._word_starts[number] = set(accumulate(lengths, initial=self.folded.starts[number - 1]))
        return offset in self._word_starts[number]


@lru_cache(maxsize=8)
def index_of(text: str) -> BookIndex:
    """Each book is asked about several times: for its reference, its audit and the master."""
    return BookIndex(text)


def _spaced(words: Sequence[str]) -> bytes:
    return f" {' '.join(words)} ".encode()


def _blur(folded: bytes) -> bytes:
    """With the letters that OCR confuses made one."""
    folded = folded.translate(_STROKES)
    for several, one in _LOOKALIKES:
        folded = folded.replace(several, one)
    return folded.translate(_CONFUSED)
