"""Dates, names and identifiers, as every reader understands them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.bibliography.bibtex.reading import read_bibtex
from litgit.bibliography.dates import parse_date
from litgit.bibliography.people import Name, name_parts, parse_name, written_name
from litgit.bibliography.values import find_arxiv, find_doi, normalised
from litgit.bibliography.writing import write_entries
from litgit.corpus.jsonfile import dump_json
from litgit.text.names import looks_joined


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2011///", (2011, None, None)),
        ("2019.0", (2019, None, None)),
        ("2019 Mar 5", (2019, "2019-03-05", None)),
        ("5. März 2019", (2019, "2019-03-05", None)),
        ("2013-03-00", (2013, "2013-03", None)),
        ("1961--1967", (1961, "1961/1967", None)),
        ("1988/", (1988, "1988/", None)),
        ("2019a", (2019, None, "2019a")),
        ("03/04/2019", (2019, None, "03/04/2019")),
        ("2019-02-30", (2019, None, "2019-02-30")),
        ("350 BC", (-350, None, "350 BC")),
        ("in press", (None, None, "in press")),
        ("98", (None, None, "98")),
        ("0000", (None, None, None)),
    ],
)
def test_dates(written, date):
    assert parse_date(written) == date


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Holm KA", "Holm, KA"),
        ("K. A. Holm", "Holm, K. A."),
        ("Lotte van der Meer", "van der Meer, Lotte"),
        ("Holm,Karin", "Holm, Karin"),
        ("Bo Lind, Jr.", "Lind, Jr., Bo"),
        ("Lind, Bo, III", "Lind, III, Bo"),
        ("Lind JR", "Lind, JR"),
        ("闻人远舟", "闻人远舟"),
    ],
)
def test_names(typed, written):
    assert written_name(parse_name(typed)) == written
    assert written_name(name_parts(written)) == written


_WORDS = st.lists(st.sampled_from("Holm Ann A. and AND Et al. van Jr. , ; & {x} Å".split()), max_size=4).map(" ".join)


@given(_WORDS, _WORDS, st.sampled_from(["", "Jr.", "PhD"]))
def test_no_name_is_one_that_the_hook_would_refuse(family, given, suffix):
    assert not looks_joined(written_name(Name(family, given, suffix)))


def test_identifiers_lose_their_wrapping():
    assert find_doi("(https://dx.doi.org/10.5555/A%28b%29c).") == "10.5555/a(b)c"
    assert find_doi("10/abcd") is None
    assert find_arxiv("https://arxiv.org/abs/math.GT/0601001v2") == "math.GT/0601001"


def test_what_is_no_doi_is_kept_aside_and_no_folder_is_kept():
    fields = normalised({"doi": "n/a", "url": "file:///Users/kh/a.pdf"}, "ris", {"L4": "C:\\Papers\\b.png"})
    assert (fields["url"], fields["other"]) == ("a.pdf", {"ris": {"L4": "b.png", "doi": "n/a"}})


_LEAVES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()


@given(st.recursive(_LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8))
def test_records_are_written_as_the_standard_library_would(value):
    assert dump_json(value).decode() == json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def test_a_citation_in_a_note_keeps_its_page():
    (entry,) = read_bibtex(r"@misc{x, title = {T}, note = {See \cite[p. 3]{a}}}", 200).entries
    assert entry.fields["note"] == "See [a, p. 3]"
    assert r"\cite[{p. 3}]{a}" in write_entries("bibtex", [entry]).text
