"""Knowing a work again under another id: by any identifier, by its title, year and authors, or by its place."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, TypeVar

from litgit.duplicates.bylines import Byline, compare_people
from litgit.duplicates.titles import is_generic
from litgit.expand.candidates import Candidate
from litgit.expand.matching.gists import Gist, are_apart, doubts, identifiers_of, look_alike, outline, place_of
from litgit.text.folding import fold

_Value = TypeVar("_Value")
_NEIGHBOURS, _START = 4, 4


def title_key(work: Candidate) -> str:
    return fold(work.title or work.printed or "")


class WorkIndex(Generic[_Value]):
    """Works, each standing for a value, among which another is found without a look at them all."""

    def __init__(self, works: Iterable[tuple[Candidate, _Value]]) -> None:
        self._by_key: dict[str, _Value] = {}
        self._by_place: dict[str, list[tuple[Candidate, _Value]]] = {}
        titled = []
        for work, value in works:
            for key in _keys(work):
                self._by_key.setdefault(key, value)
            if place := place_of(work):
                self._by_place.setdefault(place, []).append((work, value))
            if (gist := _gist(work)).outline:
                titled.append((gist, value))
        self._titled = sorted(titled, key=lambda pair: pair[0].sort_keys[0])
        self._starts = {start for gist, _ in titled for start in _starts(gist.work)}
        self._order = [gist.sort_keys[0] for gist, _ in self._titled]

    def find(self, work: Candidate) -> _Value | None:
        for key in _keys(work) if self._by_key else ():
            if key in self._by_key:
                return self._by_key[key]
        for other, value in self._by_place.get(place_of(work) or "", ()) if self._by_place else ():
            if not (work.title and other.title) and not are_apart(Gist(work), Gist(other)):
                return value
        if not self._titled or self._starts.isdisjoint(_starts(work)):
            return None
        gist = _gist(work)
        at = bisect_left(self._order, gist.sort_keys[0])
        found = [
            (doubt, value)
            for other, value in self._titled[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
            if look_alike(gist.outline, other.outline) and (doubt := _doubts(gist, other)) is not None
        ]
        return min(found, key=lambda pair: pair[0])[1] if found else None


def _starts(work: Candidate) -> list[str]:
    """How the title begins, with and without an article. Most works are told apart by this alone, which is quick."""
    head = (work.title or work.printed or "")[:30]
    first, _, rest = head.partition(" ")
    return [outline(fold(words))[:_START] for words in ((head, rest) if len(first) <= len("the") else (head,))]


def _gist(work: Candidate) -> Gist:
    """The queue and the decisions call a work that has no title by its reference, as printed."""
    return Gist(work if work.title or not work.printed else replace(work, title=work.printed))


def _keys(work: Candidate) -> list[str]:
    return identifiers_of(work) + ([f"ref:{work.ref}"] if work.id else [])


def _doubts(one: Gist, other: Gist) -> int | None:
    if (found := doubts(one, other)) is not None:
        return found
    # A short title proves little among all works. Of one that a person has named, the very same and its year will do.
    if one.year != other.year or title_key(one.work) != title_key(other.work) or are_apart(one, other):
        return None
    byline = compare_people(one.people, other.people)
    return 9 if byline is Byline.SAME or (byline is Byline.UNKNOWN and not is_generic(one.title)) else None
