import json
import random

import pytest

from litgit.api import Finder, open_corpus
from litgit.cli.output.hits import print_summary
from litgit.search.phrases import sweeping

GLOSSARY = """\
| idea | physical | coastal |
| --- | --- | --- |
| lag | tidal lag | phase delay, age of the tide |
"""


def find(corpus, *phrases, **options):
    return Finder(open_corpus(corpus.path)).find(phrases, **options)


@pytest.mark.parametrize(
    ("text", "phrase", "edits"),
    [
        ("tlie lag grows witb depth", "the lag grows with depth", 3),
        ("the rnean lcvel of tlie fea", "the mean level of the sea", 6),
        ("the lag grows with deptx", "the lag grows with depth", 1),
        ("theorern", "theorem", 1),
        ("приливная волна растит", "приливная волна растет", 1),
        ("η θεωρία των παλιρροιώξ", "η θεωρία των παλιρροιών", 1),
        ("潮汐现像研究", "潮汐现象研究", 1),
        ("the lag gr潮ws w汐th depth", "the lag grows with depth", 2),
    ],
)
def test_a_misread_phrase_is_found_with_its_edits(corpus, text, phrase, edits):
    corpus.source("holm", f"<!-- page 4 -->\nFirst.\n« {text} »\nLast.\n")
    (hit,) = find(corpus, phrase).hits
    ((start, end),) = hit.spans
    assert (hit.location, hit.page, hit.edits) == ("holm:L3", 4, edits)
    assert hit.text[start:end] == text or not text.isascii()
    assert find(corpus, phrase, exact=True).hits == []


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("tibe", "tide"),
        ("a junction", "function"),
        ("tidal bag", "tidal lag"),
        ("bathe oremus", "thcorem"),
        ("19981999", "19981989"),
        ("潮汐现像", "潮汐现象"),
        ("the lag falls with time", "the lag grows with depth"),
    ],
)
def test_other_words_are_no_near_match(corpus, text, phrase):
    corpus.source("holm", f"{text}\n")
    assert find(corpus, phrase).hits == []


@pytest.mark.parametrize(
    ("text", "phrase", "differs"),
    [
        ("The lag does not grow with depth in any basin", "the lag does grow with depth in any basin", ("negation",)),
        ("The lag does grow with depth in any basin", "the lag doesn't grow with depth in any basin", ("negation",)),
        ("Such a lag is atypical of basins", "such a lag is typical of basins", ("negation",)),
        ("Unstable tides grow with depth", "stable tides grew with depth", ("negation",)),
        ("Задержка не растет с глубиной моря", "задержка растет с глубиной моря", ("negation",)),
        ("潮汐延迟不随深度增加", "潮汐延迟随深度增加", ("negation",)),
        ("The lag was 17 minutes long", "the lag was 12 minutes long", ("digit",)),
        ("The lag is not 12 rninutes long", "the lag is not 12 minutes long", ()),
    ],
)
def test_a_changed_digit_or_negation_is_flagged(corpus, text, phrase, differs):
    corpus.source("holm", f"{text}.\n")
    assert [hit.differs_in for hit in find(corpus, phrase).hits] == [differs]


@pytest.fixture
def scanned(corpus):
    corpus.source("a", "Tlie lag is 15 minutes long.\nThe lag is 12 minutcs long.\n", quality={"status": "ocr-good"})
    corpus.source("b", "The lag is 12 minutes long.\n")
    return corpus


def test_exact_hits_come_first_and_near_ones_say_what_they_are(scanned):
    lines = scanned.litgit("find", "the lag is 12 minutes").stdout.splitlines()
    assert lines[:5] == [
        "b:L1  The lag is 12 minutes long.",
        "a:L2  [near: 1 edit]  The lag is 12 minutcs long.",
        "a:L1  [near: 3 edits; differs in a digit]  Tlie lag is 15 minutes long.",
        "1 exact match in 1 of the 2 texts searched.",
        "2 near matches in 1 text. A near match is not the phrase, and may say something else.",
    ]
    assert "one misread letter in five" in lines[-1]
    assert "No exact match" in scanned.litgit("find", "the lag is 13 minutes").stdout
    assert "not sought" in scanned.litgit("find", "the lag is 13 minutes", "--exact", status=1).stdout


def test_counts_tell_exact_from_near(scanned):
    assert scanned.litgit("find", "the lag is 12 minutes", "-l").stdout.startswith("1  b\n0  a  (and 2 near)\n")
    answer = scanned.ask("find", "the lag is 12 minutes", "--limit", "2")
    assert answer["counts"] == [{"id": "b", "matches": 1, "near": 0}, {"id": "a", "matches": 0, "near": 2}]
    assert ([hit["edits"] for hit in answer["hits"]], answer["truncated"]) == ([0, 1], True)


def test_the_near_search_is_skipped_when_exact_hits_fill_the_limit(scanned):
    assert "Near matches were not sought" in scanned.litgit("find", "lag is 12 minutes", "--limit", "1").stdout


def test_one_place_is_one_hit_whatever_the_phrases(scanned):
    hits = find(scanned, "the lag is 12 minutes", "the lag is 12 minutcs").hits
    assert [(hit.location, hit.edits) for hit in hits] == [("a:L2", 0), ("b:L1", 0), ("a:L1", 3)]


def test_a_near_match_keeps_within_one_text_and_the_filter(corpus):
    corpus.source("a", "The lag grows")
    corpus.source("b", "with depth. Tlie tide is late in winter.")
    assert find(corpus, "the lag grows with depth").hits == []
    assert Finder(open_corpus(corpus.path), ["zz"]).find(["the tide is late in winter"]).hits == []


@pytest.mark.parametrize("phrase", ["ab" * 9 + "c", "ab" * 4000 + "c"], ids=["short", "long"])
def test_a_search_that_would_be_too_much_work_says_that_it_was_cut(corpus, monkeypatch, capsys, phrase):
    monkeypatch.setattr(sweeping, "_MOST_WORK", 1000)
    corpus.source("holm", "ab" * 100_000)
    result = find(corpus, phrase)
    assert [coverage.state for coverage in result.near] == ["cut"]
    print_summary(result, shows_hits=True)
    assert "was cut, and may have missed matches" in capsys.readouterr().out


def test_a_corpus_too_large_to_sample_whole_is_searched_to_its_end(corpus):
    draw = random.Random(1)
    for number in range(4):
        corpus.source(f"s{number}", "".join(draw.choices("etaoinshrdlu \n", k=300_000)))
    corpus.source("z", "Tlie lag grows witb depth.\n")
    result = find(corpus, "the lag grows with depth")
    assert (result.near_counts, result.near[0].state) == ({"z": 1}, "done")


def test_the_glossary_adds_each_traditions_words(corpus):
    corpus.source("holm", "The phase delay grows.\nThe tidal lag grows.\n")
    assert "glossary is empty" in corpus.litgit("find", "tidal lag grows", "--glossary").stdout
    corpus.write("index/glossary.md", GLOSSARY)
    assert corpus.litgit("find", "tidal lag grows", "--glossary").stdout.splitlines()[:5] == [
        'holm:L1  [for "phase delay grows"]  The phase delay grows.',
        'holm:L2  [for "tidal lag grows"]  The tidal lag grows.',
        'Tried: "tidal lag grows" (physical)',
        'Tried: "phase delay grows" (coastal)',
        'Tried: "age of the tide grows" (coastal)',
    ]
    printed = corpus.litgit("find", "--batch", "-", "--glossary", "--json", stdin="grows\n???\n").stdout
    first, second = map(json.loads, printed.splitlines())
    assert first["glossary_notes"] == ['The glossary has no other words for anything in "grows".']
    assert "no letter or digit" in second["error"]


def test_the_index_is_searched_in_place_of_the_texts(corpus):
    for source in ("bare", "ek", "holm"):
        corpus.source(source, "The phase delay grows.\n")
    assert corpus.ask("find", "traditions", "--index", status=1)["searched"] == 0
    corpus.write("index/glossary.md", GLOSSARY)
    corpus.write("sources/ek/route.md", "---\ndraft: true\n---\n<!-- phase delay -->\nOn phase delay.\n")
    corpus.write("sources/holm/card.md", "Its phase dclay is long.\n")
    corpus.write("sources/holm/route.md", "Приливы и отливы".encode("cp1251"))
    lines = corpus.litgit("find", "phase delay", "--index").stdout.splitlines()
    assert [line.split("]  ")[0] for line in lines[:3]] == [
        "index/glossary.md:L3  [glossary",
        "sources/ek/route.md:L5  [route, draft",
        "sources/holm/card.md:L1  [card",
    ]
    assert lines[-3].startswith("Not searched: 1 source (holm): its route.md is in an")
    assert lines[-2:] == [
        "Not searched: 1 source with no routing note or card",
        "Not searched: the works' own texts; leave out --index for those",
    ]
    (hit,) = corpus.ask("find", "phase delay", "--index", "-f", "ek")["hits"]
    assert (hit["id"], hit["draft"], hit["in_index"]) == ("ek", True, True)
