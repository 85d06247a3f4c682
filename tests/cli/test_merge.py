import hashlib
import os

import pytest
from harness import on_a_terminal

from litgit.corpus.corpus import open_corpus
from litgit.corpus.record import digest
from litgit.editing.merge.merging import merge_certain, merge_sources
from litgit.editing.merge.uniting import UnitedRecord
from litgit.editing.undo.undoing import undo_last
from litgit.errors import LitgitError

KEPT_TEXT = "Title\n\nThe lag <!-- page 2 --> grows.\n\nIt ends.\nTwice.\nTwice.\n"
OTHER_TEXT = "The lag grows.\nIt ends.\nOnly here.\nTwice.\n"


def merge(place, keep, *others, **options):
    return merge_sources(open_corpus(place.path), keep, others, **options)


def united(mine, theirs):
    union = UnitedRecord({"id": "a", "bib_key": "a", **mine})
    union.absorb({"id": "b", "bib_key": "b", **theirs})
    return {k: v for k, v in union.fields.items() if k not in ("id", "bib_key", "aliases")}, union.conflicts


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_a_stub_takes_the_text_and_every_reference_moves(corpus):
    corpus.source("holm_a", bib_key="Holm1998", year=1998, original={"sha256": "1" * 64})
    other = {"year": 1999, "doi": "10.5555/x", "original": {"sha256": "2" * 64}, "shelf": 3}
    corpus.source("holm_b", OTHER_TEXT, bib_key="Holm1999", **other)
    corpus.source("part", parent_doc="holm_b")
    corpus.write("sources/holm_a/notes.md", "Mine.\n")
    corpus.write("sources/holm_b/notes.md", "Theirs, on holm_b:L2.\n")
    corpus.write("sources/holm_b/route.md", "Route.\n")
    corpus.write("findings/a.md", "Holm1999 says so at holm_b:L1.\n")
    corpus.commit_all("Add", "--no-verify")
    corpus.write("pdfs/holm_a.pdf", "scan")
    corpus.write("pdfs/holm_b.pdf", "born digital")
    assert "year: 1998 stays, not 1999 of holm_b" in corpus.litgit("merge", "Holm1998", "Holm1999").stdout
    record = corpus.record("holm_a")
    assert {key: record[key] for key in other} == {**other, "year": 1998}
    assert (record["aliases"], corpus.read("sources/holm_a/text.md")) == (["holm_b", "Holm1999"], OTHER_TEXT)
    assert corpus.read("findings/a.md") == "Holm1998 says so at holm_a:L1.\n"
    notes = corpus.read("sources/holm_a/notes.md")
    assert notes.startswith("Mine.\n")
    assert notes.endswith("Theirs, on holm_a:L2.\n")
    assert (corpus.read("sources/holm_a/route.md"), corpus.record("part")["parent_doc"]) == ("Route.\n", "holm_a")
    assert (os.listdir(corpus / "sources/holm_b"), corpus.changes()) == (["source.json"], [])
    assert (corpus.read("pdfs/holm_a.pdf"), corpus.read("pdfs/holm_b.pdf")) == ("born digital", "scan")
    undo_last(open_corpus(corpus.path))
    assert (corpus.git("diff", "HEAD~2"), corpus.read("pdfs/holm_a.pdf")) == ("", "scan")


def test_a_field_comes_with_what_depends_on_it():
    mine = {"title": "A", "year": 1998, "doc_type": "misc", "entry_type": "misc", "zotero_key": "K1", "keywords": ["x"]}
    theirs = {
        "title": "B",
        "journal": "J",
        "latex": {"title": "{B}", "journal": "{J}"},
        "year": 1999,
        "date": "1999-02",
        "doc_type": "book",
        "entry_type": "mvbook",
        "zotero_key": "K2",
        "zotero_library": "g",
        "keywords": ["y"],
        "provenance": {"title": "page", "journal": "page"},
    }
    fields, conflicts = united(mine, theirs)
    assert fields == {
        "title": "A",
        "journal": "J",
        "latex": {"journal": "{J}"},
        "year": 1998,
        "provenance": {"journal": "page"},
        "doc_type": "book",
        "entry_type": "mvbook",
        "zotero_key": "K1",
        "keywords": ["x", "y"],
    }
    assert {"title", "year", "zotero_key"} <= {conflict.field for conflict in conflicts}


def test_a_guess_gives_way_and_authors_are_not_added_up():
    mine = {"title": "scan 7", "provenance": {"title": "file-name"}, "authors": ["Holm, K."]}
    fields, conflicts = united(mine, {"title": "Tides", "authors": ["Holm, Karin"]})
    assert fields == {"title": "Tides", "authors": ["Holm, K."]}
    assert [conflict.dropped for conflict in conflicts] == ["scan 7", ["Holm, Karin"]]


def imported(**fields):
    said = {key: digest(key, value) for key, value in fields.items()}
    return {**fields, "imported_from": {"name": "refs.bib"}, "imported": said}


@pytest.mark.parametrize(
    ("key", "poor", "full"),
    [
        ("title", "ICE ON LAKE INARI", "Ice on Lake Inari"),
        ("title", "Ice on Lake Inari", "Ice on Lake Inari: a survey"),
        ("title", "ICE ON LAKE INARI", "Ice on Lake Inari: a survey"),
        ("title", "Glace a Geneve", "Glace à Genève"),
        ("title", "Glace de GenÃ¨ve", "Glace de Genève"),
        ("authors", ["Aho, Liv"], ["Aho, Liv", "Ek, Bo"]),
        ("authors", ["Aho, L.", "Ek, BJ"], ["Aho, Liv", "Ek, Bo Jan"]),
        ("authors", ["AHO, LIV", "Jaeger, B."], ["Aho, Liv", "Jäger, B."]),
        ("pages", "71", "71-80"),
        ("journal", "J. Lake Res.", "Journal of Lake Research"),
    ],
)
def test_the_fuller_form_stays_unless_a_person_wrote_the_other(key, poor, full):
    worse, better = imported(**{key: poor}), imported(**{key: full})
    fields, conflicts = united(worse, better)
    assert (fields[key], conflicts) == (full, [])
    assert united(better, worse)[0][key] == full
    assert united(better | {key: poor}, better)[0][key] == poor


@pytest.mark.parametrize(
    ("key", "mine", "theirs"),
    [
        ("title", "Ice on Lake Inari", "ICE ON LAKE INARI: A SURVEY"),
        ("title", "Ice on Lake Inari", "Ice on Lake Inari. [Finnish]"),
        ("title", "Ice on Lake Inari", "Ice on Lake Inari: erratum"),
        ("authors", ["Aho, Liv"], ["Aho, Lars", "Ek, Bo"]),
        ("authors", ["Aho, Liv", "Ek, B."], ["Aho, L.", "Ek, Bo"]),
        ("pages", "71", "710-720"),
        ("journal", "Lakes", "Lakes and Rivers"),
    ],
)
def test_a_longer_value_that_says_something_else_is_a_conflict(key, mine, theirs):
    fields, conflicts = united(imported(**{key: mine}), imported(**{key: theirs}))
    assert (fields[key], [conflict.dropped for conflict in conflicts]) == (mine, [theirs])


def test_certain_shows_the_fuller_values_as_taken_and_importing_again_keeps_them(corpus):
    corpus.write(
        "refs.bib",
        "@article{a, author={Aho, Liv and others}, title={ICE ON LAKE INARI}, journal={Lakes}, volume=4, pages=71,"
        " year=2003, issn={0000-0019}, language={en}, abstract={Thin.}}\n"
        "@article{b, author={Aho, Liv and Ek, Bo}, title={Ice on {Lake Inari}}, journal={Lakes}, volume=4,"
        " pages={71--80}, year=2003}\n",
    )
    corpus.litgit("import", "refs.bib")
    (done,) = corpus.ask("merge", "--certain")["merges"]
    assert ({taken["field"] for taken in done["taken"]}, done["conflicts"]) == ({"title", "authors", "pages"}, [])
    corpus.litgit("import", "refs.bib")
    record = corpus.record(done["id"])
    assert (record["latex"], record["pages"]) == ({"title": "Ice on {Lake Inari}"}, "71-80")
    assert (record["authors"], record.get("more_authors")) == (["Aho, Liv", "Ek, Bo"], None)


IN_PROCEEDINGS = {"booktitle": "Lakes 2020", "pages": "11-19"}
IN_A_JOURNAL = {
    "journal": "Ice",
    "volume": "4",
    "number": "2",
    "pages": "71-80",
    "issn": "0000-0019",
    "doi": "10.5555/i",
}
ON_A_SERVER = {"journal": "arXiv preprint arXiv:1902.00002", "volume": "abs/1902.00002", "url": "https://example.org/p"}


@pytest.mark.parametrize(
    ("mine", "theirs", "taken"),
    [
        (IN_PROCEEDINGS, ON_A_SERVER, {"arxiv": "1902.00002"}),
        (IN_PROCEEDINGS, IN_A_JOURNAL | {"abstract": "Thin."}, {"abstract": "Thin."}),
        (ON_A_SERVER, IN_A_JOURNAL, {}),
        ({"doc_type": "thesis", "publisher": "Oulu"}, IN_A_JOURNAL, {}),
        (
            IN_A_JOURNAL,
            {"arxiv": "1902.00002", "other": {"bibtex": {"howpublished": "arXiv"}}},
            {"arxiv": "1902.00002"},
        ),
        (IN_PROCEEDINGS, {"journal": "Lakes 2020", "pages": "11-19", "volume": "3"}, {"volume": "3"}),
        ({"journal": "Ice", "volume": "4"}, IN_A_JOURNAL, IN_A_JOURNAL),
        ({"arxiv": "1902.00002"}, IN_A_JOURNAL, IN_A_JOURNAL),
    ],
)
def test_two_places_of_publication_are_not_mixed(mine, theirs, taken):
    fields, conflicts = united(mine, theirs)
    assert fields == mine | taken
    assert {conflict.field.partition(".")[0] for conflict in conflicts} == {
        key for key, value in theirs.items() if fields.get(key) != value
    }


def test_the_survivor_answers_for_both_bibliographies():
    one, two, three = ({"name": f"{name}.bib", "key": name} for name in "abc")
    theirs = {"imported_from": two, "imported": {"title": "1"}, "also_imported": [three]}
    assert united({}, theirs)[0] == theirs
    assert united({"imported_from": one}, theirs)[0]["also_imported"] == [{**two, "imported": {"title": "1"}}, three]


@pytest.fixture
def two_texts(corpus):
    corpus.source("holm_a", KEPT_TEXT)
    corpus.source("holm_b", OTHER_TEXT)
    corpus.commit_all("Add", "--no-verify")
    return corpus


def test_cited_lines_are_found_in_the_text_that_stays(two_texts):
    table = "\n| source | location |\n| - | - |\n"
    two_texts.write("findings/a.md", f"holm_b:L1-L2, L2 and holm_a:L1\n{table}| holm_b | L2 |\n")
    two_texts.write("sources/holm_b/card.md", f"---\ntext_sha256: {sha256(OTHER_TEXT)}\n---\nThe L2 norm (L1).\n")
    two_texts.commit_all("Cite", "--no-verify")
    assert merge(two_texts, "holm_a", "holm_b").merges[0].texts_dropped == ["holm_b"]
    assert two_texts.read("findings/a.md") == f"holm_a:L3-L5, L5 and holm_a:L1\n{table}| holm_a | L5 |\n"
    assert (
        two_texts.read("sources/holm_a/card.md") == f"---\ntext_sha256: {sha256(KEPT_TEXT)}\n---\nThe L2 norm (L3).\n"
    )


@pytest.mark.parametrize("cited", ["L3", "L4", "L99"])
def test_lines_that_are_absent_or_ambiguous_stop_it(two_texts, cited):
    two_texts.write("findings/a.md", f"holm_b:{cited}\n")
    two_texts.commit_all("Cite", "--no-verify")
    with pytest.raises(LitgitError, match=rf"findings/a\.md:1 \(holm_b:{cited}\)"):
        merge(two_texts, "holm_a", "holm_b")
    assert two_texts.changes() == []


def test_on_a_terminal_it_shows_the_result_and_asks(two_texts):
    status, _, shown = on_a_terminal(two_texts, ["merge", "holm_a", "holm_b"], "n\n")
    assert (status, "the different one of holm_b goes" in shown, two_texts.subjects()[0]) == (1, True, "Add")
    assert on_a_terminal(two_texts, ["merge", "holm_a", "holm_b"], "y\n")[0] == 0
    assert two_texts.subjects()[0] == "merge: holm_b into holm_a"


def test_only_what_was_shown_is_done(two_texts):
    def confirm(report):
        two_texts.edit("holm_b", year=2001)
        two_texts.commit_all("Meanwhile", "--no-verify")
        return True

    with pytest.raises(LitgitError, match="changed while"):
        merge(two_texts, "holm_a", "holm_b", confirm=confirm)


def test_certain_groups_make_one_commit_and_one_that_cannot_be_merged_stops_no_other(corpus):
    for name, title in (("tides", "Tides of the North Sea"), ("waves", "Waves in Deep Water"), ("ice", "Ice at Sea")):
        for copy in "ab":
            parent = {"parent_doc": "waves_b"} if name == "tides" else {}
            corpus.source(f"{name}_{copy}", title=title, year=1998, doi=f"10.5555/{name}", **parent)
    corpus.write("findings/a.md", "tides_a tides_b waves_a waves_b\n")
    corpus.commit_all("Add", "--no-verify")
    corpus.edit("ice_b", note="By hand")
    report = merge_certain(open_corpus(corpus.path))
    tides, waves = sorted(one.id for one in report.merges)
    assert [sorted(ids) for ids, _ in report.skipped] == [["ice_a", "ice_b"]]
    assert corpus.read("findings/a.md") == f"{tides} {tides} {waves} {waves}\n"
    assert (corpus.record(tides)["parent_doc"], corpus.subjects()[:2]) == (waves, ["merge: 2 groups", "Add"])
