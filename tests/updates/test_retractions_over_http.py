"""A retraction is told when the work arrives, and ends when the work is reinstated."""

import pytest
from harness import on_a_terminal
from loopback import Notice, Paper, pdf_of

from litgit.corpus.record import Record
from litgit.corpus.retractions import retraction_of

TITLE, DOI = "Moonlight warms the deep water", "10.1234/moon.1"
RETRACTION = Notice("retraction", "10.1234/notice.1", (2012, 1, 5))
REINSTATEMENT = Notice("reinstatement", "10.1234/notice.2", (2013, 2, 6))


@pytest.mark.parametrize(
    ("retracted", "reinstated", "stands"),
    [
        ({"date": "2012-01-05"}, {"date": "2013"}, False),
        ({}, {"date": "2013-02-06"}, False),
        ({"date": "2014-01-05"}, {"date": "2013-02-06"}, True),
        ({"date": "2013"}, {"date": "2013-02-06"}, True),
        ({"date": 2014}, {"date": "2013-02-06"}, True),
        ({"date": "last May"}, {"date": "2013-02-06"}, True),
        ({"date": "2012-01-05"}, {}, True),
        ({"date": "2012-01-05"}, {"date": "2013", "of": DOI}, True),
    ],
)
def test_only_a_later_reinstatement_lifts_a_retraction(retracted, reinstated, stands):
    updates = [{"kind": "retraction", **retracted}, {"kind": "reinstatement", **reinstated}]
    assert bool(retraction_of(Record({"updates": updates}))) == stands


@pytest.mark.parametrize("notices", [[RETRACTION, REINSTATEMENT], [REINSTATEMENT]])
def test_a_reinstated_work_is_no_longer_warned_of(corpus, loopback, notices):
    corpus.source("moon", title=TITLE, doi=DOI)
    paper = loopback.add(Paper(TITLE, doi=DOI, notices=[RETRACTION]))
    loopback.litgit(corpus, "updates", "--no-commit", status=1)
    paper.notices = notices
    done = loopback.litgit(corpus, "updates", "--no-commit")
    assert "moon: reinstated on 2013-02-06 (10.1234/notice.2)  [new]" in done.stdout
    assert "No service says" not in done.stderr
    assert [one["kind"] for one in corpus.record("moon")["updates"]] == ["retraction", "reinstatement"]
    assert "warning" not in loopback.litgit(corpus, "show", "moon").stdout
    assert "drift-retracted" not in loopback.litgit(corpus, "check", status=None).stdout


@pytest.mark.parametrize("options", [(), ("--dry-run",), ("--no-commit",)])
def test_an_import_tells_of_a_withdrawal_once(corpus, loopback, options):
    loopback.add(Paper(TITLE, doi=DOI, notices=[Notice("withdrawal", "10.1234/notice.1")]))
    answer = loopback.ask(corpus, "import", DOI, "--stub", *options)
    assert answer["warnings"] == [f"{answer['items'][0]['id']} was withdrawn on 2020-02-06 (10.1234/notice.1)."]


def test_a_lookup_tells_of_a_retraction(corpus, loopback, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of(loopback.add(Paper(TITLE, doi=DOI, notices=[RETRACTION]))))
    assert (
        "was retracted on 2012" in loopback.litgit(corpus, "import", tmp_path / "a.pdf", "--lookup", "--dry-run").stderr
    )


def test_filling_tells_of_a_retraction(corpus, loopback):
    corpus.source("moon", title=TITLE, authors=["Holm, Karin"], year=1998, doi=DOI)
    loopback.add(Paper(TITLE, doi=DOI, notices=[RETRACTION]))
    assert "moon was retracted on 2012" in loopback.litgit(corpus, "updates", "--fill", "--no-commit").stderr


def test_a_terminal_shows_which_service_is_being_asked(corpus, loopback):
    loopback.add(Paper(TITLE, doi=DOI))
    corpus.source("holm", title=TITLE, doi=DOI)
    status, printed, shown = on_a_terminal(corpus, ["updates"], "")
    assert (status, printed) == (0, "1 source: 1 clean.\n")
    assert ["Asking Crossref" in shown, "Asking OpenAlex" in shown, "0/1" in shown] == [True] * 3
    assert "Asking arXiv" not in shown
