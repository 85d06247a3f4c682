"""Where the site goes, and what it leaves alone."""

import json
import shutil

import pytest
from report_samples import files_of

from litgit.api import LitgitError, import_files, open_corpus
from litgit.corpus.layout import REPORT_FILE_LIST
from litgit.report.options import SiteOptions
from litgit.report.site import write_report


def test_the_default_folder_is_ignored_and_a_named_one_can_be_committed(corpus):
    corpus.source("holm", "The tide is late.\n")
    corpus.commit_all()
    reply = corpus.ask("report")
    assert (reply["index"], reply["sources"], reply["warnings"]) == ("report/index.html", 1, [])
    assert corpus.changes() == []
    assert {item.status for item in import_files(open_corpus(corpus), [corpus.path]).items} == {"skipped"}
    write_report(open_corpus(corpus), corpus / "docs", SiteOptions(texts=True))
    corpus.commit_all("Publish")
    assert {"docs/.nojekyll", "docs/text/holm.html"} <= set(corpus.committed_paths())


def test_writing_again_removes_only_its_own_stale_files(corpus, inbox):
    corpus.source("holm", "The tide is late.\n")
    corpus.source("berg")
    inbox.write("CNAME", "papers.example.org\n")
    write_report(open_corpus(corpus), inbox, SiteOptions(texts=True))
    inbox.write("source/mine.html", "Mine")
    shutil.rmtree(corpus / "sources/berg")
    assert write_report(open_corpus(corpus), inbox).removed == 2
    assert {"CNAME", "source/mine.html", "source/holm.html"} <= files_of(inbox.path).keys()
    assert not (inbox / "source/berg.html").exists()
    assert not (inbox / "text").exists()

    corpus.source("mine")
    before = files_of(inbox.path)
    with pytest.raises(LitgitError, match=r"mine\.html is in the way"):
        write_report(open_corpus(corpus), inbox)
    assert files_of(inbox.path) == before


def test_a_run_that_was_cut_short_is_cleared_up(corpus, inbox):
    def interrupt(done, total):
        if (inbox / "text/holm.html").exists():
            raise KeyboardInterrupt

    corpus.source("holm", "The tide is late.\n")
    with pytest.raises(KeyboardInterrupt):
        write_report(open_corpus(corpus), inbox, SiteOptions(texts=True), writing=interrupt)
    assert write_report(open_corpus(corpus), inbox).index.exists()
    assert not (inbox / "text").exists()


@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("mine", "no report that litgit wrote"),
        (".", "no report that litgit wrote"),
        ("mine/index.html", "is a file"),
        ("mine/index.html/site", "cannot be written"),
        ("sources/site", "part of the corpus"),
        ("listed", "damaged"),
        ("linked", "is a link"),
    ],
)
def test_other_folders_are_refused(corpus, folder, message):
    corpus.write("mine/index.html", "Mine")
    corpus.write(f"listed/{REPORT_FILE_LIST}", json.dumps({"files": ["../mine/index.html"]}))
    corpus.write(f"linked/{REPORT_FILE_LIST}", json.dumps({"files": ["source/index.html"]}))
    (corpus / "linked/source").symlink_to(corpus / "mine")
    with pytest.raises(LitgitError, match=message):
        write_report(open_corpus(corpus), corpus / folder)
    assert files_of(corpus / "mine") == {"index.html": b"Mine"}
