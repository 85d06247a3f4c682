"""The clients read every recorded reply, served over HTTP with its own status and headers."""

import json
import re

import pytest
from harness import PROJECT
from service_stub import MISSING, Said, failure, stub_fixture  # noqa: F401

from litgit.services.work import OpenCopy, Update

FOLDER = PROJECT.parent / "shared" / "data" / "services"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="the recorded replies are not beside the project")
PNAS, PRISMA, THERMOMETRY = "10.1073/pnas.1414271111", "10.1371/journal.pmed.1000097", "10.1038/nature12373"
CASES = {}


def index():
    rows = map(json.loads, (FOLDER / "index.jsonl").read_text(encoding="utf-8").splitlines())
    return {row["file"]: row for row in rows if not row["file"].startswith(("zotero/", "landing/"))}


def recorded(name):
    row = index()[name]
    return Said((FOLDER / name).read_bytes(), row["status"] or 200, row["headers"] or {})


def reads(*names):
    """The case is given the stub and those replies."""

    def register(case):
        CASES[case] = names
        return case

    return register


@reads("openalex/work.json", "openalex/404.html", "openalex/401_bad_key.json", "openalex/429_budget.json")
def openalex_lookups(stub, found, missing, bad_key, budget):
    openalex = stub.says(found, missing).openalex
    work = openalex.work(openalex="W2162348455")
    assert (work.title, work.year) == ("Biodiversity hotspots for conservation priorities", 2000)
    assert (work.doi, work.pmid, work.cited_by, work.is_retracted) == ("10.1038/35002501", "10706275", 31026, False)
    assert work.authors[:2] == ("Myers, Norman", "Mittermeier, Russell A.")
    assert (len(work.references), work.abstract, work.details["pages"]) == (230, None, "853-858")
    assert (openalex.spent, openalex.allowance.remaining) == (0, 1_998_116)
    assert openalex.work(doi="10.1046/j.1365-2699.2003.00795") is None
    assert failure(stub.says(bad_key).openalex.work, doi=PNAS).cause == "refused"
    error = failure(stub.says(budget).openalex.search_title, "Tides")
    assert (error.cause, error.come_back, len(stub.asked)) == ("allowance", "2027-01-16 00:00 UTC", 1)


@reads("openalex/search_title_filter.json", "openalex/search_keyless_merged_doi.json")
def openalex_searches(stub, chemistry, attention):
    openalex = stub.says(chemistry, attention).openalex
    journal, preprint = openalex.search_title("Augmenting large language models with chemistry tools")
    assert (journal.doi, journal.pmcid, journal.is_preprint) == ("10.1038/s42256-024-00832-8", "PMC11116106", False)
    assert journal.abstract.startswith("Large language models (LLMs) have")
    assert (preprint.doi, preprint.arxiv, preprint.is_preprint) == (None, "2304.05376", True)
    hits = openalex.search_title("Attention Is All You Need")
    assert (len(hits), hits[0].openalex, hits[0].doi, hits[1].copies) == (3, "W2626778328", "10.65215/2q58a426", ())
    assert openalex.spent == 20


@reads("openalex/batch_ids_page1.json", "openalex/batch_ids_page2_empty.json")
def openalex_batch(stub, page, empty):
    works = stub.says(page).openalex.works(["W3045921891", "W3046863325"])
    assert {key: (len(work.references), work.arxiv) for key, work in works.items()} == {
        "W3045921891": (37, "2007.14454"),
        "W3046863325": (6, None),
    }
    assert works["W3046863325"].details["entry_type"] == "inproceedings"
    listing = stub.says(page, empty).openalex.citers("W1", 400)
    assert (len(listing.links), listing.state, len(stub.asked)) == (2, "complete", 1)
    uncounted = json.loads(page.body)
    uncounted["meta"]["count"] = None
    listing = stub.says(uncounted, empty).openalex.citers("W1", 400)
    assert (len(listing.links), listing.state, listing.total, len(stub.asked)) == (2, "complete", 2, 2)


@reads("openalex/citers.json", "openalex/references.json")
def openalex_lists(stub, citers, references):
    openalex = stub.says(citers, references).openalex
    listing = openalex.citers("W3046863325", 400)
    assert (len(listing.links), listing.state, len(listing.links[0].work.references)) == (6, "complete", 58)
    listing = openalex.references("W3046863325", 400)
    assert (len(listing.links), listing.state, listing.total) == (38, "complete", 38)
    assert (listing.links[1].work.title, listing.links[1].work.doi) == (None, "10.18653/v1/n19-1423")
    assert (listing.links[2].work.year, listing.links[2].work.venue) == (1999, None)  # its venue is an address
    assert (openalex.spent, openalex.allowance.remaining) == (2, 6158)


@reads("crossref/work_with_correction.json", "crossref/work_jats_abstract.json", "crossref/work_retracted.json")
def crossref_records(stub, corrected, jats, retracted):
    crossref = stub.says(corrected).crossref
    work, listing = crossref.work("10.1371/journal.pone.0033693"), crossref.references("10.1371/journal.pone.0033693")
    assert (work.is_retracted, [update.kind for update in work.updates]) == (False, ["correction"])
    assert (work.venue, work.details["pages"], work.details["date"]) == ("PLoS ONE", "e33693", "2012-03-21")
    cited = listing.links[0].work
    assert (len(listing.links), listing.state) == (70, "complete")
    assert (cited.doi, cited.authors, cited.year) == ("10.1038/sj.npp.1301164", ("Arnsten, AF",), 2006)
    assert stub.says(jats).crossref.work(PNAS).abstract.startswith("Significance The inadequate mechanical")
    crossref = stub.says(retracted).crossref
    work, listing = crossref.work("10.1016/S0140-6736(97)11096-0"), crossref.references("10.1016/s0140-6736(97)11096-0")
    assert (work.title[:14], work.is_retracted) == ("Ileal-lymphoid", True)
    assert work.updates == (
        Update("correction", "10.1016/s0140-6736(04)15715-2", "2004-03-06"),
        Update("retraction", "10.1016/s0140-6736(10)60175-4", "2010-02-06"),
    )
    assert (len(listing.links), listing.state, listing.total) == (2, "truncated", 26)


@reads(*(f"crossref/search_{name}.json" for name in ("bibliographic", "cursor_page1", "wrong_top_hit", "empty")))
def crossref_searches(stub, *replies):
    crossref = stub.says(*replies).crossref
    fish, widgets, wrong, none = (crossref.search(text) for text in ("fish", "widget", "Attention", "askldjrq3"))
    assert (len(fish), fish[0].doi, len(widgets), none) == (20, "10.7717/peerj.3811", 20, [])
    assert not any("<" in work.title for work in fish)
    assert any("\\emph{Eleutheronema" in work.details.get("latex", {}).get("title", "") for work in fish)
    assert (widgets[0].authors, widgets[0].year, widgets[0].doc_type) == ((), None, "chapter")
    assert [work.title for work in wrong] == ["Self-Attention with Relative Position Representations"]


@reads("crossref/agency.json", "crossref/404.txt", "crossref/400.json")
def crossref_others(stub, agency, missing, refused):
    crossref = stub.says(agency, missing, refused).crossref
    assert crossref.agency("10.1126/science.169.3946.635") == "crossref"
    assert crossref.work("10.1371/notarealdoi") is None
    assert "does not support field query" in str(failure(crossref.work, PNAS))


@reads(*(f"semanticscholar/{name}.json" for name in ("paper", "search_match", "batch_with_null", "404", "429")))
def semantic_scholar_papers(stub, *replies):
    scholar = stub.says(*replies).semantic_scholar
    work = scholar.work(f"DOI:{PNAS}")
    assert (work.doi, work.pmid, work.cited_by, work.details["pages"]) == (PNAS, "25349395", 136, "E4832-E4841")
    assert work.copies == (OpenCopy("https://www.pnas.org/content/pnas/111/45/E4832.full.pdf", "pdf", "published"),)
    work = scholar.match_title("Attention is All you Need")
    assert (work.arxiv, work.doi, work.copies, work.authors[0]) == ("1706.03762", None, (), "Vaswani, Ashish")
    # Ids are sent sorted, and the answers are in the order of the request.
    works = scholar.works(["PMID:4", "PMID:2", "PMID:3", "PMID:1"])
    assert {key: work.pmcid for key, work in works.items()} == {
        "PMID:1": "PMC2707599",
        "PMID:2": "PMC4221854",
        "PMID:3": None,
    }
    assert works["PMID:1"].copies[0].kind == "page"
    assert scholar.work("CorpusId:7") is None
    assert failure(scholar.work, "PMID:19621072").cause == "throttled"


@reads(*(f"semanticscholar/references_{name}.json" for name in ("contexts_page1", "contexts_page2", "elided")))
def semantic_scholar_references(stub, *replies):
    scholar = stub.says(*replies).semantic_scholar
    listing = scholar.references("CorpusID:1033682", 400)
    assert (listing.state, listing.total, [asked.params["offset"] for asked in stub.asked]) == (
        "complete",
        156,
        ["0", "100"],
    )
    assert (len(listing.links), sum(bool(link.contexts) for link in listing.links)) == (149, 36)
    unmatched = [link.work.title[:5] for link in listing.links if not link.work.semantic_scholar]
    assert unmatched == ["ASAGA", "State"]
    assert scholar.references("DOI:10.1016/j.actamat.2020.07.060", 400).state == "withheld"


@reads("semanticscholar/citations_page1.json", "semanticscholar/citation_row_contexts.json")
def semantic_scholar_citers(stub, page, row):
    scholar = stub.says(page, {"offset": 0, "data": [json.loads(row.body)]}).semantic_scholar
    listing = scholar.citers("CorpusID:14514057", 100)
    assert (len(listing.links), listing.state, listing.total) == (100, "truncated", None)
    (link,) = scholar.citers("CorpusID:1", 100).links
    assert (link.work.doi, link.intents, link.influential) == (
        "10.1109/lra.2022.3229266",
        ("background", "methodology", "result"),
        True,
    )
    assert (len(link.contexts), list(link.contexts)) == (4, json.loads(row.body)["contexts"])


@reads(
    *(f"unpaywall/{name}.json" for name in ("bronze_pdf_pnas", "gold_nopdf_xgen", "hybrid_nopdf_addr")),
    *(
        f"unpaywall/{name}.json"
        for name in ("closed_nopdf_springer", "closed_nopdf_reactions", "422_placeholder_email")
    ),
)
def unpaywall(stub, *replies):
    client = stub.says(*replies).unpaywall
    works = [client.work(PNAS) for _ in range(5)]
    assert [(work.year, [copy.kind for copy in work.copies]) for work in works] == [
        (2014, ["pdf", "page", "page"]),
        (2025, ["page"]),
        (2015, ["page"]),
        (2001, []),
        (2023, []),
    ]
    assert {copy.version for copy in works[0].copies} == {"published"}
    assert (works[1].pmcid, works[1].authors[0]) == ("PMC12008803", "Herger, Michael")
    assert "your own e-mail address in $UNPAYWALL_EMAIL" in str(failure(client.work, PNAS))


@reads(*(f"arxiv/{name}.xml" for name in ("one", "old_style_id", "two_ids_one_missing", "not_found", "400_bad_id")))
def arxiv_lookups(stub, *replies):
    arxiv = stub.says(*replies).arxiv
    work = arxiv.work("1605.08386")
    assert (work.title, work.year) == ("Heat-bath random walks with Markov bases", 2016)
    assert (work.authors, work.is_preprint, work.updates) == (("Stanley, Caprice", "Windisch, Tobias"), True, ())
    assert arxiv.work("astro-ph/0601001").authors[0] == "Gould, Andrew"
    assert list(arxiv.works(["0808.05394", "1707.08567"])) == ["1707.08567"]
    assert arxiv.works(["0000.0000"]) == {}
    assert "incorrect id format for abc" in str(failure(arxiv.works, ["1605.08386"]))


@reads("arxiv/search_page1.xml")
def arxiv_journal_versions(stub, page):
    works = stub.says(page).arxiv.works(re.findall(r"<id>http://arxiv.org/abs/(\S+)v\d+<", page.body.decode()))
    assert (len(works), sum(bool(work.updates) for work in works.values())) == (10, 6)
    assert works["2005.14124"].updates == (Update("published", "10.1145/3395363.3397376"),)
    assert works["2302.03287"].title == "ChatGPT and Software Testing Education: Promises & Perils"


@reads(*(f"europepmc/search_{name}.json" for name in ("doi_batch_lite", "not_found", "core")))
def europepmc(stub, batch, none, core):
    client = stub.says(batch, none).europepmc
    works = client.works([PRISMA, THERMOMETRY, "10.1097/SLA.0000000000005603", "10.1101/2023.05.31.23290770"])
    assert [(work.pmcid, work.is_preprint) for work in works.values()] == [
        ("PMC2707599", False),
        ("PMC4221854", False),
        (None, False),
        (None, True),
    ]
    assert (works[THERMOMETRY].title, works[THERMOMETRY].authors[0]) == (
        "Nanometre-scale thermometry in a living cell",
        "Kucsko, G",
    )
    assert client.works(["10.9999/zft.nonexistent.000001"]) == {}
    # The recording is the first page of a search for words, so an end is put after it.
    work = stub.says(core, {"hitCount": 3, "resultList": {"result": []}}).europepmc.work(pmcid="PMC12938590")
    assert (work.pmid, work.authors[0], work.details["volume"], work.copies) == ("41744547", "Dai, Lihong", "11", ())
    assert work.abstract.startswith("Gaze is a natural")


@reads(
    *(f"europepmc/pmc_bucket_{name}" for name in ("list.xml", "metadata_no_pdf.json", "metadata_pdf.json", "404.xml"))
)
def pmc(stub, listed, no_pdf, with_pdf, missing):
    assert stub.says(listed, no_pdf, MISSING).pmc.copy("PMC4221854") is None
    assert [asked.target for asked in stub.asked] == ["/?list-type=2&prefix=PMC4221854.", "/metadata/PMC4221854.1.json"]
    assert stub.says(listed, missing).pmc.copy("PMC4221854") is None
    copy = stub.says(listed.body.replace(b"4221854", b"2707599"), with_pdf).pmc.copy("PMC2707599")
    assert copy == OpenCopy(
        f"{stub.url}/PMC2707599.1/PMC2707599.1.pdf", "pdf", "published", "dc661d692fe904e0808fe283c12a26cb"
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_recorded_replies_are_read(stub, case):
    case(stub, *map(recorded, CASES[case]))


def test_no_recorded_reply_is_left_out():
    assert {name for names in CASES.values() for name in names} == set(index())
