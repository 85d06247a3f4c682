"""Hostile files, each read in a process that has little memory and little time."""

import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from structured_files import WORD, archive, docx, epub, paragraph, read

from litgit.convert.document import ConversionError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")

CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from litgit.convert.document import ConversionError
from structured_files import read
try:
    print("read:", read(sys.argv[1], Path(sys.argv[2])).text[:100])
except ConversionError as error:
    print(error)
"""
LAUGHS = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 12))


def outcome(source_format, path):
    command = [sys.executable, "-c", CAPPED, source_format, path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parent)
    assert done.returncode == 0, done.stderr
    return done.stdout


def with_entities(path, entities, text):
    body = f"<w:document {WORD}><w:body>{paragraph(text)}</w:body></w:document>"
    return archive(path, {"word/document.xml": f"<?xml version='1.0'?><!DOCTYPE d [{entities}]>{body}"})


@pytest.fixture(scope="module")
def bomb(tmp_path_factory):
    path = tmp_path_factory.mktemp("bomb") / "paper"
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
        file.open("word/document.xml", "w") as part,
    ):
        for _ in range(420):
            part.write(bytes(1 << 20))
    return path


def test_an_archive_that_unpacks_to_far_more_than_its_size(bomb):
    assert "limits.unpacked_bytes" in outcome("docx", bomb)


def test_an_archive_that_lies_about_its_size(bomb, tmp_path):
    data = bytearray(bomb.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 1_000)
    (tmp_path / "paper").write_bytes(data)
    assert "cannot be unpacked" in outcome("docx", tmp_path / "paper")


def test_entities_that_expand(tmp_path):
    assert "limits.text_bytes" in outcome("docx", with_entities(tmp_path / "paper", LAUGHS, "&a11;"))
    wide = f'<!ENTITY a "{"ha" * 50_000}">'
    assert "limits.text_bytes" in outcome("docx", with_entities(tmp_path / "paper", wide, "&a;" * 50_000))
    page = f"<?xml version='1.0'?><!DOCTYPE html [{LAUGHS}]><html><body><p>&a11;</p></body></html>"
    assert "limits.text_bytes" in outcome("epub", epub(tmp_path / "book", {"a.xhtml": page}))


def test_a_plain_entity_is_read_and_one_that_names_a_file_is_not(tmp_path):
    assert read("docx", with_entities(tmp_path / "paper", '<!ENTITY a "Tides">', "&a;")).text == "Tides\n"
    (tmp_path / "private").write_text("Private")
    entity = f'<!ENTITY a SYSTEM "{(tmp_path / "private").as_uri()}">'
    assert "points outside the file" in outcome("docx", with_entities(tmp_path / "paper", entity, "&a;"))


def test_paths_that_leave_the_archive(tmp_path):
    stored = epub(tmp_path / "book", {"a.xhtml": "<p>Text</p>"}, parts={"../outside": "x"})
    assert "leaves the archive: ../outside" in outcome("epub", stored)
    named = epub(tmp_path / "book", {"../../outside.xhtml": None})
    assert "leaves the archive: ../../outside.xhtml" in outcome("epub", named)


@pytest.mark.parametrize(
    ("source_format", "content"),
    [
        pytest.param("html", "<div>" * 300 + "x", id="just too deep"),
        pytest.param("html", "<div>x" * 300_000, id="blocks"),
        pytest.param("html", "<p><span><div></span>x" * 200_000, id="misnested"),
        pytest.param("html", "<ul><li>x" * 100_000, id="lists"),
        pytest.param("html", "<p>" + "".join(f"<b id={n}>x" for n in range(3_000)) + "<p>x" * 100_000, id="reopened"),
        pytest.param("html", "<math>" + "<mrow><mi>x</mi>" * 3_000, id="formula"),
        pytest.param("html", "<style>" + "a{" * 50_000 + "</style><p style='color:" + "(" * 50_000 + "'>", id="style"),
        pytest.param("rtf", r"{\rtf1" + "{" * 1_000_000, id="groups"),
    ],
)
def test_deep_nesting(tmp_path, source_format, content):
    (tmp_path / "deep").write_text(content)
    assert "limits.nesting" in outcome(source_format, tmp_path / "deep")


@pytest.mark.parametrize("depth", [250, 50_000])
def test_deep_nesting_in_an_archive(tmp_path, depth):
    assert "limits.nesting" in outcome("docx", docx(tmp_path / "paper", "<w:sdt>" * depth + "</w:sdt>" * depth))
    points = "<navPoint>" * depth + "</navPoint>" * depth
    book = epub(
        tmp_path / "book", {"a.xhtml": "<p>Text</p>"}, parts={"OPS/toc.ncx": f"<ncx><navMap>{points}</navMap></ncx>"}
    )
    assert "limits.nesting" in outcome("epub", book)


def test_the_corpus_sets_the_limits(tmp_path):
    path = docx(tmp_path / "paper", paragraph("The tide turns. " * 100))
    for limit in ({"text_bytes": 1_000}, {"unpacked_bytes": 1_000}, {"nesting": 3}):
        with pytest.raises(ConversionError, match=f"limits.{next(iter(limit))}"):
            read("docx", path, **limit)
