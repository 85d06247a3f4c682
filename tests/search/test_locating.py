from hypothesis import assume, given
from hypothesis import strategies as st

from litgit.search.phrases.locating import SearchedText
from litgit.text.folding import fold
from litgit.text.markers import without_markers

PIECES = ["a", "b", "É", "ß", "ﬃ", "潮", "ω", " ", "-", ". ", "\n", "\n\n", "<!-- page 7 -->", "." * 450, "é" * 700]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(texts, st.data())
def test_any_stretch_of_a_text_is_found_on_the_lines_that_hold_it(text, data):
    folded = fold(without_markers(text))
    assume(folded)
    start = data.draw(st.integers(0, len(folded) - 1))
    phrase = folded[start : start + data.draw(st.integers(1, 12))]
    searched = SearchedText("id", text)
    passages = searched.excerpts([phrase.encode()])
    assert sum(len(passage.matches) for passage in passages) == folded.count(phrase)
    lines = without_markers(text).split("\n")
    for hit in searched.hits(passages, context=1):
        assert phrase in fold("".join(lines[hit.start - 1 : hit.end]))
        assert fold(lines[hit.start - 1])
        assert fold(lines[hit.end - 1])
        assert all(phrase in fold(hit.text[first:last]) for first, last in hit.spans)
        assert "<!--" not in hit.text
        assert all(fold(line) == fold(lines[number - 1]) for number, line in hit.before + hit.after)
