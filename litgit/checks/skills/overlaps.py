"""The passages that two folded texts share, through light edits. Offsets count bytes.

Short pieces of the one are looked for in the other, all in one pass. Each hit grows to the whole run that the texts
share there, and runs that follow each other in both texts are chained.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

# Every shared run of 15 bytes, which is three words or five Chinese characters, holds a piece.
_PIECE, _STRIDE = 12, 4
_MOST_HITS = 24  # a piece that is commoner in the book tells nothing; the rarer ones beside it do
_WIDEST_EDIT = 60
# A page's footnotes and running head may interrupt a passage, but then both its halves are long.
_WIDEST_INTERRUPTION, _LONG_RUN = 2000, 40
_BREAK_COST = 2


class Run(NamedTuple):
    start: int
    end: int
    in_book: int

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def end_in_book(self) -> int:
        return self.in_book + self.size


def shared_passages(text: bytes, book: bytes, least: int) -> list[list[Run]]:
    """Those that share `least` bytes or more, in the order of `text`, where none overlaps another."""
    runs = sorted(_runs(text, book), key=lambda run: run.in_book)
    scores, earlier = _chained(runs)
    taken = bytearray(len(text))
    passages = []
    for last in sorted(range(len(runs)), key=lambda at: -scores[at]):
        chain: list[Run] = []
        at: int | None = last
        while at is not None and taken.find(0, runs[at].start, runs[at].end) >= 0:
            # Neighbours may share a few letters by chance, which count once.
            run = runs[at]
            start = taken.find(0, run.start, run.end)
            end = min(taken.rfind(0, start, run.end) + 1, chain[-1].start if chain else run.end)
            if start < end:
                chain.append(Run(start, end, run.in_book + start - run.start))
            at = earlier[at]
        if sum(run.size for run in chain) >= least:
            taken[chain[-1].start : chain[0].end] = b"\1" * (chain[0].end - chain[-1].start)
            passages.append(chain[::-1])
    return sorted(passages)


def _runs(text: bytes, book: bytes) -> Iterator[Run]:
    from ahocorasick_rs import BytesAhoCorasick, Implementation

    starts = defaultdict(list)
    for start in range(0, len(text) - _PIECE + 1, _STRIDE):
        starts[text[start : start + _PIECE]].append(start)
    if not starts:
        return
    pieces = list(starts)
    places = defaultdict(list)
    automaton = BytesAhoCorasick(pieces, implementation=Implementation.ContiguousNFA)
    for piece, place, _ in automaton.find_matches_as_indexes(book, overlapping=True):
        places[piece].append(place)
    hits = sorted(
        (start, place)
        for piece, found in places.items()
        for place in found[:_MOST_HITS]
        for start in starts[pieces[piece]][:_MOST_HITS]
    )
    reached: dict[int, int] = {}  # by how far the book is ahead
    for start, place in hits:
        shift = place - start
        if start >= reached.get(shift, 0):
            end = start + _PIECE
            while end < len(text) and end + shift < len(book) and text[end] == book[end + shift]:
                end += 1
            while start > max(0, -shift) and text[start - 1] == book[start + shift - 1]:
                start -= 1
            reached[shift] = end
            yield Run(start, end, start + shift)


def _chained(runs: list[Run]) -> tuple[list[float], list[int | None]]:
    """For each run, the score of the best chain that ends in it, and the run before it there."""
    scores: list[float] = [run.size for run in runs]
    earlier: list[int | None] = [None] * len(runs)
    # By where they end in the text, in steps of the widest edit: where they end in the book, and which they are.
    ending: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for at, run in enumerate(runs):
        ending[run.end // _WIDEST_EDIT].append((run.end_in_book, at))
    for ends in ending.values():
        ends.sort()
    for at, run in enumerate(runs):
        reach = _WIDEST_INTERRUPTION if run.size >= _LONG_RUN else _WIDEST_EDIT
        for step in range(run.start // _WIDEST_EDIT - 1, (run.start + _PIECE) // _WIDEST_EDIT + 1):
            ends = ending.get(step, [])
            first, last = bisect_left(ends, (run.in_book - reach, 0)), bisect_left(ends, (run.in_book + _PIECE, 0))
            for end_in_book, other in ends[first:last]:
                gap, skipped = run.start - runs[other].end, run.in_book - end_in_book
                if other >= at or not -_PIECE < gap <= _WIDEST_EDIT:
                    continue
                if skipped > _WIDEST_EDIT and runs[other].size < _LONG_RUN:
                    continue
                score = scores[other] + run.size - abs(gap) / 2 - _BREAK_COST + min(gap, 0)
                if score > scores[at]:
                    scores[at], earlier[at] = score, other
    return scores, earlier
