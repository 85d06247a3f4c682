"""Inputs that fuzzing showed to crash a parser, or to take time or memory as the square of their length."""

from types import SimpleNamespace

import pytest

from litgit.bibliography.bibtex.names import read_names
from litgit.bibliography.bibtex.reading import read_bibtex
from litgit.bibliography.name_lists import split_people
from litgit.claims.findings import Finding
from litgit.claims.hits import read_hits
from litgit.claims.locations import parse_location
from litgit.claims.verifying.quotations import read_quotations
from litgit.convert.djvu.container import Leaf
from litgit.convert.djvu.expressions import parse
from litgit.convert.djvu.layer import read_pieces
from litgit.convert.document import ReadOptions
from litgit.convert.layout.model import Bitmap
from litgit.convert.ocr.tesseract import Tesseract
from litgit.convert.runner import ProgramFailedError
from litgit.convert.structured.html.reader import read_html
from litgit.convert.structured.xml_parts import read_xml, without_doctype
from litgit.corpus.settings import Limits
from litgit.expand.tables import parse_table
from litgit.knowledge.named_sources import apparent_names
from litgit.knowledge.phrases import Phrases
from litgit.libraries.labels import labels_in, parts_of
from litgit.libraries.resaving import resaved
from litgit.reconciling.markdown import join_markdown
from litgit.reconciling.pieces import UnjoinableError
from litgit.reconciling.row_files import join_terms, join_tsv
from litgit.text.decoding import decode
from litgit.text.names import looks_joined, replace_braced
from litgit.text.structure import Structure

# Long enough that quadratic time would stand out in the suite, where linear time is milliseconds.
LONG, MANY = 200_000, 10_000
SPACES = " " * LONG

LONG_RUNS = {
    "carriage returns": (lambda: decode(b"a" + b"\r" * LONG + b"b").text.count("\n"), LONG),
    "carriage returns, saved again": (lambda: resaved(b"a\n" + b"\r" * LONG + b"b\n", "c\n"), b"c\r"),
    "line ends in an open entry": (lambda: len(read_bibtex("@book{a, title={b" + "\n" * LONG + "c}").entries), 1),
    "spaces in a name's part": (lambda: len(read_names(f"family=Ek{SPACES}\nx, given=Bo")[0]), 1),
    "steps up in a location": (lambda: parse_location("../" * (LONG // 3)), None),
    "spaces in an open quotation": (lambda: list(apparent_names(f'"{SPACES}')), []),
    "spaces in a subheading": (lambda: len(list(labels_in(f"#### Lag{SPACES}rule", 1))) < 2, True),
    "spaces in a label": (lambda: len(parts_of(f"Lag{SPACES}rule")), 1),
    "comments in a doctype": (lambda: without_doctype("<!DOCTYPE[" + "<!--" * MANY * 4)[:10], "<!DOCTYPE["),
    "cells in a header": (lambda: len(parse_table("a.tsv", "a" + "\t" * MANY * 3 + "b").columns), 2),
    "cells in a table of hits": (lambda: read_hits("| source | quote " + "|" * MANY * 3 + "\n|---|---|\n"), []),
    "pages on one line": (lambda: Structure("a <!-- page 1 -->" * MANY).last_page_at(1), 1),
    "words in a term": (lambda: list(Phrases([("lag " * MANY * 2, 1)]).everywhere([b"lag"])), []),
    "braces in an author": (lambda: looks_joined("{" * MANY * 3 + "Ek and Wit" + "}" * MANY * 3), False),
    "suffixes in a name": (lambda: len(split_people("Ek, Bo, Wit, Al, " + "Jr, " * MANY + "Jr")[0]), 2),
    "pipes in a line": (lambda: len(join_markdown(*["|" * LONG + "\n"] * 3)), 1),
    "blank lines among terms": (lambda: len(join_terms("", *["\n" * MANY + "3\ttide\n"] * 2)), MANY + 1),
}


@pytest.mark.parametrize("name", LONG_RUNS)
def test_a_long_run_is_read(name):
    read, expected = LONG_RUNS[name]
    assert read() == expected


def test_each_of_many_quotations_in_a_paragraph_has_its_own_line_and_location():
    paragraph = "".join(f'"The lag grows with depth" (holm_1998:L{line})\n' for line in range(1, 201))
    found = read_quotations(paragraph)
    assert [(one.line, one.cited[0].lines[0]) for one in found] == [(line, line) for line in range(1, 201)]


def test_headings_that_are_never_closed_are_each_read(tmp_path):
    (tmp_path / "a.html").write_text("<h2>Tides<main>" * 300)
    assert read_html(tmp_path / "a.html", ReadOptions(), lambda: None).text.count("Tides") == 300


def test_a_damaged_row_from_tesseract_fails_the_page():
    printing = SimpleNamespace(run=lambda *_: b"5\t1\t1\t1\t1\t1\t10\t20\t30\t?\t96\tTides\n")
    with pytest.raises(ProgramFailedError, match="without its place"):
        Tesseract(printing).read(Bitmap(b"\0\xff", 2, 1, 300), "eng", 0)


def test_a_table_of_very_many_columns_is_left_to_git():
    with pytest.raises(UnjoinableError, match="more than 256 columns"):
        join_tsv(*["id" + "\t" * 256 + "\n"] * 3)


def test_only_outermost_pairs_of_braces_are_replaced():
    assert replace_braced("} {a {b}} { {c} d", lambda braced: str(len(braced))) == "} 7 { 3 d"


@pytest.mark.parametrize(
    ("number", "read"), [("xD800", "\ufffd"), ("57343", "\ufffd"), ("x110000", "\ufffd"), ("x0e9", "é")]
)
def test_a_reference_to_no_character_is_replaced_in_a_forgiving_reading(number, read):
    archive = SimpleNamespace(read=lambda _: f'<a b="&#{number};">&#{number};</a>'.encode(), limits=Limits())
    root = read_xml(archive, "book.opf", forgiving=True)
    assert (root.get("b"), root.text) == (read, read)


def test_a_djvu_zone_that_starts_with_a_list_is_passed_over():
    (zone,) = parse(b'(line 0 0 9 9 ((a)) (word 0 0 9 9 "Lag"))', 200)
    assert [word.text for piece in read_pieces(zone, Leaf(9, 9, 72, 0, True, True)) for word in piece] == ["Lag"]


def test_a_count_of_thousands_of_digits_in_a_finding_is_no_fact():
    text = f"# Lag\n\n## Confidence\n\n<!-- litgit read={'9' * 5_000} texts=3 -->\n<!-- /litgit -->\n"
    assert Finding("findings/lag.md", text).block("Confidence")[0] == {"texts": "3"}
