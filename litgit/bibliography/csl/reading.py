"""CSL-JSON to entries."""

import re
from typing import Any

from litgit.bibliography.csl.forms import with_noted_forms
from litgit.bibliography.csl.scanning import UNCLOSED, Item, scan_items
from litgit.bibliography.csl.variables import ENTRY_TYPES, PLAIN, ROLES, csl_type, number_variable
from litgit.bibliography.dates import iso_date
from litgit.bibliography.entry import BibEntry, Bibliography, BibliographyError
from litgit.bibliography.name_lists import names_remarking_a_guess, one_name, split_people
from litgit.bibliography.overflow import as_text, with_overflow
from litgit.bibliography.people import Name
from litgit.bibliography.stated import container_field, entry_type_in, split_note, with_plain_text
from litgit.bibliography.values import find_arxiv, normalised, split_keywords
from litgit.bibliography.work_types import kind_fields
from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten, some_of

OVERFLOW_KEY = "litgit"

_ZOTERO_ID = re.compile(r"https?://(?:www\.)?zotero\.org/(?:(groups/\d+)|users/(?:local/)?\w+)/items/([A-Z\d]{8})")
_PREPRINT = re.compile("rxiv|preprint|ssrn|research square|osf\\.io", re.IGNORECASE)
_SIGNS_OF_A_WORK = frozenset(("title", "issued", "container-title", "DOI", "citation-key", "URL"))


def read_csl(text: str, nesting: int) -> Bibliography:
    scanned = list(scan_items(text, nesting))
    items = [item for item in scanned if item.fault != UNCLOSED]
    sound = [item.value for item in items if not item.fault]
    if len(items) == 1 and items[0].fault and not text.lstrip().startswith("["):
        raise BibliographyError(items[0].fault)
    if any(isinstance(value, dict) and "itemType" in value for value in sound):
        raise BibliographyError("is JSON from Zotero's web service; export the items as CSL JSON instead")
    if sound and len(sound) == len(items) and not any(map(_is_a_work, sound)):
        names = [f'"{shorten(clean_line(name), 30)}"' for name in sound[0]] if isinstance(sound[0], dict) else []
        has = f"; its fields are {some_of(names, 8)}" if names else ""
        raise BibliographyError(f"is JSON, but neither CSL-JSON nor Better BibTeX JSON: no item has a title{has}")
    warnings = [UNCLOSED] if len(items) < len(scanned) else []
    return Bibliography("CSL-JSON", [_entry(item) for item in items], warnings)


def _is_a_work(value: Any) -> bool:
    if not isinstance(value, dict) or "$schema" in value or "bib_key" in value:
        return False
    return bool(value.keys() & _SIGNS_OF_A_WORK) or as_text(value.get("type")) in ENTRY_TYPES


def _entry(item: Item) -> BibEntry:
    if item.fault:
        return BibEntry(item.value and clean_line(item.value), line=item.line, fault=item.fault)
    if not isinstance(item.value, dict) or not item.value:
        return BibEntry(line=item.line, fault="is empty" if item.value == {} else "is not a JSON object")
    entry = read_item(item.value)
    entry.line = item.line
    return entry


def read_item(item: dict[str, Any]) -> BibEntry:
    rest = {name: value for name, value in item.items() if value not in (None, "", [], {})}
    entry, overflow = BibEntry(), _take_overflow(rest)
    entry_type = _take_type(rest)
    said: dict[str, Any] = {key: _take(rest, *names) for key, names in PLAIN.items()}
    said |= {"entry_type": entry_type, container_field(entry_type): _take(rest, "container-title")}
    said["note"], labelled = split_note(said["note"])
    zotero = _take_keys(entry, rest, labelled.pop("citation key", ""))
    said |= {key: value for key, value in labelled.items() if not said.get(key)}
    if (number := as_text(rest.get("number"))).lower().startswith("arxiv:") and find_arxiv(number):
        said["arxiv"] = _take(rest, "number")
    said["number"] = _take(rest, number_variable(kind_fields(entry_type)["doc_type"], entry_type), "issue")
    said["keywords"] = _take_keywords(rest)
    said |= {role: _take_people(rest, role, entry.remarks) for role in ROLES}
    said["date"], said["date_text"] = _take_date(rest, "issued")
    said["accessed"] = next(filter(None, _take_date(rest, "accessed")), "")
    said["year"] = "" if said["date"] else _take(rest, "year")
    entry.fields = normalised(with_plain_text(said), "csl", rest) | zotero
    return with_noted_forms(with_overflow(entry, overflow, "csl"), overflow) if overflow else entry


def _take(rest: dict[str, Any], *names: str) -> str:
    """The first that is text. Crossref gives lists where CSL has strings; a list of titles stays, too."""
    for name in names:
        value = rest.get(name)
        is_list = isinstance(value, list) and len(value) > 1
        if is_list and name not in ("ISSN", "ISBN") and (first := as_text(rest[name][0])):
            return first
        if text := as_text(value):
            del rest[name]
            return text.replace("; ", ", ") if is_list else text
    return ""


def _take_overflow(rest: dict[str, Any]) -> str:
    custom = rest.get("custom")
    if not isinstance(custom, dict) or not isinstance(custom.get(OVERFLOW_KEY), str):
        return ""
    del rest["custom"]
    if others := {name: value for name, value in custom.items() if name != OVERFLOW_KEY}:
        rest["custom"] = others
    return str(custom[OVERFLOW_KEY])


def _take_type(rest: dict[str, Any]) -> str:
    """A type that says more than the record's stays among the other fields."""
    written = as_text(rest.get("type"))
    usual = "article" if "container-title" in rest else "misc"
    entry_type = ENTRY_TYPES.get(written) or entry_type_in(written.replace("-", " ")) or usual
    # Zotero's `article` is a preprint, but other programs use it for whatever has no better type.
    clues = " ".join(as_text(rest.get(name)) for name in ("genre", "publisher", "number", "URL", "container-title"))
    if written == "article" and not _PREPRINT.search(clues):
        entry_type = usual
    if written == csl_type(kind_fields(entry_type)) or written == "article":
        del rest["type"]
    return entry_type


def _take_keys(entry: BibEntry, rest: dict[str, Any], noted: str) -> dict[str, str]:
    """Sets the entry's key, and gives the fields that name its Zotero item."""
    given = clean_line(_take(rest, "id"))
    item = _ZOTERO_ID.fullmatch(given)
    entry.key = clean_line(_take(rest, "citation-key", "citationKey") or noted) or (None if item else given or None)
    if not item:
        # Pandoc cites by `id`.
        entry.aliases = [given] if given not in ("", entry.key) and not re.fullmatch(r"\d+(?:/\w+)?", given) else []
        return {}
    return {"zotero_key": item[2]} | ({"zotero_library": item[1]} if item[1] else {})


def _take_keywords(rest: dict[str, Any]) -> list[str]:
    keywords: list[str] = []
    for name in ("keyword", "keywords", "categories"):
        if as_text(value := rest.get(name)):
            keywords += map(as_text, value) if isinstance(value, list) else split_keywords(as_text(value))
            del rest[name]
    return keywords


def _take_people(rest: dict[str, Any], role: str, remarks: list[str]) -> list[Name]:
    value = rest.get(ROLES[role], [])
    if isinstance(value, str):
        return names_remarking_a_guess(role, value, split_people(rest.pop(ROLES[role])), remarks)
    names = [_name(person) for person in (value if isinstance(value, list) else [value]) if person]
    if all(name.family or name.given for name in names):
        rest.pop(ROLES[role], None)
    else:
        remarks.append(f"has one of its {role} in a form that is not CSL's, which was left out of them")
    return names


def _name(person: Any) -> Name:
    if not isinstance(person, dict):
        return one_name(person) if isinstance(person, str) else Name("")
    part = {name: as_text(value).strip() for name, value in person.items()}
    if not part.get("family") and not part.get("given"):
        return Name(part.get("literal") or part.get("name", ""))
    words = filter(None, (part.get(name) for name in ("dropping-particle", "non-dropping-particle")))
    particles = "".join(word if word.endswith(("'", "’", "-")) else f"{word} " for word in words)
    return Name(particles + part.get("family", "").strip('"'), part.get("given", ""), part.get("suffix", ""))


def _take_date(rest: dict[str, Any], name: str) -> tuple[str, str]:
    """The date as text, and the words that stand for it or beside it. `season` and `circa` stay."""
    if not isinstance(value := rest.get(name), dict):
        return _take(rest, name), ""
    left = {key: part for key, part in value.items() if part not in (None, "")}
    ends = left.get("date-parts")
    ends = ends if isinstance(ends, list) and all(isinstance(end, list) for end in ends) else [ends]
    date = "/".join(map(_point, ends[:2])) if ends and _point(ends[0]) else ""
    if date or not as_text(ends[0] if ends else None):
        left.pop("date-parts", None)
    words = _take(left, "literal")
    date = date or _take(left, "raw", "edtf") or words
    del rest[name]
    rest |= {name: left} if left else {}
    return date, words if words != date else ""


def _point(parts: Any) -> str:
    numbers = []
    for part in parts[:3] if isinstance(parts, list) else [parts]:
        if not re.fullmatch("-?[0-9]{1,4}", written := as_text(part).strip().removesuffix(".0")) or not int(written):
            break
        numbers.append(int(written))
    # Months from 13 on are seasons.
    return iso_date(tuple(numbers[:1] if numbers[1:2] > [12] else numbers)) if numbers else ""
