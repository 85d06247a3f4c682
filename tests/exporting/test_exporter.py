"""What an export holds, under which keys, and which files it may replace."""

import json
import os

import pytest

from litgit.corpus.corpus import open_corpus
from litgit.corpus.record import fingerprint
from litgit.corpus.selection import Selection, Years
from litgit.errors import LitgitError
from litgit.exporting.exporter import export_sources
from litgit.exporting.options import ExportOptions


def export(place, citing=None, **options):
    cited_in = [place.write("paper.tex", f"\\cite{{{citing}}}")] if citing else []
    return export_sources(open_corpus(place), ExportOptions(cited_in=cited_in, **options))


def keys(report):
    return {entry.key: entry.id for entry in report.entries}


@pytest.fixture
def chens(corpus):
    corpus.source("lower", bib_key="chen_2017")
    corpus.source("upper", bib_key="Chen_2017")
    return corpus


def test_only_bibtex_needs_a_suffix_and_a_manuscript_may_cite_it(chens):
    report = export(chens)
    plain, suffixed = keys(report)
    assert (plain, suffixed[:10], keys(report)[suffixed]) == ("chen_2017", "Chen_2017-", "upper")
    assert report.warnings == [f"Chen_2017 is exported as {suffixed}, because BibTeX takes it for chen_2017"]
    for format_ in ("biblatex", "csl-json", "ris", "csv"):
        assert list(keys(export(chens, format=format_))) == ["Chen_2017", "chen_2017"]
        assert keys(export(chens, suffixed, format=format_)) == {suffixed: "upper"}
    chens.source("third", bib_key="CHEN_2017")
    assert keys(report).items() < keys(export(chens)).items()
    chens.edit("upper", bib_key="renamed", aliases=["Chen_2017"])
    assert keys(export(chens, suffixed)) == {suffixed: "upper"}


def test_a_suffix_takes_no_name_of_the_corpus(chens):
    suffixed = export(chens).entries[1].key
    chens.source("other", aliases=[suffixed.upper()])
    longer = export(chens).entries[1].key
    assert longer != suffixed
    assert keys(export(chens, longer)) == {longer: "upper"}


def test_the_cited_one_keeps_its_key_and_citing_both_is_a_problem(chens):
    assert keys(export(chens, "Chen_2017")) == {"Chen_2017": "upper"}
    assert keys(export(chens, "Chen_2017,*"))["Chen_2017"] == "upper"
    both = export(chens, "Chen_2017,chen_2017")
    assert [(problem.code, problem.key) for problem in both.problems] == [("unwritable", "Chen_2017")]
    assert keys(export(chens, f"Chen_2017,chen_2017,{both.entries[1].key}")) == keys(both)


def test_a_newcomer_does_not_take_a_key_that_the_file_already_has(corpus):
    corpus.source("upper", bib_key="Chen_2017")
    export(corpus, output=corpus / "refs.bib")
    corpus.source("lower", bib_key="chen_2017")
    assert keys(export(corpus, output=corpus / "refs.bib"))["Chen_2017"] == "upper"
    assert export(corpus, output=corpus / "refs.bib", check=True).state == "unchanged"


def test_keys_that_a_format_cannot_hold_or_that_two_sources_share(corpus):
    for source, key in {"a": "O'Neil 2001, {x}", "b": "O'Neil", "c": "same", "d": "same", "e": ...}.items():
        corpus.source(source, bib_key=key)
    report = export(corpus, format="biblatex")
    assert {key.partition("-")[0]: source for key, source in keys(report).items()} == {
        "ONeil2001x": "a",
        "ONeil": "b",
        "same": "c",
        "d": "d",
        "e": "e",
    }
    assert len(report.warnings) == 3
    assert keys(export(corpus, "O'Neil")) == {"O'Neil": "b"}
    assert [problem.code for problem in export(corpus, "same").problems] == ["ambiguous"]


def test_aliases_ids_and_former_names(corpus):
    corpus.source("holm", bib_key="Holm98", aliases=["tides", "not valid", "ek"])
    corpus.source("ek_2010", bib_key="ek")
    corpus.source("merged", bib_key="Merged01", moved_to="holm")
    report = export(corpus, "tides,holm,Merged01,ek")
    assert keys(report) == {"ek": "ek_2010", "holm": "holm", "Merged01": "holm", "tides": "holm"}
    assert "tides and holm and Merged01 are one work" in report.warnings[0]
    assert "ids = {tides},\n" in export(corpus, format="biblatex").text
    assert list(keys(export(corpus, "tides,*"))) == ["ek", "tides"]
    assert [problem.key for problem in export(corpus, "Holm9,holm98").problems] == ["Holm9", "holm98"]


def test_a_cited_set_brings_its_members_and_a_chapter_its_book(corpus):
    corpus.source("set", other={"bibtex": {"entryset": "part, absent"}})
    corpus.source("part", doc_type="chapter", parent_doc="book", year=2001)
    corpus.source("book", title="The Sea", doc_type="book", publisher="Tide Press", year=2000)
    assert list(keys(export(corpus, "set", format="biblatex"))) == ["part", "set"]
    (item,) = json.loads(export(corpus, "part", format="csl-json").text)
    assert (item["container-title"], item["publisher"]) == ("The Sea", "Tide Press")
    assert item["issued"] == {"date-parts": [[2001]]}


def test_guesses_are_named_and_counted_keywords_are_left_out(corpus):
    provenance = {"title": "file-name", "year": "guess", "keywords": "word-counts"}
    values = {"title": "scan 12", "year": 1998, "keywords": ["counted"]}
    for source in ("raw", "checked"):
        corpus.source(source, **values, provenance=provenance, proposed={k: fingerprint(v) for k, v in values.items()})
    corpus.edit("checked", title="Tides", keywords=["chosen"])
    report = export(corpus)
    assert report.warnings == ["`title` comes from a file's name in raw", "`year` is a guess in checked, raw"]
    assert ("chosen" in report.text, "counted" in report.text) == (True, False)


@pytest.mark.parametrize("format_", ["bibtex", "biblatex", "csl-json", "ris", "csv"])
def test_records_that_someone_has_broken(corpus, format_):
    corpus.source("odd", title="[no title]", authors="Ek, Bo", year="1998", volume=73, pages=[1], date="x", other=3)
    corpus.edit("odd", latex={"note": 1}, note="A\x1b note", keywords=[1], doc_type=[], more_authors="no")
    corpus.write("sources/broken/source.json", "{")
    report = export(corpus, format=format_)
    assert [word for word in ("Ek", "1998", "73", "no title", "\x1b") if word in report.text] == ["Ek", "1998", "73"]
    assert "`pages` is not valid (see `litgit check`) and is left out in odd" in report.warnings
    assert [(problem.code, problem.message.split()[0]) for problem in report.problems] == [("unreadable", "broken")]
    assert export(corpus, "odd", format=format_).problems == []
    assert len(export(corpus, "broken", format=format_).problems) == 1


def test_the_users_own_macros(corpus):
    corpus.source("a", title="The Sea", latex={"title": "The \\ship{Sea}"})
    assert "\\ship{" not in export(corpus).text
    assert "\\ship{" in export(corpus, macros=["\\ship"]).text


def test_filters_say_what_they_leave_out(corpus):
    corpus.source("dated", year=2000)
    corpus.source("undated")
    report = export(corpus, "dated,undated", selection=Selection(years=[Years(1990)]))
    assert list(keys(report)) == ["dated"]
    assert ["no year" in report.warnings[0], "1 cited key: undated" in report.warnings[1]] == [True, True]


def test_a_file_keeps_its_link_its_mode_and_its_line_ends(corpus, inbox):
    corpus.source("holm")
    target = inbox.write("refs.bib", export(corpus).text.replace("\n", "\r\n"))
    target.chmod(0o640)
    (corpus / "refs.bib").symlink_to(target)
    before = target.stat().st_ino
    assert [export(corpus, output=corpus / "refs.bib", check=check).state for check in (True, False)] == [
        "unchanged"
    ] * 2
    assert target.stat().st_ino == before
    corpus.source("ek")
    assert export(corpus, output=corpus / "refs.bib").text == inbox.read("refs.bib")
    assert (target.stat().st_mode & 0o777, os.listdir(inbox)) == (0o640, ["refs.bib"])


@pytest.mark.parametrize(
    ("name", "content", "cause", "can_force"),
    [
        ("master.bib", "@book{holm, title={A}}\n@book{mine, title={B}}\n", "1 entry that the corpus .* mine", True),
        ("linked.bib", "@book{holm, title={A}, file={holm.pdf}}\n", "links its entries", True),
        ("strings.bib", "@string{jt = {Tides}}\n@book{holm, title=jt}\n", "@string", True),
        ("notes.bib", "Only words.\n", "no bibliography", True),
        ("litgit.json", None, "corpus's own files", False),
        ("sources/holm/source.json", None, "corpus's own files", False),
        ("paper.tex", "\\cite{holm}", "part of the manuscript", False),
    ],
)
def test_what_is_not_overwritten(corpus, name, content, cause, can_force):
    corpus.source("holm")
    before = (corpus.write(name, content) if content else corpus / name).read_bytes()
    with pytest.raises(LitgitError, match=cause):
        export(corpus, "holm", format="bibtex", output=corpus / name, force=not can_force)
    assert (corpus / name).read_bytes() == before
    assert not can_force or export(corpus, output=corpus / name, force=True).state == "written"


@pytest.mark.parametrize("name", ["refs.bib", "refs.biblatex", "refs.json", "refs.ris", "refs.csv"])
def test_an_export_may_replace_any_earlier_one(corpus, name):
    states = [export(corpus, output=corpus / name).state]
    for number, key in enumerate(("=a b", "'1", "0012", "Ø:x", "last")):
        corpus.source(f"s{number}", bib_key=key, abstract="One.\n\n@string{a = b}")
        states.append(export(corpus, output=corpus / name).state)
    assert states == ["written"] * 6


def test_an_output_that_makes_no_sense(corpus):
    (corpus / "folder.bib").mkdir()
    for name, cause in {
        "refs.txt": "Give --format",
        "folder.bib": "not a file",
        "a/b.bib": "cannot be written",
    }.items():
        with pytest.raises(LitgitError, match=cause):
            export(corpus, output=corpus / name)
    with pytest.raises(LitgitError, match="give -o"):
        export(corpus, check=True)


def citing_note(key):
    return {"note": f"See [{key}]", "latex": {"note": f"See \\cite{{{key}}}"}}


@pytest.mark.parametrize("format_", ["bibtex", "biblatex"])
def test_an_entry_brings_those_that_it_cites(corpus, format_):
    corpus.source("first", year=2000, **citing_note("former, absent"))
    corpus.source("second", year=2000, aliases=["former"], other={"bibtex": {"addendum": "\\cite{third,first}"}})
    corpus.source("third", year=1950, **citing_note("uncited") | {"note": "Edited since"})
    corpus.source("uncited", year=2000)
    report = export(corpus, "first", format=format_)
    assert keys(report) == {"first": "first", "former": "second", "third": "third"}
    assert report.warnings == ["entries cite keys that the export does not hold: absent (in first)"]
    whole = export(corpus, format=format_)
    assert ("former" in keys(whole), "ids = {former}" in whole.text) == (format_ == "bibtex", format_ == "biblatex")
    assert "third (in " in export(corpus, format=format_, selection=Selection(years=[Years(1990)])).warnings[0]
    assert list(keys(export(corpus, "first", format="ris"))) == ["first"]


@pytest.fixture
def renamed(corpus):
    corpus.source("waves", bib_key="Ek2003", aliases=["ek03", "ek_2003_waves_4f2a", "folder"])
    corpus.source("ek_2003_waves_4f2a", moved_to="waves")
    corpus.source("folder", bib_key="ek03", moved_to="waves")
    return corpus


@pytest.mark.parametrize("format_", ["bibtex", "csl-json", "ris", "csv"])
def test_former_keys_are_named_or_written(renamed, format_):
    (warning,) = export(renamed, format=format_).warnings
    assert "1 former key, which a manuscript may still cite: ek03. --aliases" in warning
    every = export(renamed, format=format_, aliases=True)
    assert (list(keys(every)), every.warnings) == (["ek03", "Ek2003", "ek_2003_waves_4f2a", "folder"], [])
    assert export(renamed, format=format_, aliases=False).warnings == []
    assert export(renamed, "Ek2003", format=format_).warnings == []


def test_biblatex_has_them_as_ids(renamed):
    reports = [export(renamed, format="biblatex", aliases=aliases) for aliases in (None, True, False)]
    assert [(len(r.entries), "ids" in r.text, r.warnings) for r in reports] == [(1, has, []) for has in (1, 1, 0)]


@pytest.mark.parametrize(("name", "is_kept"), [("a.bib", True), ("a.json", True), ("a.ris", False), ("a.csv", False)])
def test_a_file_for_manuscripts_keeps_the_keys_that_it_had(corpus, name, is_kept):
    corpus.source("ek_2003_waves_4f2a")
    export(corpus, output=corpus / name)
    corpus.edit("ek_2003_waves_4f2a", bib_key="Ek2003", aliases=["ek_2003_waves_4f2a"])
    assert export(corpus, output=corpus / name, check=True).state == "stale"
    report = export(corpus, output=corpus / name)
    assert list(keys(report)) == ["Ek2003"] + ["ek_2003_waves_4f2a"] * is_kept
    assert ": ek_2003_waves_4f2a." in report.warnings[0]
    assert export(corpus, output=corpus / name, check=True).state == "unchanged"
    assert list(keys(export(corpus, output=corpus / name, aliases=False))) == ["Ek2003"]
    assert export(corpus, output=corpus / name).state == "unchanged"


def test_an_alias_displaces_no_key(corpus):
    corpus.source("a", bib_key="Ek03", aliases=["ek03", "HOLM", "two words"])
    corpus.source("holm")
    report = export(corpus, aliases=True)
    assert keys(report) == {"Ek03": "a", "holm": "holm"}
    assert report.warnings == ["BibTeX cannot hold 2 former keys: HOLM, two words. Cite the present keys"]
