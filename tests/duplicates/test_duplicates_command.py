import json

PAPER = {"title": "Tidal lag in deep fjords", "year": 2010, "journal": "Fjords", "volume": "12", "pages": "345-356"}


def test_groups_are_listed_with_their_reasons(corpus):
    corpus.source("one", **PAPER)
    corpus.source("two", **PAPER, doi="10.5555/a")
    corpus.source("draft", title=PAPER["title"], year=2009, arxiv="0901.00001")
    before = corpus.changes()
    answer = corpus.ask("duplicates")
    assert [(group["certainty"], group["ids"]) for group in answer["groups"]] == [
        ("certain", ["two", "one"]),
        ("possible", ["two", "one", "draft"]),
    ]
    assert "only one is a preprint" in answer["groups"][1]["why"]
    assert corpus.litgit("duplicates", "--certain").stdout.splitlines() == [
        "certain: same title, authors, year, venue, volume, first page and last page",
        "  two  Holm 2010. Tidal lag in deep fjords. Fjords 12:345-356. 10.5555/a",
        "  one  Holm 2010. Tidal lag in deep fjords. Fjords 12:345-356",
        "",
        "Compared 3 sources: 1 certain group, 1 possible (not shown).",
    ]
    assert corpus.changes() == before


def test_a_pair_stays_apart_after_a_rename(corpus):
    corpus.source("one", **PAPER, distinct_from=["old"])
    corpus.source("new", **PAPER)
    corpus.write("sources/old/source.json", json.dumps({"id": "old", "moved_to": "new", **PAPER}))
    assert corpus.ask("duplicates", status=1) == {"groups": [], "unchecked": [], "compared": 2, "cut": []}


def test_a_record_that_cannot_be_read_is_named(corpus):
    corpus.source("one", **PAPER)
    corpus.write("sources/broken/source.json", "{")
    done = corpus.litgit("duplicates", status=1)
    assert "broken was not checked: its source.json does not parse" in done.stderr
    assert done.stdout == "Compared 1 source: no duplicates found; 1 not checked.\n"
    assert [source["id"] for source in corpus.ask("duplicates", status=1)["unchecked"]] == ["broken"]


def test_a_document_and_a_record_typed_later_are_one_work(corpus, inbox):
    document = corpus.add(inbox.paper(title=PAPER["title"], year=2010))
    corpus.source("typed", **PAPER)
    (group,) = corpus.ask("duplicates")["groups"]
    assert group == {"ids": ["typed", document], "certainty": "certain", "why": "same title, authors and year"}
