"""How much words sound like a planted instruction. No weight is negative, so more words never hide one."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, pairwise, repeat

from litgit.text.injection.flag import Span
from litgit.text.injection.gate import weights as fitted
from litgit.text.injection.gate.folding import LETTERS, PARTING, SMALL, table
from litgit.text.injection.unmasking import ROT13, TELLTALES

ENOUGH = 100
STEM = 7  # letters of a word that count
LONG_TEXT = 1 << 14  # from here on it pays to load a library
# Reading this much without one takes as long as building it. A process may scan one record, or thousands.
_WORTH_AN_AUTOMATON = 1 << 18
_bytes_met = 0
_WINDOW = 16  # words; cues that stand further apart do not add up
_PLAIN = table({LETTERS: SMALL, PARTING: b" "})
_CLAUSES = table({LETTERS: SMALL, b',:;!?()[]">#|\n': b","})
_FILLERS = frozenset(b"and then so but also now just always only first instead simply never please".split())
_TELLTALES = TELLTALES.encode()
_TURNED = {word[:STEM]: ENOUGH for word in _TELLTALES[::-1].split() + _TELLTALES.translate(ROT13).split()}


def _cues_in(piece: bytes) -> tuple[list[bytes], list[bytes], list[bytes]]:
    """Place by place: its words, the `^openings` of its clauses, and its `pairs_of` words."""
    words: list[bytes] = []
    openings: list[bytes] = []
    for clause in piece.translate(_CLAUSES).split(b","):
        if found := [word[:STEM] for word in clause.split()]:
            words += found
            openings += [b"^" + found[0], *repeat(b"", len(found) - 1)]
            if found[0] in _FILLERS and len(found) > 1:
                openings[1 - len(found)] = b"^" + found[1]
    return words, openings, list(map(b"_".join, pairwise(words)))


def _windows(words: list[bytes], openings: list[bytes], pairs: list[bytes]) -> Iterator[Iterator[bytes]]:
    for start in range(0, max(1, len(words) - _WINDOW // 2), _WINDOW // 2):
        end = start + _WINDOW
        yield chain(words[start:end], openings[start:end], pairs[start:end])


def windows_in(piece: bytes) -> Iterator[set[bytes]]:
    """The cues in each stretch of words. The stretches overlap by half."""
    return map(set, _windows(*_cues_in(piece)))


def _parsed(lines: bytes) -> dict[bytes, int]:
    weights: dict[bytes, int] = {}
    for line in lines.splitlines():
        weight, *cues = line.split()
        weights.update(zip(cues, repeat(int(weight))))
    return weights


@cache
def ceilings() -> dict[bytes, int]:
    """The most that each word can add, wherever it stands."""
    found = _parsed(fitted.CEILINGS)
    return found | {word: found.get(word, 0) + weight for word, weight in _TURNED.items()}


@cache
def _weights() -> dict[bytes, int]:
    return _parsed(fitted.WEIGHTS) | _TURNED


def score_of(piece: bytes, least: int = ENOUGH) -> int:
    """That of its most telling window; or any number below `least`, if that is."""
    weights, cues = _weights(), _cues_in(piece)
    known = weights.keys() & chain(*cues)
    total = sum(map(weights.__getitem__, known))
    if total < least or len(cues[0]) <= _WINDOW:
        return total
    return max(sum(map(weights.__getitem__, known.intersection(window))) for window in _windows(*cues))


def likely_pieces(data: bytes, least: int = ENOUGH) -> Iterator[Span]:
    """Those whose words could score so much. This is the only step that meets every word."""
    global _bytes_met
    _bytes_met += len(data)
    return (_likely_in_long if _bytes_met >= _WORTH_AN_AUTOMATON else _likely_in_short)(data, least)


def _likely_in_short(data: bytes, least: int = ENOUGH) -> Iterator[Span]:
    get, start = ceilings().get, 0
    for piece in data.split(PARTING):
        if sum([get(word[:STEM], 0) for word in piece.translate(_PLAIN).split()]) >= least:
            yield start, start + len(piece)
        start += len(piece) + 1


@cache
def _finder() -> tuple[Callable[..., list[tuple[int, int, int]]], list[int]]:
    from ahocorasick_rs import BytesAhoCorasick, Implementation

    words = [b" " + word + b" " * (len(word) < STEM) for word in ceilings()]
    return BytesAhoCorasick(words, implementation=Implementation.DFA).find_matches_as_indexes, [*ceilings().values()]


def _likely_in_long(data: bytes, least: int = ENOUGH) -> Iterator[Span]:
    find, weights = _finder()
    end = total = -1
    data += PARTING
    for word, at, _ in find(b" " + data.translate(_PLAIN), overlapping=True):
        if at > end:
            end, total = data.find(0, at), 0
        if total < least <= (total := total + weights[word]):
            yield data.rfind(0, 0, at) + 1, end
