"""Characters come out as the page shows them, or are marked as unknown."""

import random
from pathlib import Path

import pytest
from pdf_builder import SCAN, Pdf, prose, width
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from litgit.convert.pdf import read_pdf
from litgit.text.cleaning import clean_text
from litgit.text.markers import PAGE_MARKER


@pytest.fixture
def pdf(tmp_path: Path) -> Pdf:
    return Pdf(tmp_path / "paper.pdf")


def test_ligatures_are_expanded_and_other_characters_are_kept(pdf: Pdf) -> None:
    pdf.page().put("The ﬁrst eﬀect is ½ of 𝑥 in µm².", 72, 200)
    assert pdf.text_lines() == ["The first effect is ½ of 𝑥 in µm²."]


@pytest.mark.parametrize(
    ("before", "rise", "script", "expected"),
    [
        ("10", 4, "3", "10³"),
        ("10", 4, "−12", "10⁻¹²"),
        ("Ca", 4, "2+", "Ca²⁺"),
        ("CO", -2, "2", "CO₂"),
        ("k", -2, "B", "k_{B}"),
        ("shown", 4, "1,2", "shown^{1,2}"),
        ("shown", 4, "3–5", "shown^{3–5}"),
        ("Holm", 4, "*", "Holm*"),
    ],
)
def test_scripts(pdf: Pdf, before: str, rise: int, script: str, expected: str) -> None:
    page = pdf.page()
    x = page.put(script, page.put(f"We have {before}", 72, 200), 200 - rise, 7)
    page.put("in each basin.", x + 3, 200)
    assert pdf.text_lines() == [f"We have {expected} in each basin."]


def test_the_unsteady_baselines_of_ocr_are_not_scripts(pdf: Pdf) -> None:
    page = pdf.page()
    page.content += SCAN
    x = 72.0
    for word, rise, size in [("Tides ", 0, 10), ("are ", 2.5, 7), ("measured in basins.", 0, 10)]:
        x = page.put(word, x, 200 - rise, size, state="3 Tr")
    assert pdf.text_lines() == ["Tides are measured in basins."]


@pytest.mark.parametrize("accent_first", [True, False])
@pytest.mark.parametrize(("accent", "letter", "expected"), [("¨", "o", "ö"), ("´", "e", "é"), ("ˆ", "ı", "î")])
def test_an_accent_drawn_over_a_letter(pdf: Pdf, accent: str, letter: str, expected: str, accent_first: bool) -> None:
    page = pdf.page()
    x = page.put("Written by G" + (accent if accent_first else letter), 72, 200) - width("o")
    page.put((letter if accent_first else accent) + "del himself.", x, 200)
    assert pdf.text_lines() == [f"Written by G{expected}del himself."]


def test_an_accent_between_two_letters_is_on_neither(pdf: Pdf) -> None:
    pdf.page().put("It is the gauge´s lag and l´eau.", 72, 200)
    assert pdf.text_lines() == ["It is the gauge´s lag and l´eau."]


def test_an_accent_that_stands_alone_stays(pdf: Pdf) -> None:
    pdf.page().put("It is one`s own x^n, in ~user at 6=3+3 and a/=b.", 72, 200)
    assert pdf.text_lines() == ["It is one`s own x^n, in ~user at 6=3+3 and a/=b."]


@pytest.mark.parametrize(("stroke", "font"), [("6", "CMSY10"), ("/", "Times-Roman"), ("\u0338", "Times-Roman")])
def test_not_equal_never_becomes_equal(pdf: Pdf, stroke: str, font: str) -> None:
    pdf.unmapped.add("CMSY10")
    page = pdf.page()
    x = page.put("We know that x", 72, 200) + 3
    page.put(stroke, x, 200, font=font)
    page.put("= y holds.", x, 200)
    assert pdf.text_lines() == ["We know that x ≠ y holds."]


def test_tex_symbols_do_not_pass_for_digits(pdf: Pdf) -> None:
    pdf.unmapped.add("CMSY10")
    page = pdf.page()
    x = page.put("0", page.put("The limit of f", 72, 200), 196, 7, "CMSY10")
    page.put("here.", page.put("1", page.put("is", x + 3, 200) + 3, 200, font="CMSY10") + 3, 200)
    assert pdf.text_lines() == ["The limit of f′ is ∞ here."]


def test_an_unknown_glyph_is_marked_and_counted(pdf: Pdf) -> None:
    pdf.unmapped.add("Times-Roman")
    page = pdf.page()
    x = page.put("\x02", page.put("The change was ", 72, 200), 200, font="Times-Roman")
    page.put("0.40 in all.", x, 200)
    document = pdf.read()
    assert "The change was \ufffd0.40 in all." in document.text
    assert "no Unicode for 1 of" in document.warnings[0]


@pytest.mark.parametrize("line", ["\x03ab cd ef", "ab\x03\x03 cd\x03 ef", "ab cd ef\x03"])
@pytest.mark.parametrize("sentences", [0, 6])
def test_a_code_that_pdfium_leaves_out_shifts_nothing_after_it(pdf: Pdf, line: str, sentences: int) -> None:
    page = pdf.page()
    page.put(line, 72, 200)
    page.paragraph(prose(1, sentences), y=300)
    page.put("2", page.put("The area is 5 km", 72, 500), 496, 7)
    first, *_, last = pdf.text_lines()
    assert (first, last) == (line.replace("\x03", "\ufffd"), "The area is 5 km²")


def test_a_font_without_a_map_is_read_if_it_follows_tex(pdf: Pdf) -> None:
    pdf.unmapped.add("Times-Roman")
    pdf.page().put("We de\x0cne the lag as the delay of the tide.", 72, 200, font="Times-Roman")
    assert pdf.text_lines() == ["We define the lag as the delay of the tide."]


def test_the_symbol_font_in_the_private_use_area(pdf: Pdf) -> None:
    page = pdf.page()
    x = page.put("\uf0b1\uf06d", page.put("The error is ", 72, 200), 200, font="SymbolMT")
    page.put(" at most.", x, 200)
    assert pdf.text_lines() == ["The error is ±μ at most."]


def test_a_narrow_space_at_a_change_of_font(pdf: Pdf) -> None:
    page = pdf.page()
    x = page.put("As shown by Holm", 72, 200)
    page.put("et al. in the basins.", x + 1.6, 200, font="Times-Italic")
    assert pdf.text_lines() == ["As shown by Holm et al. in the basins."]


def test_a_space_drawn_by_spacing_out_two_letters(pdf: Pdf) -> None:
    page = pdf.page()
    x = page.put("re", page.put("Fo", 72, 200), 200, state="3.5 Tc")
    page.put("ach basin we have a gauge.", x + 3.5, 200)
    assert pdf.text_lines() == ["For each basin we have a gauge."]


def test_spaces_in_a_very_tight_line(pdf: Pdf) -> None:
    page = pdf.page()
    page.put("", 72, 200)
    page.content += b"BT /F0 10 Tf 72 600 Td [(It)-150(is)-150(known)-110(from)-110(Wadden)-150(gauges.)] TJ ET"
    assert pdf.text_lines() == ["It is known from Wadden gauges."]


def test_a_drop_capital_starts_its_word(pdf: Pdf) -> None:
    page = pdf.page()
    x = page.put("T", 72, 224, 40)
    page.lines(
        [
            "he lag grows with depth in every basin",
            "that we sampled during the long winter",
            "of that year, and it is small on the shelf",
        ],
        x + 2,
        200,
    )
    page.put("in summer.", 72, 236)
    assert pdf.text_lines() == [
        "The lag grows with depth in every basin that we sampled during the long winter of that year, "
        "and it is small on the shelf in summer."
    ]


def test_chinese_lines_join_without_spaces(pdf: Pdf) -> None:
    pdf.page().lines(["潮汐的滞后随着深度的增加而增加，各个海", "盆都是如此。陆架上的滞后很小。"], 72, 200)
    assert pdf.text_lines() == ["潮汐的滞后随着深度的增加而增加，各个海盆都是如此。", "陆架上的滞后很小。"]


def test_characters_of_a_font_that_is_not_embedded_are_kept(tmp_path: Path) -> None:
    registerFont(UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(str(tmp_path / "paper.pdf"))
    canvas.setFont("STSong-Light", 10)
    for index, character in enumerate("潮汐随着深度增加。"):
        canvas.drawString(72 + 10 * index, 600, character)
    canvas.save()
    assert read_pdf(tmp_path / "paper.pdf").text == "<!-- page 1 -->\n潮汐随着深度增加。\n"


def test_a_font_for_vertical_writing_is_read_from_the_right(tmp_path: Path) -> None:
    registerFont(UnicodeCIDFont("HeiseiMin-W3", isVertical=True))
    canvas = Canvas(str(tmp_path / "paper.pdf"))
    canvas.setFont("HeiseiMin-W3", 10)
    canvas.drawString(400, 600, "潮の遅れは深さとともに大きくなり、どの海")
    canvas.drawString(384, 600, "盆でも同じである。")
    canvas.save()
    assert "どの海盆でも" in read_pdf(tmp_path / "paper.pdf").text


def test_any_characters_give_clean_text(pdf: Pdf) -> None:
    generator = random.Random(1)
    alphabet = "abc AB12.-=/6¨ ́א ع潮。#<\t\r\n\x02\x1b\x85\xad\u2028\u202e\ufeff\ufffe\uffff"
    for _ in range(40):
        page = pdf.page()
        for _ in range(25):
            text = "".join(generator.choices(alphabet, k=generator.randrange(30)))
            turn = generator.choice(["1 0 0 1"] * 6 + ["0 1 -1 0", "1 1 -1 1", "0 0 0 0"])
            place = generator.choice([72, 150, 320]), 100 + 4 * generator.randrange(50)
            page.put(text, *place, generator.choice([10, 10, 7, 14, 0, -10]), turn=turn)
    text = pdf.read().text
    assert text == clean_text(text)
    assert len(PAGE_MARKER.findall(text)) == 40


def test_vertical_japanese(pdf: Pdf) -> None:
    page = pdf.page()
    for column, text in enumerate(["潮の遅れは深さとともに大きくなり、どの海", "盆でも同じである。陸棚では小さい。"]):
        for index, character in enumerate(text):
            page.put(character, 400 - 16 * column, 200 + 10 * index)
    assert pdf.text_lines() == ["潮の遅れは深さとともに大きくなり、どの海盆でも同じである。", "陸棚では小さい。"]


@pytest.mark.parametrize("word_by_word", [False, True])
def test_right_to_left_text_is_in_logical_order(pdf: Pdf, word_by_word: bool) -> None:
    lines = ["הגאות מאחרת בכל אגן שנמדד בשנת 1998 לפי GPS ובכל", "עונה של השנה."]
    page = pdf.page()
    for index, line in enumerate(lines):
        shown = [word if word.isascii() else word[::-1] for word in line.split()]
        x = 500.0
        for piece in shown if word_by_word else [" ".join(reversed(shown))]:
            page.put(piece, x - width(piece), 200 + 12 * index)
            x -= width(piece) + 3
    assert pdf.text_lines() == [" ".join(lines)]


def line_with(pdf: Pdf, before: str, signs: str, font: str, after: str) -> list[str]:
    """The converted text of a line that has a few characters in another font."""
    page = pdf.page()
    page.put(after, page.put(signs, page.put(before, 72, 200), 200, font=font), 200)
    return pdf.text_lines()


@pytest.mark.parametrize(
    ("font", "name", "expected"),
    [
        ("AdvP4C4E74", "C0", "−"),
        ("MathematicalPi-One", "H11002", "−"),
        ("MathematicalPi-One", "H9262", "μ"),
        ("CMSY10", "lessmuch", "≪"),
        ("CMEX10", "summationdisplay", "∑"),
        ("CMEX10", "nonesuch", "\ufffd"),
    ],
)
def test_a_renumbered_glyph_is_known_by_its_name(pdf: Pdf, font: str, name: str, expected: str) -> None:
    pdf.glyph_names[font] = f"/space /space /{name}"
    assert line_with(pdf, "The change was ", "\x03", font, "4 in all.") == [f"The change was {expected}4 in all."]


@pytest.mark.parametrize(
    ("font", "drawn", "expected"),
    [("AdvP4C4E74", "¼", "="), ("AdvP4C4E74", "ðþÞ", "(+)"), ("AdvP4C4E51", "=", "/"), ("Times-Roman", "¼þ", "¼þ")],
)
def test_a_publishers_symbol_font_does_not_mean_its_letters(pdf: Pdf, font: str, drawn: str, expected: str) -> None:
    assert line_with(pdf, "We found p", drawn, font, "4 in all.") == [f"We found p{expected}4 in all."]


@pytest.mark.parametrize(
    ("drawn", "ink", "expected"),
    [
        ("e", (0, 250, 550, 300), "–"),
        ("e", (30, 0, 500, 480), "e"),
        ("m", (30, -220, 540, 480), "μ"),
        ("m", (30, 0, 540, 480), "m"),
        ("2", (0, 250, 550, 300), "−"),
        ("2", (30, 0, 500, 700), "2"),
    ],
)
def test_a_sign_that_claims_to_be_a_letter_is_known_by_its_shape(
    pdf: Pdf, drawn: str, ink: tuple[int, int, int, int], expected: str
) -> None:
    pdf.inks["AdvPS1"] = {drawn: ink}
    assert line_with(pdf, "We gave 5", drawn, "AdvPS1", "g in all.") == [f"We gave 5{expected}g in all."]


def test_texs_bitmap_symbols_are_known_by_their_shapes(pdf: Pdf) -> None:
    pdf.inks["bitmap"] = {"j": (120, -250, 160, 750), "2": (80, -40, 550, 540)}
    assert line_with(pdf, "We take x", "2j", "bitmap", "S in all.") == ["We take x∈|S in all."]


@pytest.mark.parametrize(("before", "drawn", "expected"), [("5 m", "m", "5 mM"), ("Ann ", "holm", "Ann holm")])
def test_one_small_capital_is_a_capital(pdf: Pdf, before: str, drawn: str, expected: str) -> None:
    assert line_with(pdf, f"We had {before}", drawn, "Minion-RegularSC", " in all.") == [f"We had {expected} in all."]


def test_a_raised_ring_is_a_degree_sign(pdf: Pdf) -> None:
    page = pdf.page()
    page.put("C in all.", page.put("◦", page.put("It was 22", 72, 200), 196, 7), 200)
    assert pdf.text_lines() == ["It was 22°C in all."]


def test_doubled_quotes_are_double_quotes(pdf: Pdf) -> None:
    pdf.page().put("It is a ‘‘lag’’ of sorts.", 72, 200)
    assert pdf.text_lines() == ["It is a “lag” of sorts."]
