"""A source that one side renamed, merged, removed or keyed while the other changed it. The advice must work."""

import json
import shutil

import pytest
from harness import Place

from litgit.corpus.corpus import Corpus
from litgit.editing.merge.merging import merge_sources
from litgit.editing.records import FieldEdit, edit_source
from litgit.editing.removing import remove_sources
from litgit.editing.renaming import rename_source
from litgit.reconciling.driver import join_versions
from litgit.reconciling.pieces import OURS, THEIRS, count_clashes, reading
from litgit.reconciling.replaying import edit_options
from litgit.sharing.moving import keep_local

TEXTS = {"x": "The tide is late in deep basins.\n", "y": "Another printing, with other words altogether.\n"}


def clash(place, ours, theirs, way="merge"):
    """The commands that the driver prints, and all that it says. `ours` ends up as HEAD."""
    for name, text in TEXTS.items():
        place.source(name, text, title="Tidal lag in deep basins", year=1998, keywords=["old"])
    place.commit_all("Add", "--no-verify")
    place.git("branch", "side")
    ours(Corpus(place.path))
    place.git("switch", "side")
    theirs(Corpus(place.path))
    if way != "rebase":
        place.git("switch", "main")
    said = place.run("git", way, "main" if way == "rebase" else "side", status=1).stderr
    return [line for line in said.split("\n") if line.startswith(("  git ", "  litgit "))], said


def paste(place, *lines):
    for line in lines:
        place.run("sh", "-c", line)


def follow(place, commands, said):
    paste(place, *(line for line in commands if line.startswith("  git ")))
    place.git("commit", "--no-edit", *["--no-verify"] * ("--no-verify" in said))
    paste(place, *(line for line in commands if line.startswith("  litgit ")))
    assert place.changes() == []
    place.litgit("check")


def editing(**fields):
    return lambda corpus: edit_source(corpus, "x", [FieldEdit("set", *pair) for pair in fields.items()])


def renaming(new):
    return lambda corpus: rename_source(corpus, "x", new)


def merging(keep, other):
    return lambda corpus: merge_sources(corpus, keep, [other])


def removing(corpus):
    remove_sources(corpus, ["x"])


def keeping_local(corpus):
    keep_local(corpus, ["x"])


@pytest.mark.parametrize(("way", "side"), [("merge", 0), ("merge", 1), ("rebase", 1), ("cherry-pick", 1)])
def test_opposite_merges_are_undone_by_taking_one_side_whole(corpus, way, side):
    commands, said = clash(corpus, merging("y", "x"), merging("x", "y"), way)
    assert "opposite directions" in said
    assert commands[:2] == commands[2:]
    paste(Place(corpus / "index"), commands[side])
    corpus.git("commit", "--allow-empty", "-m", "Join")
    kept, gone = ("yx", "xy")[side]
    assert (corpus.record(gone)["moved_to"], corpus.read(f"sources/{kept}/text.md")) == (kept, TEXTS[kept])
    assert corpus.changes() == []
    corpus.litgit("check")


@pytest.mark.parametrize(("move", "target", "order"), [(renaming("ch07"), "ch07", 1), (merging("y", "x"), "y", -1)])
def test_an_edit_follows_a_source_that_moved(project, move, target, order):
    project.litgit("init", "it's [lit]")
    place, note = Place(project / "it's [lit]"), "it's `touch ran`; touch ran"
    commands, said = clash(place, *[move, editing(note=note, year="1999", keywords="new")][::order])
    assert f"changed year, note, keywords. That belongs in {target}" in said
    assert "--no-verify" not in said
    follow(place, commands, said)
    assert place.record(target).items() >= {"note": note, "year": 1999, "keywords": ["new"]}.items()
    assert not list(project.path.rglob("ran"))


def test_a_new_key_follows_and_what_no_command_can_carry_is_pointed_to(corpus):
    abstract = "One paragraph.\n\n  git is another."
    commands, said = clash(corpus, renaming("ch07"), editing(bib_key="holm98", abstract=abstract))
    assert ("Copy abstract into the record of ch07" in said, "paragraph" in said) == (True, False)
    follow(corpus, commands, said)
    assert corpus.record("ch07")["bib_key"] == "holm98"
    assert json.loads(corpus.run("sh", "-c", commands[-1]).stdout)["abstract"].startswith("One paragraph.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_text_kept_local_stays_so_after_a_rename(corpus, order):
    commands, said = clash(corpus, *[renaming("ch07"), keeping_local][::order])
    assert "took its text out of the commits with `litgit local keep`." in said
    paste(corpus, *commands)
    follow(corpus, [], said)
    assert (corpus.git("ls-files", "sources/*/text.md"), corpus.read("local/ch07.md")) == (
        "sources/y/text.md",
        TEXTS["x"],
    )


@pytest.mark.parametrize(
    ("change", "told", "side", "texts"),
    [
        (editing(note="hello"), "changed note", 0, "y"),
        (editing(note="hello"), "changed note", 1, "xy"),
        (keeping_local, "local keep", 1, "y"),
        (merging("x", "y"), "merged y into it", 0, "y"),
    ],
)
def test_a_removal_against_a_change_can_go_either_way(corpus, change, told, side, texts):
    commands, said = clash(corpus, removing, change)
    assert ("HEAD removed x" in said, told in said) == (True, True)
    follow(corpus, [commands[side]], said)
    assert corpus.record("x") == json.loads(corpus.git("show", f"HEAD^{side + 1}:sources/x/source.json"))
    assert corpus.git("ls-files", "sources/*/text.md").split() == [f"sources/{name}/text.md" for name in texts]


def test_two_renames_end_as_one_source(corpus):
    follow(corpus, *clash(corpus, renaming("a"), renaming("b")))
    assert ([corpus.record(name)["moved_to"] for name in "xb"], corpus.read("sources/a/text.md")) == (
        ["a", "a"],
        TEXTS["x"],
    )


def test_a_removal_follows_a_rename(corpus):
    follow(corpus, *clash(corpus, removing, renaming("b")))
    assert (corpus.record("x")["moved_to"], "removed" in corpus.record("b")) == ("b", True)


@pytest.mark.parametrize(
    "fields",
    [
        *({"note": value} for value in ("a\nb", "\x1b[2J", "a\u202eb", "a\\'; b", "a" * 400, " a", 7)),
        *({key: "a"} for key in ("--force", "a=b", "a.b", "tag", "yeer")),
        {"keywords": ["a, b"]},
        {"title": "$x$"},
    ],
)
def test_no_command_is_given_that_is_unsafe_or_inexact(fields):
    assert edit_options(*fields, {}, fields) == []


def test_a_tombstone_that_names_no_id_gets_no_command(project):
    versions = {"base": {}, "ours": {"moved_to": "y\n  git push"}, "theirs": {"note": "a"}}
    for name, fields in versions.items():
        project.write(name, json.dumps({"id": "x", **fields}))
    (note,) = project.ask("reconcile", *versions, "sources/x/source.json", status=1)["notes"]
    assert ("drops whatever" in note, "git" in note) == (True, False)


@pytest.mark.parametrize("order", [1, -1])
def test_an_imported_key_wins_over_a_generated_one(corpus, inbox, order):
    entry = "@article{holm98, title={Tides of the North}, author={Holm, Karin}, year={1998}}"
    first, second = [inbox.write("refs.bib", entry), inbox.paper()][::order]
    corpus.git("branch", "side")
    source = corpus.add(first)
    corpus.git("switch", "side")
    shutil.rmtree(corpus / "pdfs", ignore_errors=True)
    assert corpus.add(second) == source
    corpus.git("merge", "--no-edit", "main")
    assert corpus.record(source).items() >= {"bib_key": "holm98", "aliases": [source], "fulltext": "yes"}.items()


def imported(key, name):
    return {"bib_key": key, "imported_from": {"name": name, "key": key}, "imported": {}}


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "names"),
    [
        (None, {}, {"bib_key": "k", "aliases": ["x"]}, ["kx", "kx"]),
        (None, imported("k", "b.bib"), imported("m", "a.bib"), ["mk", "mk"]),
        (None, imported("k", "a.bib"), imported("k", "a.bib") | {"bib_key": "m", "aliases": ["k"]}, ["mk", "mk"]),
        (None, {"bib_key": "k"}, {"bib_key": "m", "retired_keys": ["k"]}, ["m", "m"]),
        ({}, {"bib_key": "k", "aliases": ["x"]}, {"bib_key": "m", "aliases": ["x"]}, ["kxm", "mxk"]),
    ],
)
def test_no_key_is_lost_whichever_leads(base, ours, theirs, names):
    sides = (base, ours, theirs)
    old, *new = (b"" if side is None else json.dumps({"id": "x", "bib_key": "x"} | side).encode() for side in sides)
    for order in (1, -1):
        pieces = join_versions("sources/x/source.json", old, *new[::order])
        records = [json.loads("\n".join(reading(pieces, side))) for side in (OURS, THEIRS)[::order]]
        assert ["".join([record["bib_key"], *record.get("aliases", [])]) for record in records] == names
        assert count_clashes(pieces) == (names[0] != names[1])


def test_a_source_that_both_added_and_one_renamed_keeps_one_text(corpus):
    def add(**fields):
        corpus.source("new", "A third text.\n", title="Mussels on ropes", **fields)
        corpus.commit_all("Add", "--no-verify")

    commands, said = clash(corpus, lambda at: (add(), rename_source(at, "new", "ch07")), lambda _: add(note="hello"))
    assert ("added it too" in said, "hello" in corpus.run("sh", "-c", commands[-1]).stdout) == (True, True)
    follow(corpus, commands, said)
    assert (corpus.git("ls-files", "sources/new"), corpus.record("ch07")["fulltext"]) == (
        "sources/new/source.json",
        "yes",
    )
