"""The lesser fields, which tell apart works of one title, author and year: two translations, releases or columns."""

import re
from typing import NamedTuple

from litgit.corpus.record import Record
from litgit.duplicates.bylines import Byline, Person, compare_people, parse_people
from litgit.text.folding import fold

_VERSION = re.compile(r"\b(?:version|versión|release|ver\.|v\.?(?=\d+\.\d)|v(?=\d)):? ?v?(\d[\w.+-]*)", re.IGNORECASE)
_VERSION_KEYS = ("version", "versionnumber")
_OF_ANY_NAME = frozenset(
    "the of and at for de press university univ universitat universite up publishing publishers publisher publications "
    "pub publ verlag books editions inc ltd co company group thesis dissertation series in".split()
)
_LANGUAGES = {
    name: names.partition(" ")[0]
    for names in (
        "en eng english american british, de ger deu german ngerman deutsch, fr fre fra french francais, "
        "es spa spanish espanol, pt por portuguese, it ita italian, nl dut nld dutch, ru rus russian, "
        "zh chi zho chinese, ja jpn japanese, ko kor korean, ar ara arabic, pl pol polish, tr tur turkish"
    ).split(", ")
    for name in names.split()
}


class Particulars(NamedTuple):
    """Each is empty where the record does not say."""

    version: str
    translators: tuple[Person, ...]
    editors: tuple[Person, ...]
    publisher: tuple[str, ...]
    series: tuple[str, ...]
    genre: tuple[str, ...]
    number: tuple[str, ...]  # a report's or a patent's, in all its parts
    language: str
    date: str
    url: str


def particulars_of(record: Record) -> Particulars:
    # A journal changes hands, and each database has its own address and its own word for an article.
    def unless_in_a_journal(key: str) -> str:
        return "" if record.text("journal") else record.text(key) or ""

    language = re.split(r"[-_]", record.text("language") or "")[0]
    url = "" if record.text("booktitle") else unless_in_a_journal("url")
    return Particulars(
        version=_version(record),
        translators=parse_people(record.texts("translators")),
        editors=parse_people(record.texts("editors")),
        publisher=_name(unless_in_a_journal("publisher")),
        series=_name(unless_in_a_journal("series")),
        genre=_name(unless_in_a_journal("genre")),
        number=tuple(part.lstrip("0") for part in re.findall(r"\d+[a-z]?", unless_in_a_journal("number").lower())),
        language=_LANGUAGES.get(fold(language), ""),
        date=record.text("date") or "",
        url=re.sub(r"^\w+://(?:www\.)?|/$", "", url.lower()),
    )


def other_rendition(one: Particulars, other: Particulars) -> str | None:
    """What may differ even under one identifier."""
    ours, theirs = (re.sub(r"(?:\.0){1,3}$", "", side.version) for side in (one, other))
    if ours and theirs and ours != theirs:
        return f"version {' against '.join(sorted((one.version, other.version)))}"
    return "they name different translators" if _are_others(one.translators, other.translators) else None


def contradiction(one: Particulars, other: Particulars, *, in_one_issue: bool) -> str | None:
    """An article of a known issue has several dates: online, in print, and on the cover."""
    early, late = sorted((one.date, other.date))
    if early and not late.startswith(early) and early[:4] == late[:4] and not in_one_issue:
        return f"date {early} against {late}"
    differing = {
        "editors": _are_others(one.editors, other.editors),
        "publishers": not _names_agree(one.publisher, other.publisher),
        "series": not _names_agree(one.series, other.series),
        "kinds of work": not _names_agree(one.genre, other.genre),
        "numbers": one.number and other.number and one.number != other.number,
        "languages": one.language and other.language and one.language != other.language,
        "URLs": one.url and other.url and one.url != other.url,
    }
    return next((f"they name different {name}" for name, differs in differing.items() if differs), None)


def _version(record: Record) -> str:
    families = record.fields.get("other")
    stated = (
        f"version {value}"
        for fields in (families.values() if isinstance(families, dict) else ())
        if isinstance(fields, dict)
        for key, value in fields.items()
        if key.lower() in _VERSION_KEYS
    )
    text = next(stated, "")
    if found := _VERSION.search(text or record.text("note") or ""):
        return found[1][:40].lower().rstrip(".")
    return fold(text.removeprefix("version "))[:40]


def _are_others(one: tuple[Person, ...], other: tuple[Person, ...]) -> bool:
    return compare_people(one, other) in (Byline.DIFFERENT, Byline.OVERLAPPING)


def _name(written: str) -> tuple[str, ...]:
    return tuple(filter(None, map(fold, re.findall(r"[\w.]+", written[:300]))))


def _names_agree(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """One is part of the other, or its abbreviation: "Wiley", "John Wiley & Sons"; "OUP"."""
    short, long = sorted((one, other), key=len)
    initials = "".join(word[0] for word in long if word not in ("the", "of", "and", "for"))
    if not short or short[0] == initials:
        return True
    ours, theirs = (set(name) - _OF_ANY_NAME or set(name) for name in (one, other))
    return any(
        all(any(word.startswith(part) for word in whole) for part in parts)
        for parts, whole in ((ours, theirs), (theirs, ours))
    )
