from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.text.structure import OPENING, WHOLE, Structure

BODY = "\nSome text of the section.\nIt goes on.\n\n"


def outline(text, source_format):
    return [(s.level, s.title) for s in Structure(text, source_format).sections() if s.title != OPENING]


def test_markdown_headings_but_not_those_in_code_front_matter_or_hidden_text():
    text = (
        "---\ntitle: x\n---\n# **Tides** {#top}\n\n```sh\n# a comment\n~~~\n```\n\nThe [Lag](#lag)\n---\n\n"
        "text\nmore text\n---\n<!-- hidden --># Planted<!-- /hidden -->\n### C# ###\n#hashtag\n"
    )
    assert outline(text, "markdown") == [(1, "Tides"), (2, "The Lag"), (3, "C#")]


def test_restructured_text_ranks_underlines_as_they_come():
    text = (
        f"=====\nTides\n=====\n{BODY}Lag\n===\n{BODY}Depth\n~~~~~\n{BODY}----\n\nWaves\n=====\n\n::\n\n  code\n  ----\n"
    )
    assert outline(text, "rst") == [(1, "Tides"), (2, "Lag"), (3, "Depth"), (2, "Waves")]


def test_asciidoc():
    text = f"= Tides\n{BODY}== Lag\n\n----\n== not this\n----\n\n=== Depth ===\n{BODY}"
    assert outline(text, "asciidoc") == [(1, "Tides"), (2, "Lag"), (3, "Depth")]


@pytest.mark.parametrize(
    "titles",
    [
        ("CHAPTER I.", "CHAPTER II. The Sea"),
        ("Chapter One", "Chapter Two: Waves"),
        ("Erstes Kapitel", "2. Kapitel"),
        ("Chapitre premier", "Chapitre 2"),
        ("Capítulo 1", "Capítulo 2"),
        ("Глава 1. Приливы", "Глава 2"),
        ("Κεφάλαιο 1", "Κεφάλαιο 2"),
        ("第一章 潮汐", "第十二章　波浪"),
        ("제1장 조석", "제2장"),
        ("1. Introduction", "2. Methods"),
    ],
)
def test_chapters_of_a_plain_text_come_from_their_numbering(titles):
    prose = "Chapter 3 shows that this is prose.\n\n1. A list item\n2. Another\n\n"
    text = "".join(f"{title}\n{BODY}{prose}" for title in titles)
    assert outline(text, "text") == [(1, " ".join(title.split())) for title in titles]


def test_a_table_of_contents_is_not_taken_for_the_chapters():
    titles = ["Chapter 1. Tides", "Chapter 2. Waves", "Chapter 3. Wind"]
    text = (
        "Contents\n\n" + "\n\n".join(titles) + "\n\nA preface.\n\nPart I\n\n" + "".join(f"{t}\n{BODY}" for t in titles)
    )
    assert outline(text, "text") == [(1, "Part I"), *((2, title) for title in titles)]


def test_sections_carry_lines_pages_and_tokens():
    text = "<!-- page 1 -->\nAbstract.\n# One\nIt turns <!-- page 2 --> here.\n## Inner\n<!-- page 3 -->\n# Two\nEnd.\n"
    assert [tuple(section) for section in Structure(text, "pdf").sections()] == [
        (OPENING, 1, 1, 2, 1, 6),
        ("One", 1, 3, 6, 1, 15),
        ("Inner", 2, 5, 6, 2, 6),
        ("Two", 1, 7, 8, 3, 2),
    ]
    assert [Structure(text).lines_of_pages(page, page) for page in (1, 2, 3, 4)] == [(1, 4), (4, 5), (6, 8), None]
    assert outline("No headings.\n", "pdf") == [(1, WHOLE)]


def book(*sections):
    return Structure("".join(f"{'#' * level} Title\n" + "text\n" * (lines - 1) for level, lines in sections), "pdf")


def test_chunks_start_at_the_highest_headings_and_small_ones_are_merged():
    structure = book((1, 100), (1, 1500), (2, 1500), (1, 3000), (2, 3000), (1, 50))
    assert [(chunk.start, chunk.end) for chunk in structure.chunks()] == [(1, 3100), (3101, 6100), (6101, 9150)]


def test_without_headings_the_split_is_even_and_between_paragraphs():
    structure = Structure("one\ntwo\nthree\nfour\nfive\nsix\n\n" * 1200)
    chunks = structure.chunks()
    assert [structure.lines[chunk.start - 1] for chunk in chunks] == ["one"] * 3
    assert all(2700 < chunk.end - chunk.start < 2900 for chunk in chunks)


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(1, 3), st.sampled_from([1, 499, 2000, 4000, 4001, 8000])), min_size=1, max_size=6),
    st.lists(st.integers(0, 9000), max_size=2),
)
def test_chunks_cover_every_line_once_and_never_pass_the_limit(sections, chosen):
    structure = book(*sections)
    chunks = structure.chunks(chosen)
    assert (chunks[0].start, chunks[-1].end) == (1, len(structure.lines))
    assert all(first.end + 1 == second.start for first, second in pairwise(chunks))
    assert all(0 <= chunk.end - chunk.start < 4000 for chunk in chunks)
