"""The lines around a name from which its entry is written, so that a long book need not be sent twice."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from litgit.libraries.coverage import Item
from litgit.skill.drafting.reading import BookReader
from litgit.skill.slicing import Span

# All of a book's extracts come to this share of it, except that a short book is not worth stinting.
_SHARE, _LEAST_IN_ALL = 0.12, 12_000
_NARROWEST, WIDEST = 250, 1000  # tokens for one item
_LEAD_IN = 1 / 4  # a name is often given after the thing has been described


class Wanted(NamedTuple):
    item: Item
    home: Span


class Extract(NamedTuple):
    span: Span
    names: list[str]
    text: str


def allowance(book_tokens: int) -> int:
    return max(round(book_tokens * _SHARE), _LEAST_IN_ALL)


def width_for(book_tokens: int, items: int) -> int:
    return min(max(allowance(book_tokens) // max(items, 1), _NARROWEST), WIDEST)


def extracts_of(reader: BookReader, wanted: Sequence[Wanted], width: int, *, far: bool = False) -> list[Extract]:
    """In the book's order, with about `width` tokens for each item. `far` gives half of that to another slice."""
    sharing = Counter(one.home for one in wanted)
    places: list[tuple[Span, str]] = []
    width //= 1 + far
    for item, home in wanted:
        lines = reader.index.lines_of(item.name)
        near = [line for line in lines if home[0] <= line <= home[1]]
        is_short = reader.tokens_in(home) <= width * sharing[home]
        places.append((home if is_short else _around(reader, near or [home[0]], home, width), item.name))
        if far and (others := [line for line in lines if line not in near]):
            places.append((_around(reader, others, reader.whole, width), item.name))
    joined: list[tuple[Span, list[str]]] = []
    for span, name in sorted(places):
        if joined and span[0] <= joined[-1][0][1] + 1:
            (start, end), names = joined.pop()
            joined.append(((start, max(end, span[1])), [*names, name]))
        else:
            joined.append((span, [name]))
    return [Extract(span, names, reader.fitted(span, names, width * len(names))) for span, names in joined]


def _around(reader: BookReader, lines: Sequence[int], bounds: Span, width: int) -> Span:
    """The first stretch that dwells on these lines. A term is defined before the place where it is used most."""
    first, last = bounds

    def stretch(line: int) -> Span:
        start = end = line
        lead_in = 0 if reader.is_heading(line) else min(width * _LEAD_IN, width - reader.tokens_in((line, line)))
        while start > first and not reader.is_heading(start) and reader.tokens_in((start - 1, line - 1)) <= lead_in:
            start -= 1
        # A heading alone teaches nothing, so a long paragraph after it is taken, to be clipped.
        while end < last and (reader.tokens_in((start, end + 1)) <= width or reader.tokens_in((line, end)) < width / 3):
            end += 1
        return start, end

    def weight(span: Span) -> int:
        return sum(reader.prominence(line) for line in lines if span[0] <= line <= span[1])

    weights = {span: weight(span) for span in map(stretch, lines)}
    enough = max(weights.values()) / 2
    return next(span for span in weights if weights[span] > enough)
