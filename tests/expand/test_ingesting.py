"""From a marked queue to sources, over real HTTP on loopback."""

import hashlib
import json
import os
import shutil

import pytest
from harness import Place
from offprints import offprint
from service_stub import MISSING, Said, stub_fixture  # noqa: F401

from litgit.cli import main
from litgit.fetching import copies, fronts
from litgit.fetching.description import Description
from litgit.services import clock
from litgit.services.hub import Services

QUEUE = "index/CANDIDATES.md"
TIDES, DOI = "Tidal Lag in Narrow Fjords of the North", "10.5555/tides.1998"
SEICHES, SILLS = "Seiches and Their Damping in Alpine Lakes", "Friction over Sills at Spring Tide"
THROTTLED, DOWN = Said(b"Slow down", 429), Said(b"Sorry", 500)
CHALLENGE = Said(b"<html><title>Just a moment...</title></html>", 403)
ATOM = b'<feed xmlns="http://www.w3.org/2005/Atom"></feed>'


class World(dict):
    """Replies by path. Each service has a folder of its own, and knows nothing until it is told."""

    def __init__(self, server):
        self.server, self.url = server, server.url
        self["/europepmc/search"] = {"hitCount": 0, "resultList": {"result": []}}
        self["/openalex/works"] = {"meta": {"count": 0}, "results": []}
        self["/crossref/works"] = {"status": "ok", "message": {"items": []}}
        self["/arxiv/api/query"] = ATOM
        server.says(lambda asked: self.get(asked.path, MISSING))

    def paths(self, start=""):
        return [asked.path for asked in self.server.asked if asked.path.startswith(start)]

    def openalex(self, *pdfs, page=None, doi=DOI, title=TIDES):
        places = [{"is_oa": True, "pdf_url": url if "://" in url else self.url + url} for url in pdfs]
        places += [{"is_oa": True, "landing_page_url": self.url + page}] if page else []
        row = {"id": "https://openalex.org/W1", "doi": doi, "title": title, "locations": places}
        self[f"/openalex/works/doi:{doi}"] = row

    def crossref(self, doi=DOI, title=TIDES, **more):
        work = {"DOI": doi, "title": [title], "author": [{"family": "Holm", "given": "Karin"}], "volume": "7"}
        work |= {"type": "journal-article", "issued": {"date-parts": [[2018]]}, "container-title": ["Coast"], **more}
        self[f"/crossref/works/{doi}"] = {"status": "ok", "message": work}
        return work

    def pmc(self, content, md5=None):
        row = {"id": "1", "source": "MED", "pmid": "1", "pmcid": "PMC7", "doi": DOI, "title": TIDES}
        self["/europepmc/search"] = {"hitCount": 1, "resultList": {"result": [row]}}
        self["/pmc/"] = b"<ListBucketResult><Contents><Key>PMC7.2/PMC7.2.pdf</Key></Contents></ListBucketResult>"
        address = f"s3://pmc-oa-opendata/PMC7.2/PMC7.2.pdf?md5={md5 or hashlib.md5(content).hexdigest()}"
        self["/pmc/metadata/PMC7.2.json"] = {"pmcid": "PMC7", "pdf_url": address, "is_manuscript": True}
        self["/pmc/PMC7.2/PMC7.2.pdf"] = content


@pytest.fixture
def world(stub, monkeypatch):
    for service in "openalex crossref semantic_scholar arxiv europepmc pmc unpaywall".split():
        monkeypatch.setenv(f"LITGIT_{service.upper()}_URL", f"{stub.url}/{service}")
    return World(stub)


@pytest.fixture(autouse=True)
def without_workers(monkeypatch):
    """Starting one costs more than all the rest of a test."""
    monkeypatch.setattr(copies, "read_fronts", lambda files, limits: [fronts.read_front((files[0], limits), int)])


@pytest.fixture
def fetch(world, tmp_path):
    def run(**names):
        with Services() as services:
            description = Description(TIDES, ["Holm, Karin"], 2018, DOI, **names)
            return copies.fetch_copy(services, description, None, tmp_path / "downloads")

    return run


@pytest.fixture
def ingest(corpus, capsys):
    def run(*words, status=0, place=corpus):
        ended = main(["expand", "ingest", "--corpus", str(place.path), "--json", *words])
        printed = capsys.readouterr()
        assert ended == status, printed
        return {**json.loads(printed.out or "{}"), "said": printed.err}

    return run


def mark(corpus, *rows):
    """Each is a mark and a candidate's fields. The refs are aaaaaaaaaa, bbbbbbbbbb and so on."""
    works = [
        {"id": letter * 10, "authors": ["Holm, Karin"], "year": 2018, **fields}
        for letter, (_, fields) in zip("abcdef", rows, strict=False)
    ]
    corpus.write("index/candidates.jsonl", "".join(json.dumps(work) + "\n" for work in works))
    lines = [
        f"| `[{sign}]` | `{work['id']}` | {work.get('title')} |\n" for (sign, _), work in zip(rows, works, strict=True)
    ]
    corpus.write(QUEUE, "# Candidates\n\n| | ref | title |\n|---|---|---|\n" + "".join(lines))


def results(copied):
    return [(one["step"], one["result"]) for one in copied.tried]


def statuses(answer):
    return [item["status"] for item in answer["items"]]


def test_arxiv_comes_first_and_a_download_is_not_repeated(world, fetch):
    world["/arxiv/pdf/1706.03762"] = offprint(TIDES)
    copied = fetch(arxiv="1706.03762")
    assert (copied.version, copied.file.read_bytes()) == ("preprint", offprint(TIDES))
    assert fetch(arxiv="1706.03762") == copied
    assert world.paths() == ["/arxiv/pdf/1706.03762"]


def test_the_bucket_comes_before_a_publisher_if_its_checksum_holds(world, fetch):
    world.openalex("/site/a.pdf")
    world.pmc(offprint(TIDES), md5="0" * 32)
    assert results(fetch()) == [("pmc", "damaged"), ("open-access", "missing")]
    world.pmc(offprint(TIDES))
    copied = fetch()
    assert (results(copied), copied.version) == ([("pmc", "fetched")], "accepted")


def test_the_ladder_goes_on_past_all_that_is_not_the_work(world, fetch):
    world.openalex("/site/login.pdf", "/site/other.pdf", "/site/wall.pdf", "/site/dead.pdf", page="/site/page")
    world["/semantic_scholar/paper/DOI:" + DOI] = {
        "paperId": "a" * 40,
        "openAccessPdf": {"url": f"{world.url}/site/other.pdf"},
    }
    world["/site/login.pdf"] = Said(b"<html>Sign in</html>", 200, {"Content-Type": "application/pdf"})
    world["/site/other.pdf"], world["/site/wall.pdf"], world["/site/dead.pdf"] = offprint(SEICHES), CHALLENGE, MISSING
    world["/site/page"] = b"<html><meta content='get?id=1' name=citation_pdf_url>"
    world["/site/get"] = offprint(TIDES, doi=DOI)
    copied = fetch()
    assert [result for _, result in results(copied)] == ["not-a-pdf", "wrong-work", "blocked", "missing", "fetched"]
    assert (copied.url, copied.version) == (f"{world.url}/site/get?id=1", "published")
    assert len(world.paths("/site")) == len(set(world.paths("/site")))


def test_the_addresses_are_bounded(world, fetch):
    world.openalex(*(f"/site/{number}.pdf" for number in range(12)))
    assert len(fetch().tried) == len(world.paths("/site")) == 5


@pytest.mark.parametrize("reply", [THROTTLED, DOWN])
@pytest.mark.parametrize("path", ["/arxiv/pdf/1706.03762", f"/openalex/works/doi:{DOI}", "/europepmc/search"])
def test_no_lower_rung_settles_what_a_service_could_not_say(world, fetch, path, reply):
    world.openalex("/site/a.pdf")
    world["/site/a.pdf"], world[path] = offprint(TIDES), reply
    copied = fetch(arxiv="1706.03762")
    assert (copied.file, bool(copied.unavailable), world.paths("/site")) == (None, True, [])


def test_a_publisher_cannot_keep_a_work_pending_for_ever(world, fetch):
    world.openalex("/site/a.pdf")
    world["/site/a.pdf"] = THROTTLED
    assert fetch().unavailable.cause == fetch().unavailable.cause == "throttled"
    clock.sleep(4 * 24 * 3600)
    assert results(fetch()) == [("open-access", "blocked")]
    world["/site/a.pdf"] = DOWN
    assert results(fetch()) == [("open-access", "unreachable")]


def test_marked_rows_become_sources_and_a_resumed_run_equals_an_undisturbed_one(corpus, world, ingest, tmp_path):
    world.crossref()
    world.openalex("/site/a.pdf")
    world["/site/a.pdf"], world["/site/c.pdf"] = offprint(TIDES, doi=DOI), offprint(SILLS)
    mark(
        corpus,
        ("x", {"doi": DOI, "title": TIDES}),
        ("x", {"doi": "10.5555/seiches", "title": SEICHES, "seeds_back": ["holm"]}),
        ("s", {"doi": "10.5555/sills", "title": SILLS, "oa_pdf": f"{world.url}/site/c.pdf"}),
        (" ", {"doi": "10.5555/unmarked", "title": "Waves on a Beach"}),
    )
    disturbed = Place(shutil.copytree(corpus.path, tmp_path / "disturbed"))

    assert statuses(ingest("--dry-run")) == ["to-fetch", "to-fetch", "to-stub"]
    assert world.paths() == []
    answer = ingest()
    assert statuses(answer) == ["fetched", "stub", "stub"]
    assert "daily allowance" in answer["said"]
    tides, seiches, _ = (corpus.record(item["id"]) for item in answer["items"])
    assert (tides["journal"], tides["volume"], tides["text_version"]) == ("Coast", "7", "published")
    assert (seiches["fetched"]["tried"][0]["result"], seiches["fetched"]["seeds"]) == ("no-address", ["holm"])
    assert world.paths("/site") == ["/site/a.pdf"]
    assert not any("unmarked" in path for path in world.paths())
    assert [line[:22] for line in corpus.read(QUEUE).splitlines()[4:]] == ["| `[ ]` | `dddddddddd`"]
    assert (len(answer["commits"]), QUEUE in corpus.committed_paths()) == (1, True)
    assert (corpus / f"pdfs/{tides['id']}.pdf").read_bytes() == world["/site/a.pdf"]
    assert os.listdir(corpus / ".litgit/downloads") == []

    world["/semantic_scholar/paper/DOI:10.5555/seiches"] = THROTTLED
    answer = ingest(status=1, place=disturbed)
    assert (statuses(answer), answer["pending"]) == (["fetched", "pending", "stub"], ["b" * 10])
    assert answer["unavailable"][0]["cause"] == "throttled"
    assert "| `[x]` | `bbbbbbbbbb`" in disturbed.read(QUEUE)
    del world["/semantic_scholar/paper/DOI:10.5555/seiches"]
    assert statuses(ingest(place=disturbed)) == ["stub"]
    assert disturbed.git("rev-parse", "HEAD^{tree}") == corpus.git("rev-parse", "HEAD^{tree}")
    assert main(["find", "read at every turn of the tide", "--corpus", str(corpus.path)]) == 0


def test_offline_makes_the_stubs_and_retrying_asks_afresh(corpus, world, ingest):
    mark(corpus, ("x", {"doi": "10.5555/seiches", "title": SEICHES}), ("s", {"doi": DOI, "title": TIDES}))
    answer = ingest("--offline", status=1)
    assert (statuses(answer), world.paths()) == (["pending", "stub"], [])
    stub_id = answer["items"][1]["id"]
    assert "fetched" not in corpus.record(stub_id)

    assert statuses(ingest("--retry-stubs")) == ["stub"]
    world.crossref(**{"updated-by": [{"type": "retraction", "DOI": "10.5555/notice"}]})
    world.openalex("/site/a.pdf")
    world["/site/a.pdf"] = offprint(TIDES)
    answer = ingest("--retry-stubs", stub_id)
    assert (statuses(answer), answer["warnings"][-1]) == (["fetched"], f"{stub_id} was retracted (10.5555/notice).")
    assert [one["result"] for one in corpus.record(stub_id)["fetched"]["tried"]] == ["fetched"]
    assert "`[x]` | `aaaaaaaaaa`" in corpus.read(QUEUE)
    assert "not a stub" in ingest("--retry-stubs", stub_id, status=2)["said"]


def test_a_printed_reference_is_looked_up_or_marked_as_a_guess(corpus, world, ingest):
    world["/crossref/works"] = {"status": "ok", "message": {"items": [world.crossref(page="41-49")]}}
    mark(
        corpus,
        ("s", {"printed": "K. Holm, Coast 7, 41 (2018).", "volume": "7", "page": "41"}),
        ("s", {"printed": "K. Holm, Coast 7, 90 (2018).", "volume": "7", "page": "90"}),
        ("x", {"printed": f"K. Holm. {SILLS}. 2018.", "title": SILLS}),
    )
    answer = ingest("--no-commit")
    found, untitled, titled = (corpus.record(item["id"]) for item in answer["items"])
    assert (found["doi"], found["provenance"]["title"]) == (DOI, "crossref")
    assert (untitled["title"], untitled["provenance"]["title"]) == ("K. Holm, Coast 7, 90 (2018).", "guess")
    assert (titled["title"], titled["provenance"]["authors"], titled.get("doi")) == (SILLS, "guess", None)
    assert answer["credits"] == 10


def test_what_is_held_leaves_the_queue_and_what_fails_stays(corpus, world, ingest):
    corpus.source("tides", "A text.\n", title=TIDES, doi=DOI)
    mark(corpus, ("x", {"doi": DOI, "title": TIDES}), ("s", {}))
    assert statuses(ingest("--no-commit", status=1)) == ["held", "failed"]
    assert (world.paths(), "aaaaaaaaaa" in corpus.read(QUEUE), "bbbbbbbbbb" in corpus.read(QUEUE)) == ([], False, True)


def test_a_batch_on_a_branch_is_not_ingested_again_where_it_started(corpus, world, ingest, capsys):
    start = corpus.git("branch", "--show-current").strip()
    mark(corpus, ("s", {"doi": DOI, "title": TIDES}))
    corpus.commit_all("Mark", "--no-verify")
    assert main(["expand", "ingest", "--branch", "more", "--corpus", str(corpus.path)]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("1 work: 1 stub", " on more: ", f"`litgit review {start}`"))
    assert main(["review", start, "--json", "--corpus", str(corpus.path)]) == 0
    assert [change["kind"] for change in json.loads(capsys.readouterr().out)["changes"]] == ["added"]
    corpus.git("switch", start)
    assert statuses(ingest(status=1)) == ["skipped"]
    assert "has another index/CANDIDATES.md" in ingest("--branch", "more", status=2)["said"]
    corpus.git("merge", "more")
    assert "Nothing is marked" in ingest(status=1)["said"]
