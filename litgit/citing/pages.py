"""The pages that a citation names, and the numbers that are printed on a text's pages."""

import re
from bisect import bisect_left

from litgit.text.markers import PAGE_MARKER
from litgit.text.numerals import roman_value

_NUMBER = r"\d{1,6}|[ivxl]{1,8}"
_RANGE = re.compile(rf"({_NUMBER})(?: ?[-–—]+ ?({_NUMBER}))?(?: ?(ff?)\b\.?)?(?![\w])(?!\.\d)")
_LEAD = re.compile(r"(?<!\w)(?:pp?|pg|S|pages?)(?:\. ?| |(?=\d))|^[ ,:{]*(?=\d)")
_LISTED = re.compile(r"(?:,| and| &) ?")
_STATED = re.compile(r"\s*(\d{1,6})\s*[-–—]+\s*(\d{1,6})\s*")
_ANY_FOLLOWING = 10**6


def cited_pages(locator: str) -> list[range]:
    """Empty for a chapter or a theorem. Roman numerals are negative, so that `xii` is not 12."""
    locator = " ".join(locator.split())
    lead, ranges = _LEAD.search(locator), []
    while lead and (found := _RANGE.match(locator, lead.end())):
        first = page_value(found[1]) or 0
        last = page_value(_in_full(found[1], found[2] or found[1])) or 0
        more = {"f": 1, "ff": _ANY_FOLLOWING}.get(found[3], 0)
        low, high = sorted((first, last))
        ranges.append(range(low - (more if first < 0 else 0), high + 1 + (more if first > 0 else 0)))
        lead = _LISTED.match(locator, found.end())
    return ranges


def page_value(label: str) -> int | None:
    if not re.fullmatch(_NUMBER, label.lower()):
        return None
    return int(label) if label.isdecimal() else -roman_value(label)


def stated_pages(pages: str | None) -> range | None:
    """A record's `pages`, if that is a range."""
    found = _STATED.fullmatch(pages or "")
    if found is None:
        return None
    return range(int(found[1]), int(_in_full(found[1], found[2])) + 1) or None


def printed_pages(text: str, stated: range | None) -> dict[int, str]:
    """For each page of the file whose printed number is known."""
    markers = {int(found[1]): found[2] for found in PAGE_MARKER.finditer(text)}
    if labels := {page: label for page, label in markers.items() if label}:
        labelled = sorted(labels)
        inferred = {page: _inferred(page, labels, labelled) for page in markers if page not in labels}
        taken = set(labels.values())
        fitting = {page: str(n) for page, n in inferred.items() if n > 0 and (not stated or n in stated)}
        return labels | {page: label for page, label in fitting.items() if label not in taken}
    if not stated or not markers:
        return {}
    first, last = min(markers), max(markers)
    if last - first + 1 == len(stated):
        return {page: str(stated[page - first]) for page in markers}
    return {page: str(page) for page in markers} if first in stated and last in stated else {}


def _inferred(page: int, labels: dict[int, str], labelled: list[int]) -> int:
    """Counted on from the nearest labelled page on each side. 0 if they disagree, or are not in figures."""
    place = bisect_left(labelled, page)
    values = {other: page_value(labels[other]) or 0 for other in labelled[max(place - 1, 0) : place + 1]}
    numbers = {value + page - other if value > 0 else 0 for other, value in values.items()}
    return numbers.pop() if len(numbers) == 1 else 0


def _in_full(first: str, last: str) -> str:
    """`345-52` ends at 352."""
    return first[: -len(last)] + last if first.isdecimal() and last.isdecimal() and len(last) < len(first) else last
