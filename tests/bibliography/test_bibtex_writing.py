"""What the two dialects look like, and what they make of records edited by hand."""

import pytest

from litgit.bibliography.bibtex.reading import read_bibtex
from litgit.bibliography.bibtex.writing import write_biblatex, write_bibtex
from litgit.bibliography.entry import UNTITLED, BibEntry

WRITERS = pytest.mark.parametrize("write", [write_bibtex, write_biblatex])
THESIS = r"""@thesis{holm, ids={old}, author={H{\o}lm, Ada and {Reed and Sons} and others}, title={DNA in {Rome}},
  subtitle={5\% More}, type={mathesis}, institution={{Sea and Sky}}, location={Oslo}, date={2013-04}, pages={3-9},
  doi={10.5555/a_b}, eprint={1706.03762}, eprinttype={arxiv}, annote={Good}}"""


def test_bibtex():
    assert write_bibtex(read_bibtex(THESIS).entries) == (
        r"""@mastersthesis{holm,
  author = {H{\o}lm, Ada and {Reed and Sons} and others},
  title = {{DNA} in {Rome}: 5\% More},
  pages = {3--9},
  school = {{Sea and Sky}},
  address = {Oslo},
  year = {2013},
  month = apr,
  doi = {10.5555/a_b},
  eprint = {1706.03762},
  archiveprefix = {arXiv},
  annote = {Good},
  litgit-kept-subtitle = {5{\textbackslash}\% More},
}
""",
        [],
    )


def test_biblatex():
    assert write_biblatex(read_bibtex(THESIS).entries) == (
        r"""@thesis{holm,
  author = {Hølm, Ada and {Reed and Sons} and others},
  title = {{DNA} in {Rome}},
  subtitle = {5\% More},
  pages = {3--9},
  institution = {{Sea and Sky}},
  location = {Oslo},
  type = {mathesis},
  date = {2013-04},
  doi = {10.5555/a_b},
  eprint = {1706.03762},
  eprinttype = {arxiv},
  annote = {Good},
  ids = {old},
}
""",
        [],
    )


@WRITERS
def test_hand_edits_win_over_what_was_imported(write):
    (entry,) = read_bibtex(THESIS).entries
    entry.fields |= {
        "title": "Another",
        "year": 2020,
        "doc_type": "book",
        "volume": 7,
        "editors": "Bo Lind",
        "url": None,
    }
    text = write([entry]).text
    assert text.startswith("@book{")
    assert "  subtitle" not in text
    read = read_bibtex(text).entries[0].fields
    assert (read["title"], read["year"], read["volume"], read["editors"]) == ("Another", 2020, "7", ["Lind, Bo"])
    assert not {"date", "latex", "url"} & read.keys()


@WRITERS
def test_no_title_is_invented(write):
    assert write([BibEntry("k", {"title": UNTITLED, "authors": [], "year": None})]).text == "@misc{k,\n}\n"


@WRITERS
def test_commands_from_a_strangers_file_become_text(write):
    hostile = r"@misc{k, title={A \input{x} b}, chapter={\def\a{b} 5% &}, execute={x}, url={http://a/\input{x}^^}}"
    text, warnings = write(read_bibtex(hostile).entries)
    assert not any(danger in text for danger in ("\\input", "\\def", "^^", "5%", " execute"))
    assert warnings == [
        r"k: LaTeX that is not known to be safe was written as text (\a, \def, \input and 1 more); "
        "`--macro NAME` keeps a command that your document defines"
    ]


@WRITERS
def test_no_reference_dangles(write):
    part, whole, both = read_bibtex(
        "@incollection{p, title={P}, crossref={w}, related={w}} @book{w, title={W}} @set{s, entryset={p,w}}"
    ).entries
    text, warnings = write([part, both])
    assert ("crossref" in text, "related" in text, "entryset = {p}," in text) == (False, False, True)
    assert "booktitle = {W}" in text
    assert warnings == ["references to entries that the export does not hold were left out of 2 entries: p (w), s (w)"]
    text, warnings = write([part, whole, both])
    assert ("related = {w}" in text, "entryset = {p,w}" in text, warnings) == (True, True, [])


def test_an_edit_of_the_exported_file_beats_the_kept_copy():
    text = write_bibtex(read_bibtex("@misc{k, annote={A & B}}").entries).text
    assert read_bibtex(text).entries[0].fields["other"] == {"bibtex": {"annote": "A & B"}}
    edited = text.replace("  annote = {A", "  annote = {C")
    assert read_bibtex(edited).entries[0].fields["other"] == {"bibtex": {"annote": r"C \& B"}}


def test_text_without_escapes_is_reported():
    text, warnings = write_bibtex([BibEntry("k", {"title": "山"})])
    assert "{山}" in text
    assert warnings == ["characters that LaTeX has no escape for stay in UTF-8 in 1 entry: k"]


def test_a_list_of_people_that_biber_would_refuse_is_only_kept():
    entries = read_bibtex("@misc{k, holder={A, B, C, D}, editora={Holm, Ada}}").entries
    assert (
        write_biblatex(entries).text == "@misc{k,\n  editora = {Holm, Ada},\n  litgit-kept-holder = {A, B, C, D},\n}\n"
    )
