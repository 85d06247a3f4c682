"""Cutting a text into passages: runs of whole lines, of at most 200 words unless one line alone has more."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from litgit.search.ranked.terms import count_unspaced
from litgit.text.flagged import warning_at
from litgit.text.headings import Heading, find_headings
from litgit.text.markers import ANY_MARKER, HIDDEN_TEXT, PAGE_MARKER, without_markers

MOST_WORDS = 200
_CHARACTERS_IN_A_WORD = 2  # of Chinese or Japanese
_MARKER_AND_SPACE = re.compile(rf"(?<= ){ANY_MARKER.pattern} ?|{ANY_MARKER.pattern}")


class Lines(NamedTuple):
    """Counted from 1, with both ends included."""

    start: int
    end: int

    @property
    def numbers(self) -> range:
        return range(self.start, self.end + 1)


class PassageText:
    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = text.removesuffix("\n").split("\n")

    def __len__(self) -> int:
        return len(self._lines)

    def passages(self) -> list[Lines]:
        """In order, with every word in exactly one. A heading starts a passage, and stays with what follows it."""
        headings = {heading.line for heading in self._headings}
        found: list[Lines] = []
        start = end = words = 0
        has_body = False
        for number in range(1, len(self) + 1):
            size = self.size(number)
            if not size or not self.line(number):
                words += size
                continue
            if start and (words + size > MOST_WORDS or (has_body and number in headings)):
                found.append(Lines(start, end))
                start = 0
            if not start:
                start, words, has_body = number, 0, False
            end, words, has_body = number, words + size, has_body or number not in headings
        return [*found, Lines(start, end)] if start else found

    def size(self, number: int) -> int:
        """The words of a line as the file has it, markers included, so that nobody counts more than we do."""
        line = self._lines[number - 1]
        return len(line.split()) + count_unspaced(line) // _CHARACTERS_IN_A_WORD

    def line(self, number: int) -> str:
        """Without markers."""
        line = self._lines[number - 1]
        return (_MARKER_AND_SPACE.sub("", line) if "<!--" in line else line).strip()

    def lines(self, lines: Lines) -> list[str]:
        return [self.line(number) for number in lines.numbers]

    def flat(self, lines: Lines) -> str:
        return " ".join(filter(None, self.lines(lines)))

    def opens_with(self, lines: Lines) -> bool:
        return not any(map(self.line, range(1, lines.start)))

    def has_hidden_text(self, lines: Lines) -> bool:
        return any(HIDDEN_TEXT.search(self._lines[number - 1]) for number in lines.numbers)

    def injection(self, lines: Lines) -> str | None:
        start = sum(map(len, self._lines[: lines.start - 1])) + lines.start - 1
        return warning_at(self._text, start, start + len("\n".join(self._lines[lines.start - 1 : lines.end])))

    def is_heading(self, number: int) -> bool:
        heading = self.heading_above(number)
        return heading is not None and heading.line == number

    def heading_above(self, number: int) -> Heading | None:
        """The heading of the innermost section that holds the line."""
        place = bisect_right(self._headings, number, key=lambda heading: heading.line)
        return self._headings[place - 1] if place else None

    def section(self, lines: Lines) -> str | None:
        heading = self.heading_above(lines.end)
        return heading.title if heading else None

    def first_page(self, number: int) -> tuple[int | None, str | None]:
        """The page on which the line's first word stands, and its printed number where that differs."""
        return self._page_before((number, False))

    def last_page(self, number: int) -> int | None:
        return self._page_before((number, True))[0]

    def _page_before(self, place: tuple[int, bool]) -> tuple[int | None, str | None]:
        at = bisect_right(self._pages, place, key=lambda page: page[0])
        return self._pages[at - 1][1] if at else (None, None)

    @cached_property
    def _pages(self) -> list[tuple[tuple[int, bool], tuple[int, str | None]]]:
        """For each page: its line and whether words stand before it there, and its numbers."""
        if "<!-- page" not in self._text:
            return []
        pages = []
        for number, line in enumerate(self._lines, 1):
            at, follows_words = 0, False
            for marker in PAGE_MARKER.finditer(line):
                follows_words = follows_words or bool(without_markers(line[at : marker.start()]).strip())
                at = marker.end()
                pages.append(((number, follows_words), (int(marker[1]), marker[2])))
        return pages

    @cached_property
    def _headings(self) -> list[Heading]:
        return find_headings(self._lines, None)
