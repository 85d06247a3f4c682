"""What would change a quote's meaning if it were lost: order, scripts, rules, columns, and the top of a page."""

import string
from collections.abc import Sequence
from pathlib import Path

import pytest
from pdf_builder import BOLD, HEIGHT, Page, Pdf, prose, width

from litgit.text.markers import PAGE_MARKER

RAISED, LOWERED = (30, 360, 280, 700), (30, -110, 280, 210)


@pytest.fixture
def pdf(tmp_path: Path) -> Pdf:
    return Pdf(tmp_path / "paper.pdf")


def table(page: Page, rows: Sequence[Sequence[str]], y: float, step: float = 12, pitch: float = 100) -> None:
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            if cell:
                page.put(cell, 72 + pitch * column, y + step * index)


@pytest.mark.parametrize("line", ["Men bite dogs (often), we found.", "Прилив растёт с глубиной."])
def test_a_file_that_is_shown_from_the_right_reads_in_order(pdf: Pdf, line: str) -> None:
    pdf.catalog = "/ViewerPreferences << /Direction /R2L >>"
    page = pdf.page()
    page.put(line, 72, 200)
    page.put("שלום עולם"[::-1], 72, 300)
    assert sorted(pdf.text_lines()) == sorted([line, "שלום עולם"])


@pytest.mark.parametrize("spellings", [{"\ufefb": "لا", "\ufc42": "لم"}, {}])
def test_arabic_ligatures_keep_their_letters_in_order(pdf: Pdf, spellings: dict[str, str]) -> None:
    pdf.spellings = spellings
    pdf.page().put("\ufefb يمكن ع\ufc42 الساحل"[::-1], 72, 200)
    assert pdf.text_lines() == ["لا يمكن علم الساحل"]


def with_script_glyphs(pdf: Pdf) -> str:
    """A font in which some signs are raised or lowered forms of other characters. Its 9 hangs as old figures do."""
    pdf.spellings = {"#": "3", "!": "1", "@": "2", "_": "−", "$": "s", "%": "t", "&": "a"}
    pdf.inks["Serif"] = {
        **dict.fromkeys(string.ascii_letters + string.digits, (30, 0, 470, 650)),
        **dict.fromkeys("#!$%&", RAISED),
        **dict.fromkeys(".,", (60, 0, 160, 100)),
        "@": LOWERED,
        "m": (30, 0, 800, 450),
        "_": (20, 490, 290, 540),
        "9": (30, -200, 400, 420),
    }
    return "Serif"


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["It rose by 10# units"], "It rose by 10³ units"),
        (["It rose by 10", "#", " units"], "It rose by 10³ units"),
        (["The CO@ fell by 10_!# in 1999"], "The CO₂ fell by 10⁻¹³ in 1999"),
        (["As others!,# found in 1, 3 and 9"], "As others^{1,3} found in 1, 3 and 9"),
        (["On the 1$% of May"], "On the 1ˢᵗ of May"),
        (["Anna Holm", "&", " wrote it"], "Anna Holmᵃ wrote it"),
    ],
)
def test_a_fonts_own_scripts(pdf: Pdf, pieces: list[str], expected: str) -> None:
    font, page, x = with_script_glyphs(pdf), pdf.page(), 72.0
    for piece in pieces:
        x = page.put(piece, x, 200, font=font)
    assert pdf.text_lines() == [expected]


def test_a_fonts_own_scripts_in_a_turned_line(pdf: Pdf) -> None:
    pdf.page().put("The CO@ rose by 10# units", 300, 600, font=with_script_glyphs(pdf), turn="0 1 -1 0")
    assert pdf.text_lines() == ["The CO₂ rose by 10³ units"]


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize(("title", "font"), [("Station", BOLD), ("Experiment", "Helvetica"), ("Table", "Helvetica")])
def test_titles_that_count_up_with_the_pages_stay(pdf: Pdf, title: str, font: str, numbered: bool) -> None:
    for number in range(1, 7):
        page = pdf.page()
        page.put("Tidal Research Letters", 72, 40, 8)
        page.put(f"{title} {number}", 72, 80, font=font)
        page.put("The gauge was read at noon.", 72, 104)
        page.paragraph(prose(number), y=128)
        if numbered:
            page.put(str(number + 20), 300, 750)
    text = pdf.read().text
    assert all(f"{title} {number}\n" in text for number in range(1, 7))
    assert text.count("The gauge was read at noon.") == 6
    assert "Letters" not in text
    assert [label for _, label in PAGE_MARKER.findall(text)] == [str(n + 20) if numbered else "" for n in range(1, 7)]


def test_a_sentence_that_counts_up_stays_where_the_pages_have_numbers(pdf: Pdf) -> None:
    for number in range(1, 6):
        page = pdf.page()
        page.put(f"We reached station {number} at noon.", 72, 80)
        page.paragraph(prose(number), y=110)
        page.put(str(number), 300, 750)
    assert pdf.read().text.count("We reached station") == 5


@pytest.mark.parametrize(("head", "font"), [("Tidal lag {}", "Helvetica"), ("Page {} of 5", BOLD)])
def test_a_head_that_ends_in_the_pages_number_goes(pdf: Pdf, head: str, font: str) -> None:
    for number in range(1, 6):
        pdf.page().put(head.format(number), 72, 50, font=font)
        pdf.pages[-1].paragraph(prose(number))
    assert " ".join(pdf.text_lines()) == " ".join(prose(number) for number in range(1, 6))


def test_like_tables_at_the_top_of_successive_pages_stay(pdf: Pdf) -> None:
    for number in range(1, 6):
        rows = [("Variable", "Coef.", "SE"), ("Income", f"0.{number}", "0.02"), ("Age", "", "0.01")]
        table(pdf.page(), rows, 70, step=20)
        pdf.pages[-1].paragraph(prose(number), y=200)
    assert pdf.read().text.count("Variable\tCoef.\tSE\nIncome\t0.") == 5


def test_a_running_foot_in_rows_and_columns_goes(pdf: Pdf) -> None:
    for number in range(1, 6):
        pdf.page().paragraph(prose(number))
        rows = [(str(640 + number), "Letters", "May 1974"), ("", "of the", "Volume 17"), ("", "Society", "Number 11")]
        table(pdf.pages[-1], rows, 730)
    assert " ".join(pdf.text_lines()) == " ".join(prose(number) for number in range(1, 6))


@pytest.mark.parametrize("step", [12, 19])
@pytest.mark.parametrize(
    "rows",
    [
        [("Site", "Depth", "Lag"), ("Ems", "4.2", "12"), ("Elbe", "", "13"), ("Weser", "7.1", "")],
        [("", "Depth", "Lag"), ("Ems", "4.2", ""), ("Elbe", "", "13")],
    ],
)
def test_cells_stay_in_their_columns(pdf: Pdf, rows: list[tuple[str, ...]], step: int) -> None:
    page = pdf.page()
    table(page, rows, page.paragraph(prose(1)) + 40, step, pitch=40)
    assert pdf.text_lines()[3:] == ["\t".join(row).rstrip("\t") for row in rows]


def test_numbers_set_to_the_right_of_their_head_make_no_new_column(pdf: Pdf) -> None:
    page = pdf.page()
    table(page, [("Site", "N", "Lag")], 200)
    for y, cells in [(212, [(72, "Ems"), (220, "4"), (320, "12")]), (224, [(72, "Elbe"), (320, "13")])]:
        for x, cell in cells:
            page.put(cell, x, y)
    assert pdf.text_lines() == ["Site\tN\tLag", "Ems\t4\t12", "Elbe\t\t13"]


@pytest.mark.parametrize("margin", [72, 90, 54])
def test_code_keeps_its_indentation_over_a_page_and_an_empty_line(pdf: Pdf, margin: int) -> None:
    first, second = pdf.page(), pdf.page()
    first.paragraph(prose(1), y=550)
    first.put("def lag(depth):", 72, 640, font="Courier")
    first.put("# Metres.", 96, 652, font="Courier")
    first.put("The gauges were lent by the harbour office.", 72, 720, 8)
    for y, indent, line in [(200, 4, "if depth:"), (212, 8, "return 1"), (236, 4, "return 0")]:
        second.put(line, margin + 6 * indent, y, font="Courier")
    second.paragraph(prose(2), margin, 300)
    assert "```\n    if depth:\n        return 1\n```\n\n```\n    return 0\n```" in pdf.read().text


def rule(page: Page, before: str, under: str, y: float) -> None:
    """Draw a rule as long as the words `under`, in a line that starts with those `before`."""
    left = 72 + width(before)
    page.content += f"q .4 w {left:.2f} {HEIGHT - y} m {left + width(under):.2f} {HEIGHT - y} l S Q\n".encode()


@pytest.mark.parametrize(
    ("before", "under", "rise", "expected"),
    [
        ("The mean x is ", "not at all", 2.7, "The mean x is ~~not at all~~ small."),
        ("The mean ", "x", 6.8, "The mean x̅ is not at all small."),
        ("The mean x is ", "not at all", -1.5, "The mean x is not at all small."),
        ("", "The mean x is not at all small. And far beyond", 2.7, "The mean x is not at all small."),
        ("", "The mean x is not at all small.", 9, "The mean x is not at all small."),
    ],
)
def test_rules_through_and_over_text(pdf: Pdf, before: str, under: str, rise: float, expected: str) -> None:
    page = pdf.page()
    page.put("The mean x is not at all small.", 72, 200)
    rule(page, before, under, 200 - rise)
    assert pdf.text_lines() == [expected]


def test_a_strike_runs_on_through_a_broken_word(pdf: Pdf) -> None:
    page = pdf.page()
    page.lines(["The lag grows with depth and is consider-", "able in every basin that we have studied."], 72, 200)
    rule(page, "The lag grows with depth ", "and is consider-", 197.3)
    rule(page, "", "able", 209.3)
    assert pdf.text_lines() == ["The lag grows with depth ~~and is considerable~~ in every basin that we have studied."]


def test_the_bar_of_a_fraction_is_no_overbar(pdf: Pdf) -> None:
    page = pdf.page()
    page.lines(["ab", "cd"], 72, 200)
    rule(page, "", "cd", 203)
    assert "\u0305" not in pdf.read().text
