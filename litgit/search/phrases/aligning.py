"""Where a folded phrase nearly stands in folded text. Edits count characters; offsets count bytes.

A match with fewer edits than the phrase has pieces holds one of the pieces intact. So the pieces are scanned for, the
stretches around them are sifted in bulk, and only the few that remain are aligned.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, repeat
from operator import add
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from stringzilla import Str

Span = tuple[int, int]

_LONGEST_CHARACTER = 4
_SIFTED_AT_ONCE = 20_000


class NearMatch(NamedTuple):
    start: int
    end: int
    edits: int


def nearest(folded_text: bytes, folded_phrase: bytes, most_edits: int) -> list[NearMatch]:
    """Every match within `most_edits`, exact ones too: fewest edits first, then in order. None overlaps another."""
    phrase = folded_phrase.decode()
    most_edits = min(most_edits, len(phrase) - 1)
    if most_edits < 0:
        return []
    sieve = Sieve(phrase, even_pieces(len(phrase), most_edits + 1), most_edits, widest=_LONGEST_CHARACTER)
    found = [
        NearMatch(start + first, start + last, edits)
        for start, end in sieve.stretches(folded_text)
        for first, last, edits in align(folded_text[start:end], phrase, most_edits)
    ]
    return sorted(found, key=lambda match: (match.edits, match.start))


def even_pieces(length: int, count: int) -> list[Span]:
    return list(pairwise(length * number // count for number in range(count + 1)))


class Sieve:
    """Finds the stretches of a text that may hold the phrase. `widest` is the most bytes in a misread character."""

    def __init__(self, phrase: str, pieces: Sequence[Span], most_edits: int, widest: int) -> None:
        self._phrase, self._least_shared = phrase, len(phrase) - most_edits
        slack = most_edits * widest
        self._reaches: dict[bytes, Span] = {}
        for start, end in pieces:
            piece = phrase[start:end].encode()
            # An occurrence that overlaps the one before is passed over, so the reach must take it in.
            repeats = any(piece.startswith(piece[shift:]) for shift in range(1, len(piece)))
            before, after = self._reaches.get(piece, (0, 0))
            self._reaches[piece] = (
                max(before, len(phrase[:start].encode()) + slack),
                max(after, len(phrase[start:].encode()) + slack + len(piece) * repeats),
            )
        self.candidates = 0  # how many occurrences of the pieces have been sifted

    def stretches(self, text: bytes) -> list[Span]:
        """In order, and apart from each other."""
        from stringzilla import Str

        view, kept = Str(text), []
        for piece, (before, after) in self._reaches.items():
            places = _places(view, piece)
            self.candidates += len(places)
            for first in range(0, len(places), _SIFTED_AT_ONCE):
                kept += self._sifted(text, places[first : first + _SIFTED_AT_ONCE], before, after)
        return union(kept)

    def _sifted(self, text: bytes, places: list[int], before: int, after: int) -> list[Span]:
        from rapidfuzz.distance import LCSseq
        from rapidfuzz.process import extract

        windows = [text[at - before if at > before else 0 : at + after] for at in places]
        # ASCII compares the same as bytes, which spares decoding each window.
        choices = windows if self._phrase.isascii() else [window.decode(errors="ignore") for window in windows]
        passed = extract(self._phrase, choices, scorer=LCSseq.similarity, score_cutoff=self._least_shared, limit=None)
        return [(max(places[index] - before, 0), min(places[index] + after, len(text))) for _, _, index in passed]


def _places(text: "Str", piece: bytes) -> list[int]:
    """Where the piece occurs, without a line of Python for each occurrence."""
    steps = map(add, map(len, text.split_iter(piece)), repeat(len(piece)))
    return list(accumulate(steps, initial=-len(piece)))[1:-1]


def union(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged


def align(stretch: bytes, phrase: str, most_edits: int) -> list[NearMatch]:
    """The best matches in a short stretch, in order and not overlapping. The stretch may begin or end mid-character."""
    text = stretch.decode(errors="surrogateescape")
    taken = bytearray(len(text))
    found = []
    for edits, end in sorted(_ends(text, phrase, most_edits)):
        if taken.find(1, max(end - len(phrase) + edits, 0), end) < 0:
            start = _start(text, end, phrase, edits, taken.rfind(1, max(end - len(phrase) - edits, 0), end) + 1)
            if start is not None:
                taken[start:end] = b"\1" * (end - start)
                found.append((start, end, edits))
    matches, at, offset = [], 0, 0
    for start, end, edits in sorted(found):
        first = offset + len(text[at:start].encode(errors="surrogateescape"))
        at, offset = end, first + len(text[start:end].encode(errors="surrogateescape"))
        matches.append(NearMatch(first, offset, edits))
    return matches


def _ends(text: str, phrase: str, most_edits: int) -> Iterator[tuple[int, int]]:
    """The edits and end of each match, by Myers' bit-parallel search: rapidfuzz aligns only whole strings."""
    positions: dict[str, int] = {}
    for index, character in enumerate(phrase):
        positions[character] = positions.get(character, 0) | 1 << index
    every, last = (1 << len(phrase)) - 1, 1 << len(phrase) - 1
    rises, falls, edits = every, 0, len(phrase)
    for end, character in enumerate(text, 1):
        equal = positions.get(character, 0)
        level = (((equal & rises) + rises) ^ rises) | equal | falls
        more, fewer = falls | ~(level | rises), rises & level
        edits += 1 if more & last else -1 if fewer & last else 0
        more <<= 1
        rises, falls = (fewer << 1 | ~(level | more)) & every, more & level & every
        if edits <= most_edits:
            yield edits, end


def _start(text: str, end: int, phrase: str, edits: int, earliest: int) -> int | None:
    """The latest, so that a match takes in no more than it needs."""
    from rapidfuzz.distance import Levenshtein

    for start in range(end - len(phrase) + edits, max(end - len(phrase) - edits, earliest) - 1, -1):
        if Levenshtein.distance(phrase, text[start:end], score_cutoff=edits) <= edits:
            return start
    return None
