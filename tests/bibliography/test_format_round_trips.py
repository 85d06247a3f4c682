"""What litgit writes as RIS, CSL-JSON or CSV comes back as it went, and is safe in other programs."""

import csv
import io
import json
import subprocess

import pytest
from harness import needs
from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.bibliography.csl.reading import read_csl
from litgit.bibliography.csl.writing import write_csl
from litgit.bibliography.entry import EXPORTED, ONE_LINE, PARAGRAPHS, PEOPLE, UNTITLED, BibEntry
from litgit.bibliography.people import Name
from litgit.bibliography.ris.reading import read_ris
from litgit.bibliography.ris.writing import write_ris
from litgit.bibliography.tables.reading import read_table
from litgit.bibliography.tables.writing import write_csv
from litgit.bibliography.values import normalised
from litgit.text.cleaning import clean_line
from litgit.text.decoding import decode

FORMATS = {
    "ris": (write_ris, read_ris),
    "csl": (write_csl, lambda text: read_csl(text, 200)),
    "csv": (write_csv, read_table),
}
every_format = pytest.mark.parametrize("family", FORMATS)

AWKWARD = [
    *"\n \n\n , ; \" ' = + - @ { } \\ < & <i> </i> &amp; 2019 1.0 NA et.al. é 王 van Jr. J. Group / . | litgit".split(
        " "
    ),
    *(
        "\xa0",
        " ",
        " and ",
        "\nER  - \nTY  - JOUR\n",
        "Citation Key: x",
        "PMID: 7",
        "arXiv:1706.03762",
        "1234-5678",
        "\t",
    ),
    *("https://doi.org/10.5555/x", "file:///a.pdf", "http://zotero.org/users/1/items/ABCD1234", "others", "PMC1"),
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), min_size=1, max_size=4).map("".join)
people = st.lists(st.builds(Name, texts, texts | st.just(""), st.sampled_from(["", "", "Jr.", "III"])), max_size=3)
TYPES = (
    "article inproceedings review suppperiodical preprint book mvbook collection proceedings reference booklet "
    "periodical incollection inbook inreference thesis report manual standard unpublished letter online dataset "
    "software patent misc artwork"
).split()
DATES = ["2019", "2013-04", "2013-04-30", "1961/1967", "1988/", "-0334", "0000", "in press", "2019a", "Spring 2001"]
said = st.fixed_dictionaries(
    {"entry_type": st.sampled_from(TYPES) | texts},
    optional={
        **dict.fromkeys((*ONE_LINE, *PARAGRAPHS, "date_text"), texts),
        **dict.fromkeys(PEOPLE, people),
        "date": st.sampled_from(DATES),
        "more_authors": st.booleans(),
        "keywords": st.lists(texts, max_size=3),
        "doi": texts.map("10.5555/a{}".format),
        "arxiv": st.sampled_from(["1706.03762", "math.GT/0309136"]),
    },
)
OTHER_NAMES = (
    "TY ER ID TI AU U5 L1 DB N1 AD Source Key Type Title Notes =x type id custom issued source director".split()
)
others = st.dictionaries(
    st.sampled_from(OTHER_NAMES) | texts,
    texts | st.integers(0, 9) | st.lists(texts, max_size=2) | st.dictionaries(texts, texts, max_size=1),
    max_size=3,
)
PAPER = {
    "title": "Tides of the Wadden Sea",
    "authors": ["van der Meer, Lotte", "Okafor, Jr., Ben", "{Coastal Survey Unit}"],
    "year": 2013,
    "date": "2013-04-30",
    "journal": "Shore Letters",
    "volume": "7",
    "number": "2",
    "pages": "11-19",
    "doi": "10.5555/tide.2",
    "keywords": ["tides", "mud, wet"],
    "doc_type": "paper",
    "entry_type": "article",
}


def written(family, *records):
    return FORMATS[family][0]([BibEntry(f"k{at}", fields) for at, fields in enumerate(records)]).text


def read(family, text):
    return FORMATS[family][1](decode(text.encode()).text).entries


@every_format
@settings(max_examples=60)
@given(st.lists(st.tuples(texts.map(clean_line).filter(bool), said, others), min_size=1, max_size=2))
def test_any_record_comes_back(family, drawn):
    entries = [BibEntry(key, normalised(fields, family, other)) for key, fields, other in drawn]
    text = FORMATS[family][0](entries).text
    back = read(family, text)
    assert [(entry.key, entry.fault) for entry in back] == [(entry.key, None) for entry in entries]
    for before, after in zip(entries, back, strict=True):
        for name in (*EXPORTED, "other"):
            assert after.fields.get(name) == before.fields.get(name), name
    assert FORMATS[family][0](entries).text == text


@every_format
def test_an_ordinary_paper_needs_no_overflow(family):
    text = written(family, PAPER)
    assert "litgit" not in text
    assert read(family, text)[0].fields == PAPER


def test_ris_is_written_with_the_usual_tags():
    assert written("ris", PAPER).splitlines() == [
        *("TY  - JOUR", "ID  - k0", "TI  - Tides of the Wadden Sea", "T2  - Shore Letters"),
        *("AU  - van der Meer, Lotte", "AU  - Okafor, Ben, Jr.", "AU  - Coastal Survey Unit,"),
        *("PY  - 2013", "DA  - 2013/04/30/", "VL  - 7", "IS  - 2", "DO  - 10.5555/tide.2", "SP  - 11", "EP  - 19"),
        *("KW  - tides", "KW  - mud, wet", "ER  - "),
    ]


@every_format
def test_a_record_edited_by_hand_is_written_soundly(family):
    edited = PAPER | {"year": 2020, "doc_type": "thesis", "volume": 7, "title": UNTITLED, "keywords": "one", "note": {}}
    text = written(family, edited | {"editors": None, "latex": 3, "other": []})
    fields = read(family, text)[0].fields
    assert UNTITLED not in text
    assert fields.keys().isdisjoint({"title", "date", "note"})
    assert [fields[key] for key in ("year", "entry_type", "volume", "keywords")] == [2020, "thesis", "7", ["one"]]


@every_format
def test_an_edit_made_in_another_program_wins_over_the_overflow(family):
    text = written(family, PAPER | {"pages": "11 -- 19"})
    assert read(family, text)[0].fields["pages"] == "11 -- 19"
    assert read(family, text.replace("11 -- 19", "50", 1))[0].fields["pages"] == "50"


def test_a_damaged_overflow_is_named():
    (entry,) = read_ris('TY  - JOUR\nTI  - Mud\nU5  - litgit {"title": \nER  - \n').entries
    assert (entry.fields["title"], entry.remarks) == ("Mud", ["has a damaged `litgit` field, which was left out"])


def test_a_value_cannot_forge_a_record():
    forged = "One\nER  - \n\nTY  - BOOK\rTI  - Two\u2028AU  - Three"
    text = written("ris", {"title": forged, "abstract": forged, "other": {"ris": {"ER": "x", "AD": forged}}})
    assert [line[:2] for line in text.splitlines()] == ["TY", "ID", "TI", "AB", "AD", "U5", "ER"]


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", '=HYPERLINK("x")'])
def test_a_formula_stays_text_in_a_spreadsheet(title):
    text = written("csv", {"title": title, "other": {"csv": {"=A1": title}}})
    header, row = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert text.startswith("\ufeff")
    assert (row[1], header[-1], row[-1]) == (f"'{title}", "'=A1", f"'{title}")
    assert read("csv", text)[0].fields["title"] == title


def test_a_cell_too_long_for_excel_is_reported():
    assert "Excel" in write_csv([BibEntry("long", {"abstract": "word " * 7000})]).warnings[0]


def test_csl_holds_only_what_its_schema_allows():
    other = {"shelf": "B", "source": "Crossref", "director": "nobody", "original-date": {"date-parts": [["-44"]]}}
    (item,) = json.loads(written("csl", {"title": "Mud", "entry_type": "artwork", "other": {"csl": other}}))
    assert (list(item), item["type"]) == (["id", "type", "title", "source", "custom"], "document")


@needs("pandoc")
def test_pandoc_cites_from_the_csl(tmp_path):
    rich = {"title": "On mRNA in Ulva", "latex": {"title": r"On {mRNA} in \emph{Ulva}"}, "more_authors": True}
    odd = [{"entry_type": kind, "title": kind, "year": -44, "date": "-0044/"} for kind in TYPES]
    text = written("csl", PAPER | rich, {"title": "Soon", "date_text": "in press"}, *odd)
    assert json.loads(text)[0]["title"] == 'On <span class="nocase">mRNA</span> in <i>Ulva</i>'
    (tmp_path / "refs.json").write_text(text, "utf-8")
    command = ["pandoc", "--citeproc", "--bibliography=refs.json", "--fail-if-warnings", "--wrap=none"]
    page = subprocess.run(
        command, input="---\nnocite: '@*'\n---\n", cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
    ).stdout
    assert page.count('class="csl-entry"') == len(TYPES) + 2
    assert all(words in page for words in ("mRNA", "<em>Ulva</em>", "et al.", "in press"))
