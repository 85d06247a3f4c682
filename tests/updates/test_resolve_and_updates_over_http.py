"""`expand resolve` and `updates` from the command line, through the real clients."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from litgit.cli import main
from litgit.services import clock

TITLES = {"10.5555/eddies": "Eddies carry most of the heat", "10.5555/tides": "Tidal lag in deep basins"}
SERVICES = "OPENALEX CROSSREF SEMANTIC_SCHOLAR ARXIV EUROPEPMC PMC UNPAYWALL".split()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = unquote(self.path)
        self.server.asked.append(asked)
        dois = [doi for doi, title in TITLES.items() if doi in asked or title.lower() in asked.lower()]
        is_openalex, is_list = asked.startswith("/OPENALEX"), "/works?" in asked
        works = list(map(self._at_openalex if is_openalex else self._at_crossref, dois))
        if self.server.throttled and self.server.throttled in asked:
            status, body = 429, {"message": "Too fast"}
        elif is_list:
            status, body = 200, {"results": works} if is_openalex else {"message": {"items": works}}
        else:
            status, body = (200, works[0] if is_openalex else {"message": works[0]}) if works else (404, {})
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _at_openalex(self, doi):
        named = {"id": f"W{len(doi)}", "doi": doi, "title": TITLES[doi], "publication_year": 1998}
        return {**named, "authorships": [{"author": {"display_name": "Karin Holm"}}], "is_retracted": False}

    def _at_crossref(self, doi):
        notice = {"DOI": "10.5555/notice", "type": "retraction", "updated": {"date-parts": [[2010, 2, 6]]}}
        named = {"DOI": doi, "title": [TITLES[doi]], "type": "journal-article", "container-title": ["Oceans"]}
        made = {"author": [{"family": "Holm", "given": "Karin"}], "issued": {"date-parts": [[1998]]}}
        return {**named, **made, "updated-by": [notice] if doi in self.server.retracted else []}

    def log_message(self, *_):
        pass


@pytest.fixture
def server(corpus, monkeypatch):
    corpus.source("berg", title=TITLES["10.5555/eddies"], year=1998)
    corpus.source("holm", title=TITLES["10.5555/tides"], year=1998, doi="10.5555/tides")
    corpus.commit_all("Start", "--no-verify")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.throttled, server.retracted = [], None, ()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for name in SERVICES:
        monkeypatch.setenv(f"LITGIT_{name}_URL", f"http://127.0.0.1:{server.server_port}/{name}")
    now = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: now[0])
    monkeypatch.setattr(clock, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    monkeypatch.delenv("LITGIT_OFFLINE", raising=False)
    monkeypatch.chdir(corpus)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(words) == status
        said = capsys.readouterr()
        return json.loads(said.out) if "--json" in words else said.out + said.err

    return run


def test_resolving_says_its_cost_and_resumes_after_a_429(corpus, server, run):
    assert "at most 10 OpenAlex credits" in run("expand", "resolve", "--dry-run")
    assert not server.asked
    server.throttled = "title.search"
    answer = run("expand", "resolve", "--json", status=1)
    assert (answer["pending"], answer["counts"]) == (["berg"], {"pending": 1, "doi": 1})
    assert answer["unavailable"][0]["come_back"]
    assert not any("CROSSREF" in asked for asked in server.asked)
    server.throttled = None
    said = run("expand", "resolve")
    assert "at most 10 credits" in said
    assert "2 of 2 sources identified" in said
    assert not corpus.changes()
    resumed = corpus.read("index/SEEDS.tsv")
    (corpus / "index/SEEDS.tsv").unlink()
    run("expand", "resolve", "--refresh", "--no-commit")
    assert corpus.read("index/SEEDS.tsv") == resumed


def test_updates_are_never_taken_from_the_cache(corpus, server, run):
    assert "1 source: 1 clean." in run("updates", "holm")
    assert run("updates", "holm", "--offline", "--json", status=1)["counts"]["clean"] == 0
    server.retracted, server.throttled = ["10.5555/tides"], "CROSSREF"
    said = run("updates", status=1)
    assert "2 could not be checked" in said
    assert "Try again after" in said
    server.throttled = None
    assert "holm: retracted on 2010-02-06 (10.5555/notice)  [new]" in run("updates", status=1)
    assert corpus.committed_paths() == ["sources/holm/source.json"]


def test_filling_shows_what_it_added(corpus, server, run):
    said = run("updates", "--fill", "--no-commit")
    assert "berg: filled from crossref" in said
    assert "  doi: 10.5555/eddies" in said
    assert corpus.record("holm")["journal"] == "Oceans"
    assert run("updates", "--fill", "--json", "--no-commit")["pending"] == []
