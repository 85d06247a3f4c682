"""The lines that a section's name, or an old section's id, stands for."""

import hashlib

import pytest

from litgit.corpus.corpus import Corpus
from litgit.corpus.reading import ReadableText, SourceText
from litgit.errors import NotFoundError

PROSE = "We show that the tidal lag grows with depth in every season, and in all of the three basins."
BODY = "# I. Introduction\nWords.\n# II. Abstract syntax\nWords.\n# III. Conclusion\nWords.\n# Summary\nWords.\n"


@pytest.mark.parametrize(
    ("front", "lines", "is_a_guess"),
    [
        (f"# Tides\n# ABSTRACT\n{PROSE}\n", (2, 3), False),
        (f"# Tides\n# Summary\n{PROSE}\n", (2, 3), False),
        (f"# Tides\nA. Holm\n**Abstract:** {PROSE}\nMore.\nKey words: tides\n", (3, 4), False),
        (f"# Tides\nZusammenfassung\n{PROSE}\n", (2, 3), False),
        (f"# Tides\n## A. Holm\n{PROSE}\n", (1, 3), True),
        (f"# Tides\nAbstract algebra helps.\n{PROSE}\n", (1, 3), True),
    ],
)
def test_every_text_gives_an_abstract_or_says_that_it_gives_its_opening(front, lines, is_a_guess):
    span = ReadableText("holm", front + BODY).named("abstract")
    assert (span[:2], bool(span.warnings)) == (lines, is_a_guess)


def test_an_opening_is_short_where_no_heading_ends_it():
    assert ReadableText("holm", f"{PROSE}\n" * 500).section("abstract")[1] < 60


def test_a_roman_number_and_a_plural_name_their_sections():
    text = ReadableText("holm", f"Before.\n{BODY}")
    assert text.section("3") == text.section("conclusions") == (6, 7)
    for name in ("heading", "0", "4", "1.1"):
        with pytest.raises(NotFoundError):
            text.section(name)


def test_an_old_sections_id_reads_that_section(corpus):
    parts = [{"names": ["holm_sec02"], "start": 3, "end": 4}]
    corpus.source("holm", BODY, sections={"text_sha256": hashlib.sha256(BODY.encode()).hexdigest(), "parts": parts})
    piece = SourceText(Corpus(corpus.path), "holm_sec02").read()
    assert (piece.id, piece.start, piece.end, piece.warnings) == ("holm", 3, 4, [])
    corpus.write("sources/holm/text.md", "Changed.\n")
    assert "its lines are not known" in SourceText(Corpus(corpus.path), "holm_sec02").read().warnings[0]
