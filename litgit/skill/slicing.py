"""Cutting a book into spans of lines that a model can read at once."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from litgit.skill.book import Chapter
from litgit.text.sentences import ends_in_stop
from litgit.text.tokens import estimate_tokens

Span = tuple[int, int]


def slices(text: str, chapters: Sequence[Chapter], max_tokens: int) -> list[Span]:
    """First and last lines, from 1. Each line is in one slice, and only a single line can pass `max_tokens`.

    No slice crosses the start of a chapter. A long chapter is cut into even parts, at headings or between paragraphs.
    """
    lines = text.removesuffix("\n").split("\n")
    # The estimate rounds down, so the lines' own estimates would add up to less than that of the slice.
    totals = list(accumulate((estimate_tokens(f"{line}\n" * 12) for line in lines), initial=0))
    edges = {0, len(lines), *(chapter.start - 1 for chapter in chapters if 0 < chapter.start <= len(lines))}
    spans = (span for pair in pairwise(sorted(edges)) for span in _cut(lines, totals, *pair, 12 * max(max_tokens, 1)))
    return [(start, end) for start, end in spans if any(map(str.strip, lines[start - 1 : end]))]


def _cut(lines: list[str], totals: list[int], start: int, end: int, most: int) -> Iterator[Span]:
    while (left := totals[end] - totals[start]) > most and end - start > 1:
        even = totals[start] + left / math.ceil(left / most)
        last = max(bisect_right(totals, totals[start] + most) - 1, start + 1)
        first = min(bisect_right(totals, totals[start] + most // 2), last)
        cut = max(range(first, last + 1), key=lambda at: (_aptness(lines, at), -abs(totals[at] - even)))
        yield start + 1, cut
        start = cut
    yield start + 1, end


def _aptness(lines: list[str], at: int) -> int:
    """How good a place for a cut it is, before the line of this index."""
    if lines[at].startswith("#"):
        return 4
    before = next((line for line in reversed(lines[max(at - 3, 0) : at]) if line.strip()), "")
    if before.startswith("#"):
        return -1
    return 2 * (not lines[at - 1].strip()) + ends_in_stop(before)
