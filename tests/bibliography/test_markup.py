"""CSL's rich text, in and out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.bibliography.markup import from_html, to_html


@pytest.mark.parametrize(
    ("rich", "plain", "latex"),
    [
        ("Salt &amp; ice &#945; &nosuch; R&D", "Salt & ice α &nosuch; R&D", None),
        ("CO<sub>2</sub> and Ca<SUP>2+</SUP>", "CO₂ and Ca²⁺", None),
        ("<i>Salix <b>alba</b></i> at 5%", "Salix alba at 5%", r"\emph{Salix \textbf{alba}} at 5\%"),
        ('In <span class="nocase">Rome</span>', "In Rome", "In {Rome}"),
        ('<span style="font-variant:small-caps;">l</span>-dopa', "l-dopa", r"\textsc{l}-dopa"),
        ("<jats:p><jats:italic>a</jats:italic></jats:p>", "a", r"\emph{a}"),
        ("if a<b and c>d, <b> or List<T>", "if a<b and c>d, <b> or List<T>", None),
    ],
)
def test_reading(rich, plain, latex):
    text, form = from_html(rich)
    assert (text.strip(), form) == (plain, latex)


def test_writing_uses_what_still_holds_of_the_latex():
    latex = {"title": r"{\em Salix} in {Rome}, Ca$^{2+}$"}
    rich = '<i>Salix</i> in <span class="nocase">Rome</span>, Ca<sup>2+</sup>'
    assert to_html({"title": "Salix in Rome, Ca²⁺", "latex": latex}, "title") == rich
    assert to_html({"title": "Salt & ice", "latex": latex}, "title") == "<i>Salt</i> & ice"
    assert to_html({"latex": 3}, "title") == ""


@given(st.lists(st.sampled_from(["<i>", "</i>", "<p>", "&amp;", "&lt;", "&", "<", "a", " ", ";", "#38"])).map("".join))
def test_text_that_looks_like_markup_stays_text(text):
    assert from_html(to_html({"title": text}, "title")) == (text, None)
