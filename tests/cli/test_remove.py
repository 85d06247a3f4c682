import glob
import os

import pytest

from litgit.corpus.corpus import open_corpus
from litgit.corpus.writes.finishing import finish_commits
from litgit.editing.removing import remove_sources
from litgit.errors import LitgitError


def remove(place, *names, **options):
    return remove_sources(open_corpus(place.path), names, **options)


def test_a_removed_work_does_not_come_back_and_its_original_stays(corpus, inbox):
    source = corpus.add(inbox.paper(), "--copy")
    corpus.write(f"sources/{source}/notes.md", f"See {source}:L1\n")
    corpus.commit_all("Notes", "--no-verify")
    corpus.write(f"sources/{source}/route.md", "Untracked\n")
    said = corpus.litgit("remove", source, "--reason", "off topic").stderr
    assert "notes.md" in said
    assert "route.md" in said
    assert corpus.changes() == [f"?? sources/{source}/route.md"]
    assert sorted(os.listdir(corpus / f"sources/{source}")) == ["route.md", "source.json"]
    assert (corpus.record(source)["removed"], glob.glob("*", root_dir=corpus / "pdfs")) == (
        "off topic",
        [f"{source}.md"],
    )
    assert corpus.ask("import", inbox / "tides.md", status=None)["items"][0]["status"] == "skipped"


def test_a_removed_entry_does_not_come_back(corpus, inbox):
    bibliography = inbox.write("a.bib", "@article{Holm98, title={Tides}, author={Holm, K.}, year=1998}\n")
    corpus.add(bibliography)
    remove(corpus, "Holm98")
    assert corpus.ask("import", bibliography, status=None)["commits"] == []


def test_each_place_that_refers_to_it_is_named(corpus):
    corpus.source("tides", bib_key="Holm1998")
    corpus.source("part", parent_doc="tides")
    corpus.write("findings/a.md", "The tides rise.\nSee tides:L3.\nAnd Holm1998.\n")
    corpus.commit_all("Add", "--no-verify")
    places = ["findings/a.md:2", "findings/a.md:3", "sources/part/source.json:9"]
    assert corpus.ask("remove", "tides", status=2)["references"] == {"tides": places}
    corpus.write("findings/a.md", "The tides rise.\n")
    assert remove(corpus, "tides", "part").outcome.commits[0].subject == "remove: 2 sources"


@pytest.mark.parametrize(("names", "cause"), [(["holm"], "not committed"), (["ek", "nobody"], "no source")])
def test_it_is_all_or_none(corpus, names, cause):
    corpus.source("holm", "Text.\n")
    corpus.source("ek")
    corpus.commit_all("Add", "--no-verify")
    corpus.write("sources/holm/text.md", "Corrected.\n")
    with pytest.raises(LitgitError, match=cause):
        remove(corpus, *names)
    assert corpus.changes() == [" M sources/holm/text.md"]


def test_a_deletion_is_committed_when_the_commit_is_retried(corpus):
    corpus.source("holm", "Text.\n")
    corpus.commit_all("Add", "--no-verify")
    lock = corpus.write(".git/index.lock", "")
    assert remove(corpus, "holm").outcome.pending == ["remove: holm"]
    lock.unlink()
    finish_commits(open_corpus(corpus.path), message="Drop it")
    assert (corpus.changes(), corpus.git("log", "-1", "--format=%B")) == ([], "Drop it\n\nLitgit: remove")
