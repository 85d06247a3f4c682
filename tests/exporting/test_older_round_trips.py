"""An older tool's files, moved in and exported again."""

import json
import shutil

from harness import Place

from litgit.api import ExportOptions, ImportOptions, export_sources, import_any, open_corpus


def moved_in(corpus, old):
    import_any(open_corpus(corpus), [old.path], ImportOptions(commit=False))


def export(corpus, output=None, **options):
    return export_sources(open_corpus(corpus), ExportOptions(output=output, **options))


def test_an_index_comes_back_under_its_old_ids(corpus, tmp_path):
    old, out = Place(tmp_path / "old"), Place(tmp_path / "out")
    whole = {"id": "Holm 1998", "path": "Holm.md", "title": "Tides", "authors": ["Bo de Wit"], "bib_key": "Holm98"}
    whole |= {"year": "forthcoming", "shelf": {"row": 4}, "provenance_fidelity": "verified_conversion"}
    part = {"id": "basins", "path": "Holm.md", "title": "Basins", "parent_doc": "Holm 1998", "page_range": "lines:3-3"}
    chapter = {"id": "ch1", "path": "ch1.md", "title": "One", "parent_doc": "Holm 1998", "bib_key": "Holm98"}
    legacy = {"doc_id": "waves", "title": "Waves", "chunks_dir": "/elsewhere/waves", "chunk_count": 2}
    old.write("index.json", json.dumps({"entries": [whole, part, chapter, legacy]}))
    old.write("Holm.md", "The lag grows.\n\nEvery basin rings.\n")
    old.write("ch1.md", "A chapter.\n")
    for number, words in enumerate(("Waves break.", "They calm."), 1):
        old.write(f"waves/chunk_000{number}.md", f"Waves\n\n{words}\n")
    rows = [{"chunk_id": f"bb{n}", "source_path": f"chunk_000{n}.md", "title": f"T{n}", "seen": n} for n in (1, 2)]
    old.write("waves/chunks.json", json.dumps(rows))
    moved_in(corpus, old)

    entries = {entry["id"]: entry for entry in json.loads(export(corpus, out / "index.json").text)["entries"]}
    assert list(entries) == ["Holm 1998", "basins", "ch1", "waves"]
    for before in (whole, part, chapter):
        after = entries[before["id"]]
        assert {key: after[key] for key in before} == before | {"path": after["path"]}
        assert out.read(after["path"]) == old.read(before["path"])
    assert [{key: row[key] for key in rows[0]} for row in json.loads(out.read("sources/waves/chunks.json"))] == rows

    corpus.write("sources/holm_1998/text.md", "Other lines.\n")
    entries = {entry["id"]: entry for entry in json.loads(export(corpus, out / "index.json").text)["entries"]}
    assert (entries["basins"]["page_range"], entries["Holm 1998"].get("provenance_fidelity")) == (None, None)


def test_markers_survive_in_the_texts_that_nobody_edited(corpus, tmp_path):
    text = "<!-- page 1 -->The lag <\\!-- page 7 -->\n<!-- page 2 -->grows.<!-- hidden -->Unseen.<!-- /hidden -->\n"
    out = Place(tmp_path / "out")
    for name in ("kept", "edited"):
        corpus.source(name, text)
    export(corpus, out / "index.json")
    export(corpus, out / "CORPUS-MAP.md")
    shutil.rmtree(corpus / "sources")
    out.write("sources/edited/edited.md", f"{text}More.\n")
    report = import_any(open_corpus(corpus), [out.path], ImportOptions(commit=False))
    assert [item.id for item in report.items] == ["edited", "kept"]
    assert ".litgit-export.json" not in [one.path for one in report.not_carried]
    assert corpus.read("sources/kept/text.md") == text
    assert "<!--" not in corpus.read("sources/edited/text.md")
    assert "edited after the export" in corpus.record("edited")["quality"]["warnings"][0]


def test_lit_tools_files_come_back_as_they_were(corpus, tmp_path):
    old = Place(tmp_path / "old")
    files = {
        "bibmap.tsv": "slug\tbibkey\ttradition\tfulltext\tdoi\topenalex\tadded\tshelf\n"
        "On_Tides\tHolm1998\ttides\tyes\t10.5555/t\tW1\t-\tB4\n"
        "Wanted_Work\tEk2003\twaves\tno\t-\t-\tlit-expand\t-\n",
        "MANIFEST.tsv": "slug\tbibkey\ttradition\tkb\tlines\tdict%\tspaced%\tstatus\n"
        "On_Tides\tHolm1998\ttides\t1\t80\t55\t2\tocr-fair\n"
        "Wanted_Work\tEk2003\twaves\t-\t-\t-\t-\tno-fulltext\n",
        "CORPUS-MAP.md": "# Corpus map\n\n## The classics\n\n### On_Tides\n"
        "- **key**: Holm1998 · **tradition**: tides · **ocr**: ocr-fair\n"
        "- **What**: The lag grows.\n- **Dialect**: lag, age\n- **Route here for**: depth\n- **Beware**: Old data.\n",
    }
    for name, content in files.items():
        old.write(f"index/{name}", content)
    old.write("texts/On_Tides.txt", "The lag grows.\n" * 79 + "\fWith depth.\n")
    moved_in(corpus, old)
    for name, content in files.items():
        assert export(corpus, tmp_path / name, words=["Holm1998"] * name.endswith(".md")).text == content
