"""What an export takes from a record, and what its reader should be warned of."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from litgit.bibliography.entry import EXPORTED, PARAGRAPHS, PEOPLE, UNTITLED
from litgit.bibliography.values import distinct, paragraphs
from litgit.corpus.record import Record
from litgit.text.cleaning import clean_line
from litgit.text.wording import some_of

_DATE = re.compile(r"-?[0-9]{4}(-[0-9]{2}){0,2}(/(-?[0-9]{4}(-[0-9]{2}){0,2})?)?")
_GUESSES = {"guess": "is a guess", "file-name": "comes from a file's name"}
_STATED_BY_THE_WORK = ("front-matter", "metadata")
_OF_THE_BOOK = ("editors", "publisher", "address", "year")


def exported_fields(record: Record, parent: Record | None = None) -> dict[str, Any]:
    """Only values of the right type, whatever someone has typed into the record."""
    fields = {key: value for key in EXPORTED if key in record.fields and (value := _value(record, key)) is not None}
    if fields.get("title") == UNTITLED:
        del fields["title"]
    if "keywords" in fields and _has_proposed_keywords(record):
        del fields["keywords"]
    for key, kind in (("latex", str), ("other", dict)):
        if isinstance(inner := record.fields.get(key), dict):
            fields[key] = {name: value for name, value in inner.items() if isinstance(value, kind)}
    if parent and fields.get("doc_type") == "chapter" and "booktitle" not in fields:
        book = exported_fields(parent)
        inherited = {"booktitle": book.get("title"), **{key: book.get(key) for key in _OF_THE_BOOK}}
        fields = {key: value for key, value in inherited.items() if value} | fields
    return fields


def doubts_about(records: Mapping[str, Record]) -> list[str]:
    """One warning for each kind of doubt, naming the keys that it touches."""
    keys: dict[str, list[str]] = defaultdict(list)
    for key, record in records.items():
        for doubt in _doubts(record):
            keys[doubt].append(key)
    return [f"{doubt} in {some_of(touched)}" for doubt, touched in sorted(keys.items())]


def _doubts(record: Record) -> list[str]:
    doubts = ["there is no title"] if record.text("title") in (None, UNTITLED) else []
    for key in ("title", "authors", "year", "doi", "arxiv", "doc_type"):
        if record.fields.get(key) and (guess := _GUESSES.get(record.origin(key) or "")):
            doubts.append(f"`{key}` {guess}")
    wrong = (key for key in EXPORTED if record.fields.get(key) and _value(record, key) is None)
    return doubts + [f"`{key}` is not valid (see `litgit check`) and is left out" for key in wrong]


def _has_proposed_keywords(record: Record) -> bool:
    origin = record.origin("keywords")
    is_proposed = origin == "word-counts" or record.proposed("keywords", record.fields["keywords"])
    return is_proposed and origin not in _STATED_BY_THE_WORK


def _value(record: Record, key: str) -> Any:
    value = record.fields[key]
    if key in PEOPLE:
        return list(filter(None, map(clean_line, record.texts(key)))) or None
    if key == "keywords":
        return distinct(record.texts(key)) or None
    if key == "more_authors":
        return True if value is True else None
    if key == "year":
        year = int(value) if isinstance(value, str) and re.fullmatch("[0-9]{4}", value) else record.number(key)
        return year if year is not None and abs(year) <= 9999 else None
    text = str(value) if type(value) is int else record.text(key) or ""
    if key == "date":
        return text if _DATE.fullmatch(text) else None
    return (paragraphs(text) if key in PARAGRAPHS else clean_line(text)) or None
