"""Telling the year of publication from the other years on a page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.convert.document import Line
from litgit.convert.identity import labels
from litgit.convert.identity.evidence import FIRST_PAGE, GUESS, LAST_PAGE, METADATA, Found
from litgit.convert.identity.identifiers import ARXIV_STAMP
from litgit.convert.identity.layout import Sheet
from litgit.convert.identity.titles import Block
from litgit.text.folding import fold

YEAR = re.compile(r"(?<![\d/.–-])(?:1[6-9]\d\d|20[0-6]\d)(?!\d|s\b|[-–e]\d{3}|\.\d{3})")

_ANY_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_NUMERIC_DATE = re.compile(r"\b\d\d?[./]\d\d?[./](?=\d{4}\b)")
_NOT_A_DATE = re.compile(
    r"(?:https?://|www\.|10\.\d{4,9}/)\S+|\S{1,64}@\S+|\b(?:issn|isbn|box|tel|fax|grant|pp?\.|no\.)\W{0,3}[\d -]+|\d{4} mathematics subject|msc\W{0,2}\d{4}"
)
_STAMP = re.compile(
    r"download|retrieved|accessed|uploaded|printed on|digiti[sz]ed|generated|\butc\b|\d:\d\d:\d\d|last (?:updated|modified)|available in pmc|submitted on|deposited|brought to you"
)

# The label nearest before a year says what happened then. Each has the weight that it gives the year.
_EVENTS = {
    "history": (r"received|revised|revision|submitted|reçu|recibido|recebido|eingegangen|收稿|修回|受付", 1.0),
    "accepted": (r"accepted|accepté|aceptado|aceito|angenommen|communicated|受理", 1.5),
    "online": (r"online|first published|advance access", 2.5),
    "published": (r"publi(?:shed|cation|é|cado)|erschienen|issued|\bdated?:|soutenue|defended", 4.0),
    "copyright": (r"©|ⓒ|copyright|\(c\)|(?:^|\s)c(?= \d{4} )", 3.5),
}
_EVENT = re.compile("|".join(f"(?P<{name}>{pattern})" for name, (pattern, _) in _EVENTS.items()))
_ISSUE = re.compile(
    r"\b(?:vol(?:ume)?|no|issue|band|tome|pp|pages)\b\.? ?\d|\d ?\(\d{4}\)|\(\d{4}\),? \d|\d{4} ?[;,] ?\d+ ?[:(,]|\d ?[:,] ?\d+ ?[-–] ?\d"
    r"|proceedings|conference|symposium|workshop|congress|\b(?:edition|auflage|édition)\b|journal|[卷巻期]"
)
_DATE = re.compile(
    rf"\b{labels.MONTH}\b\W{{0,3}}(?:de )?(?:\d\d?(?:st|nd|rd|th)?(?: ?[-–]{{1,2}} ?\d\d?)?\W{{1,3}})?\d{{4}}|\d{{4}} ?年|\d{{4}}-\d\d-\d\d"
)
_CITE_THIS = re.compile(r"\b(?:cite (?:this|as)|to cite|citation\b|reference format|source:)")
_SURE = 2.5


class _Vote(NamedTuple):
    year: int
    weight: float
    source: str


def choose_year(
    sheets: list[Sheet], last: Sheet | None, title: Block | None, subject: str, created: str
) -> Found[int] | None:
    """The best supported year. `subject` and `created` are the metadata's, and the second is only an upper bound."""
    front = max(title.sheet.number if title else 1, 2 if sheets and sheets[0].is_cover else 1)
    votes = [
        _Vote(year, 4, METADATA)
        for year in _years(subject.lower())
        if len(subject) < 200 and _ISSUE.search(subject.lower())
    ]
    for sheet in [*sheets, *([last] if last else [])]:
        is_front = sheet.number <= front or (
            sheet is not last and len(sheet.rows) < 45 and ("ISBN" in sheet.text or "©" in sheet.text)
        )
        for row in sheet.rows:
            if (
                _ANY_YEAR.search(row.text)
                and not (title and row in title.rows)
                and not _is_page_number(row, sheet, sheets)
            ):
                source = LAST_PAGE if sheet is last else FIRST_PAGE
                votes += (_Vote(year, weight, source) for year, weight in _weigh(row, sheet, title, is_front=is_front))
    made = re.search(r"^(?:D:)?(199\d|20\d\d)|\b(199\d|20\d\d)$", created)
    possible = [vote for vote in votes if not made or vote.year <= int(made[1] or made[2]) + 1]
    # A scanner's clock can be wrong, and then it rules out everything.
    return _count(possible or [vote for vote in votes if vote.weight > _SURE])


def _count(votes: list[_Vote]) -> Found[int] | None:
    if not votes:
        return None
    # A work is not published before it is accepted.
    earliest = max((vote.year for vote in votes if vote.weight == _EVENTS["accepted"][1]), default=0)

    def support(vote: _Vote) -> tuple[bool, float, int]:
        agreeing = sum(other.year == vote.year for other in votes[:100])
        return vote.year >= earliest, vote.weight + 0.25 * min(agreeing, 4), vote.year

    best = max(votes[:100], key=support)
    if best.weight >= _SURE:
        return Found(best.year, best.source)
    return Found(best.year, GUESS, f"The year is a guess: {best.year} is printed, but not as the year of publication.")


def _years(text: str) -> list[int]:
    return [int(year) for year in YEAR.findall(_NOT_A_DATE.sub(" ", text))]


def _is_page_number(row: Line, sheet: Sheet, sheets: list[Sheet]) -> bool:
    """Whether the row's only year is a number at its end that goes up by one from page to page."""
    words = row.text.split()
    numbers = [int(word) for word in (words[0], words[-1]) if _ANY_YEAR.fullmatch(word)]
    if not numbers or len(_ANY_YEAR.findall(row.text)) > 1:
        return False
    return any(
        str(numbers[0] + other.number - sheet.number) in edge.text.split()
        for other in sheets
        if other is not sheet
        for edge in (*other.rows[:3], *other.rows[-3:])
        if other.in_margin(edge)
    )


def _weigh(row: Line, sheet: Sheet, title: Block | None, *, is_front: bool) -> Iterator[tuple[int, float]]:
    if stamp := ARXIV_STAMP.search(row.text):
        yield int(stamp[2]), 3.75
        return
    margin = sheet.in_margin(row)
    if not (is_front or margin) or (sheet.in_references(row) and not margin):
        return
    above = [other.text.lower() for other in sheet.lead_in(row)]
    text = _NOT_A_DATE.sub(" ", _NUMERIC_DATE.sub("jan ", row.text.lower()))
    if _STAMP.match(text) or (above and "download" in above[-1] and len(text) < 30):
        return
    for match in YEAR.finditer(text):
        before = text[: match.start()]
        if _STAMP.search(before) or re.match(r".{0,8}\d:\d\d", text[match.end() :]):
            continue
        weight = _weight_of_event(before, above) if is_front else 0
        if not weight and is_front and _cites_itself(" ".join([*above, text]), title):
            weight = 5
        weight = weight or _weight_of_place(row, text, sheet, title, margin=margin, is_front=is_front)
        if weight:
            yield int(match[0]), weight


def _weight_of_event(before: str, above: list[str]) -> float:
    # A date can be carried over to the next row.
    near = (
        f"{above[-1][-30:]} {before}"
        if above and len(before) < 16 and not _ANY_YEAR.search(above[-1][-12:])
        else before
    )
    events = list(_EVENT.finditer(near))
    if not events:
        return 0
    event, between = events[-1], near[events[-1].end() :]
    if len(between) > (70 if event.lastgroup == "copyright" else 36) or _ANY_YEAR.search(between):
        return 0
    if event.lastgroup == "published" and (re.search(r"(?:accepted|received) for $", near[: event.start()])):
        return _EVENTS["accepted"][1]
    # In a sentence, these words are about some other work.
    if event.lastgroup != "copyright" and re.search(
        r"\b(?:was|were|been|he|she|they|who|the|its|his|their) $", near[: event.start()]
    ):
        return 0
    return _EVENTS[event.lastgroup or ""][1]


def _cites_itself(paragraph: str, title: Block | None) -> bool:
    start = fold(title.text)[:40] if title else ""
    return bool(_CITE_THIS.search(paragraph)) or (len(start) > 15 and start in fold(paragraph))


def _weight_of_place(row: Line, text: str, sheet: Sheet, title: Block | None, *, margin: bool, is_front: bool) -> float:
    """The weight of a year that no label explains: in a masthead, a running head or a title page's date."""
    words = row.text.split()
    if sum(word.islower() and word.isalpha() for word in words) > max(4, 0.5 * len(words)):
        return 0
    issue, date = _ISSUE.search(text), _DATE.search(text)
    above_title = bool(title and title.sheet is sheet and row.top < title.rows[0].top)
    is_footnote = row.top > sheet.height / 2 and re.match(
        r"(?:\[\d+\]|\d{1,2}[.)]|[¹²³⁰-⁹*†]+|\d{1,2}(?= ?[A-Z]\w*[.,] ))", row.text
    )
    if is_footnote:
        return 0
    if margin or above_title:
        return (5 if issue else 4 if date else 3) if is_front else (3 if issue or date else 2)
    paragraph = [*sheet.lead_in(row), *sheet.run_on(row)]
    if sum(len(other.text) > 40 and sum(map(str.islower, other.text.split())) > 4 for other in paragraph) > 1:
        return 0
    if issue:
        return 4.25 if row.top < sheet.height / 2 or date else 2
    if date:
        return 3.25 if len(words) < 12 else 2
    return 2.75 if len(sheet.rows) < 35 and len(words) < 6 and text.rstrip(". ")[-4:].isdigit() else 0
