"""A quick test of whether a stretch of text could hold a signal. It is derived from the rules, so it follows them.

Each element that a pattern requires has a bit, and each word has the bits of the elements that it could satisfy. They
lie in rows, one column for each pattern, so a few shifts tell which patterns have all that they need.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import chain
from operator import or_

from litgit.text.injection.blobs import decoded, may_hold_spaced_bytes
from litgit.text.injection.passages import may_start_hiding
from litgit.text.injection.rules import lexicon
from litgit.text.injection.rules.all_signals import PATTERNS
from litgit.text.injection.rules.patterns import BREAK, COLON, NOTE, Wording, is_required
from litgit.text.injection.rules.signal import Signal
from litgit.text.injection.unmasking import compiled, has_invisible, may_be_cut, rejoined, unbroken
from litgit.text.injection.words import read_word, words_of

_COLUMNS = len(PATTERNS)
_ROWS = 4
_HALF = _COLUMNS * _ROWS  # two words stand for a phrase, each in one half of the bits; a lone word is in both
# Above the rows: a letter on its own or an unspaced script, a short number, and a disguise.
_LETTER, _NUMBER, _DISGUISED = (1 << 2 * _HALF + place for place in range(3))
_LEADING = sum(1 << column for column, (signal, _) in enumerate(PATTERNS) if signal.weight > 1)
_MOST_REMEMBERED = 1 << 19
_LONGEST_REMEMBERED = 80
_MAY_BE_SPACED = r"(?<![^\W_])[^\W_\da](?![^\W_])|[^\x00-\u303f]"
_MAY_BE_BYTE = r"(?<![\w.])(?:0x)?[2-7][0-9a-fA-F](?![\w%]|\.\d)|^1[01]\d,?$|^[01]{8}$"
_COMMON = frozenset("the a an of to in is are be and for that as with it not no on or by from all any have has".split())


@cache
def _bits_of_choices() -> tuple[dict[str, int], int]:
    """The bits of each word, phrase or class in the patterns, and the bits that stand for no element."""
    bits: dict[str, int] = {}
    unused = 0
    for column, (_, pattern) in enumerate(PATTERNS):
        required = [element for element in pattern.split() if is_required(element) or element == COLON]
        if len(required) > _ROWS:
            required = sorted(required, key=lambda element: element.partition("|")[0] in _COMMON)[:_ROWS]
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
    bits: dict[str, int] = {NOTE + how: _DISGUISED for how in ("rot13", "reversed", "leet")}
    classes = lexicon.classes(all_scripts)
    for choice, bit in _bits_of_choices()[0].items():
        for phrase in classes.get(choice[1:], "").split() if choice[0] == "@" else (choice,):
            first, second = sorted(phrase.split("_"), key=_rarity)[-2:] if "_" in phrase else (phrase, phrase)
            bits[first] = bits.get(first, 0) | bit
            bits[second] = bits.get(second, 0) | bit << _HALF
    return bits


def _rarity(word: str) -> int:
    return 0 if word in _COMMON else len(word)


@lru_cache(maxsize=1 << 16)
def _bits_of(word: str) -> int:
    bits = _bits_of_words(not word.isascii())
    found = bits.get(word, 0)
    for stem in lexicon.stems_of(word):
        found |= bits.get(stem, 0)
    return found


def _bits_of_chunk(chunk: str) -> int:
    if chunk.isascii() and chunk.isalpha() and chunk.islower() and 2 < len(chunk) < 15:
        return _bits_of(read_word(chunk)[-1])  # the word itself, or a note on its disguise
    may_be_encoded = len(chunk) > 15 or "&" in chunk or "%" in chunk[:-2] or "\\" in chunk
    if has_invisible(chunk) or (may_be_encoded and decoded(chunk, set()) != chunk):
        return _DISGUISED
    bits = _LETTER if compiled(_MAY_BE_SPACED).search(chunk) else 0
    if compiled(_MAY_BE_BYTE).search(chunk):
        bits |= _NUMBER
    for word in words_of(chunk):
        if word != BREAK:
            bits |= _bits_of(word)
    return bits


class _BitsOfChunks(dict[str, int]):
    """Works out each run of characters when it is first met. Prose repeats itself, so most cost one look-up."""

    def __missing__(self, chunk: str) -> int:
        word = chunk.lstrip('("').rstrip('.,;)"').lower()
        is_plain = word != chunk and word.isascii() and word.isalpha() and len(word) < 15
        bits = self[word] if is_plain else _bits_of_chunk(chunk)
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[chunk] = bits
        return bits


_CHUNKS = _BitsOfChunks()


def _complete(bits: int) -> int:
    bits = bits & bits >> _HALF | _bits_of_choices()[1]
    columns = (1 << _COLUMNS) - 1
    for row in range(_ROWS):
        columns &= bits >> row * _COLUMNS
    return columns


def _bits_in(text: str) -> int:
    return reduce(or_, filter(None, map(_CHUNKS.__getitem__, text.split())), 0)


@lru_cache(maxsize=1)  # the classifier and the rules ask in turn
def _suspects(text: str) -> tuple[str, int | None]:
    """The text with its words whole, and the patterns that have their words in it; None if it may be disguised."""
    bits, whole = _bits_in(text), text
    if bits & _LETTER or may_be_cut(text):
        whole = rejoined(text, set())
    if (whole := unbroken(whole, lexicon.is_whole_word)) != text:
        bits |= _bits_in(whole)
    if bits >= _DISGUISED or (bits & _NUMBER and may_hold_spaced_bytes(text)) or may_start_hiding(text):
        return whole, None
    return whole, _complete(bits) & _LEADING


def undisguised(sentence: str) -> str | None:
    """The sentence with its words whole; None if it may be disguised, and so needs a full reading."""
    whole, columns = _suspects(sentence)
    return None if columns is None else whole


def may_hold_signal(sentence: str) -> bool:
    """False only if the sentence cannot lead a flagged passage."""
    whole, columns = _suspects(sentence)
    if not columns:
        return columns is None
    # The words are there, but are they in order? A break at every line end only lets more patterns match.
    wording = Wording(chain.from_iterable(map(words_of, whole.replace("\n", f" {BREAK} ").split())))
    return any(wording.find(pattern) for _, pattern in _patterns_in(columns))


def possible_patterns(wording: Wording) -> Iterator[tuple[Signal, str]]:
    """The patterns for which the words of a sentence could be enough."""
    words = [*wording.places, COLON] if wording.colons else wording.places
    return _patterns_in(_complete(reduce(or_, (_bits_of_words(not word.isascii()).get(word, 0) for word in words), 0)))


def _patterns_in(columns: int) -> Iterator[tuple[Signal, str]]:
    while columns:
        lowest = columns & -columns
        yield PATTERNS[lowest.bit_length() - 1]
        columns ^= lowest


def every_pattern(wording: Wording) -> Iterator[tuple[Signal, str]]:
    """What `possible_patterns` is a short cut for."""
    return iter(PATTERNS)
