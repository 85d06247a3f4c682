"""`status`, `scan`, `list` and `show`."""

import os
import shutil

import pytest
from harness import SAMPLES, Place


@pytest.fixture
def shelf(corpus):
    corpus.source("holm_1998_tides", "Text.\n", bib_key="Holm98", title="Tides", year=1998, doi="10.5555/t", room=3)
    corpus.source("holm_2001_waves", title="Waves", aliases=["old-key"], parent_doc="holm_1998_tides")
    corpus.source("ek_2010", title="Marées", authors=["Ek, Bo", "Lee, Ann", "Wu, Li"])
    corpus.source("former", moved_to="ek_2010")
    corpus.source("dropped", removed="retracted")
    return corpus


def test_status_states_coverage_bluntly(shelf):
    printed = shelf.litgit().stdout
    assert printed == shelf.litgit("status").stdout
    assert "\n3 sources: 1 has text, 2 are stubs\n" in printed
    assert "Changed and not committed" in printed
    answer = shelf.ask()
    assert (answer["sources"], answer["with_text"], answer["stubs"], len(answer["uncommitted"])) == (3, 1, 2, 6)


def test_status_says_which_programs_are_present_and_how_to_get_the_others(corpus, tmp_path):
    tools = Place(tmp_path / "tools")
    (tools / "git").symlink_to(shutil.which("git"))
    tools.write("tesseract", "#!/bin/sh\n", executable=True)
    lines = corpus.litgit("status", env={"PATH": str(tools.path)}).stdout.split("\n")
    assert next(line for line in lines if "tesseract" in line).endswith("present")
    assert "install djvulibre" in next(line for line in lines if "djvused" in line)


def test_scan_lists_what_is_not_yet_imported_with_page_counts(corpus, inbox):
    source = corpus.add(inbox.paper())
    os.rename(inbox / "tides.md", inbox / "renamed.md")
    sample = shutil.copy(next(SAMPLES.glob("*.pdf")), inbox / "new.pdf")
    inbox.write("broken.pdf", "%PDF-1.4 and no more")
    answer = corpus.ask("scan", inbox)
    pages = corpus.record(corpus.add(sample))["original"]["pages"]
    assert [(file["path"], file["pages"]) for file in answer["files"]] == [(str(sample), pages)]
    assert [file["id"] for file in answer["imported"]] == [source]
    assert "truncated" in answer["left_out"][0]["reason"]
    assert "0 files not yet imported, 2 imported, 1 that" in corpus.litgit("scan", inbox, status=1).stdout


def test_scan_looks_in_the_corpus_folder_by_default(corpus):
    corpus.paper("pdfs/dropped.md")
    assert [file["path"] for file in corpus.ask("scan")["files"]] == ["./pdfs/dropped.md"]
    assert "does not exist" in corpus.litgit("scan", "nowhere", status=2).stderr


def test_list(shelf):
    assert shelf.litgit("list").stdout.split("\n") == [
        "ek_2010                  stub  n.d.  Ek et al.  Marées",
        "holm_1998_tides  Holm98  text  1998  Holm       Tides",
        "holm_2001_waves          stub  n.d.  Holm       Waves",
        "3 sources: 1 has text, 2 are stubs",
        "",
    ]
    assert shelf.ask("list", "holm", "1998")["sources"] == [shelf.record("holm_1998_tides")]
    assert [record["id"] for record in shelf.ask("list", "marees wu")["sources"]] == ["ek_2010"]
    assert shelf.ask("list", "absent", status=1)["sources"] == []


def test_show_takes_any_name_of_a_source(shelf):
    names = {
        "holm_1998_tides": ["Holm98", "holm98", "holm_1", "https://doi.org/10.5555/T", "holm_1998_tides:L1-L2"],
        "holm_2001_waves": ["old-key", "sources/holm_2001_waves/"],
        "ek_2010": ["former"],
    }
    for source, others in names.items():
        assert [shelf.ask("show", name)["source"] for name in others] == [shelf.record(source)] * len(others)


def test_show_says_what_is_unknown_and_keeps_what_litgit_does_not_know(shelf):
    rows = dict(line.split(maxsplit=1) for line in shelf.litgit("show", "Holm98").stdout.splitlines())
    assert (rows["room"], rows["parts"], rows["text"]) == ("3", "holm_2001_waves", "sources/holm_1998_tides/text.md")
    rows = dict(line.split(maxsplit=1) for line in shelf.litgit("show", "ek").stdout.splitlines())
    assert (rows["year"], rows["doi"], rows["text"]) == ("unknown", "unknown", "none; stub, no text")


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("holm", 2, "holm_1998_tides, holm_2001_waves"),
        ("dropped", 1, "retracted"),
        ("../x", 1, "no source"),
        ("", 1, "no source"),
    ],
)
def test_show_never_guesses(shelf, name, status, words):
    assert words in shelf.ask("show", name, status=status)["error"]
