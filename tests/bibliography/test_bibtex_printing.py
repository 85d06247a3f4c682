"""What a style would print differently if only the plain fields were kept."""

import json

import pytest

from litgit.bibliography.bibtex.reading import read_bibtex
from litgit.bibliography.bibtex.writing import write_biblatex, write_bibtex
from litgit.bibliography.csl.reading import read_csl
from litgit.bibliography.csl.writing import write_csl
from litgit.bibliography.entry import BibEntry

WRITERS = pytest.mark.parametrize("write", [write_bibtex, write_biblatex])
SAME_IN_BOTH = [
    "publisher = {Reed and Marsh and Tarn}",
    "publisher = {{Reed and Sons}}",
    r"publisher = {{Reed and \emph{Sons}}}",
    "publisher = {{Reed and Sons} and Tarn}",
    "language = {danish and finnish}",
    "editor = {Holm, Ada and others}",
    "translator = {Holm, Ada and others}",
    r"author = {Lind, {\relax Th}ora and Ek, Bo}",
    "year = {1971/72}",
    "year = {[1851] 1990}",
    "doi = {10.5555/AbC}",
    "eprint = {2101.00001v4}",
    r"howpublished = {\url{https://a.example/~b/c_d}}",
]


def entry(body, **edits):
    (only,) = read_bibtex(f"@book{{k, {body}}}").entries
    only.fields |= edits
    return only


def lines(write, body, **edits):
    return [line.strip().removesuffix(",") for line in write([entry(body, **edits)]).text.splitlines()[1:-1]]


@WRITERS
@pytest.mark.parametrize("field", SAME_IN_BOTH)
def test_it_is_written_as_it_came(write, field):
    assert field in lines(write, field)
    assert read_bibtex(write([entry(field)]).text).entries[0].fields == entry(field).fields


@pytest.mark.parametrize(
    ("field", "classic", "biblatex"),
    [
        ("location = {Oslo and Turku and Riga}", "address = {Oslo and Turku and Riga}", None),
        ("location = {countryde and countryus}", "address = {Germany and United States of America}", None),
        ("language = {langdutch}", "language = {Dutch}", None),
        ("year = {1971--1974}", None, "date = {1971/1974}"),
        (r"year = {{\noopsort{b}}1971}", *[r"year = {{\vphantom{b}}1971}"] * 2),
        (r"author = {{\noopsort{Ek}}af Ek, Bo}", *[r"author = {{\vphantom{Ek}}af Ek, Bo}"] * 2),
        (r"title = {\mkbibquote{ebb} tides}", "title = {``ebb'' tides}", None),
        (r"note = {\autocap{r}eprint}", "note = {reprint}", None),
        (r"howpublished = {\url{https://a.example/b%20c#d}}", None, "url = {https://a.example/b%20c#d}"),
        (r"note = {At \url{https://a.example/b%20c}}", None, r"note = {At \texttt{https://a.example/b\%20c}}"),
    ],
)
def test_each_dialect_gets_what_it_can_print(field, classic, biblatex):
    assert (lines(write_bibtex, field)[0], lines(write_biblatex, field)[0]) == (classic or field, biblatex or field)


def test_a_range_of_months_is_left_to_the_style():
    assert 'month = mar # "--" # apr' in lines(write_bibtex, 'year = 2001, month = mar # "--" # apr')


@pytest.mark.parametrize(
    ("field", "edits", "written"),
    [
        ("year = {1971--1974}", {"year": 1980}, "year = {1980}"),
        ("editor = {Holm, Ada and others}", {"editors": ["Ek, Bo"]}, "editor = {Ek, Bo}"),
        ("eprint = {2101.00001v4}", {"arxiv": "2101.00002"}, "eprint = {2101.00002}"),
        ("doi = {10.5555/AbC}", {"doi": "10.5555/abd"}, "doi = {10.5555/abd}"),
        ("publisher = {Reed and Marsh}", {"publisher": "Tarn and Sons"}, "publisher = {{Tarn and Sons}}"),
        ("address = {Oslo and Trku}", {"address": "Oslo and Turku"}, "address = {Oslo and Turku}"),
        (
            r"author = {Lind, {\relax Th}ora}",
            {"authors": ["Ek, Bo", "Lind, Thora"]},
            r"author = {Ek, Bo and Lind, {\relax Th}ora}",
        ),
    ],
)
def test_an_edit_wins(field, edits, written):
    assert lines(write_bibtex, field, **edits)[0] == written


@pytest.mark.parametrize(
    ("latex", "edited", "written"),
    [
        (
            r"Teh {G}aussian $\mathbb{Q}^{a\times b}$",
            "The Gaussian ℚ^{a×b}",
            r"The {G}aussian {$\mathbb{Q}^{a\times b}$}",
        ),
        ("On {G}aussain tides", "On Gaussian tides", "On {G}aussian tides"),
        ("{Tides of Nroway}", "Tides of Norway", "{Tides of Norway}"),
        (r"On {\em Salix albba} in {Rome}", "On Salix alba in Rome", r"On {\em Salix alba} in {Rome}"),
        (r"{Rome} and \emph{Salix}", "Salix, then Rome", r"\emph{Salix}, then {Rome}"),
        (r"The \TeX{}book, agian", "The TeXbook, again", r"The {\TeX}book, again"),
        ("On $n$ tides", "On many tides", "On many tides"),
        ("On $x^2$ tides", "On x³ tides", r"On x\textsuperscript{3} tides"),
        ("{Tides of Norway}", "Something else", "Something else"),
        ("Plain", "On x^{2} and y_{bc}", r"On x\textsuperscript{2} and y\textsubscript{bc}"),
    ],
)
def test_markup_outlives_an_edit_by_hand(latex, edited, written):
    assert lines(write_bibtex, f"title = {{{latex}}}", title=edited)[0] == f"title = {{{written}}}"
    read = read_bibtex(write_bibtex([entry(f"title = {{{latex}}}", title=edited)]).text)
    assert read.entries[0].fields["title"] == edited


@pytest.mark.parametrize(
    "field", [r"title = {On $\widehat{\mathcal{F}}_{p,q}$ and $\mathfrak{h}$}", *SAME_IN_BOTH[:-1]]
)
def test_csl_json_brings_the_latex_back(field):
    fields = entry(field).fields
    assert read_csl(write_csl([BibEntry("k", fields)]).text, 50).entries[0].fields == fields


def test_markup_changed_in_the_csl_wins():
    (item,) = json.loads(write_csl([entry(r"title = {On $\mathfrak{h}$ in Salix}")]).text)
    item["title"] = "On h in <i>Salix</i>"
    assert read_csl(json.dumps([item]), 50).entries[0].fields["latex"] == {"title": r"On h in \emph{Salix}"}


def test_csl_has_plain_scripts_as_scripts():
    assert json.loads(write_csl([BibEntry("k", {"title": "T_{cw}"})]).text)[0]["title"] == "T<sub>cw</sub>"


def test_dblps_number_is_no_name():
    assert entry("author = {Ada Holm 0003 and Bo Ek}").fields["authors"] == ["Holm, Ada", "Ek, Bo"]
