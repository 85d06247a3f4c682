"""Telling the year of publication from the other years on a page."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from litgit.convert.document import Line
from litgit.convert.identity import labels
from litgit.convert.identity.evidence import FIRST_PAGE, GUESS, LAST_PAGE, METADATA, Found
from litgit.convert.identity.identifiers import ARXIV_STAMP
from litgit.convert.identity.labels import YEAR
from litgit.convert.identity.paginated.cited_rows import label_over
from litgit.convert.identity.paginated.pages import Pages, PrintedSheet, is_prose
from litgit.convert.identity.paginated.titles import TitleBlock
from litgit.text.folding import fold

# How much each place of printing says for a year. Below `_SURE`, the year is only a guess.
_OWN_CITATION = 5.0
_ISSUE_BESIDE_TITLE = 4.25
_PUBLISHED = 4.0
_ARXIV = 3.75
_COPYRIGHT = 3.5
_DATED = 3.0
_SURE = 2.5
_UNEXPLAINED = 2.0
_ACCEPTED = 1.5
_RECEIVED = 1.0

_MOST_YEARS_IN_A_ROW = 5

_ANY_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
# The patterns below are for text in lower case.
_NUMERIC_DATE = re.compile(r"\b\d\d?[./]\d\d?[./](?=\d{4}\b)")
_NOT_A_DATE = re.compile(
    r"(?:https?://|www\.|10\.\d{4,9}/)\S+|@\S+|\b(?:issn|isbn|box|tel|fax|grant|pp?\.|no\.)\W{0,3}[\d-]+"
    r"|\d{4} mathematics subject|msc\W{0,2}\d{4}"
)
_STAMP = re.compile(
    r"download|retrieved|accessed|uploaded|printed on|digiti[sz]ed|generated|\butc\b|\d:\d\d:\d\d"
    r"|last (?:updated|modified)"
    r"|available in pmc|submitted on|deposited|brought to you"
)
_TIME_OF_DAY = re.compile(r",? (?:at:? )?\d\d?:\d\d(?![\d–-])")
# The label nearest before a year says what happened then.
_EVENTS = {
    "received": (r"received|revised|revision|submitted|reçu|recibido|recebido|eingegangen|收稿|修回|受付", _RECEIVED),
    "accepted": (r"accepted|accepté|aceptado|aceito|angenommen|communicated|受理", _ACCEPTED),
    "online": (r"online|first published|advance access", _SURE),
    "published": (r"publi(?:shed|cation|é|cado)|erschienen|issued|\bdated?:|soutenue|defended", _PUBLISHED),
    "copyright": (r"©|ⓒ|copyright|\(c\)|(?:^|[\s\ufffd])c ?$", _COPYRIGHT),
}
_EVENT = re.compile("|".join(f"(?P<{name}>{pattern})" for name, (pattern, _) in _EVENTS.items()))
_IN_A_SENTENCE = re.compile(r"\b(?:was|were|been|he|she|they|who|the|its|his|their|originally) $")
_VENUE = r"proceedings|conference|symposium|workshop|congress"
_ISSUE = re.compile(
    r"\b(?:vol(?:ume)?|no|issue|band|tome|pp|pages)\b\.? ?\d|\d ?\(\d{1,4}\)|\(\d{4}\),? \d|\d{4} ?[;,] ?\d+ ?[:(,]"
    rf"|\d ?[:,] ?\d+ ?[-–] ?\d|{_VENUE}|\b(?:edition|auflage|édition)\b|journal|[卷巻期]"
)
_DATE = re.compile(
    rf"\b{labels.MONTH}\b\W{{0,3}}(?:de )?(?:\d\d?(?:st|nd|rd|th)?(?: ?[-–]{{1,2}} ?\d\d?)?\W{{1,3}})?\d{{4}}"
    r"|\d{4} ?年|\d{4}-\d\d-\d\d"
)
_CITE_THIS = re.compile(
    r"\b(?:cite (?:this|as)|to cite|citation(?::| for)|(?:recommended|suggested) citation|reference format|^source:)"
)
_OTHER_EVENT = re.compile(
    r"\b(?:collect(?:ed|ion)|surveyed|sampl(?:ed|ing)|period|field ?work|recorded|observed|measured|conducted|founded"
    r"|established|born|birth|died|since|until|between|during|regist(?:ered|ration)|start|end|cut-?off)\b"
    rf"(?: (?:dates?|in|on|from))?[\W\d]*(?:{labels.MONTH}[\W\d]*)?(?:(?:and|to) )?$"
)
_UNKNOWN_LABEL = re.compile(
    rf"[^\W\d](?<!year)(?<!version)(?<!draft) ?: ?(?:\d\d? )?(?:{labels.MONTH}\W{{1,2}}(?:\d\d?,? )?)?$"
)
_FOOTNOTE = re.compile(r"\[\d+\]|\d{1,2}[.)]|[¹²³⁰-⁹*†]|\d{1,2}(?= ?[A-Z]\w*[.,] )")


class _Vote(NamedTuple):
    year: int
    weight: float
    origin: str


def choose_year(pages: Pages, title: TitleBlock | None, subject: str, created: str) -> Found[int] | None:
    """The best supported year. `subject` and `created` are the metadata's, and the second is only an upper bound."""
    front = pages.front(title.sheet if title else None)
    subject = _NOT_A_DATE.sub(" ", subject.lower()) if len(subject) < 200 else ""
    votes = [_Vote(int(year), _PUBLISHED, METADATA) for year in YEAR.findall(subject)[:1] if _ISSUE.search(subject)]
    for sheet in pages.all:
        origin = LAST_PAGE if sheet is pages.last else FIRST_PAGE
        for row in sheet.rows:
            if (
                _ANY_YEAR.search(row.text)
                and not (title and row in title.rows)
                and not _is_page_number(row, sheet, pages)
            ):
                weighed = list(_weigh(row, sheet, title, is_front=sheet.number in front))
                ceiling = _ceiling(row, sheet, title) if weighed else 0
                votes += (_Vote(year, min(weight, ceiling), origin) for year, weight in weighed if ceiling)
    made = re.search(r"^(?:D:)?(199\d|20\d\d)|\b(199\d|20\d\d)$", created)
    possible = [vote for vote in votes if not made or vote.year <= int(made[1] or made[2]) + 1]
    # A scanner's clock can be wrong, and then it rules out everything.
    return _count(possible or [vote for vote in votes if vote.weight > _SURE])


def _count(votes: list[_Vote]) -> Found[int] | None:
    if not votes:
        return None
    # A work is not published before it is accepted.
    earliest = max((vote.year for vote in votes if vote.weight == _ACCEPTED), default=0)
    agreeing = Counter(vote.year for vote in votes)
    best = max(
        votes, key=lambda vote: (vote.year >= earliest, vote.weight + min(agreeing[vote.year], 4) / 4, vote.year)
    )
    if best.weight >= _SURE:
        return Found(best.year, best.origin)
    return Found(best.year, GUESS, f"The year is a guess: {best.year} is printed, but not as the year of publication.")


def _is_page_number(row: Line, sheet: PrintedSheet, pages: Pages) -> bool:
    """Whether the row's only year is a number at one end of it that goes up by one from page to page."""
    words = row.text.split()
    numbers = [int(word) for word in (words[0], words[-1]) if _ANY_YEAR.fullmatch(word)]
    if not numbers or len(_ANY_YEAR.findall(row.text)) > 1:
        return False
    return any(
        str(numbers[0] + other.number - sheet.number) in edge.text.split() and other.in_margin(edge)
        for other in pages.all
        if other is not sheet
        for edge in (*other.rows[:3], *other.rows[-3:])
    )


def _ceiling(row: Line, sheet: PrintedSheet, title: TitleBlock | None) -> float:
    """The most that the row can say, given the rows around it."""
    text = row.text.lower()
    if label := label_over(row, sheet, title):
        # A date on a later row may be either work's.
        is_dated = _EVENT.match(text) or labels.DATE_ALONE.fullmatch(text)
        return _UNEXPLAINED if is_dated and label is not row else 0
    if _EVENT.search(text) or _ISSUE.search(text) or _CITE_THIS.search(text):
        return _OWN_CITATION
    if _is_in_table(row, sheet):
        return 0
    is_stray = len(sheet.rows) > 35 and row.top > sheet.height / 2 and not any(map(str.isalpha, text))
    return _UNEXPLAINED if is_stray else _OWN_CITATION


def _is_in_table(row: Line, sheet: PrintedSheet) -> bool:
    """Whether the row next to this one has its numbers and its words in the same order."""

    def shape(line: Line) -> list[bool]:
        cells = sorted(
            (other for other in sheet.rows if abs(other.top - line.top) < 0.4 * line.size), key=attrgetter("left")
        )
        numeric = [not any(map(str.isalpha, word)) for cell in cells for word in cell.text.split()]
        return [kind for at, kind in enumerate(numeric) if kind or not at or numeric[at - 1]]

    near = (other for step in (-1, 1) if (other := sheet.neighbour(row, step)))
    own = shape(row)
    return any(
        abs(other.top - row.top) < 3 * row.size
        and ((row.text.isdigit() and other.text.isdigit()) or (sum(own) > 1 and shape(other) == own))
        for other in near
    )


def _weigh(row: Line, sheet: PrintedSheet, title: TitleBlock | None, *, is_front: bool) -> Iterator[tuple[int, float]]:
    if stamp := ARXIV_STAMP.search(row.text):
        yield int(stamp[2]), _ARXIV
        return
    margin = sheet.in_margin(row)
    title_top = title.rows[0].top if title and title.sheet is sheet else 0
    if not margin and (not is_front or sheet.in_references(row, after=title_top)):
        return
    above = [other.text.lower() for other in sheet.lead_in(row)]
    text = _NOT_A_DATE.sub(" ", _NUMERIC_DATE.sub("jan ", row.text.lower()))
    if above and _STAMP.search(above[-1]) and len(text) < 40 and not _EVENT.search(text):
        return
    for match in islice(YEAR.finditer(text), _MOST_YEARS_IN_A_ROW):
        before = text[: match.start()]
        if _STAMP.search(before) or _TIME_OF_DAY.match(text, match.end()):
            continue
        if _OTHER_EVENT.search(before[-60:]):
            continue
        if not is_front:
            weight = _DATED if _ISSUE.search(text) or _DATE.search(text) else 0 if is_prose(row.text) else _UNEXPLAINED
        elif not (weight := _weight_of_event(before, above)):
            own = _cites_itself(" ".join([*above, before]), text, title, on_cover=sheet.is_cover)
            weight = _OWN_CITATION if own else _weight_of_place(row, text, sheet, title_top)
            if not own and _UNKNOWN_LABEL.search(before[-30:]) and not _ISSUE.search(text):
                weight = min(weight, _UNEXPLAINED)
        if weight:
            yield int(match[0]), weight


def _weight_of_event(before: str, above: list[str]) -> float:
    if above and len(before) < 16 and not _ANY_YEAR.search(above[-1][-12:]):
        before = f"{above[-1][-30:]} {before}"
    events = list(_EVENT.finditer(before))
    if not events:
        return 0
    name, lead_in, between = events[-1].lastgroup or "", before[: events[-1].start()], before[events[-1].end() :]
    if len(between) > (70 if name == "copyright" else 36) or _ANY_YEAR.search(between):
        return 0
    if name == "published" and lead_in.endswith(("accepted for ", "received for ")):
        return _ACCEPTED if "accepted for " in lead_in else _RECEIVED
    return 0 if name != "copyright" and _IN_A_SENTENCE.search(lead_in) else _EVENTS[name][1]


def _cites_itself(lead_in: str, text: str, title: TitleBlock | None, *, on_cover: bool) -> bool:
    """Whether the year is the first in a citation of this very work."""
    cue = _CITE_THIS.search(lead_in)
    if cue:
        return not YEAR.search(lead_in, cue.end())
    start = fold(title.text)[:40] if title else ""
    return len(start) > 15 and start in fold(lead_in + text) and (on_cover or _ISSUE.search(text) is not None)


def _weight_of_place(row: Line, text: str, sheet: PrintedSheet, title_top: float) -> float:
    """The weight of a year that no label explains: in a masthead, a running head or a title page's date."""
    low = row.top > sheet.height / 2
    issue, date = _ISSUE.search(text), _DATE.search(text)
    at_edge = sheet.in_margin(row) or row.top < min(title_top, sheet.height / 4)
    if (is_prose(row.text) and not (issue and at_edge)) or (low and len(sheet.rows) > 20 and _FOOTNOTE.match(row.text)):
        return 0
    if at_edge:
        return _OWN_CITATION if issue else _PUBLISHED if date else 0 if "et al" in text else _DATED
    above = sheet.lead_in(row)
    if sum(is_prose(other.text) for other in (*above[-2:], *sheet.run_on(row, 2))) > 1:
        return 0
    if issue:
        return _ISSUE_BESIDE_TITLE if date or not low else _UNEXPLAINED
    short = len(text.split()) < 12
    if date:
        return _DATED if short else _UNEXPLAINED
    after_venue = above and re.search(_VENUE, above[-1].text.lower())
    if not (short and text.rstrip(". ")[-4:].isdigit() and (len(sheet.rows) < 35 or after_venue)):
        return 0
    # On a title page, a place or a publisher stands before the year. Over running text, any remark may.
    is_remark = len(text.split()) > 1 and sum(is_prose(other.text) for other in sheet.rows) > 4
    return _UNEXPLAINED if is_remark and not after_venue else _SURE
