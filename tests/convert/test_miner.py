"""The second PDF engine."""

import random
from contextlib import suppress

import pytest
from pdf_builder import BOLD, PICTURE, Pdf, prose, width, wrap

from litgit.convert.document import ConversionError, ReadOptions
from litgit.convert.pdf import read_pdf

MINER = ReadOptions(engine="pdfminer", ocr="never")


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path / "paper.pdf")


def mine(pdf):
    pdf.path.write_bytes(pdf.to_bytes())
    return read_pdf(pdf.path, MINER)


def test_both_engines_give_an_ordinary_paper_the_same_text(pdf):
    for number in range(3):
        page = pdf.page()
        page.put(f"Journal of Tides {number + 11}", 72, 40)
        page.put(f"{number + 1} Basin {'ABC'[number]}", 72, 100, 14, BOLD)
        page.paragraph(prose(number, 6), 72, 130, 220)
        page.paragraph(prose(number + 5, 6), 320, 130, 220)
    document = mine(pdf)
    assert document.text == pdf.read().text
    assert document == mine(pdf)
    assert document.converter.startswith("pdfminer.six ")
    assert document.first_pages[0].lines[1][::5] == ("1 Basin A", 14)


def test_words_drawn_in_any_order_are_read_in_their_places(pdf):
    placed = [
        (word, 72 + width(" ".join([*line.split()[:at], ""])), 200 + 12 * row)
        for row, line in enumerate(wrap(prose(1, 8)))
        for at, word in enumerate(line.split())
    ]
    random.Random(1).shuffle(placed)
    page = pdf.page()
    for word in placed:
        page.put(*word)
    assert " ".join(mine(pdf).text.split("\n")[1:-1]) == prose(1, 8)


def test_scripts_accents_and_strokes_survive(pdf):
    page = pdf.page()
    x = page.put("The lag is 10", 72, 200)
    x = page.put("3", x, 196, 7)
    x = page.put(" s in G", x, 200)
    page.put("¨", x, 200)
    x = page.put("oteborg, where a ", x, 200)
    page.put("/", x + 1.5, 200)
    page.put("= b holds.", x, 200)
    assert "The lag is 10³ s in Göteborg, where a ≠ b holds." in mine(pdf).text


def test_right_to_left_text_is_in_the_order_of_reading(pdf):
    pdf.page().put("םימה 125 קמוע", 72, 200)
    assert "עומק 125 המים" in mine(pdf).text


def test_a_turned_page_is_read_as_it_is_shown(pdf):
    page = pdf.page("/Rotate 90")
    for index, line in enumerate(wrap(prose(1))):
        page.put(line, 100 + 12 * index, 700, turn="0 1 -1 0")
    assert mine(pdf).text == pdf.read().text


def test_it_says_that_hidden_text_is_not_marked(pdf):
    pdf.page().paragraph(prose(1))
    assert "cannot tell hidden text" in mine(pdf).warnings[0]
    pdf.page().paragraph(prose(2))
    pdf.pages[1].put("These words are white on white paper.", 72, 400, state="1 g")
    document = mine(pdf)
    assert "white on white" in document.text
    assert document.warnings[0].endswith("pdfium finds some on page 2")


def test_empty_garbled_and_damaged_pages_are_still_told(pdf):
    pdf.unmapped.add("Times-Roman")
    pdf.page().paragraph(prose(1))
    pdf.page().content = PICTURE
    scrambled = ["".join(chr(max(1, ord(letter) - 29)) for letter in line) for line in wrap(prose(2, 6))]
    pdf.page().lines(scrambled, 72, 100, font="Times-Roman")
    pdf.path.write_bytes(pdf.to_bytes().replace(b"/Count 3", b"/Count 4"))
    document = read_pdf(pdf.path, MINER)
    assert (document.empty_pages, document.garbled_pages) == ((2, 4), (3,))


def test_random_damage_gives_a_text_or_a_refusal_and_prints_nothing(pdf, capfd):
    pdf.page().paragraph(prose(1))
    generator = random.Random(2)
    for _ in range(30):
        data = bytearray(pdf.to_bytes())
        for _ in range(20):
            data[generator.randrange(len(data))] = generator.choice(b"0123456789-. <>/")
        pdf.path.write_bytes(data)
        with suppress(ConversionError):
            read_pdf(pdf.path, MINER).text.encode()
    assert capfd.readouterr() == ("", "")
