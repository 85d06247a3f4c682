"""Taking one reference apart."""

import re

from litgit.expand.printed.identifiers import without_identifiers
from litgit.expand.printed.locators import locator_in, with_years_mended, year_in
from litgit.expand.printed.name_forms import Form
from litgit.expand.printed.people import People, body_at, people_at
from litgit.expand.printed.reference import Printed
from litgit.expand.printed.titles import split_title
from litgit.expand.printed.words import EDITORS, MONTH, YEAR, may_be_abbreviation

LONGEST = 4000  # characters of one reference that are read
DITTO = re.compile(
    r"(?:[-–—―_⸺⸻─] ?){2,12}[.,:]?|[—―⸺⸻][.,:]?(?= )|, |(?:Idem|Eadem|Id|Ders|Dies|ders|dies)\b[.,:]{1,2}"
)
DATE = re.compile(
    rf"[ .,:;，]*(?:[(\[（](?:{MONTH} )?({YEAR})[a-z]?(?:[,/ –-][^()]{{0,24}})?[)\]）]"
    rf"|({YEAR})[a-z]?(?: ?\[{YEAR}\])?(?=[.,:;] | [^\W\d]| [“\"‘]|\.?$)"
    r"|\(?(?:n\. ?d\.|nd(?=\.)|o\. ?J\.|s\. ?d\.|[Ii]n press|[Ff]orthcoming)(?:-?[a-z](?=\)))?\)?(?=[.,:]? ))"
)
_LINK = re.compile(r"\[([^\[\]]{1,400})\]\((\S{1,400})\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]{1,400})\1(?![^\W\d])")
_IN = re.compile(r"(?:[Ii]n|[Dd]ans|[Ee]n|Στο)\b:? (?:the )?")
_EDITED = re.compile(rf".{{0,200}}?(?:\({EDITORS}\)|, {EDITORS})[,.:]* ")
_EDITION = re.compile(
    r"\(?\d+(?:st|nd|rd|th|e|\.) (?:[Eeé]d(?:ition|n)?|Aufl(?:age)?)\b[.,) ]+|edited by [^()]{3,120}(?=\()"
)
_VENUE_END = re.compile(
    r",? \(|[,.;:]? (?:[Vv]ol(?:ume)?|pp?|pages?|[Nn]o|Bd|S|t)\b\.? ?\d| edited by|[,.] (?:edited by|eds?\."
    rf"|{MONTH} \d)"
    r"|[,.;:] ?\d+(?![a-z\d]{2})| \d+[a-z]?(?:[,.;:]|$)"
)
_JOINED = re.compile(r" ?(and |& )?")
_COLLABORATION = re.compile(r",? ?[(\[][^()\[\]]{0,80}Collaborations?[)\]]")


def without_markup(text: str) -> str:
    """On one line, without Markdown's emphasis, and with each link's address after its words."""
    if "](" in text:
        text = _LINK.sub(lambda link: link[2] if link[1] in link[2] else f"{link[1]}. {link[2]}", text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", text)
    return " ".join(text.split())


def take_apart(text: str, habit: Form | None = None, known: People | None = None) -> tuple[Printed, People | None]:
    """The fields of a reference that has no label, and how its authors were written, unless that is `known`."""
    doi, arxiv, rest = without_identifiers(text[:LONGEST])
    printed = Printed(text=text, doi=doi, arxiv=arxiv)
    rest = rest.replace("‑", "-")
    ditto = DITTO.match(rest)
    people = None if ditto else known or people_at(rest, 0, habit) or body_at(rest)
    if people is None and ditto is None:
        _read_without_authors(printed, rest)
        return printed, None
    end = people.end if people else ditto.end() if ditto else 0
    printed.authors = list(people.names) if people else []
    if ditto and (others := _coauthors(rest, end)):
        printed.authors, end = list(others.names), others.end
    if collaboration := _COLLABORATION.match(rest, end):
        end = collaboration.end()
    elif people and people.form == "family-initials" and rest.startswith((", ", "; "), end):
        group = body_at(rest[end + 2 :])
        if group and " " in group.names[0] and re.match(r"[.:] \D{20}", rest[end + 2 + group.end :]):
            printed.authors += group.names
            end += 2 + group.end
    by_commas = rest[end : end + 1] == "," or (ditto is not None and "," in ditto[0])
    if date := DATE.match(rest[:end] + with_years_mended(rest[end : end + 9]) + rest[end + 9 :], end):
        printed.year = int(date[1] or date[2] or 0) or None
        end = date.end()
        by_commas = rest[end : end + 1] == ","
    _read_work(printed, rest[end:].lstrip(" .,:;，．：–—"), by_commas)
    return printed, people


def _coauthors(text: str, start: int) -> People | None:
    """Those who follow a ditto, as in `———, and Ole Berg`."""
    joined = _JOINED.match(text, start)
    if joined is None or text[start - 1] == "." or text.startswith(","):
        return None
    others = people_at(text, joined.end())
    return others if others and (joined[1] or len(others.names) > 1) else None


def _read_work(printed: Printed, text: str, by_commas: bool) -> None:
    printed.title, rest = split_title(text, by_commas=by_commas)
    rest = rest.lstrip(" .,;:")
    printed.year = printed.year or year_in(f", {rest}")
    locator = locator_in(rest, printed.year)
    if locator:
        printed.volume, printed.page = locator.volume, locator.page
    printed.venue = _venue(rest[: locator.start] if locator else rest)


def _read_without_authors(printed: Printed, text: str) -> None:
    """Names that could not be read must not pass for a title, so one is taken only where quotes or a date mark it."""
    date = re.search(
        rf"\({YEAR}[a-z]?\)[.:,]? (?=[^\W\d_]{{1,30}} )|\. {YEAR}[a-z]?\. (?=[^\W\d_]{{1,30}} )", text[:400]
    )
    quote = re.search(r"(?:^|(?<=[,.:] ))[“\"„«](?=[^“”\"]{12})", text[:400])
    if quote and not (date and date.start() < quote.start()):
        _read_work(printed, text[quote.start() :], True)
        printed.year = printed.year or year_in(text)
    elif lone := re.match(r"([^.\[\]]{2,40})\. ?(?=[^.\[\]]{2,200}\[[A-Z/]{1,5}\])", text):
        printed.authors = [f"{{{lone[1]}}}" if " " in lone[1] else lone[1]]
        _read_work(printed, text[lone.end() :], False)
    elif date and not re.search(r"\d", text[: date.start()]):
        printed.year = year_in(date[0])
        _read_work(printed, text[date.end() :], False)
    else:
        printed.year = year_in(text)
        if (locator := locator_in(text)) and locator.volume:
            printed.volume, printed.page = locator.volume, locator.page


def _venue(text: str) -> str | None:
    """The journal, the book or meeting that holds the work, or else its publisher."""
    if edition := _EDITION.match(text):
        text = text[edition.end() :]
    if inside := _IN.match(text):
        text = text[inside.end() :]
        if (edited := _EDITED.match(text)) and people_at(text):
            text = text[edited.end() :]
    if text.startswith("("):
        text = text[1:].partition(")")[0]
    if end := _VENUE_END.search(text):
        text = text[: end.start() + (text[end.start()] == ".")]
    for stop in re.finditer(r"([^\W\d_]{4,})\.(?: |$)", text):
        if not may_be_abbreviation(stop[1]) or (stop.end() == len(text) and "." not in text[: stop.start()]):
            text = text[: stop.end(1)]
            break
    text = text.strip(" ,;:(")
    return text if sum(map(str.isalpha, text[:20])) > 1 and len(text) < 200 and not re.fullmatch(MONTH, text) else None
