"""Sums over ranges of lines, which include both their ends."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

Span = tuple[int, int]


def joined(spans: Iterable[Span]) -> list[Span]:
    whole: list[Span] = []
    for start, end in sorted(spans):
        if whole and start <= whole[-1][1] + 1:
            whole[-1] = (whole[-1][0], max(end, whole[-1][1]))
        else:
            whole.append((start, end))
    return whole


def size(spans: Iterable[Span]) -> int:
    return sum(end - start + 1 for start, end in spans)


def gaps(covered: Sequence[Span], lines: int) -> list[Span]:
    """What joined spans leave out of a text."""
    starts, ends = [1, *(end + 1 for _, end in covered)], [*(start - 1 for start, _ in covered), lines]
    return [(start, min(end, lines)) for start, end in zip(starts, ends, strict=True) if start <= min(end, lines)]


def repeats(reads: Iterable[Mapping[str, Any]]) -> Iterator[list[Span]]:
    """For each read, the lines that earlier ones had. To go on inside a line that was cut is not to repeat it."""
    covered: list[Span] = []
    cuts: set[tuple[int, int]] = set()
    for read in reads:
        start, end = read["start"], read["end"]
        resumed = (start, read.get("skip") or 0)
        first = start + (resumed in cuts)
        cuts.discard(resumed)
        yield [(max(first, low), min(end, high)) for low, high in covered if max(first, low) <= min(end, high)]
        covered = joined([*covered, (start, end)])
        if read.get("cut_at"):
            cuts.add((end, read["cut_at"]))
