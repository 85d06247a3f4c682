"""Entries to CSL-JSON that its schema accepts."""

import json
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from litgit.bibliography.bibtex.forms import current_form
from litgit.bibliography.bibtex.names import ends_in_others
from litgit.bibliography.csl import variables
from litgit.bibliography.csl.forms import with_forms_noted
from litgit.bibliography.csl.reading import OVERFLOW_KEY, read_item
from litgit.bibliography.dates import date_points, parse_date
from litgit.bibliography.entry import MARKED_UP, BibEntry, Written, other_fields
from litgit.bibliography.markup import to_html
from litgit.bibliography.overflow import as_text, exported_fields, overflow_of
from litgit.bibliography.people import name_parts
from litgit.bibliography.stated import container_field

_PARTICLES = re.compile(r"((?:[a-z]+\.? )*(?:[a-z]+['’]|[a-z]+\.?(?= ))) ?(\w.*)")
_DATE_NOTES = {"season": (str, int), "circa": (str, int, bool), "literal": (str,), "raw": (str,)}


def write_csl(entries: Iterable[BibEntry]) -> Written:
    return Written(json.dumps([_item(entry) for entry in entries], ensure_ascii=False, indent=2) + "\n", [])


def _item(entry: BibEntry) -> dict[str, Any]:
    fields = exported_fields(entry.fields, "csl")
    other = other_fields(fields, "csl")
    marked = fields | {"latex": entry.fields.get("latex")}
    item = {"id": entry.key or "", "type": _type(fields, other), **_texts(marked)}
    item |= {
        name: [_name(person) for person in fields[role]] for role, name in variables.ROLES.items() if role in fields
    }
    for name in (name for role, name in variables.ROLES.items() if _has_more(marked, role)):
        # Pandoc prints this as "et al.".
        item[name] = [*item.get(name, []), {"literal": "others"}]
    item |= _dates(fields, other)
    # A short DOI, such as 10/abc123, is not one that a record accepts.
    if "DOI" not in item and isinstance(other.get("doi"), str):
        item["DOI"] = other["doi"]
    item |= {name: value for name, value in other.items() if name not in item and _fits_schema(name, value)}
    read = read_item(item)
    if overflow := with_forms_noted(overflow_of(entry.key, fields, read), marked, read):
        item["custom"] = item.get("custom", {}) | {OVERFLOW_KEY: overflow}
    return item


def _has_more(fields: dict[str, Any], role: str) -> bool:
    if role == "authors":
        return "more_authors" in fields
    return ends_in_others(current_form(fields, role) or "", fields.get(role, []))


def _type(fields: dict[str, Any], other: dict[str, Any]) -> str:
    stated = as_text(other.get("type"))
    return stated if variables.ENTRY_TYPES.get(stated) == fields["entry_type"] else variables.csl_type(fields)


def _texts(fields: dict[str, Any]) -> dict[str, Any]:
    shown = fields | {key: to_html(fields, key) for key in MARKED_UP if key in fields}
    texts = {names[0]: shown.get(key) for key, names in variables.PLAIN.items()}
    texts["container-title"] = (
        shown.get(container_field(fields["entry_type"])) or shown.get("journal") or shown.get("booktitle")
    )
    texts[variables.number_variable(fields["doc_type"], fields["entry_type"])] = fields.get("number")
    if "arxiv" in fields and fields["doc_type"] == "preprint" and "number" not in fields:
        texts["number"] = f"arXiv:{fields['arxiv']}"
    keywords = fields.get("keywords", [])
    texts["keyword"] = "; ".join(keywords) if any("," in keyword for keyword in keywords) else ", ".join(keywords)
    return {name: text for name, text in texts.items() if text}


def _name(written: str) -> dict[str, str]:
    name = name_parts(written)
    if name.is_whole:
        return {"literal": name.family}
    split = _PARTICLES.fullmatch(name.family) if len(name.family) < 100 else None
    particle, family = split.groups() if split else ("", name.family)
    parts = {"family": family, "given": name.given, "non-dropping-particle": particle, "suffix": name.suffix}
    return {part: text for part, text in parts.items() if text}


def _dates(fields: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    accessed = parse_date(fields.get("accessed", ""))
    dates = {
        "issued": _date(fields, fields.get("date_text")),
        "accessed": _date({"year": accessed.year, "date": accessed.iso}, accessed.text),
    }
    if dates["issued"] and _is_date(other.get("issued")):
        dates["issued"] |= {key: value for key, value in other["issued"].items() if key in ("season", "circa")}
    return {name: date for name, date in dates.items() if date}


def _date(fields: dict[str, Any], words: str | None) -> dict[str, Any]:
    """Words beside a year are left out, since a processor would print them in its place and could not sort."""
    if points := date_points(fields):
        return {"date-parts": [list(point) or [0] for point in points]}
    return {"literal": words} if words else {}


def _fits_schema(name: str, value: Any) -> bool:
    if name in variables.OTHER_ROLES:
        return isinstance(value, list) and all(map(_is_name, value))
    if name in variables.OTHER_DATES:
        return _is_date(value)
    if name == "custom":
        return isinstance(value, dict) and OVERFLOW_KEY not in value
    return name in variables.OTHER_TEXTS and isinstance(value, str)


def _is_name(value: Any) -> bool:
    return isinstance(value, dict) and all(
        key in variables.NAME_PARTS and isinstance(v, str) for key, v in value.items()
    )


def _is_date(value: Any) -> bool:
    return isinstance(value, dict) and all(
        _are_date_parts(part) if key == "date-parts" else type(part) in _DATE_NOTES.get(key, ())
        for key, part in value.items()
    )


def _are_date_parts(ends: Any) -> bool:
    return (
        isinstance(ends, list)
        and len(ends) in (1, 2)
        and all(isinstance(end, list) and len(end) in (1, 2, 3) for end in ends)
        and all(map(_is_date_part, chain.from_iterable(ends)))
    )


def _is_date_part(part: Any) -> bool:
    """Pandoc refuses the whole file over a negative year in quotes."""
    return re.fullmatch("-?[0-9]{1,4}" if type(part) is int else "[0-9]{1,4}", as_text([part])) is not None
