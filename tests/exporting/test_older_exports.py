"""The files of skill-literature and lit-tools, as a script that reads them finds them."""

import hashlib
import json

import pytest
from harness import Place
from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.api import ExportOptions, LitgitError, Selection, Years, export_sources, open_corpus
from litgit.exporting.older import delivering
from litgit.exporting.older.chunking import chunk_files, split_text

TEXT = "Before any heading.\n\n# Tides\n\nThe lag grows, as Theorem 2.1 shows.\n\n"
TEXT += "## A very long heading about basins\n\nDeep.\n"
SECRET = "Words that may not be shared.\n"


@pytest.fixture
def out(tmp_path):
    return Place(tmp_path / "older")


@pytest.fixture
def shelf(corpus):
    corpus.source("holm", TEXT, year=1998, doc_type="paper", source_format="markdown", tradition="tides", doi="10.1/a")
    corpus.source("stub", authors=["{Bureau of Tides, Inc.}", "King, Jr., Ada"], bib_key="=1+1")
    corpus.source("refused", "Another work.\n", fulltext="rejected")
    corpus.source("private", fulltext="local", text_sha256=hashlib.sha256(SECRET.encode()).hexdigest())
    corpus.write("local/private.md", SECRET)
    return corpus


def export(corpus, output=None, **options):
    return export_sources(open_corpus(corpus), ExportOptions(output=output, **options))


def files_of(place):
    return {str(path.relative_to(place)): path.read_bytes() for path in place.path.rglob("*") if path.is_file()}


def entries_of(place):
    return {entry["id"]: entry for entry in json.loads(place.read("index.json"))["entries"]}


def test_an_index_with_its_texts_and_chunks(shelf, out):
    assert shelf.ask("export", "--format", "index-json", "-o", f"{out.path}/")["output"] == str(out / "index.json")
    holm = entries_of(out)["holm"]
    assert (out.read(holm["path"]), holm["token_count"], holm["authors"]) == (TEXT, len(TEXT) // 4 + 20, ["Karin Holm"])
    first, second, third = json.loads(out.read("sources/holm/chunks.json"))
    body = "## A very long heading about basins\n\nDeep."
    assert out.read("sources/holm/chunk_0003.md") == f"Tides > A very long heading about basins\n\n{body}\n"
    assert third["section_path"] == "Tides > A very long heading  > A very long heading "
    assert third["chunk_id"] == hashlib.sha256(f"holm\0{third['section_path']}\0{body}".encode()).hexdigest()[:16]
    assert {first["next_chunk_id"], third["prev_chunk_id"], third["parent_chunk_id"]} == {second["chunk_id"]}
    assert (first["summary"], second["cross_refs"]) == ("Before any heading.", ["Theorem 2.1"])


def test_what_has_no_text_says_so(shelf, out):
    shelf.source("lost", fulltext="yes")
    shelf.source("scan", TEXT, source_format="pdf", quality={"status": "ocr-poor"})
    shelf.source("typeset", TEXT, source_format="pdf")
    report, entries = export(shelf, out / "index.json"), entries_of(out)
    textless = {name for name, entry in entries.items() if entry["path"] is None and entry["no_text"]}
    assert textless == {"stub", "refused", "private", "lost"}
    marks = [entries[name].get("provenance_fidelity") for name in ("holm", "stub", "scan", "typeset")]
    assert marks == ["no_source_pdf", "not_yet_converted", "unverified_scan_source", None]
    assert entries["stub"]["authors"] == ["Bureau of Tides, Inc.", "Ada King Jr."]
    assert [problem.message for problem in report.problems] == [
        "lost goes out without its text: its text.md is missing"
    ]
    assert b"may not be shared." not in b"".join(files_of(out).values())
    assert "do not commit" in " ".join(export(shelf, out / "index.json", with_local=True).warnings)
    assert out.read("sources/private/private.md") == SECRET
    export(shelf, out / "index.json")
    assert not (out / "sources/private").exists()


def test_a_renewed_export_is_the_same_as_a_new_one(shelf, out, tmp_path):
    assert export(shelf, out / "index.json", check=True).state == "absent"
    assert [export(shelf, out / "index.json").state for _ in "ab"] == ["written", "unchanged"]
    shelf.write("sources/holm/text.md", "Shorter.\n")
    before, report = files_of(out), export(shelf, out / "index.json", check=True)
    assert (report.state, len(report.differences.extra), files_of(out)) == ("stale", 2, before)
    assert export(shelf, out / "index.json", words=["nobody"]).state == "kept"
    export(shelf, out / "index.json")
    export(shelf, tmp_path / "new/index.json")
    assert files_of(out) == files_of(Place(tmp_path / "new"))


@pytest.mark.parametrize("name", ["index.json", "sources/holm/chunk_0002.md", "bibmap.tsv", "CORPUS-MAP.md"])
def test_a_file_that_litgit_did_not_write_is_kept(shelf, out, name):
    output = out / ("index.json" if "/" in name else name)
    for _ in ("someone's own", "an export that they edited"):
        out.write(name, "Mine.\n")
        before = files_of(out)
        with pytest.raises(LitgitError, match="did not write"):
            export(shelf, output)
        assert files_of(out) == before
        assert export(shelf, output, force=True).state == "written"


def test_places_that_are_refused_even_with_force(shelf, out):
    (out / "sources").symlink_to(shelf / "sources")
    before = files_of(Place(shelf / "sources"))
    for output in (
        shelf / "index.json",
        shelf / "index/bibmap.tsv",
        shelf / "sources/index.json",
        out / "index.json",
        None,
    ):
        with pytest.raises(LitgitError, match=r"own|is a link|Say where"):
            export(shelf, output, format="index-json", force=True)
    assert files_of(Place(shelf / "sources")) == before


def test_a_ledger_vouches_only_for_the_files_of_an_export(shelf, out):
    out.write("thesis.md", "Mine.\n")
    digest = hashlib.sha256(b"Mine.\n").hexdigest()[:32]
    out.write(delivering.LEDGER, json.dumps({"index.json": {"thesis.md": digest, "sources/../thesis.md": digest}}))
    export(shelf, out / "index.json")
    assert out.read("thesis.md") == "Mine.\n"


def test_the_tables(shelf):
    shelf.write("index/SEEDS.tsv", "slug\topenalex\tmatch\nholm\tW1\tdoi\nstub\tW2\tnone\n")
    assert export(shelf, format="bibmap").text.splitlines() == [
        "slug\tbibkey\ttradition\tfulltext\tdoi\topenalex\tadded",
        "holm\tholm\ttides\tyes\t10.1/a\tW1\t-",
        "private\tprivate\tunclassified\tyes\t-\t-\t-",
        "refused\trefused\tunclassified\trejected\t-\t-\t-",
        "stub\t'=1+1\tunclassified\tno\t-\t-\t-",
    ]
    shelf.write("index/SEEDS.tsv", "slug;openalex\nholm;W1\n")
    assert "index/SEEDS.tsv gave no ids" in export(shelf, format="bibmap").warnings[0]
    shelf.source("spaced", "t i d e\fflow\n" * 100, quality={"status": "ocr-poor"})
    assert export(shelf, format="manifest").text.splitlines() == [
        "slug\tbibkey\ttradition\tkb\tlines\tdict%\tspaced%\tstatus",
        "holm\tholm\ttides\t0\t9\t-\t0\tok",
        "private\tprivate\tunclassified\t-\t-\t-\t-\tok",
        "spaced\tspaced\tunclassified\t1\t100\t-\t50\tocr-poor",
        "stub\t'=1+1\tunclassified\t-\t-\t-\t-\tno-fulltext",
    ]
    report = export(shelf, format="manifest", selection=Selection(years=[Years(1990)]))
    assert [entry.id for entry in report.entries] == ["holm"]


def test_the_map(shelf):
    route = "## Results and limits\n\nThe lag grows.\nBasins only.\n\n## Vocabulary\n\nlag\n\n### Caveat\n\nOld data.\n"
    shelf.write("sources/holm/route.md", route)
    shelf.edit("stub", title="Tides\n### forged <b>")
    written = export(shelf, format="corpus-map").text
    assert (
        "## tides\n\n### holm\n- **key**: holm · **tradition**: tides · **ocr**: ok\n"
        "- **What**: The lag grows. Basins only.\n- **Dialect**: lag\n- **Route here for**: -\n"
        "- **Caveat**: Old data.\n"
    ) in written
    assert "- **What**: (no route has been written) Tides ### forged \\<b\\>\n" in written


def test_chunks_that_start_alike_have_ids_of_their_own_and_a_proof_stays_whole():
    text = "# A\n\n" + ("All work and no play. " * 80 + "\n\n") * 4 + "## Proof\n\n" + "Step.\n\n" * 900
    rows = json.loads(chunk_files("a", "A", text, None)["chunks.json"])
    assert len({row["chunk_id"] for row in rows}) == len(rows) == 5
    assert [(row["is_atomic"], row["token_count"] <= 512) for row in rows] == [(False, True)] * 4 + [(True, False)]


PIECES = ["\n", "\n\n", "# H\n", "### Deep\n", "```\n", "Word and word. " * 150, "潮" * 2100, "\f", " ", "x"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_chunks_hold_every_word_once(text):
    chunks = list(split_text(text, None))
    assert "".join("".join(chunk.text for chunk in chunks).split()) == "".join(text.split())
    assert all(chunk.text.split("\n")[0] in text.split("\n")[chunk.start - 1] for chunk in chunks)
    assert all(len(chunk.text) <= 2048 for chunk in chunks)
