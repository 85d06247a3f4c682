import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from litgit.search.phrases.aligning import nearest

LETTERS = "abcж潮𠀀"


@given(st.text(LETTERS, max_size=40), st.text(LETTERS, min_size=1, max_size=12), st.integers(0, 4))
def test_the_best_match_is_as_good_as_any_stretch_of_the_text(text, phrase, most):
    stretches = {text[start:end] for start in range(len(text) + 1) for end in range(start, len(text) + 1)}
    best = min(Levenshtein.distance(phrase, stretch) for stretch in stretches)
    matches = nearest(text.encode(), phrase.encode(), most)
    assert [match.edits for match in matches[:1]] == ([best] if best <= min(most, len(phrase) - 1) else [])
    for start, end, edits in matches:
        assert Levenshtein.distance(phrase, text.encode()[start:end].decode()) == edits


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("xxtidallogxxtidallag", "tidallag", [(12, 20, 0), (2, 10, 1)]),
        ("этотеорима", "теорема", [(6, 20, 1)]),
        ("tidal", "", []),
        ("", "tidal", []),
    ],
)
def test_edits_count_characters_and_the_best_comes_first(text, phrase, found):
    assert nearest(text.encode(), phrase.encode(), 1) == found
