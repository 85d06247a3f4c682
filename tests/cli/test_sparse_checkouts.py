"""What a sparse checkout leaves out is named as unchecked, and is neither duplicated, overwritten nor fetched."""

import hashlib
import json
import os
import shutil

import pytest
from harness import Place

from litgit.cli import main

LAG = "The lag of the tide grows with depth"
PAPER = f"---\ntitle: Tides of the North\nauthor: Holm, Karin\n---\n\n{LAG} in every basin.\n"
HITS = "## Hits\n\n| source | location | quote | verdict | rationale |\n| --- | --- | --- | --- | --- |\n"
PATTERNS = {
    "cone": ("--cone", "--sparse-index", "index", "findings", "sources/ek"),
    "folder": ("--no-cone", "/*", "!/sources/holm/"),
    "text": ("--no-cone", "/*", "!/sources/holm/text.md"),
    "one source": ("--cone", "sources/ek"),
}
OUTSIDE = "outside the sparse checkout"


@pytest.fixture(scope="module")
def hub(fresh_corpus, tmp_path_factory):
    hub = Place(shutil.copytree(fresh_corpus, tmp_path_factory.mktemp("hub") / "corpus"))
    original = {"name": "tides.md", "sha256": hashlib.sha256(PAPER.encode()).hexdigest()}
    hub.source("holm", f"{LAG} in every basin.\n", bib_key="Karin98", title="Tides of the North", original=original)
    hub.source("ek", "A lag is a delay.\n", title="Delays", authors=["Ek, Per"])
    hub.write("sources/holm/notes.md", "My own note on the lag.\n")
    hub.write("findings/lag.md", f'# Lag\n\n{HITS}| Karin98 | Karin98:L1 | "{LAG}" | weaker | So. |\n')
    hub.commit_all("Fill", "--no-verify")
    hub.git("config", "uploadpack.allowFilter", "true")
    return hub


@pytest.fixture
def checkout(hub, tmp_path, monkeypatch):
    def made(patterns, *flags):
        hub.git("clone", "--quiet", "--no-checkout", *flags, hub.path.as_uri(), tmp_path / "sparse")
        place = Place(tmp_path / "sparse")
        place.git("sparse-checkout", "set", *PATTERNS[patterns])
        place.git("checkout", "--quiet")
        monkeypatch.chdir(place)
        return place

    return made


@pytest.fixture
def said(capsys, monkeypatch):
    """What a command prints. It runs in this process, since there are so many."""
    monkeypatch.setattr("litgit.cli.running._prepare_process", lambda: None)

    def run(*words):
        main(list(map(os.fspath, words)))
        printed = capsys.readouterr()
        assert "a bug in litgit" not in printed.err
        return printed.out if "--json" in words else printed.out + printed.err

    return run


@pytest.mark.parametrize("flags", [(), ("--filter=blob:none",)], ids=["whole", "partial"])
@pytest.mark.parametrize("patterns", ["cone", "folder", "text"])
def test_every_question_names_the_text_that_is_left_out(checkout, said, inbox, patterns, flags):
    place = checkout(patterns, *flags)
    packs = sorted(os.listdir(place / ".git/objects/pack"))
    for command in ("find", "search"):
        answer = json.loads(said(command, "lag", "--json"))
        assert [hit["id"] for hit in answer["hits"]] == ["ek"]
        assert [(item["id"], OUTSIDE in item["reason"]) for item in answer["unsearched"]] == [("holm", True)]
    assert [quote["status"] for quote in json.loads(said("verify", "--json"))["quotes"]] == ["unchecked"]
    paper = inbox.write("paper.md", f'It says "{LAG}" [@Karin98].\n')
    for words in (("verify",), ("cite", paper), ("read", "holm"), ("show", "Karin98"), ("status",), ("list",)):
        assert OUTSIDE in said(*words), words
    assert json.loads(said("cite", paper, "--json"))["errors"] == 0
    assert json.loads(said("check", "--json"))["errors"] == 0
    assert "lag" in said("claim", "list")
    said("claim", "the lag is long", "--no-commit")
    assert OUTSIDE in place.read("findings/the-lag-is-long.md")
    assert sorted(os.listdir(place / ".git/objects/pack")) == packs


@pytest.mark.parametrize("flags", [(), ("--filter=blob:none",)], ids=["whole", "partial"])
def test_findings_and_notes_that_are_left_out_are_not_passed_over(checkout, said, flags):
    checkout("one source", *flags)
    assert ("not fetched: findings/lag.md" if flags else "findings/lag.md:7: unchecked") in said("verify")
    assert f"1 is {OUTSIDE}" in said("status")
    assert "lag" in said("claim", "list")
    assert (OUTSIDE if flags else "My own note") in said("find", "--notes", "lag")
    assert "ek:L1" in said("find", "lag")


@pytest.mark.parametrize("patterns", ["cone", "folder", "text"])
def test_an_import_neither_duplicates_nor_drops_what_is_left_out(checkout, said, inbox, patterns):
    place = checkout(patterns)
    files = inbox.write("tides.md", PAPER), inbox.paper("new.md", "Currents")
    items = json.loads(said("import", *files, "--json"))["items"]
    assert [item["status"] for item in items] == ["unchanged", "added"]
    assert {path.split("/")[1] for path in place.committed_paths()} == {items[1]["id"]}
    assert place.changes() == []


def test_nothing_that_is_left_out_is_written(checkout, said, inbox):
    place = checkout("one source")
    entry = inbox.write("refs.bib", "@article{Karin98, title={Tides of the North}, author={Holm, Karin}, volume=3}")
    before = place.subjects()
    for words in (
        ("import", entry),
        ("convert", "holm", "--from", inbox.paper()),
        ("local", "keep", "holm"),
        ("rename", "holm", "other"),
        ("claim", "Lag"),
    ):
        assert OUTSIDE in said(*words), words
    assert (place.subjects(), place.changes()) == (before, [])


def test_an_import_that_cannot_see_every_record_refuses(checkout, said, inbox):
    place = checkout("cone", "--filter=blob:none")
    assert "cannot tell what is new" in said("import", inbox.write("tides.md", PAPER))
    assert place.changes() == []
