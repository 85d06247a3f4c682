"""Where in a journal or a book a work stands."""

import re
from datetime import date, timedelta
from typing import NamedTuple

_NUMBER = re.compile(r"[0-9]{1,9}")
_PAGES = re.compile(r"(?:pp?\.? +|pp?\.)?([a-z]{0,4})[. ]?([0-9]{1,12})([a-z]?)(?: ?[-–—+]+ ?[a-z]{0,4}([0-9]{1,12}))?")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = f"(?:{'|'.join(_MONTHS)})"
_DATE = re.compile(rf"^[0-9]{{1,2}}-{_MONTH}|^{_MONTH}-[0-9]|^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}")
# A book's extent, a DOI, or a range that a spreadsheet took for a date.
_NOT_PAGES = re.compile(rf"^[0-9]+ ?(?:pp?|pages)\.?$|/|{_MONTH}|{_DATE.pattern}")
# CINAHL adds the count to the range, and others label an article's number.
_AROUND_PAGES = re.compile(r"(?<=[0-9]) [0-9]+p$|^art(?:icle|id|\.)? ?(?:no\.?|number|id)?:? ?|(?<=^[a-z])-(?=[0-9])")
_PAGES_AS_ISSUE = re.compile(r"(?:e|cd)[0-9]{4,}|[0-9]{6,}|[0-9]{3,}-[0-9]{3,}")
_FIRST_DAY = date(1899, 12, 30)  # of a spreadsheet's calendar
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
    def is_article_number(self) -> bool:
        return self.length == 1 and self.first >= {"cd": 1, "e": 1000}.get(self.letters, 10_000)

    @property
    def hold_one_work(self) -> bool:
        """Abstracts and letters share a page or two; a whole session's share a long range; any offprint starts at 1."""
        return self.first > 1 and _LEAST_FULL <= self.length <= _MOST_FULL


class Place(NamedTuple):
    volume: int | None
    issue: int | None
    pages: Pages | None
    is_supplement: bool  # where the abstracts of meetings are printed
    as_date: frozenset[int] = frozenset()  # the two numbers, where a spreadsheet may have made a date of the pages

    @property
    def is_full_length(self) -> bool:
        return bool(self.pages and _LEAST_FULL <= self.pages.length <= _MOST_FULL)


def parse_place(volume: str, issue: str, pages: str, year: int | None, *, at_meeting: bool) -> Place:
    volume, issue, found = volume.lower(), issue.lower(), _pages(_AROUND_PAGES.sub("", pages.lower().strip()))
    # Embase gives an article's number as the issue, and the issue after the volume.
    if not found and (_PAGES_AS_ISSUE.fullmatch(issue) or ") (no pagination" in volume):
        issue, found = "", _pages(issue)
    issue = "" if _DATE.match(issue) else issue
    is_supplement = at_meeting or bool(
        _SUPPLEMENT.search(f"{volume} {issue}") or (found and found.letters in ("s", "a"))
    )
    number, part = (_first_number(_SUPPLEMENT.split(text)[0] if "sup" in text else text) for text in (volume, issue))
    if part is None and (inner := re.search(r"[0-9] ?\(([0-9]{1,4})", volume)):
        part = int(inner[1])
    return Place(None if number == year else number, part, found, is_supplement, _date_numbers(pages.lower().strip()))


def unshifted(place: Place, beside: Place) -> Place:
    """Some exports put the volume under the issue, and the issue under the pages, or swap the two."""
    if place.volume and place.issue and place.volume < place.issue and place[:2] == (beside.issue, beside.volume):
        return place._replace(volume=place.issue, issue=place.volume)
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
    if _became_date(ours, other) or _became_date(theirs, one):
        return True
    if not ours or not theirs:
        return None
    if ours.first == theirs.first:
        return True
    if _is_not_a_page(one, theirs) or _is_not_a_page(other, ours):
        return None
    for offprint, printed in ((one, other), (other, one)):
        if offprint.pages and printed.pages and offprint.pages.first == 1 and offprint.pages.length > 2:
            is_article_number = printed.pages.last is None and not printed.is_supplement
            if is_article_number or not offprint.volume or offprint.pages.length == printed.pages.length:
                return None
    return False


def _became_date(pages: Pages | None, beside: Place) -> bool:
    if not pages or not pages.last:
        return False
    return beside.as_date in ({pages.first, pages.last}, {pages.first, pages.last % 10})


def _date_numbers(written: str) -> frozenset[int]:
    """Of "09-Dec", "Dec-15", "2013-09-12" and the day's serial number."""
    if re.fullmatch("[34][0-9]{4}", written):
        written = (_FIRST_DAY + timedelta(int(written))).isoformat()
    parts = written[:10].split("-")[-2:] if _DATE.match(written) else []
    return frozenset(int(p) if p.isdecimal() else _MONTHS.index(p) + 1 for p in parts if p.isdecimal() or p in _MONTHS)


def _is_not_a_page(place: Place, beside: Pages) -> bool:
    """Whether it has a count of pages, or a publisher's number from before print."""
    pages = place.pages
    if not pages or pages.letters or pages.last:
        return False
    if pages.first < 100:
        return beside.is_article_number and not place.is_supplement
    return pages.first > 10**9 and not place.volume and not beside.is_article_number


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
