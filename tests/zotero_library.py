"""Building Zotero libraries for tests: the tables and columns that litgit reads, and no others."""

import json
import sqlite3
from pathlib import Path

from harness import draw_pdf

_SCHEMA = """
CREATE TABLE libraries (libraryID INTEGER PRIMARY KEY, type TEXT);
CREATE TABLE groups (groupID INTEGER PRIMARY KEY, libraryID INT, name TEXT);
CREATE TABLE itemTypes (itemTypeID INTEGER PRIMARY KEY, typeName TEXT UNIQUE);
CREATE TABLE fields (fieldID INTEGER PRIMARY KEY, fieldName TEXT UNIQUE);
CREATE TABLE baseFieldMappings (itemTypeID INT, baseFieldID INT, fieldID INT);
CREATE TABLE items (
    itemID INTEGER PRIMARY KEY, itemTypeID INT, libraryID INT, key TEXT, dateAdded TIMESTAMP, dateModified TIMESTAMP
);
CREATE TABLE itemDataValues (valueID INTEGER PRIMARY KEY, value UNIQUE);
CREATE TABLE itemData (itemID INT, fieldID INT, valueID, PRIMARY KEY (itemID, fieldID));
CREATE TABLE creatorTypes (creatorTypeID INTEGER PRIMARY KEY, creatorType TEXT UNIQUE);
CREATE TABLE creators (creatorID INTEGER PRIMARY KEY, firstName TEXT, lastName TEXT, fieldMode INT);
CREATE TABLE itemCreators (itemID INT, creatorID INT, creatorTypeID INT, orderIndex INT);
CREATE TABLE tags (tagID INTEGER PRIMARY KEY, name TEXT UNIQUE);
CREATE TABLE itemTags (itemID INT, tagID INT);
CREATE TABLE collections (collectionID INTEGER PRIMARY KEY, collectionName TEXT, parentCollectionID INT);
CREATE TABLE collectionItems (collectionID INT, itemID INT);
CREATE TABLE itemAttachments (itemID INTEGER PRIMARY KEY, parentItemID INT, linkMode INT, contentType TEXT, path TEXT);
CREATE TABLE itemNotes (itemID INTEGER PRIMARY KEY, parentItemID INT, note TEXT);
CREATE TABLE itemAnnotations (
    itemID INTEGER PRIMARY KEY, parentItemID INT, type INT, authorName TEXT, text TEXT, comment TEXT,
    pageLabel TEXT, sortIndex TEXT, position TEXT
);
CREATE TABLE deletedItems (itemID INTEGER PRIMARY KEY);
CREATE TABLE deletedCollections (collectionID INTEGER PRIMARY KEY);
CREATE TABLE retractedItems (itemID INTEGER PRIMARY KEY);
INSERT INTO libraries VALUES (1, 'user');
"""
HIGHLIGHT, COMMENT, PICTURE, INK, UNDERLINE = 1, 2, 3, 4, 5
STORED, LINKED, WEB_LINK, EMBEDDED = 0, 2, 3, 4


class ZoteroLibrary:
    """A data folder. Each call is saved at once, and gives the id of what it made."""

    def __init__(self, folder):
        self.folder = Path(folder)
        (self.folder / "storage").mkdir(parents=True, exist_ok=True)
        self.database = self.folder / "zotero.sqlite"
        is_new = not self.database.exists()
        self.connection = sqlite3.connect(self.database, isolation_level=None)
        self.sql("PRAGMA synchronous = OFF")
        if is_new:
            self.connection.executescript(_SCHEMA)

    def sql(self, statement, *values):
        return self.connection.execute(statement, values)

    def insert(self, table, *values):
        return self.sql(f"INSERT OR REPLACE INTO {table} VALUES ({','.join('?' * len(values))})", *values).lastrowid

    def named(self, table, column, name):
        known = self.sql(f"SELECT rowid FROM {table} WHERE {column} = ?", name).fetchone()
        return known[0] if known else self.insert(table, None, name)

    def key(self, item):
        return self.sql("SELECT key FROM items WHERE itemID = ?", item).fetchone()[0]

    def item(self, title=None, kind="journalArticle", *, by=(), tags=(), within=(), library=1, key=None, **fields):
        """One of `by` is `Family, Given`, a name in one field, or a role and either of those."""
        (number,) = self.sql("SELECT IFNULL(MAX(itemID), 0) + 1 FROM items").fetchone()
        kind, added = self.named("itemTypes", "typeName", kind), "2020-01-02 03:04:05"
        item = self.insert("items", number, kind, library, key or f"K{number:07}", added, added)
        self.set(item, title=title, **fields)
        for place, creator in enumerate(by):
            role, name = ("author", creator) if isinstance(creator, str) else creator
            last, comma, first = name.partition(", ")
            person = self.insert("creators", None, first, last, 0 if comma else 1)
            self.insert("itemCreators", item, person, self.named("creatorTypes", "creatorType", role), place)
        for tag in tags:
            self.insert("itemTags", item, self.named("tags", "name", tag))
        for collection in within:
            self.insert("collectionItems", collection, item)
        return item

    def set(self, item, **fields):
        for name, value in fields.items():
            if value is not None:
                field = self.named("fields", "fieldName", name)
                self.insert("itemData", item, field, self.named("itemDataValues", "value", value))

    def group(self, group_id, name):
        library = self.insert("libraries", None, "group")
        self.insert("groups", group_id, library, name)
        return library

    def collection(self, name, parent=None):
        return self.insert("collections", None, name, parent)

    def attachment(self, parent, path, mode=STORED, content_type="application/pdf", title=None, **options):
        item = self.item(title, "attachment", **options)
        self.insert("itemAttachments", item, parent, mode, content_type, path)
        return item

    def stored(self, attachment, name):
        return self.folder / "storage" / self.key(attachment) / name

    def pdf(self, parent, *pages, name="paper.pdf", **options):
        """A stored PDF that is really there."""
        item = self.attachment(parent, f"storage:{name}", **options)
        self.stored(item, name).parent.mkdir()
        draw_pdf(self.stored(item, name), pages or [f"The text of attachment number {item} stands here."])
        return item

    def note(self, parent, html, **options):
        return self.insert("itemNotes", self.item(None, "note", **options), parent, html)

    def annotation(self, attachment, text, comment=None, *, kind=HIGHLIGHT, page=1, label=None, top=0, **options):
        author, position = options.pop("author", None), json.dumps({"pageIndex": page - 1} if page else {})
        item, order = self.item(None, "annotation", **options), f"{(page or 1) - 1:05}|{top:06}|00000"
        return self.insert("itemAnnotations", item, attachment, kind, author, text, comment, label, order, position)

    def trash(self, item):
        self.insert("deletedItems", item)

    def files(self):
        """Everything in the folder, to show that reading changes nothing."""
        paths = [self.folder, *self.folder.rglob("*")]
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}


def zotero_profile(home, **preferences):
    """Zotero's settings, where it keeps them on Linux."""
    root = Path(home) / ".zotero" / "zotero"
    (root / "ab12.default").mkdir(parents=True, exist_ok=True)
    (root / "profiles.ini").write_text("[General]\n\n[Profile0]\nIsRelative=1\nPath=ab12.default\nDefault=1\n")
    lines = [f'user_pref("extensions.zotero.{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (root / "ab12.default" / "prefs.js").write_text("// Mozilla User Preferences\n" + "".join(lines))
