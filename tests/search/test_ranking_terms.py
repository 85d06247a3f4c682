import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.search.ranked.passages import MOST_WORDS, Lines, PassageText
from litgit.search.ranked.terms import terms


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("mixing", "The layers mixed."),
        ("first order", "first-order"),
        ("first-order", "ﬁrst‐order"),
        ("nonlinear", "non-linear"),
        ("stratification", "strati-\nfication"),
        ("stratification", "strati-\n<!-- page 2 -->fication"),
        ("cooperate", "co\xadoperate"),
        ("IL6", "IL-6"),
        ("TNF-alpha", "TNFα"),
        ("Ca2+", "Ca²⁺"),
        ("tide", "tides¹²"),
        ("Saeterbo", "Sæterbø’s"),
        ("1000", "1,000"),
        ("潮汐", "关于潮汐的研究"),
        ("潮", "关于潮汐的研究"),
        ("조석", "조석은 늦다"),
        ("น้ำขึ้น", "เวลาน้ำขึ้นสูง"),
        ("приливный", "Приливные волны"),
        ("παλίρροια", "ΠΑΛΙΡΡΟΙΑ"),
    ],
)
def test_two_spellings_meet(asked, written):
    assert terms(asked)
    assert set(terms(asked)) <= set(terms(written))


def test_markers_and_common_words_give_no_terms_and_a_decimal_is_one():
    assert terms("The <!-- page 12 label=iv --> <!-- hidden -->lag<!-- /hidden --> is 1.5") == ["lag", "1.5"]


@given(st.text())
def test_any_text_gives_terms_that_the_index_can_hold(text):
    assert all(0 < len(term.encode()) < 200 for term in terms(text))


@given(st.lists(st.sampled_from(["", "# Head", "<!-- page 3 -->", "word " * 7, "word " * 90, "word " * 250])))
def test_passages_hold_every_word_once_and_keep_to_their_size(lines):
    passages = PassageText("\n".join(lines) + "\n").passages()
    covered = [number for passage in passages for number in passage.numbers]
    assert covered == sorted(set(covered))
    assert {number for number, line in enumerate(lines, 1) if line[:1] in ("w", "#")} <= set(covered)
    assert all(a == b or len(" ".join(lines[a - 1 : b]).split()) <= MOST_WORDS for a, b in passages)


def test_a_heading_starts_a_passage_and_chinese_is_measured_by_its_characters():
    assert PassageText("# A\n\n## B\nOne.\n## C\nTwo.\n").passages() == [Lines(1, 4), Lines(5, 6)]
    assert len(PassageText(("潮" * 100 + "\n") * 12).passages()) == 4
