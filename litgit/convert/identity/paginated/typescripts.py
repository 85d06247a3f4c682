"""The title of a page that is typed in one size, where only `by` and a name show which line it is."""

import re

from litgit.convert.document import Line
from litgit.convert.identity import labels
from litgit.convert.identity.paginated.pages import PrintedSheet, same_size
from litgit.convert.identity.people import BY, read_byline
from litgit.convert.identity.vocabulary import Vocabulary

_OPENING_ROWS = 15
_MOST_WORDS = 14
_SERIES_NUMBER = re.compile(
    r"(?:[\w.]+ ){0,2}(?:memo(?:randum)?|report|note|paper)(?: no\.?)? ?#?\d+ ?(?:-+|[—–:.]|$) ?", re.IGNORECASE
)


def rows_over_byline(sheet: PrintedSheet, vocabulary: Vocabulary) -> list[Line]:
    """The short paragraph over `by NAME`, without the letterhead that may stand close above it."""
    for row in sheet.rows[1:_OPENING_ROWS]:
        label = BY.match(row.text)
        last = sheet.neighbour(row, -1) if label else None
        if label is None or last is None or not same_size(row, last, 0.15) or row.top - last.top > 5 * row.size:
            continue
        named = row if label.end() < len(row.text) else sheet.neighbour(row, 1)
        if named is None or not read_byline(named.text, vocabulary.is_ordinary):
            continue
        rows: list[Line] = []
        for other in reversed([*sheet.lead_in(last), last]):
            if _is_letterhead(other.text):
                break
            rows.insert(0, other)
            if _SERIES_NUMBER.match(other.text):
                break
        is_short = 0 < len(rows) <= 3 and all(len(other.text.split()) <= _MOST_WORDS for other in rows)
        # A sentence too can end a line before `by`.
        if is_short and not rows[0].text[0].islower() and not re.search(r"\b(?:was|were|been|is|are) \w+$", last.text):
            return rows
    return []


def without_series_number(title: str) -> str:
    number = _SERIES_NUMBER.match(title)
    return title[number.end() :] if number else title


def _is_letterhead(text: str) -> bool:
    lower = text.lower()
    named = labels.INSTITUTION.search(lower) or labels.ADDRESS.search(lower) or labels.DATE_ALONE.fullmatch(lower)
    return bool(named) or not without_series_number(text)
