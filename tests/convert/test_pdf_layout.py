"""Whole sentences, in reading order, under the right page."""

from pathlib import Path

import pytest
from pdf_builder import BOLD, Page, Pdf, page_of, prose, wrap

from litgit.text.markers import PAGE_MARKER, without_markers
from litgit.text.sentences import split_sentences

COLUMN = 220
LEFT, RIGHT = 72, 312


@pytest.fixture
def pdf(tmp_path: Path) -> Pdf:
    return Pdf(tmp_path / "paper.pdf")


def words(text: str) -> str:
    return " ".join(without_markers(text).split())


def cut_in_a_sentence(text: str, measure: float, share: float = 0.5) -> tuple[list[str], list[str]]:
    lines = wrap(text, measure)
    cut = int(len(lines) * share)
    while lines[cut - 1].endswith(".") or not lines[cut][0].islower():
        cut += 1
    return lines[:cut], lines[cut:]


@pytest.mark.parametrize("drawn", ["left first", "right first", "straight across"])
def test_columns_are_read_down_however_they_are_drawn(pdf: Pdf, drawn: str) -> None:
    text = prose(1, 12)
    left, right = cut_in_a_sentence(text, COLUMN)
    placed = [
        (x, 200 + 12 * index, line) for x, lines in ((LEFT, left), (RIGHT, right)) for index, line in enumerate(lines)
    ]
    if drawn != "left first":
        placed.sort(key=lambda item: item[1] if drawn == "straight across" else -item[0])
    page = pdf.page()
    page.paragraph(prose(3), y=500)
    for x, y, line in placed:
        page.put(line, x, y)
    page.paragraph(prose(2))
    assert pdf.text_lines() == split_sentences(f"{prose(2)} {text} {prose(3)}")


def test_gaps_that_line_up_across_the_columns_do_not_cut_them(pdf: Pdf) -> None:
    page = pdf.page()
    page.put("A running title across the gutter", 230, 90)
    for seed, (x, y) in enumerate([(LEFT, 200), (LEFT, 400), (RIGHT, 200), (RIGHT, 400)]):
        page.paragraph(prose(seed), x, y, COLUMN)
    assert words(pdf.read().text).endswith(" ".join(prose(seed) for seed in range(4)))


def test_a_page_turns_inside_a_sentence_and_its_asides_keep_their_pages(pdf: Pdf) -> None:
    text = prose(1, 10)
    before, after = cut_in_a_sentence(text, 460)
    first, second = pdf.page(), pdf.page()
    first.lines(before, 72, 600)
    first.put("1 This footnote is about the gauges.", 72, 720, 8)
    second.put("Depth in metres", 250, 150, 7)
    second.put("Figure 1: The lag against depth.", 72, 200)
    second.lines(after, 72, 240)
    converted = pdf.read().text
    assert f"{before[-1].split()[-1]} <!-- page 2 --> {after[0].split()[0]}" in converted
    assert text in words(converted)
    assert page_of(converted, "This footnote") == 1
    assert page_of(converted, "Figure 1") == page_of(converted, "Depth in metres") == 2


def test_a_paragraph_over_three_pages_gives_way_to_a_footnote_between_sentences(pdf: Pdf) -> None:
    text = prose(1, 16)
    first, rest = cut_in_a_sentence(text, 460, 0.3)
    for lines in (first, *cut_in_a_sentence(" ".join(rest), 460)):
        pdf.page().lines(lines, 72, 300)
    pdf.pages[1].put("1 This footnote is about the gauges.", 72, 720, 8)
    converted = pdf.read().text
    assert page_of(converted, "This footnote") == 2
    lines = [words(line) for line in converted.split("\n") if words(line) and "footnote" not in line]
    assert lines == split_sentences(text)


def test_a_page_of_figures_keeps_its_number_and_splits_no_sentence(pdf: Pdf) -> None:
    before, after = cut_in_a_sentence(prose(1, 10), 460)
    pdf.page().lines(before, 72, 600)
    pdf.page().put("Figure 1: The lag against depth.", 72, 500)
    pdf.page().lines(after, 72, 200)
    converted = pdf.read().text
    assert [number for number, _ in PAGE_MARKER.findall(converted)] == ["1", "2", "3"]
    assert page_of(converted, "Figure 1") == 2
    assert set(split_sentences(prose(1, 10))) <= set(converted.split("\n"))
    assert page_of(converted, after[-1].rpartition(". ")[2]) == 3


def test_a_word_broken_over_the_page_stays_whole(pdf: Pdf) -> None:
    pdf.page().lines(
        ["The lag grows with depth in every basin that we", "sampled, and it is smallest along the conti-"], 72, 600
    )
    pdf.page().put("nental shelf in summer.", 72, 200)
    assert "the continental <!-- page 2 --> shelf in summer.\n" in pdf.read().text


def test_a_sentence_passes_a_box_at_the_top_of_the_next_column(pdf: Pdf) -> None:
    text = prose(1, 12)
    left, right = cut_in_a_sentence(text, COLUMN)
    page = pdf.page()
    page.lines(left, LEFT, 200)
    page.put("Key points", RIGHT, 200, 10, BOLD)
    page.paragraph("• " + prose(2, 2), RIGHT, 220, COLUMN)
    page.lines(right, RIGHT, 320)
    converted = words(pdf.read().text)
    assert text in converted
    assert prose(2, 2) in converted


def test_a_marginal_note_stays_out_of_the_line_beside_it(pdf: Pdf) -> None:
    page = pdf.page()
    for index, line in enumerate(wrap(prose(1, 6), 340)):
        page.put(line, 72, 200 + 12 * index)
        if index == 2:
            page.lines(["See also the", "appendix."], 430, 224, 8)
    assert pdf.text_lines() == [*split_sentences(prose(1, 6)), "See also the appendix."]


def test_a_caption_in_two_columns_is_one(pdf: Pdf) -> None:
    caption = "Fig. 2. " + prose(3, 4)
    lines = wrap(caption, COLUMN, 8)
    page = pdf.page()
    for x, half, seed in ((LEFT, lines[:3], 1), (RIGHT, lines[3:], 2)):
        page.lines(half, x, 200, 8)
        page.paragraph(prose(seed, 6), x, 280, COLUMN)
    assert words(pdf.read().text) == f"{caption} {prose(1, 6)} {prose(2, 6)}"


def test_a_formula_keeps_its_place_in_its_sentence(pdf: Pdf) -> None:
    page = pdf.page()
    page.lines(
        ["The lag grows with depth in every basin that we", "sampled, and in each of them it is well given by"], 72, 200
    )
    page.put("L = 2 h + 7", 150, 236)
    page.put("where h is the depth of the basin in metres.", 72, 260)
    assert pdf.text_lines()[1:] == ["L = 2 h + 7", "where h is the depth of the basin in metres."]


@pytest.mark.parametrize(
    ("end", "start", "elsewhere", "expected"),
    [
        ("conti-", "nental", "", "continental"),
        ("conti\xad", "nental", "", "continental"),
        ("first-", "order", "A first-order term.", "first-order"),
        ("data-", "base", "The data form a base, or database.", "database"),
        ("non-", "European", "", "non-European"),
        ("COVID-", "19", "", "COVID-19"),
        ("self-", "reported", "", "self-reported"),
        ("pre-", "and post-war", "", "pre- and post-war"),
        ("1998–", "2004", "", "1998–2004"),
        ("doi:10.1000/tides-", "basin-12", "", "doi:10.1000/tides-basin-12"),
        ("https://example.org/", "tides/basin.html", "", "https://example.org/tides/basin.html"),
        ("https://example.org/", "and", "", "https://example.org/ and"),
    ],
)
def test_line_ends(pdf: Pdf, end: str, start: str, elsewhere: str, expected: str) -> None:
    page = pdf.page()
    page.lines([f"The lag grows with depth in every {end}", f"{start} basin."], 72, 200)
    page.put(elsewhere, 72, 300)
    assert pdf.text_lines()[0] == f"The lag grows with depth in every {expected} basin."


def test_running_heads_numbers_and_stamps_go_and_the_numbers_become_labels(pdf: Pdf) -> None:
    for index in range(6):
        page = pdf.page()
        page.put("Holm and Berg" if index % 2 else "Tidal lag", 72, 50, 9)
        if index != 3:
            page.put(str(345 + index), 300, 750, 9)
        page.put("Downloaded from an archive on 3 May 2017", 20, 600, 8, turn="0 1 -1 0")
        page.paragraph(prose(index))
    text = pdf.read().text
    assert words(text) == " ".join(prose(index) for index in range(6))
    assert PAGE_MARKER.findall(text) == [(str(index + 1), str(345 + index)) for index in range(6)]


def test_a_running_head_that_changes_goes_with_its_number(pdf: Pdf) -> None:
    for index, head in enumerate(["Gauges", "Basins", "Shelves", "Seasons"]):
        page = pdf.page()
        page.put(head, 72, 50)
        page.put(str(11 + index), 520, 50)
        page.paragraph(prose(index))
    assert words(pdf.read().text) == " ".join(prose(index) for index in range(4))


def test_footnotes_and_chapters_numbered_like_their_pages_stay(pdf: Pdf) -> None:
    for number, note in enumerate(["On gauges.", "On basins.", "On shelves.", "On seasons."], 1):
        page = pdf.page()
        page.put(f"Chapter {number}", 72, 80, 18, BOLD)
        page.paragraph(prose(number), y=120)
        page.put(f"{number} {note}", 72, 730, 8)
    lines = pdf.text_lines()
    assert {"# Chapter 3", "3 On shelves."} <= set(lines)


@pytest.mark.parametrize(("printed", "expected"), [(False, ["i", "ii", "iii"]), (True, ["7", "8", "9"])])
def test_the_files_labels_are_believed_unless_the_pages_say_otherwise(
    pdf: Pdf, printed: bool, expected: list[str]
) -> None:
    pdf.catalog = "/PageLabels << /Nums [0 << /S /r >>] >>"
    for index in range(3):
        pdf.page().paragraph(prose(index))
        pdf.pages[-1].put(str(7 + index) * printed, 300, 750)
    assert [label for _, label in PAGE_MARKER.findall(pdf.read().text)] == expected


def test_a_double_spaced_manuscript_loses_its_line_numbers(pdf: Pdf) -> None:
    page = pdf.page()
    for index, line in enumerate(wrap(prose(1, 14))):
        page.put(str(index + 1), 36, 100 + 24 * index)
        page.put(line, 72, 100 + 24 * index)
    assert pdf.text_lines() == split_sentences(prose(1, 14))


def test_indents_and_bullets_start_paragraphs(pdf: Pdf) -> None:
    page = pdf.page()
    y = page.lines(
        ["The lag grows with depth in every basin that we", "sampled, and it is small on the shelf in summer."], 72, 200
    )
    page.put("Two things follow from this, as we said before", 84, y)
    page.lines(["in the introduction:", "• gauges matter", "• basins differ"], 72, y + 12)
    assert pdf.read().text.split("\n\n")[1:] == [
        "Two things follow from this, as we said before in the introduction:",
        "• gauges matter",
        "• basins differ\n",
    ]


def section(page: Page, title: str, y: float, size: float, font: str = BOLD) -> None:
    page.put(title, 72, y, size, font)
    page.paragraph(prose(int(y) + len(title)), y=y + 20)


def test_headings_by_type_and_number(pdf: Pdf) -> None:
    first, second, third = pdf.page(), pdf.page(), pdf.page()
    first.put("Tidal lag in deep basins", 72, 170, 20, BOLD)
    first.put("Anna Holm and Per Berg", 72, 200, 13)
    section(first, "1 Introduction", 300, 12)
    second.put("2 Methods", 72, 200, 12, BOLD)
    section(second, "2.1 Gauges", 214, 10)
    section(third, "References", 200, 12)
    assert [line for line in pdf.text_lines() if line.startswith("#")] == [
        "# Tidal lag in deep basins",
        "# 1 Introduction",
        "# 2 Methods",
        "## 2.1 Gauges",
        "# References",
    ]


def test_headings_by_outline(pdf: Pdf) -> None:
    for number, title in enumerate(["Gauges", "Basins", "Shelves"], 1):
        pdf.page().put(f"Chapter {number}", 72, 200)
        section(pdf.pages[-1], title, 240, 10, "Helvetica")
        pdf.outline.append((title, number))
    headings = [line for line in pdf.text_lines() if line.startswith("#")]
    assert headings == ["# Chapter 1 Gauges", "# Chapter 2 Basins", "# Chapter 3 Shelves"]


def test_code_keeps_its_lines_and_indentation(pdf: Pdf) -> None:
    page = pdf.page()
    y = page.paragraph(prose(1)) + 12
    for index, (indent, line) in enumerate([(0, "def lag(depth):"), (4, "# Metres. Not feet."), (4, "return depth")]):
        page.put(line, 72 + 6 * indent, y + 12 * index, font="Courier")
    assert pdf.read().text.endswith("\n\n```\ndef lag(depth):\n    # Metres. Not feet.\n    return depth\n```\n")


def test_a_table_keeps_its_rows(pdf: Pdf) -> None:
    rows = [("Basin", "Depth", "Lag"), ("North", "120", "1.5"), ("South", "80", "0.9")]
    page = pdf.page()
    y = page.paragraph(prose(1)) + 24
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            page.put(cell, 72 + 100 * column, y + 12 * index)
    assert pdf.text_lines()[-3:] == ["\t".join(row) for row in rows]


def test_a_wrapped_cell_stays_in_its_row(pdf: Pdf) -> None:
    page = pdf.page()
    y = 200
    for label, *values in [("North", "1.5", "20"), ("Deep\nsouth", "2.5", "30"), ("East", "3.5", "40")]:
        below = page.lines(label.split("\n"), 72, y)
        for x, value in zip((200, 300), values, strict=True):
            page.put(value, x, y)
        y = round(below)
    assert pdf.text_lines() == ["North\t1.5\t20", "Deep south\t2.5\t30", "East\t3.5\t40"]


@pytest.mark.parametrize(
    ("opening", "heading"),
    [("2.1. Gauges.", "## 2.1. Gauges"), ("Tide gauges.", "## Tide gauges"), ("Proof.", ""), ("Holm, A.", "")],
)
def test_a_heading_that_opens_its_paragraph(pdf: Pdf, opening: str, heading: str) -> None:
    for seed in range(2):
        pdf.page().paragraph(prose(seed, 6), y=300)
    page = pdf.page()
    first, *rest = wrap(prose(3, 4), 400)
    page.put(first, page.put(opening + " ", 72, 300, font=BOLD), 300)
    page.lines(rest, 72, 312)
    lines = pdf.text_lines()
    assert [line for line in lines if line.startswith("#")] == ([heading] if heading else [])
    assert not heading or lines[lines.index(heading) + 1] == prose(3, 1)


def test_a_footnote_does_not_part_a_heading_from_its_paragraph(pdf: Pdf) -> None:
    before, after = cut_in_a_sentence(prose(1, 10), 460)
    page = pdf.page()
    page.paragraph(prose(2, 6), y=300)
    page.put("2 Gauges", 72, 575, 14, BOLD)
    page.lines(before, 72, 600)
    page.put("The gauges were lent by the harbour office.", 72, 720, 8)
    pdf.page().lines(after, 72, 200)
    lines = pdf.text_lines()
    assert lines[lines.index("# 2 Gauges") + 1] == prose(1, 1)


@pytest.mark.parametrize(
    ("pieces", "y", "size", "stays"),
    [
        (["Tidal Research Letters"], 36, 8, False),
        (["Tidal Research Letters", "12", "March 2019"], 760, 8, False),
        (["Tides of the Northern Shelf"], 36, 14, True),
        (["Tides of the Northern Shelf"], 36, 10, True),
        (["* The gauges were lent by the harbour office"], 760, 8, True),
        (["The gauges were lent by the harbour office."], 760, 8, True),
        (["Tidal Research Letters doi:10.5555/tides.12"], 760, 8, True),
    ],
)
def test_the_margins_of_a_single_page(pdf: Pdf, pieces: list[str], y: int, size: int, stays: bool) -> None:
    page = pdf.page()
    page.paragraph(prose(1, 30))
    for x, piece in zip((72, 300, 480), pieces, strict=False):
        page.put(piece, x, y, size)
    assert (pieces[0] in pdf.read().text) == stays


@pytest.mark.parametrize("word", ["Chapter", "Kapitola", "Fejezet", "Luku"])
def test_a_chapters_label_joins_its_title_in_any_known_language(pdf: Pdf, word: str) -> None:
    for number, title in enumerate(["Gauges", "Basins", "Shelves"], 1):
        page = pdf.page()
        page.put(f"{word} {number}", 72, 150, 16, BOLD)
        page.put(title, 72, 200, 22, BOLD)
        page.paragraph(prose(number, 6), y=250)
    assert f"# {word} 2 Basins" in pdf.text_lines()
