"""Finding the rows that come back from page to page, as running heads do."""

import re
from collections import defaultdict
from collections.abc import Iterator

from litgit.convert.layout.model import Row
from litgit.text.folding import fold

_SAME_PLACE = 10  # points; scans wander
_DIGITS = re.compile(r"\d+")


class Repeats:
    """Which pages have the same words at the same height."""

    def __init__(self) -> None:
        self._pages: defaultdict[tuple[object, int], set[int]] = defaultdict(set)
        self._keys: dict[tuple[str, int], list[object]] = {}
        self._commonest: dict[tuple[str, int, int], tuple[object, list[set[int]]]] = {}

    def add(self, row: Row, page: int) -> None:
        place = round(row.baseline / _SAME_PLACE)
        keys = self._keys[row.text, page] = list(_keys(row.text, page))
        for key in keys:
            self._pages[key, place].add(page)

    def pages(self, row: Row, page: int) -> list[set[int]]:
        """The pages that have the row, the given one included, in a few sets."""
        return self._commonest_key(row, page)[1]

    def counts_up(self, row: Row, page: int) -> bool:
        """Whether the row comes back with a number that rises with the page's, more often than it does unchanged."""
        return isinstance(self._commonest_key(row, page)[0], tuple)

    def _commonest_key(self, row: Row, page: int) -> tuple[object, list[set[int]]]:
        """The row's key that most pages have, and those pages. It is asked for only once every row is added."""
        place = round(row.baseline / _SAME_PLACE)
        if known := self._commonest.get((row.text, page, place)):
            return known
        best: tuple[object, list[set[int]]] = None, []
        most = 0
        for key in self._keys[row.text, page]:
            sets = [pages for near in (place - 1, place, place + 1) if (pages := self._pages.get((key, near)))]
            if (count := sum(map(len, sets))) > most:
                best, most = (key, sets), count
        self._commonest[row.text, page, place] = best
        return best


def _keys(text: str, page: int) -> Iterator[object]:
    """The words; and the same but for one number, which must then keep step with the page."""
    words = fold(text)
    if len(words) > 2:
        yield words
    numbers = list(_DIGITS.finditer(text))
    if len(numbers) > 12:
        return
    for number in numbers:
        rest = fold(text[: number.start()] + text[number.end() :])
        if len(rest) > 2 and len(number[0]) < 7:
            yield rest, int(number[0]) - page
