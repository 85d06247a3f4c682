"""Passages that follow a book word by word, with so many words swapped that no long run is left.

Neighbouring words are looked for in pairs. Where many lie equally far ahead in the book, the two texts are aligned.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from litgit.checks.skills.overlaps import Run

_SHORTEST_PAIR, _MOST_HITS = 7, 12  # a pair that is shorter, or commoner in the book, tells nothing
_WIDEST_GAP, _MOST_DRIFT = 90, 30  # bytes between two pairs, and what swapped words may add to the one text there
_FEWEST_PAIRS = 8
_SHORTEST_RUN, _LEAST_SHARE = 3, 0.5
_LONGEST_ALIGNED = 2000  # aligning takes quadratic time, and this much settles the matter


def reworded_passages(words: Sequence[bytes], book: bytes) -> Iterator[list[Run]]:
    """`words` are folded, and offsets count the bytes of them all run together."""
    text, covered = b"".join(words), 0
    for chain in _chains(_pairs(words, book)):
        first = chain[0]
        if len(chain) < _FEWEST_PAIRS or first.start < covered:
            continue
        covered = chain[-1].end
        last = next(run for run in reversed(chain) if run is first or run.end - first.start <= _LONGEST_ALIGNED)
        ours, theirs = text[first.start : last.end], book[first.in_book : last.end_in_book]
        blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        runs = [
            Run(first.start + a, first.start + a + n, first.in_book + b) for a, b, n in blocks if n >= _SHORTEST_RUN
        ]
        if sum(run.size for run in runs) >= _LEAST_SHARE * max(len(ours), len(theirs)):
            yield runs


def _pairs(words: Sequence[bytes], book: bytes) -> list[Run]:
    from ahocorasick_rs import BytesAhoCorasick, Implementation

    starts = defaultdict(list)
    for start, (one, other) in zip(accumulate(map(len, words), initial=0), pairwise(words), strict=False):
        if len(one + other) >= _SHORTEST_PAIR:
            starts[one + other].append(start)
    if not starts:
        return []
    pairs, places = list(starts), defaultdict(list)
    automaton = BytesAhoCorasick(pairs, implementation=Implementation.ContiguousNFA)
    for number, place, _ in automaton.find_matches_as_indexes(book, overlapping=True):
        places[pairs[number]].append(place)
    return sorted(
        Run(start, start + len(pair), place)
        for pair, found in places.items()
        if len(found) <= _MOST_HITS
        for place in found
        for start in starts[pair][:_MOST_HITS]
    )


def _chains(pairs: list[Run]) -> list[list[Run]]:
    """In the order of the text. Each pair goes on the longest chain that it can follow."""
    chains: list[list[Run]] = []
    ends: list[tuple[int, int]] = []  # where each open chain's last pair is in the book, and which chain it is
    for pair in pairs:
        near = ends[bisect_left(ends, (pair.in_book - 2 * _WIDEST_GAP, 0)) : bisect_left(ends, (pair.in_book, 0))]
        fitting = [end for end in near if _follows(pair, chains[end[1]][-1])]
        if fitting:
            end = max(fitting, key=lambda end: len(chains[end[1]]))
            del ends[bisect_left(ends, end)]
            number = end[1]
        else:
            number = len(chains)
            chains.append([])
        chains[number].append(pair)
        insort(ends, (pair.in_book, number))
    return chains


def _follows(pair: Run, last: Run) -> bool:
    gap, skipped = pair.start - last.end, pair.in_book - last.end_in_book
    return pair.start > last.start and gap <= _WIDEST_GAP and abs(gap - skipped) <= _MOST_DRIFT
