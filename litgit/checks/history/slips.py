"""Likely slips of the hand that a change brings into a record. Each is allowed, so it is mentioned only once."""

from collections.abc import Iterator, Mapping
from typing import Any

from litgit.checks.history.changes import SourceChange
from litgit.checks.problem import Problem, likely_meant, quoted
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.schema import known_fields

_LIKENESS = 0.74  # as for a field that is typed to `litgit edit`
_OTHER_WORDS = {"author": "authors", "type": "doc_type", "tags": "project_tags", "key": "bib_key", "issue": "number"}
_DOC_TYPES = "paper preprint book chapter thesis report manuscript web dataset software patent misc"
_LIKELY_YEARS = range(1000, 2100)


def check_slips(changes: Mapping[str, SourceChange]) -> Iterator[Problem]:
    moved = [change.old for change in changes.values() if change.old and change.new and change.new.text("moved_to")]
    for change in changes.values():
        new, old = change.new, change.old
        if not new or (old and old.is_tombstone):
            continue
        # What a rename or a merge carries over is not new.
        known = [old, *moved] if old else moved
        for key, value in new.fields.items():
            if (doubt := _doubt(key, value)) and _is_typed(new, key) and not any(_has(r, key, value) for r in known):
                yield Problem(record_path(change.id), change.line_of(key), "history-slip", doubt)


def _doubt(key: str, value: Any) -> str | None:
    if key == "year" and type(value) is int and value not in _LIKELY_YEARS and 0 <= value <= 9999:
        return f"the year {value} looks like a slip. Correct it, unless it is meant."
    if key == "doc_type" and isinstance(value, str) and value not in _DOC_TYPES.split():
        meant = _nearest(value, _DOC_TYPES.split())
        return meant and f'litgit knows no doc_type {quoted(value, 60)}. Did you mean "{meant}"?'
    if key not in known_fields():
        meant = _OTHER_WORDS.get(key.lower()) or _nearest(key, list(known_fields()))
        return meant and f'litgit knows no field {quoted(key, 60)}, and only keeps it. Did you mean "{meant}"?'
    return None


def _is_typed(record: Record, key: str) -> bool:
    """Not read off a document, nor taken from a bibliography."""
    return record.origin(key) in (None, "edited")


def _has(record: Record, key: str, value: Any) -> bool:
    return key in record.fields and (key not in known_fields() or record.fields[key] == value)


def _nearest(word: str, known: list[str]) -> str | None:
    return likely_meant(word.replace("-", "_"), known, _LIKENESS)
