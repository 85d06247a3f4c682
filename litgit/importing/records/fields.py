"""What holds for a record's fields whoever gives them, and how a stub begins."""

from collections.abc import Mapping
from typing import Any

from litgit.corpus.record import KEEP_LOCAL, Record
from litgit.corpus.schema import violations

_NESTED = {"latex": 1, "other": 2}
STUB: dict[str, Any] = {"authors": [], "year": None, "source_format": "manual", "fulltext": "no", "token_count": 0}
# What a removed source is known by, and so keeps when it is brought back.
_NAMES = ("bib_key", "aliases", "imported_key")
_ANY_RECORD = {"id": "a", "bib_key": "a", "title": "a", "authors": [], "fulltext": "no"}
# A field that says more about another, and is right only together with it.
REFINES = {"date": "year", "date_text": "year", "entry_type": "doc_type", "more_authors": "authors"}


def flattened(fields: Mapping[str, Any]) -> dict[str, Any]:
    """With `latex.title` and `other.ris.N1` as fields of their own, and nothing empty."""
    values = {key: value for key, value in fields.items() if key not in _NESTED and value not in (None, "", [])}
    for key, depth in _NESTED.items():
        level = {key: fields[key]} if key in fields else {}
        for _ in range(depth):
            level = {f"{p}.{k}": v for p, inner in level.items() if isinstance(inner, dict) for k, v in inner.items()}
        values |= level
    return values


def with_value(fields: Mapping[str, Any], key: str, value: Any) -> dict[str, Any]:
    """The fields with one that `flattened` named set, or for None taken out."""
    return _replaced(fields, key.split(".", _NESTED.get(key.partition(".")[0], 0)), value)


def _replaced(fields: Any, path: list[str], value: Any) -> dict[str, Any]:
    changed = dict(fields) if isinstance(fields, Mapping) else {}
    inner = (_replaced(changed.get(path[0]), path[1:], value) or None) if path[1:] else value
    if inner is None:
        changed.pop(path[0], None)
    else:
        changed[path[0]] = inner
    return changed


def faults_of(fields: Mapping[str, Any]) -> list[str]:
    """What the schema would refuse in a record that had these fields."""
    return [violation.message for violation in violations("source", {**_ANY_RECORD, **fields})]


def lasting_names(tombstone: Record) -> dict[str, Any]:
    return {key: tombstone.fields[key] for key in _NAMES if key in tombstone.fields}


def brought_back(stub: Record, tombstone: Record) -> Record:
    """The stub under the removed source's names. If that had a local text, the next is local too."""
    was_local = tombstone.text("text_sha256") or tombstone.fields.get(KEEP_LOCAL)
    return Record({**stub.fields, **lasting_names(tombstone), **({KEEP_LOCAL: True} if was_local else {})})
