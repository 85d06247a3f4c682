"""A fault that has passed leaves no trace in the cache or the records, and no credit is spent unannounced."""

import pytest
from loopback import Paper, Response

from litgit.corpus.corpus import open_corpus
from litgit.importing.online.filling import fill_records
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services

TITLE, DOI = "Tidal lag in deep basins", "10.1234/lag.1"
DAY = 86_400


@pytest.fixture
def paper(loopback):
    paper = Paper(TITLE, doi=DOI)
    loopback.add(paper, *(Paper(f"Eddies of basin {n}", doi=f"10.1234/e.{n}", references=[paper]) for n in range(101)))
    return paper


@pytest.fixture
def stub(corpus):
    corpus.source("holm", title=TITLE, authors=["Holm, Karin"], year=1998, doi=DOI)


@pytest.mark.parametrize("fault", ["nulls", "repeating-cursor"])
@pytest.mark.parametrize("service", ["openalex", "semantic-scholar"])
def test_a_damaged_list_is_neither_complete_nor_kept(corpus, loopback, paper, service, fault):
    def citers():
        with Services(open_corpus(corpus)) as services:
            if service == "openalex":
                return services.openalex.citers(paper.openalex, 400)
            return services.semantic_scholar.citers(f"DOI:{DOI}", 400)

    loopback.fail(service, fault)
    with pytest.raises(UnavailableError):
        citers()
    loopback.mend()
    listing = citers()
    assert (listing.state, listing.total, len(listing.links)) == ("complete", 101, 101)


def test_a_throttled_list_keeps_the_pages_that_were_paid_for(corpus, loopback, paper):
    loopback.throttle("openalex", after=1)
    with Services(open_corpus(corpus)) as services, pytest.raises(UnavailableError):
        services.openalex.citers(paper.openalex, 400)
    loopback.mend()
    loopback.requests.clear()
    with Services(open_corpus(corpus)) as services:
        services.openalex.citers(paper.openalex, 400)
    assert len(loopback.requests) == 1


def test_a_page_in_place_of_arxivs_pdf_is_no_answer_for_three_days(corpus, loopback):
    loopback.add(Paper(TITLE, arxiv="2101.00001"))
    loopback.fail("arxiv", lambda *_: Response("<html>The PDF is being made</html>"), matching="/pdf/")
    words = ("import", "arXiv:2101.00001", "--no-commit")
    answer = loopback.ask(corpus, *words, status=1)
    assert answer["pending_inputs"] == ["arXiv:2101.00001"]
    assert "fetched" not in corpus.record(answer["items"][0]["id"])
    loopback.clock.sleep(4 * DAY)
    loopback.litgit(corpus, *words)
    assert corpus.record(answer["items"][0]["id"])["fetched"]["tried"][0]["result"] == "not-a-pdf"


def test_what_was_filled_while_crossref_was_down_is_asked_again(corpus, loopback, paper, stub):
    loopback.fail("crossref", "outage")
    loopback.litgit(corpus, "updates", "--fill", "--no-commit")
    assert corpus.record("holm")["provenance"]["journal"] == "openalex"
    loopback.mend()
    loopback.litgit(corpus, "updates", "--fill", "--no-commit")
    assert corpus.record("holm")["provenance"]["journal"] == "crossref"


def test_the_search_after_an_unknown_doi_is_announced(corpus, loopback, stub):
    said = loopback.litgit(corpus, "updates", "--fill", status=1).stderr
    assert f"will cost at most {loopback.credits_spent} credits" in said


def test_a_pending_record_counts_as_progress(corpus, loopback, stub):
    loopback.fail(None, "outage")
    opened, steps = open_corpus(corpus), []
    with Services(opened) as services:
        fill_records(opened, services, progress=lambda *step: steps.append(step))
    assert steps == [(1, 1)]


def test_offline_nothing_is_said_to_cost(corpus, loopback):
    corpus.source("holm", title=TITLE, doi=None)
    assert "credit" not in loopback.litgit(corpus, "--offline", "expand", "resolve", "--no-commit", status=1).stderr


def test_an_empty_corpus_gets_no_table_of_seeds(corpus, loopback):
    assert not loopback.ask(corpus, "expand", "resolve")["commits"]
