import json

import pytest

from litgit.bibliography.csl.reading import read_csl

ITEMS = [{"id": key, "type": "book", "title": f"Title {key}", "author": [{"family": "Roe"}]} for key in "abc"]


def entry_of(**item):
    return read_csl(json.dumps({"title": "Moss", "type": "article-journal", **item}), 200).entries[0]


@pytest.mark.parametrize("value", [ITEMS, {"items": ITEMS}, {"title": "Mine", "references": ITEMS, "more": 1}])
def test_lists_and_wrappers(value):
    assert [entry.key for entry in read_csl(json.dumps(value), 200).entries] == ["a", "b", "c"]


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("damage", ['"Title b', '"Title "b""', '"Title b",', '["Title b"', '"Title b"}', "NaN", "“b”"])
def test_a_syntax_error_costs_one_item(indent, damage):
    text = json.dumps(ITEMS, indent=indent).replace('"Title b"', damage)
    entries = read_csl(text, 200).entries
    assert [(entry.key, bool(entry.fault)) for entry in entries] == [("a", False), ("b", True), ("c", False)]
    assert "line" in entries[1].fault


def test_the_lines_of_an_item_and_of_its_error():
    broken = read_csl('[\n{"id": "a", "title": "A"},\n{"id": "b",\n"title" "B"}\n]', 200).entries[1]
    assert (broken.line, broken.fault[:27]) == (3, "is not valid JSON at line 4")


def test_a_file_cut_short():
    text = json.dumps(ITEMS)
    assert "cut short" in read_csl(text[:-1], 200).warnings[0]
    assert [bool(entry.fault) for entry in read_csl(text[:-20], 200).entries] == [False, False, True]


def test_items_that_are_none_or_too_deep():
    text = json.dumps([ITEMS[0], None, {"id": "deep", "x": [[[[[1]]]]]}, ITEMS[1]])
    faults = [entry.fault for entry in read_csl(text, 4).entries]
    assert (faults[:2], faults[3]) == ([None, "is not a JSON object"], None)
    assert "limits.nesting" in faults[2]


def test_keys():
    own = entry_of(id="http://zotero.org/users/7/items/ABCD2345", note="Citation Key: roe01\nReprinted\nPMID: 5")
    assert (own.key, own.fields["note"], own.fields["pmid"]) == ("roe01", "Reprinted", "5")
    assert (own.fields["zotero_key"], "zotero_library" in own.fields) == ("ABCD2345", False)
    shared = entry_of(id="http://zotero.org/groups/123/items/ABCD2345")
    assert (shared.key, shared.fields["zotero_library"]) == (None, "groups/123")
    both = entry_of(**{"id": "old", "citation-key": "new"})
    assert (both.key, both.aliases, entry_of(id=7).key) == ("new", ["old"], "7")


@pytest.mark.parametrize(
    ("issued", "expected"),
    [
        ({"date-parts": [["2013", "4"]]}, (2013, "2013-04", None)),
        ({"date-parts": [[None]]}, (None, None, None)),
        ({"date-parts": [2013, 4]}, (2013, "2013-04", None)),
        ({"date-parts": [[1988], [0]]}, (1988, "1988/", None)),
        ({"date-parts": [[2001, 14]]}, (2001, None, None)),
        ({"raw": "1979-11"}, (1979, "1979-11", None)),
        ({"literal": "in press"}, (None, None, "in press")),
        (2013, (2013, None, None)),
    ],
)
def test_dates(issued, expected):
    assert tuple(map(entry_of(issued=issued).fields.get, ("year", "date", "date_text"))) == expected


def test_names_loose_types_and_rich_text():
    people = [{"family": "Alembert", "given": "J", "non-dropping-particle": "d'"}, {"literal": "Moss Unit"}, "Roe, Al"]
    fields = entry_of(author=people, title=["On <i>Ulva</i>"], volume=7, ISSN=["1", "2"], shelf={"row": 4}).fields
    assert fields["authors"] == ["d'Alembert, J", "{Moss Unit}", "Roe, Al"]
    assert (fields["title"], fields["latex"]) == ("On Ulva", {"title": r"On \emph{Ulva}"})
    assert (fields["volume"], fields["issn"], fields["other"]) == ("7", "1, 2", {"csl": {"shelf": {"row": 4}}})
