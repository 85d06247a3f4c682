"""Where a work appeared: its year, volume and first page."""

import re
from typing import NamedTuple

from litgit.expand.printed.words import MONTH, YEAR

_PAGE = r"(?P<page>[A-Za-z]{0,2}\d{1,7}[A-Z]?)(?!\w)"
_VOLUME = r"(?<![\w–/-])(?P<volume>[A-Z]?\d{1,4}+[A-Z]?)"
_ISSUE = r"(?: ?\([^()]{1,24}\))"
_PAGES = r"(?:pp?\.?|PP\.?|pages?|S\.|[Сс]\.|σσ?\.|págs?\.) ?"
_DATE = rf"(?:\d\d? )?(?:{MONTH}(?:[-–/]{MONTH})?,? )?(?:\d\d?,? )?{YEAR}[a-z]?"
_NUMBER = r"(?:,? (?:[Nn]o\.?|[Nn]r\.|n°|[Ii]ssue|H\.|Heft) ?[\w–/-]{1,9})"
# The most telling first.
_LOCATORS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<!\d){YEAR}(?: {MONTH}(?:[-–]{MONTH})?(?: \d\d?)?)? ?; ?{_VOLUME}{_ISSUE}?(?: ?[:,] ?{_PAGE})?",
        rf"\b(?:[Vv]ol(?:ume)?\.?|Bd\.|Band|[Tt]ome|t\.|Т\.|Jg\.) ?(?P<volume>\d{{1,4}}|[IVXLC]{{1,8}}\b)"
        rf"(?:.{{0,60}}?(?:\b{_PAGES}|\): |, (?=\d+[-–]\d+\.?$)){_PAGE})?",
        rf"(?<![\w–-])\(?{YEAR}\)?[,.]? {_VOLUME}{_ISSUE}?[,:] ?(?:{_PAGES})?{_PAGE}",
        rf"{_VOLUME}(?:(?:, |[./])\d{{1,3}}(?:[-–]\d+)?|{_NUMBER}|,)? ?\({_DATE}\){_NUMBER}?[,:]? (?:{_PAGES})?{_PAGE}",
        rf"{_VOLUME}, (?:{YEAR}|\d\d?), (?:{_PAGES})?{_PAGE}(?= ?[-–])",
        rf"{_VOLUME}(?:{_ISSUE}{_NUMBER}? ?[,:.]?|{_NUMBER}?[,:]| :) ?(?:{_PAGES})?{_PAGE}",
        rf"(?<=[^\W\d] |\. |, ){_VOLUME} {_PAGE}",
    )
]
_PAGES_ALONE = re.compile(rf"\b{_PAGES}{_PAGE}|(?<![\w–-])(?P<first>\d{{1,5}}) ?[-–] ?\d{{1,5}}\b")
# A meeting's days, a date of access, and the pages on which a book cites the work.
_LIKE_PAGES = re.compile(
    rf"(?<![\d–-])\d\d?[-–]\d\d? {MONTH} {YEAR}|\b{MONTH} \d\d?[-–]\d\d?(?!\d)|{YEAR}-\d\d-\d\d|\(pp?\. [\d, ]+\)$"
)
_BEFORE_NO_VOLUME = re.compile(rf"(?:{MONTH}|[Nn]o\.|pp?\.|pages|[Cc]hapter) $")
_DIGIT = re.compile(r"\d")
_IS_YEAR = re.compile(YEAR)
_YEARS = [
    re.compile(pattern)
    for pattern in (
        rf"\((?:{MONTH}(?:[-–/]{MONTH})?,? )?({YEAR})[a-z]?\)(?!:[\d–-]+, {YEAR})",
        rf"(?<![\d–-])({YEAR})(?: {MONTH}(?: \d\d?)?)? ?; ?\d",
        rf"[,.] ({YEAR}),? \d{{1,4}}[,:(]",
    )
]
_LOOSE_YEAR = re.compile(rf"(?<![\d–/:-])(?<!p\. )(?<!no\. )(?<!vol\. )({YEAR})(?![\d–]|-\d{{3}}|\.\d)")
_MISREAD_YEAR = re.compile(r"(?<![^\W_])(?:[1lI][89]|2[0O])[\dOlI]{2}(?![^\W_])")
_AS_DIGITS = str.maketrans("OlI", "011")


class Locator(NamedTuple):
    start: int
    volume: str | None
    page: str | None


def locator_in(text: str, year: int | None = None) -> Locator | None:
    """The volume and first page in what follows a title, or as much as there is of them."""
    digit = _DIGIT.search(text)
    if digit is None:
        return None
    start = max(0, digit.start() - 16)
    for pattern in _LOCATORS:
        for found in pattern.finditer(text, start):
            if not _is_date(found):
                is_year = found["page"] == str(year) and text.count(str(year)) == 1 and "p" not in found[0]
                return Locator(found.start(), found["volume"], None if is_year else found["page"])
    pages = _PAGES_ALONE.search(_LIKE_PAGES.sub(lambda other: " " * len(other[0]), text), start)
    return Locator(pages.start(), None, pages["page"] or pages["first"]) if pages else None


def _is_date(found: re.Match[str]) -> bool:
    """Whether the numbers are those of `2004, pp. 3` or `May 3, 2004`."""
    if found.start("volume") > found.start():
        return False
    if _IS_YEAR.fullmatch(found["volume"]):
        return not re.match(r"\d{4}(?:\(\d+\))?:\d", found[0])
    return _BEFORE_NO_VOLUME.search(found.string[max(0, found.start() - 12) : found.start()]) is not None


def year_in(text: str) -> int | None:
    """The year of publication in what follows a title. A page or volume that looks like one is passed over."""
    for pattern in _YEARS:
        if found := pattern.search(text):
            return int(found[1])
    years = _LOOSE_YEAR.findall(text) or _LOOSE_YEAR.findall(with_years_mended(text))
    plausible = [year for year in map(int, years) if year < 2060]
    return plausible[-1] if plausible else None


def with_years_mended(text: str) -> str:
    """With `199O` and `l987` as OCR should have read them."""
    return _MISREAD_YEAR.sub(lambda found: found[0].translate(_AS_DIGITS), text)
