"""The near search of many texts, within a bound on the work that does not depend on the machine."""

import contextlib
import math
from bisect import bisect_right
from collections.abc import Generator, Iterator, Mapping
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from litgit.aside import Aside
from litgit.search.phrases.aligning import NearMatch, Sieve, Span, align, even_pieces
from litgit.search.phrases.misreading import Sample, allowance, is_misreading
from litgit.search.phrases.segment import SEPARATOR
from litgit.system import usable_cores

# Small enough to stay in the processor's cache while one piece after another is scanned for.
_BLOCK_BYTES = 256 << 10
_FEWEST_BLOCKS_FOR_A_CORE = 64
# Work is counted in candidates sifted. A million take about 0.3 s.
_MOST_WORK = 2_000_000
_MOST_WORK_FOR_WIDEST = 300_000
_BYTES_SCANNED_FOR_ONE = 20_000
_WORK_TO_ALIGN_A_BYTE = 3
_WORK_TO_JUDGE_A_CHARACTER = 20
_LONGEST_PLANNED = 100
_AROUND = 8

# Of a block of texts: how many candidates it had, and the stretches that passed, each within one text.
_Sifted = tuple[int, list[tuple[str, int, int]]]


class Sweep(NamedTuple):
    matches: list[tuple[str, NearMatch]]  # with the source of each; none is exact
    edits: int  # every place within so many edits was weighed


def sweep(texts: Mapping[str, memoryview], phrase: str, sample: Sample) -> Sweep:
    pieces = _affordable_pieces(phrase, sum(map(len, texts.values())), sample)
    if not pieces:
        return Sweep([], 0)
    most_edits = max(len(pieces) - 1, allowance(phrase).usual)
    sieve = Sieve(phrase, pieces, most_edits, widest=max(len(character.encode()) for character in phrase))
    judge = _Judge(phrase, most_edits, sample)
    matches: list[tuple[str, NearMatch]] = []
    candidates, most_candidates = 0, 2 * _MOST_WORK / _weight(phrase)
    with contextlib.closing(_sifted_on_all_cores(texts, sieve, most_candidates)) as blocks:
        for sifted, stretches in blocks:
            candidates += sifted
            for source, start, end in (*stretches, ("", 0, 0)):
                if source:
                    matches += ((source, match) for match in judge.matches(texts[source], start, end))
                # The plan rests on a sample, which may have misled.
                if judge.work + candidates * _weight(phrase) > 2 * _MOST_WORK:
                    return Sweep(matches, 0)
    return Sweep(matches, len(pieces) - 1)


def _weight(phrase: str) -> float:
    """The work of sifting one candidate."""
    return (1 if phrase.isascii() else 2) + len(phrase) ** 2 / 10_000


def _affordable_pieces(phrase: str, size: int, sample: Sample) -> list[Span]:
    """Enough for the widest allowance, or for the usual one, or else as many as the bound on the work permits."""
    usual, widest = allowance(phrase)
    plans = [(widest + 1, _MOST_WORK_FOR_WIDEST)] if widest > usual else []
    count = usual + 1
    while count > 1:
        plans.append((count, _MOST_WORK))
        count -= 1 + count // 8
    for count, most in plans:
        pieces = _rarest_pieces(phrase, count, sample)
        candidates = size * sum(sample.share(phrase[start:end]) for start, end in pieces)
        if candidates * _weight(phrase) + count * size / _BYTES_SCANNED_FOR_ONE <= most:
            return pieces
    return []


def _rarest_pieces(phrase: str, count: int, sample: Sample) -> list[Span]:
    """The cut into so many pieces that has the fewest occurrences."""
    if len(phrase) > _LONGEST_PLANNED:
        return even_pieces(len(phrase), count)
    usual = len(phrase) // count
    cuts: dict[int, tuple[float, list[Span]]] = {0: (0.0, [])}
    for _ in range(count):
        longer: dict[int, tuple[float, list[Span]]] = {}
        for start, (share, pieces) in cuts.items():
            for end in range(start + max(usual - 1, 1), min(start + usual + 3, len(phrase)) + 1):
                cut = (share + sample.share(phrase[start:end]), [*pieces, (start, end)])
                longer[end] = min(longer.get(end, cut), cut)
        cuts = longer
    return cuts[len(phrase)][1]


def _sifted_on_all_cores(
    texts: Mapping[str, memoryview], sieve: Sieve, most_candidates: float
) -> Generator[_Sifted, None, None]:
    """Block by block and in order, so that the number of cores changes no result."""

    def sifted(share: list[list[str]]) -> list[_Sifted]:
        found, candidates = [], 0
        for sources in share:
            found.append(_sifted(texts, sources, sieve))
            if (candidates := candidates + found[-1][0]) > most_candidates:
                break  # the search is cut here at the latest
        return found

    blocks = list(_blocks(texts))
    size = max(math.ceil(len(blocks) / usable_cores()), _FEWEST_BLOCKS_FOR_A_CORE)
    others = [Aside(partial(sifted, blocks[at : at + size])) for at in range(size, len(blocks), size)]
    try:
        yield from (_sifted(texts, sources, sieve) for sources in blocks[:size])
        for other in others:
            yield from other.result()
    finally:
        for other in others:
            other.close()


def _sifted(texts: Mapping[str, memoryview], sources: list[str], sieve: Sieve) -> _Sifted:
    starts, before = list(accumulate((len(texts[source]) + 1 for source in sources), initial=0)), sieve.candidates
    stretches = [
        (sources[at], max(start - starts[at], 0), min(end, starts[at + 1] - 1) - starts[at])
        for start, end in sieve.stretches(SEPARATOR.join([texts[source] for source in sources]))
        for at in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
    ]
    return sieve.candidates - before, stretches


def _blocks(texts: Mapping[str, memoryview]) -> Iterator[list[str]]:
    block, size = [], 0
    for source, text in texts.items():
        block.append(source)
        size += len(text)
        if size >= _BLOCK_BYTES:
            yield block
            block, size = [], 0
    yield block


class _Judge:
    def __init__(self, phrase: str, most_edits: int, sample: Sample) -> None:
        self._phrase, self._most_edits, self._sample = phrase, most_edits, sample
        self._known: dict[bytes, list[NearMatch]] = {}
        self._judged: dict[tuple[str, tuple[str, str]], bool] = {}
        self.work = 0

    def matches(self, text: memoryview, start: int, end: int) -> Iterator[NearMatch]:
        exact = self._phrase.encode()
        for part in bytes(text[start:end]).split(exact):
            for first, last, edits in self._aligned(part):
                match = NearMatch(start + first, start + last, edits)
                if self._is_likely(text, match):
                    yield match
            start += len(part) + len(exact)

    def _aligned(self, part: bytes) -> list[NearMatch]:
        if len(part) < len(self._phrase) - self._most_edits:
            return []
        if part not in self._known:
            self.work += len(part) * _WORK_TO_ALIGN_A_BYTE * (1 + len(self._phrase) // 1000)
            self._known[part] = align(part, self._phrase, self._most_edits) if self.work <= 2 * _MOST_WORK else []
        return self._known[part]

    def _is_likely(self, text: memoryview, match: NearMatch) -> bool:
        start, end, edits = match
        before, read, after = (
            bytes(text[first:last]).decode(errors="ignore")
            for first, last in ((max(start - _AROUND, 0), start), (start, end), (end, end + _AROUND))
        )
        key = (read, (before, after))
        if key not in self._judged:
            self.work += len(read) * _WORK_TO_JUDGE_A_CHARACTER
            self._judged[key] = is_misreading(self._phrase, *key, edits, self._sample)
        return self._judged[key]
