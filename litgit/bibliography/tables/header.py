"""Finding a table's header, and with it the delimiter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.bibliography.tables.cells import split_line
from litgit.bibliography.tables.columns import MEANINGS, column_name

_DELIMITERS = ",;\t|"
_LINE = re.compile(r"^(?=.*\w).+", re.MULTILINE)
_MOST_LINES_ABOVE = 30
_SEPARATOR_LINE = re.compile(r'"?sep=', re.IGNORECASE)


class Header(NamedTuple):
    headings: list[str]
    delimiter: str
    start: int  # the offset of its line
    known: int  # how many meanings its columns have


def find_header(text: str) -> Header | None:
    """The first row with a title column and another that litgit knows, or else the first with a title column."""
    titled = [header for header in _candidates(text) if "title" in _meanings(header.headings)]
    return max(titled, key=lambda header: (min(header.known, 2), -header.start, header.known), default=None)


def widest_row(text: str) -> list[str]:
    """What is likeliest the header of a table that has no title column."""
    return max((header.headings for header in _candidates(text)), key=lambda row: min(len(row), 3), default=[])


def _candidates(text: str) -> Iterator[Header]:
    for _, line in zip(range(_MOST_LINES_ABOVE), _LINE.finditer(text), strict=False):
        written = line[0][:20_000]
        # The rows of a Markdown table start with a bar, and belong to a document.
        if written.startswith("|") or _SEPARATOR_LINE.match(written):
            continue
        for delimiter in [sign for sign in _DELIMITERS if sign in written] or "\t":
            headings = split_line(written, delimiter)
            yield Header(headings, delimiter, line.start(), len(_meanings(headings)))


def _meanings(headings: list[str]) -> set[str]:
    return {MEANINGS[name] for heading in headings if (name := column_name(heading)) in MEANINGS}
