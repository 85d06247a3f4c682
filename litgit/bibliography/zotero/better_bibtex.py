"""Reading the export that Better BibTeX calls "BetterBibTeX JSON"."""

import hashlib
import re
from collections import defaultdict
from typing import Any

from litgit.bibliography.entry import BibEntry, Bibliography, BibliographyError
from litgit.bibliography.values import file_name
from litgit.bibliography.zotero.entries import as_bibliography
from litgit.bibliography.zotero.items import (
    Annotation,
    Attachment,
    ChildNote,
    Collection,
    Creator,
    Item,
    collection_paths,
)
from litgit.bibliography.zotero.notes import page_at
from litgit.corpus.jsonfile import JsonError, parse_json

_ADDRESS = re.compile(r"(?:/groups/(\d+))?/items/(?:\d+_)?([A-Za-z0-9]+)$")
# What says nothing about the work, or changes while the work does not.
_BOOKKEEPING = frozenset(
    "key itemKey itemID libraryID library uri select version dateAdded dateModified lastRead itemType citekey "
    "inPublications deleted autoJournalAbbreviation".split()
)

_Object = dict[str, Any]


def read_better_bibtex(text: str, nesting: int) -> Bibliography:
    try:
        value = parse_json(text.encode(), nesting)
    except JsonError as error:
        raise BibliographyError(f"is Better BibTeX JSON that does not parse at line {error.line}: {error}") from None
    listed = value.get("items") if isinstance(value, dict) else None
    if not isinstance(listed, list):
        raise BibliographyError('is not Better BibTeX JSON: it has no list of "items"')
    has_notes = _object(_object(value.get("config")).get("options")).get("exportNotes") is not False
    paths, holders = _collections(value.get("collections"))
    items: list[Item | BibEntry] = []
    for given in listed:
        if not isinstance(given, dict) or not _text(given, "itemType"):
            fault = 'has no "itemType"' if isinstance(given, dict) else "is not a JSON object"
            items.append(BibEntry(_text(_object(given), "citationKey", "citekey") or None, fault=fault))
        elif not given.get("deleted"):
            item = _item(given, has_notes)
            held = [*holders[_text(given, "itemID")], *holders[item.key], *map(str, _list(given, "collections"))]
            item.collections = [paths[key] for key in held if key in paths]
            items.append(item)
    return as_bibliography("Better BibTeX JSON", items, [])


def _item(given: _Object, has_notes: bool) -> Item:
    address = _ADDRESS.search(_text(given, "uri"))
    item = Item(_key(given), _text(given, "itemType"), address[1] if address else None, tags=list(_tags(given)))
    item.values = {name: _text(given, name) for name in given if name not in _BOOKKEEPING}
    item.plugin_key = _text(given, "citekey")
    item.creators = [
        Creator(_text(one, "creatorType") or "author", _text(one, "lastName", "name"), _text(one, "firstName"))
        for one in _objects(given, "creators")
    ]
    files = [given] if item.type == "attachment" else _objects(given, "attachments")
    item.attachments = list(map(_attachment, files))
    # An export without notes does not say that there are none.
    tells = "notes" in given and (has_notes or given["notes"])
    item.notes = _notes(given) if tells or any(file.annotations for file in item.attachments) else None
    return item


def _attachment(given: _Object) -> Attachment:
    path = _text(given, "path", "localPath")
    return Attachment(
        _key(given) or _digest(file_name(path)),
        file_name(path),
        path or None,
        _text(given, "title"),
        _text(given, "contentType", "mimeType"),
        _text(given, "dateAdded"),
        _text(given, "note"),
        list(map(_annotation, _objects(given, "annotations"))),
    )


def _annotation(given: _Object) -> Annotation:
    kind, text, comment, label, order, author = (
        _text(given, f"annotation{name}")
        for name in ("Type", "Text", "Comment", "PageLabel", "SortIndex", "AuthorName")
    )
    page = page_at(given.get("annotationPosition"))
    return Annotation(
        _key(given) or _digest(order + text), kind, text, comment, page, label, order, author, _tags(given)
    )


def _notes(given: _Object) -> list[ChildNote]:
    # Older exports give only each note's text.
    listed = [{"note": note} if isinstance(note, str) else _object(note) for note in _list(given, "notes")]
    notes = [
        ChildNote(
            _key(note) or _digest(_text(note, "note")), _text(note, "note"), _text(note, "dateAdded"), _tags(note)
        )
        for note in listed
        if not note.get("deleted")
    ]
    return list({note.key: note for note in notes}.values())


def _collections(given: Any) -> tuple[dict[str, tuple[str, ...]], defaultdict[str, list[str]]]:
    """The path of each collection by its key, and the keys of those that hold each item."""
    listed = {key: _object(one) for key, one in _object(given).items()}
    above = {str(child): key for key, one in listed.items() for child in _list(one, "collections")}
    tree = {key: Collection(_text(one, "name"), _text(one, "parent") or above.get(key)) for key, one in listed.items()}
    holders = defaultdict(list)
    for key, one in listed.items():
        for item in _list(one, "items"):
            holders[str(item)].append(key)
    return collection_paths(tree, {key for key, one in listed.items() if one.get("deleted")}), holders


def _key(given: _Object) -> str:
    address = _ADDRESS.search(_text(given, "uri"))
    return re.sub("[^A-Za-z0-9]", "", _text(given, "key", "itemKey")) or (address[2] if address else "")


def _tags(given: _Object) -> tuple[str, ...]:
    return tuple(tag if isinstance(tag, str) else _text(_object(tag), "tag") for tag in _list(given, "tags"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _text(given: _Object, *names: str) -> str:
    """The first of the fields that holds text or a number."""
    values = (given.get(name) for name in names)
    return next((str(value) for value in values if type(value) in (str, int, float) and value != ""), "")


def _object(value: Any) -> _Object:
    return value if isinstance(value, dict) else {}


def _list(given: _Object, name: str) -> list[Any]:
    value = given.get(name)
    return value if isinstance(value, list) else []


def _objects(given: _Object, name: str) -> list[_Object]:
    return [one for one in _list(given, name) if isinstance(one, dict) and not one.get("deleted")]
