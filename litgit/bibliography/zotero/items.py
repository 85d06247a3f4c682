"""An item of a Zotero library, in Zotero's own terms."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Creator(NamedTuple):
    role: str
    last: str  # or the whole of a name that has one field
    first: str = ""


class ChildNote(NamedTuple):
    key: str
    html: str
    added: str = ""
    tags: tuple[str, ...] = ()


class Annotation(NamedTuple):
    key: str
    kind: str  # highlight, underline, note, text, image or ink
    text: str = ""
    comment: str = ""
    page: int | None = None  # of the file, counted from 1
    label: str = ""  # the printed page
    order: str = ""
    author: str = ""  # where it is someone else's
    tags: tuple[str, ...] = ()


@dataclass
class Attachment:
    key: str
    name: str = ""  # of its file; empty for a link to a web page
    path: str | None = None  # None also where the file's place cannot be told
    title: str = ""
    content_type: str = ""
    added: str = ""
    note: str = ""
    annotations: list[Annotation] = field(default_factory=list)


@dataclass
class Item:
    key: str
    type: str  # `attachment` for a file that belongs to no item
    group: str | None = None  # the id of its group library
    values: dict[str, str] = field(default_factory=dict)
    creators: list[Creator] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    collections: list[tuple[str, ...]] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    notes: list[ChildNote] | None = field(default_factory=list)  # None where they were not exported
    group_name: str = ""
    plugin_key: str = ""  # the citation key in Better BibTeX's own database
    remarks: list[str] = field(default_factory=list)


class Collection(NamedTuple):
    name: str
    parent: str | None


def collection_paths(collections: dict[str, Collection], trashed: set[str]) -> dict[str, tuple[str, ...]]:
    """The names from the top down to each collection, unless it or one above it is in the trash."""
    paths = {}
    for start in collections:
        chain: dict[str, str] = {}
        at: str | None = start
        while at is not None and at in collections and at not in chain:
            chain[at], at = collections[at]
        if trashed.isdisjoint(chain):
            paths[start] = tuple(reversed(chain.values()))
    return paths
