import json

import pytest
from harness import on_a_terminal
from zotero_library import LINKED, ZoteroLibrary

from litgit.corpus.corpus import open_corpus
from litgit.corpus.selection import Selection, Years
from litgit.importing.entries.browsing import PickError, browse, picked_results


@pytest.fixture
def zotero(corpus, tmp_path, monkeypatch):
    library = ZoteroLibrary(tmp_path / "Zotero")
    monkeypatch.setenv("ZOTERO_LIBRARY", str(library.folder))
    library.item("Sills", by=["Tidewell, Bo"], date="2001-00-00 2001", citationKey="sills")
    library.pdf(library.item("Bars", tags=["Tides"], citationKey="bars", within=[library.collection("Thesis")]))
    both = library.item("Tides of the North", by=["Holm, Karin"], abstractNote="On tides.", DOI="10.5555/north")
    library.pdf(both)
    library.item("Weirs", abstractNote="The peptide is what I describe.")
    corpus.source("north", title="Tides of the North", doi="10.5555/north", year=1998)
    corpus.source("south", "Text.\n", title="Tidés of the South", authors=["Ek, Bo", "Lind, Ada"])
    corpus.commit_all()
    yield library
    library.connection.close()


def search(corpus, zotero, *words, **options):
    return browse(open_corpus(corpus.path), zotero.database, words, **options)


def titles(found):
    return [result.record.text("title") for result in found.results]


def test_the_library_and_the_corpus_are_searched_together(corpus, zotero):
    *rows, total, searched = corpus.litgit("list", "tide", "--zotero").stdout.splitlines()
    assert rows == [
        "1  [IMPORTED]       north  1998  Holm       Tides of the North  (a stub; its PDF is waiting in Zotero)",
        "2  [IMPORTED]       south  n.d.  Ek et al.  Tidés of the South",
        "3  [PDF AVAILABLE]  bars   n.d.  ?          Bars",
        "4  [NO PDF]         sills  2001  Tidewell   Sills",
    ]
    assert total == "4 results (2 imported, 1 with a PDF available, 1 with no PDF)."
    assert searched == "Searched 4 items of ../Zotero/zotero.sqlite, and 2 sources: 1 has text, 1 is a stub."
    assert corpus.changes() == []


def test_json_and_a_word_where_the_path_would_be(corpus, zotero):
    answer = corpus.ask("list", "--zotero", "tide", "--limit", "3")
    assert [record["id"] for record in answer["sources"]] == ["north", "south"]
    assert [(r["status"], r["score"], r["in_library"], r["file_waiting"]) for r in answer["results"]] == [
        ("IMPORTED", 4, True, True),
        ("IMPORTED", 3, False, False),
        ("PDF AVAILABLE", 2, True, False),
    ]
    assert (answer["matches"], answer["truncated"]) == (4, True)
    assert corpus.ask("list", "--zotero", "10.5555/north")["results"][0]["id"] == "north"
    assert corpus.ask("list", "nowhere", "--zotero", zotero.folder, status=1)["results"] == []


def test_words_filters_and_order(corpus, zotero):
    assert titles(search(corpus, zotero, "holm 1998", "tides")) == ["Tides of the North"]
    assert titles(search(corpus, zotero, "peptide")) == ["Weirs"]
    assert titles(search(corpus, zotero, selection=Selection(tags=["thesis"]))) == ["Bars"]
    assert titles(search(corpus, zotero, selection=Selection(has_text=True))) == ["Bars", "Tidés of the South"]
    dated = search(corpus, zotero, selection=Selection(years=[Years(1990)]), sort="year")
    assert (titles(dated), dated.unjudged) == (["Tides of the North", "Sills"], {"year": 3})


def test_a_file_that_was_not_found_is_explained(corpus, zotero):
    zotero.attachment(zotero.item("Ebb"), "attachments:ebb.pdf", LINKED)
    zotero.attachment(zotero.item("Ebb Again"), "storage:absent.pdf")
    found = search(corpus, zotero, "ebb")
    assert [result.status for result in found.results] == ["NO PDF", "NO PDF"]
    assert "--zotero-base" in found.warnings[0]
    assert "not on this machine" in found.warnings[1]


@pytest.mark.parametrize("place", [(), ("no/such/folder",)])
def test_without_a_library_the_corpus_alone_is_searched(corpus, zotero, place):
    done = corpus.litgit("list", "tides", "--zotero", *place, env={"ZOTERO_LIBRARY": ""})
    assert "To set one up" in done.stderr
    assert done.stdout.count("[IMPORTED]") == 2
    assert "Searched no Zotero library" in done.stdout


def test_a_damaged_library_is_an_error_and_an_empty_one_is_not(corpus, zotero):
    zotero.sql("DELETE FROM items")
    assert len(search(corpus, zotero).results) == 2
    zotero.sql("DROP TABLE items")
    assert "zotero.sqlite is an SQLite database, but not" in corpus.litgit("list", "--zotero", status=2).stderr


def test_picking_by_number_imports_those_alone_and_fills_a_stub(corpus, zotero):
    answer = corpus.ask("list", "tide", "--zotero", "--pick", "1-3")
    assert (sorted(item["status"] for item in answer["items"]), len(answer["commits"])) == (["added", "updated"], 1)
    after = [(result.status, result.is_file_waiting) for result in search(corpus, zotero, "tide").results]
    assert after == [("IMPORTED", False)] * 3 + [("NO PDF", False)]


def test_picking_a_groups_item_leaves_the_personal_one_with_its_key(corpus, zotero):
    zotero.item("Shared", key=zotero.key(1), library=zotero.group(42, "Fjord Lab"))
    assert [item["title"] for item in corpus.ask("list", "shared", "--pick", "all")["items"]] == ["Shared"]


def test_picking_from_a_csl_export(corpus, inbox):
    listed = [{"id": key, "type": "book", "title": f"Tides {key}"} for key in ("a", "b")]
    export = inbox.write("library.json", json.dumps(listed))
    corpus.litgit("list", "tides", "--zotero", export, "--pick", "2")
    assert [record["bib_key"] for record in corpus.ask("list")["sources"]] == ["b"]


def test_picking_on_a_terminal(corpus, zotero):
    status, _, shown = on_a_terminal(corpus, ["list", "tide", "--zotero", "--pick"], "9\n4\n")
    assert status == 0
    assert "[NO PDF]" in shown
    assert "9 is not among the 4 results" in shown
    assert sorted(record["bib_key"] for record in corpus.ask("list")["sources"]) == ["north", "sills", "south"]


def test_picking_nothing_changes_nothing(corpus, zotero):
    before = corpus.subjects()
    assert "Nothing was imported" in on_a_terminal(corpus, ["list", "--pick"], "\n")[2]
    assert "--pick all" in corpus.litgit("list", "--zotero", "--pick", status=2).stderr
    assert "is not in the library" in corpus.litgit("list", "south", "--pick", "1").stderr
    assert corpus.subjects() == before


def test_what_can_be_typed():
    results = list("abcde")
    assert picked_results(results, " 5, 1 2 - 3,2") == list("abce")
    assert picked_results(results, "ALL") == results
    for typed in ("0", "6", "3-2", "1-", "tides", "1-99999999999"):
        with pytest.raises(PickError):
            picked_results(results, typed)
