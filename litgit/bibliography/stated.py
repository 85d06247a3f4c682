"""What the readers of flat formats share: an entry's values by tag or column, and the usual ways to word them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import unquote

from litgit.bibliography.dates import parse_date
from litgit.bibliography.entry import MARKED_UP
from litgit.bibliography.markup import from_html
from litgit.bibliography.values import find_arxiv, find_doi
from litgit.bibliography.work_types import entry_type_of, kind_fields

_ISSN = re.compile(r"(?<![\dX-])\d{4}-?\d{3}[\dX](?![\dX-])", re.IGNORECASE)
_NUMBER_LABEL = re.compile(r"\((?:e?IS[SB]N|Print|Electronic|Linking|Online)[^()]{0,20}\)", re.IGNORECASE)
_FOUR_DIGITS = re.compile(r"\d{4}")
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})")  # which is the day shows only if it is above 12
_LABELLED = re.compile(r"\s*(citation key|doi|pmid|pmcid|arxiv)\s*:\s*(\S+)(?: \[[\w.-]+\])?\s*", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?|ftp)://", re.IGNORECASE)
# ProQuest gives a second address after the first, and Rayyan a tag that it did not know.
_FIRST_ADDRESS = re.compile(r"(https?://\S*[^\s;,])[;,]?\s+(?:https?://|[A-Z][A-Z\d] +- )")
# PubMed's `[Moss on walls].` and Scopus's `Moss on walls; [Moos an Mauern]`.
_TRANSLATED = re.compile(r"\[([^\[\]]+)\]\.?(?: \[Article in [\w ,]+\]\.?)?|([^\[\]]+); \[[^\[\]]+\]")
_MONTH_AND_SHORT_YEAR = re.compile(r"([A-Za-z]{3})-(\d\d)")
_FILE_ADDRESS = re.compile(r"file:(?://(?:localhost)?)?(?:/(?=[A-Za-z]:))?", re.IGNORECASE)
# The first that fits decides, so `Book Section` comes before `Book`, and `Conference Review` before `Review`.
_KINDS = [
    (re.compile(words, re.IGNORECASE), entry_type)
    for words, entry_type in (
        ("preprint|posted.content", "preprint"),
        # These were given at a conference, but printed in a journal.
        ("^(?:journal )?article;(?!.*chapter)|(?:conference|meeting) abstract", "article"),
        ("conference|proceeding|congress", "inproceedings"),
        ("encyclop|dictionary|reference ?work", "inreference"),
        ("chapter|book ?section", "incollection"),
        ("journal|article|review|editorial|letter|erratum|magazine|newspaper|case report", "article"),
        ("book|monograph", "book"),
        ("thesis|dissertation", "thesis"),
        ("report|working paper", "report"),
        ("standard", "standard"),
        ("patent", "patent"),
        ("data ?set", "dataset"),
        ("software|computer ?program", "software"),
        ("web|blog", "online"),
        ("manuscript|unpublished", "unpublished"),
    )
]


class Stated:
    """An entry's values by name. A reader takes out those that it understands, and keeps the rest."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, list[str]] = {}
        for name, value in pairs:
            if value := value.strip():
                self._values.setdefault(name, []).append(value)

    def peek(self, *names: str) -> list[str]:
        return [value for name in names for value in self._values.get(name, ())]

    def take_all(self, *names: str) -> list[str]:
        return [value for name in names for value in self._values.pop(name, ())]

    def take(self, *names: str) -> str:
        """The first value under the first name that has one. Its repetitions go with it."""
        value = next(iter(self.peek(*names)), "")
        self.drop(value, *names)
        return value

    def drop(self, value: str, *names: str) -> None:
        for name in self._values.keys() & names:
            self._values[name] = [other for other in self._values[name] if other != value]

    def keep(self, name: str, values: Iterable[str]) -> None:
        self._values.setdefault(name, []).extend(values)

    def rest(self) -> dict[str, Any]:
        return {name: values[0] if len(values) == 1 else values for name, values in self._values.items() if values}


def with_plain_text(said: Mapping[str, Any]) -> dict[str, Any]:
    """With rich text, such as `<i>E. coli</i>`, as plain text and its form in LaTeX."""
    plain, latex = dict(said), {}
    for key in MARKED_UP:
        if "<" in (text := said.get(key, "")) or "&" in text:
            plain[key], latex[key] = from_html(text)
    return plain | {"latex": latex}


def take_date(stated: Stated, year: str, *names: str) -> dict[str, str]:
    """`year` and `date`. A date may lack its year, as `APR 21` does. One that says more than is understood stays."""
    written = next(iter(stated.peek(*names)), "")
    date = written.removesuffix("undefined")
    if (slashed := _SLASHED.fullmatch(date)) and max(parts := (int(slashed[1]), int(slashed[2]))) > 12:
        date = f"{slashed[3]}-{min(parts)}-{max(parts)}"
    known = parse_date(year).year
    # A spreadsheet shows March 2019 as `Mar-19`.
    if (short := _MONTH_AND_SHORT_YEAR.fullmatch(date)) and known and known % 100 == int(short[2]):
        date = short[1]
    if known is not None and not _FOUR_DIGITS.search(date):
        date = f"{known}-{date}"
    parsed = parse_date(date)
    if written and year and (parsed.text or known not in (None, parsed.year)):
        return {"year": year}
    stated.drop(written, *names)
    return {"year": year, "date": date} if written else {"year": year}


def take_doi(stated: Stated, *names: str) -> str:
    """The first value that holds a DOI. Others stay."""
    written = next((value for value in stated.peek(*names) if find_doi(value)), "")
    stated.drop(written, *names)
    return written


def take_url(stated: Stated, name: str) -> str:
    """One address. A value that holds more stays as well."""
    if first := _FIRST_ADDRESS.match(next(iter(stated.peek(name)), "")):
        return first[1]
    return stated.take(name)


def translated_title(stated: Stated, title: str, name: str) -> str:
    """Without a database's marks of translation. The title as written then stays, under `name`."""
    found = _TRANSLATED.fullmatch(title)
    stated.keep(name, [title] if found else [])
    return found[1] or found[2] if found else title


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and first != last and not re.search("[-‐‑–]", first) else first or last


def standard_numbers(values: Iterable[str], entry_type: str) -> dict[str, str]:
    """`issn` and `isbn`, from values that may be either."""
    numbers: dict[str, list[str]] = {}
    for value in values:
        bare = _NUMBER_LABEL.sub("", value)
        found = _ISSN.findall(bare)
        if found and not _ISSN.sub("", bare).strip(' ,;[]"'):
            numbers.setdefault("issn", []).extend(found)
        else:
            is_isbn = entry_type != "article" or len(re.sub(r"[^\dX]", "", bare)) in (10, 13)
            numbers.setdefault("isbn" if is_isbn else "issn", []).append(bare.strip())
    return {key: ", ".join(dict.fromkeys(listed)) for key, listed in numbers.items()}


def entry_type_in(words: str) -> str | None:
    """The type for a database's words, such as `Conference Paper` or `journalArticle`."""
    return next((entry_type for pattern, entry_type in _KINDS if pattern.search(words)), None)


def type_named_in(names: Mapping[str, str], fields: Mapping[str, Any]) -> str:
    """A format's name for the record's type, or for the nearest broader one. `names` lists them by `entry_type`."""
    entry_type = entry_type_of(fields)
    broader = entry_type_of({"doc_type": kind_fields(entry_type)["doc_type"], "journal": True})
    return (names.get(entry_type) or names.get(broader) or names["misc"]).partition(" ")[0]


def container_field(entry_type: str) -> str:
    """Where the record keeps the title of what holds such a work."""
    is_in_a_book = entry_type == "inproceedings" or kind_fields(entry_type)["doc_type"] in ("chapter", "book")
    return "booktitle" if is_in_a_book else "journal"


def split_note(note: str) -> tuple[str, dict[str, str]]:
    """A note without the lines in which Zotero keeps fields, and those fields: `citation key`, `doi`, `pmid`..."""
    lines: list[str] = []
    labelled: dict[str, str] = {}
    for line in note.split("\n"):
        found = _LABELLED.fullmatch(line) if len(line) < 400 else None
        label = found[1].lower() if found else ""
        if found and label not in labelled and {"doi": find_doi, "arxiv": find_arxiv}.get(label, str)(found[2]):
            labelled[label] = found[2]
        else:
            lines.append(line)
    return "\n".join(lines), labelled


def attached_path(link: str) -> str | None:
    """The path in a link to an attached file; None for an address on the web."""
    link = link.strip()
    if start := _FILE_ADDRESS.match(link):
        return unquote(link[start.end() :])
    return None if _ADDRESS.match(link) else link.removeprefix("internal-pdf://") or None
