import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.errors import LitgitError
from litgit.text.uncluttering import Uncluttering, unclutter


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("pdf", "<!-- page 1 -->\nThe <!-- page 2 --> tide\n![](a.png)\n[a](b)\nhttps://a.test/b\n", "The tide\n"),
        ("pdf", "| | | |\n|---|---|---|\n| | Tides | |\n", "Tides\n"),
        ("pdf", "| a | b |\n|-|-|\n| | |\n| 1 | |\n", "| a | b |\n|-|-|\n| 1 | |\n"),
        ("rst", ".. _a:\nTides\n=====\n.. toctree::\n    :glob:\n\n    one\nText\n", "Tides\nText\n"),
        ("rst", ".. figure:: a.png\n   :width: 3\n\n   Ebb\n.. warning:: Deep\n", "\n   Ebb\n.. warning:: Deep\n"),
        ("nav", "[« Previous](a) | [Next »](b)\nText\n\nBack to top\n", "Text\n\n"),
        ("quiz", "# Quiz\n\nTry these.\n\n1. Why\n   so?\n   a) No\n\n### Two\nText\n", "\n### Two\nText\n"),
        ("quiz", "Exercises\n\n1. Why?\n\nChapter 2\n\nWhat is a tide?\n", "\nChapter 2\n\nWhat is a tide?\n"),
        ("quiz", "# Quiz\n\n1. Why?\n\nA heading was lost.\n\nOr was it?\n", "\nA heading was lost.\n\nOr was it?\n"),
        ("pdf", '# Ebb[¶](#ebb "Link")\n<div class="a">\n<a href="b"><img src="c"></a>\nOut\n', "# Ebb\nOut\n"),
        ("rst", ".. note::\n\n    .. index::\n       tide\n\n    Deep\n", ".. note::\n\n\n    Deep\n"),
        ("nav", "Next: Ebb, Up: Tides  [Index]\n*Previous: [Flood](f.md)*\n- [next](e.html) \\|\nText\n", "Text\n"),
        ("quiz", "## 🚀 [Post-lecture quiz](q) {#q}\n\n{{#quiz a.toml}}\n# Two\n", "# Two\n"),
        ("repeats", "Chapter 2: Ebb\n\na\n\n" * 4, "Chapter 2: Ebb\n\na\n\n" + "\na\n\n" * 3),
        ("repeats", "TIDES OF THE NORTH\na\n" * 4, "TIDES OF THE NORTH\n" + "a\n" * 4),
        ("blanks", "\n\na\n\n \n\nb\n", "a\n\nb\n"),
    ],
)
def test_each_filter(name, text, left):
    cleaned = unclutter(text, [name])
    assert (cleaned.text, list(cleaned.removed)) == (left, [name])


@pytest.mark.parametrize(
    "text",
    [
        "```\nNext\n\n\n# Quiz\n1. Why?\n.. index:: a\n-----\nhttps://a.test\n" + "Return the value\n" * 4 + "```\n",
        "Code:\n\n    Next\n\n\n    https://a.test\n" + "    Return the value\n" * 4,
        ".. code-block:: rst\n\n  Title\n  =====\n\n\n  .. index:: a\n",
        ":::{code} bash\n\nhttps://a.test\n\n:::\n",
        ">>> print(page)\nhttps://a.test\n",
        "| | a | b | c | d |\n|-|-|-|-|-|\n" + "| ebbing | | | x | |\n" * 4,
        "Station one\t-1\t-1\n" * 4 + "0 50 100 150 200\n" * 4,
        "## Key Takeaways\n\n**When to use:**\n\n- Check the gauge\n\n" * 4,
        "They rowed\nhome\nat dusk.\n\nTitle\n=====\n",
        "## Exercises\n\nSquats build the legs.\n\nLunges too.\n\nWhy do both?\n",
        "![The tide rises twice in each lunar day](a.png)\n",
        "Let X be a space.\nThen it is one.\n\nLet Y be another.\n\n" * 4,
        "This is an old method. On the\nwhole, avoid it.\n\n" * 4,
        "Next: boil the water.\n\n- Next\n\n<div>\n",
        "".join(f"{n}        Rule {n} of the sea\n" + "a\n" * 9 for n in range(1, 9)),
        "".join(f"Boats in harbour        {n}\n" for n in range(1, 9)),
    ],
)
def test_code_tables_and_teaching_are_left_alone(text):
    assert unclutter(text).text == text


def test_it_says_where_words_were_left_out():
    cleaned = unclutter("A running head\n\n" * 4 + "# Quiz\n1. Why?\n# Next steps\n")
    assert cleaned.notes == ["Lines 9-10 were left out as a quiz.", 'Shown once: "A running head" (4 times).']
    assert (cleaned.line_numbers, cleaned.saved_tokens) == ([1, 2, 11], 16)


def test_running_heads_are_known_by_their_pages_numbers():
    heads = [f"{n}          Tides" if n % 2 else f"          2.1 Ebb          {n}" for n in (11, 12, 13, 15, 16, 17)]
    cleaned = unclutter("".join(f"{head}\n" + "a\n" * 9 for head in heads))
    assert cleaned.text == "a\n" * 54
    assert cleaned.notes[0].startswith('Left out as running heads: "11 Tides", "2.1 Ebb 12"')


def test_a_span_knows_that_it_starts_in_code():
    assert Uncluttering("```\n\nNext\n\n```\n\nNext\n").span("Next\n\n```\n\nNext\n", 3).text == "Next\n\n```\n\n"


def test_an_unknown_filter_is_refused():
    with pytest.raises(LitgitError, match="no filter 'ads'"):
        unclutter("", ["ads"])


_LINES = ["", " ", "```", "$$", "# Quiz", "Why?", "| |", "|-|", "|", "===", ".. index::", "    a", "Next", "a::", "a\r"]


@given(st.lists(st.sampled_from(_LINES), max_size=14))
def test_what_is_left_stands_on_the_lines_that_it_names(lines):
    cleaned = unclutter("".join(f"{line}\n" for line in lines))
    assert cleaned.text == "".join(f"{lines[number - 1]}\n" for number in cleaned.line_numbers)
