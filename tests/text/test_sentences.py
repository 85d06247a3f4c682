import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.text.sentences import ends_in_stop, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["The lag grows.", "Does it?", "It does!", "12 basins agree."],
        ["He said “it grows.”", "(We agree.)", "“So do we,” they said."],
        ["It grows.¹²", "It is known.^{3,4}", "mRNA is not involved."],
        ["It was shown by Holm et al.", "The rest followed."],
        ["We gave vitamin C.", "However, it took 5 ms.", "Nothing changed."],
        ["The lag is 1.5.", "Depth is 3."],
        ["Прилив растёт.", "См. рис. 3 ниже."],
        ["ज्वार बढ़ता है।", "यह सच है।"],
        ["هل يزداد المد؟", "نعم يزداد.", "هذا صحيح."],
        ["조석이 커진다.", "이것은 사실이다."],
    ],
)
def test_breaks(sentences: list[str]) -> None:
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["潮汐增大。", "是吗？", "他说：“是的。”", "好。"],
        ["遅れは３．５倍である．", "「深い。とても深い。」と彼は言った。", "次へ。"],
    ],
)
def test_breaks_without_spaces(sentences: list[str]) -> None:
    assert split_sentences("".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentence",
    [
        "Holm et al. (1998) and Berg et al. 2004 agree with Lund et al. [3].",
        "See Fig. 3, Eq. (2), Sec. IV, No. 5 and pp. 12–14.",
        "Dr. J. R. Holm met Prof. A.-M. Berg at the U.S. Navy yard in St. Ives.",
        "Some basins, e.g. The Wash, differ, i.e. They are shallow, cf. Holm vs. Berg.",
        "It is 3.14 in version 2.0.1 at example.org.",
        "It lives in E. coli and Bacillus sp. alike.",
        "It appeared in Astropart. Phys. Rev. Lett. 12 last year.",
        "2.1. Gauges and basins",
        "Figure 3. The lag against depth.",
        "Take a, b, . . . , z and so on . . . 12",
        "Das gilt z. B. Ende des 19. Jahrhunderts bzw. Anfang Mai.",
    ],
)
def test_no_break(sentence: str) -> None:
    assert split_sentences(sentence) == [sentence]


@given(st.text(alphabet="aA1 .?”(。「」．²^{}", max_size=60))
def test_only_spaces_are_lost(paragraph: str) -> None:
    assert "".join(split_sentences(paragraph)).replace(" ", "") == paragraph.replace(" ", "")


def test_ends_in_stop() -> None:
    assert all(map(ends_in_stop, ["So.", "“So?”", "So.³", "So.^{3,4}", "是。"]))
    assert not any(map(ends_in_stop, ["", "so", "So,", "1.5", "So³"]))
