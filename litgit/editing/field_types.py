"""From what a person types for a field to the value that the record holds."""

import difflib
import json
import re
from collections.abc import Collection
from functools import cache
from typing import Any

from litgit.bibliography.dates import parse_date
from litgit.bibliography.entry import PARAGRAPHS, PEOPLE
from litgit.bibliography.values import distinct, find_arxiv, find_doi, paragraphs, split_keywords
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.editing.workspace import InvalidEditError
from litgit.resources import read_resource
from litgit.text.cleaning import clean_line
from litgit.text.names import looks_joined

_FRIENDLY = {
    **{role.removesuffix("s"): role for role in PEOPLE},
    **dict.fromkeys(("tag", "tags"), "project_tags"),
    **dict.fromkeys(("key", "citekey", "bibkey"), "bib_key"),
    "type": "doc_type",
    "keyword": "keywords",
    "alias": "aliases",
    "parent": "parent_doc",
    "issue": "number",
}
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_JSON_TYPES = {bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}


@cache
def _schema() -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(read_resource("schemas", "source.schema.json"))
    return schema


@cache
def known_fields() -> frozenset[str]:
    return frozenset(_schema()["properties"])


def field_named(typed: str, present: Collection[str], force: bool) -> str:
    """The record's name for a field. One of the user's own is welcome, unless it looks like a slip."""
    name = clean_line(typed)
    if not name:
        raise InvalidEditError("a field needs a name, as in year=1998")
    if name in present:
        return name
    top, dot, inner = name.partition(".")
    plain = top.lower().replace("-", "_").replace(" ", "_")
    if plain in _FRIENDLY or plain in known_fields():
        return _FRIENDLY.get(plain, plain) + dot + inner
    close = difflib.get_close_matches(plain, sorted({*known_fields(), *_FRIENDLY, *present}), 1, 0.74)
    if close and top not in present and not force:
        raise InvalidEditError(f"there is no field {top!r}. Did you mean {close[0]}? --force makes it one of your own.")
    return name


def type_of(key: str, present: Any) -> str:
    """JSON's name for what the field holds: by the schema, or else by the value that it has."""
    node = _schema()
    for part in key.split("."):
        node = node.get("properties", {}).get(part, {})
        node = _schema()["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    stated = node.get("type") or _JSON_TYPES.get(type(present), "string")
    return str(stated[0] if isinstance(stated, list) else stated)


def typed_value(key: str, text: str, kind: str) -> Any:
    """Text that does not fit is passed on as it is, for the schema to say what is wanted."""
    line = clean_line(text)
    if kind == "array":
        return typed_items(key, text)
    if kind == "integer":
        return int(line) if re.fullmatch(r"-?\d{1,18}", line) else line
    if kind == "boolean":
        return _TRUTH.get(line.lower(), line)
    if kind in ("number", "object"):
        return _as_json(line)
    if key in ("doi", "arxiv"):
        return (find_doi if key == "doi" else find_arxiv)(line) or line
    if key == "date":
        date = parse_date(line)
        return line if date.text or date.year is None else date.iso or f"{date.year:04}"
    return paragraphs(text) if key in (*PARAGRAPHS, "summary") else line


def typed_items(key: str, text: str) -> list[Any]:
    if text.lstrip().startswith("[") and isinstance(listed := _as_json(text), list):
        return listed
    return _people(clean_line(text)) if key in PEOPLE else distinct(split_keywords(text))


def _people(text: str) -> list[str]:
    from litgit.convert.identity.people import stated_authors

    names = []
    for part in distinct([text] if "{" in text else re.split(r";| and (?=[^,]+,)", text)):
        # One in the record's own form is taken letter for letter.
        is_exact = ("," in part or "{" in part) and not looks_joined(part)
        names += [part] if is_exact else list(stated_authors([part])) or [part]
    return names


def _as_json(text: str) -> Any:
    try:
        return parse_json(text.encode(errors="replace"))
    except JsonError:
        return text
