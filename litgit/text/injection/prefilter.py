"""A quick test of whether a stretch of text could hold a signal. It is derived from the rules, so it follows them.

Each element that a pattern requires has a bit, and each word has the bits of the elements that it could satisfy. The bits
lie in rows, one column for each pattern, so a few shifts tell which patterns have all that they need.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

from litgit.text.injection import lexicon
from litgit.text.injection.blobs import decoded, may_hold_spaced_bytes
from litgit.text.injection.passages import may_start_hiding
from litgit.text.injection.patterns import is_required
from litgit.text.injection.signal import Signal
from litgit.text.injection.signals import SIGNALS
from litgit.text.injection.unmasking import has_invisible, rejoined
from litgit.text.injection.words import NOTE, words_of

_PATTERNS = [(signal, pattern) for signal in SIGNALS for pattern in signal.patterns.strip().split("\n")]
_COLUMNS = len(_PATTERNS)
_ROWS = 5
_DISGUISED = 1 << _COLUMNS * _ROWS
_LEADING = sum(1 << column for column, (signal, _) in enumerate(_PATTERNS) if signal.weight > 1)
_MOST_REMEMBERED = 1 << 19
_LONGEST_REMEMBERED = 80
_COMMON = frozenset(
    "the a an of to in is are be and for this that as with it not no on or by from all any have has".split()
)


@cache
def _bits_of_choices() -> tuple[dict[str, int], int]:
    """The bits of each word, phrase or class in the patterns, and the bits that stand for no element."""
    bits: dict[str, int] = {}
    unused = 0
    for column, (_, pattern) in enumerate(_PATTERNS):
        required = [element for element in pattern.split() if is_required(element)][-_ROWS:]
        for row in range(_ROWS):
            bit = 1 << row * _COLUMNS + column
            if row >= len(required):
                unused |= bit
                continue
            for choice in required[row].split("|"):
                bits[choice] = bits.get(choice, 0) | bit
    return bits, unused


@cache
def _bits_of_words(all_scripts: bool) -> dict[str, int]:
    bits: dict[str, int] = {f"{NOTE}rot13": _DISGUISED, f"{NOTE}reversed": _DISGUISED}
    classes = lexicon.classes(all_scripts)
    for choice, bit in _bits_of_choices()[0].items():
        for phrase in classes.get(choice[1:], "").split() if choice[0] == "@" else (choice,):
            # One word of a phrase stands for it: the longest is likely to be the rarest.
            word = max(phrase.split("_"), key=_rarity) if "_" in phrase else phrase
            bits[word] = bits.get(word, 0) | bit
    return bits


def _rarity(word: str) -> int:
    return 0 if word in _COMMON else len(word)


def _bits_of(word: str) -> int:
    bits = _bits_of_words(not word.isascii())
    found = bits.get(word, 0)
    for stem in lexicon.stems_of(word):
        found |= bits.get(stem, 0)
    return found


class _BitsOfChunks(dict[str, int]):
    """Works out each run of characters when it is first met. Prose repeats itself, so most cost one look-up."""

    def __missing__(self, chunk: str) -> int:
        bits = 0
        if not chunk.isalpha() or len(chunk) > 15:
            may_be_encoded = len(chunk) > 15 or "&" in chunk or "%" in chunk[:-2] or "\\" in chunk
            if has_invisible(chunk) or (may_be_encoded and decoded(chunk, set()) != chunk):
                bits = _DISGUISED
        for word in words_of.__wrapped__(chunk):
            bits |= _bits_of(word)
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[chunk] = bits
        return bits


_CHUNKS = _BitsOfChunks()


def _complete(bits: int) -> int:
    bits |= _bits_of_choices()[1]
    columns = (1 << _COLUMNS) - 1
    for row in range(_ROWS):
        columns &= bits >> row * _COLUMNS
    return columns


def may_hold_signal(text: str) -> bool:
    """False only if no sentence in the text can be flagged."""
    bits = reduce(or_, filter(None, map(_CHUNKS.__getitem__, rejoined(text, set()).split())), 0)
    return bits >= _DISGUISED or bool(_complete(bits) & _LEADING) or may_hold_spaced_bytes(text) or may_start_hiding(text)


def possible_patterns(words: list[str]) -> Iterator[tuple[Signal, str]]:
    """The patterns for which these words could be enough."""
    columns = _complete(reduce(or_, (_bits_of_words(not word.isascii()).get(word, 0) for word in words), 0))
    while columns:
        lowest = columns & -columns
        yield _PATTERNS[lowest.bit_length() - 1]
        columns ^= lowest


def every_pattern(words: list[str]) -> Iterator[tuple[Signal, str]]:
    """What `possible_patterns` is a short cut for."""
    return iter(_PATTERNS)
