"""Where in a journal or a book a work stands."""

import re
from typing import NamedTuple

_NUMBER = re.compile(r"[0-9]{1,9}")
_PAGES = re.compile(r"(?:pp?\.? +|pp?\.)?([a-z]{0,4})[. ]?([0-9]{1,12})([a-z]?)(?: ?[-–—+]+ ?[a-z]{0,4}([0-9]{1,12}))?")
# A book's extent, a DOI, or a range that a spreadsheet took for a date.
_NOT_PAGES = re.compile(r"[0-9] ?(?:pp?|pages)\.?$|/|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_SUPPLEMENT = re.compile(r"sup|abstract|\bs ?[0-9]|[0-9]s\b")
_LEAST_FULL, _MOST_FULL = 3, 60


class Pages(NamedTuple):
    letters: str  # as in S12, e505 or 123A
    first: int
    last: int | None  # as written, so that a slip may put it before the first

    @property
    def length(self) -> int:
        return max(0, (self.last or 0) - self.first) + 1

    @property
    def hold_one_work(self) -> bool:
        """Abstracts and letters share a page or two; a whole session's share a long range; any offprint starts at 1."""
        return self.first > 1 and _LEAST_FULL <= self.length <= _MOST_FULL


class Place(NamedTuple):
    volume: int | None
    issue: int | None
    pages: Pages | None
    is_supplement: bool  # where the abstracts of meetings are printed

    @property
    def is_full_length(self) -> bool:
        return bool(self.pages and _LEAST_FULL <= self.pages.length <= _MOST_FULL)


def parse_place(volume: str, issue: str, pages: str, year: int | None, *, at_meeting: bool) -> Place:
    volume, issue, found = volume.lower(), issue.lower(), _pages(pages.lower().strip())
    is_supplement = at_meeting or bool(
        _SUPPLEMENT.search(f"{volume} {issue}") or (found and found.letters in ("s", "a"))
    )
    number, part = (_first_number(_SUPPLEMENT.split(text)[0] if "sup" in text else text) for text in (volume, issue))
    if part is None and (inner := re.search(r"[0-9] ?\(([0-9]{1,4})", volume)):
        part = int(inner[1])
    return Place(None if number == year else number, part, found, is_supplement)


def unshifted(place: Place, beside: Place) -> Place:
    """Some exports put the volume under the issue, and the issue under the pages."""
    if place.volume or not place.issue or place.issue != beside.volume or place.issue == beside.issue:
        return place
    if beside.issue and place.pages == Pages("", beside.issue, None):
        return Place(beside.volume, beside.issue, None, place.is_supplement)
    return place._replace(volume=place.issue, issue=None)


def is_abstract_and_paper(one: Place, other: Place) -> bool:
    abstract, paper = (one, other) if one.is_supplement else (other, one)
    return abstract.is_supplement and not paper.is_supplement and paper.is_full_length and not abstract.is_full_length


def same_volume(one: Place, other: Place) -> bool | None:
    return one.volume == other.volume if one.volume and other.volume else None


def same_issue(one: Place, other: Place) -> bool | None:
    return one.issue == other.issue if one.issue and other.issue else None


def same_start(one: Place, other: Place) -> bool | None:
    """None where either has no pages, or they count different things."""
    ours, theirs = one.pages, other.pages
    if not ours or not theirs:
        return None
    if ours.first == theirs.first:
        return True
    for offprint, printed in ((one, other), (other, one)):
        if offprint.pages and printed.pages and offprint.pages.first == 1 and offprint.pages.length > 2:
            is_article_number = printed.pages.last is None and not printed.is_supplement
            if is_article_number or not offprint.volume or offprint.pages.length == printed.pages.length:
                return None
    return False


def same_full_range(one: Place, other: Place) -> bool:
    return bool(one.pages and other.pages and one.pages[1:] == other.pages[1:] and one.pages.hold_one_work)


def ranges_overlap(one: Place, other: Place) -> bool:
    """Whether they end together, or share more than the page on which one article ends and the next begins."""
    ours, theirs = one.pages, other.pages
    if not ours or not theirs or not ours.last or not theirs.last or ours.letters != theirs.letters:
        return False
    if not one.is_full_length and not other.is_full_length:
        return False
    return ours.last == theirs.last or min(ours.last, theirs.last) - max(ours.first, theirs.first) >= 2


def _first_number(text: str) -> int | None:
    found = _NUMBER.search(text)
    return int(found[0]) or None if found else None


def _pages(written: str) -> Pages | None:
    found = None if _NOT_PAGES.search(written) else _PAGES.match(written)
    if not found or not int(found[2]):
        return None
    first, last = found[2], found[4]
    end = int(first[: max(0, len(first) - len(last))] + last) if last else None  # 1006-16
    return Pages(found[1] or found[3], int(first), end)
