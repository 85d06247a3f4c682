"""Which mentions are one work's, and what the citers' own references count for."""

import random

import pytest

from litgit.expand.candidate_ids import give_ids
from litgit.expand.candidates import dump_candidates
from litgit.expand.cocitation import best_cocited, count_cocitations
from litgit.expand.harvest import merging
from litgit.expand.harvest.merging import merge_sightings
from litgit.expand.harvest.sightings import sighting_of_link, sighting_of_printed
from litgit.expand.printed import Printed
from litgit.services.work import Link, Work

TITLE = "Internal tides and mixing in stratified fjords"


def record(title=TITLE, year=1998, authors=("Holm, Karin",), *, service="openalex", seed="a", **fields):
    if not fields.keys() & {"doi", "arxiv", "semantic_scholar"} and service == "openalex":
        fields.setdefault("openalex", f"W{random.Random(repr((title, year, authors, fields))).getrandbits(40)}")
    work = Work(service=service, title=title, year=year, authors=authors, **fields)
    return sighting_of_link(Link(work), seed, "back", service)


def printed(title=TITLE, year=1998, authors=("Holm, K.",), *, seed="b", **fields):
    reference = Printed(
        text=f"{authors} {title} {year} {fields}", title=title, year=year, authors=list(authors), **fields
    )
    return sighting_of_printed(reference, seed, is_local=False)


def merged(*sightings):
    return [work.candidate for work in merge_sightings(sightings)]


ONE_WORK = {
    "a DOI": (record(doi="10.1/a"), record("Interne Gezeiten", doi="10.1/a", service="semantic-scholar")),
    "arXiv's DOI": (record(doi="10.48550/arxiv.1706.03762"), record("Fjords", arxiv="1706.03762")),
    "case and a year": (record(doi="10.1/a"), record(TITLE.upper() + ".", 1999, service="semantic-scholar")),
    "a preprint": (record(doi="10.1/a"), record(year=1995, doi="10.1101/123456")),
    "a subtitle": (record(f"{TITLE}: a review of the evidence"), printed()),
    "misreadings": (
        record(doi="10.1/a"),
        printed("lntemal tides and rnixing in strati ed fj0rds", authors=["Ho1m, K."]),
    ),
    "two scans": (
        printed("Interna1 tides and mixing in stratified fjords"),
        printed("Internal tidcs and mix ing in stratified fjords"),
    ),
    "a cut DOI": (record(doi="10.1/abc123"), printed(doi="10.1/abc")),
    "no title": (record(details={"volume": "12", "pages": "101-120"}), printed(None, volume="12", page="101")),
}
TWO_WORKS = {
    "null ids": (record(service="semantic-scholar"), record("Storm surges of the past", service="semantic-scholar")),
    "parts": (record(f"{TITLE}. Part II"), printed(f"{TITLE}. Part III")),
    "a part and the whole": (printed(TITLE), printed(f"{TITLE} II")),
    "parts under one DOI": (record(f"{TITLE}, Part II", doi="10.1/a"), printed(f"{TITLE}, Part III", doi="10.1/a")),
    "editions": (record(doc_type="book"), record(year=1999, doc_type="book")),
    "named editions": (printed(f"{TITLE}, 2nd edition"), printed(f"{TITLE}, 3rd edition")),
    "two DOIs": (record(doi="10.1/a"), record(doi="10.1/b")),
    "chapters under one DOI": (
        record(doi="10.1/b", doc_type="chapter"),
        record("Sea ice", doi="10.1/b", doc_type="chapter"),
    ),
    "a book and its chapter": (record(doc_type="book"), record(doc_type="chapter")),
    "stock titles": (record("Introduction"), record("Introduction", venue="Tides")),
    "other authors": (record(), record(authors=("Okafor, Ngozi",))),
    "an erratum": (record(), record(f"Erratum: {TITLE}")),
    "a negation": (printed(), printed(TITLE.replace("strat", "unstrat"))),
    "a letter": (printed("Microeconomic theory of tides"), printed("Macroeconomic theory of tides")),
    "other pages": (printed(None, volume="12", page="101"), printed(None, volume="12", page="121")),
}


@pytest.mark.parametrize("case", ONE_WORK)
def test_one_work(case):
    assert len(merged(*ONE_WORK[case])) == 1


@pytest.mark.parametrize("case", TWO_WORKS)
def test_two_works(case):
    assert len(merged(*TWO_WORKS[case])) == 2


def test_a_vague_mention_neither_joins_two_works_nor_picks_one():
    editions = [record(year=year, doc_type="book") for year in (1990, 2005)]
    works = merged(*editions, printed(year=None), printed(year=None, seed="c"), printed(year=2005, seed="d"))
    assert {work.year: work.seeds_back for work in works} == {1990: ["a"], 2005: ["a", "d"], None: ["b", "c"]}
    assert len(merged(record(f"{TITLE}: theory and models"), record(f"{TITLE}: what we observed"), printed())) == 3


def test_the_published_record_describes_the_work_and_no_guess_passes_for_it():
    preprint = record(year=1996, arxiv="1706.03762", is_preprint=True, abstract="We mix.")
    (work,) = merged(
        printed(venue="J. Misread"), preprint, record(doi="10.1/a", doc_type="paper", service="semantic-scholar")
    )
    assert (work.doi, work.arxiv, work.year, work.type) == ("10.1/a", "1706.03762", 1998, "paper")
    assert (work.abstract, work.venue, work.printed) == ("We mix.", None, None)
    assert [(edge.seed, edge.via) for edge in work.edges] == [("a", ["openalex", "semantic-scholar"]), ("b", ["text"])]


def test_a_list_of_names_is_no_work():
    assert record("J. Smith, A. Jones and B. Wu", None, (), service="semantic-scholar") is None


def test_the_order_of_sightings_does_not_matter():
    sightings = [sighting for pair in (*ONE_WORK.values(), *TWO_WORKS.values()) for sighting in pair]
    files = set()
    for seed in range(8):
        random.Random(seed).shuffle(sightings)
        works = merged(*sightings)
        give_ids(works)
        files.add(dump_candidates(works))
    assert len(files) == 1


def test_comparisons_grow_with_the_number_of_works_even_if_all_look_alike(monkeypatch):
    compared = []
    monkeypatch.setattr(merging, "doubts", lambda *pair: compared.append(pair))
    assert len(merged(*(record(f"Annual tide tables, number {number}") for number in range(400)))) == 400
    assert 400 <= len(compared) <= 12 * 400


def test_cocitations_are_counted_by_how_many_seeds_each_citer_cites():
    lists = [["s", "t", "x", "y"], ["s", "x", "x"], ["t", "x"], ["x", "z"]]
    counts = count_cocitations(lists, {"s", "t"})
    assert counts == {"x": {2: 1, 1: 2}, "y": {2: 1}}
    assert best_cocited({"x": {2: 3}, "y": {1: 1}}, 1) == ["x"]
    assert best_cocited({"x": {2: 3}, "y": {2: 3}}, 1, {"x": 90_000, "y": 9}) == ["y"]
