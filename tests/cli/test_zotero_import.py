import json
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from harness import PROJECT, draw_pdf
from zotero_library import LINKED, ZoteroLibrary

REAL = PROJECT.parent / "shared" / "data" / "services" / "zotero"

# Zotero's own settings: it keeps its lock for as long as it runs, and its changes in the log.
RUNNING_ZOTERO = """
import sys
from zotero_library import ZoteroLibrary
zotero = ZoteroLibrary(sys.argv[1])
for setting in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "wal_autocheckpoint = 0"):
    zotero.sql(f"PRAGMA {setting}")
zotero.item("Added a Moment Ago", citationKey="recent")
zotero.trash(2)
print("ready", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def zotero(tmp_path):
    library = ZoteroLibrary(tmp_path / "Zotero")
    with closing(library.connection):
        yield library


def imported(corpus, zotero, *flags, **options):
    return corpus.ask("import", "--zotero", zotero.folder, *flags, **options)


def records(corpus):
    return {record["title"]: record for record in corpus.ask("list")["sources"]}


@pytest.mark.skipif(not REAL.is_dir(), reason="needs the real Zotero library in ../shared/data")
def test_a_real_library(corpus, tmp_path):
    folder = shutil.copytree(REAL / "library", tmp_path / "real")
    answer = corpus.ask("import", "--zotero", folder)
    found = {record["zotero_key"]: record for record in records(corpus).values()}
    expected = json.loads((REAL / "expected_items.json").read_text())
    assert [item["status"] for item in answer["items"]] == ["added"] * len(expected)
    names = {"title": "title", "journal": "publicationTitle", "volume": "volume", "number": "issue", "pages": "pages"}
    for item in expected:
        record, fields = found[item["key"]], item["fields"]
        assert {ours: record.get(ours) for ours in names} == {ours: fields.get(names[ours]) for ours in names}
        assert (record["year"], record["doi"]) == (int(fields["date"][:4]), fields["DOI"].lower())
        assert record["authors"] == [f"{person['last']}, {person['first']}" for person in item["creators"]]
        assert record.get("attachments", []) == [path.rpartition("/")[2] for path in item["attachments"]]
        # The library's four PDFs are one placeholder.
        for path in item["attachments"]:
            assert (folder / path).read_bytes() in [file.read_bytes() for file in (corpus / "pdfs").iterdir()]
    assert found[expected[0]["key"]]["fulltext"] == "yes"
    assert not any(result["file_waiting"] for result in corpus.ask("list", "--zotero", folder)["results"])
    assert corpus.ask("import", "--zotero", folder)["commits"] == []
    assert corpus.problems(status=0) == []


@contextmanager
def running(zotero):
    command = [sys.executable, "-c", RUNNING_ZOTERO, zotero.folder]
    with subprocess.Popen(command, cwd=PROJECT / "tests", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        yield


def test_a_library_is_read_with_its_latest_changes_while_zotero_holds_the_lock(corpus, zotero):
    zotero.item("Saved Long Ago")
    zotero.item("Just Thrown Away")
    with running(zotero):
        zotero.sql("PRAGMA busy_timeout = 0")
        with pytest.raises(zotero.connection.OperationalError, match="locked"):
            zotero.sql("SELECT * FROM items")
        assert b"Added a Moment Ago" not in zotero.database.read_bytes()
        before = zotero.files()
        imported(corpus, zotero)
        assert zotero.files() == before
    assert set(records(corpus)) == {"Saved Long Ago", "Added a Moment Ago"}


def test_files_groups_and_the_trash(corpus, zotero, inbox):
    zotero.pdf(zotero.item("Stored", citationKey="Holm:98", tags=["lag"]), "The lag grows with depth.")
    draw_pdf(inbox / "linked.pdf", ["Weirs freeze in winter."])
    zotero.attachment(zotero.item("Linked"), "attachments:linked.pdf", LINKED)
    zotero.attachment(zotero.item("Not Synced"), "storage:absent.pdf")
    zotero.item("Shared", key=zotero.key(1), library=zotero.group(42, "Fjord Lab"))
    zotero.trash(zotero.item("Thrown Away"))
    answer = imported(corpus, zotero, "--zotero-base", inbox)
    found = records(corpus)
    texts = {title: record["fulltext"] for title, record in found.items()}
    assert texts == {"Stored": "yes", "Linked": "yes", "Not Synced": "no", "Shared": "no"}
    assert (found["Stored"]["bib_key"], found["Shared"]["zotero_library"]) == ("Holm:98", "groups/42")
    assert "absent.pdf was not found" in answer["items"][2]["reason"]
    assert corpus.ask("find", "weirs freeze")["hits"][0]["id"] == found["Linked"]["id"]
    assert corpus.git("grep", "-F", str(inbox.path.parent), status=1) == ""


def test_a_lone_pdf_is_described_by_its_own_text(corpus, zotero):
    lone = zotero.pdf(None, "Sills and Bars\nBars form where the ebb slows.", title="paper.pdf")
    imported(corpus, zotero)
    ((title, record),) = records(corpus).items()
    assert (record["zotero_key"], record["fulltext"]) == (zotero.key(lone), "yes")
    assert title not in ("[no title]", "paper.pdf")
    assert imported(corpus, zotero)["commits"] == []


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (("--collection", "Thesis"), ["Filed"]),
        (("--collection", "Fjord Lab"), ["Shared"]),
        (("--tag", "lag"), ["Tagged"]),
        (("--key", "ek90", "--key", "SHARED23"), ["Shared", "Tagged"]),
    ],
)
def test_narrowing(corpus, zotero, flags, expected):
    zotero.item("Filed", within=[zotero.collection("Methods", zotero.collection("Thesis"))])
    zotero.item("Tagged", tags=["lag"], extra="Citation Key: ek90")
    zotero.item("Shared", key="SHARED23", library=zotero.group(42, "Fjord Lab"))
    imported(corpus, zotero, *flags)
    assert sorted(records(corpus)) == expected


def test_importing_again_brings_changes_and_keeps_the_readers_own_notes(corpus, zotero):
    item = zotero.item("Tides of the Nrth", by=["Holm, Karin"], date="1998-00-00 1998")
    note = zotero.note(item, "<p>First thoughts &lt;!-- /imported note --&gt;</p>")
    (source,) = (item["id"] for item in imported(corpus, zotero)["items"])
    notes = f"sources/{source}/notes.md"
    corpus.write(notes, corpus.read(notes) + "\nWritten here.\n")
    corpus.commit_all()
    zotero.sql("UPDATE items SET dateModified = '2030-01-01 00:00:00'")
    assert imported(corpus, zotero)["commits"] == []

    zotero.set(item, title="Tides of the North")
    zotero.trash(note)
    zotero.annotation(zotero.pdf(item, "Tides", "The lag grows."), "The lag grows", "Check this", page=2, label="342")
    assert [(item["status"], item["id"]) for item in imported(corpus, zotero)["items"]] == [("updated", source)]
    assert (corpus.record(source)["title"], corpus.record(source)["fulltext"]) == ("Tides of the North", "yes")
    assert "Written here." in corpus.read(notes)
    assert "First thoughts" not in corpus.read(notes)
    (hit,) = corpus.ask("find", "check this", "--notes")["hits"]
    assert (hit["id"], hit["page"], hit["page_label"]) == (source, 2, "342")
    assert corpus.changes() == []


def test_an_export_of_the_same_library_changes_nothing(corpus, zotero):
    item = zotero.item("Tides", by=["Holm, Karin"], key="TIDES234", citationKey="holm")
    zotero.note(item, "<p>Good.</p>", key="NOTE2345")
    zotero.annotation(zotero.pdf(item), "The lag grows")
    (source,) = (item["id"] for item in imported(corpus, zotero)["items"])
    exported = {"itemType": "journalArticle", "key": "TIDES234", "citationKey": "holm", "title": "Tides"}
    exported["creators"] = [{"lastName": "Holm", "firstName": "Karin"}]
    exported["notes"] = [{"key": "NOTE2345", "note": "<p>Good.</p>"}]
    corpus.write("zotero-library.json", json.dumps({"config": {"label": "BetterBibTeX JSON"}, "items": [exported]}))
    (again,) = corpus.ask("import", "--zotero", env={"ZOTERO_LIBRARY": ""})["items"]
    assert (again["status"], again["id"], again["input"][-19:]) == ("unchanged", source, "zotero-library.json")
    assert "The lag grows" in corpus.read(f"sources/{source}/notes.md")


def test_without_a_library_an_import_says_how_to_set_one_up(corpus):
    assert "ZOTERO_LIBRARY" in corpus.litgit("import", "--zotero", status=2).stderr
