"""A skill's Markdown as headed parts, and the marks of a template that nobody has filled in."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from litgit.text.fences import FENCE, outside_fences

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n|)---[ \t]*(?:\n|\Z)", re.DOTALL)
_TO_WRITE = "[[TO WRITE:"


def to_write(what: str) -> str:
    """What a template has in place of the text that is still to come."""
    return f"{_TO_WRITE} {what}]]"


def is_unwritten(text: str) -> bool:
    return _TO_WRITE in text


class Part(NamedTuple):
    """A heading on line `start`, with all that is under it up to line `end`. Lines count from 1."""

    title: str
    level: int
    start: int
    end: int


@dataclass(frozen=True)
class Markdown:
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")

    @cached_property
    def front_matter(self) -> str | None:
        found = _FRONT_MATTER.match(self.text)
        return found[1] if found else None

    @cached_property
    def body(self) -> str:
        found = _FRONT_MATTER.match(self.text)
        return self.text[found.end() :] if found else self.text

    @cached_property
    def prose(self) -> list[str]:
        """The lines, with front matter and fenced code blanked."""
        return self._unfenced[0]

    @property
    def open_fence(self) -> str:
        """The fence that would close a block which the text leaves open, or nothing."""
        return self._unfenced[1]

    @cached_property
    def _unfenced(self) -> tuple[list[str], str]:
        front = self.text.count("\n", 0, len(self.text) - len(self.body))
        kept, fence = outside_fences(self.lines[front:])
        return [""] * front + kept, fence

    @property
    def has_fence(self) -> bool:
        return any(map(FENCE.match, self.body.split("\n")))

    @cached_property
    def parts(self) -> list[Part]:
        found = ((number, _HEADING.match(line)) for number, line in enumerate(self.prose, 1))
        headings = [(number, len(one[1]), " ".join(one[2].split())) for number, one in found if one]
        parts: list[Part] = []
        ends = [len(self.lines)] * 7
        for number, level, title in reversed(headings):
            parts.append(Part(title, level, number, ends[level]))
            ends[level:] = [number - 1] * (7 - level)
        return parts[::-1]

    def named(self, words: str) -> list[Part]:
        """The parts of level 2 whose heading has these words, in any case."""
        return [part for part in self.parts if part.level == 2 and words.casefold() in part.title.casefold()]

    def under(self, part: Part) -> str:
        """Without its heading."""
        return "\n".join(self.lines[part.start : part.end])
