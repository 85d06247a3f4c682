import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented_records import search_results

from litgit.bibliography.entry import UNTITLED
from litgit.corpus.record import Record
from litgit.duplicates.blocking import find_candidates
from litgit.duplicates.grouping import group_records
from litgit.duplicates.profiles import profile_of

TITLE = "Tidal lag and the growth of mussels in deep northern fjords"
BARE = {"title": TITLE, "authors": ["Holm, Karin", "de la Peña, José", "Wu, Mei-Ling"], "year": 2010}
PAPER = BARE | {"journal": "Journal of Fjord Research", "volume": "12", "number": "3", "pages": "345-356"}
ABSTRACT = PAPER | {"number": "Suppl. 1", "pages": "S41"}
PDF = BARE | {"provenance": {"title": "layout"}, "original": {"name": "a.pdf"}, "fulltext": "yes"}
SCAN = PDF | {"title": "scan 0042", "authors": [], "year": None, "provenance": {"title": "file-name"}}
TEXT = {"fulltext": "yes", "token_count": 9000, "conversion": {"text_sha256": "a" * 64}}
BOOK = BARE | {"doc_type": "book", "isbn": "0-306-40615-2"}
CHAPTER = BARE | {"doc_type": "chapter", "booktitle": "Fjords", "doi": "10.5555/book", "pages": "10-30"}
EDITORIAL = PAPER | {"title": "Editorial", "authors": ["Holm, K."], "pages": "1"}
DOI, OTHER_DOI = {"doi": "10.5555/a"}, {"doi": "10.5555/b"}
NOWHERE = {"volume": None, "number": None, "pages": None}
STRANGERS = {"authors": ["Okafor, Ada"]}


def report(*records):
    return group_records({name: Record(fields) for name, fields in zip("abcdefgh", records, strict=False)})


def groups(*records):
    return [(group.certainty, "".join(sorted(group.ids))) for group in report(*records).groups]


CERTAIN = {
    "initials and capitals": (PAPER, PAPER | {"title": TITLE.upper(), "authors": ["Holm K", "Pena J", "Wu ML"]}),
    "names the wrong way round": (PAPER, PAPER | {"authors": ["Karin, Holm", "José, Peña"], "pages": "345"}),
    "a short journal and no pages": (PAPER, PAPER | {"journal": "J. Fjord Res.", "pages": None}),
    "a body for the authors": (PAPER, PAPER | {"authors": ["{Fjord Study Group}"], "pages": "345-56"}),
    "a translated title": (PAPER, PAPER | {"title": "Gezeitenverzug und Muschelwachstum"}),
    "ahead of print": (PAPER, PAPER | NOWHERE | {"year": 2009, "pages": "1-12"}),
    "a slip in the pages": (PAPER, PAPER | {"pages": "845-356"}),
    "shifted columns": (PAPER, PAPER | {"volume": None, "number": "12", "pages": "3"}),
    "an article number": (PAPER | {"pages": "e1042"}, PAPER | {"pages": "1-9"}),
    "an article that lost a word": (PAPER, PAPER | {"title": TITLE.replace("deep ", ""), "pages": "345"}),
    "an abstract under its meeting": (ABSTRACT, BARE | {"journal": "Journal of Fjord Research.Conference: Oslo"}),
    "one erratum": (ABSTRACT | {"title": f"Erratum: {TITLE}"}, ABSTRACT | {"title": f"{TITLE} (vol 9, pg 4, 2009)"}),
    "a PDF and its stub": (PDF, PAPER | DOI),
    "a PDF and a chapter": (PDF, CHAPTER),
    "a DOI and a missing subtitle": (PDF | DOI | {"year": 2014}, PAPER | DOI | {"title": f"{TITLE}: a survey"}),
    "the very same text": (SCAN | TEXT, PAPER | TEXT),
    "both forms of an ISBN": (BOOK, BOOK | {"isbn": "978-0-306-40615-7", "year": 2011}),
    "an editorial in one place": (EDITORIAL, EDITORIAL),
    "one preprint": (PDF | {"arxiv": "1001.00001"}, BARE | {"journal": "arXiv preprint arXiv:1001.00001"}),
    "Chinese": (
        PAPER | {"title": "峡湾潮汐研究", "authors": ["王, 明"]},
        PDF | {"title": "峡湾潮汐研究", "authors": ["王, 明"]},
    ),
}
POSSIBLE = {
    "two DOIs": (PAPER | DOI, PAPER | OTHER_DOI),
    "two DOIs and one text": (PAPER | DOI | TEXT, PAPER | OTHER_DOI | TEXT),
    "a preprint": (PAPER, PDF | {"arxiv": "1001.00001"}),
    "a preprint that the paper names": (PAPER | {"arxiv": "1001.00001"}, PDF | {"arxiv": "1001.00001"}),
    "a preprint server's DOI": (PAPER | DOI, BARE | {"doi": "10.1101/2008.01.01.1", "year": 2008}),
    "a PDF and an abstract": (PDF, ABSTRACT),
    "a PDF of another year": (PDF | {"year": 2011}, PAPER),
    "a title from a file's name": (SCAN | {"title": TITLE}, PAPER),
    "a thesis": (BARE | {"doc_type": "thesis"}, PAPER),
    "no title": (PAPER, PAPER | {"title": UNTITLED}),
    "two abstracts on a page": (ABSTRACT, ABSTRACT | {"title": TITLE.replace("northern", "southern")}),
    "one word more on a page of abstracts": (ABSTRACT, ABSTRACT | {"title": TITLE.replace("deep ", "")}),
    "a protocol on a page of abstracts": (ABSTRACT, ABSTRACT | {"title": f"{TITLE}: a protocol"}),
    "two letters on a page": (PAPER | {"pages": "9"} | DOI, PAPER | {"pages": "9"} | DOI | STRANGERS),
    "a column": (EDITORIAL | {"title": "Tide watch"}, EDITORIAL | {"title": "Tide watch", "number": "4"}),
    "an updated review": (PAPER | NOWHERE | {"pages": "CD0042"}, PAPER | NOWHERE | {"pages": "CD0042", "year": 2011}),
    "chapters with their book's file": (CHAPTER | TEXT, CHAPTER | TEXT | {"title": "Slack water", "pages": "31-50"}),
}
DIFFERENT = {
    "parts": (PAPER | {"title": f"{TITLE}. Part I"}, PAPER | {"title": f"{TITLE}. Part II"}),
    "editions": (BOOK | {"edition": "2nd"}, BOOK | {"edition": "Third"}),
    "a later edition": (BOOK, BOOK | {"edition": "2", "year": 2015}),
    "volumes": (BOOK | {"volume": "1"}, BOOK | {"volume": "2"}),
    "chapters": (CHAPTER, CHAPTER | {"title": "Slack water", "pages": "31-50"}),
    "a book and its chapter": (BOOK | {"doi": "10.5555/book"}, CHAPTER),
    "a source and its parent": (PDF, PDF | {"parent_doc": "a"}),
    "an erratum": (PAPER | DOI, PAPER | DOI | {"title": f"Erratum to: {TITLE}"}),
    "an abstract and its paper": (ABSTRACT, PAPER),
    "an abstract at two meetings": (ABSTRACT, ABSTRACT | {"journal": "Mussels", "volume": "4", "pages": "S9"}),
    "reviews of one book": (PAPER, PAPER | STRANGERS | NOWHERE | {"journal": "Mussels"}),
    "editorials of two issues": (EDITORIAL, EDITORIAL | {"number": "4"}),
    "a yearly feature": (PAPER, PAPER | {"year": 2011, "volume": "13"}),
    "introductions": (BARE | {"title": "Introduction"}, BARE | {"title": "Introduction"}),
    "scans of one name": (SCAN, SCAN),
    "scans with only a stamp": (SCAN | TEXT | {"token_count": 9}, SCAN | TEXT | {"token_count": 9}),
    "untitled": (BARE | {"title": UNTITLED}, BARE | {"title": UNTITLED}),
    "kept apart": (PAPER, PAPER | {"distinct_from": ["a"]}),
}


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        pytest.param(pair, expected, id=name)
        for cases, expected in ((CERTAIN, [("certain", "ab")]), (POSSIBLE, [("possible", "ab")]), (DIFFERENT, []))
        for name, pair in cases.items()
    ],
)
def test_a_pair(pair, expected):
    assert groups(*pair) == expected


UNPAGED = PAPER | {"pages": None}
WEB = BARE | {"doc_type": "web"}


def certainty(base, key, values):
    found = groups(*(base | {key: value} for value in values))
    assert found == groups(*(base | {key: value} for value in reversed(values)))
    return found[0][0] if found else None


@pytest.mark.parametrize("base", [BARE, UNPAGED, ABSTRACT], ids=["bare", "unpaged", "one page"])
@pytest.mark.parametrize(
    "words",
    [
        ("sulfate", "sulfite"),
        ("Mali", "Malik"),
        ("dysphagia", "dysphasia"),
        ("ethanol", "methanol"),
        ("ureteral stones", "urethral stones"),
        ("trial", "trail"),
        ("filled", "filed"),
        ("F", "F#"),
        ("K⁺", "K⁻"),
        ("CD4+CD8- cells", "CD4-CD8+ cells"),
        ("(+)-carvone", "(-)-carvone"),
        ("A* search", "A search"),
    ],
    ids=" or ".join,
)
def test_a_letter_or_a_sign_may_make_another_work(base, words):
    assert certainty(base, "title", [f"A long look at {word} in northern fjords" for word in words]) != "certain"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Modelling haemolytic behaviour in centres", "Modeling hemolytic behavior in centers", "certain"),
        ("Tides in the twenty-third century", "Tides in the 23rd Century", "certain"),
        ("The lag of tides", "Lag of tides, The", "certain"),
        ("A theory of tides: the north", "Theory of tides, A: the north", "certain"),
        ("Über Gezeiten", "Ueber Gezeiten", "certain"),
        ("Ca²⁺ in shells", "Ca(2+) in shells", "certain"),
        (TITLE, TITLE[:40] + "...", "certain"),
        (TITLE, TITLE.replace("northern", "nothern"), "possible"),
        (TITLE, f"{TITLE}: a workbook", "possible"),
        ("Mussels and vitamin A in fjords", "Mussels and vitamin in fjords", "possible"),
        *(
            (TITLE, notice, None)
            for notice in (
                f"{TITLE} : rectificatif",
                f"Berichtigung zu: {TITLE}",
                f"Fe de errores. Corrección a «{TITLE}»",
                f"{TITLE}. Retratação",
                f"{TITLE}. Réponse des auteurs",
                f"訂正：{TITLE}",
            )
        ),
    ],
)
def test_without_pages_only_a_harmless_difference_is_certain(one, other, expected):
    assert certainty(UNPAGED, "title", [one, other]) == expected


@pytest.mark.parametrize(
    ("base", "key", "values", "expected"),
    [
        (BOOK, "translators", (["Ek, Bo"], ["Aho, Liv"]), "possible"),
        (BOOK, "translators", (["Ek, Bo"], ["Ek, B."]), "certain"),
        (BARE, "editors", (["Ek, Bo"], ["Aho, Liv"]), "possible"),
        (BARE, "publisher", ("Bergen University Press", "Oslo University Press"), "possible"),
        (BARE, "publisher", ("Bergen UP", "University of Bergen Press"), "certain"),
        (BARE, "publisher", ("BUP", "Bergen University Press"), "certain"),
        (UNPAGED, "publisher", ("Kelp", "Wrack"), "certain"),
        (BARE | DOI, "other", ({"bibtex": {"version": "1.2"}}, {"csl": {"version": "v1.3"}}), "possible"),
        (BARE, "other", ({"bibtex": {"version": "2.0"}}, {"zotero": {"versionNumber": 2}}), "certain"),
        (BARE, "note", ("Package version 0.9-1", "Package version 0.9-2"), "possible"),
        (BARE, "number", ("TR-7-1", "TR-7-2"), "possible"),
        (BARE, "genre", ("PhD thesis", "Master's thesis"), "possible"),
        (BARE, "language", ("en-GB", "German"), "possible"),
        (BARE, "language", ("en-GB", "English"), "certain"),
        (BARE, "authors", (["Holm, K.", "Ek, B."], ["Holm, K.", "Aho, L."]), "possible"),
        (WEB, "url", ("https://example.org/a", "https://example.org/b"), "possible"),
        (WEB, "url", ("https://example.org/a", "http://www.example.org/a/"), "certain"),
        (WEB, "date", ("2010-03", "2010-03-09"), "certain"),
        (PAPER | NOWHERE | {"pages": "B7"}, "date", ("2010-03-02", "2010-03-09"), "possible"),
        (UNPAGED, "date", ("2010-03-02", "2010-06"), "certain"),
        (UNPAGED, "journal", ("Fjords", "Mussels"), "possible"),
        (UNPAGED, "authors", (["林海"], ["林, 海"]), "certain"),
        (UNPAGED, "authors", (["林海"], ["Lin, Hai"]), "certain"),
        (UNPAGED, "authors", (["김민수"], ["김, 민수"]), "certain"),
        (UNPAGED, "authors", (["林, 虹"], ["林, 海"]), None),
    ],
)
def test_a_field_that_both_state_differently_is_a_doubt(base, key, values, expected):
    assert certainty(base, key, values) == expected


@pytest.mark.parametrize("ending", [" (3rd ed.)", ", Third Edition", ". 3. Aufl."])
def test_an_edition_may_stand_in_the_title(ending):
    titled = BARE | {"title": TITLE + ending}
    assert groups(titled, BARE | {"edition": "3"}) == [("certain", "ab")]
    assert groups(titled, BARE) == [("possible", "ab")]
    assert groups(titled, BARE | {"edition": "2"}) == []


def test_a_record_that_fits_two_translations_joins_neither():
    one, other = (BARE | {"translators": [name]} for name in ("Ek, Bo", "Aho, Liv"))
    assert groups(one, BARE, other) == [("possible", "abc")]


def test_the_reason_names_the_word_that_differs():
    (group,) = report(BARE, BARE | {"title": TITLE.replace("growth", "grouth")}).groups
    assert group.why.startswith("same authors and year; one title has “grouth” where the other has “growth”")


def test_the_reason_says_what_agrees_and_what_differs():
    (group,) = report(PAPER | DOI, PAPER | OTHER_DOI | {"year": 2011, "number": None}).groups
    assert group.why == (
        "same title, authors, venue, volume, first page and last page; "
        "DOI 10.5555/a against 10.5555/b; year 2010 against 2011"
    )


def test_the_published_and_fuller_record_comes_first():
    assert [group.ids for group in report(PDF | {"arxiv": "1001.00001"}, PDF, PAPER, PAPER | DOI).groups] == [
        ["d", "c", "b"],
        ["d", "c", "b", "a"],
    ]


def test_a_record_that_fits_two_works_joins_neither():
    reprint = PAPER | {"journal": "Mussels", "volume": "4", "pages": "20-31"}
    assert groups(PAPER, reprint, PDF) == [("possible", "ac"), ("possible", "bc")]


@pytest.mark.parametrize("ends", [(DOI, OTHER_DOI), ({"distinct_from": ["c"]}, {}), ({"pmid": "1"}, {"pmid": "2"})])
def test_a_third_record_does_not_join_two_that_are_told_apart(ends):
    assert [ids for kind, ids in groups(PAPER | ends[0], PAPER, PAPER | ends[1]) if kind == "certain"] == ["ab"]


def test_records_that_are_all_alike_make_one_possible_group():
    assert groups(*(PAPER | {"doi": f"10.5555/{n}"} for n in range(4))) == [("possible", "abcd")]


EXAMPLES = [fields for cases in (CERTAIN, POSSIBLE, DIFFERENT) for pair in cases.values() for fields in pair]


@given(st.lists(st.sampled_from(EXAMPLES), min_size=3, max_size=6))
def test_certain_groups_are_disjoint_and_hold_one_doi(records):
    certain = [ids for kind, ids in groups(*records) if kind == "certain"]
    assert len("".join(certain)) == len(set("".join(certain)))
    for ids in certain:
        assert len({records["abcdef".index(name)].get("doi") for name in ids} - {None}) <= 1


ANYTHING = st.none() | st.integers() | st.text(max_size=9) | st.lists(st.text(max_size=6) | st.none(), max_size=2)


@given(
    st.dictionaries(
        st.sampled_from([*PAPER, "doi", "isbn", "edition", "doc_type", "distinct_from", "other", "date"]), ANYTHING
    )
)
def test_a_field_may_hold_anything(damage):
    assert report(PAPER, PAPER | damage, PAPER | damage).compared == 3


@pytest.mark.parametrize("crowd", [None, "generic", "author", "copies"])
def test_crowds_are_sorted_out_without_comparing_all_pairs(crowd):
    records = {name: Record(fields) for name, fields in search_results(1200, crowd).items()}
    profiles = [profile_of(name, record, frozenset()) for name, record in records.items()]
    assert len(find_candidates(profiles).pairs) < 5 * len(records)
    certain = [group.ids for group in group_records(records).groups if group.certainty == "certain"]
    assert all(len({name.partition("-")[0] for name in ids}) == 1 for ids in certain)
    removable = len(records) - len({name.partition("-")[0] for name in records})
    assert sum(len(ids) - 1 for ids in certain) > 0.97 * removable


def test_a_block_that_was_cut_is_reported():
    chapters = {f"c{n:02}": Record(CHAPTER | {"title": f"Basin {n}", "pages": f"{n + 1}0"}) for n in range(40)}
    found = group_records(chapters)
    assert found.groups == []
    assert [cut.partition(" (")[0] for cut in found.cut] == ["40 records share a DOI"]


def test_too_many_variants_are_left_to_a_person():
    found = group_records({f"v{n:02}": Record(PAPER | DOI | {"pages": str(n + 2)}) for n in range(60)})
    assert max(len(group.ids) for group in found.groups if group.certainty == "certain") <= 50
    assert [len(group.ids) for group in found.groups if group.certainty == "possible"] == [60]


@pytest.mark.parametrize(
    ("doi", "is_preprint"),
    [("10.64898/2026.01.01.1", True), ("10.22541/au.1", True), ("10.31223/x5", True), ("10.1101/gr.1", False)],
)
def test_a_preprint_is_known_by_its_servers_doi(doi, is_preprint):
    assert profile_of("a", Record(BARE | {"doi": doi}), frozenset()).is_preprint is is_preprint
