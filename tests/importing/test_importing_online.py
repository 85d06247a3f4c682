"""Import by identifier and address, and looking documents up, over real HTTP on loopback."""

import json
import shutil
import sys
from urllib.parse import unquote

import pytest
from articles import ARXIV, DOI, TITLE, article, converting_in_process, preprint, published  # noqa: F401
from harness import Place
from service_stub import MISSING, Said, stub_fixture  # noqa: F401

from litgit.api import ImportOptions, open_corpus
from litgit.cli import main
from litgit.cli.output.imports import exit_status
from litgit.importing.any_input import import_any
from litgit.importing.online.filling import fill_records
from litgit.services.hub import Services

CITED, WEIRS = "10.5555/weirs.2004", "Weirs and Their Fish in a Cold Winter"
THROTTLED = Said(b"slow down", 429, {"Retry-After": "7200"})
ENTRY = (
    f"<entry><id>http://arxiv.org/abs/{ARXIV}v2</id><title>{TITLE}</title><published>2017-06-12T00:00:00Z</published>"
    "<author><name>Karin Holm</name></author></entry>"
)


class World:
    """Each service is under a path of its own. `pages` overrules them, by the start of a path."""

    def __init__(self, stub):
        self.stub, self.url, self.pages, self.crossref, self.openalex = stub, stub.url, {}, {}, {}
        self.publish(DOI, TITLE, "Karin Holm")
        self.publish(CITED, WEIRS, "Bo Lind")
        stub.says(self._reply)

    def publish(self, doi, title, author):
        given, family = author.split()
        self.crossref[doi] = {
            "DOI": doi,
            "type": "journal-article",
            "title": [title],
            "container-title": ["Coast"],
            "volume": "7",
            "author": [{"given": given, "family": family}],
            "issued": {"date-parts": [[2018]]},
        }
        self.openalex[doi] = {
            "id": f"https://openalex.org/W{len(self.crossref)}",
            "doi": f"https://doi.org/{doi}",
            "title": title,
            "publication_year": 2018,
            "type": "article",
            "authorships": [{"author": {"display_name": author}}],
        }

    def offer(self, file):
        self.pages["/open.pdf"] = file.read_bytes()
        place = {"is_oa": True, "pdf_url": f"{self.url}/open.pdf", "version": "publishedVersion"}
        self.openalex[DOI] |= {"best_oa_location": place, "locations": [place]}

    def _reply(self, asked):
        path, params = asked.path, asked.params
        if start := next((start for start in self.pages if path.startswith(start)), None):
            return self.pages[start]
        if path == "/crossref/works":
            return {"status": "ok", "message": {"items": list(self.crossref.values())}}
        if work := self.crossref.get(path.removeprefix("/crossref/works/")):
            return {"status": "ok", "message": work}
        if path.startswith("/crossref"):
            return Said(b"Resource not found.", 404)
        if path == "/openalex/works":
            return {"meta": {"count": len(self.openalex)}, "results": list(self.openalex.values())[::-1]}
        if path == "/arxiv/api/query":
            return f'<feed xmlns="http://www.w3.org/2005/Atom">{ENTRY * (ARXIV in params["id_list"])}</feed>'.encode()
        if path == "/europepmc/search":
            row = {"id": "42", "source": "MED", "pmid": "42", "pmcid": "PMC7", "doi": DOI, "title": TITLE + "."}
            rows = [row] if ":42" in params["query"] or "PMC7" in params["query"] else []
            return {"hitCount": len(rows), "resultList": {"result": rows}}
        if path.startswith("/semantic_scholar"):
            return Said({"error": "Paper not found"}, 404)
        return self.openalex.get(path.removeprefix("/openalex/works/doi:"), MISSING)

    def heard(self):
        """The requests since this was last called."""
        targets, self.stub.asked = [unquote(asked.target) for asked in self.stub.asked], []
        return targets


@pytest.fixture
def world(stub, monkeypatch):
    for name in ("openalex", "crossref", "semantic_scholar", "arxiv", "europepmc", "pmc", "unpaywall"):
        monkeypatch.setenv(f"LITGIT_{name.upper()}_URL", f"{stub.url}/{name}")
    monkeypatch.delenv("UNPAYWALL_EMAIL")
    return World(stub)


def take(corpus, *names, notify=print, offline=False, **options):
    options = ImportOptions(**{"jobs": 1, "commit": False, **options})
    report = import_any(open_corpus(corpus), list(map(str, names)), options, offline=offline, notify=notify)
    assert report.outcome.failure is None, report.outcome.failure
    return report


def only(corpus, *names, **options):
    (item,) = take(corpus, *names, **options).items
    return item, item.id and corpus.record(item.id)


def files(corpus):
    return {str(p.relative_to(corpus.path)): p.read_bytes() for p in (corpus / "sources").rglob("*.*")}


def test_identifiers_and_files_go_into_one_commit_and_cost_nothing_again(corpus, inbox, world, capsys):
    world.offer(published(inbox / "open.pdf"))
    names = [DOI.upper(), inbox.paper(), f"doi:{CITED}", "10.5555/none"]
    assert main(["--corpus", str(corpus.path), "--json", "import", *map(str, names), "--jobs=1"]) == 1
    answer = json.loads(capsys.readouterr().out)
    assert [item["input"] for item in answer["items"]] == list(map(str, names))
    told = [(item["status"], item["has_text"]) for item in answer["items"]]
    assert told == [("added", True), ("added", True), ("added", False), ("failed", None)]
    assert "not found" in answer["items"][3]["reason"]
    assert (len(answer["commits"]), answer["pending_inputs"], corpus.changes()) == (1, [], [])
    record = corpus.record(answer["items"][0]["id"])
    assert (record["journal"], record["text_version"]) == ("Coast", "published")
    assert (record["provenance"]["year"], record["fetched"]["from"]) == ("crossref", f"{world.url}/open.pdf")
    world.heard()
    assert {item.status for item in take(corpus, f"https://doi.org/{DOI}", CITED).items} == {"unchanged"}
    assert world.heard() == []


def test_an_arxiv_doi_goes_to_arxiv_for_the_version_named(corpus, inbox, world):
    world.pages[f"/arxiv/pdf/{ARXIV}v1"] = preprint(inbox / "a.pdf").read_bytes()
    found, missing = take(corpus, f"10.48550/arXiv.{ARXIV}v1", "arXiv:hep-th/9901001").items
    record = corpus.record(found.id)
    assert (record["arxiv"], record.get("doi"), record["text_version"]) == (ARXIV, None, "preprint")
    assert (missing.status, "not found" in missing.reason) == ("failed", True)
    assert [target.partition("?")[0] for target in world.heard()] == ["/arxiv/api/query", f"/arxiv/pdf/{ARXIV}v1"]


def test_three_names_of_one_work_make_one_stub_with_the_publishers_record(corpus, world):
    items = take(corpus, "PMID:42", "PMC7", DOI, stub=True).items
    (source_id,) = {item.id for item in items}
    record = corpus.record(source_id)
    assert [record[key] for key in ("title", "pmid", "pmcid", "volume")] == [TITLE, "42", "PMC7", "7"]
    assert "fetched" not in record
    world.heard()
    assert only(corpus, "https://pubmed.ncbi.nlm.nih.gov/42/", stub=True)[0].status == "unchanged"
    assert world.heard() == []


def test_throttling_is_not_absence_and_the_same_command_resumes(corpus, inbox, world, tmp_path):
    world.offer(published(inbox / "open.pdf"))
    take(undisturbed := Place(shutil.copytree(corpus, tmp_path / "other")), DOI)
    sound = dict(world.pages)
    world.pages |= {"/crossref": THROTTLED, "/openalex": THROTTLED}
    report = take(corpus, DOI)
    assert (report.items[0].status, report.pending, files(corpus)) == ("failed", [DOI], {})
    assert report.items[0].reason.startswith("could not be checked")
    assert "Try again after" in report.items[0].reason
    world.pages = {"/open.pdf": THROTTLED}
    report = take(corpus, DOI, commit=True)
    assert (report.items[0].status, report.items[0].has_text, exit_status(report)) == ("added", False, 1)
    assert "fetched" not in corpus.record(report.items[0].id)
    world.pages = sound
    assert exit_status(take(corpus, DOI)) == 0
    assert files(corpus) == files(undisturbed)


def test_another_service_stands_in_and_never_changes_the_doi(corpus, world):
    world.pages["/crossref"] = THROTTLED
    world.openalex[DOI]["doi"] = "https://doi.org/10.5555/other"
    item, record = only(corpus, DOI, stub=True)
    assert (record["doi"], record["title"], record["provenance"]["title"]) == (DOI, TITLE, "openalex")
    assert "10.5555/other" in item.reason


def test_a_blocked_copy_leaves_a_stub_that_says_so(corpus, inbox, world):
    world.offer(published(inbox / "open.pdf"))
    world.pages["/open.pdf"] = Said(b"no", 403)
    item, record = only(corpus, DOI)
    assert [one["result"] for one in record["fetched"]["tried"]] == ["blocked"]
    assert "refused access" in item.reason


def test_a_file_wins_and_a_mistyped_path_is_sent_nowhere(corpus, inbox, world, monkeypatch):
    inbox.paper("PMC7")
    monkeypatch.chdir(inbox.path)
    items = take(corpus, "PMC7", "10.5555/my paper", "10.5555/tides.pdf", "1706.03762").items
    assert [item.status for item in items] == ["added", "failed", "failed", "failed"]
    assert world.heard() == []


def page(*tags, body="<p>The sea comes in twice a day, and goes out as often.</p>"):
    head = "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in tags)
    return f"<html><head><title>Notes on the Sea</title>{head}</head><body>{body}</body></html>".encode()


@pytest.mark.parametrize("kind", ["doi", "link", "pdf", "blocked"])
def test_an_address_gives_the_work_that_it_presents(corpus, inbox, world, kind):
    pdf, link = published(inbox / "a.pdf"), [("title", TITLE), ("author", "Karin Holm"), ("pdf_url", "/get")]
    said = {"doi": page(("doi", DOI), *link), "link": page(*link), "pdf": pdf.read_bytes(), "blocked": Said(b"", 403)}
    world.pages |= {"/doi/": said[kind], "/get": pdf.read_bytes()}
    item, record = only(corpus, address := f"{world.url}/doi/{DOI}?token=secret")
    assert (item.status, item.has_text, record["doi"], record["volume"]) == ("added", kind != "blocked", DOI, "7")
    assert "secret" not in json.dumps(record)
    assert kind == "blocked" or (corpus / f"pdfs/{item.id}.pdf").read_bytes() == pdf.read_bytes()
    world.heard()
    assert (only(corpus, address)[0].status, world.heard()) == ("unchanged", [])


def test_an_ordinary_page_is_a_document_even_if_it_bears_anothers_doi(corpus, world):
    world.pages["/notes"] = page(("doi", CITED), ("title", "Notes on the Sea"))
    item, record = only(corpus, f"{world.url}/notes")
    assert (record["title"], record["url"]) == ("Notes on the Sea", f"{world.url}/notes")
    assert any("another work's" in doubt for doubt in record["doubts"])
    cited, _ = only(corpus, CITED, stub=True, commit=True)
    assert (cited.status, cited.title) == ("added", WEIRS)
    assert "twice a day" in corpus.read(f"sources/{item.id}/text.md")
    assert "could not be downloaded" in only(corpus, f"{world.url}/gone")[0].reason


@pytest.mark.parametrize("stamp", [f"doi:{DOI}", None, f"doi:{CITED}"])
def test_a_lookup_completes_the_record_before_the_id_is_made(corpus, inbox, world, stamp):
    item, record = only(corpus, article(inbox / "a.pdf", stamp=stamp), lookup=True)
    assert (item.id.startswith("holm_2018_tidal"), record["doi"], record["journal"]) == (True, DOI, "Coast")
    assert (corpus / f"pdfs/{item.id}.pdf").is_symlink()
    assert ("by its DOI" in item.reason, "its DOI leads to" in item.reason) == (DOI in str(stamp), CITED in str(stamp))


def test_a_lookup_takes_no_work_that_the_document_does_not_bear_out(corpus, inbox, world):
    named = inbox.write(f"{WEIRS}.txt", "these are my own notes, in which nothing is said about any of that at all.\n")
    citing = article(inbox / "b.pdf", title="Sand Banks and How They Wander", author="Ada Berg", stamp=f"doi:{CITED}")
    report = take(corpus, named, citing, lookup=True)
    records = [corpus.record(item.id) for item in report.items]
    assert [record.get("journal") for record in records] == [None, None]
    assert any("another work's" in doubt for doubt in records[1]["doubts"])
    assert (exit_status(report), all("gave no record" in item.reason for item in report.items)) == (0, True)


def test_a_throttled_lookup_still_imports_and_is_made_good_later(corpus, inbox, world):
    world.pages = {"/crossref": THROTTLED, "/openalex": THROTTLED}
    report = take(corpus, file := published(inbox / "a.pdf"), lookup=True, commit=True)
    (item,) = report.items
    assert (item.status, "could not be looked up" in item.reason, exit_status(report)) == ("added", True, 1)
    world.pages = {}
    again, record = only(corpus, file, lookup=True)
    assert (again.status, again.id, record["journal"]) == ("updated", item.id, "Coast")


def test_the_setting_is_announced_and_can_be_stopped(corpus, inbox, world):
    corpus.write("litgit.json", '{"format_version": 1, "lookup": true}')
    file, notes = published(inbox / "a.pdf"), []
    for stop in ({"lookup": False}, {"offline": True}):
        assert exit_status(take(corpus, file, dry_run=True, **stop)) == 0
    assert world.heard() == []
    assert only(corpus, file, notify=notes.append)[1]["journal"] == "Coast"
    assert "`lookup` in litgit.json" in notes[0]


def test_a_local_import_sends_nothing_and_does_not_load_requests(corpus, inbox, world):
    code = "import sys; from litgit.cli import main; main(sys.argv[1:]); print('requests' in sys.modules)"
    done = corpus.run(sys.executable, "-c", code, "import", published(inbox / "a.pdf"), "--no-commit")
    assert done.stdout.startswith("added")
    assert (done.stdout.split()[-1], world.heard()) == ("False", [])


def test_filling_later_keeps_ids_and_edits_and_tells_the_three_answers_apart(corpus, inbox, world):
    item, _ = only(corpus, article(inbox / "a.pdf"))
    corpus.edit(item.id, volume="VII")
    corpus.source("unknown", title="Sand Banks and How They Wander", year=2001)
    corpus.source("wrong", title=WEIRS, authors=["Lind, Bo"], year=2018, doi="10.5555/typo")
    corpus.source("whole", title="Whole", year=2001, doi="10.5555/whole", journal="Coast")
    corpus.commit_all()

    def fill(**options):
        with Services(open_corpus(corpus)) as services:
            report = fill_records(open_corpus(corpus), services, **options)
        assert report.outcome.failure is None
        return {one.id: one.status for one in report.items}

    assert (set(fill(dry_run=True).values()), world.heard()) == ({"planned"}, [])
    world.pages = {"/openalex": THROTTLED}
    assert set(fill().values()) == {"pending"}
    world.pages = {}
    assert fill() == {item.id: "filled", "unknown": "not-found", "wrong": "not-found"}
    record = corpus.record(item.id)
    assert [record[key] for key in ("bib_key", "doi", "year", "volume")] == [item.id, DOI, 2018, "VII"]
    assert (corpus.subjects()[0], corpus.changes()) == (f"updates: fill {item.id}", [])
    assert (corpus.record("wrong")["doi"], item.id in fill()) == ("10.5555/typo", False)
