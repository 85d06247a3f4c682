import os

import pytest
from harness import Place

from litgit.corpus.corpus import open_corpus
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.plan import Change, Plan
from litgit.corpus.writer import writing
from litgit.editing.records import FieldEdit, edit_source
from litgit.editing.renaming import rename_source
from litgit.editing.undoing import undo_last
from litgit.errors import LitgitError, NotFoundError


def undo(place, **options):
    return undo_last(open_corpus(place.path), **options)


def add(place, *ids, commit=True):
    record = {"title": "T", "authors": [], "fulltext": "no"}
    files = {f"sources/{id_}/source.json": dump_json({"id": id_, "bib_key": id_, **record}) for id_ in ids}
    with writing(open_corpus(place.path)) as writer:
        due = writer.apply(Plan([Change(f"import: {ids[0]}", files)]))
        writer.commit(due if commit else [])


def test_an_import_is_reversed_exactly_and_can_be_repeated(corpus, inbox):
    source = corpus.add(inbox.paper())
    corpus.git("add", corpus.write("staged.txt", "x"))
    assert corpus.ask("undo")["gone"] == [source]
    assert (corpus.git("diff", "HEAD~2", "HEAD"), corpus.changes()) == ("", ["A  staged.txt"])
    assert (os.listdir(corpus / "sources"), os.listdir(corpus / "pdfs")) == ([], [])
    assert "nothing to undo" in corpus.litgit("undo", status=1).stderr
    assert corpus.add(inbox / "tides.md") == source


def test_each_undo_goes_one_further_back_past_the_users_commits(corpus):
    add(corpus, "holm")
    corpus.write("pdfs/holm.pdf", "original")
    rename_source(open_corpus(corpus.path), "holm", "ek")
    corpus.write("index/TRAPS.md", "Mine\n")
    corpus.commit_all("import: only looks like one", "--no-verify")
    assert (undo(corpus).subject, os.listdir(corpus / "pdfs")) == ("rename: holm to ek", ["holm.pdf"])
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
    assert (corpus.git("diff", "HEAD~2"), corpus.changes(), os.listdir(corpus / "sources")) == ("", [], [])


def test_only_a_later_use_of_a_name_that_would_go_stops_it(corpus):
    corpus.write("findings/a.md", "Not in the corpus: holm_1998\n")
    corpus.commit_all("Before", "--no-verify")
    add(corpus, "holm_1998")
    edit_source(open_corpus(corpus.path), "holm_1998", [FieldEdit("set", "key", "Holm:98")])
    draft = corpus.write("findings/b.md", "As holm_1998 says.\nAs Holm:98 says.\n")
    with pytest.raises(LitgitError, match=r":\n  findings/b\.md:2 refers"):
        undo(corpus)
    draft.unlink()
    undo(corpus)
    assert undo(corpus).gone == ["holm_1998"]
