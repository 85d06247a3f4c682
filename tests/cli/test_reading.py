"""`toc` and `read`."""

import shlex

import pytest

from litgit.api import estimate_tokens

TEXT = """\
<!-- page 1 -->
# 1 Tides

The lag grows.
It turns <!-- page 2 --> here.

## 1.1 Methods

We waded.
<!-- page 3 -->
# 2 Waves

## 2.1 Methods

We <!-- hidden -->never<!-- /hidden --> swam.
"""


@pytest.fixture
def holm(corpus):
    corpus.source("holm", TEXT, source_format="pdf")
    return corpus


def test_toc(holm):
    assert holm.litgit("toc", "holm", "--depth", "1").stdout.split("\n") == [
        "lines  page  tokens  section",
        " 2-10     1      25  1 Tides",
        "11-15     3      18  2 Waves",
        "Deeper sections not shown: 2",
        "",
    ]
    answer = holm.ask("toc", "ho")
    assert answer["sections"][1] == {"title": "1.1 Methods", "level": 2, "start": 7, "end": 10, "page": 2, "tokens": 10}
    assert [(chunk["start"], chunk["end"]) for chunk in answer["chunks"]] == [(1, 15)]


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        (["holm"], 1, 15),
        (["holm", "--section", "waves"], 11, 15),
        (["holm", "--section", "1.1"], 7, 10),
        (["holm", "--section", "2.1 meth"], 13, 15),
        (["holm", "--lines", "4-5"], 4, 5),
        (["holm", "--lines", "L9-"], 9, 15),
        (["holm:L4"], 4, 4),
        (["holm", "--pages", "2"], 5, 9),
        (["holm", "--pages", "2-99"], 5, 15),
        (["holm", "--chunk", "1"], 1, 15),
    ],
)
def test_read_prints_exactly_the_lines_asked_for(holm, words, start, end):
    assert holm.litgit("read", *words).stdout == "".join(TEXT.splitlines(keepends=True)[start - 1 : end])


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["holm", "--section", "methods"], 2, "1.1 Methods (--lines 7-10), 2.1 Methods (--lines 13-15)"),
        (["holm", "--section", "results"], 1, "no section"),
        (["holm", "--lines", "16"], 1, "15 lines"),
        (["holm", "--lines", "5-4"], 2, "not a range"),
        (["holm:L0"], 2, "not a range"),
        (["holm", "--pages", "4"], 1, "pages 1 to 3"),
        (["holm", "--chunk", "2"], 1, "1 chunk"),
        (["stub"], 1, "no text"),
    ],
)
def test_read_never_guesses(holm, words, status, cause):
    holm.source("stub")
    assert cause in holm.ask("read", *words, status=status)["error"]


def test_following_the_next_commands_gives_the_whole_text_within_the_budget(corpus):
    text = "A short line.\n" * 40 + "潮汐" * 150 + "\n" + "long " * 200 + "\nEnd.\n"
    corpus.source("holm", text)
    words, pieces = ["read", "holm", "--max-tokens", "120"], []
    while words:
        answer = corpus.ask(*words)
        printed = corpus.litgit(*(word for word in words if word != "--json"), "-n").stdout
        assert estimate_tokens(answer["text"]) <= 120 >= estimate_tokens(printed)
        assert not answer["truncated"] or printed.splitlines()[-1].startswith("[Cut here. Next: litgit read holm")
        pieces.append(answer["text"])
        words = answer["next"] and shlex.split(answer["next"]["command"])[1:]
    assert "".join(pieces) == text


def test_hidden_text_is_flagged_wherever_it_is_shown(holm):
    assert "not visible" in holm.litgit("read", "holm", "--section", "2").stderr
    assert holm.litgit("read", "holm", "--section", "1").stderr == "holm:L2-L10, pages 1-2, 25 tokens\n"
    assert [hit["hidden"] for hit in holm.ask("find", "waded", "swam")["hits"]] == [False, True]
    assert "hidden in the original" in holm.litgit("find", "never").stdout
