"""From what a format says to the record's fields. All readers end here, so that one work reads alike from each."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import unquote

from litgit.bibliography.dates import Date, parse_date
from litgit.bibliography.entry import MARKED_UP, ONE_LINE, PARAGRAPHS, PEOPLE, Family
from litgit.bibliography.people import Name, is_et_al, mended, written_name
from litgit.bibliography.work_types import kind_fields
from litgit.corpus.jsonfile import kept_shallow
from litgit.text.cleaning import clean_line, clean_text
from litgit.text.invisible import strip_invisible

_DOI = re.compile(r"(?<![\d.])10\.[0-9]{4,9}(?:\.[0-9]+)*/\S+")
# Also through a library's proxy. A publisher's address will not do: where its DOI ends cannot be told.
_DOI_ADDRESS = re.compile(r"(?:https?://)?(?:(?:dx|www)[.-])?doi[.-]org(?:\.[\w.-]+)?(?::\d+)?/10\.", re.IGNORECASE)
_QUERY = re.compile(r"\?\w+=.*")
# Fields that link to the work itself, and not to its data, its book or what it cites.
_OWN_LINK = re.compile(
    r"L[1-4K]|UR|ee|bdsk-url-\d+|(?:(?:full.?text|external|source|article|doi|pdf).?)?(?:url|link|linkout)s?",
    re.IGNORECASE,
)
_LABELLED_PMID = re.compile(r"(?:pubmed|pmid):? ?([0-9]+)", re.IGNORECASE)
_NO_NUMBER = re.compile(r"n/a", re.IGNORECASE)
_NO_PAGE = r"n/a|n\.pag\.?|no pagination(?: specified)?|no-specified"
# After the first page, Web of Science writes `+` or `&` for a last one that it does not know.
_NO_LAST_PAGE = re.compile(rf"(?:-(?:{_NO_PAGE}|[+&])){{1,9}}$", re.IGNORECASE)
_NO_PAGES = re.compile(rf"{_NO_PAGE}|-?", re.IGNORECASE)
_ARXIV = re.compile(
    r"(?:arxiv(?:\.org/(?:abs|pdf)/|[:.]\s*)|^)([0-9]{4}\.[0-9]{4,5}|[a-z-]+(?:\.[A-Za-z-]+)?/[0-9]{7})(?:v\d+)?(?!\d)",
    re.IGNORECASE,
)
_DASHES = re.compile(r"\s*(?:[-‐‑‒–—−]\s*)+")
_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<"}
_LOCAL_PATH = re.compile(r"file:/|(?:/(?:Users|home|Volumes|mnt|media|tmp)/|[A-Za-z]\\?:[\\/]|\\\\\w+\\)\S")


def normalised(said: Mapping[str, Any], family: Family, other: Mapping[str, Any]) -> dict[str, Any]:
    """A record's bibliographic fields, which its schema accepts. Nothing empty is kept.

    `said` has plain text under the record's names, with these differences. People are lists of `Name`. `date` is the
    date as written, and `year`, also text, decides where the two differ. `entry_type` is BibTeX's or BibLaTeX's.
    `keywords` and `project_tags` are lists. `latex` maps a field of `MARKED_UP` to its form in LaTeX.
    `other` has everything else that the entry holds, as JSON values.
    """
    fields: dict[str, Any] = {key: line for key in ONE_LINE if key in said and (line := clean_line(said[key]))}
    fields |= {key: text for key in PARAGRAPHS if key in said and (text := paragraphs(said[key]))}
    fields |= _people(said) | _dates(said) | kind_fields(clean_line(said.get("entry_type", "")) or "misc")
    _tidy_numbers(fields)
    for key in ("keywords", "project_tags"):
        if words := distinct(said.get(key, ())):
            fields[key] = words
    rest = dict(other)
    for key, read in (("doi", find_doi), ("arxiv", find_arxiv)):
        if found := read(said.get(key, "")):
            fields[key] = found
        elif said.get(key):
            rest[key] = said[key]
    if "doi" not in fields and (doi := _linked_doi(fields.get("url", ""), other)):
        fields["doi"] = doi
    if latex := {key: text for key in MARKED_UP if key in fields and (text := said.get("latex", {}).get(key))}:
        fields["latex"] = {key: _storable(text) for key, text in latex.items()}
    if _LOCAL_PATH.match(fields.get("url", "")):
        fields["url"] = file_name(fields["url"])
    storable = ((clean_line(key), _storable(rest[key])) for key in sorted(rest))
    if rest := {name: value for name, value in storable if name and value != ""}:
        fields["other"] = {family: {name: kept_shallow(value) for name, value in rest.items()}}
    return fields


def find_doi(written: str) -> str | None:
    """The DOI, bare and in lower case, without the label before it or the punctuation after it."""
    if "10." not in written:
        return None
    text = clean_line(unquote(written) if "%" in written and "://" in written else written)
    found = _DOI.search(_QUERY.sub("", text) if _DOI_ADDRESS.match(text) else text)
    doi = found[0].lower() if found else ""
    while doi and (doi[-1] in ".,;:\"'" or (doi[-1] in _CLOSERS and doi.count(doi[-1]) > doi.count(_CLOSERS[doi[-1]]))):
        doi = doi[:-1]
    return doi if doi.partition("/")[2] else None


def find_arxiv(written: str) -> str | None:
    """The arXiv id without its version, from itself, its label or its address."""
    found = _ARXIV.search(written.strip()) if written else None
    archive, dot, rest = found[1].partition(".") if found else ("", "", "")
    return f"{archive.lower()}{dot}{rest}" or None


def split_keywords(written: str) -> list[str]:
    """Where there are semicolons or lines, a comma belongs to its keyword."""
    return re.split("[;\n]" if ";" in written or "\n" in written.strip() else ",", written)


def distinct(words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(clean_line, words))))


def paragraphs(text: str) -> str:
    """Each on one line, with a blank line between them."""
    return "\n\n".join(filter(None, map(clean_line, re.split(r"\n\s*\n", text) if "\n" in text else [text])))


def file_name(path: str) -> str:
    """All that a record may keep of a path, which may be another system's."""
    return clean_line(re.split(r"[\\/]", path.rstrip("\\/"))[-1])


def _tidy_numbers(fields: dict[str, Any]) -> None:
    """Takes out the labels, and what only says that there is no number."""
    if "pages" in fields:
        fields["pages"] = _NO_LAST_PAGE.sub("", _DASHES.sub("-", fields["pages"]))
    for key, nothing in (("pages", _NO_PAGES), ("volume", _NO_NUMBER), ("number", _NO_NUMBER)):
        if key in fields and nothing.fullmatch(fields[key]):
            del fields[key]
    if "pmid" in fields and (labelled := _LABELLED_PMID.fullmatch(fields["pmid"])):
        fields["pmid"] = labelled[1]


def _linked_doi(url: str, other: Mapping[str, Any]) -> str | None:
    """The DOI that the entry's address leads to, or else the one on which its other links agree."""
    if _DOI_ADDRESS.match(url):
        return find_doi(url)
    values = (value for name, value in other.items() if _OWN_LINK.fullmatch(name))
    links = (link for value in values for link in (value if isinstance(value, list) else [value]))
    # BibTeX's other fields are still in LaTeX.
    words = (word for link in links if isinstance(link, str) for word in re.sub(r"[\\{}]", "", link).split())
    dois = {find_doi(word) for word in words if _DOI_ADDRESS.match(word)}
    return dois.pop() if len(dois) == 1 else None


def _people(said: Mapping[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {"more_authors": True} if said.get("more_authors") else {}
    for role in PEOPLE:
        names: list[Name] = said.get(role, [])
        written = [name for name in map(written_name, map(mended, names)) if name]
        real = [name for name in written if not is_et_al(name)]
        fields |= {role: real} if real else {}
        fields |= {"more_authors": True} if role == "authors" and len(real) < len(written) else {}
    return fields


def _dates(said: Mapping[str, Any]) -> dict[str, Any]:
    year_text, date_text, stated = (clean_line(said.get(key, "")) for key in ("year", "date", "date_text"))
    year, date = parse_date(year_text), parse_date(date_text)
    if year.year not in (None, date.year):
        date = Date(year.year, None, date_text)
    found = {"year": date.year, "date": date.iso or year.iso, "date_text": stated or year.text or date.text}
    return {key: value for key, value in found.items() if value not in (None, "")}


def _storable(value: Any) -> Any:
    """Without what could drive a terminal or hide from a reviewer, and without the folders of someone's machine."""
    if isinstance(value, str):
        text = (value if value.isascii() and value.isprintable() else clean_text(strip_invisible(value))).strip()
        return file_name(text) if _LOCAL_PATH.match(text) and "\n" not in text else text
    if isinstance(value, dict):
        return {clean_line(key): _storable(inner) for key, inner in value.items()}
    return [_storable(inner) for inner in value] if isinstance(value, list) else value
