"""Reading zotero.sqlite: one query for each table, joined by names, since the ids differ between libraries."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from litgit.bibliography.entry import Bibliography, BibliographyError
from litgit.bibliography.values import file_name
from litgit.bibliography.zotero.copying import open_copy, table_names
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
from litgit.bibliography.zotero.plugin_keys import Keys, read_plugin_keys
from litgit.bibliography.zotero.profiles import base_directory

_ESSENTIAL = {"items", "itemTypes", "itemData", "itemDataValues", "fields", "itemAttachments"}
# Tables that came with later versions, or that a library can do without.
_OPTIONAL = {"itemAnnotations", "deletedCollections", "retractedItems", "baseFieldMappings", "groups"}
_STORED, _LINKED, _EMBEDDED = ("0", "1"), "2", "4"
_ANNOTATION_KINDS = {"1": "highlight", "2": "note", "3": "image", "4": "ink", "5": "underline", "6": "text"}
# What comes by sync is other people's data, and must not lead out of its folder.
_LEAVES_FOLDER = re.compile(r"^[\\/]|^[A-Za-z]:[\\/]|(?:^|[\\/])\.\.(?:[\\/]|$)|\x00")


def read_library(database: Path, base: Path | None = None) -> Bibliography:
    """The works of the personal library and of every group, without the trash. Zotero may be running.

    `base` is the folder of linked files with relative paths. By default it is the one set in Zotero's profile.
    """
    folder = database.absolute().parent
    if not (folder / "storage").is_dir():  # it may be a link to the database
        folder = database.resolve().parent
    with open_copy(database) as connection:
        library = _Library(connection, folder, base)
        keys, warnings = read_plugin_keys(folder)
        items = library.read(keys)
    return as_bibliography("Zotero", [*items], warnings)


class _Library:
    def __init__(self, connection: sqlite3.Connection, folder: Path, base: Path | None) -> None:
        self._connection, self._folder, self._given_base = connection, folder, base
        self._tables = table_names(connection)
        if not self._tables >= _ESSENTIAL:
            raise BibliographyError("is an SQLite database, but not a Zotero library")
        if "creatorData" in self._tables:
            raise BibliographyError("is a library of Zotero 4 or older. Open it once in a current Zotero to upgrade it")
        # All that is not in the trash, by id: notes, attachments and annotations are items too.
        self._items: dict[str, Item] = {}
        self._added: dict[str, str] = {}
        self._children: set[str] = set()

    def read(self, keys: Keys) -> list[Item]:
        """The items that belong to no other, in the order in which they were added."""
        self._read_items(keys)
        self._read_values()
        self._read_labels()
        attachments = self._read_attachments()
        self._read_notes(attachments)
        self._read_annotations(attachments)
        return [item for id_, item in self._items.items() if id_ not in self._children]

    def _rows(self, columns: str, table: str, rest: str = "") -> Iterator[tuple[str, ...]]:
        """Every value as text, whatever SQLite holds; NULL is empty."""
        if table in _OPTIONAL and table not in self._tables:
            return iter(())
        selected = ", ".join(f"CAST(IFNULL({column}, '') AS TEXT)" for column in columns.split())
        return self._connection.execute(f'SELECT {selected} FROM "{table}" {rest}')

    def _about_items(self, columns: str, table: str, rest: str = "") -> Iterator[tuple[str, Item, list[str]]]:
        for id_, *row in self._rows(f"itemID {columns}", table, rest):
            if id_ in self._items:
                yield id_, self._items[id_], row

    def _read_items(self, keys: Keys) -> None:
        groups = {library: (id_, name) for library, id_, name in self._rows("libraryID groupID name", "groups")}
        for id_, key, type_, library, added in self._rows(
            "itemID key typeName libraryID dateAdded",
            "items",
            "JOIN libraries USING (libraryID) LEFT JOIN itemTypes USING (itemTypeID) "
            "WHERE libraries.type IN ('user', 'group') AND itemID NOT IN (SELECT itemID FROM deletedItems) "
            "ORDER BY libraries.type DESC, dateAdded, itemID",
        ):
            group, group_name = groups.get(library, (None, ""))
            plugin_key = keys.get((library, key), "")
            self._items[id_] = Item(key, type_ or "document", group, group_name=group_name, plugin_key=plugin_key)
            self._added[id_] = added
        for _, item, _ in self._about_items("", "retractedItems"):
            item.remarks.append("is marked as retracted in Zotero")

    def _read_values(self) -> None:
        names = {row[0]: row[1] for row in self._rows("fieldID fieldName", "fields")}
        names |= {own: names.get(base, base) for own, base in self._rows("fieldID baseFieldID", "baseFieldMappings")}
        for _, item, (field, value) in self._about_items(
            "fieldID value", "itemData", "JOIN itemDataValues USING (valueID)"
        ):
            item.values[names.get(field, f"field{field}")] = value
        for _, item, (role, last, first, mode) in self._about_items(
            "creatorType lastName firstName fieldMode",
            "itemCreators",
            "JOIN creators USING (creatorID) LEFT JOIN creatorTypes USING (creatorTypeID) ORDER BY orderIndex",
        ):
            last, first = (f"{first} {last}", "") if mode == "1" else (last, first)
            item.creators.append(Creator(role or "author", last, first))

    def _read_labels(self) -> None:
        for _, item, (name,) in self._about_items("name", "itemTags", "JOIN tags USING (tagID)"):
            item.tags.append(name)
        listed = self._rows("collectionID collectionName parentCollectionID", "collections")
        trashed = {id_ for (id_,) in self._rows("collectionID", "deletedCollections")}
        paths = collection_paths({id_: Collection(name, parent) for id_, name, parent in listed}, trashed)
        for _, item, (collection,) in self._about_items("collectionID", "collectionItems"):
            item.collections += [paths[collection]] if collection in paths else []

    def _read_attachments(self) -> dict[str, Attachment]:
        attachments = {}
        for id_, item, (parent, mode, content_type, path) in self._about_items(
            "parentItemID linkMode contentType path", "itemAttachments"
        ):
            if parent or mode == _EMBEDDED:
                self._children.add(id_)
            owner = self._items.get(parent) if parent else item
            if owner is None or mode == _EMBEDDED:
                continue
            attachment = Attachment(item.key, "", None, item.values.get("title", ""), content_type, self._added[id_])
            if path and mode in (*_STORED, _LINKED):
                attachment.name = file_name(re.sub("^(?:storage|attachments):", "", path))
                attachment.path = self._place(path, mode, item.key, owner)
            owner.attachments.append(attachment)
            attachments[id_] = attachment
        return attachments

    def _place(self, path: str, mode: str, key: str, owner: Item) -> str | None:
        """Where the file should be. If that cannot be told, a remark on its owner says why."""
        if mode == _LINKED and path.startswith("attachments:"):
            if self._base:
                return str(self._base / path.removeprefix("attachments:").replace("\\", "/").lstrip("/"))
            owner.remarks.append("links to a file under Zotero's base directory: give that with --zotero-base")
        elif mode == _LINKED and not owner.group:  # Zotero allows no linked file in a group
            return path
        elif mode in _STORED and key.isalnum() and not _LEAVES_FOLDER.search(name := path.removeprefix("storage:")):
            return str(self._folder / "storage" / key / name)
        else:
            owner.remarks.append("has an attachment that points out of Zotero's storage, which was not followed")
        return None

    @cached_property
    def _base(self) -> Path | None:
        return self._given_base.expanduser().absolute() if self._given_base else base_directory(self._folder)

    def _read_notes(self, attachments: dict[str, Attachment]) -> None:
        notes = defaultdict(list)
        for id_, item, (parent, html) in self._about_items("parentItemID note", "itemNotes"):
            if id_ in attachments:
                attachments[id_].note = html
            elif parent:
                self._children.add(id_)
                notes[parent].append(ChildNote(item.key, html, self._added[id_], tuple(item.tags)))
        for parent in notes.keys() & self._items.keys():
            self._items[parent].notes = notes[parent]

    def _read_annotations(self, attachments: dict[str, Attachment]) -> None:
        for id_, item, (parent, kind, text, comment, position, label, order, author) in self._about_items(
            f"parentItemID type text comment position pageLabel sortIndex {self._author_column()}", "itemAnnotations"
        ):
            self._children.add(id_)
            if parent in attachments:
                kind, page = _ANNOTATION_KINDS.get(kind, "note"), page_at(position)
                annotation = Annotation(item.key, kind, text, comment, page, label, order, author, tuple(item.tags))
                attachments[parent].annotations.append(annotation)

    def _author_column(self) -> str:
        columns = {row[1] for row in self._connection.execute("PRAGMA table_info(itemAnnotations)")}
        return "authorName" if "authorName" in columns else "NULL"
