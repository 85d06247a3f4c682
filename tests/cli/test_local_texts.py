"""Texts that no commit holds: keeping them, correcting them, and getting them on a colleague's machine."""

import hashlib
import json
import os

import pytest
from harness import Place, draw_pdf

from litgit.claims.verifying.job import verify_quotes
from litgit.convert.document import ReadOptions
from litgit.corpus.corpus import Corpus
from litgit.corpus.reading import SourceText
from litgit.corpus.record import Record
from litgit.editing.removing import remove_sources
from litgit.editing.renaming import rename_source
from litgit.editing.undo.undoing import undo_last
from litgit.errors import LitgitError
from litgit.importing.importer import import_files
from litgit.importing.local.records import recorded_reading
from litgit.importing.options import ImportOptions
from litgit.importing.originals.reconverting import ConvertOptions, convert_sources
from litgit.knowledge.preparing import prepare_corpus
from litgit.search.phrases.finder import Finder
from litgit.sharing.listing import list_local_texts
from litgit.sharing.moving import keep_local, share_texts
from litgit.sharing.recording import record_texts
from litgit.sharing.restoring import RestoreOptions, restore_texts
from litgit.status import corpus_status

SECRET = "The lag of the tide grows with the depth of every basin."
BODY = f"{SECRET}\nFriction delays the inflow by an hour or more in the shallow sounds of the coast."
BIB = "@article{holm98, title={Tides of the North}, author={Holm, Karin}, year=1998%s}"


def at(place):
    return Corpus(place.path)


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def imported(place, *paths, **options):
    return import_files(at(place), paths, ImportOptions(jobs=1, **options)).items


def converted(place, source, **options):
    (item,) = convert_sources(at(place), [source], ConvertOptions(jobs=1, **options)).items
    return item


def restored(place, **options):
    (item,) = restore_texts(at(place), None, RestoreOptions(jobs=1, **options)).items
    return item


def states(place):
    return [text.state for text in list_local_texts(at(place)).texts]


def is_in_git(place, words="lag of the tide"):
    return words in place.git("cat-file", "--batch-all-objects", "--batch")


def set_local(place, is_local=True):
    place.write("litgit.json", json.dumps({"format_version": 1, "local_texts": is_local}))
    place.commit_all("Settings", "--no-verify")


def clone(place, name="colleague"):
    place.git("clone", "--quiet", place.path, place.path.parent / name)
    return Place(place.path.parent / name)


def cite(place, source, line, words=SECRET):
    head = "| source | location | quote | verdict | rationale |\n| --- | --- | --- | --- | --- |\n"
    place.write(
        "findings/lag.md", f'# Lag\n\n## Hits\n\n{head}| {source} | {source}:L{line} | "{words}" | weaker | So. |\n'
    )
    place.commit_all("Cite", "--no-verify")


@pytest.fixture
def shelf(corpus):
    """The hook has tests of its own, and would double the time of these."""
    corpus.git("config", "core.hooksPath", os.devnull)
    return corpus


@pytest.fixture
def holm(shelf, inbox):
    """The id of a source with a local text, in a corpus that shares its other texts."""
    set_local(shelf)
    (item,) = imported(shelf, inbox.paper(body=BODY))
    set_local(shelf, False)
    return item.id


def test_a_local_corpus_commits_the_hash_and_no_word_of_the_text(corpus, inbox):
    set_local(corpus)
    source = corpus.add(inbox.paper(body=BODY))
    record, text = corpus.record(source), corpus.read(f"local/{source}.md")
    assert (record["fulltext"], record["text_sha256"], SECRET in text) == ("local", sha256(text), True)
    assert (corpus.committed_paths(), corpus.changes()) == ([f"sources/{source}/source.json"], [])
    prepare_corpus(at(corpus))
    assert not is_in_git(corpus)
    assert [hit["id"] for hit in corpus.ask("find", "lag of the tide")["hits"]] == [source]
    assert "Local, and so not committed: 1 text; 0 absent here" in corpus.litgit("status").stdout


@pytest.mark.parametrize("route", ["attachment", "stub, then file", "marked stub", "converted stub", "changed file"])
def test_no_route_commits_the_text(shelf, inbox, route):
    paper, is_marked = inbox.paper(body=BODY), route in ("marked stub", "converted stub")
    set_local(shelf, not is_marked)
    if route == "changed file":
        (item,) = imported(shelf, inbox.paper(body="An earlier draft of it."))
        set_local(shelf, False)
        inbox.paper(body=BODY)
    else:
        attachment = ", file={tides.md}" * (route == "attachment")
        (item,) = imported(shelf, inbox.write("refs.bib", BIB % attachment), local=is_marked)
    if route == "converted stub":
        assert converted(shelf, item.id, outside_file=paper).status == "updated"
    elif route != "attachment":
        assert [one.status for one in imported(shelf, paper)] == ["updated"]
    assert SECRET in shelf.read(f"local/{item.id}.md")
    assert (states(shelf), shelf.changes(), is_in_git(shelf)) == (["here"], [], False)
    assert "keep_local" not in shelf.record(item.id)


def test_another_copy_of_a_local_work_is_never_committed(shelf, inbox, holm):
    stamped = inbox.paper("stamped.md", body=f"{BODY}\nDownloaded on a Tuesday.")
    assert [(item.status, item.id) for item in imported(shelf, stamped)] == [("unchanged", holm)]
    (second,) = imported(shelf, stamped, overrides={"title": "A Second Copy"})
    assert (second.status, shelf.record(second.id)["fulltext"], is_in_git(shelf)) == ("added", "local", False)


def test_a_removed_local_source_comes_back_local(shelf, inbox, holm):
    remove_sources(at(shelf), [holm])
    assert imported(shelf, inbox / "tides.md", restore=True)[0].status == "added"
    assert (states(shelf), is_in_git(shelf)) == (["here"], False)


@pytest.mark.parametrize("fault", ["not ignored", "tracked", "link"])
def test_nothing_is_written_where_git_would_take_it(shelf, inbox, fault):
    (item,) = imported(shelf, inbox.paper(body=BODY))
    if fault == "not ignored":
        shelf.write(".gitignore", "/pdfs/\n")
    elif fault == "link":
        (shelf / "local").symlink_to(inbox.path)
    else:
        shelf.git("add", "--force", shelf.write(f"local/{item.id}.md", "Old\n"))
    set_local(shelf)
    with pytest.raises(
        LitgitError, match={"not ignored": "does not ignore", "tracked": "tracks", "link": "link"}[fault]
    ):
        keep_local(at(shelf), [item.id])
    if fault != "tracked":
        with pytest.raises(LitgitError, match="local"):
            imported(shelf, inbox.paper("other.md", "Other"))
    assert (shelf.changes(), shelf.subjects()[0]) == ([], "Settings")


def test_keeping_a_committed_text_tells_of_history_and_pushes(shelf, inbox, tmp_path):
    (old,) = imported(shelf, inbox.paper(body=BODY))
    prepare_corpus(at(shelf))
    shelf.git("init", "--quiet", "--bare", tmp_path / "hub")
    shelf.git("remote", "add", "hub", tmp_path / "hub")
    shelf.git("push", "--quiet", "hub", "HEAD")
    rename_source(at(shelf), old.id, "holm")
    (new,) = imported(shelf, inbox.paper("ek.md", "Currents"))
    assert "name some sources" in shelf.litgit("local", "keep", status=2).stderr
    planned = shelf.ask("local", "keep", "--all", "--dry-run")
    assert (shelf.changes(), (shelf / "local").exists()) == ([], False)
    told = {item["id"]: (item["in_history"], item["pushed_to"]) for item in planned["items"]}
    assert told == {"holm": (True, ["hub"]), new.id: (True, [])}
    said = shelf.litgit("local", "keep", "--all").stderr
    assert "The text of holm stays in git's history, and has been pushed to hub" in said
    assert f"The text of {new.id} stays in git's history, and as far as this clone knows has not been pushed" in said
    assert shelf.git("grep", "lag of the tide", "HEAD", status=1) == ""
    assert (states(shelf), shelf.changes()) == (["here", "here"], [])
    shelf.litgit("local", "share", "holm")
    assert (SECRET in shelf.git("show", "HEAD:sources/holm/text.md"), states(shelf)) == (True, ["here"])


def test_a_text_that_waits_for_its_commit_can_still_be_kept_out_of_history(shelf, inbox):
    (item,) = imported(shelf, inbox.paper(body=BODY), commit=False)
    (kept,) = keep_local(at(shelf), [item.id]).items
    shelf.litgit("commit")
    assert (kept.in_history, is_in_git(shelf), shelf.changes(), states(shelf)) == (False, False, [], ["here"])


def test_a_pull_or_an_older_commit_destroys_no_local_text(shelf, inbox):
    (item,) = imported(shelf, inbox.paper(body=BODY))
    colleague = clone(shelf)
    keep_local(at(shelf), None)
    shelf.git("checkout", "--quiet", "HEAD~")
    shelf.git("checkout", "--quiet", "-")
    colleague.git("pull", "--quiet")
    assert (states(shelf), states(colleague)) == (["here"], ["absent"])
    assert restored(colleague).reason == "taken from git's history"
    rename_source(at(shelf), item.id, "holm")
    colleague.git("pull", "--quiet")
    assert (states(shelf), states(colleague)) == (["here"], ["here"])
    shelf.git("checkout", "--quiet", "HEAD~")
    assert (restored(shelf).reason, states(shelf)) == ("copied from local/holm.md", ["here"])


def test_an_absent_text_is_unchecked_everywhere(shelf, holm):
    cite(shelf, holm, 7)
    colleague = clone(shelf)
    colleague.write("paper.md", f'As Holm says, "{SECRET}" [@{holm}].\n')
    for words, status in (
        (("find", "lag"), 1),
        (("search", "lag"), 1),
        (("verify",), 1),
        (("cite", "paper.md"), None),
        (("read", holm), 2),
        (("show", holm), 0),
        (("local",), 1),
    ):
        done = colleague.litgit(*words, status=status)
        assert "not on this machine; `litgit local restore`" in done.stdout + done.stderr, words
    assert [verdict.check.status for verdict in verify_quotes(at(colleague)).quotes] == ["unchecked"]
    status = corpus_status(at(colleague))
    assert (status.local, status.local_absent, status.local_differing) == (1, 1, 0)
    assert share_texts(at(colleague), None).items[0].status == "failed"


@pytest.mark.parametrize("way", ["import", "resaved", "convert", "restore"])
def test_a_colleague_makes_the_text_from_their_own_copy_and_commits_nothing(shelf, inbox, holm, way):
    colleague = clone(shelf)
    assert "litgit relink" in restored(colleague).reason
    if way == "import":
        assert colleague.ask("import", inbox / "tides.md")["items"][0]["status"] == "updated"
    elif way == "resaved":
        copy = inbox.write("copy.md", inbox.read("tides.md").replace("\n", "\r\n"))
        assert [(item.status, item.id) for item in imported(colleague, copy)] == [("updated", holm)]
    else:
        assert "`litgit local restore` can now make 1" in colleague.litgit("relink", inbox).stdout
        assert (converted(colleague, holm) if way == "convert" else restored(colleague)).status == "restored"
    assert colleague.read(f"local/{holm}.md") == shelf.read(f"local/{holm}.md")
    assert (colleague.subjects(), colleague.changes()) == (shelf.subjects(), [])


def test_the_recorded_options_are_used_again(shelf, inbox):
    set_local(shelf)
    (item,) = imported(shelf, draw_pdf(inbox / "a.pdf", [BODY]))
    shelf.write(f"local/{item.id}.md", "Another text.\n")
    record_texts(at(shelf), [item.id])
    converted(shelf, item.id, reading=ReadOptions(engine="pdfminer"), force=True)
    made = shelf.record(item.id)["conversion"]
    assert made["options"] == {"engine": "pdfminer"}
    # Both engines read so plain a page alike. Only a mismatch makes litgit say whether another one ran.
    shelf.edit(item.id, text_sha256="0" * 64)
    assert "was made by" not in restored(shelf, force=True).reason
    shelf.edit(item.id, conversion={**made, "options": {}})
    assert "was made by pdfminer" in restored(shelf, force=True).reason


def test_a_strangers_options_reach_no_program():
    hostile = {"conversion": {"options": {"ocr": "x", "engine": 3, "languages": "--tessdata-dir /"}}}
    assert recorded_reading(Record(hostile), ReadOptions()) == ReadOptions()


def test_a_changed_original_replaces_neither_a_correction_nor_a_text_that_is_not_here(shelf, inbox, holm):
    shelf.write(f"local/{holm}.md", corrected := shelf.read(f"local/{holm}.md") + "A correction.\n")
    paper = inbox.paper(body=f"{BODY}\nMore.")
    assert "perhaps with corrections" in imported(shelf, paper, prefer="theirs")[0].reason
    record_texts(at(shelf), [holm])
    assert "edited by hand" in imported(shelf, paper)[0].reason
    assert shelf.read(f"local/{holm}.md") == corrected
    (shelf / f"local/{holm}.md").unlink()
    assert "does not give its recorded local text" in imported(shelf, paper)[0].reason
    assert shelf.record(holm)["text_sha256"] == sha256(corrected)


def test_a_copy_that_gives_other_bytes_changes_the_hash_only_when_told_to(shelf, inbox, holm):
    cite(shelf, holm, 7)
    colleague, recorded = clone(shelf), shelf.record(holm)
    stamped = inbox.paper("stamped.md", body=f"Downloaded on a Tuesday.\n{BODY}")
    (item,) = imported(colleague, stamped)
    assert (item.status, item.id, "another copy or version" in item.reason) == ("failed", holm, True)
    kept = converted(colleague, holm, outside_file=stamped)
    assert (kept.status, "no quote would fail" in kept.reason) == ("kept", True)
    assert (colleague.record(holm), states(colleague), colleague.changes()) == (recorded, ["absent"], [])
    assert converted(colleague, holm, outside_file=stamped, force=True).status == "updated"
    assert colleague.committed_paths() == ["findings/lag.md", f"sources/{holm}/source.json"]
    assert verify_quotes(at(colleague)).all_verified
    assert not is_in_git(colleague, "Friction delays")


def test_another_converter_is_named_as_the_cause(shelf, holm):
    made = {"converter": "an older one", "text_sha256": "0" * 64}
    shelf.edit(holm, text_sha256="0" * 64, conversion=made)
    (shelf / f"local/{holm}.md").unlink()
    item = restored(shelf)
    assert (item.status, "was made by an older one" in item.reason, states(shelf)) == ("differs", True, ["absent"])


def test_a_correction_is_never_overwritten_and_can_be_recorded(shelf, holm):
    cite(shelf, holm, 7)
    path = f"local/{holm}.md"
    corrected = "A new first line.\n" + shelf.read(path)
    shelf.write(path, corrected.replace("depth", "width"))
    assert "1 quote would not verify" in record_texts(at(shelf), [holm]).items[0].reason
    shelf.write(path, corrected)
    assert (states(shelf), restored(shelf).status, converted(shelf, holm).status) == (["differs"], "failed", "kept")
    with pytest.raises(LitgitError, match="litgit local record"):
        SourceText(at(shelf), holm)
    assert shelf.ask("local", "record", holm)["items"][0]["status"] == "recorded"
    assert (shelf.record(holm)["text_sha256"], shelf.changes()) == (sha256(corrected), [])
    assert verify_quotes(at(shelf)).all_verified
    assert "corrections by hand" in converted(shelf, holm).reason
    assert converted(shelf, holm, force=True).status == "updated"
    assert shelf.read(f"local/earlier/{sha256(corrected)}.md") == corrected
    undo_last(at(shelf))
    assert verify_quotes(at(shelf)).all_verified


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_text_that_an_editor_saved_again_is_still_the_recorded_one(shelf, holm, encoding):
    text = shelf.read(f"local/{holm}.md")
    shelf.write(f"local/{holm}.md", text.replace("\n", "\r\n").encode(encoding))
    assert states(shelf) == ["here"]
    share_texts(at(shelf), [holm])
    assert shelf.read(f"sources/{holm}/text.md") == text


def test_merge_remove_and_undo_keep_a_local_text(shelf, holm):
    shelf.source("stub", title="Tides of the North", year=1998)
    shelf.commit_all()
    shelf.litgit("merge", "stub", holm, "--yes")
    assert [(text.id, text.path) for text in list_local_texts(at(shelf)).texts] == [("stub", "local/stub.md")]
    remove_sources(at(shelf), ["stub"])
    undo_last(at(shelf))
    undo_last(at(shelf))
    assert [(text.id, text.path) for text in list_local_texts(at(shelf)).texts] == [(holm, f"local/{holm}.md")]
    assert not is_in_git(shelf)


def test_among_many_texts_an_edit_is_seen_despite_the_cache(shelf):
    for number in range(40):
        shelf.source(f"s{number:02}", fulltext="local", text_sha256=sha256(f"Tide {number}.\n"))
        shelf.write(f"local/s{number:02}.md", f"Tide {number}.\n")
    assert len(Finder(at(shelf)).find(["tide"]).counts) == 40
    assert (shelf / ".litgit/local-texts.json").exists()
    shelf.write("local/s39.md", "Tide 93.\n")
    assert states(shelf) == ["here"] * 39 + ["differs"]
