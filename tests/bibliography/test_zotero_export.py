import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from zotero_library import LINKED, ZoteroLibrary

from litgit.bibliography.entry import BibliographyError
from litgit.bibliography.zotero.better_bibtex import read_better_bibtex
from litgit.bibliography.zotero.database import read_library
from litgit.corpus.settings import Limits

SHARED = {"title": "Sills and <i>Bars</i>", "bookTitle": "Coastal Works", "extra": "DOI: 10.5555/sill\nOn loan"}
HIGHLIGHT = {"key": "MARK2345", "annotationType": "highlight", "annotationText": "Lag", "annotationPageLabel": "12"}
ITEM = {
    **SHARED,
    "itemType": "bookSection",
    "itemID": 9,
    "version": 311,
    "dateModified": "2024-01-01T00:00:00Z",
    "uri": "http://zotero.org/groups/42/items/ITEM2345",
    "citationKey": "holm2012",
    "date": "March 2012",
    "accessDate": "2021-05-06T07:08:09Z",
    "creators": [
        {"creatorType": "Author", "firstName": "Ada", "lastName": "Holm"},
        {"creatorType": "editor", "name": "Fjord Survey"},
    ],
    "tags": [{"tag": "sills", "type": 1}, "bars"],
    "notes": [{"key": "NOTE2345", "note": "<p>Good.</p>"}],
    "attachments": [
        {"title": "Publisher's page", "url": "https://example.org"},
        {"path": "files/a.pdf", "annotations": [{**HIGHLIGHT, "annotationPosition": {"pageIndex": 1}}]},
    ],
    "relations": {},
}
COLLECTIONS = {"TOP": {"name": "Thesis", "collections": ["SUB"]}, "SUB": {"name": "Methods", "items": [9]}}


def read(*items, **rest):
    return read_better_bibtex(json.dumps({"items": list(items), **rest}), Limits().nesting)


def test_an_item_reads_alike_from_the_database_and_from_the_export(tmp_path):
    zotero = ZoteroLibrary(tmp_path)
    item = zotero.item(
        **SHARED,
        kind="bookSection",
        key="ITEM2345",
        library=zotero.group(42, "Lab"),
        citationKey="holm2012",
        date="2012-03-00 March 2012",
        accessDate="2021-05-06 07:08:09",
        by=["Holm, Ada", ("editor", "Fjord Survey")],
        tags=["bars", "sills"],
        within=[zotero.collection("Methods", zotero.collection("Thesis"))],
    )
    zotero.note(item, "<p>Good.</p>", key="NOTE2345")
    zotero.annotation(zotero.attachment(item, "a.pdf", LINKED), "Lag", page=2, label="12", key="MARK2345")
    (stored,), (exported,) = read_library(zotero.database).entries, read(ITEM, collections=COLLECTIONS).entries
    assert exported == replace(stored, files=["files/a.pdf"], collections=[("Thesis", "Methods")], remarks=[])
    assert (exported.fields["doi"], len(exported.notes)) == ("10.5555/sill", 2)


def test_an_older_export():
    item = {"itemType": "book", "itemKey": "OLD23456", "citekey": "ek90", "volume": 2, "notes": ["<p>Hm.</p>"]}
    (entry,), (again,) = read(item).entries, read({**item, "notes": ["New", "<p>Hm.</p>"]}).entries
    assert (entry.key, entry.fields["zotero_key"], entry.fields["volume"]) == ("ek90", "OLD23456", "2")
    assert entry.notes[0] in again.notes


def test_an_export_without_notes_does_not_say_that_there_are_none():
    book = {"itemType": "book", "notes": []}
    assert read(book).entries[0].notes == []
    assert read(book, config={"options": {"exportNotes": False}}).entries[0].notes is None
    assert read({"itemType": "book"}).entries[0].notes is None


def test_every_item_is_accounted_for():
    lone = {"itemType": "attachment", "key": "LONE2345", "path": "scan.pdf", "title": "scan.pdf"}
    found = read(7, {"citationKey": "typeless"}, {"itemType": "note", "note": "Idea"}, lone, {**ITEM, "deleted": True})
    assert [(entry.key, entry.fault, entry.files) for entry in found.entries] == [
        (None, "is not a JSON object", []),
        ("typeless", 'has no "itemType"', []),
        (None, None, ["scan.pdf"]),
    ]
    assert found.warnings[0].startswith("has 1 standalone note")


@pytest.mark.parametrize("value", [[], {}, {"items": {}}])
def test_other_json_is_refused(value):
    with pytest.raises(BibliographyError, match='no list of "items"'):
        read_better_bibtex(json.dumps(value), Limits().nesting)


NAMES = st.sampled_from([*ITEM, *HIGHLIGHT, "path", "note", "annotations", "name", "tag", "parent", "items"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


@given(NAMES, VALUES)
def test_a_value_of_any_shape_does_not_cost_the_neighbour(name, value):
    found = read({**ITEM, name: value}, ITEM, collections={"A": value}, config=value)
    assert found.entries[-1].key == "holm2012"
