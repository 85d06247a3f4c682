"""Whatever a record holds, reading what was written gives it back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.bibliography.bibtex.reading import read_bibtex
from litgit.bibliography.bibtex.writing import write_biblatex, write_bibtex
from litgit.bibliography.entry import EXPORTED, MARKED_UP, ONE_LINE, PARAGRAPHS, PEOPLE, BibEntry
from litgit.bibliography.latex import to_plain
from litgit.bibliography.markup import to_html
from litgit.bibliography.people import Name
from litgit.bibliography.values import normalised

SIGNS = [*"\\{}$%&#_^~`'\"-–—“”‘’<>|@,;:=!?()/. ", "\n\n", "\u0301", "\u0304", "--", " and ", " AND ", "et al.", "Jr."]
WORDS = "a Holm van DNA é Ø ß ǐ ệ α Δ λόγος ² ₂ ⁻ ≤ ℝ 山 я 12 others phdthesis &amp; <i> </i> @misc{x, family=".split()
COMMANDS = (
    r"\emph{ {\em  \textsc{ \textsubscript{ $^{2+}$ $\alpha$ \( \) \"o \url{ \input \foo{ \frac \cite{ \TeX \apj ^^5c "
    r"{{ }} {Rome} \mathbb{R} \href{ \verb| \sqrt \left \par \\ \, \noopsort{ \ensuremath \enquote{"
).split()
TEXT = st.lists(st.sampled_from(SIGNS + WORDS) | st.characters(), max_size=8).map("".join)
LATEX = st.lists(st.sampled_from(SIGNS + WORDS + COMMANDS), max_size=10).map("".join)
NAMES = st.lists(st.builds(Name, TEXT, TEXT, st.sampled_from(["", "", "Jr.", "III", "MD"])), max_size=3)
DATES = "2019|2019a|in press|2013-04|2013-04-30|1961/1967|1988/|Spring 2004|350 BC|-0043-03|0098|2001-05/2001-07"
TYPES = "article book inbook thesis report online preprint set xdata patent collection talk misc".split()
OTHER = "annote month school issue location eprint subtitle crossref related langid howpublished adsurl x_1 9 options"
SAID = st.fixed_dictionaries(
    {"entry_type": st.sampled_from(TYPES)},
    optional={
        **dict.fromkeys((*ONE_LINE, *PARAGRAPHS), TEXT),
        **dict.fromkeys(PEOPLE, NAMES),
        "more_authors": st.booleans(),
        "date": st.sampled_from(DATES.split("|")) | TEXT,
        "doi": TEXT.map("10.5555/a{}".format),
        "arxiv": st.sampled_from(["1706.03762", "hep-th/9901001"]),
        "keywords": st.lists(TEXT, max_size=3),
    },
)
WRITERS = pytest.mark.parametrize("write", [write_bibtex, write_biblatex])


def read_back(write, fields):
    first, entry, last = read_bibtex(write([BibEntry("a"), BibEntry("Key:1/x", fields), BibEntry("z")]).text).entries
    assert (first.key, entry.key, last.key, entry.fault, entry.remarks) == ("a", "Key:1/x", "z", None, [])
    return entry.fields


def exported(fields):
    return {name: fields.get(name) for name in EXPORTED}


@WRITERS
@settings(max_examples=60)
@given(said=SAID)
def test_any_text_in_any_field_comes_back(write, said):
    fields = normalised(said, "csl", {})
    assert exported(read_back(write, fields)) == exported(fields)


@WRITERS
@settings(max_examples=60)
@given(said=SAID, other=st.dictionaries(st.sampled_from(OTHER.split()), LATEX, max_size=4))
def test_unknown_fields_come_back_and_displace_nothing(write, said, other):
    fields = normalised(said, "bibtex", {name: " ".join(latex.split()) for name, latex in other.items()})
    read = read_back(write, fields)
    assert (exported(read), read.get("other")) == (exported(fields), fields.get("other"))


@WRITERS
@given(key=st.sampled_from(MARKED_UP), latex=LATEX)
def test_any_latex_keeps_its_text_and_runs_nothing(write, key, latex):
    fields = normalised({key: to_plain(latex), "latex": {key: latex}}, "bibtex", {})
    assert exported(read_back(write, fields)) == exported(fields)
    text = write([BibEntry("k", fields)]).text
    assert not any(danger in text for danger in ("\\input", "\\foo", "^^"))


@WRITERS
@pytest.mark.parametrize(
    "latex", [r"Ca$^{2+}$ in \emph{Salix}", r"The {Rome} of {\"U}ber", r"{\sc Strips} and $O(n \log n)$", "{All Kept}"]
)
def test_markup_keeps_its_meaning(write, latex):
    fields = {"title": to_plain(latex), "latex": {"title": latex}}
    read = read_back(write, fields)
    assert to_plain(read["latex"]["title"]) == fields["title"]
    assert to_html(read, "title").replace('<span class="nocase">', "").replace("</span>", "") == (
        to_html(fields, "title").replace('<span class="nocase">', "").replace("</span>", "")
    )
    assert write([BibEntry("k", read)]) == write([BibEntry("k", fields)])
