"""The numbers printed on the pages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from litgit.convert.layout.model import Row
from litgit.text.numerals import roman_value

_NUMBER = r"(\d{1,5}|(?=[ivxl])(?:xl|l?x{0,3})(?:i[xv]|v?i{0,3}))"
_ALONE = re.compile(rf"[-–—·•|\[( ]*(?:page |p\. ?|seite )?{_NUMBER}(?: ?(?:of|/|von) ?\d+)?[-–—·•|\]) ]*", re.I)
_AT_EITHER_END = re.compile(r"^(\d{1,5}) | (?:[Pp]age )?(\d{1,5})(?: of \d+)?$")
_NEARBY_PAGES = 4
_LONGEST_UNNUMBERED_RUN = 6


class Folio(NamedTuple):
    """A number in the margin that may be the page's."""

    label: str
    value: int
    row: Row
    alone: bool  # nothing else is in its row
    set_off: bool  # a wide gap parts it from the rest of its row

    @property
    def roman(self) -> bool:
        """Whether it is a Roman numeral."""
        return not self.label.isdecimal()


def _value(label: str) -> int:
    return int(label) if label.isdecimal() else roman_value(label)


def _candidates(row: Row) -> Iterator[Folio]:
    if (match := _ALONE.fullmatch(row.text)) and match[1]:
        yield Folio(match[1], _value(match[1]), row, alone=True, set_off=True)
        return
    for cell in row.cells[:1] + row.cells[-1:] + row.cells[1:-1][:1]:
        if (match := _ALONE.fullmatch(cell.text)) and match[1]:
            yield Folio(match[1], _value(match[1]), row, alone=False, set_off=True)
    for match in _AT_EITHER_END.finditer(row.text):
        label = match[1] or match[2]
        yield Folio(label, int(label), row, alone=False, set_off=False)


def find_folios(margins: Mapping[int, Sequence[Row]]) -> dict[int, Folio]:
    """For each page, the number in its margins that keeps step with those of the pages around it."""
    candidates = {page: [folio for row in rows for folio in _candidates(row)] for page, rows in margins.items()}
    series: defaultdict[tuple[bool, int], set[int]] = defaultdict(set)
    for page, found in candidates.items():
        for folio in found:
            series[folio.roman, folio.value - page].add(page)
    folios = {}
    for page, found in candidates.items():
        ranked = []
        for folio in found:
            pages = series[folio.roman, folio.value - page]
            nearby = sum(other in pages for other in range(page - _NEARBY_PAGES, page + _NEARBY_PAGES + 1))
            enough = 2 if folio.set_off or len(margins) < 4 else 3
            # With no other page to go by, only a number that stands by itself is believed.
            if nearby >= enough or (len(margins) == 1 and folio.set_off and not folio.roman):
                ranked.append(((nearby, folio.alone, folio.set_off), folio))
        if ranked:
            folios[page] = max(ranked, key=itemgetter(0))[1]
    return folios


def page_labels(folios: Mapping[int, Folio], stated: Mapping[int, str]) -> dict[int, str]:
    """The printed number of each page for which it is known.

    The file's own table of labels is believed unless the pages contradict it. A page without a number takes one from
    the pages on either side, if they agree.
    """
    agreeing = sum(stated.get(page, "").lower() == folio.label.lower() for page, folio in folios.items())
    if any(stated.values()) and agreeing >= 0.8 * len(folios):
        return dict(stated)
    if len(folios) < 2:
        return {}
    labels = {page: folio.label for page, folio in folios.items()}
    for (first, before), (last, after) in pairwise(sorted(folios.items())):
        in_step = after.value - before.value == last - first and not (before.roman or after.roman)
        if in_step and last - first <= _LONGEST_UNNUMBERED_RUN:
            labels.update({page: str(before.value + page - first) for page in range(first + 1, last)})
    return labels
