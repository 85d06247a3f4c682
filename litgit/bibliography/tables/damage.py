"""What a spreadsheet makes of a cell that it takes for a number or a date."""

import re
from datetime import date, timedelta
from typing import Any

from litgit.bibliography.dates import month_number
from litgit.bibliography.stated import Stated

_AS_A_DATE = re.compile(r"\d{1,2}-([A-Z][a-z]{2})(?:-\d\d)?|([A-Z][a-z]{2})-\d\d")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
_DAY_COUNT = re.compile(r"([1-6][0-9]{4})(?:[.,][0-9]+)?")  # 1927 to 2091
_DAY_ZERO = date(1899, 12, 30)
# Shown as a date, a recent year is that many days after day zero.
_YEAR_AS_A_DATE = re.compile(r"1905-0[3-7]-\d\d.*|\d\d?[/.]\d\d?[/.]1905")


def restore_dates(stated: Stated, headings: list[str]) -> list[str]:
    """Puts the date in place of a count of days, and says so."""
    remarks = []
    for heading in headings:
        written = "".join(stated.peek(heading))
        if count := _DAY_COUNT.fullmatch(written):
            day = (_DAY_ZERO + timedelta(int(count[1]))).isoformat()
            stated.take_all(heading)
            stated.keep(heading, [day])
            remarks.append(f'has {written} under "{heading}", which was read as a spreadsheet\'s number for {day}')
    return remarks


def set_aside_rounded(stated: Stated, said: dict[str, Any]) -> list[str]:
    """Moves identifiers that have lost digits to the other fields, and says so."""
    remarks = []
    for key in ("isbn", "issn", "pmid"):
        if _ROUNDED.fullmatch(written := said[key]):
            said[key] = ""
            stated.keep(key, [written])
            remarks.append(f'has "{written}" as its {key}, which a spreadsheet has rounded, so it was not taken')
    return remarks


def suspected_damage(said: dict[str, Any]) -> list[str]:
    found = {key: _AS_A_DATE.fullmatch(said[key]) for key in ("pages", "number", "volume")}
    remarks = [
        f'has "{day[0]}" as its {key}, which a spreadsheet probably made of a range such as 3-12'
        for key, day in found.items()
        if day and month_number(day[1] or day[2])
    ]
    if _YEAR_AS_A_DATE.fullmatch(said["year"]):
        remarks.append(f'has "{said["year"]}" as its year, which is how a spreadsheet shows a recent year as a date')
    return remarks
