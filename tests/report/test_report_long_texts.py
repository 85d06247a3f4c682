"""A text of more lines than a page can hold."""

from litgit.corpus.corpus import open_corpus
from litgit.report.options import SiteOptions
from litgit.report.site import write_report


def test_a_page_says_that_it_was_cut(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("litgit.report.site._MOST_LINES", 2)
    corpus.source("whole", "Ebb.\nFlood.\n")
    corpus.source("cut", "Ebb.\nFlood.\nSlack.\n")
    folder = write_report(open_corpus(corpus), tmp_path / "site", SiteOptions(texts=True)).folder
    whole, cut = ((folder / f"text/{name}.html").read_text(encoding="utf-8") for name in ("whole", "cut"))
    assert ("Flood." in whole, "Only the first" in whole) == (True, False)
    assert ("Flood." in cut, "Slack." in cut, "Only the first 2 lines" in cut) == (True, False, True)
