"""What `updates` makes of the services' answers, and what it records."""

from itertools import permutations

import pytest
from shelves import Shelves

from litgit.corpus.corpus import open_corpus
from litgit.services.work import Update
from litgit.updates.checking import check_updates
from litgit.updates.recording import united

TIDES, DOI, JOURNAL = "Tidal lag in deep basins", "10.5555/tides", "10.5555/journal"
ARXIV, ARXIV_DOI = "9801.00001", "10.48550/arxiv.9801.00001"
RETRACTION = Update("retraction", "10.5555/notice", "2010-02-06")
RECORDED = {"kind": "retraction", "doi": "10.5555/notice", "date": "2010-02-06", "told_by": "crossref"}


@pytest.fixture
def world(corpus):
    corpus.source("holm", title=TIDES, doi=DOI, mine="kept")
    world = Shelves()
    world.crossref.add(doi=DOI, title=TIDES)
    world.openalex.add(doi=DOI, title=TIDES, pmid="33")
    return world


@pytest.fixture
def check(corpus, world):
    def check(**options):
        (source,) = check_updates(open_corpus(corpus), world, ["holm"], **{"commit": False, **options}).sources
        return source

    return check


def test_a_clean_record_is_not_touched(corpus, check):
    before = corpus.read("sources/holm/source.json")
    assert (check().status, check().checked_by) == ("clean", ["crossref", "openalex"])
    assert corpus.read("sources/holm/source.json") == before


def test_all_notices_are_recorded_once_in_one_commit(corpus, world):
    corpus.source("berg", title="Eddies", doi="10.5555/eddies")
    corpus.source("mine", title="Eddies", doi="10.5555/eddies")
    corpus.commit_all("Start", "--no-verify")
    corpus.edit("mine", note="half done")
    correction = Update("correction", "10.5555/erratum", "2004")
    world.crossref.change(DOI, title=f"RETRACTED: {TIDES}", authors=("Editors",), updates=(RETRACTION, correction) * 2)
    world.openalex.change(DOI, is_retracted=True)
    world.crossref.add(doi="10.5555/eddies", title="Eddies", updates=(Update("concern"),))
    report = check_updates(open_corpus(corpus), world)
    assert [(one.status, bool(one.retracted)) for one in report.sources[:2]] == [("changed", False), ("changed", True)]
    assert [one["kind"] for one in corpus.record("holm")["updates"]] == ["correction", "retraction"]
    assert corpus.record("holm")["mine"] == "kept"
    assert corpus.subjects()[:2] == ["updates: 2 sources", "Start"]
    assert corpus.changes() == [" M sources/mine/source.json"]
    assert corpus.record("mine")["updates"] == [{"kind": "concern", "told_by": "crossref"}]
    again = check_updates(open_corpus(corpus), world)
    assert [(one.status, one.new) for one in again.sources] == [("changed", [])] * 3
    assert not again.outcome.commits


@pytest.mark.parametrize(("service", "call"), [("crossref", "works"), ("openalex", "work")])
def test_a_failure_is_never_clean_and_erases_nothing(corpus, world, check, service, call):
    getattr(world, service).failing = {call}
    assert (check().status, check().cause, check().reason) == ("unchecked", "unavailable", f"{service} is throttling")
    corpus.edit("holm", updates=[RECORDED])
    assert (check().status, bool(check().retracted)) == ("unchecked", True)
    assert corpus.record("holm")["updates"] == [RECORDED]


def test_what_one_service_knew_gives_way_to_the_notice(corpus, world, check):
    world.crossref.change(DOI, updates=(RETRACTION,))
    world.openalex.change(DOI, is_retracted=True)
    world.crossref.failing = {"works"}
    assert check().retracted == "retracted"
    world.crossref.failing = set()
    check()
    assert corpus.record("holm")["updates"] == [RECORDED]


def test_a_retraction_that_is_no_longer_reported_stays_and_is_told(corpus, world):
    corpus.edit("holm", updates=[RECORDED])
    report = check_updates(open_corpus(corpus), world)
    assert "No service says any more that holm was retracted" in report.outcome.warnings[-1]
    assert corpus.record("holm")["updates"] == [RECORDED]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"doi": None}, "no-identifier"), ({"doi": "10.5555/slip"}, "unknown"), ({"title": "Eddies"}, "other-work")],
)
def test_why_a_source_could_not_be_checked(corpus, world, check, fields, cause):
    world.crossref.change(DOI, updates=(RETRACTION,))
    corpus.edit("holm", **fields)
    source = check()
    assert (source.status, source.cause, source.retracted) == ("unchecked", cause, None)
    assert ("has been retracted" in source.reason) == (cause == "other-work")


def test_an_unreadable_record_is_accounted_for(corpus, world):
    corpus.write("sources/torn/source.json", "{")
    assert [one.cause for one in check_updates(open_corpus(corpus), world).sources] == [None, "unreadable"]


def test_a_notice_is_not_retracted_itself(corpus, world, check):
    corpus.edit("holm", title=f"Retraction: {TIDES}")
    world.crossref.change(DOI, title=f"Retraction: {TIDES}")
    world.openalex.change(DOI, title=f"Retraction: {TIDES}", is_retracted=True)
    assert check().status == "clean"


@pytest.mark.parametrize(("row", "is_used"), [("title\tn", True), ("none\ty", True), ("pending\tn", False)])
def test_a_pmid_or_a_seed_leads_to_the_doi(corpus, world, check, row, is_used):
    world.crossref.change(DOI, updates=(RETRACTION,))
    corpus.edit("holm", doi=None)
    corpus.write("index/SEEDS.tsv", f"slug\tdoi\tmatch\tpin\nholm\t{DOI}\t{row}\n")
    assert bool(check().new) == is_used
    corpus.edit("holm", pmid="33")
    assert check().updates == [RECORDED]


@pytest.mark.parametrize("teller", ["arxiv", "openalex", "semantic-scholar"])
def test_a_preprint_since_published_and_retracted(corpus, world, check, teller):
    corpus.edit("holm", doi=None, arxiv=ARXIV)
    world.arxiv.add(arxiv=ARXIV, title=TIDES, is_preprint=True)
    assert check().status == "clean"
    world.crossref.add(doi=JOURNAL, title="Tidal lag, retitled", updates=(RETRACTION,))
    if teller == "arxiv":
        world.arxiv.change(ARXIV, updates=(Update("published", JOURNAL),))
    else:
        shelf = getattr(world, teller.replace("-", "_"))
        shelf.add(ARXIV_DOI, f"ARXIV:{ARXIV}", doi=JOURNAL, title="Tidal lag, retitled")
    assert check().updates == [{**RECORDED, "of": JOURNAL}, {"kind": "published", "doi": JOURNAL, "told_by": teller}]
    assert corpus.record("holm")["doi"] is None


def test_a_strangers_repost_is_no_publication_but_a_conference_is(corpus, world, check):
    corpus.edit("holm", doi=None, arxiv=ARXIV)
    world.openalex.add(ARXIV_DOI, doi="10.5555/repost", title=TIDES)
    world.crossref.add(doi="10.5555/repost", title=TIDES, is_preprint=True)
    assert check().status == "clean"
    world.semantic_scholar.add(f"ARXIV:{ARXIV}", title=TIDES, venue="Ocean Meeting")
    world.semantic_scholar.failing = {"works"}
    assert check().status == "unchecked"
    world.semantic_scholar.failing = set()
    assert check().new == [{"kind": "published", "venue": "Ocean Meeting", "told_by": "semantic-scholar"}]


def test_the_order_of_finding_leaves_no_trace_and_a_persons_entry_stays():
    own, bare = {"kind": "concern", "why": "see the blog"}, {"kind": "retraction", "told_by": "openalex"}
    erratum = {"kind": "correction", "doi": "10.5555/erratum", "date": "2004", "told_by": "crossref"}
    for order in permutations([bare, erratum, RECORDED]):
        updates = [own]
        for one in order:
            updates = united(updates, [one])
        assert updates == [erratum, RECORDED, own]
