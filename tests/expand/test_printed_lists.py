"""Finding and splitting reference lists, and the sentences that cite them. The texts are model-written."""

import random
import textwrap

import pytest

from litgit.expand.printed import references_in
from litgit.text.sentences import split_sentences

ENTRIES = [
    "Berg, O., & Dahl, P. (2001). Waves on a beach. Ocean Letters, 14, 1–9.",
    "Holm, K. (1998). Tides in shallow seas. Ocean Letters, 12, 345–367.",
    "Lund, A., Moe, B., & Nes, C. (2005a). Salt in the fjords. Oslo: Harbour Press.",
    "Lund, A., Moe, B., & Nes, C. (2005b). Ice in the fjords. Polar Notes, 3, 10–20.",
]
TITLES = ["Waves on a beach", "Tides in shallow seas", "Salt in the fjords", "Ice in the fjords"]
LIST = "\n\n".join(ENTRIES)


def titles(text):
    return [read.title for read in references_in(text)]


def labelled(form, between="\n"):
    return between.join(form.format(number) + entry for number, entry in enumerate(ENTRIES, 1))


def contexts(text):
    return [read.contexts for read in references_in(text)]


@pytest.mark.parametrize("heading", ["# References", ""])
@pytest.mark.parametrize(
    "entries",
    [
        LIST,
        "\n".join(ENTRIES),
        " ".join(ENTRIES),
        "\n".join(split_sentences(" ".join(ENTRIES))),
        "\n".join(textwrap.fill(entry, 40, subsequent_indent="    ") for entry in ENTRIES),
        labelled("[{}] "),
        labelled("[{}] ", " "),
        labelled("{}. ", " "),
        labelled("({}) "),
        labelled("[Key0{}] "),
        labelled("[^{}]: "),
        labelled("- "),
        "\n\nPublisher Full Text\n\n".join(ENTRIES),
        " https://example.org/paper.pdf ".join(ENTRIES),
        "\ufeff" + LIST.replace("\n", "\r\n").replace("K. (", "K.\xa0("),
        LIST.replace("shallow seas", "shallow <!-- page 9 label=12 --> seas"),
        LIST.replace("Letters, 12", "Letters,\n\n<!-- page 9 -->\n12"),
    ],
)
def test_every_layout_gives_the_same_works(heading, entries):
    found = references_in(f"The sea is wide.\n\n{heading}\n\n{entries}\n" if heading else entries)
    assert [read.title for read in found] == TITLES
    assert [read.page for read in found] == ["1", "345", None, "10"]


@pytest.mark.parametrize(
    "heading", ["## 7. Literaturverzeichnis", "**Works Cited**", "RÉFÉRENCES", "R E F E R E N C E S", "# 参考文献"]
)
def test_under_a_heading_one_entry_is_a_list(heading):
    assert titles(f"{heading}\n\n{ENTRIES[1]}") == [TITLES[1]]
    assert titles(f"# Results\n\n{ENTRIES[1]}") == []


def test_lines_count_as_in_the_file():
    found = references_in(
        "# References\n\n<!-- page 2 -->\n[1] K. Holm.\nTides at sea.\nHarbour, 1998.\n[2] " + ENTRIES[0]
    )
    assert [(read.line, read.label) for read in found] == [(4, "1"), (7, "2")]
    assert found[0].text == "K. Holm. Tides at sea. Harbour, 1998."


def test_hidden_text_and_code_count_for_nothing():
    hidden = "<!-- hidden -->{}<!-- /hidden -->".format
    lines = [hidden("As was shown by Holm (1998)."), "# References", hidden(ENTRIES[0]), ENTRIES[1]]
    text = "\n".join([*lines, "```", ENTRIES[2], "```"])
    assert [(read.title, read.contexts) for read in references_in(text)] == [(TITLES[1], [])]


@pytest.mark.parametrize(
    "other",
    [
        "Berg, O., 12, 1998\nDahl, P., 14, 33–35\nHolm, K., 1901, 1910\nLund, A., 7, 9",
        "Berg, O. (2001)\t14\t0.3\nHolm, K. (1998)\t12\t0.5\nLund, A. (2005)\t3\t0.1",
        "Holm, K. (1998) argued that it is so.\nBerg, O. (2001) was not sure.\nLund, A. (2005) agreed with them.",
        "1. Karin Holm, who was born in 1950, is a professor.\n2. Ole Berg, who was born in 1960, is not.",
        "CITATIONS\n\n73\n\n2 AUTHORS:\n\nKarin Holm, Harbour University\n\nAvailable from: Karin Holm",
        "¹Harbour University, Oslo 1998, Norway\n²Tide Institute, Bergen 2001, Norway",
    ],
)
def test_indexes_tables_and_prose_are_not_references(other):
    assert titles(other) == []
    assert titles(f"# References\n\n{LIST}\n\n# Appendix\n\n{other}") == TITLES


@pytest.mark.parametrize("ditto", ["———.", "---.", "______,", "—", "Ders.:"])
def test_a_ditto_repeats_the_authors(ditto):
    found = references_in(f"# Bibliography\n\n{ENTRIES[0]}\n{ditto} 2003. Dunes and wind. Oslo: Harbour.")
    assert (found[1].authors, found[1].year, found[1].title) == (["Berg, O.", "Dahl, P."], 2003, "Dunes and wind")


def test_a_ditto_with_further_authors():
    found = references_in(f"# Bibliography\n\n{ENTRIES[0]}\n\n——, and Ada Moe, ‘Sailors’ Tales’, Polar Notes, 2003")
    assert (found[1].authors, found[1].title) == (["Berg, O.", "Moe, Ada"], "Sailors’ Tales")


def test_raised_numbers_that_have_run_together_are_parted():
    body = ["The tide lags.¹²", "It does in basins.³⁴", "Also in bays.⁵⁶", "And in fjords.⁷⁸"]
    entries = [f"{number}. K. Holm, Phys. Rev. {number}, 1 (1970)." for number in range(1, 13)]
    found = contexts("\n".join([*body, "# References", *entries]))
    assert found == [[sentence] for sentence in body for _ in range(2)] + [[]] * 4


def test_one_number_may_hold_several_works():
    text = "[1] K. Holm, Phys. Rev. B 1, 2 (1970); ibid. 3, 4 (1971); O. Berg, Nature 5, 6 (1972)."
    assert [(read.authors, read.venue, read.volume, read.year) for read in references_in(text)] == [
        (["Holm, K."], "Phys. Rev. B", "1", 1970),
        (["Holm, K."], "Phys. Rev. B", "3", 1971),
        (["Berg, O."], "Nature", "5", 1972),
    ]


def test_full_citations_in_footnotes():
    text = (
        "The tide lags behind the moon.¹\nIt does so in every basin.²\nNobody has asked the fish.³\n\n"
        "¹ See Karin Holm, Shallow Seas (Oslo: Harbour, 1998), 12.\n\n² Ibid., 14.\n\n³ This was true in 1998 too.\n"
    )
    [read] = references_in(text)
    assert (read.authors, read.title) == (["Holm, Karin"], "Shallow Seas")
    assert read.contexts == ["The tide lags behind the moon.¹", "It does so in every basin.²"]


@pytest.mark.parametrize("marker", [" [2-4]", " [2, 3, 4]", " [2]–[4]", "²⁻⁴", "^{2–4}", " (2–4)"])
def test_numbered_markers(marker):
    sentence = f"The tide lags in basins{marker}."
    text = f"An area of 3 m¹ lies in [0, 1].\n{sentence}\n\n# References\n\n{labelled('{}. ')}"
    assert contexts(text) == [[], [sentence], [sentence], [sentence]]


def test_each_chapter_cites_its_own_list():
    chapter = "# Chapter\n\nThis is about {} [1].\n\n## References\n\n[1] {}\n\n".format
    text = chapter("waves", ENTRIES[0]) + chapter("tides", ENTRIES[1])
    assert contexts(text) == [["This is about waves [1]."], ["This is about tides [1]."]]


def test_names_and_years():
    body = [
        "It was not Aas and Holm (1998), nor Holm et al. (1998).",
        "However, Holm (1998) saw the lag.",
        "Ice is known too (Berg & Dahl, 2001; Lund et al. 2005b).",
        "Which of the two is Lund et al. (2005)?",
        "We follow Holm’s (1997, 1998) method.",
        "A third mention is one too many (Holm 1998).",
    ]
    assert contexts("\n".join([*body, "# References", LIST])) == [[body[2]], [body[1], body[4]], [], [body[2]]]


def test_a_wrapped_sentence_is_given_whole():
    text = (
        f"The sea is wide. The tide\nlags, as Holm\n(1998) saw, in every\nbasin. So it goes.\n\n# References\n\n{LIST}"
    )
    assert contexts(text)[1] == ["The tide lags, as Holm (1998) saw, in every basin."]


@pytest.mark.parametrize(
    "piece", ["A. ", "Aa, ", "Holm, K., ", "[1] ", "1. ", "(1998) ", "“", "10.1234/", "*a", "¹", "— "]
)
def test_endless_repetition_is_no_list(piece):
    assert titles(f"# References\n\n{piece * 5000}\n\n# Sources\n\n{LIST}") == TITLES


def test_scrambled_lists_give_only_what_they_hold():
    chance = random.Random(7)
    words = [*LIST.split(" "), "\n", "\n\n", "[1]", "2.", "ibid.", "———", "“", "”", "²", ";", "et al.", "10.1234/"]
    for _ in range(150):
        text = "# References\n" + " ".join(chance.choices(words, k=60))
        for read in references_in(text):
            assert 2 <= read.line <= text.count("\n") + 1
            assert read.year is None or str(read.year) in read.text


@pytest.mark.parametrize("imprint", ["IEEE, 1998. doi: ", "Harbour (1998). https://doi.org/"])
def test_a_publisher_with_a_year_begins_no_entry(imprint):
    entry = "Karin Holm and Ole Berg.\nTides in shallow seas.\nIn Symposium on Seas 1998, pages 345–367."
    (read,) = references_in(f"# References\n\n{entry}\n{imprint}10.4321/tides.12.\n")
    assert (read.title, read.doi) == ("Tides in shallow seas", "10.4321/tides.12")
