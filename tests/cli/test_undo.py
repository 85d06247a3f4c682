import glob
import os

import pytest
from harness import Place

from litgit.corpus.catalog import UNDONE
from litgit.corpus.corpus import open_corpus
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.sources import list_sources, show_source
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.editing.records import FieldEdit, edit_source
from litgit.editing.renaming import rename_source
from litgit.editing.undo.undoing import undo_last
from litgit.errors import LitgitError, NotFoundError
from litgit.importing.new_files import scan_folder


def undo(place, **options):
    return undo_last(open_corpus(place.path), **options)


def add(place, *ids, commit=True):
    record = {"title": "T", "authors": [], "fulltext": "no"}
    files = {f"sources/{id_}/source.json": dump_json({"id": id_, "bib_key": id_, **record}) for id_ in ids}
    with writing(open_corpus(place.path)) as writer:
        due = writer.apply(Plan([Change(f"import: {ids[0]}", files)]))
        writer.commit(due if commit else [])


def living_ids(place):
    return [source.id for source in list_sources(open_corpus(place.path)).sources]


def meaning(place, name):
    return show_source(open_corpus(place.path), name).source.id


def test_an_import_leaves_a_tombstone_and_can_be_repeated(corpus, inbox):
    source = corpus.add(inbox.paper())
    corpus.git("add", corpus.write("staged.txt", "x"))
    assert corpus.ask("undo")["gone"] == [source]
    assert (corpus.git("diff", "--name-only", "HEAD~2", "HEAD"), corpus.changes()) == (
        f"sources/{source}/source.json",
        ["A  staged.txt"],
    )
    assert (corpus.record(source)["removed"], glob.glob("*", root_dir=corpus / "pdfs")) == (UNDONE, [])
    assert "nothing to undo" in corpus.litgit("undo", status=1).stderr
    assert len(scan_folder(open_corpus(corpus.path), inbox.path).new) == 1
    assert corpus.add(inbox / "tides.md") == source
    assert corpus.git("diff", "HEAD~2", "HEAD") == ""
    assert undo(corpus).gone == [source]


def test_an_undone_entry_gets_its_id_and_key_again_and_keeps_them_from_no_other_work(corpus, inbox):
    first = inbox.write("a.bib", "@article{key, title={Tides of the North}, author={Holm, Karin}, year=1998}")
    other = inbox.write("b.bib", "@article{key, title={Glacier Melt}, author={Ek, Bo}, year=2005}")
    source = corpus.add(first)
    undo(corpus)
    assert (corpus.add(first), meaning(corpus, "key")) == (source, source)
    undo(corpus)
    assert corpus.add(other) == meaning(corpus, "key") != source


def test_every_name_works_on_while_one_undo_follows_another(corpus):
    add(corpus, "holm")
    edit_source(open_corpus(corpus.path), "holm", [FieldEdit("set", "year", "1998")])
    edit_source(open_corpus(corpus.path), "holm", [FieldEdit("set", "key", "Holm:98")])
    rename_source(open_corpus(corpus.path), "holm", "ek", change_id=True, change_key=True)
    for subject in ("rename: holm to ek", "edit: holm (bib_key, aliases)", "edit: holm (year)"):
        report = undo(corpus)
        assert (report.subject, report.outcome.failure, corpus.changes()) == (subject, None, [])
        assert [meaning(corpus, name) for name in ("holm", "Holm:98", "ek")] == ["holm"] * 3
    assert (corpus.record("holm")["bib_key"], corpus.record("holm").get("year")) == ("holm", None)
    assert (undo(corpus).gone, living_ids(corpus)) == (["holm"], [])
    assert sorted(os.listdir(corpus / "sources")) == ["ek", "holm"]


def test_an_id_that_was_undone_goes_to_no_other_work(corpus, inbox):
    add(corpus, "holm")
    rename_source(open_corpus(corpus.path), "holm", "ek", change_id=True)
    undo(corpus)
    other = corpus.add(inbox.write("b.bib", "@article{ek, title={Glacier Melt}, author={Ek, Bo}, year=2005}"))
    assert (corpus.record(other)["bib_key"], meaning(corpus, "ek")) == ("ek_2", "holm")


def test_an_alias_or_a_forced_description_is_taken_back_and_accounted_for(corpus):
    corpus.source("holm", title="Tides of the North")
    corpus.commit_all("Mine", "--no-verify")
    edits = [FieldEdit("set", "title", "Glacier Melt"), FieldEdit("set", "author", "Ek, Bo")]
    with pytest.raises(LitgitError, match="history-identity"):
        edit_source(open_corpus(corpus.path), "holm", edits)
    edit_source(open_corpus(corpus.path), "holm", edits, force=True)
    assert corpus.record("holm")["former_titles"] == ["Tides of the North"]
    edit_source(open_corpus(corpus.path), "holm", [FieldEdit("add", "alias", "slip")])
    undo(corpus)
    assert (corpus.record("holm").get("aliases"), corpus.record("holm")["retired_keys"]) == (None, ["slip"])
    assert undo(corpus).outcome.failure is None
    assert (corpus.record("holm")["title"], corpus.changes()) == ("Tides of the North", [])


def test_each_undo_goes_one_further_back_past_the_users_commits(corpus):
    add(corpus, "holm")
    corpus.write("pdfs/holm.pdf", "original")
    rename_source(open_corpus(corpus.path), "holm", "ek")
    corpus.write("index/TRAPS.md", "Mine\n")
    corpus.commit_all("import: only looks like one", "--no-verify")
    assert (undo(corpus).subject, glob.glob("*", root_dir=corpus / "pdfs")) == ("rename: holm to ek", ["holm.pdf"])
    assert undo(corpus).subject == "import: holm"
    assert (corpus.read("index/TRAPS.md"), corpus.read("pdfs/holm.pdf")) == ("Mine\n", "original")
    with pytest.raises(NotFoundError):
        undo(corpus)


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("sources/holm/source.json", '{"id": "holm", "removed": "x"}', "later commits changed"),
        ("sources/holm/notes.md", "Mine\n", "came later"),
        ("findings/a.md", "holm:L1\n", r"findings/a\.md:1 refers to holm"),
    ],
)
def test_later_work_that_needs_the_commit_stops_it(corpus, path, content, cause):
    add(corpus, "holm")
    corpus.write(path, content)
    corpus.commit_all("Mine", "--no-verify")
    with pytest.raises(LitgitError, match=cause):
        undo(corpus)
    assert corpus.changes() == []


def test_a_pending_commit_or_an_edit_by_hand_stops_it(corpus):
    add(corpus, "holm")
    corpus.edit("holm", year=1998)
    with pytest.raises(LitgitError, match="not committed"):
        undo(corpus)
    add(corpus, "ek", commit=False)
    with pytest.raises(LitgitError, match='"import: ek" is not committed yet'):
        undo(corpus)


def test_only_this_corpus_counts_and_a_rebase_does_not_confuse_it(project):
    project.litgit("init", "one")
    project.litgit("init", "two")
    one, two = Place(project / "one"), Place(project / "two")
    project.git("branch", "upstream")
    add(one, "holm")
    edit_source(open_corpus(one.path), "holm", [FieldEdit("set", "year", "1998")])
    add(two, "ek")
    assert undo(one).subject == "edit: holm (year)"
    project.git("switch", "upstream")
    project.git("commit", "--allow-empty", "--no-verify", "-m", "Theirs")
    project.git("rebase", "upstream", "main")
    report = undo(one, dry_run=True)
    assert (report.subject, report.outcome.warnings) == ("import: holm", [])


def test_a_batch_that_is_stored_as_a_pack(corpus):
    add(corpus, *(f"holm_{number}" for number in range(600)))
    assert (len(corpus.committed_paths()), len(list(corpus.path.glob(".git/objects/pack/*.pack")))) == (600, 1)
    assert len(undo(corpus).gone) == 600
    assert (living_ids(corpus), corpus.changes(), len(os.listdir(corpus / "sources"))) == ([], [], 600)


def test_only_a_later_use_of_a_name_that_would_go_stops_it(corpus):
    corpus.write("findings/a.md", "Not in the corpus: holm_1998\n")
    corpus.commit_all("Before", "--no-verify")
    add(corpus, "holm_1998")
    edit_source(open_corpus(corpus.path), "holm_1998", [FieldEdit("set", "key", "Holm:98")])
    draft = corpus.write("findings/b.md", "As holm_1998 says.\nAs Holm:98 says.\n")
    undo(corpus)
    with pytest.raises(LitgitError, match=r":\n  findings/b\.md:1 refers.*\n  findings/b\.md:2 refers"):
        undo(corpus)
    draft.unlink()
    assert undo(corpus).gone == ["holm_1998"]
