"""`export`, as a command: streams, files and exit statuses."""

import json
import re

import pytest


@pytest.fixture
def shelf(corpus):
    corpus.source("holm_1998", bib_key="Holm98", title="Marées", year=1998, aliases=["tides"], doc_type="book")
    corpus.source("ek_2010", title="Waves", authors=["Ek, Bo"], year=2010)
    corpus.source("dropped", removed="retracted")
    return corpus


def keys_in(text):
    return re.findall(r"^@\w+\{(.*),$", text, re.MULTILINE)


def test_it_prints_bibtex_or_the_format_asked_for_in_utf8(shelf):
    assert "may still cite: tides." in shelf.litgit("export").stderr
    assert keys_in(shelf.litgit("export", "--aliases").stdout) == ["ek_2010", "Holm98", "tides"]
    done = shelf.litgit("export", "--no-aliases")
    assert (keys_in(done.stdout), done.stderr) == (["ek_2010", "Holm98"], "")
    printed = shelf.litgit("export", "--to", "csl-json", "--year", "-2000", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert [(item["id"], item["title"]) for item in json.loads(printed)] == [("Holm98", "Marées")]


def test_a_file_is_written_checked_and_found_stale(shelf):
    assert "is not there" in shelf.litgit("export", "-o", "refs.ris", "--check", status=1).stdout
    assert shelf.litgit("export", "-o", "refs.ris").stdout == "Wrote refs.ris: 2 entries in RIS\n"
    assert shelf.ask("export", "-o", "refs.ris", "--check")["state"] == "unchanged"
    before = shelf.read("refs.ris")
    shelf.edit("holm_1998", year=1999)
    shelf.edit("ek_2010", removed="a mistake")
    shelf.source("new")
    said = shelf.litgit("export", "-o", "refs.ris", "--check", status=1).stdout
    assert said.splitlines()[1:] == ["  missing: new", "  extra: ek_2010", "  changed: Holm98"]
    assert shelf.read("refs.ris") == before


def test_keys_that_fail_are_named_with_their_lines_and_the_rest_is_written(shelf):
    shelf.write("paper.tex", "\\cite{tides}\n\\cite{Holm89,ek_2}\n\\cite{dropped}\n")
    done = shelf.litgit("export", "--cited-in", "paper.tex", "-o", "refs.bib", status=1)
    assert keys_in(shelf.read("refs.bib")) == ["tides"]
    assert done.stderr.splitlines() == [
        "paper.tex:2: no source has the key Holm89. Did you mean Holm98 (Marées)?",
        "paper.tex:2: no source has the key ek_2. Did you mean ek_2010 (Waves)?",
        "paper.tex:3: dropped was removed: retracted",
    ]
    answer = shelf.ask("export", "--cited-in", "paper.tex", status=1)
    assert answer["text"] == shelf.read("refs.bib")
    assert [(p["code"], p["line"]) for p in answer["problems"]] == [("unknown", 2), ("unknown", 2), ("removed", 3)]


def test_a_filter_that_matches_nothing_replaces_no_file(shelf):
    shelf.write("refs.bib", "@misc{Holm98, title={Tides}}\n")
    assert "No source matches" in shelf.litgit("export", "--tag", "typo", "-o", "refs.bib", status=1).stderr
    assert "Tides" in shelf.read("refs.bib")
