"""What a format has no slot for, so that an export comes back as it went.

A writer reads its own entry back, and notes each field that differs, with a checksum of what was read. A reader takes
the noted value only while it still reads the same, so an edit made in another program wins.
"""

import json
import re
import zlib
from collections.abc import Mapping
from typing import Any

from litgit.bibliography.dates import date_points, iso_range
from litgit.bibliography.entry import EXPORTED, ONE_LINE, PARAGRAPHS, PEOPLE, UNTITLED, BibEntry, Family, other_fields
from litgit.bibliography.people import name_parts, written_name
from litgit.bibliography.values import distinct, find_arxiv, find_doi, normalised, paragraphs
from litgit.bibliography.work_types import entry_type_of, kind_fields
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.text.cleaning import clean_line
from litgit.text.names import looks_joined

_DAMAGED = "has a damaged `litgit` field, which was left out"
_DEEPEST = 200


def exported_fields(fields: Mapping[str, Any], family: Family) -> dict[str, Any]:
    """What an export holds of a record that may have been edited by hand: each value sound, and none stale."""
    sound: dict[str, Any] = {key: clean_line(as_text(fields.get(key))) for key in (*ONE_LINE, "date_text")}
    sound |= {key: paragraphs(as_text(fields.get(key))) for key in PARAGRAPHS}
    sound |= {role: _people(fields.get(role)) for role in PEOPLE}
    sound |= {"doi": find_doi(as_text(fields.get("doi"))), "arxiv": find_arxiv(as_text(fields.get("arxiv")))}
    sound |= {"keywords": distinct(_texts(fields.get("keywords"))), "more_authors": fields.get("more_authors") is True}
    sound["entry_type"] = clean_line(entry_type_of(fields)) or "misc"
    sound["doc_type"] = clean_line(as_text(fields.get("doc_type"))) or kind_fields(sound["entry_type"])["doc_type"]
    sound["other"] = normalised({}, family, other_fields(fields, family)).get("other")
    if sound["title"] == UNTITLED:
        del sound["title"]
    return {key: value for key, value in sound.items() if value} | _dates(fields)


def as_text(value: Any) -> str:
    """A string, a number, or a list of them."""
    return "; ".join(_texts(value))


def overflow_of(key: str | None, fields: Mapping[str, Any], read: BibEntry) -> str:
    """One line of JSON that turns what was read into the key and `exported_fields`; empty if it is the same."""
    meant, found = {**fields, "key": key}, {**read.fields, "key": read.key}
    differences = {
        name: {"is": meant.get(name), "for": _checksum(found.get(name))}
        for name in ("key", *EXPORTED, "other")
        if meant.get(name) != found.get(name)
    }
    written = json.dumps(differences, ensure_ascii=False, sort_keys=True) if differences else ""
    # Readers take some kinds of space for line ends, and others for plain spaces.
    return re.sub(r"[^\S ]", lambda space: f"\\u{ord(space[0]):04x}", written)


def with_overflow(entry: BibEntry, overflow: str, family: Family) -> BibEntry:
    if not overflow:
        return entry
    try:
        differences = parse_json(overflow.encode(), _DEEPEST)
    except JsonError:
        differences = None
    if not isinstance(differences, dict) or not all(isinstance(noted, dict) for noted in differences.values()):
        entry.remarks.append(_DAMAGED)
        return entry
    found = {**entry.fields, "key": entry.key}
    meant = {
        name: noted.get("is") for name, noted in differences.items() if noted.get("for") == _checksum(found.get(name))
    }
    if "key" in meant:
        entry.key = clean_line(as_text(meant["key"])) or None
    sound = exported_fields(entry.fields | meant, family)
    for name in meant.keys() & {*EXPORTED, "other"}:
        entry.fields.pop(name, None)
    entry.fields |= {name: value for name, value in sound.items() if name in meant}
    latex = {name: form for name, form in entry.fields.pop("latex", {}).items() if name not in meant}
    entry.fields |= {"latex": latex} if latex else {}
    return entry


def _checksum(value: Any) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def _texts(value: Any) -> list[str]:
    listed = value if isinstance(value, list) else [value]
    texts = [str(item).removesuffix(".0") if type(item) is float else item for item in listed]
    return [str(item) for item in texts if type(item) in (str, int) and item != ""]


def _people(value: Any) -> list[str]:
    names = filter(None, map(clean_line, _texts(value)))
    return list(filter(None, (written_name(name_parts(name)) if looks_joined(name) else name for name in names)))


def _dates(fields: Mapping[str, Any]) -> dict[str, Any]:
    written = as_text(fields.get("year")).strip()
    if not re.fullmatch("-?[0-9]{1,4}", written):
        return {}
    points = date_points({"year": int(written), "date": fields.get("date")})
    date = iso_range(points)
    return {"year": int(written)} | ({"date": date} if points != [(int(written),)] else {})
