"""Dates as bibliographies write them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

_MONTH_NAMES = (
    "jan janv januar january janvier ene enero",
    "feb febr februar february fev févr février febrero",
    "mar march mär märz mrz mars marzo",
    "apr april avr avril abr abril",
    "may mai mayo",
    "jun june juni juin junio",
    "jul july juli juil juillet julio",
    "aug august août ago agosto",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember déc décembre dic diciembre",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_DAYS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)

_YEAR, _SMALL, _WORD = r"(?P<y>\d{4})", r"\d{1,2}", r"[^\W\d_]{3,10}"
_DAY = rf"(?P<d>{_SMALL})(?:st|nd|rd|th|\.)?"
_POINTS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<y>-\d{1,4}|\d{1,4})(?:\.0|///?)?",
        rf"(?P<y>-?\d{{4}})[-/.](?P<m>{_SMALL})(?:[-/.](?P<d>{_SMALL})?)?/?(?:[T ]\d\d:\d\d[\d:.+Z-]*)?",
        r"(?P<y>[12]\d{3})(?P<m>[01]\d)(?P<d>[0-3]\d)",
        rf"(?P<m>{_SMALL})[/.-]{_YEAR}",
        rf"(?P<d>{_SMALL})\. ?(?P<m>{_SMALL})\. ?{_YEAR}",
        rf"{_YEAR}[ ,/-]+(?P<m>{_WORD})\.?(?:[ /-]{_DAY})?/*",
        rf"(?P<m>{_WORD})\.?(?: {_DAY})?[ ,/-]+{_YEAR}",
        rf"{_DAY}[ -](?P<m>{_WORD})\.?[ ,-]+{_YEAR}",
    )
]
_RANGE = re.compile(r"(.*?\d{4}.*?) ?(?:/|--|–|—|-(?= ?\d{4})) ?(.*\d{4}.*|\.\.|)")
_LONGEST_RANGE = 80  # the pattern is quadratic
_BEFORE_CHRIST = re.compile(r"(\d{1,4}) ?B\.? ?C\.?(?: ?E\.?)?", re.IGNORECASE)
_ANY_YEAR = re.compile(r"(?<!\d)(?:1\d|20|21)\d\d(?!\d)", re.ASCII)
_ISO_POINT = re.compile(r"(-?\d{4})(?:-(\d\d)(?:-(\d\d))?)?", re.ASCII)

Point = tuple[int, ...]  # a year, perhaps a month, perhaps a day


class Date(NamedTuple):
    year: int | None = None
    iso: str | None = None  # only if it says more than the year: `2013-04`, `1961/1967`, or `1988/` for an open range
    text: str | None = None  # as written, if some of it was not understood: `in press`, `2019a`


def parse_date(written: str) -> Date:
    written = " ".join(written.split())
    if not written.strip("/-0 "):
        return Date()
    if point := _point(written):
        return Date(point[0], iso_date(point) if len(point) > 1 else None)
    if len(written) < _LONGEST_RANGE and (ends := _RANGE.fullmatch(written)) and (start := _point(ends[1])):
        if ends[2] in ("", ".."):
            return Date(start[0], f"{iso_date(start)}/")
        if (end := _point(ends[2])) and end >= start:
            return parse_date(ends[1]) if end == start else Date(start[0], f"{iso_date(start)}/{iso_date(end)}")
    if ancient := _BEFORE_CHRIST.fullmatch(written):
        return Date(-int(ancient[1]), None, written)
    year = _ANY_YEAR.search(written)
    return Date(int(year[0]) if year else None, None, written)


def month_number(written: str) -> int | None:
    word = written.strip().rstrip(".").lower()
    return _MONTHS.get(word) or (int(word) if len(word) < 3 and word.isdecimal() and 1 <= int(word) <= 12 else None)


def iso_date(point: Point) -> str:
    return "-".join([f"{point[0]:0{5 if point[0] < 0 else 4}}", *(f"{part:02}" for part in point[1:])])


def iso_range(points: Iterable[Point]) -> str:
    """Of one point or two. An open end is empty."""
    return "/".join(iso_date(point) if point else "" for point in points)


def date_points(fields: Mapping[str, Any]) -> list[Point]:
    """A record's date: none, one point, or a range's two, of which an open end is empty.

    If someone has changed the year, the imported date no longer holds.
    """
    year, date = fields.get("year"), fields.get("date")
    if not isinstance(year, int):
        return []
    ends = [_ISO_POINT.fullmatch(end) for end in date.split("/")[:2]] if isinstance(date, str) else []
    points = [tuple(int(part) for part in end.groups() if part) if end else () for end in ends]
    return points if points and points[0][:1] == (year,) else [(year,)]


def _point(written: str) -> Point | None:
    found = next(filter(None, (pattern.fullmatch(written) for pattern in _POINTS)), None)
    if not found:
        return None
    parts = found.groupdict()
    year, month, day = int(parts["y"]), parts.get("m") or "0", int(parts.get("d") or 0)
    # `98` may mean 1998, and `9999` that nobody knows.
    if (len(parts["y"]) < 3 and year >= 0) or year > 2199:
        return None
    if not month.strip("0"):
        return (year,)
    number = month_number(month)
    if number is None or day > _DAYS[number - 1] or ((number, day) == (2, 29) and year % 4):
        return None
    return (year, number, day) if day else (year, number)
