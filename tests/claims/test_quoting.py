"""The rule for quotes, case by case."""

import pytest

from litgit.claims.matching.quoted_text import QuotedText

FAITHFUL = [
    ("The lag grows\nwith depth.", "lag grows with depth"),
    ("a hy-\nphen here", "a hyphen here"),
    ("a well-\nknown lag", "a well-known lag"),
    ("pre-\nand post-war", "pre- and post-war"),
    ("the best¬\nselected stock", "the best-selected stock"),
    ("a hy- <!-- page 2 -->phen here", "a hyphen here"),
    ("a hyphen here", "a hy-\nphen here"),
    ("the t h e o r y of tides", "the theory of tides"),
    ("it  i s  n o t  so", "it is not so"),
    ("the ﬁrst eﬀect", "the first effect"),
    ("he said “so” and can’t", "he said 'so' and can't"),
    ("il dit « oui » hier", 'il dit "oui" hier'),
    ("er sagte »ja« dazu", 'er sagte "ja" dazu'),
    ("the lag—a small one—grows", "the lag - a small one -- grows"),
    ("from 10–20 to −5 °C", "from 10-20 to -5 °C"),
    ("The lag grows.", "the lag grows"),
    ("So the lag grows.", "[T]he lag grows."),
    ("In 1998 the lag grew.", "The lag grew"),
    ("The lag grows with depth, we find, in every basin.", "The lag grows with depth … in every basin."),
    ("The lag grows with depth, we find, in every basin.", "...lag grows [...] in every basin"),
    ("The lag grows with depth. It is small.", "The lag grows. . . . It is small."),
    ("It grows with depth.", "[The lag] grows with depth"),
    ("The lag grows with depth.", "The lag grows [so] with depth [sic]."),
    ("The lag increased with depth.", "The lag increas[es] with depth"),
    ("It lies in [0, 1] and … so on.", "lies in [0, 1] and ... so on"),
    ("As shown [12] the lag, we find, grows fast.", "shown [12] the lag … grows fast"),
    ("The lag <!-- page 3 --> grows.", "The lag grows."),
    ("The lag is *very* small, see [this](https://example.org).", "lag is very small, see this"),
    ("> The lag\n> grows fast.", "The lag grows fast."),
    ("> The lag\n> grows fast.\n\nSo he says.", "The lag grows fast."),
    ("潮汐的滞后\n随深度增加。", "滞后随深度"),
    ("Tides lag.", "lag"),
    ("The lag grows^{[1][2]} fast.", "The lag [so] grows^{[1][2]} fast"),
    ("The lag, we find, grows^{[1][2]} fast.", "The lag … grows^{[1][2]} fast"),
    ("The lag grows [12].", "The lag grows,"),
    ("It ran from 1820 to 1831—4 times in all.", "from 1820 to 1831"),
    ("It cost €7 billion, we find, in all.", "It cost €7 billion … in all"),
]
UNFAITHFUL = [
    ("it is a typical lag", "it is atypical lag"),
    ("it is atypical lag", "it is a typical lag"),
    ("it is atypical lag", "typical lag"),
    ("it is  a  t y p i c a l  lag", "it is atypical lag"),
    ("it is i m p o s s i b l e here", "possible here"),
    ("it is im-\npossible here", "possible here"),
    ("it is im-\npossible here", "it is im possible here"),
    ("the theory of tides", "the t h e o r y of tides"),
    ("about 5 mW of power", "about 5 MW of power"),
    ("about 5 mW of power", "MW of power"),
    ("about 5 mW of power", "about 5 [M]W of power"),
    ("about 5 mg of salt", "Mg of salt"),
    ("The lag Grows", "The lag grows"),
    ("a lag of 1.5 hours", "a lag of 15 hours"),
    ("a lag of 1.5 hours", "a lag of 1"),
    ("a lag of 1.5 hours", "a lag of 1."),
    ("a lag of 1.5 hours", "5 hours"),
    ("a lag of .5 hours", "5 hours"),
    ("a lag of -15 hours", "a lag of 15 hours"),
    ("a lag of −15 hours", "15 hours"),
    ("a lag of − 15 hours", "15 hours"),
    ("a lag of -15 hours", "a lag of … 15 hours"),
    ("a lag of -15 hours", "a lag of — 15 hours"),
    ("the lag — 15 hours", "the lag -15 hours"),
    ("a lag of 15 hours", "a lag of [-]15 hours"),
    ("a lag of 15 hours", "a lag of [50] hours"),
    ("some 10-\n20 hours", "some 1020 hours"),
    ("some 10–20 hours", "20 hours"),
    ("some 1,000 tides", "some 1"),
    ("some 1 000 tides", "some 1"),
    ("it rose 5% today", "it rose 5"),
    ("some 10³ tides", "some 103 tides"),
    ("some 10³ tides", "some 10"),
    ("a pole of 5' high", 'a pole of 5" high'),
    ("where p < 0.05 holds", "where p > 0.05 holds"),
    ("where x ≠ y holds", "where x = y holds"),
    ("where x =\u0338 y holds", "where x ="),
    ("a non-linear lag", "linear lag"),
    ("a non-linear lag", "a non"),
    ("a non-linear lag", "a nonlinear lag"),
    ("we can't say", "we can"),
    ("Let us eat, children.", "Let us eat children."),
    ("Does it? The lag grows?", "The lag grows."),
    ("It lies in [0, 1] for all.", "lies in [0, 2] for all"),
    ("It lies in [0, 1] for all.", "It lies in [0, 2]"),
    ("The lag grows with depth in every basin.", "in every basin … The lag grows"),
    ("The lag is not small.", "The lag is small."),
    ("它有三十五个。", "它有三十"),
    ("It cost €7 billion in all.", "It cost €7"),
    ("It cost €7 billion in all.", "billion in all"),
    ("It cost €7 billion in all.", "It cost €7 [million] in all"),
    ("The flux is 2 × 10⁴ at noon.", "The flux is 2 … at noon"),
    ("The flux is 2 ± 1 at noon.", "The flux is 2"),
    ("We gave 4 mg at noon.", "We gave 4 [kg] at noon"),
    ("We saw two hundred seals there.", "We saw two"),
    ("We saw seven seals there.", "We saw [many] seals there"),
    ("We saw seven seals there.", "We saw [nine]"),
    ("We saw sixteen seals there.", "We saw six[ty] seals there"),
    ("The drift was - 8 metres a day.", "8 metres a day"),
    ("The drift was - 8 metres a day.", "The drift was … 8 metres"),
    ("some 10 - 20 hours", "20 hours"),
    ("la pêche est bonne", "la péché est bonne"),
]


@pytest.mark.parametrize(("text", "quote"), FAITHFUL)
def test_a_faithful_quote_is_verified(text, quote):
    assert QuotedText(text).check(quote).status == "verified"
    assert QuotedText(text).check(quote, [(1, text.count("\n") + 1)]).status == "verified"


@pytest.mark.parametrize(("text", "quote"), UNFAITHFUL)
def test_an_unfaithful_quote_is_not(text, quote):
    assert QuotedText(text).check(quote).status in ("near", "missing")
    assert QuotedText(text).occurrences(quote) == []


@pytest.mark.parametrize("quote", ["", "…", "[all mine]", "?!", "The … grows … depth", "[A long claim of mine on] lag"])
def test_a_quote_that_proves_nothing_is_unchecked(quote):
    assert QuotedText("The lag grows with depth?!").check(quote).status == "unchecked"


def test_the_lines_have_no_slack_and_the_nearest_place_is_offered():
    text = QuotedText("The lag grows.\nA\nB\nC\n<!-- page 7 label=iv -->The lag\n<!-- page 8 -->grows.\n")
    assert text.occurrences("the lag grows") == [(1, 1), (5, 6)]
    moved = text.check("The lag grows.", [(5, 5)])
    assert (moved.status, moved.lines, moved.page, moved.page_label, moved.end_page) == ("moved", (5, 6), 7, "iv", 8)
    assert text.check("The lag grows.", [(2, 2)]).lines == (1, 1)
    assert text.check("The lag grows.", [(900, 900)]).status == "moved"
    assert text.check("The lag grows.", [(5, 5), (6, 6)]).status == "verified"


def test_each_fragment_must_lie_in_one_of_the_ranges():
    text = QuotedText("The lag grows.\nIt is small.\nMussels gain weight.\n")
    assert text.check("The lag grows … Mussels gain", [(1, 1), (3, 3)]).status == "verified"
    assert text.check("The lag grows … is small", [(1, 1), (3, 3)]).status == "moved"


def test_a_near_quote_shows_its_difference():
    text = QuotedText("Intro.\nThe lag is not small in any basin that we measured.\n")
    check = text.check("The lag is small in any basin that we measured.", [(2, 2)])
    assert (check.status, check.lines, "[-not-]" in check.difference) == ("near", (2, 2), True)
    assert text.check("Mussels prefer cold and quiet water.").status == "missing"


@pytest.mark.parametrize("unseen", ["<!-- hidden -->not<!-- /hidden -->", "~~not~~"])
def test_unseen_words_never_pass_in_silence(unseen):
    text = QuotedText(f"The lag is {unseen} small.")
    assert text.check("The lag is not small.").status == "unchecked"
    assert "hidden or struck" in text.check("The lag is small.").warnings[0]


@pytest.mark.parametrize(
    ("text", "quote", "said"),
    [
        ("The lag is not small here.", "The lag is … small here.", "hides the negation “not”"),
        ("The lag doesn’t ever grow fast.", "The lag … grow fast", "doesn't"),
        ("Die Flut ist nicht sehr hoch.", "Die Flut ist […] sehr hoch", "nicht"),
        ("滞后并不随深度增加。", "随深度增加", "不"),
        ("We do not find that the lag grows.", "the lag grows", "before the quote starts"),
        ("Our results reject the old view that the lag grows.", "the lag grows", "negation “reject”"),
        ("These data rule out that the lag grows.", "the lag grows", "negation “rule out”"),
        ("It is a myth that the lag grows.", "the lag grows", "negation “myth”"),
        ("Das stimmt nicht.", "Das stimmt", "after the quote stops"),
        ("The lag is small.", "The lag is [not] small.", "adds a negation"),
        ("The lag is harmless.", "The lag is harm[ful]", "hides the negation"),
        ("The lag is likely.", "The lag is [un]likely.", "adds a negation"),
        ("The lag grows with depth.", "The lag [shrinks] with depth.", "in place of “grows”"),
        ("The lag grows only in basins.", "The lag grows.", "goes on: “only in basins”"),
        ("It grows with depth¹² here.", "grows with depth", "raised digits"),
        ("Few seals came back in May.", "Seals came back in May.", "“Few”"),
        ("Seals stay unless the ice melts.", "Seals stay … the ice melts", "“unless”"),
        ("The ice was thin. The snow was deep in May.", "The ice was … deep in May", "different sentences"),
        ("Net drift - 8 metres a day.", "8 metres a day", "minus"),
        ("It takes 10—20 days.", "It takes 10", "range"),
    ],
)
def test_what_may_mislead_gets_a_warning(text, quote, said):
    check = QuotedText(text).check(quote)
    assert (check.status, said in " ".join(check.warnings)) == ("verified", True)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("The count was\n- 8 seals on ice", "8 seals on ice"),
        ("We saw them — 8 seals on ice.", "8 seals on ice"),
        ("A few seals came back.", "seals came back"),
        ("The ice was thin. It rained. The snow was deep.", "The ice was thin … The snow was deep."),
        ("The ice, as Dr. Ek saw in Fig. 2, was thin.", "The ice … was thin."),
    ],
)
def test_what_is_fair_gets_no_warning(text, quote):
    check = QuotedText(text).check(quote)
    assert (check.status, check.warnings) == ("verified", [])


@pytest.mark.parametrize(("own", "typed", "name"), [("90ºC", "90°C", "DEGREE SIGN"), ("s\u0435a", "sea", "CYRILLIC")])
def test_look_alikes_are_named(own, typed, name):
    assert name in QuotedText(f"It boils at {own} here.").check(f"It boils at {typed} here").difference


def test_a_near_quote_keeps_to_its_own_lines_and_faults():
    text = QuotedText("It rained.\nThe ice was thin in the bay.\nSnow fell.\n")
    check = text.check("the ice was very very thin in the bay")
    assert (check.lines, check.difference) == ((2, 2), "The ice was {+very very+} thin in the bay.")
    assert text.check("The ice was thin in the bay all year").lines == (2, 2)


def test_a_location_past_the_end_has_moved():
    text = QuotedText("The ice was thin.\nSnow fell.\n")
    assert [text.check("The ice was thin", [(1, last)]).status for last in (2, 3)] == ["verified", "moved"]


def test_a_negation_in_another_sentence_gets_none():
    assert QuotedText("It is not new. The lag grows. Not so the tide.").check("The lag grows.").warnings == []


@pytest.mark.parametrize(
    ("quote", "difference"),
    [
        ("Wind does explain it", "Wind does [-not-] explain it"),
        ("the tidal lag never grows with depth", "the tidal lag {+never+} grows with depth"),
        ("the tidal lag grows with height", "the tidal lag grows with [-depth-]{+height+}"),
    ],
)
def test_a_difference_blames_no_faithful_word(quote, difference):
    text = "Wind does not explain it at all.\nWe agree that the tidal lag grows with depth in every season.\n"
    assert QuotedText(text).check(quote).difference == difference
