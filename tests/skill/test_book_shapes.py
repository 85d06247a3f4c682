"""A book's own count of sections, the probe, and what is technical."""

import pytest

from litgit.skill.book import Book
from litgit.skill.shape.measuring import shape_of
from litgit.skill.shape.numbering import chapter_number, leading_number
from litgit.skill.shape.probe import Landmark, probe, scored
from litgit.skill.shape.technical import technical_share

PROSE = "The tide comes in twice a day, and the harbour fills slowly behind the bar of sand.\n\n" * 12


def written(*headings):
    """Prose follows each heading, unless it ends in `!`."""
    return "".join(f"{one[:-1]}\n\n" if one.endswith("!") else f"{one}\n\n{PROSE}" for one in headings)


def shape(text, source_format="markdown"):
    return shape_of(Book(given="b", origin="b", text=text, format=source_format, title="Tides"))


def titles(text, source_format="markdown"):
    return [chapter.title for chapter in shape(text, source_format).chapters]


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["# Tides!", "## Ebb", "### Low water", "## Flood"], ["Ebb", "Flood"]),
        (["# Tides!", "# Preface", "# Ebb", "# Flood", "# Appendix A", "# Index"], ["Ebb", "Flood"]),
        (["# Part I!", "## Ebb", "## Flood", "# Part Two: Moons!", "## Neaps"], ["Ebb", "Flood", "Neaps"]),
        (["# Part I!", "# Ebb", "# Flood", "# Part II!", "# Neaps"], ["Ebb", "Flood", "Neaps"]),
        (["# Handbook!", "# Ebb", "# Flood"], ["Ebb", "Flood"]),
        (["# Book I!", "# Book II", "# Book III"], ["Book I", "Book II", "Book III"]),
        (["# Water!", "## 1 Ebb", "## 2 Flood", "# Sky!", "## 3 Moon"], ["1 Ebb", "2 Flood", "3 Moon"]),
        (["# 1 Ebb", "# 1.1 Sand", "# Exercises", "# 2 Flood", "# 2.1 Mud"], ["1 Ebb", "2 Flood"]),
        (
            ["# Introduction", "# 1 Ebb", "# 2 Flood", "# 3 Mud", "# Maps"],
            ["Introduction", "1 Ebb", "2 Flood", "3 Mud"],
        ),
        (["# Contents!", "# 1 Ebb!", "# 2 Flood!", "# 1 Ebb", "# 2 Flood"], ["1 Ebb", "2 Flood"]),
        (["# ONE!", "# Ebb", "# TWO!", "# Flood"], ["ONE: Ebb", "TWO: Flood"]),
        (["# Chapter 1", "### Chapter 2", "# Chapter 3"], ["Chapter 1", "Chapter 2", "Chapter 3"]),
        (
            ["# Part I!", "## 1 Ebb", "## 2 Flood", "# Part II!", "## 1 Moon", "## 2 Sun"],
            ["1 Ebb", "2 Flood", "1 Moon", "2 Sun"],
        ),
        (["# I Sail", "# 7 Habits", "# 12 Rules", "# Index Funds"], ["I Sail", "7 Habits", "12 Rules", "Index Funds"]),
    ],
)
def test_the_books_own_chapters_are_counted(headings, expected):
    assert titles(written(*headings)) == expected
    assert not shape(written(*headings)).doubt


def test_chapters_take_in_stray_headings_and_stop_at_back_matter():
    text = written("# Preface", "# 1 Ebb", "# Exercises", "# 2 Flood", "# 2.1 Mud", "# Index")
    found, lines = shape(text), text.split("\n")
    assert [lines[chapter.end] for chapter in found.chapters] == ["# 2 Flood", "# Index"]
    assert found.left_out == ["Preface", "Index"]


def test_a_printed_table_of_contents_is_seen_and_not_counted():
    names = [f"Chapter {number}. Tide" for number in range(1, 6)]
    found = shape(
        "".join(f"{name} . . . . . {at}\n" for at, name in enumerate(names, 3)) + "\n" + written(*names), "text"
    )
    assert ([chapter.title for chapter in found.chapters], found.has_toc) == (names, True)


def test_a_missing_chapter_is_a_doubt():
    assert "chapter 3" in shape(written("# 1 Ebb", "# 2 Flood", "# 4 Moon", "# 5 Sun")).doubt


def test_a_text_without_structure_is_one_doubtful_section():
    found = shape(PROSE, "text")
    assert (len(found.chapters), found.strategy, bool(found.doubt)) == (1, "none", True)


@pytest.mark.parametrize(
    ("strategy", "signs"),
    [
        ("canonical", ["I.", "II.", "III.", "IV."]),
        ("numbered", [f"{chapter}.{section} Sand" for chapter in range(1, 5) for section in (1, 2)]),
        ("doi", [f"https://doi.org/10.1007/978-3-030-12345-6_{number}" for number in (1, 1, 2, 3, 3, 4)]),
        ("abstract", ["Abstract We measure tides."] * 4),
        ("allcaps", ["THE EBB", "THE FLOOD", "THE EBB 12", "THE MOON", "THE SUN"]),
    ],
)
def test_each_strategy_finds_chapters_where_headings_do_not(strategy, signs):
    found = shape(written(*signs), "text")
    assert (found.strategy, len(found.chapters), bool(found.doubt)) == (strategy, 4, True)


def test_all_six_strategies_are_scored_and_code_gives_no_hits():
    text = written("# Ebb", "## Flood", "### Mud", "```\n# comment\n```", "# Moon")
    best, *others = probe(text.split("\n"))
    assert (best.name, [hit.title for hit in best.marks]) == ("markdown", ["Ebb", "Flood", "Moon"])
    assert {one.name for one in others} == {"canonical", "numbered", "doi", "abstract", "allcaps"}


@pytest.mark.parametrize(
    ("lines", "numbers", "score"),
    [
        ([1, 900], [1, 2], 0),
        ([1, 351, 701], [1, 2, 3], 1),
        ([1, 351, 701], None, 0.88),
        ([1, 176, 351], [1, 3, 2], 0.175 + 0.35 + 0.15),
        ([1, 201, 801], [1, 2, 3], 0.35 + 0.35 * 0.75 + 0.3),
        (range(1, 900, 5), range(1, 181), 0.5),
        (range(1, 960, 4), range(1, 241), 0),
    ],
)
def test_the_score_is_of_spread_evenness_and_ascent(lines, numbers, score):
    hits = [Landmark(line, "", (numbers[at],) if numbers else None) for at, line in enumerate(lines)]
    assert scored("any", hits, 1000).score == pytest.approx(score, abs=0.001)


def test_chapters_are_numbered_in_many_ways():
    ways = ["CHAPTER XXIII.", "Chapter Twenty-Three", "Kapitel 23", "Глава 23", "第二十三章 潮", "제23장", "บทที่ ๒๓"]
    assert {chapter_number(way) for way in ways} == {23}
    assert chapter_number("Drittes Kapitel") == 3
    assert {leading_number(title) for title in ("3.1 Sand", "Chi squared", "One tide")} == {None}


@pytest.mark.parametrize(
    ("block", "is_technical"),
    [
        ("```\nebb\nflood\n```\n", True),
        ("    level = tide(now)\n    print(level)\n", True),
        ("| port | lag |\n| --- | --- |\n", True),
        ("    The sea is calm tonight,\n    the tide is full\n", False),
        ("    - ebb (low)\n    - flood = high\n", False),
        ("```\n", False),
    ],
)
def test_code_and_tables_are_technical_but_verse_and_lists_are_not(block, is_technical):
    assert (technical_share((PROSE + block + "\n" + PROSE[:85]).split("\n")) > 0.1) == is_technical


def test_numbers_apart_from_their_titles_are_headings_and_dots_without_a_page_are_contents():
    contents = "".join(
        f"{n}\n\nTide\n{n}.1 Ebb . . . . . . .\n{n}.2 Flood . . . . . . .\n\n7\n9\n\n" for n in (1, 2, 3)
    )
    body = written(*(one for n in (1, 2, 3) for one in (f"{n}\n\nTide!", f"{n}.1\n\nEbb", f"{n}.2\n\nFlood")))
    chapters = shape(contents + body, "text").chapters
    assert [one.title for one in chapters] == ["1 Tide", "2 Tide", "3 Tide"]
    assert chapters[0].start == contents.count("\n") + 1


def test_the_first_of_a_list_of_addresses_is_a_chapter_though_it_names_the_book():
    text = f"# Tides\n\n{PROSE}" + "".join(f"# {name}\n\n{PROSE * 5}" for name in ("Ebb", "Flood"))
    assert titles(text, "urls") == ["Tides", "Ebb", "Flood"]
