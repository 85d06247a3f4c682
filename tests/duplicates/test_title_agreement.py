import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.bibliography.entry import UNTITLED
from litgit.duplicates.titles import tell_apart, titles_agree

TITLE = "Tidal lag in deep fjords"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(
            (TITLE, other)
            for other in (
                "TIDAL LAG IN DEEP FJORDS.",
                "Tidal-lag in deep fjrods",
                "The tidal lag in <i>deep</i> fjords",
                f"{TITLE}: a 5-year survey",
                f"[{TITLE}]. [Chinese]",
                f"{TITLE}. [German] Gezeitenverzug in tiefen Fjorden",
                f"{TITLE}. [Review] [45 refs]",
                f"{TITLE}.[Erratum appears in Fjord Res. 2010 May;2(4):94]",
                f"RETRACTED: {TITLE}",
                f"{TITLE} (Retracted article. See vol. 4, pg. 12, 2011)",
                "Tidal lag in deep…",
            )
        ),
        ("TNF-α & NF-κB in mussels", "TNF-alpha and NF-kappa B in mussels"),
        ("TNF-α in mussels", "TNF-a in mussels"),
        ("Ca²⁺ in 1,000 shells, 2001-02", "Ca(2+) in 1000 shells, 2001–2002"),
        ("Tides, Part II", "Tides. Part 2"),
        ("Tides, Part II", "Tides II"),
        ("Tides, second edition", "Tides (2nd edition)"),
        ("Haemolytic behaviour of oedema", "Hemolytic behavior of edema"),
        ("Correction of tide tables", "Correction of tide tables: a method"),
        ("Приливы в глубоких фьордах", "ПРИЛИВЫ В ГЛУБОКИХ ФЬОРДАХ: обзор"),
        ("Παλίρροιες στα φιόρδ", "ΠΑΛΙΡΡΟΙΕΣ ΣΤΑ ΦΙΟΡΔ"),
        ("峡湾潮汐研究", "峡湾潮汐研究：综述"),
        ("ज्वार का अध्ययन", "ज्वार का अध्ययन।"),
    ],
)
def test_one_works_titles_agree(one, other):
    assert titles_agree(one, other)
    assert titles_agree(other, one)


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        ("Tides, Part II", "Tides, Part III", "part 2, the other part 3"),
        ("Tides, Part A", "Tides, Part B", "part A"),
        ("Tides I", "Tides II", "number 1"),
        ("Tides", "Tides II", "only one has the number 2"),
        ("Tides", "Tides. II. Deep basins", "only one is part 2"),
        ("Tides", "Tides: part one, the basins", "only one is part 1"),
        ("Tides, 2nd ed.", "Tides, third edition", "edition 2"),
        ("Tides", "Tides: revised edition", "edition"),
        ("Tides, vol. 1", "Tides, Volume 2", "volume 1"),
        ("Harbour statistics 2018", "Harbour statistics 2019", "2018"),
        ("Lags of 1.5 hours", "Lags of 15 hours", "1.5"),
        ("Hepatitis B in ports", "Hepatitis C in ports", "B where"),
        ("TNF-α in mussels", "TNF-β in mussels", "ALPHA"),
        ("潮汐研究 第一部", "潮汐研究 第二部", "number 1"),
        ("潮汐研究（上）", "潮汐研究（下）", "上"),
        (TITLE, f"Erratum to: {TITLE}", "correction"),
        (TITLE, f'"{TITLE}": Correction', "correction"),
        (TITLE, f"{TITLE} (vol 12, pg 34, 2010)", "correction"),
        (TITLE, f"Retraction Note: {TITLE}", "retraction"),
        (TITLE, f"{TITLE} - Reply", "reply"),
        (TITLE, f"{TITLE}: authors' response", "reply"),
        (TITLE, f"Comment on “{TITLE}”", "comment"),
        (f"Comment on “{TITLE}”", f"Reply to comment on “{TITLE}”", "only one"),
        (TITLE, f"{TITLE}: supplementary material", "supplement"),
    ],
)
def test_the_wording_tells_works_apart(one, other, reason):
    assert reason in tell_apart(one, other)
    assert not titles_agree(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Diseases of the upper limb", "Diseases of the lower limb"),
        ("Salt and hypertension in sailors", "Salt and hypotension in sailors"),
        ("Typical tides of the north", "Atypical tides of the north"),
        ("Microalgae of the northern fjords", "Macroalgae of the northern fjords"),
        ("Seasickness in rats", "Seasickness in cats"),
        ("Lakes of Austria", "Lakes of Australia"),
        ("Tides", "Tides of the north"),
        ("Tides: the north", "Tides: the south"),
        ("峡湾潮汐研究", "峡湾波浪研究"),
        ("", ""),
        ("?", "?"),
        (UNTITLED, UNTITLED),
        ("[Not Available].", "[Not Available]."),
    ],
)
def test_other_titles_and_placeholders_do_not_agree(one, other):
    assert not titles_agree(one, other)


WORDS = st.sampled_from("tides tide Part II 2 a B α : . [Chinese] ( Erratum edition 潮 一 the ٣ ² ½".split())
TITLES = st.lists(WORDS | st.text(max_size=3), max_size=7).map(" ".join)


@given(TITLES, TITLES)
def test_the_order_does_not_matter(one, other):
    assert titles_agree(one, other) == titles_agree(other, one)
    assert bool(tell_apart(one, other)) == bool(tell_apart(other, one))
    assert tell_apart(one, one) is None
