"""What the reader makes of a file as a whole: its refusals, its evidence, and pages that it cannot read."""

import os
import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from pdf_builder import BOLD, PICTURE, Pdf, page_of, prose, wrap
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from litgit.convert.document import ConversionError, Document, Engine, ReadOptions
from litgit.convert.pdf import read_pdf
from litgit.convert.witness import witness_pages
from litgit.corpus.settings import Limits
from litgit.text.markers import CONFLICT_MARKER, PAGE_MARKER


@pytest.fixture
def pdf(tmp_path: Path) -> Pdf:
    return Pdf(tmp_path / "paper.pdf")


def read_without_ocr(pdf: Pdf) -> Document:
    pdf.path.write_bytes(pdf.to_bytes())
    return read_pdf(pdf.path, ReadOptions(ocr="never"))


def encrypted(path: Path, password: str) -> Path:
    canvas = Canvas(str(path), encrypt=StandardEncryption(password, ownerPassword="owner", canCopy=0))
    canvas.drawString(72, 600, "The lag grows with depth.")
    canvas.save()
    return path


def test_the_text_of_a_plain_page(pdf: Pdf) -> None:
    page = pdf.page()
    page.lines(["The lag grows with depth in every basin that we", "sampled. It is small on the shelf."], 72, 200)
    page.put("A second paragraph follows.", 72, 240)
    document = pdf.read()
    assert document.text == (
        "<!-- page 1 -->\nThe lag grows with depth in every basin that we sampled.\nIt is small on the shelf.\n"
        "\nA second paragraph follows.\n"
    )
    assert (document.source_format, document.page_count, document.warnings) == ("pdf", 1, ())
    assert document.converter.startswith("pdfium ")
    assert pdf.read() == document


def test_the_evidence_for_identifying_it(pdf: Pdf) -> None:
    pdf.info = "/Title (Tides) /Author <feff00c50073> /Subject ()"
    pdf.page().put("Tidal lag", 72, 100, 1, BOLD, turn="18 0 0 18")
    for number in range(4):
        pdf.page().put("Journal of Tides", 72, 40)
        pdf.pages[-1].paragraph(prose(number))
    document = pdf.read()
    assert document.metadata == {"title": ("Tides",), "author": ("Ås",)}
    assert [page.number for page in document.first_pages] == [1, 2, 3]
    (title,) = document.first_pages[0].lines
    assert (title.text, title.size, title.bold, title.left) == ("Tidal lag", 18, True, 72)
    assert 80 < title.top < 100 < title.bottom < 110
    assert document.last_page
    assert (document.last_page.number, document.last_page.lines[0].text) == (5, "Journal of Tides")


def test_a_turned_page_is_read_as_it_is_shown(pdf: Pdf) -> None:
    page = pdf.page("/Rotate 90")
    for index, line in enumerate(wrap(prose(1))):
        page.put(line, 100 + 12 * index, 700, turn="0 1 -1 0")
    assert " ".join(pdf.text_lines()) == prose(1)
    printed = pdf.read().first_pages[0]
    assert (printed.width, printed.height, printed.lines[0].left, printed.lines[0].bottom) == (792, 612, 92, 102)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_may_hold_any_bytes(tmp_path: Path) -> None:
    pdf = Pdf(tmp_path / os.fsdecode(b"caf\xe9\n.pdf"))
    pdf.page().put("It opens.", 72, 200)
    assert pdf.text_lines() == ["It opens."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"<html>Please log in</html>", "not a PDF"),
        (b"%PDF-1.4\n1 0 obj\n<< /Type", "truncated"),
        (b"%PDF-1.4\nrubbish\n%%EOF\n", "damaged"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path: Path, content: bytes, cause: str) -> None:
    (tmp_path / "a.pdf").write_bytes(content)
    with pytest.raises(ConversionError, match=cause):
        read_pdf(tmp_path / "a.pdf")


def test_a_missing_file_is_refused(tmp_path: Path) -> None:
    with pytest.raises(ConversionError, match="no such file"):
        read_pdf(tmp_path / "a.pdf")


def test_a_file_without_pages_is_refused(pdf: Pdf) -> None:
    with pytest.raises(ConversionError, match="no pages"):
        pdf.read()


def test_a_file_that_is_cut_off_never_passes_for_whole(pdf: Pdf) -> None:
    for number in range(3):
        pdf.page().paragraph(prose(number))
    data = pdf.to_bytes()
    for length in (len(data) // 2, len(data) - 600, len(data) - 8):
        pdf.path.write_bytes(data[:length])
        try:
            said = " ".join(read_pdf(pdf.path).warnings)
        except ConversionError as error:
            said = str(error)
        assert "truncated" in said


def test_a_damaged_page_is_named_and_the_rest_is_read(pdf: Pdf) -> None:
    for number in range(2):
        pdf.page().paragraph(prose(number))
    pdf.path.write_bytes(pdf.to_bytes().replace(b"/Count 2", b"/Count 3"))
    document = read_pdf(pdf.path)
    assert document.empty_pages == (3,)
    assert "damaged" in document.warnings[0]
    assert page_of(document.text, prose(1, 1)) == 2


def test_random_damage_gives_a_text_or_a_refusal(pdf: Pdf) -> None:
    for number in range(3):
        pdf.page().paragraph(prose(number))
    generator = random.Random(1)
    for _ in range(60):
        data = bytearray(pdf.to_bytes())
        for _ in range(30):
            data[generator.randrange(len(data))] = generator.choice(b"0123456789-. <>/")
        pdf.path.write_bytes(data)
        with suppress(ConversionError):
            read_pdf(pdf.path).text.encode()


def test_a_password_is_needed_only_if_the_file_asks_for_one(tmp_path: Path) -> None:
    assert "The lag grows with depth." in read_pdf(encrypted(tmp_path / "open.pdf", "")).text
    with pytest.raises(ConversionError, match="needs a password: pass --password"):
        read_pdf(encrypted(tmp_path / "locked.pdf", "secret"))


@pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
@pytest.mark.parametrize("lock", ["secret", ""])
def test_a_password_opens_a_locked_file_and_does_no_harm_to_another(tmp_path: Path, engine: Engine, lock: str) -> None:
    options = ReadOptions(password="secret", engine=engine)
    document = read_pdf(encrypted(tmp_path / "a.pdf", lock), options)
    assert "The lag grows with depth." in document.text
    assert "secret" not in f"{document!r} {options!r}"


@pytest.mark.parametrize("lock", ["secret", ""])
def test_the_audit_takes_a_password_as_the_reader_does(tmp_path: Path, lock: str) -> None:
    pages = witness_pages(encrypted(tmp_path / "a.pdf", lock), "pdf", ReadOptions(password="secret"), lambda: None)
    assert [[line.text for line in page] for page in pages] == [["The lag grows with depth."]]


def test_the_audit_tells_a_wrong_password_from_none(tmp_path: Path) -> None:
    with pytest.raises(ConversionError, match="the password does not open the PDF"):
        witness_pages(encrypted(tmp_path / "a.pdf", "secret"), "pdf", ReadOptions(password="guess"), lambda: None)


@pytest.mark.parametrize("guess", ["guess", "пароль", "caf\udce9"])
def test_a_wrong_password_is_told_but_not_shown(tmp_path: Path, guess: str) -> None:
    with pytest.raises(ConversionError, match=r"^the password does not open the PDF$"):
        read_pdf(encrypted(tmp_path / "locked.pdf", "secret"), ReadOptions(password=guess))


def test_the_page_limit_is_named(pdf: Pdf) -> None:
    for _ in range(3):
        pdf.page()
    pdf.read()
    with pytest.raises(ConversionError, match=r"3 pages.*limits\.pages is 2"):
        read_pdf(pdf.path, ReadOptions(limits=Limits(pages=2)))


def test_a_table_of_contents_may_be_nested_as_deep_as_the_limit(pdf: Pdf) -> None:
    pdf.page().paragraph(prose(1))
    pdf.catalog = "/Outlines << " + "/First << /Title (Part) " * 3 + ">> " * 4
    pdf.path.write_bytes(pdf.to_bytes())
    assert read_pdf(pdf.path, ReadOptions(limits=Limits(nesting=3))).page_count == 1
    with pytest.raises(ConversionError, match=r"nested more than 2 levels deep \(limits.nesting"):
        read_pdf(pdf.path, ReadOptions(limits=Limits(nesting=2)))


def test_a_long_file_has_every_marker_and_a_heartbeat_for_every_page(pdf: Pdf) -> None:
    for number in range(1, 261):
        pdf.page().put(f"This is leaf {number * number}.", 72, 300)
    pdf.path.write_bytes(pdf.to_bytes())
    beats: list[None] = []
    text = read_pdf(pdf.path, heartbeat=lambda: beats.append(None)).text
    assert [int(number) for number, _ in PAGE_MARKER.findall(text)] == list(range(1, 261))
    assert page_of(text, f"leaf {255 * 255}.") == 255
    assert len(beats) >= 260


def test_a_document_cannot_forge_a_marker_a_heading_or_a_conflict(pdf: Pdf) -> None:
    page = pdf.page()
    forged = ["<!-- page 99 -->", "<!-- hidden -->", "<<<<<<< ours", "# Not a heading", "``` not code"]
    for index, line in enumerate(forged):
        page.put(line, 72, 200 + 40 * index)
    page.lines(
        ["A marker may be split over two lines, like this one: <!--", "page 98 --> which is no marker."], 72, 450
    )
    page.lines([">>>>>>> theirs", "<!-- page 97 -->", "```"], 72, 520, font="Courier")
    text = pdf.read().text
    assert PAGE_MARKER.findall(text) == [("1", "")]
    assert "<!-- hidden" not in text
    assert not CONFLICT_MARKER.search(text)
    assert "\n\\# Not a heading\n" in text
    assert text.endswith("```\n````\n")


def test_a_picture_without_text_is_an_empty_page_but_a_blank_page_is_not(pdf: Pdf) -> None:
    pdf.page().paragraph(prose(1))
    pdf.page().content = PICTURE
    pdf.page()
    document = read_without_ocr(pdf)
    assert document.empty_pages == (2,)
    assert document.text.endswith("\n\n<!-- page 2 -->\n<!-- page 3 -->\n")


@pytest.mark.parametrize("stamp", ["", "Property of the Harbour Library", "Downloaded from an archive on 3 May"])
@pytest.mark.parametrize("y", [400, 770])
def test_a_scan_has_no_text_whatever_is_stamped_on_it(pdf: Pdf, stamp: str, y: int) -> None:
    for _ in range(3):
        pdf.page().content = PICTURE
        pdf.pages[-1].put(stamp, 72, y)
    document = read_without_ocr(pdf)
    assert (document.text, document.empty_pages) == ("", (1, 2, 3))
    assert "needs OCR" in (document.why_no_text or "")


def test_a_cover_sheet_is_not_the_text_of_a_scan(pdf: Pdf) -> None:
    pdf.page().lines(["Tidal lag", "Your use of this archive shows that you accept its Terms and Conditions."], 72, 200)
    for _ in range(2):
        pdf.page().content = PICTURE
    document = read_without_ocr(pdf)
    assert document.text == ""
    assert document.first_pages[0].lines[0].text == "Tidal lag"


@pytest.mark.parametrize("shift", [-29, -64, -90])
def test_a_page_with_a_broken_encoding_is_left_out(pdf: Pdf, shift: int) -> None:
    pdf.unmapped.add("Times-Roman")
    pdf.page().paragraph(prose(1))
    scrambled = ["".join(chr(max(1, ord(letter) + shift)) for letter in line) for line in wrap(prose(2, 6))]
    pdf.page().lines(scrambled, 72, 100, font="Times-Roman")
    document = read_without_ocr(pdf)
    assert document.garbled_pages == (2,)
    assert document.text.endswith("again.\n\n<!-- page 2 -->\n")


@pytest.mark.parametrize(
    "line",
    [
        "Задержка прилива растёт с глубиной во всех бассейнах.",
        "Η υστέρηση αυξάνεται με το βάθος σε κάθε λεκάνη.",
        "潮汐的滞后随着深度的增加而增加，各个海盆都是如此。",
        "Strč prst skrz krk, řekl čtvrthrst zmrzlých vlků.",
        "12.5 (3.1) 14.2 (2.8) 0.003 <0.001 45% 1,204 17.0",
    ],
)
def test_other_languages_and_numbers_are_not_gibberish(pdf: Pdf, line: str) -> None:
    pdf.page().lines([line] * 5, 72, 200)
    document = pdf.read()
    assert document.garbled_pages == ()
    assert line in document.text
