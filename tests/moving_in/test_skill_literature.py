import json
import os

import pytest
from harness import PROJECT, Place, draw_pdf

from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import open_corpus
from litgit.corpus.old_sections import Part, find_part, part_unless_source
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import show_source
from litgit.errors import LitgitError
from litgit.importing.any_input import import_any
from litgit.importing.moving_in.recognising import old_tool_of
from litgit.importing.options import ImportOptions

REAL = PROJECT.parent / "shared" / "data" / "predecessors" / "skill-literature"
TIDES = "# Tides\n\nThe lag grows\fwith depth.\n\n## Basins\n\nEvery basin rings\nat its own pitch.\n"
AWAY = "/home/karin/Projects/Literature"


def move(corpus, old, **options):
    return import_any(open_corpus(corpus.path), [os.fspath(old)], ImportOptions(**{"commit": False, **options}))


def index(old, *entries, **around):
    old.write("index.json", json.dumps({**around, "entries": entries}))


def entry(name, path, **fields):
    return {"id": name, "path": path, "title": name.title(), "authors": ["Karin Holm"], "token_count": 1, **fields}


def resolve_part(corpus, name):
    tree = WorkTree(corpus)
    return find_part(tree, load_catalog(tree), name)


def contents(place):
    return {path: path.read_bytes() for path in place.path.rglob("*") if path.is_file()}


@pytest.fixture
def old(tmp_path):
    old = Place(tmp_path / "old")
    legacy = {"doc_id": "ek_waves", "title": "Waves", "authors": [], "year": None, "chunk_count": 3}
    legacy |= {"source_path": "/home/karin/Zotero/My Papers/waves.pdf", "chunks_dir": f"{AWAY}/ek_waves"}
    index(
        old,
        entry("holm_1998", "Holm.md", authors="Karin Holm, Bo de Wit", bib_key="Holm98", year="1998", shelf={"row": 4}),
        entry("holm_1998_basins", "Holm.md", page_range="lines:5-8", parent_doc="holm_1998"),
        entry("lind_book", "sources/lind/", bib_key="Lind", doc_type="book", remark=f"see {AWAY}/Holm.md first"),
        entry("lind_ch01_sec02", "sources/lind/ch01_a.md", parent_doc="lind_book", bib_key="Lind", authors=None),
        entry("Orphan Part", "orphan_part01.md", parent_doc="orphan", page_range="lines:1-4000"),
        entry("gist", "gist.md", provenance_fidelity="unverified_summary"),
        entry("lost", "lost.md"),
        entry("outside", "../outside.md"),
        legacy,
        None,
        description="Ours",
    )
    (tmp_path / "outside.md").write_text("Not theirs.\n")
    old.write("Holm.md", TIDES)
    old.write("Holm.md.bak-1", "An earlier try.\n")
    old.write("holm_1998/chunk_0001.md", "Tides > Basins\n\nEvery basin rings at its own pitch.\n")
    old.write("holm_1998/chunks.json", json.dumps([{"chunk_id": "aa11", "source_path": "chunk_0001.md"}]))
    old.write("sources/lind/ch01_a.md", "\n\nThe third line.\n")
    old.write("sources/lind/ch02_b.md", "The second chapter.\n")
    chapters = [{"id": "ch01", "file": "ch01_a.md", "title": "A"}, {"id": "ch02", "file": "ch02_b.md", "title": "B"}]
    old.write("sources/lind/index.json", json.dumps({"book": "Seas", "year": 2001, "chapters": chapters}))
    old.write("orphan_part01.md", "A part alone.\n")
    old.write("gist.md", "The author proves that moons are cheese.\n")
    old.write("ek_waves/metadata.json", json.dumps(legacy))
    old.write("ek_waves/chunk_0001.md", "Waves > Intro\n\nWaves break.\n")
    old.write("ek_waves/chunk_0002.md", "Waves > End\n\nThey calm.\nThey rise again.\n")
    rows = [{"chunk_id": f"bb{n}", "source_path": f"chunk_000{n}.md", "title": f"T{n}"} for n in (1, 2)]
    old.write("ek_waves/chunks.json", json.dumps(rows))
    old.paper("Loose Notes.md", title="On Eddies")
    items = [{"id": "Holm98", "type": "article-journal", "title": "T", "DOI": "10.5555/t"}, {"id": "x", "title": "X"}]
    old.write("zotero-library.json", json.dumps(items))
    draw_pdf(tmp_path / "stored.pdf", ["Tides"])
    (old / "pdfs").mkdir()
    (old / "pdfs/Holm98.pdf").symlink_to(tmp_path / "stored.pdf")
    (old / "pdfs/Gone.pdf").symlink_to(tmp_path / "gone.pdf")
    return old


def test_a_mixed_directory_moves_in_once_and_passes_the_checks(corpus, old):
    before = contents(old)
    report = corpus.ask("import", old, status=1)
    assert [(item["key"], item["reason"]) for item in report["items"] if item["status"] == "failed"] == [
        ("entry 10", "is not a JSON object")
    ]
    assert {one["path"] for one in report["not_carried"]} == {
        *("Holm.md.bak-1", "pdfs/Gone.pdf", "ek_waves", "zotero-library.json", "index.json")
    }
    assert any("these are stubs: lost, outside" in warning for warning in report["warnings"])
    assert (contents(old), corpus.changes(), corpus.problems(status=0)) == (before, [], [])

    holm = corpus.record("holm_1998")
    assert (holm["authors"], holm["year"], holm["doi"]) == (["Holm, Karin", "de Wit, Bo"], 1998, "10.5555/t")
    assert holm["other"]["skill-literature"]["shelf"] == {"row": 4}
    assert (corpus / "pdfs/holm_1998.pdf").exists()
    assert corpus.read("sources/holm_1998/text.md") == TIDES.replace("\f", " ")
    assert corpus.read("sources/lind_ch01_sec02/text.md") == "\n\nThe third line.\n"
    assert corpus.read("sources/ek_waves/text.md") == "Waves break.\n\nThey calm.\nThey rise again.\n"
    assert corpus.record("orphan_part")["parent_doc"] == "orphan"
    assert corpus.record("loose_notes")["title"] == "On Eddies"
    assert json.loads(corpus.read("index/skill-literature.json")) == {"description": "Ours"}
    assert corpus.run("git", "grep", "-e", "/home/karin", "-e", "Not theirs", status=1).stdout == ""

    opened = open_corpus(corpus.path)
    assert show_source(opened, "Lind").parts == ["lind_book_ch02", "lind_ch01_sec02"]
    assert [show_source(opened, name).source.id for name in ("lind_ch01", "Orphan Part")] == [
        *("lind_ch01_sec02", "orphan_part")
    ]
    assert resolve_part(opened, "aa11") == Part("holm_1998", 7, 8, "Tides > Basins")
    assert resolve_part(opened, "holm_1998_basins")[:3] == ("holm_1998", 5, 8)
    assert corpus.litgit("read", "bb2").stdout == "They calm.\nThey rise again.\n"
    assert corpus.ask("show", "bb2")["section"] == {"source": "ek_waves", "start": 3, "end": 4, "title": "T2"}
    found = corpus.ask("find", "moons are cheese", status=1)
    assert (found["hits"], "gist" in [one["id"] for one in found["unsearched"]]) == ([], True)

    assert move(corpus, old).plan.changes == []


def test_hand_edits_stay_and_what_the_folder_has_gained_comes_in(corpus, old):
    move(corpus, old)
    corpus.edit("holm_1998", title="Mine")
    corpus.edit("gist", fulltext="yes")
    corpus.write("sources/ek_waves/text.md", "Corrected.\n")
    corpus.write("sources/loose_notes/source.json", json.dumps({"id": "loose_notes", "removed": "not a paper"}))
    (corpus / "sources/loose_notes/text.md").unlink()
    assert move(corpus, old).plan.changes == []
    assert resolve_part(open_corpus(corpus.path), "bb2") == Part("ek_waves", None, None, "T2")

    old.write("lost.md", "Found again.\n")
    old.write("orphan_part01.md", "Converted anew.\n")
    old.write("index.json", old.read("index.json").replace('"Holm_1998"', '"Theirs"'))
    report = move(corpus, old)
    assert [item.id for item in report.items if item.status == "updated"] == ["lost"]
    assert {item.id: item.conflicts for item in report.items if item.conflicts} == {
        "holm_1998": ["title"],
        "orphan_part": ["text"],
    }
    move(corpus, old, prefer="theirs")
    assert corpus.read("sources/orphan_part/text.md") == "Converted anew.\n"
    assert corpus.read("sources/ek_waves/text.md") == "Corrected.\n"


def test_a_summary_mark_reaches_the_parts_and_local_texts_stay_out_of_git(corpus, inbox):
    index(inbox, entry("book", "book/", provenance_fidelity="unverified_summary"), entry("real", "real.md"))
    for name in ("book/sec01_a.md", "book/sec02_b.md", "real.md"):
        inbox.write(name, f"Secret words of {name}.\n")
    assert not move(corpus, inbox, local=True, commit=True, branch="moving").outcome.failure
    states = [corpus.record(name)["fulltext"] for name in ("book_sec01_a", "book_sec02_b", "real")]
    assert (states, corpus.git("branch", "--show-current")) == (["rejected", "rejected", "local"], "moving")
    assert corpus.run("git", "grep", "-l", "Secret", "--", "*.md", status=1).stdout == ""
    (corpus / "local/real.md").unlink()
    move(corpus, inbox)
    assert corpus.read("local/real.md") == "Secret words of real.md.\n"


def test_an_id_or_key_that_is_taken_stays_with_its_source(corpus, inbox):
    corpus.source("holm", "Another work.\n", bib_key="Key")
    inbox.write("index.json", json.dumps([entry("holm", f"{AWAY}/holm.md", bib_key="Key")]))
    inbox.write("holm.md", "Theirs.\n")
    assert move(corpus, inbox, dry_run=True).plan.changes
    assert not (corpus / "sources/holm_2").exists()
    (item,) = move(corpus, inbox).items
    assert (item.id, item.has_text, "means another source here" in item.reason) == ("holm_2", True, True)
    assert move(corpus, inbox).plan.changes == []


def test_parts_with_one_title_are_no_duplicates(corpus, inbox):
    index(inbox, *(entry(f"p{n}", f"p{n}.md", title="A Long Book on Tides", year=1998, parent_doc="b") for n in "123"))
    for n in "123":
        inbox.write(f"p{n}.md", f"Part {n}.\n")
    move(corpus, inbox)
    assert corpus.ask("duplicates", status=None)["groups"] == []


def test_bad_input_is_told_and_writes_nothing(corpus, inbox):
    inbox.write("index.json", '{"entries": [{"name": "a web page", "path": "a.html"}]}')
    assert old_tool_of(inbox.path) is None
    inbox.write("index.json", '{"entries": [\n{"id": "a", "path": "a.md", "token_count": 1,\n')
    with pytest.raises(LitgitError, match=r"index.json does not parse \(line"):
        move(corpus, inbox)
    assert "must stay as it is" in inbox.litgit("init", "--from", ".", status=2).stderr
    assert (corpus.changes(), os.listdir(inbox)) == ([], ["index.json"])


@pytest.mark.parametrize(("content", "fault"), [("", "is empty"), ('{"entr', "does not parse"), ("{}", "has no list")])
def test_texts_do_not_lose_their_ids_with_a_broken_index(corpus, inbox, content, fault):
    inbox.write("index.json", content)
    inbox.write("notes.md", "Any folder may hold an index.json.\n")
    assert old_tool_of(inbox.path) is None
    inbox.write("sources/holm/holm.md", TIDES)
    with pytest.raises(LitgitError, match=f"index.json {fault}.*Nothing was imported"):
        move(corpus, inbox)


def test_a_blank_index_of_one_work_is_told(corpus, inbox):
    inbox.write("lind/index.json", "")
    inbox.write("lind/ch01_a.md", TIDES)
    assert [item.reason for item in move(corpus, inbox).items if item.status == "failed"] == ["is empty"]


def test_a_name_too_long_for_a_file_is_only_unknown(corpus):
    corpus.source("holm", TIDES)
    assert part_unless_source(open_corpus(corpus.path), "z" * 400) is None


@pytest.mark.skipif(not REAL.is_dir(), reason="needs the real indexes in ../shared/data")
def test_every_entry_of_every_real_index_is_accounted_for(corpus):
    folders = (REAL / "BimodalLogic-v1/specs/literature", REAL / "per-directory")
    items = {(item.input, item.key): item for folder in folders for item in move(corpus, folder).items}
    assert {item.status for item in items.values()} == {"added"}
    for path in REAL.rglob("index.json"):
        listed = json.loads(path.read_bytes())
        for one in listed.get("entries") or listed["chapters"]:
            record = corpus.record(items[str(path), one["id"]].id)
            assert (record["title"], record["keywords"]) == (one["title"], one["keywords"])
            assert record["id"] == (one["id"] if "entries" in listed else f"{path.parent.name}_{one['id']}")
    assert corpus.problems(status=0) == []
    assert [move(corpus, folder).plan.changes for folder in folders] == [[], []]
