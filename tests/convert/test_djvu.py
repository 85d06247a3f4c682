"""DjVu files, made and read by the real djvulibre."""

import os
import random
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from harness import needs
from pdf_builder import page_of
from reportlab.pdfbase.pdfmetrics import stringWidth
from scan_builder import TIDES, WINDS, as_pbm, photograph, setting

from litgit.convert.djvu import count_pages, page_texts, read_djvu
from litgit.convert.document import ConversionError, MissingProgramError, ReadOptions
from litgit.convert.identity import identify
from litgit.corpus.settings import Limits

pytestmark = needs("djvused", "cjb2", "djvm", "djvmcvt")

NEVER = ReadOptions(ocr="never")
SENTENCE = "The lag of the tide grows with depth in every basin that we sampled, and it is smallest along the shelf"


@pytest.fixture(scope="module")
def scanned_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("djvu")
    (folder / "page.pbm").write_bytes(as_pbm(photograph(folder, setting(TIDES))))
    subprocess.run(["cjb2", "-dpi", "300", folder / "page.pbm", folder / "page.djvu"], check=True)
    return folder / "page.djvu"


@pytest.fixture
def build(tmp_path, scanned_page):
    """Makes a book with one page for each layer. Every page shows the same picture."""

    def build(*layers, script=""):
        pages = [shutil.copy(scanned_page, tmp_path / f"leaf{number}.djvu") for number in range(1, len(layers) + 1)]
        book = tmp_path / "book.djvu"
        subprocess.run(["djvm", "-c", book, *pages], check=True)
        for number, layer in enumerate(layers, 1):
            script += f"select {number}\nset-txt\n(page 0 0 2550 3300 {layer})\n.\n" if layer else ""
        subprocess.run(["djvused", "-s", book], input=script.encode(), check=True)
        return book

    return build


def box(before, text, y, size):
    left = 90 + stringWidth(before, "Times-Roman", size)
    edges = left, 792 - y - 0.22 * size, left + stringWidth(text, "Times-Roman", size), 792 - y + 0.9 * size
    return " ".join(str(round(edge * 300 / 72)) for edge in edges)


def zone(kind, before, text, y, size, inner=None):
    quoted = '"' + text.strip().replace("\\", "\\\\").replace('"', '\\"') + '"'
    return f"({kind} {box(before, text, y, size)} {inner or quoted})"


def layer(lines):
    def words(text, y, size):
        return " ".join(zone("word", text[: word.start()], word[0], y, size) for word in re.finditer(r"\S+", text))

    return "\n".join(zone("line", "", *line, inner=words(*line)) for line in lines)


def test_a_book_with_its_layer_outline_and_metadata(build):
    front = [("Tidal Lag in Deep Basins", 110, 22), ("Ada Holm and Peter Dam", 150, 13), *setting(TIDES)]
    script = (
        'set-outline\n(bookmarks ("book.djvu" "" ("Tidal Lag in Deep Basins" "#1")'
        ' ("Winds" "#leaf2.djvu" ("Calm days" "#2"))))\n.\n'
        'create-shared-ant\nset-meta\nTitle "Tidal Lag in Deep Basins"\nProducer "\\303\\205s"\n.\n'
        'select 2\nset-page-title "xii"\n'
    )
    second = [("Winds", 170, 12), *setting(WINDS), ("Calm days", 300, 12), *setting(TIDES[2:], 330)]
    book = build(layer(front), layer(second), script=script)
    beats = []
    document = read_djvu(book, heartbeat=lambda: beats.append(None))
    assert page_of(document.text, SENTENCE) == 1
    assert "<!-- page 2 label=xii -->\n# Winds\n" in document.text
    assert "\n## Calm days\n" in document.text
    assert document.metadata == {"title": ("Tidal Lag in Deep Basins",), "producer": ("Ås",)}
    assert (document.source_format, document.page_count, document.quality) == ("djvu", 2, "ocr-fair")
    assert re.fullmatch(r"djvulibre [\d.]+, layout \d+", document.converter)
    assert identify(document, "book.djvu").authors == ("Holm, Ada", "Dam, Peter")
    assert (count_pages(book), len(beats) >= 2) == (2, True)
    assert list(page_texts(book)) == ["\n".join(text for text, _, _ in page) for page in (front, second)]


def test_soft_hyphens_escapes_and_forged_markers(build):
    lines = ["Každý skaut má svůj zápisník a v něm nejdůleži\xad", 'tější "věci" \\ (a) <!-- page 9 --> pro cesty.']
    text = read_djvu(build(layer(setting(lines)))).text
    assert 'nejdůležitější "věci" \\ (a)' in text
    assert "<!-- page 9" not in text


def test_the_picture_shows_where_a_layer_in_pieces_had_spaces(build):
    pieces = ["The l", "ag of", " the tide gr", "o", "ws ", "with depth in every basin that we"]
    cut = [zone("line", "".join(pieces[:at]), piece, 200, 12) for at, piece in enumerate(pieces)]
    assert SENTENCE in read_djvu(build(" ".join(cut) + layer(setting(TIDES)[1:]))).text


@pytest.mark.parametrize("detail", ["page", "line", "word", "char"])
def test_a_layer_may_be_of_any_detail(build, detail):
    def letters(text, word, y, size):
        return " ".join(zone("char", text[:at], text[at], y, size) for at in range(*word.span()))

    zones = {
        "page": '"' + "\\n".join(TIDES) + '"',
        "line": " ".join(zone("line", "", *line) for line in setting(TIDES)),
    }.get(detail) or " ".join(
        zone("word", text[: word.start()], word[0], y, size, detail == "char" and letters(text, word, y, size))
        for text, y, size in setting(TIDES)
        for word in re.finditer(r"\S+", text)
    )
    assert SENTENCE in read_djvu(build(zones), NEVER).text


@needs("tesseract", "ddjvu")
def test_a_page_without_text_is_read_by_ocr(build):
    book = build(layer(setting(WINDS)), "", script="select 2\nset-rotation 1\n")
    assert read_djvu(book, NEVER).empty_pages == (2,)
    document = read_djvu(book)
    assert page_of(document.text, SENTENCE) == 2
    assert (document.ocr_pages, document.empty_pages) == ((2,), ())
    assert "tesseract" in document.converter


def test_a_scan_with_no_layer_needs_ocr(scanned_page):
    document = read_djvu(scanned_page, NEVER)
    assert (document.text, document.page_count) == ("", 1)
    assert "needs OCR" in document.why_no_text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("name", [b"-e", b'a"; save-page x; #?%41.djvu', b"caf\xe9\n.djvu"])
def test_a_name_is_only_a_name(build, tmp_path, monkeypatch, name):
    path = build(layer(setting(TIDES))).rename(tmp_path / os.fsdecode(name))
    monkeypatch.chdir(tmp_path)
    assert SENTENCE in read_djvu(path.relative_to(tmp_path)).text


def test_an_indirect_document_is_refused_with_the_command_that_bundles_it(build, tmp_path):
    book = build(layer(setting(TIDES)), "", script='create-shared-ant\nset-meta\nTitle "Tides"\n.\n')
    (tmp_path / "parts").mkdir()
    subprocess.run(["djvmcvt", "-i", book, tmp_path / "parts", "index.djvu"], check=True)
    for name in ("index.djvu", "leaf1.djvu"):
        with pytest.raises(ConversionError, match=r"indirect.*djvmcvt -b"):
            read_djvu(tmp_path / "parts" / name)


def test_a_broken_file_is_refused_with_its_cause(build):
    book = build(layer(setting(TIDES)), "")
    data = book.read_bytes()
    for content, cause in [
        (b"", "empty"),
        (b"<html>", "not a DjVu"),
        (data[:-50], "truncated"),
        (data.replace(b"DIRM", b"JUNK"), "damaged"),
        (data.replace(b"INFO", b"JUNK"), "damaged"),
    ]:
        book.write_bytes(content)
        with pytest.raises(ConversionError, match=cause):
            read_djvu(book)


def test_a_damaged_layer_costs_only_its_page(build):
    book = build(layer(setting(WINDS)), layer(setting(TIDES)))
    data = bytearray(book.read_bytes())
    start = data.index(b"TXTz") + 12
    data[start : start + 40] = bytes(40)
    book.write_bytes(data)
    document = read_djvu(book, NEVER)
    assert page_of(document.text, SENTENCE) == 2
    assert document.garbled_pages == (1,)


def test_random_damage_gives_a_text_or_a_refusal(build):
    book = build(layer(setting(TIDES)), layer(setting(WINDS)))
    sound = book.read_bytes()
    generator = random.Random(1)
    for _ in range(20):
        data = bytearray(sound)
        for reach in (150, len(data), len(data)):
            data[generator.randrange(12, reach)] = generator.randrange(256)
        book.write_bytes(data)
        with suppress(ConversionError):
            read_djvu(book, NEVER).text.encode()


def test_the_limits_are_named(build):
    nested = '("Deep" "#1" ' * 6 + ")" * 6
    book = build(layer(setting(TIDES)), "", script=f"set-outline\n(bookmarks {nested})\n.\n")
    with pytest.raises(ConversionError, match=r"2 pages.*limits\.pages is 1"):
        read_djvu(book, ReadOptions(limits=Limits(pages=1)))
    with pytest.raises(ConversionError, match=r"limits\.nesting"):
        read_djvu(book, ReadOptions(limits=Limits(nesting=3)))


def test_a_missing_program_is_named(scanned_page, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingProgramError, match=r"djvused.*install"):
        read_djvu(scanned_page)
