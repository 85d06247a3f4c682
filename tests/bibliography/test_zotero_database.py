import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from zotero_library import EMBEDDED, LINKED, WEB_LINK, ZoteroLibrary, zotero_profile

from litgit.bibliography.entry import BibliographyError
from litgit.bibliography.zotero import copying
from litgit.bibliography.zotero.database import read_library
from litgit.bibliography.zotero.locating import NoLibraryError, locate_library


@pytest.fixture
def zotero(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("ZOTERO_LIBRARY", "APPDATA"):
        monkeypatch.delenv(name, raising=False)
    library = ZoteroLibrary(tmp_path / "data #1 ?")
    with closing(library.connection):
        yield library


def entries(zotero, base=None):
    return read_library(zotero.database, base).entries


def only(zotero, base=None):
    (entry,) = entries(zotero, base)
    return entry


def titles(zotero):
    return [entry.fields.get("title") for entry in entries(zotero)]


def test_an_article_gives_the_records_fields_and_keeps_the_rest(zotero):
    zotero.item(
        "Tides of the North",
        by=["Holm, Karin", "Fjord Survey Group", ("editor", "Ek, Bo, Jr."), ("reviewedAuthor", "Lind, Ada")],
        tags=["tides", "Fjords", "lag"],
        key="ABCD2345",
        date="1998-03-00 03/1998",
        publicationTitle="Coastal Notes",
        volume=14,
        issue="3",
        pages="341–367",
        DOI="https://doi.org/10.5555/TIDES",
        accessDate="2021-05-06 07:08:09",
        callNumber="GC 301",
    )
    assert only(zotero).fields == {
        "title": "Tides of the North",
        "authors": ["Holm, Karin", "{Fjord Survey Group}"],
        "editors": ["Ek, Jr., Bo"],
        "year": 1998,
        "date": "1998-03",
        "doc_type": "paper",
        "entry_type": "article",
        "journal": "Coastal Notes",
        "volume": "14",
        "number": "3",
        "pages": "341-367",
        "doi": "10.5555/tides",
        "accessed": "2021-05-06",
        "keywords": ["Fjords", "lag", "tides"],
        "zotero_key": "ABCD2345",
        "other": {
            "zotero": {
                "callNumber": "GC 301",
                "creators": {"reviewedAuthor": ["Lind, Ada"]},
                "itemType": "journalArticle",
            }
        },
    }


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        ("bookSection", {"bookTitle": "Sills"}, {"doc_type": "chapter", "booktitle": "Sills"}),
        ("conferencePaper", {"proceedingsTitle": "Waves"}, {"entry_type": "inproceedings", "booktitle": "Waves"}),
        ("thesis", {"university": "Umeå", "thesisType": "PhD"}, {"publisher": "Umeå", "genre": "PhD"}),
        ("book", {"series": "Seas", "seriesNumber": "4"}, {"series": "Seas", "number": "4"}),
        ("case", {"caseName": "A v. B", "dateDecided": "1954-00-00 1954"}, {"title": "A v. B", "year": 1954}),
        ("patent", {"by": [("inventor", "Ek, Bo")], "patentNumber": "7"}, {"authors": ["Ek, Bo"], "number": "7"}),
        ("preprint", {"archiveID": "arXiv:2101.00001"}, {"doc_type": "preprint", "arxiv": "2101.00001"}),
        ("hologram", {}, {"doc_type": "misc"}),
        ("book", {"date": "0000-00-00 in press"}, {"year": None, "date_text": "in press"}),
        ("book", {"date": "2019-00-00 2019a"}, {"year": 2019, "date_text": "2019a"}),
        ("book", {"date": "1961-00-00 1961-1967"}, {"date": "1961/1967"}),
        ("book", {"date": "2013-04-03 3/4/2013"}, {"date": "2013-04-03", "date_text": None}),
        ("book", {"extra": "DOI: 10.5555/x\nPMID: 12"}, {"doi": "10.5555/x", "pmid": "12"}),
        ("book", {"extra": "arXiv: 2101.00001v2 [cs]"}, {"arxiv": "2101.00001"}),
        ("report", {"reportNumber": "2101.00001"}, {"arxiv": None}),
    ],
)
def test_types_have_their_own_names_for_fields(zotero, kind, given, expected):
    zotero.item(None, kind, **given)
    assert {key: only(zotero).fields.get(key) for key in expected} == expected


def test_the_database_says_what_a_newer_field_stands_for(zotero):
    zotero.item(None, "hologram", sceneName="Ebb")
    own, base = (zotero.named("fields", "fieldName", name) for name in ("sceneName", "title"))
    zotero.insert("baseFieldMappings", 1, base, own)
    assert titles(zotero) == ["Ebb"]


def test_what_extra_says_beyond_the_fields_is_kept(zotero):
    zotero.item(
        "T", DOI="10.5555/own", extra="Lent to Bo\r\nDOI: 10.5555/other\ntex.ids: old1, old2\nCitation Key: new"
    )
    entry = only(zotero)
    assert (entry.key, entry.aliases, entry.fields["doi"]) == ("new", ["old1", "old2"], "10.5555/own")
    assert entry.fields["other"]["zotero"]["extra"] == "Lent to Bo\nDOI: 10.5555/other"


def test_rich_text_is_plain_with_a_form_for_latex(zotero):
    zotero.item("Growth of <i>Mytilus</i> where x < 3")
    fields = only(zotero).fields
    assert fields["title"] == "Growth of Mytilus where x < 3"
    assert "{Mytilus}" in fields["latex"]["title"]


def plugin_database(path, script, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        table, rows = script.split(";")
        connection.execute(table)
        connection.executemany(rows, values)


@pytest.mark.parametrize("name", ["better-bibtex.sqlite", "better-bibtex.migrated"])
def test_a_key_comes_from_its_field_then_from_extra_then_from_the_plugin(zotero, name):
    made = [
        zotero.item("A", citationKey="field", extra="Citation Key: line"),
        zotero.item("B", extra="citation key: b"),
    ]
    made.append(zotero.item("C"))
    zotero.item("The same item key in a group", key=zotero.key(made[2]), library=zotero.group(7, "Lab"))
    script = "CREATE TABLE citationkey (itemKey, libraryID, citationKey); INSERT INTO citationkey VALUES (?, 1, 'bbt')"
    plugin_database(zotero.folder / name, script, *[(zotero.key(item),) for item in made])
    assert [entry.key for entry in entries(zotero)] == ["field", "b", "bbt", None]


def test_keys_in_the_plugins_older_database(zotero):
    keys = json.dumps({"data": [{"itemKey": zotero.key(zotero.item("A")), "libraryID": 1, "citekey": "old"}]})
    script = "CREATE TABLE [better-bibtex] (name, data); INSERT INTO [better-bibtex] VALUES (?, ?)"
    plugin_database(zotero.folder / "better-bibtex.sqlite", script, ("better-bibtex.citekey", keys))
    assert only(zotero).key == "old"


def test_a_damaged_plugin_database_is_named(zotero):
    zotero.item("A")
    (zotero.folder / "better-bibtex.sqlite").write_text("Not a database. " * 20)
    (warning,) = read_library(zotero.database).warnings
    assert warning == "may lack citation keys: better-bibtex.sqlite is not an SQLite database"


def test_collections_and_groups(zotero):
    methods = zotero.collection("Methods", zotero.collection("Thesis"))
    zotero.item("Ours", library=zotero.group(42, "Fjord Lab"), within=[methods, zotero.collection("Cited")])
    entry = only(zotero)
    assert (entry.fields["project_tags"], entry.fields["zotero_library"]) == (["Cited", "Methods"], "groups/42")
    assert entry.collections == [("Cited",), ("Thesis", "Methods"), ("Fjord Lab",)]


def test_a_collection_inside_itself_is_no_hang(zotero):
    zotero.item("A", within=[zotero.collection("Loop", parent=1)])
    assert only(zotero).collections == [("Loop",)]


def test_nothing_comes_from_the_trash_or_from_a_feed(zotero):
    dropped = zotero.collection("Dropped")
    zotero.insert("deletedCollections", dropped)
    kept, gone = zotero.item("Kept", within=[dropped, zotero.collection("Below", dropped)]), zotero.item("Gone")
    old, current = zotero.attachment(kept, "storage:old.pdf"), zotero.attachment(kept, "storage:new.pdf")
    zotero.annotation(old, "On a file in the trash")
    zotero.annotation(zotero.attachment(gone, "storage:gone.pdf"), "On a work in the trash")
    zotero.note(gone, "<p>Of a work in the trash</p>")
    lone = zotero.attachment(None, "storage:lone.pdf")
    for item in (gone, old, lone, zotero.note(kept, "<p>No</p>"), zotero.annotation(current, "No")):
        zotero.trash(item)
    zotero.item("News", library=zotero.insert("libraries", None, "feed"))
    assert read_library(zotero.database).warnings == []
    entry = only(zotero)
    assert (entry.files, entry.notes, entry.collections) == ([str(zotero.stored(current, "new.pdf"))], [], [])


def test_the_likeliest_text_comes_first(zotero):
    item = zotero.item("Vitamin supplements")
    zotero.attachment(item, "storage:data.zip", content_type="application/zip")
    zotero.attachment(item, "storage:mmc1.pdf")
    zotero.attachment(item, "storage:figures.pdf", title="Supporting Information")
    zotero.attachment(item, "storage:book.epub", content_type="application/epub+zip")
    zotero.attachment(item, "storage:Vitamin supplements.pdf")
    zotero.attachment(item, None, WEB_LINK, "text/html")
    zotero.attachment(item, "storage:image.png", EMBEDDED, "image/png")
    names = [Path(path).name for path in only(zotero).files]
    assert names == ["Vitamin supplements.pdf", "book.epub", "mmc1.pdf", "figures.pdf", "data.zip"]


def test_a_saved_web_page_is_the_text_of_a_web_page_but_not_of_a_paper(zotero):
    for kind in ("journalArticle", "webpage"):
        zotero.attachment(zotero.item("T", kind), "storage:page.html", 1, "text/html")
    paper, page = entries(zotero)
    assert (paper.files, len(page.files)) == ([], 1)
    assert "saved web page" in paper.remarks[0]


def test_linked_files_start_at_the_base_given_or_at_the_profiles(zotero, tmp_path):
    item = zotero.item("T")
    zotero.attachment(item, "attachments:sea/a.pdf", LINKED)
    zotero.attachment(item, "/papers/b.pdf", LINKED)
    zotero_profile(tmp_path / "home", baseAttachmentPath="/of/another/library")
    assert only(zotero).files == ["/papers/b.pdf"]
    assert "--zotero-base" in only(zotero).remarks[0]
    zotero_profile(tmp_path / "home", useDataDir=True, dataDir=str(zotero.folder), baseAttachmentPath='/böcker "x"')
    assert only(zotero).files == ['/böcker "x"/sea/a.pdf', "/papers/b.pdf"]
    assert only(zotero, Path("/given")).files[0] == "/given/sea/a.pdf"


@pytest.mark.parametrize(("path", "mode"), [("storage:../../a.pdf", 0), ("storage:/a.pdf", 0), ("/a.pdf", LINKED)])
def test_a_groups_attachment_cannot_point_elsewhere(zotero, path, mode):
    group = zotero.group(1, "Open to all")
    zotero.attachment(zotero.item("T", library=group), path, mode, library=group)
    assert only(zotero).files == []
    assert "was not followed" in only(zotero).remarks[0]


def test_a_lone_pdf_is_a_work_and_what_is_left_out_is_counted(zotero):
    lone = zotero.attachment(None, "storage:scan.pdf", title="scan.pdf", tags=["to read"])
    zotero.insert("itemNotes", lone, None, "<p>From Bo</p>")
    zotero.attachment(None, "storage:photo.png", content_type="image/png")
    zotero.note(None, "<p>Ideas</p>")
    found = read_library(zotero.database)
    (entry,) = found.entries
    assert entry.fields == {"keywords": ["to read"], "zotero_key": zotero.key(lone)}
    assert [note.markdown for note in entry.notes] == ["### Note on scan.pdf\n\nFrom Bo"]
    assert [warning.split(",")[0] for warning in found.warnings] == [
        "has 1 standalone note",
        "has 1 standalone attachment",
    ]


def test_a_retraction_is_passed_on(zotero):
    zotero.insert("retractedItems", zotero.item("T"))
    assert only(zotero).remarks == ["is marked as retracted in Zotero"]


def test_older_schemas(zotero):
    zotero.annotation(zotero.attachment(zotero.item("T"), "storage:a.pdf"), "Lag")
    zotero.sql("ALTER TABLE itemAnnotations DROP COLUMN authorName")
    assert len(only(zotero).notes) == 1
    for table in ("itemAnnotations", "deletedCollections", "retractedItems"):
        zotero.sql(f"DROP TABLE {table}")
    assert titles(zotero) == ["T"]
    zotero.sql("CREATE TABLE creatorData (creatorDataID)")
    with pytest.raises(BibliographyError, match="Zotero 4 or older"):
        entries(zotero)


def test_a_value_that_is_not_utf8_does_not_stop_the_reading(zotero):
    zotero.item(b"Fj\xf6rd\x1b")
    assert titles(zotero) == ["Fj\ufffdrd"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda zotero: zotero.database.write_text("Words. " * 50), "is not an SQLite database"),
        (lambda zotero: zotero.database.write_bytes(zotero.database.read_bytes()[:9000]), "is damaged"),
        (lambda zotero: zotero.sql("DROP TABLE itemData"), "not a Zotero library"),
        (lambda zotero: zotero.sql("DROP TABLE deletedItems"), "no such table: deletedItems"),
        (lambda zotero: zotero.database.unlink(), "does not exist"),
    ],
)
def test_a_damaged_or_foreign_database_is_named(zotero, spoil, message):
    spoil(zotero)
    with pytest.raises(BibliographyError, match=message):
        entries(zotero)


def test_the_number_of_queries_does_not_grow_with_the_library(zotero, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(path):
        connection = connect(path)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    for number in range(50):
        zotero.annotation(zotero.attachment(zotero.item(f"T{number}", by=["Ek, Bo"]), "storage:a.pdf"), "Lag")
    assert len(entries(zotero)) == 50
    assert len(statements) < 25


def test_half_a_transaction_is_not_read(zotero):
    zotero.item("Saved")
    script = (
        "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('PRAGMA cache_size = 1');"
        "c.execute(\"UPDATE itemDataValues SET value = 'Half done'\");"
        "c.executemany('INSERT INTO tags VALUES (NULL, ?)', [(str(n) * 500,) for n in range(300)]); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, zotero.database], check=True)
    assert b"Half done" in zotero.database.read_bytes()
    before = zotero.files()
    assert titles(zotero) == ["Saved"]
    assert zotero.files() == before


@pytest.mark.parametrize("writes", [2, 100])
def test_a_library_that_changes_while_it_is_copied_is_copied_again(zotero, monkeypatch, writes):
    copy, waiting = shutil.copyfile, list(range(writes))

    def copy_while_zotero_writes(source, target):
        copy(source, target)
        if waiting:
            zotero.item(f"New {waiting.pop()}")

    monkeypatch.setattr(shutil, "copyfile", copy_while_zotero_writes)
    monkeypatch.setattr(copying, "_PAUSE_SECONDS", 0)
    if writes == 2:
        assert titles(zotero) == ["New 1", "New 0"]
    else:
        with pytest.raises(BibliographyError, match="kept changing"):
            entries(zotero)


def test_the_places_where_a_library_is_looked_for(zotero, tmp_path, monkeypatch):
    def add(path):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
        return tmp_path / path

    def located(given=None):
        return locate_library(given, tmp_path / "corpus").absolute()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LITERATURE_DIR", str(tmp_path / "literature"))
    with pytest.raises(NoLibraryError, match=r"(?s)ZOTERO_LIBRARY.*Better BibTeX"):
        located()
    for place in ("home/snap/zotero-snap/common/Zotero/zotero.sqlite", "home/Zotero/zotero.sqlite"):
        assert add(place) == located()
    zotero_profile(tmp_path / "home", useDataDir=False, dataDir=str(zotero.folder))
    assert located() == tmp_path / "home/Zotero/zotero.sqlite"
    zotero_profile(tmp_path / "home", useDataDir=True, dataDir=str(zotero.folder))
    assert located() == zotero.database
    for folder in ("literature", ".", "corpus"):
        assert add(f"{folder}/zotero-library.json") == located()
    monkeypatch.setenv("ZOTERO_LIBRARY", "~/Zotero")
    assert located() == tmp_path / "home/Zotero/zotero.sqlite"
    assert located(str(zotero.folder)) == located(str(zotero.database)) == zotero.database
    monkeypatch.setenv("ZOTERO_LIBRARY", "home")
    with pytest.raises(NoLibraryError, match=r"home, which ZOTERO_LIBRARY names: it holds no zotero\.sqlite"):
        located()
