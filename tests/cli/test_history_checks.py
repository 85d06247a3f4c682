import json
import shutil

import pytest
from harness import Place

from litgit.checks.history.identity import is_another_work
from litgit.checks.history.losses import check_history
from litgit.corpus.corpus import open_corpus
from litgit.corpus.record import Record, digest, fingerprint
from litgit.corpus.snapshot import WorkTree, commit_snapshot, staged_snapshot
from litgit.editing.merge.merging import merge_sources
from litgit.editing.records import FieldEdit, edit_source
from litgit.editing.undo.undoing import undo_last

TIDES = {"title": "Tides of the North Sea", "authors": ["Holm, Karin"], "year": 1998}
GLACIERS = {"title": "Glacier Melt in Patagonia", "authors": ["Ek, Bo"], "year": 2005}


def save(place):
    place.commit_all("Save", "--no-verify", "--allow-empty")
    return place.git("rev-parse", "HEAD")


def losses(place, *parents):
    """The work tree, the index and the touched paths alone must all give this verdict."""
    corpus, parents = open_corpus(place.path), parents or [place.git("rev-parse", "HEAD")]
    in_tree = sorted(check_history(WorkTree(corpus), parents, None, 200))
    place.git("add", "--all")
    touched = place.git("diff", "--cached", "--name-only", "--no-renames", "--relative", parents[0]).split("\n")
    for paths in (None, touched):
        assert sorted(check_history(staged_snapshot(corpus), parents, paths, 200)) == in_tree
    return [(problem.code, problem.path.removeprefix("sources/").removesuffix("/source.json")) for problem in in_tree]


@pytest.fixture
def shelf(corpus):
    corpus.source("holm", bib_key="Holm98", aliases=["old"], **TIDES, mine={"shelf": 3, "row": 1}, note="Read twice")
    corpus.source("ek", **GLACIERS)
    corpus.write("sources/holm/notes.md", "Mine\n")
    corpus.write("sources/gone/source.json", json.dumps({"id": "gone", "bib_key": "Gone", "removed": "x", **TIDES}))
    save(corpus)
    return corpus


def test_the_hook_refuses_a_folder_that_was_moved_or_deleted(shelf):
    shelf.git("mv", "sources/ek", "sources/bo")
    shelf.edit("bo", id="bo")
    shutil.rmtree(shelf / "sources/gone")
    assert losses(shelf) == [("history-id", "ek"), ("history-id", "gone")]
    assert "sources/ek/source.json:1: history-id" in shelf.refused()


def test_what_an_edit_by_hand_loses(shelf):
    cases = [
        ({"holm": {"bib_key": "New"}}, [("history-key", "holm")]),
        ({"holm": {"aliases": []}}, [("history-key", "holm")]),
        ({"holm": {"bib_key": "New", "aliases": ["old", "Holm98"]}}, []),
        ({"holm": {"aliases": [], "retired_keys": ["old"]}}, []),
        ({"gone": {"bib_key": "gone"}}, [("history-key", "gone")]),
        ({"holm": {"aliases": []}, "ek": {"aliases": ["old"]}}, [("history-identity", "ek")]),
        ({"holm": {"aliases": [], "retired_keys": ["old"]}, "ek": {"aliases": ["old"]}}, []),
        ({"ek": {"bib_key": "Gone"}}, [("history-identity", "ek")]),
        ({"holm": {"aliases": ["old", "Gone"]}}, []),
        ({"holm": GLACIERS}, [("history-identity", "holm")]),
        ({"holm": {**GLACIERS, "former_titles": [TIDES["title"]]}}, []),
        ({"holm": {"mine": None}}, [("history-field", "holm")]),
        ({"holm": {"mine": {"shelf": 4}}}, [("history-field", "holm")]),
        ({"holm": {"note": ""}}, [("history-field", "holm")]),
        ({"holm": {"note": "Read thrice", "year": 1999}}, []),
    ]
    for edits, expected in cases:
        for source, fields in edits.items():
            shelf.edit(source, **fields)
        assert losses(shelf) == expected, edits
        shelf.git("reset", "--hard")


def test_a_new_source_may_not_take_a_removed_works_key_or_a_tombstones_folder(shelf):
    shelf.write("sources/was/source.json", '{"id": "was", "moved_to": "holm"}')
    save(shelf)
    shelf.source("new", bib_key="Gone", **GLACIERS)
    shelf.source("was", **GLACIERS)
    assert losses(shelf) == [("history-identity", "new"), ("history-identity", "was")]


def test_writing_must_follow_a_source_that_moves(shelf):
    (shelf / "sources/holm/notes.md").unlink()
    assert losses(shelf) == [("history-field", "holm/notes.md")]
    shelf.source("new", **{k: v for k, v in shelf.record("holm").items() if k not in ("id", "mine")})
    shelf.write("sources/holm/source.json", '{"id": "holm", "moved_to": "new"}')
    assert losses(shelf) == [("history-field", "holm/notes.md"), ("history-field", "holm")]
    shelf.edit("new", mine={"shelf": 3, "row": 1})
    shelf.write("sources/new/notes.md", "Mine\n")
    assert losses(shelf) == []


def test_what_was_broken_promised_nothing(shelf):
    shelf.write("sources/holm/source.json", "{")
    assert losses(shelf) == []
    shelf.write("sources/Bad Name/source.json", '{"id": "Bad Name"}')
    shelf.source("misplaced", id="right")
    save(shelf)
    shelf.source("holm", **GLACIERS)
    shutil.rmtree(shelf / "sources/Bad Name")
    shelf.git("mv", "sources/misplaced", "sources/right")
    assert losses(shelf) == []


def test_a_merge_answers_for_its_own_losses_and_for_the_names_of_its_branch(shelf):
    shelf.git("switch", "-c", "theirs")
    shelf.edit("holm", mine=None)
    shelf.source("added")
    shutil.rmtree(shelf / "sources/gone")
    theirs = save(shelf)
    shelf.git("switch", "-")
    shutil.rmtree(shelf / "sources/ek")
    ours = save(shelf)
    shelf.git("merge", "--no-commit", "-X", "no-renames", "theirs")
    assert losses(shelf, ours, theirs) == [("history-id", "gone")]
    shutil.rmtree(shelf / "sources/added")
    assert losses(shelf, ours, theirs) == [("history-id", "added"), ("history-id", "gone")]


def test_a_corpus_in_a_subfolder_moved_as_a_whole_and_cloned_shallowly(project, tmp_path):
    project.litgit("init", "one")
    Place(project / "one").source("holm")
    first = save(project)
    project.git("mv", "one", "two")
    two = Place(project / "two")
    assert losses(two) == []
    project.commit_all("Move")
    project.git("clone", "--depth=1", project.path.as_uri(), tmp_path / "clone")
    clone = open_corpus(tmp_path / "clone/two")
    assert check_history(commit_snapshot(clone, "HEAD"), [first], None, 200) == []
    shutil.rmtree(two / "sources/holm")
    assert losses(two) == [("history-id", "holm")]


def test_litgits_own_commands_lose_nothing_that_they_do_not_account_for(shelf):
    corpus = open_corpus(shelf.path)
    dropped = edit_source(corpus, "holm", [FieldEdit("drop", "alias", "old"), FieldEdit("unset", "note")])
    assert (len(dropped.outcome.warnings), shelf.record("holm")["retired_keys"]) == (1, ["old"])
    for report in (dropped, merge_sources(corpus, "ek", ["holm"]), undo_last(corpus), undo_last(corpus)):
        assert (len(report.outcome.commits), report.outcome.failure) == (1, None)
    assert shelf.git("diff", "HEAD~4", "--", "sources/ek") == ""


def test_an_import_may_be_told_better_twice(corpus, inbox):
    source = corpus.add(inbox.paper())
    for title, author in (("Glacier Melt", "Ek, Bo"), ("Modal Logic", "Venema, Yde")):
        assert corpus.add(inbox / "tides.md", "--title", title, "--author", author) == source
    assert (corpus.record(source)["title"], corpus.changes()) == ("Modal Logic", [])


FILE = {"original": {"sha256": "a" * 64}}


def read_from(origin):
    return {**FILE, "provenance": {"title": origin}, "proposed": {"title": fingerprint(TIDES["title"])}}


def entry(key, work):
    return {
        **work,
        "imported_from": {"name": "a.bib", "key": key},
        "imported": {"title": digest("title", work["title"])},
    }


@pytest.mark.parametrize(
    ("old", "new", "is_another"),
    [
        ({}, {"title": "Tids of the Nort Sea", "authors": ["Ek, Bo"], "year": 1989}, False),
        ({}, {"title": "Tides of the North Sea: a century of gauges and models", "doi": "10.5555/b"}, False),
        ({}, {"title": "Die Gezeiten der Nordsee", "year": 1999}, False),
        ({}, {"title": "Приливы Северного моря", "authors": ["Хольм, Карин"]}, False),
        ({}, {**GLACIERS, "authors": ["Karin, Holm"]}, False),
        ({"authors": []}, GLACIERS, False),
        ({"title": "holm"}, GLACIERS, False),
        (read_from("file-name"), {**GLACIERS, "original": None}, False),
        (read_from("first-page"), {**read_from("first-page"), **GLACIERS}, False),
        (read_from("front-matter"), {**read_from("front-matter"), **GLACIERS}, True),
        (entry("a", TIDES), entry("a", GLACIERS), False),
        (entry("a", TIDES), entry("b", GLACIERS), True),
        (entry("a", TIDES), {**entry("a", TIDES), **GLACIERS}, True),
        ({"doi": "10.5555/a"}, {"title": GLACIERS["title"], "doi": "10.5555/b"}, True),
        (FILE, {"title": GLACIERS["title"], "year": 2005, "original": {"sha256": "b" * 64}}, True),
        ({"title": "北海的潮汐", "authors": ["王小明"]}, {"title": "冰川消融研究", "authors": ["李华"]}, True),
    ],
)
def test_only_what_is_clearly_another_work_counts(old, new, is_another):
    base = {"id": "holm", "bib_key": "holm", **TIDES}
    assert is_another_work(Record(base | old), Record(base | new)) == is_another
