import os

import pytest
from harness import on_a_terminal

from litgit.corpus.corpus import open_corpus
from litgit.editing.drafts import finish_draft, open_draft
from litgit.editing.records import FieldEdit, edit_source
from litgit.errors import LitgitError

RECORD = "sources/holm/source.json"


@pytest.fixture
def lit(corpus):
    corpus.source("holm", bib_key="Holm98", year=1998, date="1998-04", project_tags=["a", "b"], shelf={"row": 3})
    corpus.source("ek", bib_key="Ek01")
    corpus.source("gone", bib_key="Gone", removed="off topic")
    corpus.commit_all("Add", "--no-verify")
    return corpus


def edit(place, *edits, **options):
    return edit_source(open_corpus(place.path), "holm", [FieldEdit(*one) for one in edits], **options)


def editor(place, script):
    return {"EDITOR": str(place.write(".git/editor", f"#!/bin/sh\n{script}\n", executable=True)), "VISUAL": ""}


def test_set_makes_one_commit_and_leaves_other_work_alone(lit):
    lit.git("add", lit.write("index/TRAPS.md", "Staged\n"))
    lit.edit("ek", year=1)
    before = lit.changes()
    answer = lit.ask("edit", "Holm98", "--set", "year=1999", "--add", "tag=c", "--drop", "tags=a", "--set", "key=H:99")
    assert answer["fields"]["year"] == {"before": 1998, "after": 1999}
    record = lit.record("holm")
    assert (record["project_tags"], record["aliases"], record["shelf"]) == (["b", "c"], ["Holm98"], {"row": 3})
    assert "date" not in record
    assert (lit.committed_paths(), lit.changes()) == ([RECORD], before)
    assert lit.git("log", "-1", "--format=%(trailers:key=Litgit,valueonly)") == "edit"


def test_values_are_read_as_people_type_them(lit):
    edit(
        lit,
        ("set", "author", "Karin Holm and Bo van Ek; {World Tide Office}; Li, Wei et al."),
        ("set", "DOI", "https://doi.org/10.5555/ABC"),
        ("set", "parent", "Ek01"),
        ("set", "volume", "12"),
        ("set", "keywords", "tides, lag"),
        ("set", "date", "3 May 2001"),
        ("set", "type", "incollection"),
        ("set", "shelf.row", "4"),
        ("set", "title", "1984"),
        ("unset", "tags"),
    )
    assert lit.record("holm") == {
        "id": "holm",
        "bib_key": "Holm98",
        "title": "1984",
        "more_authors": True,
        "fulltext": "no",
        "authors": ["Holm, Karin", "van Ek, Bo", "{World Tide Office}", "Li, Wei"],
        "year": 2001,
        "date": "2001-05-03",
        "doi": "10.5555/abc",
        "parent_doc": "ek",
        "volume": "12",
        "doc_type": "chapter",
        "entry_type": "incollection",
        "keywords": ["tides", "lag"],
        "shelf": {"row": 4},
    }


@pytest.mark.parametrize(
    ("one", "cause"),
    [
        (("set", "year", "soon"), "year is"),
        (("set", "doi", "none"), "bare DOI"),
        (("set", "titel", "x"), "Did you mean title"),
        (("set", "key", "Ek01"), "belongs to ek"),
        (("set", "key", "gone"), "was removed"),
        (("set", "key", "two words"), "cannot be a citation key"),
        (("set", "id", "other"), "litgit rename"),
        (("set", "parent_doc", "nowhere"), "must name a source"),
        (("set", "parent_doc", "holm"), "dangling-parent"),
        (("set", "fulltext", "yes"), "dangling-text"),
        (("unset", "title"), "title is missing"),
        (("add", "year", "1"), "not a list"),
    ],
)
def test_a_bad_edit_changes_nothing(lit, one, cause):
    with pytest.raises(LitgitError, match=cause):
        edit(lit, one)
    assert (lit.changes(), lit.subjects()[0]) == ([], "Add")


def test_no_change_and_a_dry_run_make_no_commit(lit):
    assert edit(lit, ("set", "year", "1998"), ("add", "tag", "a")).plan.changes == []
    assert edit(lit, ("set", "titel", "x"), force=True, dry_run=True).fields == {"titel": (None, "x")}
    assert (lit.changes(), lit.subjects()[0]) == ([], "Add")


def test_edits_by_hand_are_not_swept_in(lit):
    lit.edit("holm", note="mine")
    with pytest.raises(LitgitError, match="not committed"):
        edit(lit, ("set", "year", "1999"))
    assert lit.record("holm")["year"] == 1998


def test_an_invalid_edit_is_kept_and_can_be_resumed(lit):
    said = lit.litgit("edit", "holm", env=editor(lit, 'sed -i "s/A Title/Tides/; s/1998,/1998/" "$1"'), status=2).stderr
    assert "not valid JSON" in said
    assert "Tides" in lit.read(said.partition("kept in ")[2].partition("\n")[0])
    assert lit.changes() == []
    lit.litgit("edit", "holm", "--resume", env=editor(lit, 'sed -i "s/1998$/1998,/" "$1"'))
    assert (lit.record("holm")["title"], os.listdir(lit / ".litgit/drafts")) == ("Tides", [])


def test_on_a_terminal_an_invalid_edit_is_opened_again(lit, monkeypatch):
    for name, value in editor(lit, 'sed -i "s/Ek01/Tidal/; s/Holm98/Ek01/" "$1"').items():
        monkeypatch.setenv(name, value)
    status, _, shown = on_a_terminal(lit, ["edit", "holm"], "\n")
    assert (status, "belongs to ek" in shown) == (0, True)
    assert (lit.record("holm")["bib_key"], lit.record("holm")["aliases"]) == ("Tidal", ["Holm98"])


def test_a_record_that_changed_while_the_editor_was_open_is_not_overwritten(lit):
    draft = open_draft(open_corpus(lit.path), "holm")
    draft.file.write_bytes(draft.base.replace(b"A Title", b"Mine"))
    edit(lit, ("set", "volume", "2"))
    with pytest.raises(LitgitError, match="changed while"):
        finish_draft(open_corpus(lit.path), draft)
    assert (lit.record("holm")["title"], draft.is_changed) == ("A Title", True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_copy_may_be_saved_as_windows_saves_it(lit, encoding):
    draft = open_draft(open_corpus(lit.path), "holm")
    draft.file.write_bytes(draft.base.decode().replace("A Title", "Marées").replace("\n", "\r\n").encode(encoding))
    assert finish_draft(open_corpus(lit.path), draft, dry_run=True).fields == {"title": ("A Title", "Marées")}


def test_notes(lit):
    lit.litgit("edit", "holm", "--notes", env=editor(lit, 'echo "Read it." > "$1"'))
    assert (lit.committed_paths(), lit.read("sources/holm/notes.md")) == (["sources/holm/notes.md"], "Read it.\n")


def test_mending_a_title_keeps_its_markup_and_tells_of_what_is_lost(lit):
    assert "read as LaTeX" in edit(lit, ("set", "title", r"Teh {G}aussian $x^{a/b}$ at 50%")).outcome.warnings[0]
    assert lit.record("holm")["title"] == "Teh Gaussian x^{a/b} at 50%"
    assert edit(lit, ("set", "title", "The Gaussian x^{a/b} at 50%")).outcome.warnings == []
    assert lit.record("holm")["latex"] == {"title": r"The {G}aussian $x^{a/b}$ at 50\%"}
    (warning,) = edit(lit, ("set", "title", "The Gaussian y at 50%")).outcome.warnings
    assert "lost the markup of $x^{a/b}$" in warning
    edit(lit, ("set", "title", "Tides"))
    assert "latex" not in lit.record("holm")


@pytest.mark.parametrize("title", ["From $5 to $10, or 50% off", "US$ 3 and US$ 4", "$5-$10 a_b", r"T_{cw} in C:\Data"])
def test_prices_and_scripts_are_no_latex(lit, title):
    assert edit(lit, ("set", "title", title)).outcome.warnings == []
    assert (lit.record("holm")["title"], "latex" in lit.record("holm")) == (title, False)


def test_more_editors_are_remembered(lit):
    edit(lit, ("set", "editor", "Ek, Bo et al."))
    assert lit.record("holm")["latex"] == {"editors": "Ek, Bo and others"}
