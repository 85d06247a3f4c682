"""Entries become stubs, and documents find their entries."""

import pytest
from harness import draw_pdf
from shelving import TIDES, WEIRS, bring, entry, records, said, statuses

from litgit.api import LitgitError

BODY = "\nThe water turns late in a narrow fjord.\nWe measured it over nine winters."


def pdf(place, name, heading=f"{TIDES['title']}\nKarin Holm", more=""):
    (place / name).parent.mkdir(parents=True, exist_ok=True)
    return draw_pdf(place / name, [heading + BODY + more])


def has_text(corpus):
    return {key: record["fulltext"] == "yes" for key, record in records(corpus).items()}


def test_the_command_accounts_for_every_entry(corpus, inbox):
    inbox.write("refs.bib", entry("holm98", TIDES) + "@article{broken,\n title = {Oh {no},\n" + entry("a/b", WEIRS))
    answer = corpus.ask("import", inbox / "refs.bib", "--dry-run", status=None)
    assert [(item["key"], item["line"]) for item in answer["items"]] == [("holm98", 1), ("broken", 7), ("a/b", 9)]
    assert "line 7" in answer["items"][1]["reason"]
    assert (answer["bibliographies"][0]["entries"], corpus.changes()) == (3, [])
    assert "(BibTeX), 3 entries: " in corpus.litgit("import", inbox, status=None).stdout
    assert {"holm98", "a/b"} <= records(corpus).keys()
    assert corpus.problems(status=0) == []


def test_a_long_bibliography_is_summed_up(corpus, inbox):
    inbox.write("many.bib", "".join(entry(f"k{n}", TIDES, title=f"Survey {n}") for n in range(40)))
    printed = corpus.litgit("import", inbox / "many.bib").stdout
    assert "40 entries: 40 added (40 stubs with no text)" in printed
    assert len(printed.splitlines()) < 5
    assert corpus.litgit("import", inbox / "many.bib", "--verbose").stdout.count("unchanged ") == 40


def test_one_key_for_two_works_and_for_one(corpus, inbox):
    text = entry("k", TIDES) + entry("k", WEIRS) + entry("k", TIDES, volume=3) + entry("k", TIDES, journal="Talks")
    report = bring(
        corpus, inbox.write("refs.bib", text + entry("k_2", WEIRS, title="Eels") + entry("K", WEIRS, title="Pike"))
    )
    held = records(corpus)
    assert {key: (r["title"][:5], r["journal"]) for key, r in held.items()} == {
        "k": ("Tidal", "Coast"),
        "k_3": ("Weirs", "Rivers"),
        "k_4": ("Tidal", "Talks"),
        "k_2": ("Eels", "Rivers"),
        "K": ("Pike", "Rivers"),
    }
    assert (held["k"]["volume"], len(report.items)) == ("3", 6)
    assert bring(corpus, inbox / "refs.bib").outcome.commits == []


def test_a_shared_doi_needs_titles_that_agree(corpus, inbox):
    titles = ["Sills, Part I", "Sills, Part II", "Sills: part I.", "Erratum: Sills, Part I"]
    report = bring(
        corpus,
        inbox.write("a.bib", "".join(entry(f"k{n}", TIDES, title=t, doi="10.5555/b") for n, t in enumerate(titles))),
    )
    assert statuses(report) == ["added", "added", "updated", "added"]
    assert records(corpus)["k0"]["aliases"] == ["k2"]


def test_an_entry_with_no_title_keeps_its_key(corpus, inbox):
    bring(corpus, inbox.write("a.bib", entry("bare", TIDES, title=None)))
    assert records(corpus)["bare"]["provenance"]["title"] == "guess"
    bring(corpus, inbox.write("a.bib", entry("bare", TIDES)))
    assert (records(corpus)["bare"]["title"], "title" in records(corpus)["bare"]["provenance"]) == (
        TIDES["title"],
        False,
    )


@pytest.mark.parametrize("order", ["together", "entry first", "document first"])
@pytest.mark.parametrize(
    ("fields", "name", "heading"),
    [
        ({}, "download.pdf", f"{TIDES['title']}\nKarin Holm"),
        ({"doi": "10.5555/lag"}, "download.pdf", f"Coast 4\n{TIDES['title']}\nhttps://doi.org/10.5555/lag"),
        ({"file": ":files/7/x.pdf:PDF"}, "files/7/x.pdf", "Something Else Entirely"),
        ({}, "holm98.pdf", f"Offprint\n{TIDES['title']}"),
    ],
    ids=["title", "doi", "attachment", "key"],
)
def test_the_entry_gives_the_record_and_the_pdf_the_text(corpus, inbox, fields, name, heading, order):
    document = pdf(inbox, name, heading)
    bibliography = inbox.write("refs.bib", entry("lind04", WEIRS) + entry("holm98", TIDES, **fields))
    runs = {"together": [[document, bibliography]], "entry first": [[bibliography], [document]]}
    for paths in runs.get(order, [[document], [bibliography]]):
        last = bring(corpus, *paths)
    record = records(corpus)["holm98"]
    assert has_text(corpus) == {"holm98": True, "lind04": False}
    assert (record["title"], record["authors"], record["year"]) == (TIDES["title"], ["Holm, Karin"], 1998)
    assert record["id"] in [item.id for item in last.items]
    assert "nine winters" in corpus.read(f"sources/{record['id']}/text.md")
    assert (corpus / f"pdfs/{record['id']}.pdf").samefile(document)
    assert bring(corpus, inbox).outcome.commits == []


@pytest.mark.parametrize(
    ("fields", "title", "author"),
    [
        ({"title": "Tidal Lag in Narrow Fjords, Part I"}, "Tidal Lag in Narrow Fjords, Part II", "Holm, Karin"),
        ({}, "Comment on: Tidal Lag in Narrow Fjords", "Holm, Karin"),
        ({}, TIDES["title"], "Berg, Ola"),
        ({"title": "Tidal Flux of Nitrate in Fjords"}, "Tidal Flux of Nitrite in Fjords", "Holm, Karin"),
        ({"year": 1971}, TIDES["title"], "Holm, Karin"),
    ],
)
def test_a_look_alike_does_not_fill_a_stub(corpus, inbox, fields, title, author):
    bring(corpus, inbox.write("refs.bib", entry("holm98", TIDES, **fields)), inbox.paper(title=title, author=author))
    assert (len(records(corpus)), has_text(corpus)["holm98"]) == (2, False)


def test_a_chapter_does_not_fill_its_book(corpus, inbox):
    text = entry("whole", WEIRS, "book", doi="10.5555/b") + entry("part", TIDES, "incollection", doi="10.5555/b")
    bring(corpus, inbox.write("refs.bib", text), pdf(inbox, "x.pdf", more="\nDOI: 10.5555/b"))
    assert has_text(corpus) == {"whole": False, "part": True}


def test_where_two_stubs_fit_alike_none_is_chosen(corpus, inbox):
    report = bring(corpus, inbox.write("refs.bib", entry("a", TIDES) + entry("b", TIDES)), pdf(inbox, "x.pdf"))
    assert (len(records(corpus)), has_text(corpus)["a"], has_text(corpus)["b"]) == (3, False, False)
    assert "could be the text of" in said(report)


def test_a_file_that_comes_later_or_changes_is_taken(corpus, inbox):
    refs = inbox.write("refs.bib", entry("holm98", TIDES, file="/Users/kh/Library/papers/Holm 1998.pdf"))
    assert "Holm 1998.pdf was not found" in said(bring(corpus, refs))
    assert records(corpus)["holm98"]["attachments"] == ["Holm 1998.pdf"]
    for more in ("", "\nA new last line."):
        pdf(inbox, "papers/Holm 1998.pdf", more=more)
        assert statuses(bring(corpus, refs)) == ["updated"]
    assert "new last line" in corpus.read(f"sources/{records(corpus)['holm98']['id']}/text.md")


def test_a_bad_attachment_costs_no_entry(corpus, inbox):
    inbox.write("login.pdf", "<html><body>Sign in</body></html>")
    inbox.write("cut.pdf", "%PDF-1.4\n1 0 obj")
    refs = inbox.write("refs.bib", entry("a", TIDES, file="login.pdf") + entry("b", WEIRS, file="cut.pdf"))
    report = bring(corpus, refs)
    assert (statuses(report), has_text(corpus)) == (["added"] * 2, {"a": False, "b": False})
    assert ("login.pdf" in report.items[0].reason, "cut.pdf" in report.items[1].reason) == (True, True)


def test_a_bibliography_cannot_pull_in_private_files(corpus, inbox):
    secret = inbox.write("diary.txt", "Dear diary, nobody must know.\n")
    inbox.write("shared/.env.txt", "KEY=1\n")
    (inbox / "shared/paper.txt").symlink_to(secret)
    names = [secret, "../diary.txt", "paper.txt", ".env.txt"]
    refs = inbox.write("shared/refs.bib", "".join(entry(f"k{n}", TIDES, file=name) for n, name in enumerate(names)))
    assert "outside the bibliography's folder" in said(bring(corpus, refs))
    assert not any(has_text(corpus).values())


def test_a_books_file_is_not_given_to_its_chapter(corpus, inbox):
    pdf(inbox, "book.pdf")
    chapter = entry("part", TIDES, "incollection", booktitle=WEIRS["title"], file="book.pdf")
    report = bring(corpus, inbox.write("refs.bib", chapter + entry("whole", WEIRS, "book", file="book.pdf")))
    assert has_text(corpus) == {"part": False, "whole": True}
    assert "is the text of" in report.items[0].reason


def test_a_second_file_with_the_doi_and_title_is_the_same_source(corpus, inbox):
    def version(name, body):
        return inbox.write(
            name, f"---\ntitle: {TIDES['title']}\nauthor: Holm, Karin\ndoi: 10.5555/lag\n---\n\n{body}\n"
        )

    source = bring(corpus, version("a.md", "The first wording.")).items[0].id
    (item,) = bring(corpus, version("b.md", "The second wording.")).items
    assert (item.status, item.id, "--prefer theirs" in item.reason) == ("unchanged", source, True)
    assert statuses(bring(corpus, inbox / "b.md", prefer="theirs")) == ["updated"]
    assert "second wording" in corpus.read(f"sources/{source}/text.md")
    assert (corpus / f"pdfs/{source}.md").samefile(inbox / "b.md")


def test_a_removed_document_can_be_restored(corpus, inbox):
    source = corpus.add(inbox.paper())
    corpus.litgit("remove", source)
    assert statuses(bring(corpus, inbox)) == ["skipped"]
    assert bring(corpus, inbox, restore=True).items[0].id == source
    assert has_text(corpus) == {source: True}


def test_narrowing_by_key_and_tag(corpus, inbox):
    refs = inbox.write("refs.bib", entry("a", TIDES, keywords="Sea") + entry("b", WEIRS, keywords="river"))
    with pytest.raises(LitgitError, match="Did you mean river"):
        bring(corpus, refs, tags=["rivers"])
    assert [item.key for item in bring(corpus, refs, tags=["sea"]).items] == ["a"]
    assert "1 of 2 entries" in corpus.litgit("import", refs, "--key", "b").stdout


def test_fields_cannot_be_given_for_a_whole_bibliography(corpus, inbox):
    assert (
        "for documents"
        in corpus.litgit("import", inbox.write("a.bib", entry("a", TIDES)), "--year", "1", status=2).stderr
    )


def test_entries_that_each_have_a_copy_of_one_file_each_get_its_text(corpus, inbox):
    pdf(inbox, "1/x.pdf"), pdf(inbox, "2/x.pdf")
    refs = inbox.write("refs.bib", entry("a", TIDES, file="1/x.pdf") + entry("b", WEIRS, file="2/x.pdf"))
    bring(corpus, inbox)
    assert has_text(corpus) == {"a": True, "b": True}
    assert said(bring(corpus, refs)).strip() == ""


def test_an_alias_never_takes_an_entrys_own_key(corpus, inbox):
    report = bring(corpus, inbox.write("refs.bib", entry("a", TIDES, ids="b, old") + entry("b", WEIRS)))
    assert {key: record.get("aliases") for key, record in records(corpus).items()} == {"a": ["old"], "b": None}
    assert "its alias b" in said(report)


@pytest.mark.parametrize(
    ("kind", "other"),
    [
        ("incollection", {"author": "Lind, Bo"}),
        ("incollection", {"pages": "101--109"}),
        ("incollection", {"title": "Methods: Advanced Topics", "pages": None}),
        ("book", {"author": None, "editor": "Holm, Karin", "pages": None}),
    ],
)
def test_parts_of_a_book_stay_apart_though_doi_and_title_agree(corpus, inbox, kind, other):
    chapter = {"author": "Holm, Karin", "title": "Methods", "year": 2012, "pages": "1--9", "doi": "10.5555/b"}
    text = entry("a", chapter, "incollection") + entry("b", chapter, kind, **other)
    bring(corpus, inbox.write("refs.bib", text + entry("c", chapter, "incollection", pages="1")))
    assert {key: record.get("aliases") for key, record in records(corpus).items()} == {"a": ["c"], "b": None}


def test_a_wrong_attachment_is_doubted_and_gives_way_to_the_right_one(corpus, inbox):
    inbox.write("wrong.md", "---\ntitle: Salt Marsh Birds\nauthor: Berg, Ola\ndoi: 10.5555/birds\n---\n\nWaders.\n")
    pdf(inbox, "right.pdf")
    assert "Is it that work?" in said(bring(corpus, inbox.write("refs.bib", entry("k", TIDES, file="wrong.md"))))
    assert (records(corpus)["k"].get("doi"), len(records(corpus)["k"]["doubts"])) == (None, 1)
    bring(corpus, inbox.write("refs.bib", entry("k", TIDES, file="right.pdf")))
    assert (records(corpus)["k"]["original"]["name"], "doubts" in records(corpus)["k"]) == ("right.pdf", False)


def test_a_text_from_elsewhere_stays_and_says_so(corpus, inbox):
    bring(corpus, pdf(inbox, "mine.pdf"), inbox.write("refs.bib", entry("k", TIDES)))
    pdf(inbox, "theirs.pdf", more="\nWith a stamp.")
    assert "keeps its text" in said(bring(corpus, inbox.write("refs.bib", entry("k", TIDES, file="theirs.pdf"))))
    assert records(corpus)["k"]["original"]["name"] == "mine.pdf"


@pytest.mark.parametrize(("kind", "fields"), [("inproceedings", {"pages": "S12"}), ("software", {})])
def test_a_paper_is_not_the_text_of_its_abstract_or_its_program(corpus, inbox, kind, fields):
    paper = draw_pdf(inbox / "x.pdf", [f"{TIDES['title']}\nKarin Holm{BODY}", *(f"Page {n} goes on." for n in "abcde")])
    bring(corpus, paper, inbox.write("refs.bib", entry("k", TIDES, kind, **fields)))
    assert (len(records(corpus)), has_text(corpus)["k"]) == (2, False)
