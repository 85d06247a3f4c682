import glob
import hashlib
import os

import pytest
from harness import with_startup_code

from litgit.api import HalfWrittenWarning
from litgit.corpus.corpus import open_corpus
from litgit.corpus.writes.finishing import finish_commits
from litgit.editing.renaming import rename_source
from litgit.errors import LitgitError

OLD = "holm_1998"
# `§` is a reference, and `¶` the same letters where they are none.
FINDING = """\
---
sources: [§, ek]
---
See §:L1-L2, [its text](../sources/§/text.md#L1), `§` and §. Or 见§:L2。
Not ¶_b, x¶, ¶-ii, ¶.pdf, https://example.org/sources/¶/ or "About ¶".
> About ¶ (§:L1)

| source | location | quote | verdict | rationale |
| --- | --- | --- | --- | --- |
| § | §:L1 | About ¶ [a \\| ¶:L1] | same | like § |
"""
PLAIN_WORD = """\
The ¶ rise, as in §:L1 and \\cite{ek,§} and [@§]. The ¶: they fall.

- §
- ¶ are slow

source | idea
--- | ---
§ | ¶
"""


def filled(template, reference, word):
    return template.replace("§", reference).replace("¶", word)


def rename(place, *names, **options):
    return rename_source(open_corpus(place.path), *names, **options)


@pytest.fixture
def lit(corpus, inbox):
    corpus.source(OLD, f"About {OLD}.\nMore.\n", shelf=3)
    corpus.source(f"{OLD}_b", bib_key="Part2", parent_doc=OLD)
    corpus.write(
        "sources/ek/source.json",
        f'{{"id":"ek","bib_key":"Ek01","title":"{OLD}","authors":[],"fulltext":"no","distinct_from":["{OLD}"]}}',
    )
    corpus.source("earlier", bib_key="Early", moved_to=OLD)
    corpus.source("gone", removed="off topic")
    corpus.write(f"sources/{OLD}/card.md", f"---\nid: {OLD}\n---\n")
    corpus.write("findings/lag.md", filled(FINDING, OLD, OLD))
    corpus.commit_all("Add", "--no-verify")
    (corpus / "pdfs").mkdir()
    (corpus / f"pdfs/{OLD}.pdf").symlink_to(inbox.write("a.pdf", "original"))
    return corpus


def test_everything_follows_in_one_commit(lit):
    ek = lit.read("sources/ek/source.json")
    lit.write(f"sources/{OLD}/draft.md", "Mine")
    lit.git("add", lit.write("staged.txt", "x"))
    answer = lit.ask("rename", OLD, "holm98")
    assert "findings/lag.md:10" in answer["references"]
    assert lit.read("findings/lag.md") == filled(FINDING, "holm98", OLD)
    assert lit.read("sources/ek/source.json") == ek.replace(f'["{OLD}"]', '["holm98"]')
    assert lit.read("sources/holm98/text.md") == f"About {OLD}.\nMore.\n"
    assert lit.read("sources/holm98/card.md") == "---\nid: holm98\n---\n"
    assert lit.record(f"{OLD}_b")["parent_doc"] == lit.record("earlier")["moved_to"] == "holm98"
    assert lit.record(OLD) == {"id": OLD, "bib_key": OLD, "moved_to": "holm98"}
    assert [lit.record("holm98")[key] for key in ("bib_key", "aliases", "shelf")] == ["holm98", [OLD], 3]
    assert (glob.glob("*", root_dir=lit / "pdfs"), lit.read("pdfs/holm98.pdf")) == (["holm98.pdf"], "original")
    assert lit.changes() == ["A  staged.txt", "?? sources/holm98/draft.md"]
    assert lit.subjects()[:2] == [f"rename: {OLD} to holm98", "Add"]


@pytest.mark.parametrize(
    ("name", "new", "options", "result"),
    [
        ("ek", "ek2", {}, ("ek2", "Ek01")),
        ("Ek01", "ek2", {}, ("ek2", "ek2")),
        ("ek", "Ek:2001", {}, ("ek", "Ek:2001")),
        ("Ek01", "ek2", {"change_id": True}, ("ek2", "Ek01")),
        (OLD, "holm", {"change_key": True}, (OLD, "holm")),
    ],
)
def test_which_names_change(lit, name, new, options, result):
    report = rename(lit, name, new, dry_run=True, **options)
    assert ((report.id, report.bib_key), lit.changes()) == (result, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_word_that_happens_to_be_an_id_stays_and_so_do_a_files_bytes(corpus, encoding):
    def saved(reference):
        return (filled(PLAIN_WORD, reference, "tides") + "Marées").replace("\n", "\r\n").encode(encoding)

    corpus.source("tides")
    corpus.write("findings/a.md", saved("tides"))
    corpus.commit_all("Add", "--no-verify")
    assert rename(corpus, "tides", "holm", dry_run=True).plan.changes[0].files["findings/a.md"] == saved("holm")


@pytest.mark.parametrize("new", ["ek", "ek01", "gone", "a b", "", "../x y"])
def test_a_name_that_is_taken_or_impossible_is_refused(lit, new):
    with pytest.raises(LitgitError, match=r"already belongs|cannot be"):
        rename(lit, OLD, new)
    assert lit.changes() == []


def test_going_back_to_a_former_name(lit):
    rename(lit, OLD, "holm98")
    rename(lit, "holm98", OLD)
    assert (lit.record(OLD)["aliases"], lit.record("holm98")["moved_to"]) == (["holm98"], OLD)
    assert (lit.read("findings/lag.md"), lit.read(f"pdfs/{OLD}.pdf")) == (filled(FINDING, OLD, OLD), "original")


def test_a_local_text_follows(corpus):
    corpus.source("holm", fulltext="local", text_sha256=hashlib.sha256(b"Text\n").hexdigest())
    corpus.write("local/holm.md", "Text\n")
    corpus.commit_all("Add", "--no-verify")
    rename(corpus, "holm", "ek")
    assert glob.glob("*", root_dir=corpus / "local") == ["ek.md"]


def test_uncommitted_edits_in_a_file_that_must_change_stop_it(lit):
    lit.write("findings/new.md", f"{OLD}:L1")
    with pytest.raises(LitgitError, match=r"findings/new\.md has changes"):
        rename(lit, OLD, "holm98")
    assert lit.changes() == ["?? findings/new.md"]


DIE_AT = """
import os, sys
def watch(event, arguments):
    if event in ("os.rename", "os.remove") and "rename" in sys.argv and str(arguments[0]).endswith({ending!r}):
        os._exit(9)
sys.addaudithook(watch)
"""


@pytest.mark.parametrize("ending", ["staging/sources/holm98", f"{OLD}/text.md", f"{OLD}.pdf"])
def test_a_rename_that_was_killed_is_finished_whole(lit, tmp_path, ending):
    lit.litgit("rename", OLD, "holm98", env=with_startup_code(tmp_path, DIE_AT.format(ending=ending)), status=9)
    with pytest.warns(HalfWrittenWarning):
        corpus = open_corpus(lit.path)
    assert len(finish_commits(corpus).commits) == 1
    assert (lit.changes(), os.listdir(lit / f"sources/{OLD}")) == ([], ["source.json"])
    assert glob.glob("*", root_dir=lit / "pdfs") == ["holm98.pdf"]


@pytest.mark.parametrize(("mark", "end"), [("\t", "\n"), (";", "\r\n"), (",", "\r")])
def test_a_table_as_a_spreadsheet_saves_it(corpus, mark, end):
    table = 'Seeds||\n"slug"|year|quote\n"§"||"¶:L1| and more"\nek|¶|x\n'.replace("|", mark).replace("\n", end)
    corpus.source("tides")
    corpus.write("index/a.csv", filled(table, "tides", "tides"))
    corpus.commit_all("Add", "--no-verify")
    written = rename(corpus, "tides", "holm", dry_run=True).plan.changes[0].files["index/a.csv"]
    assert written.decode() == filled(table, "holm", "tides")
