"""Cutting many identifiers into requests, and following a list from page to page."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar
from urllib.parse import quote

from litgit.services.failures import BadReplyError

Value = TypeVar("Value")

# OpenAlex refuses a URL of 4,094 bytes. The rest is left for the address and the other parameters.
LONGEST_VALUE = 3_200
ENDLESS = "repeats a page or its cursor, so the list would never end"


def batches(values: Iterable[str], most: int, each_adds: int = 3, room: int = LONGEST_VALUE) -> Iterator[list[str]]:
    """Sorted, so that a repeated run makes the same requests. `each_adds` is the bytes that go round a value."""
    batch: list[str] = []
    used = 0
    for value in sorted(set(values)):
        size = size_in_url(value) + each_adds
        if batch and (len(batch) == most or used + size > room):
            yield batch
            batch, used = [], 0
        batch.append(value)
        used += size
    if batch:
        yield batch


def size_in_url(value: str) -> int:
    return len(quote(value, safe="", errors="replace"))


def fits_a_filter(doi: str) -> bool:
    return not set(doi) & set(",|+")


def words_that_fit(words: Iterable[str]) -> str:
    kept, used = [], 0
    for word in words:
        used += size_in_url(word) + len("%20")
        if used > LONGEST_VALUE:
            break
        kept.append(word)
    return " ".join(kept)


def by_request(
    asked: Iterable[str], normal: Callable[[str], str | None], find: Callable[[list[str]], Mapping[str, Value]]
) -> dict[str, Value]:
    """What `find` gives for the identifiers' normal forms, under the forms in which they were asked for."""
    forms = {identifier: form for identifier in asked if (form := normal(identifier))}
    found = find(sorted(set(forms.values())))
    return {identifier: found[form] for identifier, form in forms.items() if form in found}


class PagesSeen:
    """Every page that promises another must bring a new row and a new cursor, so no list goes on for ever."""

    def __init__(self, start: Hashable) -> None:
        self.rows: set[Hashable] = set()
        self._cursors = {start}

    def advance(self, rows: Iterable[Hashable], cursor: Hashable | None) -> None:
        """`cursor` is None on the last page that is wanted. A page that is refused leaves no trace."""
        new = set(rows) - self.rows
        if cursor is not None and (cursor in self._cursors or not new):
            raise BadReplyError(ENDLESS)
        self.rows |= new
        self._cursors.add(cursor)
