"""From entries to works: an entry may hold several, or lean on the one before it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from litgit.expand.printed.name_forms import Form
from litgit.expand.printed.parsing import DATE, DITTO, take_apart
from litgit.expand.printed.people import People, people_at
from litgit.expand.printed.reference import Printed
from litgit.expand.printed.splitting import Entry
from litgit.expand.printed.words import ANY_YEAR, YEAR
from litgit.text.sentences import UNSPACED

_LEAD = (
    r"(?:\(?[a-z]\) |(?i:(?:and |but )?(?:see|cf\.?|compare|vgl\.|siehe|voir|véase|vedi|e\.g\.|quoted in|cited in"
    r"|and|also)"
    r"(?:,? (?:also|auch|aussi|e\.g\.|for example|for instance|especially|etwa|dazu))*[,:]? ))"
)
_LEAD_IN = re.compile(_LEAD)
_NEXT_WORK = re.compile(
    rf"(?:; |(?<=[\d\])/])\.? |(?<=pdf|htm|tml) |\. (?={_LEAD})|(?<=[a-z]{{3}})\. ){_LEAD}?(?=[^\W\d_a-z]|ibid"
    r"|v[ao]n |de )"
)
_IN_PROSE = re.compile(
    r"\b(?:[Ss]ee(?: also)?|in|by|[Cc]f\.|[Vv]gl\.|bei|voir|from)[,:]? (?=[^\W\d_a-z])|: (?=[A-Z]\. )"
)
_IBID = re.compile(r"(?i:ibid(?:em)?|ebd|ebenda|loc\. ?cit)\b\.?|Id\.(?= at|,? \d|$)")
_CITED_BEFORE = re.compile(r"(?i:\bop\. ?cit\b|\ba\. ?a\. ?O\.|\bsupra\b|\(wie Anm\.)")
_BARE_DATE = re.compile(rf"\(?{YEAR}[a-z]?\)?[.:,] (?=[^\W\d]|[“\"‘])")


@dataclass
class CitedWork:
    printed: Printed
    entry: Entry
    people: People | None
    is_repeat: bool = False  # an `ibid.`: `printed` is the earlier work's own


def works_of(entries: list[Entry]) -> list[CitedWork]:
    habit = _habit(entries)
    works: list[CitedWork] = []
    for entry in filter(_may_cite, entries):
        for text in _separate(entry):
            work = _work(text, entry, habit, works[-1] if works else None)
            if work:
                works.append(work)
    return works


def _may_cite(entry: Entry) -> bool:
    if not entry.parts:
        return False
    return entry.is_headed or entry.has_year or bool(entry.label and (entry.people or _IBID.match(entry.text)))


def _habit(entries: list[Entry]) -> Form | None:
    forms = Counter(entry.people.form for entry in entries if entry.people and len(entry.people.names) > 1)
    return forms.most_common(1)[0][0] if forms else None


def _separate(entry: Entry) -> Iterator[str]:
    """The entry's text, cut before each further work: after a semicolon, or where two entries have run together."""
    text = entry.text
    lead = _LEAD_IN.match(text)
    start = lead.end() if lead else 0
    year = ANY_YEAR.search(text, start)
    for gap in _NEXT_WORK.finditer(text, year.end() + 1) if year and ANY_YEAR.search(text, year.end()) else ():
        if year is None or gap.start() < year.end():
            continue
        window = text[gap.end() : gap.end() + 600]
        if len(window) > 20 and ANY_YEAR.search(window) and _is_further_work(window, gap[0], text[gap.start() - 1]):
            yield text[start : gap.start() + gap[0].startswith(".")]
            start = gap.end()
            year = ANY_YEAR.search(text, start)
    yield text[start:]


def _is_further_work(text: str, gap: str, before: str) -> bool:
    is_announced = gap.startswith(";") or len(gap) > 3
    if _IBID.match(text):
        return is_announced
    people = people_at(text)
    if people is None or people.are_editors:
        return False
    printed = take_apart(text)[0]
    is_located = bool(printed.volume and printed.page and printed.venue)
    if is_announced:
        return bool(printed.title and printed.venue) or is_located
    if not people.have_initials:
        return False
    if DATE.match(text, people.end):
        return people.form == "family-initials" and (
            is_located or bool(printed.arxiv) or (printed.title or "").count(" ") > 1
        )
    return not before.isalpha() and is_located and (printed.title is not None or len(people.names) > 1)


def _work(text: str, entry: Entry, habit: Form | None, previous: CitedWork | None) -> CitedWork | None:
    if _IBID.match(text):
        return _same_place(text, entry, previous)
    if _CITED_BEFORE.search(text[:200]) and not ANY_YEAR.search(text):
        return None
    is_ditto = DITTO.match(text) or (entry.is_headed and entry.label is None and _BARE_DATE.match(text))
    printed, people = take_apart(
        f"—— {text}" if is_ditto and not DITTO.match(text) else text, habit, _known_people(text, entry)
    )
    if previous and _is_translation(printed, entry, previous):
        return replace(previous, entry=entry, is_repeat=True)
    if is_ditto and previous:
        # Before further names, a ditto stands for the first author alone.
        printed.authors = previous.printed.authors[: 1 if printed.authors else None] + printed.authors
        people = previous.people
    elif people is None and entry.label:
        printed, people = _title_first(entry, habit) or _within_prose(text, habit) or (printed, None)
    elif printed.title is None and previous and (ibid := _IBID.match(printed.venue or "")) and ibid.end() > 3:
        printed.venue = previous.printed.venue
    printed.text, printed.line, printed.label = text, entry.line, entry.label.name if entry.label else None
    return CitedWork(printed, entry, people)


def _known_people(text: str, entry: Entry) -> People | None:
    """Those read while splitting, if nothing that has joined the entry since could change them."""
    people, first = entry.people, entry.parts[0] if entry.parts else ""
    if people is None or len(people.names) < 2 or not text.startswith(first[: people.end]):
        return None
    if people.end < len(first) - 20:
        return people
    is_closed = first.endswith(".") and people.end <= len(first) < 280 and text[people.end : people.end + 1] != ","
    return people if is_closed else None


def _is_translation(printed: Printed, entry: Entry, previous: CitedWork) -> bool:
    """Chinese journals print an entry again in English, under the same number."""
    original = previous.printed
    is_second = entry.label is None and previous.entry.label is not None and printed.year == original.year
    return is_second and UNSPACED.search(original.text) is not None and UNSPACED.search(printed.text) is None


def _same_place(text: str, entry: Entry, previous: CitedWork | None) -> CitedWork | None:
    """`Ibid., 12` is the work before. `ibid. 25, 1321 (1970)` is another by its authors in its journal."""
    if previous is None:
        return None
    printed = take_apart(text)[0]
    if not (printed.volume and printed.page and printed.year):
        return replace(previous, entry=entry, is_repeat=True)
    printed.authors, printed.venue = list(previous.printed.authors), previous.printed.venue
    printed.line, printed.label = entry.line, entry.label.name if entry.label else None
    return CitedWork(printed, entry, previous.people)


def _title_first(entry: Entry, habit: Form | None) -> tuple[Printed, People | None] | None:
    """Web pages often give the title, the authors and the venue a line each."""
    if len(entry.parts) < 3 or not (people := people_at(entry.parts[1])) or people.end < len(entry.parts[1]) - 1:
        return None
    return take_apart(f"{entry.parts[1]}, «{entry.parts[0]}», {' '.join(entry.parts[2:])}", habit)


def _within_prose(text: str, habit: Form | None) -> tuple[Printed, People | None] | None:
    """A note that says something first, and then cites in full."""
    for lead in _IN_PROSE.finditer(text, 0, 600):
        cited = text[lead.end() : lead.end() + 600]
        people = people_at(cited)
        if (
            people
            and not people.are_editors
            and cited[people.end : people.end + 1] in ",:"
            and ". " not in text[: lead.start()][-3:]
        ):
            printed, people = take_apart(cited, habit)
            if printed.year and (printed.venue or printed.page):
                return printed, people
    return None
