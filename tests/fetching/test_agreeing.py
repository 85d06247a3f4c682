"""Whether a service's work is the one described."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.corpus.record import Record
from litgit.duplicates.bylines import compare_people, parse_people
from litgit.fetching.agreeing import closeness, disagreement, title_similarity
from litgit.fetching.description import Description
from litgit.fetching.identifying import title_queries
from litgit.services.work import Work

TITLE = "Tidal lag in the deep basins of the North"
TEAM = ("Holm, Karin", "Berg, Ola")


def ours(**fields):
    return Description(**{"title": TITLE, "authors": TEAM, "year": 1998, **fields})


def theirs(**fields):
    return Work(**{"service": "openalex", "title": TITLE, "authors": TEAM, "year": 1998, **fields})


@pytest.mark.parametrize(
    ("described", "offered"),
    [
        ({}, {"title": TITLE.upper() + "."}),
        ({}, {"title": f"RETRACTED: {TITLE}"}),
        ({}, {"title": "Tidal lag in the <i>deep</i> basins of the North", "year": 1999}),
        ({"title": "Tidal lg in the deep basins of the North"}, {}),
        ({"title": "Tidal lag in the basins of the North"}, {}),
        ({"title": f"{TITLE}: evidence from forty years of pressure gauges on the sea floor"}, {}),
        ({"title": "Tidal lag"}, {"title": "Tidal lag: evidence from forty years of pressure gauges"}),
        ({"title": f"{TITLE}, Part II"}, {"title": f"{TITLE}. Part 2"}),
        ({"authors": ("Holm, K.",)}, {}),
        ({"authors": (), "year": None}, {}),
        ({"is_preprint": True}, {"year": 2001, "title": "Tidal delay in the deep basins of the North"}),
        ({"doi": "10.5555/a"}, {"doi": "10.5555/a", "year": 1996}),
        ({"doi": "10.5555/a", "title": "scan 0042", "is_guessed": True}, {"doi": "10.5555/a"}),
        ({"doi": "10.5555/a"}, {"doi": "10.5555/a", "title": None}),
        ({"title": "Приливы в глубоких бассейнах"}, {"title": "ПРИЛИВЫ В ГЛУБОКИХ БАССЕЙНАХ"}),
        ({"doc_type": "book", "edition": "2"}, {"doc_type": "book", "title": f"{TITLE}, 2nd ed."}),
    ],
)
def test_one_work_agrees_however_it_is_written(described, offered):
    assert disagreement(ours(**described), theirs(**offered)) is None


@pytest.mark.parametrize(
    ("described", "offered", "reason"),
    [
        ({}, {"title": "Tidal lag is all you need"}, "the titles differ (similarity 0."),
        ({"title": "Приливы в глубоких бассейнах"}, {"title": "Вихри и перенос тепла"}, "the titles differ"),
        ({}, {"title": "Tidal lag in the deep basins of the South"}, "differ in their words"),
        ({}, {"title": "No tidal lag in the deep basins of the North"}, "differ in their words"),
        ({"title": f"{TITLE}, Part II"}, {"title": f"{TITLE}, Part III"}, "one is part 2, the other part 3"),
        ({}, {"title": f"{TITLE}. II"}, "only one"),
        ({"title": f"{TITLE}: chapter 3"}, {"title": f"{TITLE}: chapter 4"}, "number 3"),
        ({}, {"title": f"Erratum: {TITLE}"}, "a correction"),
        ({}, {"title": f"Comment on “{TITLE}”"}, "a comment"),
        ({}, {"title": f"Retraction: {TITLE}"}, "a retraction"),
        ({}, {"title": f"Review of: {TITLE}"}, "a review"),
        ({"doc_type": "book"}, {"doc_type": "paper", "authors": (*TEAM, "Quist, Eva")}, "one is a book"),
        ({"doc_type": "book"}, {"doc_type": "chapter"}, "a chapter"),
        ({"edition": "2"}, {"details": {"edition": "3rd"}}, "editions"),
        ({"edition": "2"}, {"year": 1997}, "editions"),
        ({}, {"authors": ("Quist, Eva",)}, "authors"),
        ({}, {"year": 2000}, "the year is 2000, not 1998"),
        ({"is_preprint": True}, {"year": 1995}, "year"),
        ({"title": "Introduction"}, {"title": "Introduction", "authors": ()}, "any number of works"),
        ({"title": "Tidal lag", "authors": (), "year": None}, {"title": "Tidal lag"}, "short"),
        ({"title": "Tidal lag", "authors": ()}, {"title": "Tidal lag: evidence from gauges"}, "subtitle"),
        ({"title": None}, {}, "no title"),
        ({"doi": "10.5555/a"}, {"doi": "10.5555/a", "title": "Handbook of the oceans"}, "the titles differ"),
        ({"doi": "10.5555/a"}, {"doi": "10.5555/a", "authors": ("Quist, Eva",)}, "authors"),
    ],
)
def test_another_work_is_refused_with_the_reason(described, offered, reason):
    assert reason in (disagreement(ours(**described), theirs(**offered)) or "")


@given(*[st.lists(st.sampled_from("tides lag deep basin heat eddies gauges of the".split()), min_size=1)] * 2)
def test_without_a_subtitle_nothing_under_the_threshold_agrees(one, other):
    one, other = " ".join(one[:8]), " ".join(other[:8])
    assert title_similarity(one, other) == title_similarity(other, one)
    if title_similarity(one, other) < 0.8:
        assert disagreement(ours(title=one), theirs(title=other), by_identifier=True)


def test_the_published_work_of_the_right_year_and_venue_is_closest():
    described = ours(venue="Journal of Tides")
    hits = [theirs(is_preprint=True), theirs(year=1999), theirs(venue="Ocean Meeting"), theirs(venue="J. Tides")]
    backwards = hits[::-1]
    assert sorted(backwards, key=lambda hit: closeness(described, hit)) == hits


def test_what_litgit_only_guessed_does_not_describe_a_work():
    fields = {"title": "scan", "year": 2024, "authors": ["Admin"], "doi": "10.48550/arXiv.1706.03762", "pmid": 12}
    guessed = {"title": "file-name", "year": "guess", "authors": "file-name"}
    found = Description.of(Record({**fields, "provenance": guessed}))
    assert (found.is_guessed, found.year, found.authors, found.arxiv, found.pmid) == (
        True,
        None,
        (),
        "1706.03762",
        "12",
    )


@pytest.mark.parametrize(
    ("title", "trimmed"),
    [
        ("Tidal lag", []),
        ("Tidal lag: a survey", ["Tidal lag"]),
        ("Editorial: tidal lag. A survey", ["Editorial: tidal lag"]),
        (TITLE, ["Tidal lag in the deep basins of the"]),
    ],
)
def test_a_title_is_trimmed_only_where_that_asks_something_new(title, trimmed):
    assert [query for _, query in title_queries(Description(title))] == [title, *trimmed]


def test_a_japanese_name_is_one_person_however_it_was_split():
    printed = parse_people(["山田太郎"])
    names = ["山田, 太郎", "太郎, 山田", "花子, 山田"]
    assert [compare_people(parse_people([name]), printed).name for name in names] == ["SAME", "SAME", "DIFFERENT"]
