"""Entries to RIS."""

import re
from collections.abc import Iterable
from typing import Any

from litgit.bibliography.dates import date_points
from litgit.bibliography.entry import BibEntry, Written, other_fields
from litgit.bibliography.name_lists import ET_AL
from litgit.bibliography.overflow import as_text, exported_fields, overflow_of
from litgit.bibliography.people import name_parts
from litgit.bibliography.ris.reading import OVERFLOW_LABEL, OVERFLOW_TAG, read_ris
from litgit.bibliography.ris.types import ENTRY_TYPES, ris_type
from litgit.bibliography.stated import container_field
from litgit.text.cleaning import clean_line

_PLAIN = {
    "series": "T3",
    "journal_short": "J2",
    "edition": "ET",
    "volume": "VL",
    "number": "IS",
    "publisher": "PB",
    "address": "CY",
    "genre": "M3",
    "doi": "DO",
    "isbn": "SN",
    "issn": "SN",
    "pmid": "C2",
    "pmcid": "C2",
    "url": "UR",
    "language": "LA",
    "abstract": "AB",
}
_OTHER_TAG = re.compile(r"(?!TY|ER|ID)[A-Z][A-Z0-9]")

Lines = list[tuple[str, Any]]


def write_ris(entries: Iterable[BibEntry]) -> Written:
    return Written("\n".join(map(_record, entries)), [])


def _record(entry: BibEntry) -> str:
    fields = exported_fields(entry.fields, "ris")
    lines = [("TY", _type(fields)), ("ID", entry.key), *_titles(fields), *_people(fields), *_dates(fields)]
    lines += [*_details(fields), *_others(fields)]
    # Whatever is in a value, it stays on the line of its tag.
    text = "".join(f"{tag}  - {line}\n" for tag, value in lines if (line := clean_line(as_text(value))))
    if overflow := overflow_of(entry.key, fields, read_ris(text).entries[0]):
        text += f"{OVERFLOW_TAG}  - {OVERFLOW_LABEL}{overflow}\n"
    return f"{text}ER  - \n"


def _type(fields: dict[str, Any]) -> str:
    stated = as_text(other_fields(fields, "ris").get("TY"))
    still_holds = re.fullmatch("[A-Z]{3,8}", stated) and ENTRY_TYPES.get(stated, "misc") == fields["entry_type"]
    return stated if still_holds else ris_type(fields)


def _titles(fields: dict[str, Any]) -> Lines:
    tags = {"title": "TI", "journal": "JF", "booktitle": "BT"}
    if fields["doc_type"] not in ("book", "report"):
        tags[container_field(fields["entry_type"])] = "T2"
    return [(tag, fields.get(key)) for key, tag in tags.items()]


def _people(fields: dict[str, Any]) -> Lines:
    lines = [("AU", _name(author)) for author in fields.get("authors", ())]
    lines += [("AU", ET_AL)] if fields.get("more_authors") else []
    editor_tag = "A3" if fields["entry_type"] == "book" else "A2"
    lines += [(editor_tag, _name(editor)) for editor in fields.get("editors", ())]
    return lines + [("A4", _name(translator)) for translator in fields.get("translators", ())]


def _name(written: str) -> str:
    """A comma at the end keeps EndNote from turning an organisation round."""
    name = name_parts(written)
    return f"{name.family}," if name.is_whole and " " in name.family else ", ".join(filter(None, name))


def _dates(fields: dict[str, Any]) -> Lines:
    start = next(iter(date_points(fields)), ())
    year, words = (f"{start[0]:04}" if start else ""), fields.get("date_text", "")
    lines = [("PY", year or words)]
    if len(start) > 1:
        lines.append(("DA", f"{year}/{start[1]:02}/{''.join(f'{day:02}' for day in start[2:])}/"))
    accessed = fields.get("accessed", "")
    return [
        *lines,
        ("Y2", accessed.replace("-", "/") + "/" if re.fullmatch(r"\d{4}-\d\d-\d\d", accessed) else accessed),
    ]


def _details(fields: dict[str, Any]) -> Lines:
    pages = fields.get("pages", "")
    first, last = pages.split("-") if re.fullmatch(r"(\w+)-(?!\1$)\w+", pages) else (pages, "")
    lines: Lines = [(tag, fields.get(key)) for key, tag in _PLAIN.items()] + [("SP", first), ("EP", last)]
    if fields["entry_type"] == "preprint" and "genre" not in fields and "M3" not in other_fields(fields, "ris"):
        lines.append(("M3", "Preprint"))
    lines += [("AN", f"arXiv:{fields['arxiv']}")] if "arxiv" in fields else []
    lines += [("KW", keyword) for keyword in fields.get("keywords", ())]
    return lines + [("N1", paragraph) for paragraph in fields.get("note", "").split("\n\n")]


def _others(fields: dict[str, Any]) -> Lines:
    return [
        (tag, value)
        for tag, values in other_fields(fields, "ris").items()
        if _OTHER_TAG.fullmatch(tag)
        for value in (values if isinstance(values, list) else [values])
        if not (tag == OVERFLOW_TAG and clean_line(as_text(value)).startswith(OVERFLOW_LABEL))
    ]
