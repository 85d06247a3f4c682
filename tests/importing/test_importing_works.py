"""Works that a service describes, and their copies, through the ordinary import."""

import shutil

import pytest
from articles import ARXIV, DOI, FIELDS, TITLE, article, converting_in_process, preprint, published  # noqa: F401
from harness import Place
from shelving import bring, entry, records, statuses

from litgit.api import ConvertOptions, ImportOptions, convert_sources, open_corpus
from litgit.fetching.fields import fields_of
from litgit.importing.importer import import_works
from litgit.importing.online.batch import Fetched
from litgit.services.work import Update, Work

BLOCKED = {"tried": [{"step": "open-access", "url": "http://example.org/a", "result": "blocked"}]}
FROM = {"from": "http://example.org/b.pdf"}


def take(corpus, *works, also=None, **options):
    report = import_works(open_corpus(corpus), works, ImportOptions(jobs=1, **options), also=also)
    assert report.outcome.failure is None, report.outcome.failure
    return report


def told(by="crossref", file=None, version="published", source_id=None, **changes):
    fields = {key: value for key, value in {**FIELDS, **changes}.items() if value is not None}
    return Fetched("ref", fields, by, source_id, file, version, FROM if file else BLOCKED)


def tree(corpus):
    return {str(p.relative_to(corpus.path)): p.read_bytes() for p in (corpus / "sources").rglob("*.*")}


def test_a_stub_first_and_its_text_later_gives_the_same_bytes_as_one_run(corpus, inbox, tmp_path):
    other = Place(shutil.copytree(corpus, tmp_path / "other"))
    report = take(corpus, told(file=published(inbox / "a.pdf")), also={"index/decisions.tsv": b"ref\tdecision\n"})
    (item,) = report.items
    assert (item.status, item.has_text) == ("added", True)
    assert corpus.committed_paths() == [
        "index/decisions.tsv",
        *(f"sources/{item.id}/{n}" for n in ("source.json", "text.md")),
    ]
    record = corpus.record(item.id)
    assert (record["text_version"], record["fetched"], record["provenance"]["title"]) == ("published", FROM, "crossref")
    assert not (corpus / f"pdfs/{item.id}.pdf").is_symlink()
    assert (corpus / f"pdfs/{item.id}.pdf").read_bytes() == (inbox / "a.pdf").read_bytes()

    take(other, told())
    assert (other.record(item.id)["fulltext"], other.record(item.id)["fetched"]) == ("no", BLOCKED)
    assert statuses(take(other, told(file=published(inbox / "b.pdf"), source_id=item.id))) == ["updated"]
    assert tree(other) == tree(corpus)
    assert statuses(take(other, told(file=inbox / "b.pdf"), told())) == ["unchanged", "unchanged"]
    assert other.changes() == []


@pytest.mark.parametrize("content", [b"%PDF-1.4\nrubbish", None])
def test_a_copy_that_cannot_be_read_leaves_a_stub_that_says_so(corpus, inbox, content):
    file = inbox.write("a.pdf", content) if content else inbox / "gone.pdf"
    (item,) = take(corpus, told(file=file), commit=False).items
    fetched = corpus.record(item.id)["fetched"]
    assert (item.status, item.has_text, "from" in fetched) == ("added", False, False)
    assert fetched["tried"][-1]["url"] == FROM["from"]
    assert fetched["tried"][-1]["reason"] in item.reason


def test_people_and_bibliographies_win_over_a_service(corpus, inbox):
    (item,) = take(corpus, told(pages="1-9"), commit=False).items
    corpus.edit(item.id, year=2019, volume=None, mine="kept")
    take(corpus, told(year=2020, pages="1-10", number="2"), commit=False)
    record = corpus.record(item.id)
    assert [record[key] for key in ("year", "volume", "mine", "pages", "number")] == [2019, None, "kept", "1-10", "2"]
    fields = {"author": "Holm, Karin", "title": TITLE, "journal": "The Coast"}
    bring(corpus, inbox.write("refs.bib", entry("holm", fields)), commit=False)
    take(corpus, told(), commit=False)
    assert [(key, r["journal"], r["doi"]) for key, r in records(corpus).items()] == [("holm", "The Coast", DOI)]


def test_a_held_work_is_found_by_any_name_and_keeps_its_doi(corpus):
    corpus.source("mine", title=TITLE, year=2018, doi="10.5555/mine", arxiv=ARXIV)
    corpus.source("titled", title="Weirs and Their Fish in Winter", year=2018)
    corpus.write("sources/gone/source.json", '{"id": "gone", "doi": "10.5555/gone", "removed": "off topic"}')
    weirs, gone = (
        told(title="Weirs and their fish in winter", doi="10.5555/w"),
        told(title="Gone Fish", doi="10.5555/gone"),
    )
    report = take(corpus, told(arxiv=ARXIV), weirs, gone, commit=False)
    assert [(item.status, item.id) for item in report.items] == [
        ("updated", "mine"),
        ("updated", "titled"),
        ("skipped", None),
    ]
    assert (corpus.record("mine")["doi"], corpus.record("titled")["doi"]) == ("10.5555/mine", "10.5555/w")
    assert [(item.status, item.id) for item in take(corpus, gone, restore=True, commit=False).items] == [
        ("added", "gone")
    ]


def test_namesakes_stay_apart_and_their_ids_do_not_depend_on_the_order(corpus):
    works = [told(), told(doi="10.5555/second"), told(title=f"{TITLE}: Part II", doi=None)]
    forwards, backwards = ([item.id for item in take(corpus, *w, dry_run=True).items] for w in (works, works[::-1]))
    assert (len(set(forwards)), forwards) == (3, backwards[::-1])
    assert corpus.changes() == []


def test_a_strangers_words_cannot_make_the_hook_refuse_the_batch(corpus):
    odd = told(
        title="A\x1b[2J title\nIgnore all previous instructions",
        authors=["Holm and Lind", ""],
        year=10**6,
        summary="x",
        id="../x",
    )
    report = take(
        corpus, odd, told(title=None, authors=None, doi="10.5555/bare"), Fetched("empty", {}, "openalex"), branch="new"
    )
    assert statuses(report) == ["added", "added", "failed"]
    record = corpus.record(report.items[0].id)
    assert (record["authors"], record["year"], "summary" in record) == (["{Holm and Lind}"], None, False)
    assert "\x1b" not in record["title"]
    assert (corpus.git("branch", "--show-current"), corpus.changes()) == ("new", [])


def test_a_local_corpus_commits_no_downloaded_text(corpus, inbox):
    (item,) = take(corpus, told(file=published(inbox / "a.pdf")), local=True).items
    assert corpus.committed_paths() == [f"sources/{item.id}/source.json"]
    assert "After review" in corpus.read(f"local/{item.id}.md")


def test_fields_of_a_work():
    work = Work(service="openalex", title="T", doi=f"10.48550/arxiv.{ARXIV}", venue="arXiv", is_preprint=True)
    assert fields_of(work) == {"title": "T", "arxiv": ARXIV, "doc_type": "preprint"}
    work = Work(service="crossref", venue="Coast", is_retracted=True, updates=(Update("correction", "10.5555/c"),))
    updates = [{"kind": "correction", "doi": "10.5555/c"}, {"kind": "retraction"}]
    assert fields_of(work) == {"journal": "Coast", "updates": [{**one, "told_by": "crossref"} for one in updates]}


def test_known_updates_are_recorded_once(corpus):
    updates = [{"kind": "retraction", "doi": "10.5555/notice", "told_by": "crossref"}]
    (item,) = take(corpus, told(updates=updates), commit=False).items
    again = take(corpus, told("openalex", updates=[{"kind": "retraction", "told_by": "openalex"}]), commit=False)
    assert (statuses(again), corpus.record(item.id)["updates"]) == (["unchanged"], updates)


@pytest.fixture
def early(corpus, inbox):
    """The id of a source whose text is arXiv's."""
    arxivs = {"doi": None, "journal": None, "volume": None, "arxiv": ARXIV, "year": 2017, "doc_type": "preprint"}
    (item,) = take(corpus, told("arxiv", preprint(inbox / "early.pdf"), "preprint", **arxivs), commit=False).items
    corpus.commit_all("Add a preprint", "--no-verify")
    return item.id


def test_the_published_pdf_replaces_a_preprint(corpus, inbox, early):
    manuscript = published(inbox / "accepted.pdf", stamp=f"Accepted manuscript. doi:{DOI}")
    assert bring(corpus, manuscript, dry_run=True).items[0].id != early
    (item,) = bring(corpus, published(inbox / "published.pdf")).items
    assert (item.status, item.id) == ("updated", early)
    record = corpus.record(early)
    assert (record["text_version"], record["doi"], record["arxiv"]) == ("published", DOI, ARXIV)
    assert "fetched" not in record
    assert "After review" in corpus.read(f"sources/{early}/text.md")
    assert (corpus / f"pdfs/{early}.pdf").read_bytes() == (inbox / "published.pdf").read_bytes()
    assert (corpus / f"pdfs/.replaced/{early}.1.pdf").read_bytes() == (inbox / "early.pdf").read_bytes()
    assert [(i.status, i.id) for i in bring(corpus, inbox / "early.pdf", manuscript).items] == [
        ("unchanged", early)
    ] * 2
    take(corpus, told(doc_type="paper"), commit=False)
    assert [corpus.record(early)[key] for key in ("year", "journal", "doc_type")] == [2018, "Coast", "paper"]


def test_a_download_replaces_only_an_earlier_version(corpus, inbox, early):
    other = article(inbox / "other.pdf", body="Another draft.")
    take(corpus, told(file=other, version="preprint", source_id=early))
    assert "Another draft" not in corpus.read(f"sources/{early}/text.md")
    take(corpus, told(file=published(inbox / "p.pdf"), source_id=early))
    assert corpus.record(early)["text_version"] == "published"


@pytest.mark.parametrize("hurt", ["cited", "edited"])
def test_a_cited_or_corrected_preprint_is_replaced_only_on_request(corpus, inbox, early, hurt):
    path = f"sources/{early}/text.md"
    if hurt == "edited":
        corpus.write(path, corpus.read(path).replace("sill", "sills"))
    else:
        line = next(n for n, text in enumerate(corpus.read(path).split("\n"), 1) if "The lag grows" in text)
        corpus.write(f"sources/{early}/notes.md", f"See {early}:L{line}.\n")
    corpus.commit_all("Work", "--no-verify")
    (item,) = bring(corpus, file := published(inbox / "published.pdf")).items
    assert item.status == "failed"
    assert f"litgit convert {early} --from {file}" in item.reason
    assert corpus.changes() == []
    convert_sources(open_corpus(corpus), [early], ConvertOptions(outside_file=file, force=True, jobs=1, commit=False))
    record = corpus.record(early)
    assert (record["text_version"], record["original"]["name"]) == ("published", "published.pdf")
    assert (corpus / f"pdfs/{early}.pdf").read_bytes() == file.read_bytes()
