"""`list`'s filters and orders, and finding the source that a name means."""

import pytest

from litgit.cli.options.filters import selection_from
from litgit.cli.parsing import parse_arguments
from litgit.corpus.corpus import open_corpus
from litgit.corpus.sources import list_sources, show_source
from litgit.errors import LitgitError, NotFoundError


@pytest.fixture
def shelf(corpus):
    ok, poor = {"status": "ok"}, {"status": "ocr-poor"}
    corpus.source(
        "a", "Text.\n", title="Zones", year=1998, keywords=["C++"], doc_type="book", quality=ok, token_count=9
    )
    corpus.edit("a", bib_key="Holm98", authors=["Holm, Karin", "van der Berg, Åsa"], tradition="Modal")
    corpus.source("b", "Text.\n", title="Ébb", authors=["Collins, Li"], year=2005, quality=poor, token_count=1200)
    corpus.edit("b", project_tags=["Thesis/Methods"], keywords=["c"], doc_type="paper", entry_type="inproceedings")
    corpus.source("c", title="Flood", authors=[], editors=["Collins, Bo"], year=1990, doc_type="paper")
    corpus.source("d", title="Neap", authors=[])
    return corpus


def listed(place, *words):
    arguments = parse_arguments(["list", *words])
    order = {"sort": arguments.sort, "reverse": arguments.reverse, "limit": arguments.limit or None}
    listing = list_sources(open_corpus(place), arguments.words, selection_from(arguments), **order)
    return "".join(source.id for source in listing.sources)


def test_filters_and_orders(shelf):
    expected = {
        "--year 1998": "a",
        "--year 1990-1998": "ac",
        "--year 1998-": "ab",
        "--year -1997": "c",
        "--year 1990 --year 2005": "bc",
        "--author collins": "bc",
        "--author li": "b",
        "--author vanderberg --author holm": "a",
        "--author berg,asa": "a",
        "--author holm,asa": "",
        "--tag c++": "a",
        "--tag thesis --tag C": "b",
        "--tag methods": "",
        "--type paper": "bc",
        "--type InProceedings --type book": "ab",
        "--tradition modal": "a",
        "--stub": "cd",
        "--has-text --quality ocr-poor": "b",
        "collins --stub": "",
        "--sort year": "cabd",
        "--sort year --reverse": "bacd",
        "--sort author": "cbad",
        "--sort title": "bcda",
        "--sort key": "bcda",
        "--sort tokens -r": "bacd",
        "--reverse --limit 3": "dcb",
        "--sort year --limit 1": "c",
    }
    assert {words: listed(shelf, *words.split()) for words in expected} == expected


def test_a_text_that_is_lost_is_neither_a_text_nor_a_stub(shelf):
    (shelf / "sources/a/text.md").unlink()
    assert (listed(shelf, "--has-text"), listed(shelf, "--stub")) == ("b", "cd")


def test_it_says_what_it_cut_and_what_it_could_not_judge(shelf):
    done = shelf.litgit("list", "--year", "1900-", "--limit", "2", "--sort", "tokens")
    assert done.stdout.split("\n") == [
        "a  Holm98  text          9  1998  Holm & van der Berg  Zones",
        "b          text      1,200  2005  Collins              Ébb",
        "2 listed and 1 more cut by --limit, of 4 sources: 2 have text, 2 are stubs",
        "",
    ]
    assert "left out 1 source with no year" in done.stderr
    answer = shelf.ask("list", "--year", "1800", "--has-text", status=1)
    assert (answer["matches"], answer["truncated"], answer["unjudged"]) == (0, False, {})


@pytest.mark.parametrize("years", ["199x", "-", "2000-1990", "1990-95", "19981999", ""])
def test_a_range_that_is_none_is_refused(years):
    with pytest.raises(LitgitError, match="--year"):
        parse_arguments(["list", f"--year={years}"])


def test_exact_names_win_and_case_tells_keys_apart(corpus):
    corpus.source("one", bib_key="chen_2017", aliases=["chen"])
    corpus.source("two", bib_key="Chen_2017")
    corpus.source("three", bib_key="chen_2017b")
    corpus.source("gone", removed="a mistake")
    corpus.source("four", bib_key="gone")
    meant = {"chen_2017": "one", "Chen_2017": "two", "Chen_2017:L3": "two", "chen": "one", "gone": "four"}
    assert {name: show_source(open_corpus(corpus), name).source.id for name in meant} == meant
    with pytest.raises(LitgitError, match="any of one, two"):
        show_source(open_corpus(corpus), "CHEN_2017")


def test_a_mistyped_source_gets_a_suggestion(corpus):
    corpus.source("holm_1998_tides_4f2a", bib_key="Holm98", title="Tidal lag in basins", aliases=["basins-old"])
    corpus.source("ek_2010_waves", title="Waves", authors=["Ek, Bo"], year=2010)
    corpus.source("ek_2011_waves", removed="retracted")
    offered = {
        "Hlom98": "Did you mean Holm98 (Tidal lag in basins)?",
        "holm_1989:L4": "Did you mean holm_1998_tides_4f2a",
        "basins_old": "Did you mean basins-old",
        "tidal lag": "Did you mean Holm98",
        "EkWaves2010": "Did you mean ek_2010_waves",
        "ek_2012_waves": "Did you mean ek_2010_waves (Waves)?",
        "zz": "searches the titles",
    }
    for name, words in offered.items():
        with pytest.raises(NotFoundError) as raised:
            show_source(open_corpus(corpus), name)
        assert words in str(raised.value)
    assert "Did you mean Holm98" in corpus.litgit("toc", "Holm89", status=1).stderr
