"""Sections, chunks and pages of a text. All are ranges of its lines, computed when asked for."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from litgit.text.headings import Heading, find_headings
from litgit.text.markers import PAGE_MARKER, without_markers
from litgit.text.tokens import estimate_tokens

MOST_CHUNK_LINES = 4000
_SMALL_CHUNK_LINES = 500
OPENING, WHOLE = "(before the first heading)", "(the whole text)"


class Section(NamedTuple):
    """Lines `start` to `end`, subsections included. A chunk is one too, at level 0."""

    title: str
    level: int
    start: int
    end: int
    page: int | None
    tokens: int


class _PageStart(NamedTuple):
    line: int
    inside_line: bool  # words of the page before stand ahead of it
    number: int


class Structure:
    def __init__(self, text: str, source_format: str | None = None) -> None:
        self.lines = text.removesuffix("\n").split("\n")
        self._format = source_format

    def sections(self) -> list[Section]:
        """In order. Every line is in one, also what comes before the first heading."""
        headings, sections = self._headings, []
        if not headings:
            return [self._section(WHOLE, 1, 1, len(self.lines))]
        top = min(heading.level for heading in headings)
        if without_markers("".join(self.lines[: headings[0].line - 1])).strip():
            sections.append(self._section(OPENING, top, 1, headings[0].line - 1))
        ends = [len(self.lines)] * len(headings)
        still_open: list[int] = []
        for place, heading in enumerate(headings):
            while still_open and headings[still_open[-1]].level >= heading.level:
                ends[still_open.pop()] = heading.line - 1
            still_open.append(place)
        return sections + [self._section(h.title, h.level, h.line, end) for h, end in zip(headings, ends, strict=True)]

    def chunks(self, chosen_starts: Sequence[int] = ()) -> list[Section]:
        """Pieces of at most 4,000 lines that cover the text. They begin where a person chose, or else at headings."""
        stop = len(self.lines) + 1
        chosen = sorted({1, *(start for start in chosen_starts if 1 < start < stop), stop})
        starts = [start for first, last in pairwise(chosen) for start in _merged(self._divide(first, last), last)]
        return [self._section(self._title_at(start), 0, start, end - 1) for start, end in pairwise([*starts, stop])]

    def page_at(self, line: int) -> int | None:
        """The page on which the line begins."""
        place = bisect_right(self._pages, (line, False), key=lambda page: page[:2])
        return self._pages[place - 1].number if place else None

    def last_page_at(self, line: int) -> int | None:
        """The page on which the line ends."""
        place = bisect_right(self._pages, line, key=lambda page: page.line)
        return self._pages[place - 1].number if place else None

    def lines_of_pages(self, first: int, last: int) -> tuple[int, int] | None:
        """The lines that hold any of these pages, with the sentences that cross their edges."""
        inside = [page for page in self._pages if first <= page.number <= last]
        if not inside:
            return None
        after = next((page for page in self._pages if page.line >= inside[-1].line and page.number > last), None)
        return inside[0].line, max(inside[0].line, after.line - (not after.inside_line)) if after else len(self.lines)

    def text_of(self, start: int, end: int) -> str:
        return "".join(f"{line}\n" for line in self.lines[start - 1 : end])

    @cached_property
    def _headings(self) -> list[Heading]:
        return find_headings(self.lines, self._format)

    @cached_property
    def _pages(self) -> list[_PageStart]:
        return [start for at, line in enumerate(self.lines, 1) if "<!-- page" in line for start in _pages_in(line, at)]

    def _section(self, title: str, level: int, start: int, end: int) -> Section:
        return Section(title, level, start, end, self.page_at(start), estimate_tokens(self.text_of(start, end)))

    def _divide(self, start: int, stop: int) -> list[int]:
        """Where pieces begin: at the highest headings that make them short enough."""
        if stop - start <= MOST_CHUNK_LINES:
            return [start]
        inside = [heading for heading in self._headings if start < heading.line < stop]
        if inside:
            top = min(heading.level for heading in inside)
            cuts = [heading.line for heading in inside if heading.level == top]
            return [at for first, last in pairwise([start, *cuts, stop]) for at in self._divide(first, last)]
        starts = [start]
        while (left := stop - starts[-1]) > MOST_CHUNK_LINES:
            pieces = -(-left // MOST_CHUNK_LINES)  # rounded up
            even = starts[-1] + left // pieces
            paragraphs = (at for at in range(even, even - 100, -1) if not self.lines[at - 2].strip())
            starts.append(next(paragraphs, even))
        return starts

    def _title_at(self, line: int) -> str:
        place = bisect_right(self._headings, line, key=lambda heading: heading.line)
        if not place:
            return "(the beginning)" if line == 1 else "(continued)"
        heading = self._headings[place - 1]
        return heading.title if heading.line == line else f"{heading.title} (continued)"


def _pages_in(line: str, number: int) -> Iterator[_PageStart]:
    follows_words, end = False, 0
    for marker in PAGE_MARKER.finditer(line):
        follows_words = follows_words or bool(without_markers(line[end : marker.start()]).strip())
        end = marker.end()
        yield _PageStart(number, follows_words, int(marker[1]))


def _merged(starts: list[int], stop: int) -> list[int]:
    """Small pieces joined to their neighbours, as far as there is room."""
    kept = [starts[0]]
    for start, end in pairwise([*starts[1:], stop]):
        is_small = min(start - kept[-1], end - start) < _SMALL_CHUNK_LINES
        if not is_small or end - kept[-1] > MOST_CHUNK_LINES:
            kept.append(start)
    return kept
