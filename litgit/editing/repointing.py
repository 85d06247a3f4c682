"""Making what refers to a source refer to its successor. Nothing else in a file changes."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from litgit.corpus.jsonfile import JsonError, line_of, parse_json
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.references import Reference, exact_text
from litgit.editing.names import is_key
from litgit.editing.workspace import Fields, Workspace

_LINKING_FIELDS = ("parent_doc", "moved_to", "distinct_from")
_LINKING_VALUE = re.compile(rf'("(?:{"|".join(_LINKING_FIELDS)})"\s*:\s*)("[^"]*"|\[[^\]]*\])'.encode())


class Replacement(NamedTuple):
    reference: Reference
    start: int
    end: int
    text: str


class Rewritten(NamedTuple):
    files: dict[str, bytes]
    places: list[str]  # `path:line` of each reference that changed


def new_name(reference: Reference, old: Fields, new: Fields) -> list[Replacement]:
    """An id gives way to the new id, and a key to the new key. Locations and paths hold the id."""
    name, key = reference.name, new.get("bib_key")
    wants_key = reference.kind == "citation" or (reference.kind == "name" and name != old["id"])
    written = key if wants_key and isinstance(key, str) and (key == name or is_key(key)) else new["id"]
    if not name or written == name:
        return []
    return [Replacement(reference, reference.start, reference.start + len(name), written)]


def rewrite_writing(space: Workspace, replacements: Iterable[Replacement]) -> Rewritten:
    by_path = defaultdict(list)
    for replacement in replacements:
        by_path[replacement.reference.path].append(replacement)
    files, places = {}, []
    for path, edits in sorted(by_path.items()):
        text, encoding = exact_text(space.tree.read(path))
        pieces, done = [], 0
        for edit in sorted(edits, key=lambda edit: edit.start):
            # A key that the file's encoding cannot hold stays as it was, and works on as an alias.
            with suppress(UnicodeEncodeError):
                edit.text.encode(encoding)
                pieces += [text[done : edit.start], edit.text]
                done = edit.end
                places.append(edit.reference.place)
        if pieces:
            files[path] = "".join([*pieces, text[done:]]).encode(encoding, "surrogateescape")
    return Rewritten(files, list(dict.fromkeys(places)))


def linking_records(space: Workspace, names: Collection[str]) -> dict[str, list[str]]:
    """By name: the other records and tombstones that have it in a field which holds ids."""
    ids = [entry.id for entry in space.catalog.values() if not entry.fault]
    found = defaultdict(list)
    for source_id, content in zip(ids, space.tree.read_each(list(map(record_path, ids))), strict=True):
        entry = space.catalog[source_id]
        linked = {entry.parent_doc, entry.moved_to}
        if isinstance(content, bytes) and (b"distinct_from" in content or b"\0" in content):
            linked.update(Record.parse(content, space.nesting).texts("distinct_from"))
        for name in linked:
            if name and name in names:
                found[name].append(source_id)
    return found


def relinked(fields: Fields, successors: Mapping[str, str]) -> Fields:
    """The record with each linking field led on. A work is neither its own parent nor distinct from itself."""
    result = dict(fields)
    for key in _LINKING_FIELDS:
        value = fields.get(key)
        if isinstance(value, str) and value in successors:
            result[key] = None if successors[value] == fields.get("id") else successors[value]
        elif isinstance(value, list) and all(isinstance(name, str) for name in value):
            led_on = dict.fromkeys(successors.get(name, name) for name in value)
            result[key] = [name for name in led_on if name != fields.get("id")]
            if value and not result[key]:
                del result[key]
    return result


def rewrite_records(space: Workspace, ids: Iterable[str], successors: Mapping[str, str]) -> Rewritten:
    files, places = {}, []
    for source_id in sorted(set(ids)):
        path, old = record_path(source_id), space.fields(source_id)
        new, content = relinked(old, successors), space.tree.read(path)
        places += [f"{path}:{line_of(content, (key,))}" for key in _LINKING_FIELDS if old.get(key) != new.get(key)]
        in_place = _LINKING_VALUE.sub(_successor_writer(successors), content)
        files[path] = in_place if _parsed(in_place) == new else Record(new).to_bytes()
    return Rewritten(files, places)


def _successor_writer(successors: Mapping[str, str]) -> Callable[[re.Match[bytes]], bytes]:
    def one(quoted: re.Match[bytes]) -> bytes:
        name = quoted[1].decode(errors="replace")
        return json.dumps(successors[name]).encode() if name in successors else quoted[0]

    return lambda found: found[1] + re.sub(rb'"([^"]*)"', one, found[2])


def _parsed(content: bytes) -> Any:
    try:
        return parse_json(content)
    except JsonError:
        return None
