"""Each client's requests, paging, batching and errors, on made-up replies over HTTP on loopback."""

import copy
import itertools
import random
import re

import pytest
from service_stub import MISSING, START, Said, failure, stub_fixture  # noqa: F401

from litgit.corpus.corpus import open_corpus
from litgit.services.clients import service_names
from litgit.services.failures import UnavailableError
from litgit.services.network.channel import Channel
from litgit.services.work import LinkList, OpenCopy, Update, Work
from litgit.text.cleaning import clean_line
from litgit.text.names import looks_joined

DOI = "10.5555/tides"
ODD_DOIS = ["10.5555/(sici)1<a#b?c%20d>2;e", "10.5555/a+b", "10.5555/a,b", "10.5555/a|b", "10.5555/../x", "10.5555/é."]
BUDGET = Said({"message": "Insufficient budget. Resets at midnight UTC."}, 429, {"Retry-After": "7200"})
MD5 = "0123456789abcdef" * 2


def alex(number, **fields):
    return {"id": f"https://openalex.org/W{number}", "title": f"Work {number}", **fields}


def alex_page(numbers, count=None, cursor=None):
    return {"meta": {"count": count, "next_cursor": cursor}, "results": [alex(number) for number in numbers]}


def record(**fields):
    return {"message": {"DOI": DOI, "title": ["Tides"], "type": "journal-article", **fields}}


def paper(number, **fields):
    return {"paperId": f"{number:040x}", "title": f"Paper {number}", **fields}


def feed(*entries, total=None):
    counted = f"<totalResults>{len(entries) if total is None else total}</totalResults>"
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{counted}{"".join(entries)}</feed>'.encode()


def entry(id, **fields):
    inner = "".join(f"<{name}>{text}</{name}>" for name, text in fields.items())
    return f"<entry><id>http://arxiv.org/abs/{id}v2</id>{inner}</entry>"


def hits(*rows, **fields):
    return {"hitCount": len(rows), "resultList": {"result": list(rows)}, **fields}


def bucket(*keys):
    listed = "".join(f"<Contents><Key>{key}</Key></Contents>" for key in keys)
    return f"<ListBucketResult>{listed}</ListBucketResult>".encode()


def gaps(stub):
    return [round(after.time - before.time, 2) for before, after in itertools.pairwise(stub.asked)]


def test_keys_are_sent_in_headers_and_kept_out_of_files(stub, corpus, monkeypatch):
    for name in ("OPENALEX", "CROSSREF", "SEMANTIC_SCHOLAR"):
        monkeypatch.setenv(f"{name}_API_KEY", " secret-key\n")
    monkeypatch.setenv("CROSSREF_MAILTO", "ada@tides.test")
    services = stub.says(alex(1, title="For secret-key"), MISSING, corpus=open_corpus(corpus))
    assert services.openalex.work(doi=DOI).title == "For [key]"
    assert services.crossref.work(DOI) is services.semantic_scholar.work(f"DOI:{DOI}") is None
    openalex, crossref, scholar = stub.asked
    assert openalex.headers["authorization"] == crossref.headers["crossref-plus-api-token"] == "Bearer secret-key"
    assert (scholar.headers["x-api-key"], crossref.params) == ("secret-key", {"mailto": "ada@tides.test"})
    assert not any("secret" in asked.target for asked in stub.asked)
    refused = stub.says(Said({"message": "secret-key is bad"}, 403))
    assert "$SEMANTIC_SCHOLAR_API_KEY" in str(failure(refused.semantic_scholar.work, "PMID:1"))
    assert "secret" not in str(failure(refused.openalex.work, doi=DOI))


@pytest.mark.parametrize("doi", ODD_DOIS)
def test_an_odd_doi_arrives_whole(stub, doi):
    services = stub.says(MISSING)
    services.openalex.work(doi=doi.upper())
    services.crossref.work(f"https://doi.org/{doi}")
    services.semantic_scholar.work(f"DOI:{doi}")
    services.unpaywall.work(doi)
    assert [asked.path for asked in stub.asked] == [
        f"/works/doi:{doi}",
        f"/works/{doi}",
        f"/paper/DOI:{doi}",
        f"/v2/{doi}",
    ]


def test_what_is_no_identifier_is_never_sent(stub):
    services, path = stub.says(MISSING), "/home/ada/My Papers/10.5555/a b.pdf"
    assert services.openalex.work(doi=path, openalex=path, pmid=path) is services.crossref.work(path) is None
    assert (
        services.semantic_scholar.work(f"DOI:{path}")
        is services.pmc.copy(path)
        is services.unpaywall.work(path)
        is None
    )
    assert services.arxiv.works([path]) == services.europepmc.works([path]) == {}
    assert (services.openalex.search_title("?!"), stub.asked) == ([], [])


def test_every_client_is_registered_and_takes_its_mirror(stub):
    services = stub.says(MISSING)
    assert len(service_names()) >= 7
    for name in service_names():
        client = getattr(services, name.replace("-", "_"))
        channels = [value for value in vars(client).values() if isinstance(value, Channel)]
        assert {channel.address for channel in channels} == {stub.url}, name


def test_an_arxiv_doi_goes_only_where_it_is_known(stub):
    services, doi = stub.says(MISSING), "10.48550/arXiv.2101.00001"
    assert (
        services.crossref.work(doi)
        is services.unpaywall.work(doi)
        is services.semantic_scholar.work(f"DOI:{doi}")
        is None
    )
    assert (services.crossref.agency(doi), [asked.path for asked in stub.asked]) == (
        "datacite",
        ["/paper/ARXIV:2101.00001"],
    )


LISTS = {
    "openalex-search": lambda services: services.openalex.search_title("Tides"),
    "openalex-batch": lambda services: services.openalex.works(["W1", "W2"]),
    "openalex-citers": lambda services: services.openalex.citers("W1", 9),
    "crossref-search": lambda services: services.crossref.search("Tides"),
    "crossref-batch": lambda services: services.crossref.works([DOI, "10.5555/b"]),
    "scholar-batch": lambda services: services.semantic_scholar.works(["PMID:1", "PMID:2"]),
    "arxiv": lambda services: services.arxiv.works(["2101.00001"]),
    "europepmc": lambda services: services.europepmc.works([DOI]),
    "pmc": lambda services: services.pmc.copy("PMC1"),
}
LOOKUPS = {
    "openalex": lambda services: services.openalex.work(doi=DOI),
    "crossref": lambda services: services.crossref.work(DOI),
    "crossref-references": lambda services: services.crossref.references(DOI),
    "crossref-agency": lambda services: services.crossref.agency(DOI),
    "scholar": lambda services: services.semantic_scholar.work("PMID:1"),
    "scholar-match": lambda services: services.semantic_scholar.match_title("Tides"),
    "scholar-citers": lambda services: services.semantic_scholar.citers("PMID:1", 9),
    "unpaywall": lambda services: services.unpaywall.work(DOI),
}


@pytest.mark.parametrize("name", [*LISTS, *LOOKUPS])
def test_a_reply_of_the_wrong_shape_is_never_not_found(stub, name):
    call = (LISTS | LOOKUPS)[name]
    for reply in (
        b"<html><body>Sign in</body></html>",
        b"",
        b"null",
        {},
        [],
        {"message": "x", "data": 3, "results": 3},
    ):
        assert failure(call, stub.says(reply)).cause == "bad-reply", reply
    if name in LISTS:
        assert failure(call, stub.says(MISSING)).cause == "bad-reply"
    else:
        assert call(stub.says(MISSING)) is None


def test_openalex_is_sent_a_title_without_operators(stub):
    openalex = stub.says(alex_page([], 0)).openalex
    openalex.search_title('Do <i>tides</i>, OR "waves"|swell* lag? ज्वार ~Étude')
    openalex.search_title("潮汐 " * 400)
    assert stub.asked[0].params["filter"] == "title.search:do tides or waves swell lag ज्वार étude"
    assert 3000 < len(stub.asked[1].target) < 4000
    assert failure(stub.says(alex_page([], 5)).openalex.search_title, "Tides").cause == "bad-reply"


def test_openalex_batches_by_count_and_by_length(stub):
    def answer(asked):
        if asked.path != "/works":
            return alex(7, doi="https://doi.org/10.5555/journal") if "preprint" in asked.path else MISSING
        dois = asked.params["filter"].removeprefix("doi:").split("|")
        return {"results": [alex(1, doi=f"https://doi.org/{doi}") for doi in dois if "preprint" not in doi]}

    short, long = [f"10.5555/A{n}" for n in range(150)], [f"10.5555/{'é' * 40}{n}" for n in range(30)]
    works = stub.says(answer).openalex.works_by_doi([*short, *long, "10.5555/a,b", "10.5555/preprint"])
    assert (set(works), works["10.5555/preprint"].doi) == ({*short, *long, "10.5555/preprint"}, "10.5555/journal")
    sizes = [asked.params["filter"].count("|") + 1 for asked in stub.asked if asked.path == "/works"]
    assert (sizes[0], sum(sizes), len(stub.asked) - len(sizes)) == (100, 181, 2)
    assert max(len(stub.url + asked.target) for asked in stub.asked) < 4094


def test_openalex_follows_merged_ids(stub):
    def answer(asked):
        replies = {"/works/W1": Said(status=301, headers={"Location": "/works/W2"}), "/works/W2": alex(2)}
        if asked.path == "/works":
            return alex_page([9], 1) if asked.params["filter"] == "cites:W2" else alex_page([], 0)
        return alex(3) if "doi:" in asked.path else replies.get(asked.path, MISSING)

    openalex = stub.says(answer).openalex
    assert {key: work.openalex for key, work in openalex.works(["W1", "W5"]).items()} == {"W1": "W2"}
    assert openalex.work(openalex="W5", doi=DOI).openalex == "W3"
    assert [link.work.openalex for link in openalex.citers("W1", 9).links] == ["W9"]
    assert (openalex.references("W2", 9).total, openalex.references("W5", 9).total) == (0, None)


@pytest.mark.parametrize(
    ("limit", "links", "state", "pages"),
    [
        (400, 200, "complete", 2),
        (200, 200, "complete", 2),
        (150, 150, "truncated", 2),
        (100, 100, "truncated", 1),
        (0, 0, "truncated", 1),
    ],
)
def test_openalex_pages_to_the_count_or_the_limit(stub, limit, links, state, pages):
    openalex = stub.says(alex_page(range(100), 200, "a"), alex_page(range(100, 200), 200, "b")).openalex
    listing = openalex.citers("W1", limit)
    assert (len(listing.links), listing.state, listing.total, openalex.spent) == (links, state, 200, pages)
    assert [asked.params["cursor"] for asked in stub.asked] == ["*", "a"][:pages]


def test_openalex_lists_that_misbehave(stub):
    numbers = itertools.count()
    for reply in (lambda _: alex_page([next(numbers)], 99, "same"), lambda _: alex_page([1], 99, str(next(numbers)))):
        assert "would never end" in str(failure(stub.says(reply).openalex.citers, "W1", 400))
        assert len(stub.asked) == 3
    endless = stub.says(lambda _: alex_page([next(numbers)], None, str(next(numbers)))).openalex.citers("W1", 5)
    assert (len(endless.links), endless.state) == (5, "truncated")
    for short in (alex_page([1], 9), alex_page([1]), {"meta": {"count": 2}, "results": [alex(1), None]}):
        assert stub.says(short).openalex.citers("W1", 9).state == "truncated"


def test_free_lookups_survive_the_allowance(stub):
    openalex = stub.says(lambda asked: BUDGET if asked.path == "/works" else alex(asked.path[8:])).openalex
    error = failure(openalex.citers, "W1", 9)
    assert (error.cause, error.retry_at, len(stub.asked)) == ("allowance", START + 7200, 1)
    assert list(openalex.works(["W1", "W2"])) == ["W1", "W2"]
    assert failure(openalex.works, [f"W{n}" for n in range(600)]).cause == "allowance"
    assert (len(stub.asked), openalex.spent, openalex.allowance.remaining) == (3, 0, 0)


def test_the_other_meanings_of_openalex_429(stub):
    openalex = stub.says(Said({"message": "Too many"}, 429, {"Retry-After": "3"}), alex(1)).openalex
    assert (openalex.work(doi=DOI).openalex, gaps(stub)) == ("W1", [3])
    error = failure(stub.says(Said({"error": "Plan upgrade required"}, 429)).openalex.citers, "W1", 9)
    assert (error.cause, error.come_back, len(stub.asked)) == ("refused", None, 1)
    openalex = stub.says(Said(status=503)).openalex
    assert (failure(openalex.search_title, "Tides").cause, failure(openalex.work, doi=DOI).cause) == (
        "throttled",
        "outage",
    )


def test_the_cost_is_told_with_what_is_known(stub, corpus):
    headers = {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "30", "X-RateLimit-Reset": "600"}
    openalex = stub.says(Said(alex_page([1], 1), headers=headers), corpus=open_corpus(corpus)).openalex
    openalex.tell_cost(40)
    assert (openalex.search_cost("Tides"), stub.asked) == (10, [])
    openalex.search_title("Tides")
    openalex.search_title("tides!")
    openalex.tell_cost(40)
    before, after = stub.notes
    assert re.search(r"at most 40 credits .*1,000 without a key.* left today is not known\.$", before)
    assert re.search(r"has 30 left\. If it runs out.*\$OPENALEX_API_KEY", after)
    assert (openalex.spent, openalex.search_cost("Tides")) == (10, 0)


def test_openalex_finds_arxiv_and_retractions(stub):
    places = [
        {"is_oa": False, "landing_page_url": "https://press.test/1", "pdf_url": "https://press.test/1.pdf"},
        {"is_oa": True, "landing_page_url": "http://arxiv.org/abs/2101.00001v2", "pdf_url": "file:///etc/passwd"},
        {"is_oa": True, "pdf_url": "https://europepmc.org/articles/pmc77?pdf=render"},
    ]
    said = alex(
        1, title="RETRACTED: Tides", locations=places, abstract_inverted_index={"lag": [1, 3], "Tides": [0], "and": [2]}
    )
    work = stub.says(said).openalex.work(doi=DOI)
    assert (work.title, work.arxiv, work.pmcid, work.abstract) == ("Tides", "2101.00001", "PMC77", "Tides lag and lag")
    assert work.copies == (OpenCopy("http://arxiv.org/abs/2101.00001v2", "page", "preprint"),)
    assert (work.is_retracted, work.updates) == (True, (Update("retraction"),))


def test_crossref_paces_lookups_and_lists_apart(stub, monkeypatch):
    def answer(asked):
        return {"message": {"items": []}} if asked.path == "/works" else record()

    def run(reply):
        crossref = stub.says(reply).crossref
        for call in (crossref.work, crossref.work, crossref.search, crossref.search):
            call(DOI)
        return gaps(stub)

    def limited(asked):
        limit = "1" if asked.path == "/works" else "4"
        return Said(answer(asked), headers={"x-rate-limit-limit": limit, "x-rate-limit-interval": "2s"})

    assert (run(answer), run(limited)) == ([0.2, 0, 1], [0.5, 0, 2])
    monkeypatch.setenv("CROSSREF_MAILTO", "ada@tides.test")
    assert run(answer) == [0.1, 0, 0.33]


def test_crossref_batches_and_looks_again_for_misses(stub):
    def answer(asked):
        if asked.path != "/works":
            return MISSING if "unknown" in asked.path else record()
        dois = [part.removeprefix("doi:") for part in asked.params["filter"].split(",")]
        return {"message": {"items": [{"DOI": doi.upper()} for doi in dois if doi[-1].isdigit()]}}

    dois = [*(f"10.5555/a{n}" for n in range(60)), "10.5555/alias", "10.5555/a+1"]
    works = stub.says(answer).crossref.works([*dois, "10.5555/unknown"])
    assert (list(works), works["10.5555/alias"].doi) == (dois, DOI)
    assert [asked.params.get("filter", "").count("doi:") for asked in stub.asked] == [50, 12, 0, 0, 0]


def notice(kind, doi="10.5555/n"):
    return {"type": kind, "DOI": doi, "updated": {"date-parts": [[2020, 2, 31]]}}


@pytest.mark.parametrize(
    ("fields", "title", "kinds"),
    [
        ({"updated-by": [notice("retraction"), notice("retraction")]}, "Tides", ["retraction"]),
        (
            {"updated-by": [notice("partial_retraction"), notice("erratum")]},
            "Tides",
            ["correction", "partial-retraction"],
        ),
        ({"updated-by": [notice("expression_of_concern"), notice("new_version")]}, "Tides", ["concern", "new-version"]),
        ({"updated-by": [notice("withdrawal"), notice("removal")]}, "Tides", ["removal", "withdrawal"]),
        ({"title": ["RETRACTED ARTICLE: Tides"]}, "Tides", ["retraction"]),
        ({"title": ["Retracted: Tides"]}, "Tides", ["retraction"]),
        ({"title": ["WITHDRAWN: Tides"]}, "Tides", ["withdrawal"]),
        ({"title": ["Withdrawn: a memoir"]}, "Withdrawn: a memoir", []),
        ({"title": ["Retracted papers live on"]}, "Retracted papers live on", []),
        ({"title": ["Retracted: Tides"], "update-to": [notice("retraction")]}, "Retracted: Tides", []),
        (
            {"relation": {"is-preprint-of": [{"id": "10.5555/J"}], "has-preprint": [{"id": DOI}]}},
            "Tides",
            ["published"],
        ),
    ],
)
def test_what_has_happened_to_a_work(stub, fields, title, kinds):
    work = stub.says(record(**fields)).crossref.work(DOI)
    assert (work.title, [update.kind for update in work.updates], work.is_retracted) == (
        title,
        kinds,
        "retraction" in kinds,
    )
    assert all(update.date == "2020-02" for update in work.updates if update.doi == "10.5555/n")


@pytest.mark.parametrize("notices", ["retraction", {"type": "retraction"}, [None], [{"type": None}]])
def test_notices_that_cannot_be_read_are_not_clean(stub, notices):
    assert failure(stub.says(record(**{"updated-by": notices})).crossref.work, DOI).cause == "bad-reply"


def test_crossref_text_and_names(stub):
    said = record(
        title=["Ca<sup>2+</sup> &amp;amp; &lt;i&gt;tides&lt;/i&gt;\n where a<b\x1b\u202e"],
        subtitle=["a review"],
        author=[{"name": "Tide and Wave Group"}, {"family": "Roe", "given": "Al", "suffix": "Jr."}, {}],
        abstract="<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>Two.</jats:p>",
        issued={"date-parts": [[None]]},
    )
    work = stub.says(said).crossref.work(DOI)
    assert (work.title, work.abstract, work.year) == ("Ca²⁺ & tides where a<b: a review", "One. Two.", None)
    assert work.authors == ("{Tide and Wave Group}", "Roe, Jr., Al")


def test_crossref_references(stub):
    entries = [
        {"unstructured": "Roe (2021). Swell. arXiv:2101.00001v3."},
        {"unstructured": "doi:10.5555/B."},
        {"key": "c"},
    ]
    crossref = stub.says(record(reference=entries), record(**{"references-count": 9})).crossref
    assert [(link.work.arxiv, link.work.doi, link.printed[:3]) for link in crossref.references(DOI).links] == [
        ("2101.00001", None, "Roe"),
        (None, "10.5555/b", "doi"),
    ]
    assert crossref.references(DOI) == LinkList((), "withheld", 9)


def test_semantic_scholar_stays_below_ten_thousand(stub):
    def answer(asked):
        offset, limit = int(asked.params["offset"]), int(asked.params["limit"])
        return {"next": offset + limit, "data": [{"citingPaper": paper(offset)}]}

    listing = stub.says(answer).semantic_scholar.citers("PMID:1", 50_000)
    assert (listing.state, len(stub.asked), set(gaps(stub))) == ("truncated", 10, {1})
    assert (stub.asked[-1].params["offset"], stub.asked[-1].params["limit"]) == ("9000", "999")


def test_semantic_scholar_lists_that_misbehave(stub):
    rows, first = [{"citedPaper": paper(1)}], {"next": 1, "data": [{"citedPaper": paper(2)}]}
    same_rows = [lambda asked: {"next": int(asked.params["offset"]) + 1, "data": rows}]
    for replies in ([{"next": 0, "data": rows}], same_rows, [first, MISSING], [first, {"data": None}]):
        assert failure(stub.says(*replies).semantic_scholar.references, "PMID:1", 400).cause == "bad-reply"


def test_unmatched_references_are_kept_apart_and_scraps_dropped(stub):
    titles = [
        "The lag of tides",
        "The lag of swell",
        "A. Roe, B. Ek and C. Holm",
        "Roe",
        "References IV",
        "• so it follows",
    ]
    rows = [{"citedPaper": {"paperId": None, "externalIds": None, "title": title, "year": 1999}} for title in titles]
    listing = stub.says({"data": rows}).semantic_scholar.references("PMID:1", 400)
    assert ([link.work.title for link in listing.links], listing.state) == (titles[:2], "complete")


def test_semantic_scholar_batches(stub):
    unknown = Said({"error": "No valid paper ids given"}, 400)
    scholar = stub.says([paper(1), *[None] * 499], unknown, Said({"error": "Too large"}, 400)).semantic_scholar
    assert list(scholar.works(f"PMCID:PMC{n}" for n in range(1000, 1501))) == ["PMCID:PMC1000"]
    assert [asked.body["ids"][0] for asked in stub.asked] == ["PMCID:1000", "PMCID:1500"]
    assert "Too large" in str(failure(scholar.works, ["PMID:1"]))


def test_arxiv_is_asked_slowly_and_without_the_id_that_it_refuses(stub):
    refusal = (
        "<entry><id>https://arxiv.org/api/errors#x</id><summary>incorrect id format for 2113.00001</summary></entry>"
    )
    arxiv = stub.says(Said(status=406), Said(feed(refusal), 400), feed(entry("math/0309136"))).arxiv
    assert list(arxiv.works(["2113.00001", "math.GT/0309136v1", "abc"])) == ["math.GT/0309136v1"]
    assert (stub.asked[-1].params["id_list"], gaps(stub)) == ("math/0309136", [3, 3])
    assert failure(stub.says(Said(status=406)).arxiv.works, ["2101.00001"]).cause == "throttled"
    assert failure(stub.says(feed(total=1)).arxiv.works, ["2101.00001"]).cause == "bad-reply"


def test_the_address_of_an_arxiv_pdf(stub, monkeypatch):
    assert stub.says(MISSING).arxiv.pdf_url("hep-th/9901001v2") == f"{stub.url}/pdf/hep-th/9901001v2"
    monkeypatch.delenv("LITGIT_ARXIV_URL")
    assert stub.says(MISSING).arxiv.pdf_url("2101.00001") == "https://arxiv.org/pdf/2101.00001"


def test_arxiv_withdrawals_and_latex(stub):
    comments = {
        "This paper has been withdrawn by the author due to an error": True,
        "Withdrawn due to a gap in Lemma 2": True,
        "12 pages. We have decided to withdraw this manuscript": True,
        "arXiv admin note: This submission has been withdrawn by arXiv administrators": True,
        "Replaces the withdrawn paper 2001.00001": False,
        "The paper was withdrawn from the conference": False,
        "Theorem 3 is withdrawn": False,
        "Withdrawn patients are now counted": False,
    }
    title = r"A ~5% gain in $O(n^2)$ by Erd\H{o}s &amp; co"
    entries = {f"2101.0000{n}": entry(f"2101.0000{n}", comment=text, title=title) for n, text in enumerate(comments)}
    works = stub.says(feed(*entries.values())).arxiv.works(entries).values()
    assert dict(zip(comments, (work.updates == (Update("withdrawal"),) for work in works), strict=True)) == comments
    assert {work.title for work in works} == {"A ~5% gain in O(n²) by Erdős & co"}


def test_xml_entities_are_not_expanded(stub, tmp_path):
    (tmp_path / "private").write_text("private")
    for value in (f'SYSTEM "{(tmp_path / "private").as_uri()}"', '"many"'):
        said = f"<!DOCTYPE feed [<!ENTITY e {value}>]>".encode() + feed(entry("2101.00001", title="&e;"))
        assert "document type" in str(failure(stub.says(said).arxiv.works, ["2101.00001"]))


def test_europepmc_pages_and_prefers_the_row_with_a_text(stub):
    rows = [
        {"doi": DOI, "pmcid": "PMC5", "pubType": "journal article; retracted publication"},
        {"doi": DOI, "pmid": "6"},
    ]
    pages = [hits(row, hitCount=2, nextCursorMark="a") for row in rows]
    work = stub.says(*pages).europepmc.works([DOI, '10.5555/a"b'])[DOI]
    assert (work.pmcid, work.is_retracted, [asked.params["cursorMark"] for asked in stub.asked]) == (
        "PMC5",
        True,
        ["*", "a"],
    )
    assert stub.asked[0].params["query"] == f'DOI:"10.5555/a\\"b" OR DOI:"{DOI}"'
    assert stub.says(hits(rows[1])).europepmc.work(pmid="7") is None
    for reply in (hits(rows[0], hitCount=9, nextCursorMark="a"), hits(hitCount=1)):
        assert failure(stub.says(reply).europepmc.works, [DOI]).cause == "bad-reply"


def test_pmc_takes_the_newest_version_with_a_pdf(stub):
    listed = bucket("PMC5.2/PMC5.2.pdf", "PMC5.10/PMC5.10.xml", "PMC55.11/PMC55.11.pdf")
    second = {"is_manuscript": True, "pdf_url": f"s3://pmc-oa-opendata/PMC5.2/PMC5.2.pdf?md5={MD5}"}
    found = stub.says(listed, {"pmcid": "PMC5"}, second).pmc.copy("pmc5")
    assert found == OpenCopy(f"{stub.url}/PMC5.2/PMC5.2.pdf", "pdf", "accepted", MD5)
    assert [asked.path for asked in stub.asked[1:]] == ["/metadata/PMC5.10.json", "/metadata/PMC5.2.json"]
    assert stub.says(bucket()).pmc.copy("PMC5") is None
    for said in ({}, {"pdf_url": "s3://pmc-oa-opendata/PMC6.1/PMC6.1.pdf"}, {"pdf_url": "file:///etc/passwd"}):
        assert failure(stub.says(listed, said).pmc.copy, "PMC5").cause == "bad-reply"


def test_unpaywall_needs_an_address(stub, monkeypatch):
    error = failure(stub.says(Said({"message": "Limit exceeded for ada@tides.test"}, 422)).unpaywall.work, DOI)
    assert (error.cause, "ada" in str(error), stub.asked[0].params) == ("allowance", False, {"email": "ada@tides.test"})
    for address in ("", "ada@example.com"):
        monkeypatch.setenv("UNPAYWALL_EMAIL", address)
        unpaywall = stub.says(MISSING).unpaywall
        assert (unpaywall.is_usable, failure(unpaywall.work, DOI).cause, stub.asked) == (False, "refused", [])


PLACE = {"is_oa": True, "pdf_url": "https://a.test/a.pdf", "landing_page_url": "https://a.test/a", "version": "x"}
ALEX = alex(
    1,
    doi=DOI,
    type="article",
    ids={"pmid": "5", "pmcid": "5"},
    publication_year=2001,
    authorships=[{"author": {"display_name": "Al Roe"}, "raw_author_name": "Roe, A."}],
    primary_location={"source": {"display_name": "Tides", "type": "journal"}, "raw_type": "x"},
    locations=[PLACE],
    open_access={"oa_url": "https://a.test/b"},
    biblio={"volume": "1", "first_page": "2"},
    referenced_works=["W2"],
    abstract_inverted_index={"Tides": [0]},
    cited_by_count=3,
    is_retracted=False,
)
RECORD = record(
    subtitle=["More"],
    author=[{"family": "Roe", "given": "Al"}],
    issued={"date-parts": [[2001, 2, 3]]},
    abstract="<jats:p>Lag</jats:p>",
    ISSN=["1"],
    page="1-2",
    relation={"is-preprint-of": [{"id": DOI}]},
    reference=[{"DOI": DOI, "author": "Roe", "year": "1999", "unstructured": "Roe", "article-title": "Lag"}],
    **{
        "updated-by": [notice("retraction")],
        "update-to": [notice("x")],
        "container-title": ["Sea"],
        "references-count": 1,
    },
)
PAPER = paper(
    1,
    externalIds={"DOI": DOI, "ArXiv": "2101.00001", "PubMedCentral": "5"},
    authors=[{"name": "Al Roe"}],
    journal={"name": "Sea", "volume": "1"},
    openAccessPdf={"url": "https://a.test/a.pdf", "status": "GOLD"},
    publicationTypes=["Book"],
    year=2001,
)
ROW = {
    "doi": DOI,
    "title": "Tides.",
    "pubYear": "2001",
    "authorString": "Roe A.",
    "authorList": {"author": [{"lastName": "Roe", "firstName": "Al"}]},
    "journalInfo": {"volume": "1", "journal": {"title": "Sea"}},
    "pubTypeList": {"pubType": ["x"]},
    "fullTextUrlList": {"fullTextUrl": [{"availabilityCode": "OA", "documentStyle": "pdf", "url": "https://a.test/a"}]},
}
SOUND = {
    "openalex-citers": {"meta": {"count": 1, "next_cursor": "a"}, "results": [ALEX]},
    "crossref": RECORD,
    "crossref-references": RECORD,
    "scholar-citers": {
        "data": [{"citingPaper": PAPER, "contexts": ["So."], "intents": ["result"], "isInfluential": True}]
    },
    "europepmc": hits(ROW, nextCursorMark="a"),
    "unpaywall": {
        "doi": DOI,
        "genre": "book",
        "z_authors": [{"family": "Roe"}],
        "oa_locations": [{"url_for_pdf": "https://a.test/a"}],
    },
}
ODD_VALUES = [
    None,
    True,
    -1,
    1.5,
    10**30,
    "",
    "x",
    " \n",
    "{",
    "A and B; C\t\x1b[2J\u202e\ud800<i>",
    [],
    [None],
    [[]],
    {},
    {"a": {}},
]


def places_in(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from places_in(inner, (*path, key))


def mutated(said, path, value):
    said = holder = copy.deepcopy(said)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return said


def works_in(answer):
    if isinstance(answer, LinkList):
        return [link.work for link in answer.links]
    return [answer] if isinstance(answer, Work) else list(answer.values())


def require_sound(work):
    texts = [work.title, work.venue, work.abstract, work.doi, *work.authors, *(copy.url for copy in work.copies)]
    texts += [value for value in work.details.values() if isinstance(value, str)]
    assert all(text and text == clean_line(text) for text in texts if text is not None)
    assert not any(map(looks_joined, work.authors))
    assert (work.year in (None, 1999, 2001), work.doi in (None, DOI), work.cited_by in (None, 3)) == (True, True, True)
    assert all(copy.url.startswith("https://a.test/") for copy in work.copies)


@pytest.mark.parametrize("name", SOUND)
def test_any_field_may_be_null_or_of_another_type(stub, name):
    call, said, chance = (LISTS | LOOKUPS)[name], SOUND[name], random.Random(name)
    assert len(works_in(call(stub.says(said)))) == 1
    read = 0
    for path in places_in(said):
        for value in (None, chance.choice(ODD_VALUES[1:])):
            try:
                works = works_in(call(stub.says(mutated(said, path, value))))
            except UnavailableError as error:
                works, cause = [], error.cause
                assert cause == "bad-reply", (path, value)
            for work in works:
                require_sound(work)
            read += bool(works)
    assert read > len(list(places_in(said)))
