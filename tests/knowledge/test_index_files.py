"""The glossary, topic terms and traps, as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.knowledge.glossary import MOST_PHRASINGS, load_glossary, parse_glossary
from litgit.knowledge.phrases import word_spans, words_of
from litgit.knowledge.topic_terms import parse_topic_terms
from litgit.knowledge.traps import traps_by_source

HEADER = "| idea | ocean | control |\n| --- | --- | --- |\n"
LAG = "| delay | tidal lag, age of the tide | phase shift |\n"
GAIN = "| gain | — | admittance |\n"
TABLE = HEADER + LAG + GAIN
IDEAS = {
    "delay": {"ocean": ["tidal lag", "age of the tide"], "control": ["phase shift"]},
    "gain": {"control": ["admittance"]},
}


def ideas(glossary):
    return {idea.name: idea.terms for idea in glossary.ideas}


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace(",", ";").replace("—", "-").replace("idea", "**Idea**"),
        TABLE.replace(", ", "<br>").replace("—", "n/a").replace("phase shift", "phase shift (rare, old)"),
        TABLE.replace("tidal lag", "`tidal lag`").replace("admittance", "_admittance_").replace("gain", "**gain**"),
        TABLE.replace("tidal lag, age of the tide", "*tidal lag, age of the tide*"),
        "\n".join(line.strip("| ") for line in TABLE.split("\n")),
        "idea\tocean\tcontrol\ndelay\ttidal lag, age of the tide\tphase shift\ngain\t\tadmittance\n",
        "| idea | ocean | control |\n" + LAG + "\n| | | |\n" + GAIN,
        HEADER + LAG + "|---|---|---|\n" + GAIN + "|---|---|---|\n",
        f"# Terms\n{HEADER}{LAG}\n## More\n\n| Idea | Control | notes |\n|:-|-:|-|\n| gain | admittance | rare |\n",
        f"<!--\n{HEADER}| old | a | b |\n-->\n```\n{HEADER}| code | a | b |\n```\n{TABLE}\nWrite a|b for a choice.\n",
    ],
)
def test_a_glossary_reads_the_same_however_it_is_typed(text):
    glossary = parse_glossary(text)
    assert (ideas(glossary), glossary.faults) == (IDEAS, [])


def test_a_glossary_in_another_encoding_is_read_or_refused(corpus):
    tree = WorkTree(Corpus(corpus.path))
    corpus.write("index/glossary.md", TABLE.replace("\n", "\r\n").encode("utf-16"))
    assert ideas(load_glossary(tree)) == IDEAS
    corpus.write("index/glossary.md", "| idea | приливы и отливы |".encode("cp1251"))
    with pytest.raises(LitgitError, match=r"glossary\.md is in an encoding"):
        load_glossary(tree)


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("Tidal-Lags and the ages of the tide", ["Tidal-Lags", "ages of the tide"]),
        ("again, delayed; subtidal lag", []),
        ("a gain in the phase shift error", ["gain", "phase shift error"]),
        ("the OR, or nonlinear hypotheses", ["OR", "nonlinear hypotheses"]),
        ("河口的位相差 and mare\u0301es", ["位相", "mare\u0301es"]),
    ],
)
def test_ideas_are_found_by_their_longest_whole_terms(text, mentioned):
    glossary = parse_glossary(TABLE + "| slip | OR, marée, 位相 | phase shift error, non-linear hypothesis |\n")
    assert [text[mention.start : mention.end] for mention in glossary.ideas_in(text)] == mentioned


def test_a_claim_is_put_in_each_traditions_words():
    assert parse_glossary(TABLE).rephrasings("The gain falls with the phase shift.") == [
        ("The gain falls with the tidal lag.", "ocean"),
        ("The gain falls with the age of the tide.", "ocean"),
        ("The admittance falls with the phase shift.", "control"),
    ]
    assert parse_glossary(TABLE).rephrasings("Nothing known.") == []


def test_phrasings_are_bounded_without_losing_a_tradition():
    made = parse_glossary(f"{HEADER}| lag | {', '.join(f'w{n}' for n in range(900))} | shift |\n").rephrasings("lag")
    assert (len(made), made[-1]) == (MOST_PHRASINGS, ("shift", "control"))


@given(st.text("aB1 é\u0301位ก하-_.'ß½\xad", max_size=20))
def test_the_fast_and_the_locating_reader_see_the_same_words(text):
    located = [b"".join(words_of(text[start:end])) for start, end in word_spans(text)]
    assert [word for word in located if word] == words_of(text)


def test_topic_terms_count_once_as_whole_words_within_bounds():
    terms = parse_topic_terms(
        '# a\tremark\nweight\tterm\n5\ttide\n"+5.0"\t"lag"\n5\t\ttidal lag # ours\n−9\ttide pool\n'
    )
    assert terms.faults == []
    scores = [terms.score(text) for text in ("Tides, tides", "flag, yuletide", "tide, tidal lag", "tide-pools")]
    assert scores == [5, 0, 14, -4]
    assert parse_topic_terms("-9\tpool").score("pool") == -8
    assert not parse_topic_terms("# none\n")


def test_traps_go_to_the_sources_that_they_name(corpus):
    corpus.source("holm_1998", bib_key="Holm98", aliases=["old_holm"])
    for source in ("ek_2010", "tides", "berg_2002"):
        corpus.source(source)
    corpus.write(
        "index/TRAPS.md",
        corpus.read("index/TRAPS.md") + "\n- `Holm98` is a poor scan,\n  mostly.\n  - Page 3 is lost.\n"
        "- old_holm and ek_2010 are one work.\n\nAll tides are alike.\n\ntides: misnamed.\n\n"
        "<!-- ek_2010: mended -->\n## berg_2002\n\nIt is the draft.\n",
    )
    tree = WorkTree(Corpus(corpus.path))
    assert traps_by_source(tree, load_catalog(tree)) == {
        "holm_1998": ["`Holm98` is a poor scan, mostly. Page 3 is lost.", "old_holm and ek_2010 are one work."],
        "ek_2010": ["old_holm and ek_2010 are one work."],
        "tides": ["tides: misnamed."],
        "berg_2002": ["It is the draft."],
    }
