"""Exports as others read them: BibTeX, LaTeX, Biber, pandoc, and litgit's own import."""

import re
import shutil

import pytest
from harness import Place, needs
from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.bibliography.entry import EXPORTED
from litgit.bibliography.work_types import kind_fields
from litgit.corpus.corpus import open_corpus
from litgit.corpus.sources import list_sources
from litgit.exporting.exporter import export_sources
from litgit.exporting.formats import FORMATS
from litgit.exporting.options import ExportOptions
from litgit.importing.importer import import_files

SPECIALS = '50% of $5 & #1_a ~ ^ \\input{absent} } { " <b> @misc{x,'
AWKWARD = {
    "chen_2017": {"title": SPECIALS, "journal": SPECIALS, "note": SPECIALS, "doc_type": "paper", "pages": "e1-e9"},
    "Chen_2017": {"title": "=1+1", "authors": ["{Smith and Sons, Ltd.}", "de la Cruz, Jr., José"], "year": 2017},
    "DBLP:conf/x/Ø09": {"title": "Ørsted’s “łódź” – α ≤ β", "url": "https://example.org/a%20b#c_{d", "year": -350},
    "O'Neil (2001) a=b": {"title": "Ends in a backslash\\", "authors": [], "doi": "10.5555/a_b%c<d>", "volume": "1_2"},
    "dna": {
        "title": "DNA and x²",
        "latex": {"title": "{DNA} and $x^2$"},
        "more_authors": True,
        "date_text": "in press",
    },
    "1999": {"title": "[no title]", "editors": ["Ek, Bo"], "abstract": "One.\n\n@book{two,\n% three", "aliases": ["x"]},
    "odd": {"entry_type": "comment", "doc_type": "misc", "other": {"bibtex": {"crossref": "gone", "a b": "}{"}}},
}
EXTENSIONS = {"bibtex": "bibtex", "biblatex": "bib", "csl-json": "json", "ris": "ris", "csv": "csv"}


@pytest.fixture
def awkward(corpus):
    for number, (key, fields) in enumerate(AWKWARD.items()):
        corpus.source(f"s{number}", bib_key=key, **fields)
    return corpus


def exported_keys(place, format_, name):
    report = export_sources(open_corpus(place), ExportOptions(format_, output=place / name))
    assert len(report.entries) == len(list_sources(open_corpus(place)).sources)
    return sorted(entry.key for entry in report.entries)


@needs("bibtex", "pdflatex")
def test_bibtex_reads_it_and_latex_sets_it(awkward):
    keys = exported_keys(awkward, "bibtex", "refs.bib")
    awkward.write("all.aux", "\\citation{*}\n\\bibstyle{plain}\n\\bibdata{refs}\n")
    awkward.run("bibtex", "all")
    assert sorted(re.findall(r"\\bibitem\{(.*)\}", awkward.read("all.bbl"))) == keys
    awkward.write("paper.tex", r"\documentclass{article}\begin{document}\input{all.bbl}\end{document}")
    awkward.run("pdflatex", "-interaction=nonstopmode", "-draftmode", "paper")


@needs("biber")
@pytest.mark.parametrize("format_", ["bibtex", "biblatex"])
def test_biber_reads_it(awkward, format_):
    awkward.source("cjk", bib_key="王2019", title="潮汐", authors=["王小明"])
    keys = exported_keys(awkward, format_, "refs.bib")
    said = awkward.run("biber", "--tool", "--output-file", "read.bib", "refs.bib").stdout
    assert "BibTeX subsystem" not in said
    assert sorted(re.findall(r"^@\w+\{(.*),$", awkward.read("read.bib"), re.MULTILINE)) == keys


@needs("pandoc")
@pytest.mark.parametrize("format_", ["bibtex", "biblatex", "csl-json"])
def test_pandoc_reads_it(awkward, format_):
    name = f"refs.{EXTENSIONS[format_]}"
    keys = exported_keys(awkward, format_, name)
    page = awkward.run("pandoc", "--citeproc", "--wrap=none", "--bibliography", name, stdin="---\nnocite: '@*'\n---\n")
    assert (page.stdout.count('class="csl-entry"'), page.stderr) == (len(keys), "")
    assert "DNA" in page.stdout


LINES = st.lists(
    st.sampled_from([*"tidal Lag DNA é Ł ß 潮汐 α ’ – -- & % $ # _ { } \\ ~ ^ < > = @ ; , and".split(), '"', "<i>"]),
    max_size=4,
).map(lambda words: " ".join([*words, "basin"]))
PEOPLE = st.lists(
    st.sampled_from(
        ["Holm, Karin", "van der Berg, Å.", "King, Jr., M. L.", "{Smith and Sons}", "王小明", "O'Neil, J.-P."]
    ),
    min_size=1,
    max_size=3,
)
RECORDS = st.fixed_dictionaries(
    {
        "title": LINES,
        "authors": PEOPLE | st.just([]),
        "entry_type": st.sampled_from("article book incollection inproceedings thesis report online misc".split()),
    },
    optional={
        **dict.fromkeys(("journal", "booktitle", "series", "publisher", "address", "note", "volume"), LINES),
        "abstract": st.lists(LINES, min_size=1, max_size=2).map("\n\n".join),
        "keywords": st.lists(LINES, min_size=1, max_size=3, unique=True),
        "editors": PEOPLE,
        "year": st.integers(1000, 2030),
        "pages": st.sampled_from(["12", "12-34", "e105", "iv-xii"]),
        "url": st.just("https://example.org/a%20b?c=d&e=f_g#h"),
        "arxiv": st.just("1706.03762"),
    },
)


def records_of(place):
    records = (source.record.fields for source in list_sources(open_corpus(place)).sources)
    return {record["bib_key"]: {key: record[key] for key in EXPORTED if record.get(key)} for record in records}


@pytest.mark.parametrize("format_", FORMATS)
@settings(max_examples=6)
@given(records=st.lists(RECORDS, min_size=5, max_size=8))
def test_export_then_import_returns_the_same_records(fresh_corpus, tmp_path_factory, format_, records):
    folder = tmp_path_factory.mktemp("trip")
    first, second = (Place(shutil.copytree(fresh_corpus, folder / name)) for name in ("first", "second"))
    shutil.rmtree(second / ".git/hooks")
    for number, record in enumerate(records):
        # Each is a work of its own, whatever else was drawn.
        own = {"bib_key": f"Key:{number}", "doi": f"10.5555/a_{number}", **kind_fields(record["entry_type"])}
        first.source(f"s{number}", **record | own)
    file = folder / f"refs.{EXTENSIONS[format_]}"
    export_sources(open_corpus(first), ExportOptions(format_, output=file))
    import_files(open_corpus(second), [file])
    assert records_of(second) == records_of(first)
    assert export_sources(open_corpus(second), ExportOptions(format_, output=file, check=True)).state == "unchanged"
