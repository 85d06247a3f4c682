"""Scans, read by the real tesseract."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from harness import needs
from pdf_builder import Pdf, page_of, prose, wrap
from scan_builder import TIDES, WINDS, add_scan, photograph, setting

from litgit.convert.document import ConversionError, MissingProgramError, ReadOptions
from litgit.convert.identity import identify
from litgit.convert.layout.words import Word
from litgit.convert.ocr.identifying import with_note_marks, without_doubtful_identifiers
from litgit.convert.ocr.languages import language_of
from litgit.convert.ocr.reading import Reading
from litgit.convert.pdf import read_pdf
from litgit.convert.pdf.pictures import render_page
from litgit.convert.runner import Runner
from litgit.corpus.settings import Limits

SENTENCE = "The lag of the tide grows with depth in every basin that we sampled, and it is smallest along the shelf"
GREEK = (
    "Η υστερηση της παλιρροιας αυξανεται με το βαθος σε καθε",
    "λεκανη που εξετασαμε, και ειναι μικροτερη το καλοκαιρι.",
    "Οι ισχυροι ανεμοι απο τη δυση σπρωχνουν το νερο προς",
    "την ακτη και κρυβουν το σημα για πολλες ημερες του χρονου.",
)


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path / "-scan.pdf")


@pytest.fixture(scope="module")
def tides(tmp_path_factory):
    return photograph(tmp_path_factory.mktemp("tides"), setting(TIDES))


@pytest.fixture
def only_english(tmp_path, monkeypatch):
    listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True, check=True).stdout
    for pack in ("eng", "osd"):
        (tmp_path / f"{pack}.traineddata").symlink_to(Path(listing.split('"')[1]) / f"{pack}.traineddata")
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))


@pytest.fixture
def commands(monkeypatch):
    """Every command that is run."""
    seen = []
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, command, *rest: seen.append(command) or run(self, command, *rest))
    return seen


def read(pdf, **options):
    pdf.path.write_bytes(pdf.to_bytes())
    return read_pdf(pdf.path, ReadOptions(**options))


def words(text, confidence=95.0, top=100):
    return [Word(word, 60 * at, top, 60 * at + 55, top + 10, confidence) for at, word in enumerate(text.split())]


@needs("tesseract")
def test_a_crooked_scan_is_read_and_identified(pdf, tmp_path):
    front = [("Tidal Lag in Deep Basins", 110, 22), ("Ada Holm and Peter Dam", 150, 13), *setting(TIDES)]
    add_scan(pdf, photograph(tmp_path, front, tilt=1))
    add_scan(pdf, photograph(tmp_path, setting(WINDS)))
    document = read(pdf)
    assert page_of(document.text, SENTENCE) == 1
    assert page_of(document.text, "against the coast and hide the signal for days at a time.\n") == 2
    assert (document.quality, document.ocr_pages, document.empty_pages) == ("ocr-fair", (1, 2), ())
    assert re.fullmatch(r"pdfium \d+, tesseract \d\S+ \(eng\), layout \d+", document.converter)
    identity = identify(document, "scan.pdf")
    assert (identity.title, identity.authors) == ("Tidal Lag in Deep Basins", ("Holm, Ada", "Dam, Peter"))


@needs("tesseract")
@pytest.mark.parametrize("degrees", [90, 180])
def test_a_page_that_was_scanned_the_wrong_way_up_is_turned(pdf, tmp_path, degrees):
    add_scan(pdf, photograph(tmp_path, setting(TIDES + WINDS)), f"/Rotate {degrees}")
    document = read(pdf, languages="eng")
    assert SENTENCE in document.text
    assert document.first_pages[0].lines[0].text == TIDES[0]


@needs("tesseract")
def test_a_stamp_does_not_keep_a_scan_from_being_read_and_is_not_doubled(pdf, tides):
    add_scan(pdf, tides)
    pdf.pages[0].put("Lent by the Harbour Library, shelf 1l0O", 90, 500)
    text = read(pdf).text
    assert SENTENCE in text
    assert re.findall("Lent by.*", text) == ["Lent by the Harbour Library, shelf 1l0O"]


@needs("tesseract")
def test_a_layer_of_gibberish_gives_way_to_the_picture(pdf, tides):
    pdf.unmapped.add("Times-Roman")
    add_scan(pdf, tides)
    for index, line in enumerate(wrap(prose(2, 6))):
        scrambled = "".join(chr(max(1, ord(letter) - 64)) for letter in line)
        pdf.pages[0].put(scrambled, 72, 500 + 12 * index, font="Times-Roman", state="1 g")
    assert read(pdf, ocr="never").garbled_pages == (1,)
    document = read(pdf)
    assert SENTENCE in document.text
    assert (document.garbled_pages, document.ocr_pages) == ((), (1,))


@needs("tesseract")
def test_a_figure_adds_nothing_to_a_paper_but_a_scanned_page_does(pdf, tmp_path, tides):
    for seed in range(3):
        pdf.page().paragraph(prose(seed, 15))
    add_scan(pdf, photograph(tmp_path, setting(["Depth", "10   20   30", "~/\\_/\\~"])))
    document = read(pdf)
    assert document == read(pdf, ocr="never")
    assert (document.quality, document.empty_pages, document.warnings) == ("ok", (4,), ())
    add_scan(pdf, tides)
    document = read(pdf)
    assert page_of(document.text, SENTENCE) == 5
    assert (document.quality, document.ocr_pages, document.empty_pages) == ("ok", (5,), (4,))


@needs("tesseract")
def test_always_replaces_a_layer_that_is_there(pdf, tides):
    add_scan(pdf, tides)
    for index, line in enumerate(wrap(prose(1))):
        pdf.pages[0].put(line, 90, 200 + 15 * index, state="3 Tr")
    assert SENTENCE not in read(pdf).text
    text = read(pdf, ocr="always").text
    assert SENTENCE in text
    assert "again" not in text


@needs("tesseract")
def test_a_book_in_a_script_with_no_pack_is_given_up_early(pdf, tmp_path, only_english, commands):
    page = photograph(tmp_path, setting(GREEK * 2), font="Symbol")
    for _ in range(12):
        add_scan(pdf, page)
    document = read(pdf)
    assert (document.text, document.ocr_pages) == ("", ())
    assert re.search("only noise.*Greek script.*such as ell", document.why_no_text)
    assert len(commands) < 10


@needs("tesseract")
def test_a_language_that_needs_another_pack_is_named(pdf, tmp_path, only_english):
    lines = [
        "Le retard de la marée augmente dans les bassins qui sont",
        "profonds, et il est plus faible pour une partie du plateau.",
        "Les vents qui viennent du large poussent les eaux vers le port.",
    ]
    add_scan(pdf, photograph(tmp_path, setting(lines)))
    document = read(pdf)
    assert "augmente dans les bassins" in document.text
    assert "pack fra" in document.warnings[0]


@pytest.mark.parametrize(
    ("text", "pack"),
    [
        (" ".join(TIDES), "eng"),
        ("Die Flut ist in den Becken nicht von der Tiefe und dem Wind zu trennen.", "deu"),
        ("y w v y w v y w v", None),
    ],
)
def test_a_language_is_known_by_its_commonest_words(text, pack):
    assert language_of(text.split()) == pack


@needs("tesseract")
def test_languages_are_checked(pdf, tides, only_english):
    add_scan(pdf, tides)
    with pytest.raises(MissingProgramError, match=r"pack chi_sim, which is not installed \(it has eng\): \w+"):
        read(pdf, languages="eng+chi_sim")
    for wrong in ("", "eng+", "../eng", "--psm", "eng deu"):
        with pytest.raises(ConversionError, match=r"as in deu\+eng"):
            read(pdf, languages=wrong)


def test_without_tesseract_a_scan_is_a_stub_unless_ocr_is_demanded(pdf, tides, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    add_scan(pdf, tides)
    for mode in ("auto", "never"):
        document = read(pdf, ocr=mode)
        assert (document.text, document.empty_pages) == ("", (1,))
        assert re.search(r"needs OCR: install tesseract \(.* install .*\)", document.why_no_text)
    with pytest.raises(MissingProgramError, match="tesseract"):
        read(pdf, ocr="always")


@needs("tesseract")
def test_a_program_that_takes_too_long_is_ended(pdf, tides):
    add_scan(pdf, tides)
    with pytest.raises(ConversionError, match=r"tesseract gave no answer.*limits\.stall_seconds"):
        read(pdf, limits=Limits(stall_seconds=1e-6))


@pytest.mark.parametrize("box", ["14400 14400", "14400 3", "3 3"])
def test_a_page_of_any_size_gives_a_bounded_picture(pdf, box):
    pdf.page(f"/MediaBox [0 0 {box}]")
    pdf.path.write_bytes(pdf.to_bytes())
    bitmap = render_page(pdf.path, None, 1, 1)
    assert 0 < len(bitmap.pixels) == bitmap.width * bitmap.height < 26_000_000
    assert max(bitmap.width, bitmap.height) < 2**15


@pytest.mark.parametrize(
    ("lines", "again", "kept"),
    [
        ([words("See doi:10.1234/tide.56 Received")], "doi:10.1234/tide.56", True),
        ([words("See doi:10.1234/tide.56 Received")], "doi:10.1234/tide.58", False),
        ([words("See doi:10.1234/tide.56 Received", confidence=70)], "doi:10.1234/tide.56", False),
        ([words("See doi:10.1234/tide. 2019.56")], "doi:10.1234/tide.", False),
        ([words("See doi:10.1234/tide-19-"), words("ABC Received", top=112)], "doi:10.1234/tide-19-", False),
        ([words("See 10.1234/cited.1"), words("Own 10.1234/own.2", 60, 300)], "10.1234/cited.1", False),
    ],
)
def test_a_doi_is_evidence_only_if_it_is_beyond_doubt(lines, again, kept):
    left, doubted = without_doubtful_identifiers(lines, lambda: Reading(((words(again),),), 612, 792))
    text = " ".join(word.text for line in left for word in line)
    assert text.startswith("See")
    assert ("10.1234" in text, doubted) == (kept, not kept)


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("Ada Holm,' Peter Dam? and Bo Ek®", "Ada Holm,* Peter Dam* and Bo Ek*"),
        ("What Is a Tide?", "What Is a Tide?"),
        ("The Sailors’ Tide", "The Sailors’ Tide"),
        ("On ‘Dead Water’", "On ‘Dead Water’"),
    ],
)
def test_misread_note_marks_are_mended_in_a_byline_only(line, mended):
    assert " ".join(word.text for word in with_note_marks(words(line))) == mended


def test_a_paper_with_its_text_loads_neither_ocr_nor_the_second_engine(pdf):
    pdf.page().paragraph(prose(1))
    read(pdf)
    script = (
        "import sys, pathlib; from litgit.convert.pdf import read_pdf; read_pdf(pathlib.Path(sys.argv[1]));"
        "print([name for name in sys.modules if 'miner' in name or '.ocr' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script, pdf.path], text=True).strip() == "[]"
