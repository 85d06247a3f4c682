import os
import struct
import subprocess

import pytest
from harness import needs
from structured_files import PROSE, epub, headings, read

from litgit.convert.document import ConversionError, MissingProgramError
from litgit.convert.identity import identify


def palm_book(path, *, encryption=0, text=b"<html><body><p>The tide turns.</p></body></html>"):
    """The oldest kind of book, which has no metadata."""
    header = b"tides".ljust(60, b"\0") + b"BOOKMOBI" + bytes(8) + struct.pack(">H4I2x", 2, 96, 0, 112, 1)
    path.write_bytes(header + struct.pack(">HHIHHHH", 1, 0, len(text), 1, 4096, encryption, 0) + text)
    return path


@needs("ebook-convert")
@pytest.mark.parametrize("source_format", ["mobi", "azw3"])
def test_a_book_keeps_its_chapters_and_its_own_metadata(tmp_path, source_format):
    names = ["Flood", "Slack", "Ebb"]
    chapters = {f"{name}.xhtml": f"<h2>{name}</h2><p>{PROSE} Marée 10<sup>3</sup>.</p>" for name in names}
    metadata = "<dc:title>Tides</dc:title><dc:creator>Karin Holm</dc:creator>"
    source = epub(tmp_path / "book.epub", chapters, [(name, f"{name}.xhtml") for name in names], metadata)
    made = tmp_path / f"book.{source_format}"
    environment = os.environ | {"CALIBRE_CONFIG_DIRECTORY": str(tmp_path / "calibre"), "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["ebook-convert", source, made, "--no-inline-toc"], check=True, capture_output=True, env=environment)

    document = read("mobi", made.rename(tmp_path / "-no extension"))
    assert document.source_format == source_format
    assert headings(document) == ["# Flood", "# Slack", "# Ebb"]
    assert document.text.count(f"{PROSE}\nMarée 10³.\n") == 3
    identity = identify(document, "book")
    assert (identity.title, identity.authors, identity.year) == ("Tides", ("Holm, Karin",), None)


@needs("ebook-convert")
def test_nothing_that_calibre_makes_up_is_kept(tmp_path):
    document = read("mobi", palm_book(tmp_path / "book"))
    assert (document.text, document.metadata) == ("The tide turns.\n", {})


def test_drm_and_damage_are_told_without_calibre(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ConversionError, match="protected by DRM"):
        read("mobi", palm_book(tmp_path / "book", encryption=2))
    with pytest.raises(MissingProgramError, match="calibre"):
        read("mobi", palm_book(tmp_path / "book"))
    (tmp_path / "book").write_bytes((tmp_path / "book").read_bytes()[:85])
    with pytest.raises(ConversionError, match="damaged or cut short"):
        read("mobi", tmp_path / "book")


@pytest.mark.skipif(os.name == "nt", reason="needs a shell script")
@pytest.mark.parametrize(
    ("script", "reason"), [("exec sleep 600", r"limits\.stall_seconds"), ("echo Bad record; exit 1", "Bad record")]
)
def test_a_calibre_that_hangs_or_fails_is_reported(tmp_path, monkeypatch, script, reason):
    (tmp_path / "ebook-convert").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "ebook-convert").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with pytest.raises(ConversionError, match=reason):
        read("mobi", palm_book(tmp_path / "book"), stall_seconds=0.1)
