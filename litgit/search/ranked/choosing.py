"""From candidates to the passages that are shown: best first, filled out with their context, and never overlapping."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from litgit.search.ranked.passages import MOST_WORDS, Lines, PassageText
from litgit.search.ranked.retrieving import Candidate


def best_first(
    scores: Mapping[Candidate, float],
    text_of: Callable[[str], PassageText],
    score_of_rest: Callable[[Candidate], float],
    per_source: int | None,
) -> Iterator[tuple[Candidate, float]]:
    """Equals come in order of id and line. Where a better passage took some lines, the rest is judged anew."""
    waiting = [(-round(score, 6), candidate) for candidate, score in scores.items()]
    heapq.heapify(waiting)
    taken: defaultdict[str, set[int]] = defaultdict(set)
    given: Counter[str] = Counter()
    while waiting:
        negated, (source, lines) = heapq.heappop(waiting)
        if per_source is not None and given[source] >= per_source:
            continue
        text = text_of(source)
        if taken[source].isdisjoint(lines.numbers):
            lines = _widened(text, lines, taken[source])
            taken[source].update(lines.numbers)
            given[source] += 1
            yield Candidate(source, lines), -negated
        elif (rest := _rest(text, lines, taken[source])) and (score := score_of_rest(Candidate(source, rest))):
            heapq.heappush(waiting, (max(negated, -round(score, 6)), Candidate(source, rest)))


def _widened(text: PassageText, lines: Lines, taken: set[int]) -> Lines:
    """With as many free lines of its section as there is room for, from either side in turn."""
    start, end = lines
    room = MOST_WORDS - sum(map(text.size, lines.numbers))
    while True:
        before = start, end
        if start > 1 and start - 1 not in taken and not text.is_heading(start) and text.size(start - 1) <= room:
            start -= 1
            room -= text.size(start)
        if end < len(text) and end + 1 not in taken and not text.is_heading(end + 1) and text.size(end + 1) <= room:
            end += 1
            room -= text.size(end)
        if before == (start, end):
            written = [number for number in range(start, end + 1) if text.line(number)]
            return Lines(written[0], written[-1]) if written else lines


def _rest(text: PassageText, lines: Lines, taken: set[int]) -> Lines | None:
    """Passages widen from their edges, so what they leave of another is in one piece."""
    free = [number for number in lines.numbers if number not in taken and text.line(number)]
    return None if all(map(text.is_heading, free)) else Lines(free[0], free[-1])
