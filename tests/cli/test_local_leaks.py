"""A text that may not be shared reaches no commit in silence: not by a switch, a recovery, a merge or an undo."""

import json
import os
import shutil
import subprocess

import pytest
from harness import LITGIT

from litgit.checks.targets import check_corpus
from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.creating import init_corpus
from litgit.corpus.writes.finishing import finish_commits
from litgit.editing.merge.merging import merge_sources
from litgit.editing.removing import remove_sources
from litgit.editing.renaming import rename_source
from litgit.editing.undo.undoing import undo_last
from litgit.errors import LitgitError
from litgit.git import committing
from litgit.importing.importer import import_files
from litgit.importing.options import ImportOptions
from litgit.knowledge.preparing import prepare_corpus
from litgit.review.reviewing import review_change
from litgit.sharing.moving import keep_local, share_texts

SECRET = "lag of the tide"
BODY = f"The {SECRET} grows with the depth of every basin.\nFriction delays the inflow by an hour in shallow sounds."
BIB = "@article{holm98, title={Tides of the North}, author={Holm, Karin}, year=1998%s}"


def at(place):
    return Corpus(place.path)


def imported(place, *paths, **options):
    return import_files(at(place), paths, ImportOptions(jobs=1, **options)).items


def is_in_history(place):
    return SECRET in place.git("log", "--all", "--patch")


def is_staged(place):
    return bool(place.git("grep", "--cached", SECRET, status=None))


def leaks(place, **options):
    return [problem.path for problem in check_corpus(at(place), only=["files-ignored"], **options).problems]


def reviewed(place, base, head="HEAD"):
    found = (new.problem for new in review_change(at(place), base, head).problems)
    return [problem.path for problem in found if problem.code == "files-ignored"]


def settle(place, **settings):
    place.write("litgit.json", json.dumps({"format_version": 1, **settings}))
    place.commit_all("Settings")


def fork(place):
    """Makes the branches `a` and `b`, and goes to the first."""
    place.git("branch", "b")
    place.git("switch", "--quiet", "--create", "a")


@pytest.fixture
def shelf(corpus):
    corpus.git("config", "core.hooksPath", os.devnull)
    return corpus


@pytest.fixture
def paper(inbox):
    return inbox.paper(body=BODY)


@pytest.mark.parametrize("way", ["import", "keep", "by hand"])
def test_local_texts_and_originals_stay_ignored_where_the_corpus_is_gone(project, paper, way):
    project.git("config", "core.hooksPath", os.devnull)
    project.git("commit", "--allow-empty", "-m", "Before")
    project.git("branch", "before")
    corpus = init_corpus(project / "lit").corpus
    (item,) = import_files(corpus, [paper], ImportOptions(jobs=1, copy=True, local=way == "import")).items
    if way == "keep":
        keep_local(corpus, [item.id])
    elif way == "by hand":
        project.write(f"lit/local/{item.id}.md", BODY)
        finish_commits(corpus)
    project.git("switch", "--quiet", "before")
    assert SECRET in project.read(f"lit/local/{item.id}.md")
    assert SECRET in project.read(f"lit/pdfs/{item.id}.md")
    assert [line for line in project.changes() if "lit/" in line] == []


def test_originals_can_still_be_committed(shelf, paper):
    (item,) = imported(shelf, paper, copy=True)
    shelf.write(".gitignore", shelf.read(".gitignore").replace("/pdfs/\n", ""))
    finish_commits(at(shelf), everything=True)
    assert shelf.changes() == [f"?? pdfs/{item.id}.md"]


def interrupted(place, paths, monkeypatch):
    """Ctrl-C once the files are staged, with no chance to tidy the index."""

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(committing, "staged_changes", stop)
        with pytest.raises(KeyboardInterrupt):
            imported(place, *paths)
    assert is_staged(place)


@pytest.mark.parametrize("asked", ["keep", "import", "attachment", "setting"])
@pytest.mark.parametrize("how", ["no commit", "interrupted"])
def test_a_text_in_no_commit_becomes_local_without_one(shelf, inbox, paper, monkeypatch, how, asked):
    given = inbox.write("refs.bib", BIB % ", file={tides.md}") if asked == "attachment" else paper
    interrupted(shelf, [given], monkeypatch) if how == "interrupted" else imported(shelf, given, commit=False)
    (source,) = os.listdir(shelf / "sources")
    if asked == "setting":
        shelf.write("litgit.json", '{"format_version": 1, "local_texts": true}')
        shelf.git("commit", "-m", "Settings", "litgit.json")
    options = {"jobs": 1, "local": asked != "setting"}
    planned, done = (
        keep_local(at(shelf), [source], dry_run=dry_run)
        if asked == "keep"
        else import_files(at(shelf), [given], ImportOptions(dry_run=dry_run, **options))
        for dry_run in (True, False)
    )
    assert planned.items == done.items
    assert [item.status for item in done.items] == ["local" if asked == "keep" else "updated"]
    assert "is committed" not in (done.items[0].reason or "")
    assert (shelf.record(source)["fulltext"], SECRET in shelf.read(f"local/{source}.md")) == ("local", True)
    assert (is_in_history(shelf), shelf.changes(), done.outcome.pending) == (False, [], [])


def test_keeping_one_text_of_an_interrupted_import_commits_no_other(shelf, inbox, paper, monkeypatch):
    interrupted(shelf, [paper, inbox.paper("ek.md", "Currents", "Ek, Per", body=f"On the {SECRET}.")], monkeypatch)
    first, second = sorted(os.listdir(shelf / "sources"))
    assert len(keep_local(at(shelf), [first]).outcome.pending) == 1
    assert keep_local(at(shelf), [second]).outcome.pending == []
    assert (is_in_history(shelf), shelf.changes()) == (False, [])


def test_a_text_that_becomes_local_is_not_left_staged(shelf, paper, monkeypatch):
    interrupted(shelf, [paper], monkeypatch)
    (item,) = imported(shelf, paper, local=True, commit=False)
    assert shelf.git("ls-files", f"sources/{item.id}/text.md") == ""
    finish_commits(at(shelf))
    assert (is_in_history(shelf), shelf.changes()) == (False, [])


@pytest.mark.parametrize("wish", ["stub", "setting"])
@pytest.mark.parametrize(("ours", "theirs"), ["ab", "ba"])
def test_a_merge_does_not_defeat_the_wish_for_local_texts(shelf, inbox, paper, wish, ours, theirs):
    (stub,) = imported(shelf, inbox.write("refs.bib", BIB % ""))
    fork(shelf)
    imported(shelf, inbox.paper("ek.md", "Shared Before", "Ek, Per"))
    keep_local(at(shelf), [stub.id]) if wish == "stub" else settle(shelf, local_texts=True)
    shelf.git("switch", "--quiet", "b")
    imported(shelf, paper)
    text = f"sources/{stub.id}/text.md"
    if wish == "stub":  # a review merges without litgit's driver
        assert review_change(at(shelf), "a", "b").conflicts == [f"sources/{stub.id}/source.json"]
    else:
        assert set(reviewed(shelf, "a", "b")) == {text}
    shelf.git("switch", "--quiet", ours)
    shelf.git("config", "--unset", "core.hooksPath")
    assert f"{text}:1: files-ignored" in shelf.refused("merge", "--no-edit", theirs)
    assert leaks(shelf, staged=True) == [text]
    unchecked = shelf.git("commit-tree", "-p", ours, "-p", theirs, "-m", "Merge", shelf.git("write-tree"))
    assert reviewed(shelf, "a", unchecked) == leaks(shelf, at=unchecked) == [text]
    assert keep_local(at(shelf), [stub.id]).outcome.failure is None
    shelf.git("commit", "--no-edit")
    assert shelf.changes() == []
    assert (is_staged(shelf), shelf.record(stub.id)["fulltext"]) == (False, "local")


def test_a_text_that_is_shared_on_purpose_passes(shelf, inbox, paper):
    fork(shelf)
    (unmarked,) = imported(shelf, inbox.paper("ek.md", "Currents", "Ek, Per"))
    settle(shelf, local_texts=True)
    (item,) = imported(shelf, paper)
    share_texts(at(shelf), [item.id])
    assert leaks(shelf, at="HEAD") == []
    rename_source(at(shelf), item.id, "holm")
    shelf.git("switch", "--quiet", "b")
    settle(shelf, local_texts=True)
    assert reviewed(shelf, "b", "a") == [f"sources/{unmarked.id}/text.md"]
    shelf.git("switch", "--quiet", "a")
    share_texts(at(shelf), [unmarked.id])
    assert reviewed(shelf, "b", "a") == []


@pytest.mark.parametrize("was_shared_on_purpose", [False, True])
@pytest.mark.parametrize(("ours", "theirs"), ["ab", "ba"])
def test_a_renamed_text_is_not_shared_again_by_a_resolution(shelf, paper, ours, theirs, was_shared_on_purpose):
    (item,) = imported(shelf, paper)
    share_texts(at(shelf), [item.id] if was_shared_on_purpose else None)
    fork(shelf)
    keep_local(at(shelf), [item.id])
    shelf.git("switch", "--quiet", "b")
    rename_source(at(shelf), item.id, "holm")
    shelf.git("switch", "--quiet", ours)
    shelf.git("merge", "--no-commit", theirs, status=None)
    shelf.git("checkout", "b", "--", "sources")
    assert leaks(shelf, staged=True) == ["sources/holm/text.md"]


def test_a_copy_of_a_local_text_is_reported(shelf, paper):
    (item,) = imported(shelf, paper, local=True)
    shelf.source("copy", shelf.read(f"local/{item.id}.md"), original=shelf.record(item.id)["original"])
    assert leaks(shelf) == ["sources/copy/text.md"]


@pytest.mark.parametrize("undone", ["keep", "remove"])
def test_an_undo_that_shares_a_text_says_so(shelf, paper, undone):
    (item,) = imported(shelf, paper)
    settle(shelf, local_texts=True)
    (keep_local if undone == "keep" else remove_sources)(at(shelf), [item.id])
    assert f"This commits the text of {item.id} again" in undo_last(at(shelf)).outcome.warnings[0]
    assert (is_staged(shelf), leaks(shelf, at="HEAD")) == (True, [])
    assert undo_last(at(shelf)).gone == [item.id]


@pytest.mark.parametrize("survivor", ["local", "stub"])
def test_merging_into_a_local_source_takes_no_piece_of_a_text(shelf, inbox, paper, survivor):
    (shared,) = imported(shelf, paper)
    prepare_corpus(at(shelf))
    assert SECRET in shelf.record(shared.id)["summary"]
    assert SECRET in shelf.read(f"sources/{shared.id}/route.md")
    (local,) = imported(shelf, inbox.paper("other.md", "Northern Tides", body=f"{BODY}\nMore."), local=True)
    shelf.source("stub", abstract="What a catalogue says.")
    shelf.commit_all()
    keep, *others = [local.id, shared.id] if survivor == "local" else ["stub", local.id, shared.id]
    merge_sources(at(shelf), keep, others)
    assert (is_staged(shelf), shelf.changes(), leaks(shelf)) == (False, [], [])
    assert (shelf / f"sources/{keep}/route.md").exists() == (survivor == "stub")


def test_merging_does_not_overrule_a_stub_that_is_to_stay_local(shelf, paper):
    (item,) = imported(shelf, paper)
    shelf.source("stub", keep_local=True)
    shelf.commit_all()
    with pytest.raises(LitgitError, match=f"litgit local keep {item.id}"):
        merge_sources(at(shelf), item.id, ["stub"])


@pytest.mark.parametrize("piece", ["route.md", "source.json"])
def test_a_piece_that_comes_back_is_reported_and_taken_out(shelf, paper, piece):
    (item,) = imported(shelf, paper)
    prepare_corpus(at(shelf))
    record, route = shelf.record(item.id), shelf.read(f"sources/{item.id}/route.md")
    keep_local(at(shelf), [item.id])
    if piece == "route.md":
        shelf.write(f"sources/{item.id}/route.md", route)
    else:
        shelf.edit(item.id, summary=record["summary"], proposed=record["proposed"])
    shelf.commit_all()
    assert leaks(shelf) == leaks(shelf, at="HEAD") == [f"sources/{item.id}/{piece}"]
    assert [kept.status for kept in keep_local(at(shelf), None).items] == ["local"]
    assert (is_staged(shelf), leaks(shelf), shelf.changes()) == (False, [], [])
    assert keep_local(at(shelf), [item.id]).items[0].status == "unchanged"


@pytest.mark.parametrize("names", [("holm", "ek"), ("ek", "holm")])
def test_merging_in_a_sparse_checkout_names_the_remedy(shelf, names):
    shelf.source("holm", "One text.\n")
    shelf.source("ek", "Another text.\n")
    shelf.commit_all()
    shelf.git("sparse-checkout", "set", "--no-cone", "/*", "!/sources/holm/text.md")
    with pytest.raises(LitgitError, match="git sparse-checkout add"):
        merge_sources(at(shelf), names[0], names[1:], dry_run=True)


def test_recovery_says_where_the_framework_left_the_edits(corpus, paper, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    # Ends the process group that is started below, once.
    corpus.write("die.sh", "test -e .git/died || { touch .git/died; kill -9 0; }\n")
    hook = {"id": "die", "name": "die", "entry": "sh die.sh", "language": "system", "always_run": True}
    corpus.write(".pre-commit-config.yaml", json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}))
    corpus.write("draft.txt", "Old.\n")
    corpus.commit_all("Hooks", "--no-verify")
    corpus.run(shutil.which("pre-commit"), "install")
    corpus.write("draft.txt", "An afternoon's work.\n")
    killed = subprocess.run([*LITGIT, "import", paper], cwd=corpus, start_new_session=True, capture_output=True)
    assert (killed.returncode, corpus.read("draft.txt")) == (-9, "Old.\n")
    (patch,) = (tmp_path / "home").glob("patch*")
    assert f"git apply {patch}" in " ".join(finish_commits(at(corpus)).warnings)
    corpus.git("apply", patch)
    assert corpus.read("draft.txt") == "An afternoon's work.\n"
    assert finish_commits(at(corpus)).warnings == []
