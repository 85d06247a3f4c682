"""Telling superscripts and subscripts by their size and height."""

from collections.abc import Container
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from litgit.convert.pdf.page.layer import TextLayer
from litgit.text.superscripts import script

_LONGEST_SCRIPT = 40

# A text has the same few scripts over and over.
_script = lru_cache(maxsize=1024)(script)


class Run(NamedTuple):
    """A stretch of a line's characters at one height."""

    start: int
    end: int
    height: float
    size: float


def find_baseline(layer: TextLayer, start: int, glyphs: list[str], heights: list[float]) -> tuple[int, list[Run]]:
    """The index of a character in the line's own type, and the line's runs."""
    runs = []
    first = 0
    for end in [*[at for at in range(1, len(heights)) if heights[at] != heights[at - 1]], len(heights)]:
        height = heights[first]
        while first < end and not glyphs[first].strip():
            first += 1
        if first < end:
            runs.append(Run(first, end, height, layer.size_and_direction(start + first)[0]))
        first = end
    if not runs:
        return 0, runs
    longest = _longest(runs)
    # The longest stretch may itself be a script. Much larger type is a drop capital or a big operator.
    if longest.end - longest.start <= _LONGEST_SCRIPT:
        least, most = 1.15 * longest.size, 1.75 * longest.size
        if larger := [run for run in runs if least < run.size < most]:
            longest = _longest(larger)
    return longest.start, runs


def _longest(runs: list[Run]) -> Run:
    lengths = [run.end - run.start for run in runs]
    return runs[lengths.index(max(lengths))]


def mark_scripts(glyphs: list[str], runs: list[Run], height: float, size: float, cells: Container[int]) -> None:
    """Rewrite the stretches that are smaller than the line's type, and above or below its baseline.

    `cells` holds the indices at which wide gaps end. Words that start there are a note beside the line.
    """

    def shift(run: Run) -> int:
        if run.size > 0.87 * size:
            return 0
        rise = (run.height - height) / size
        return 1 if 0.17 < rise < 0.9 else -1 if -0.6 < rise < -0.07 else 0

    for way, group in groupby(runs, shift):
        if not way:
            continue
        stretches = list(group)
        first, end = stretches[0].start, stretches[-1].end
        while not glyphs[end - 1].strip():
            end -= 1
        text = "".join(glyphs[first:end])
        if text in ("◦", "∘") and way > 0:
            glyphs[first:end] = ["°"] + [""] * (end - first - 1)  # TeX has no degree sign of its own
        elif len(text) <= _LONGEST_SCRIPT and not (first in cells and len(text) > 4):
            written = _script(text, "^" if way > 0 else "_")
            if written != text:
                glyphs[first:end] = [written] + [""] * (end - first - 1)
