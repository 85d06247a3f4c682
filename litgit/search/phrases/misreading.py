"""Whether a near match is likely the phrase misread, and not other words that happen to resemble it.

Two things speak for it: edits of the kind that OCR makes, and a match too unusual to be there by chance. Garbled
letters are unusual, and so are rare words; `in the north of England` is not. The weights were fitted with
benchmarks/accuracy/ocr_search.py.
"""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from stringzilla import Str

# The members of a group are taken for each other in print, once folded. An f is also a long s.
_LOOK_ALIKES = (
    "i l 1 t f r, i l 1 j, c e o a, o 0 q d, a s e, s 5 8 3, f s, b 6 8, b h k, h n, n u a, n r, n m, u v y, v w, "
    "g q 9 y, g s, z 2, o u n, p f, m rn in ni iu ui nn ri rr, h li ii ti il ll lt, n ii ri li it ti, u ii li ti, "
    "d cl ci el il tl, w vv iv, b li lj, k lc, "
    "и н п, ш щ, ц щ, е с о, з э 3, ь ъ б в, т г, л д п, ы ьі, ο σ α, ν υ γ, ι τ, ε σ, θ ο, "
    "a а α, c с, e е, o о ο, p р ρ, x х χ, y у, k к κ, v ν, i і ι, h н, t т τ, m м, b в β"
)
_CONFUSED = {pair for group in _LOOK_ALIKES.split(", ") for pair in permutations(group.split(), 2)}

_LOOK_ALIKE, _OTHER, _LOST = 0.5, 1.0, 1.25
# A phrase that goes on differently is the commonest false hit.
_AT_AN_END = 0.5
_LONGEST_PRICED = 12

_SHORTEST, _SHORTEST_IDEOGRAPHIC, _SHORTEST_FOR_ANY_EDIT = 6, 5, 10
_ORDINARY_BITS = 3.5  # for each character of prose
_WORTH_OF_A_BIT = 0.15

_SAMPLE_BYTES = 512 << 10
_SCANT_BYTES = 32 << 10
_SLICE_BYTES = 2 << 10
_LETTERS = 30  # of an alphabet of which nothing is known
_CONTEXTS = (0, 2, 4)
_DOUBT = 8  # how often a context must be seen to count as much as the shorter one


class Sample:
    """How common a run of letters is in a corpus, judged from evenly spaced slices or the whole of a small one."""

    def __init__(self, texts: Iterable[memoryview]) -> None:
        listed = list(texts)
        total = sum(map(len, listed))
        content = b"\xff".join(listed if total <= _SAMPLE_BYTES else _slices(listed, total))
        self._size, self._characters = max(len(content), 1), len(content.decode(errors="ignore"))
        view = Str(content)
        self._count = cache(lambda letters: int(view.count(letters.encode())))
        self.is_scant = total < _SCANT_BYTES  # too little to say what is usual, or to hold much by chance
        # Twice the text holds twice the chance resemblances.
        self.bits_of_size = math.log2(max(total / _SAMPLE_BYTES, 1))

    def share(self, letters: str) -> float:
        """Occurrences for each byte of text."""
        return float(self._count(letters)) / self._size

    def bits(self, stretch: str) -> float:
        """How surprising a stretch of the corpus is, each letter after those before it. It is no witness for itself."""
        bits = 0.0
        for at in range(len(stretch)):
            chance = 1 / _LETTERS
            for size in (size for size in _CONTEXTS if size <= at):
                context = max(self._count(stretch[at - size : at]) - 1, 0) if size else self._characters
                chance = (max(self._count(stretch[at - size : at + 1]) - 1, 0) + _DOUBT * chance) / (context + _DOUBT)
            bits -= math.log2(chance)
        return bits


def _slices(texts: list[memoryview], total: int) -> Iterator[memoryview]:
    # A slice ends with its text, so short texts need more slices.
    size = max(min(_SLICE_BYTES, total // len(texts) // 4), 64)
    step, at = total * size // _SAMPLE_BYTES, 0
    for text in texts:
        while at < len(text):
            yield text[at : at + size]
            at += step
        at -= len(text)


class Allowance(NamedTuple):
    """Most edits: about one in five, and one in three for a match that is plainly garbled."""

    usual: int
    widest: int


def allowance(phrase: str) -> Allowance:
    length = len(phrase)
    if _is_ideographic(phrase):
        return Allowance(length // _SHORTEST_IDEOGRAPHIC, length // _SHORTEST_IDEOGRAPHIC)
    if length < _SHORTEST or phrase.isdigit():
        return Allowance(0, 0)
    return Allowance(1, 2) if length < _SHORTEST_FOR_ANY_EDIT else Allowance(length // 5, length // 3)


def is_misreading(phrase: str, match: str, around: tuple[str, str], edits: int, sample: Sample) -> bool:
    """`around` is the text just before and after the match, whose edits must be within the widest allowance."""
    if _is_ideographic(phrase):
        return True
    length, prices = len(phrase), list(_prices(phrase, match, *around))
    cost = sum(price.cost for price in prices)
    if length < _SHORTEST_FOR_ANY_EDIT:
        return cost <= _LOOK_ALIKE
    if edits == 1 or cost <= (length - _SHORTEST_FOR_ANY_EDIT) / 5:
        return True
    if edits <= length // 5 and sample.is_scant:
        return True
    if edits > length // 5 and not any(price.look_alikes for price in prices):
        return False
    unusual = sample.bits(match) - _ORDINARY_BITS * length - sample.bits_of_size
    return cost <= 0.3 * (length - _SHORTEST) + _WORTH_OF_A_BIT * unusual


def _is_ideographic(phrase: str) -> bool:
    return not phrase.isascii() and 2 * sum(unicodedata.east_asian_width(c) == "W" for c in phrase) > len(phrase)


class _Price(NamedTuple):
    cost: float
    look_alikes: int = 0


def _prices(phrase: str, match: str, before: str, after: str) -> Iterator[_Price]:
    """One for each run of edits. A match stops short of a misread first or last letter, so its neighbours are tried."""
    from rapidfuzz.distance import Levenshtein

    at = match_at = 0
    for same in Levenshtein.editops(phrase, match).as_matching_blocks():
        meant, read = phrase[at : same.a], match[match_at : same.b]
        if meant or read:
            lacking = max(len(meant) - len(read), 0)
            if at and same.a < len(phrase):
                yield _price(meant, read)
            else:
                sizes = (0, lacking, lacking + 1)
                price = min(_price(meant, read + after[:n] if at else before[::-1][:n][::-1] + read) for n in sizes)
                yield price._replace(cost=price.cost + _AT_AN_END * math.floor(price.cost - price.look_alikes / 2))
        at, match_at = same.a + same.size, same.b + same.size


@lru_cache(maxsize=1 << 16)
def _price(meant: str, read: str) -> _Price:
    if not meant or not read:
        return _Price(_LOST * len(meant) + _OTHER * len(read))
    if max(len(meant), len(read)) > _LONGEST_PRICED:
        return _Price(_OTHER * max(len(meant), len(read)))
    steps = [(1, 1, _OTHER * (meant[0] != read[0])), (1, 0, _LOST), (0, 1, _OTHER)]
    steps += [(a, b, _LOOK_ALIKE) for a, b in ((1, 1), (1, 2), (2, 1)) if (meant[:a], read[:b]) in _CONFUSED]
    rests = ((_price(meant[a:], read[b:]), cost) for a, b, cost in steps)
    return min(_Price(rest.cost + cost, rest.look_alikes + (cost == _LOOK_ALIKE)) for rest, cost in rests)
