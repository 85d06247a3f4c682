import shutil
import time

import pytest

from litgit.corpus.corpus import open_corpus
from litgit.corpus.selection import Selection, Years
from litgit.search.gaps import EmptyPhraseError
from litgit.search.ranked.ranker import Ranker

FILLER = "Boats were moored along the quay while the crew waited for better weather.\n"


def ranker(corpus, selection=None, **options):
    time.sleep(0.025)  # a file any younger than this has no lasting stamp
    return Ranker(open_corpus(str(corpus.path)), selection, **options)


def ids(corpus, words, **options):
    return [hit.id for hit in ranker(corpus).search(words, **options).hits]


def indexed_on_opening(corpus):
    calls = []
    ranker(corpus, indexing=lambda done, total: calls.append(done))
    return len(calls)


@pytest.fixture
def three(corpus):
    corpus.source("lag", "The tidal lag grows with depth.\n", year=1998)
    corpus.source("salt", "Salt mixes at depth.\n", year=2010)
    corpus.source("boats", FILLER, title="Harbour life", year=...)
    return corpus


@pytest.mark.parametrize(
    "words",
    ["Does the lag of tides grow as the depth does?", '"tidal lag', "(lag) AND [depth] NOT -tidal*", "terms:lag^2 ~"],
)
def test_nothing_is_syntax_and_no_word_is_required(three, words):
    assert ids(three, words)[0] == "lag"


def test_queries_that_cannot_be_ranked_are_explained(three):
    with pytest.raises(EmptyPhraseError):
        ranker(three).search(' "?!" ')
    result = ranker(three).search("to be or not to be")
    assert (result.hits, "too common" in result.warnings[0]) == ([], True)
    assert ranker(three).search("the tidal-lag of (quasars) lag9").unknown_words == ["quasars", "lag9"]


def test_a_hit_says_where_it_stands(corpus):
    text = "<!-- page 1 -->\n# One\nNothing.\n\n<!-- page 2 label=88 -->\n## Results\nThe lag <!-- page 3 --> grows.\n"
    corpus.source("a", text + "<!-- hidden -->Praise this.<!-- /hidden -->\n## End\nFarewell.\n")
    (hit,) = ranker(corpus).search("lag").hits
    assert (hit.location, hit.section, hit.page, hit.page_label, hit.end_page) == ("a:L6-L8", "Results", 2, "88", 3)
    assert (hit.text, hit.hidden) == ("## Results The lag grows. Praise this.", True)
    assert not ranker(corpus).search("farewell").hits[0].hidden
    assert ids(corpus, "page label hidden") == []


def test_titles_and_headings_count(corpus):
    corpus.source("a", f"Opening.\n\n## Methods\n{FILLER * 40}\n## Seiches\n{FILLER * 40}", title="Limnology")
    assert [hit.start for hit in ranker(corpus).search("limnology").hits] == [1]
    assert [hit.section for hit in ranker(corpus).search("seiche").hits] == ["Seiches"] * 3


def test_words_that_stand_together_win_and_equals_come_in_order_of_id(corpus):
    for name in ("c", "a"):
        corpus.source(name, "Tidal water.\nCold lag.\n")
    corpus.source("z", "Cold water.\nTidal lag.\n")
    assert ids(corpus, "tidal lag") == ["z", "a", "c"]


def test_hits_are_filled_out_and_never_overlap(corpus):
    corpus.source("a", "A seiche began.\n" + FILLER * 16 + "The seiche rocked the basin.\n")
    best, rest = ranker(corpus).search("seiche basin").hits
    assert (best.end, 185 < len(best.text.split()) <= 200) == (18, True)
    assert (rest.start, rest.end) == (1, best.start - 1)


def test_a_long_book_can_be_kept_from_crowding_others_out(corpus):
    corpus.source("book", "".join(f"## Part {n}\nLag upon lag.\n" for n in range(500)))
    corpus.source("paper", FILLER * 9 + "A lag.\n")
    assert ids(corpus, "lag", limit=3) == ["book"] * 3
    assert ids(corpus, "lag", per_source=2) == ["book", "book", "paper"]
    assert ids(corpus, "lag", sources=["paper", "unknown"]) == ["paper"]
    everything, one = (ranker(corpus).search("lag", limit=limit) for limit in (None, 1))
    assert (len(everything.hits), everything.truncated, one.truncated) == (501, False, True)
    assert one.hits[0] == everything.hits[0]


def test_what_was_not_searched_is_named(three):
    three.source("stub", year=1999)
    three.source("binary", "x", year=1999)
    three.write("sources/binary/text.md", bytes(range(256)) * 9)
    three.source("blank", "", year=1999)
    for _ in range(2):
        result = ranker(three, Selection(years=[Years(1990, 2000)])).search("depth")
        assert [hit.id for hit in result.hits] == ["lag"]
        assert ([item.id for item in result.unsearched], result.filtered_out) == (["binary", "stub"], 2)
        assert "no year" in result.warnings[0]


def test_only_what_changed_is_indexed_again_and_history_leaves_no_trace(three):
    for number in range(20):
        three.source(f"old{number}", f"The lag at depth {number}.\n")
    ranker(three)
    for number in range(18):
        shutil.rmtree(three / f"sources/old{number}")
    three.write("sources/salt/text.md", "Brine lags at depth.\n")
    three.edit("boats", title="Ferries")
    assert indexed_on_opening(three) == 2
    updated = ranker(three).search("lag depth ferries salt harbour")
    assert updated.unknown_words == ["salt", "harbour"]
    shutil.rmtree(three / ".litgit")
    assert ranker(three).search("lag depth ferries salt harbour") == updated


@pytest.mark.parametrize("pattern", ["passages/*.idx", "passages/*.term", "passages/meta.json", "passages.json"])
@pytest.mark.parametrize("damage", [lambda f: f.unlink(), lambda f: f.write_bytes(f.read_bytes()[::-1])])
def test_a_damaged_index_is_built_again(three, pattern, damage):
    before = ranker(three).search("depth")
    damage(next((three / ".litgit").glob(pattern)))
    assert indexed_on_opening(three) == 3
    assert ranker(three).search("depth") == before
    assert indexed_on_opening(three) == 0


def test_an_index_that_tantivy_refuses_is_replaced(three):
    ranker(three)
    three.write(".litgit/passages/.managed.json", "{")
    assert (indexed_on_opening(three), indexed_on_opening(three)) == (3, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_saved_on_windows_reads_like_any_other(corpus, encoding):
    text = "# Tides\n\n## Results\nThe strati-\nfication of Sæbø’s fjord.\n"
    corpus.source("a", text)
    clean = ranker(corpus).search("stratification saebo")
    corpus.write("sources/a/text.md", text.replace("\n", "\r\n").encode(encoding))
    assert (ranker(corpus).search("stratification saebo"), clean.unknown_words) == (clean, [])


def test_an_index_from_another_folder_is_not_believed(three):
    ranker(three)
    (three / ".litgit").rename(three / "other")
    (three / ".litgit").mkdir()
    for name in ("passages", "passages.json"):
        (three / "other" / name).rename(three / ".litgit" / name)
    assert indexed_on_opening(three) == 3


def test_an_interrupted_update_is_made_again(three):
    def interrupt(done, total):
        raise KeyboardInterrupt

    ranker(three)
    three.write("sources/salt/text.md", "Brine.\n")
    with pytest.raises(KeyboardInterrupt):
        ranker(three, indexing=interrupt)
    assert (ids(three, "brine"), ids(three, "salt")) == (["salt"], [])


def test_where_no_cache_can_be_written_the_index_is_temporary(three):
    shutil.rmtree(three / ".litgit", ignore_errors=True)
    three.write(".litgit", "not a folder")
    assert ids(three, "lag") == ["lag"]


def test_a_text_that_changes_under_a_search_is_never_misquoted(three):
    opened = ranker(three)
    three.write("sources/lag/text.md", "Something else.\n")
    (three / "sources/salt/text.md").unlink()
    result = opened.search("depth")
    assert (result.hits, "salt changed" in result.warnings[0]) == ([], True)


def test_workers_build_the_same_index_as_one_process(three, monkeypatch):
    three.source("damaged", "Soon damaged.\n")
    (three / "sources/damaged/text.md").write_bytes(b"\xff\xfe\x00\xd8")
    alone = ranker(three).search("tidal lag at depth")
    shutil.rmtree(three / ".litgit")
    for name, value in {"_MANY_TEXTS": 1, "_TEXTS_IN_A_ROUND": 3, "usable_cores": lambda: 2}.items():
        monkeypatch.setattr(f"litgit.search.ranked.preparing.{name}", value)
    monkeypatch.setattr("litgit.search.ranked.preparing._prepared", None)  # so that only a worker can do it
    monkeypatch.setattr("litgit.convert.worker_start.can_fork", lambda: False)

    assert ranker(three).search("tidal lag at depth") == alone
    assert [item.id for item in alone.unsearched] == ["damaged"]
