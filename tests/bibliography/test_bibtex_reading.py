"""BibTeX and BibLaTeX as programs and people write them."""

import base64
import json
import plistlib

import pytest
from harness import PROJECT

from litgit.bibliography.bibtex.reading import read_bibtex

REAL = PROJECT.parent / "shared" / "data" / "bibliographies"


def entries(text):
    return read_bibtex(text).entries


def entry(body, kind="article"):
    (only,) = entries(f"@{kind}{{k,\n{body}\n}}")
    return only


def test_macros_concatenation_and_round_brackets():
    (only,) = entries(
        '@STRING(Tide = "Tide ")\r\n@string{j = tide # {Letters}}\r\n'
        '@Article( a:1 ,\r\n Title = "On {"}Ebb{"} (M\\"uller)", journal = J, year = 2001, month = mar # "~4",\r\n'
        " % pages = {1},\r\n publisher = ACME )"
    )
    assert (only.key, only.line) == ("a:1", 3)
    assert only.fields == {
        "title": 'On "Ebb" (Müller)',
        "journal": "Tide Letters",
        "publisher": "ACME",
        "year": 2001,
        "date": "2001-03-04",
        "doc_type": "paper",
        "entry_type": "article",
    }
    assert "undefined @string ACME" in only.remarks[0]


def test_comments_make_no_entries_but_hidden_entries_are_counted():
    read = read_bibtex(
        "@comment ask me@example.org\n@misc{a, title={5% up}}\n% @misc{b,\n%  title={B}}\n"
        '@Comment{\n@misc{c, title={C}}\n}\n@preamble{"\\@x{y}"}@misc{d,title={D}}@misc{e}'
    )
    assert [each.key for each in read.entries] == ["a", "d", "e"]
    assert read.warnings == ["has 2 entries commented out (lines 3, 5), and left out"]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("@misc{, title={T}}", None),
        ("@misc{title={T}}", None),
        ("@misc{\n title = {T}}", None),
        ("@misc{k\n title={T}}", "k"),
        ("@misc{two words, title={T}}", "two words"),
        ("@misc{https://a.example/?b=1, title={T}}", "https://a.example/?b=1"),
        ('@misc{M{\\"u}ller, title={T}}', 'M{\\"u}ller'),
        ("@misc k,\n title={T}}", "k"),
    ],
)
def test_keys(text, key):
    assert [(each.key, each.fields["title"]) for each in entries(text)] == [(key, "T")]


@pytest.mark.parametrize(
    "body",
    [
        "title = {Salt {Marsh},\n year = {2011}\n}",
        "title = {Salt {{Marsh},\n year = {2011}\n}",
        "title = {Salt Marsh,\n year = {2011}\n}",
        "title = {Salt} Marsh},\n year = {2011}\n}",
        "title = {Salt Marsh}},\n year = {2011}\n}",
        'title = "Salt Marsh,\n year = "2011"\n}',
        "title = Salt Marsh,\n year = 2011\n}",
        "title = {Salt Marsh}\n year = 2011\n}",
        "title = {Salt Marsh},\n year = 2011\n",
        "year = 2011, title = {Salt {Marsh}}",
    ],
)
def test_a_broken_entry_is_repaired_and_named(body):
    before, broken, after = entries(f"@misc{{a, title={{A}}}}\n\n@misc{{b,\n {body}\n@misc{{c, title={{C}}}}\n}}")
    assert (before.fields["title"], after.fields["title"], before.remarks, after.remarks) == ("A", "C", [], [])
    assert (broken.fields["title"], broken.fields["year"], broken.line) == ("Salt Marsh", 2011, 3)
    assert broken.remarks


def test_what_cannot_be_repaired_is_a_fault():
    cut, sound, deep = entries(
        f"@misc{{a,\n title={{Half a\n@misc{{b, title={{B}}}}\n@misc{{c, x={'{' * 300}{'}' * 301}"
    )
    assert (cut.fault, cut.key, sound.fault) == ("is cut off in its title", "a", None)
    assert "limits.nesting" in deep.fault


def test_macros_cannot_fill_the_memory():
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    read = read_bibtex(f"@string{{s0 = {{0123456789}}}}\n{doubling}@misc{{a, title = {{A}}}}")
    assert read.entries[0].fields["title"] == "A"
    assert "times as long" in read.warnings[0]


def test_a_field_may_quote_an_entry():
    only = entry("abstract = {Cite as\n@misc{x, title={X}}},\n year = 2001")
    assert (only.fields["year"], len(only.remarks)) == (2001, 1)


def test_repeated_fields_lose_nothing():
    only = entry("title={A}, title={B}, title={A}, keywords={x, y}, keywords={z}, funding_text 1={F}, ids={k2, k3}")
    assert (only.fields["title"], only.fields["keywords"], only.aliases) == ("A", ["x", "y", "z"], ["k2", "k3"])
    assert only.fields["other"] == {"bibtex": {"title-2": "B", "funding_text_1": "F"}}
    assert only.remarks == ["has more than one title, of which the first is used"]


def test_inheritance():
    part, _, data, orphan, circle = entries(
        "@incollection{p, title={Part}, crossref={WHOLE}, year=2009}\n"
        "@collection{whole, title={Whole}, subtitle={All}, editor={Bo Lind}, date={2007-05}, xdata={x},"
        " doi={10.5555/w}, isbn={1}, url={http://a.example}, file={w.pdf}, ids={w}}\n"
        "@xdata{x, publisher={Acme}, location={Oslo}}\n@misc{o, crossref={gone}}\n@misc{c, crossref={c}}"
    )
    assert part.fields == {
        "title": "Part",
        "booktitle": "Whole: All",
        "editors": ["Lind, Bo"],
        "year": 2009,
        "publisher": "Acme",
        "address": "Oslo",
        "doc_type": "chapter",
        "entry_type": "incollection",
        "other": {"bibtex": {"booksubtitle": "All", "crossref": "WHOLE"}},
    }
    assert (part.files, part.aliases, circle.fault) == ([], [], None)
    assert "@xdata" in data.remarks[0]
    assert orphan.remarks == ["has the crossref gone, which is not in the file"]


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("Ada van der Holm AND Jan Van Lind and\n J.~R. {de Sa}", "van der Holm, Ada|Van Lind, Jan|de Sa, J. R."),
        (
            "Holm, Jr., Ada and Lind, Bo, III and Cy Roe Jr. and Di Poe, Sr.",
            "Holm, Jr., Ada|Lind, III, Bo|Roe, Jr., Cy|Poe, Sr., Di",
        ),
        (r"{\'E}lise Fran\c cois and Pe\~na, Ana and Wei LI and Plato", "François, Élise|Peña, Ana|LI, Wei|Plato"),
        (r"{Reed and Sons, Ltd} and Reed \& Sons", "{Reed and Sons, Ltd}|{Reed & Sons}"),
        (
            "family=Holm, given=Ada, prefix=van, useprefix=true and given={B, C}, family=Roe",
            "van Holm, Ada|{Roe, B, C}",
        ),
        ("Ruiz Soto, Inti Yaku and Holm A.", "{Ruiz Soto}, Inti Yaku|Holm, A."),
    ],
)
def test_names(written, authors):
    only = entry(f"author = {{{written}}}")
    assert (only.fields["authors"], only.remarks) == (authors.split("|"), [])


@pytest.mark.parametrize(
    "written",
    ["A. Holm, B. Lind", "Holm, A.; Lind, B.", "Holm, A., Lind, B.", r"Holm, A. \& Lind, B.", "Holm A., Lind B."],
)
def test_a_mistyped_list_is_split_with_a_remark(written):
    only = entry(f"author = {{{written}}}")
    assert (only.fields["authors"], len(only.remarks)) == (["Holm, A.", "Lind, B."], 1)


@pytest.mark.parametrize("written", ["Ada Holm and others", "Ada Holm et al.", "Holm, Ada and Al., Et"])
def test_et_al_is_no_person(written):
    fields = entry(f"author = {{{written}}}").fields
    assert (fields["authors"], fields["more_authors"]) == (["Holm, Ada"], True)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "Title={{Of Rome}}, Year={{2009}}, Month={{DEC 24}}",
            {"title": "Of Rome", "date": "2009-12-24", "latex": None},
        ),
        ("title={{Of Rome}}, publisher={{Acme}}", {"latex": {"title": "{Of Rome}"}}),
        ("title={Why?}, subtitle={Because}", {"title": "Why? Because"}),
        ("title={<i>Salix</i> &amp; CO<sub>2</sub>}", {"title": "Salix & CO₂"}),
        ("year={in press}", {"year": None, "date_text": "in press", "title": None}),
        ("year={2019a}, month={Spring}", {"year": 2019, "other": {"bibtex": {"month": "Spring"}}}),
        ("eprint={1706.03762v2}, archivePrefix={arXiv}", {"arxiv": "1706.03762", "other": None}),
        ("eprint={1706.03762}, eprinttype={hdl}", {"arxiv": None}),
        ("eprint={123}, eprinttype={pubmed}", {"pmid": "123"}),
        ("journal={arXiv preprint arXiv:1706.03762}", {"arxiv": "1706.03762"}),
        (r"doi={https://doi.org/10.5555/A{\_}b--c}, pages={3 -- 9}", {"doi": "10.5555/a_b--c", "pages": "3-9"}),
        ("doi={n/a}", {"doi": None, "other": {"bibtex": {"doi": "n/a"}}}),
        (r"howpublished={\url{http://a.example/~b}}", {"url": "http://a.example/~b"}),
        ("keywords={a, b; c}", {"keywords": ["a, b", "c"]}),
    ],
)
def test_fields(body, expected):
    fields = entry(body).fields
    assert {name: fields.get(name) for name in expected} == expected


def test_a_thesis_has_its_school_for_a_publisher():
    fields = entry("school={Tide U}", "MastersThesis").fields
    assert (fields["doc_type"], fields["genre"], fields["publisher"]) == ("thesis", "Master's thesis", "Tide U")


BIBDESK = base64.b64encode(plistlib.dumps({"relativePath": "../a.pdf"}, fmt=plistlib.FMT_BINARY)).decode()


@pytest.mark.parametrize(
    ("body", "files"),
    [
        (r"file={Snap:f/1.html:text/html;Text\: all:f/a\;b.pdf:application/pdf}", ["f/a;b.pdf", "f/1.html"]),
        (r"file={C:\Papers\Holm; Lind.pdf}", [r"C:\Papers\Holm; Lind.pdf"]),
        ("file={a.html;b~c--d.pdf}", ["b~c--d.pdf", "a.html"]),
        (r"file={:C\:\\Papers\\a.pdf:PDF:https\://a.example/b.pdf;:D:\b.pdf:PDF}", [r"C:\Papers\a.pdf", r"D:\b.pdf"]),
        (r"file={:C$\backslash$:/P/a{\_}{\'{e}}.pdf:pdf;:home/x/b.pdf:pdf}", ["C:/P/a_é.pdf", "/home/x/b.pdf"]),
        ("pdf={a.pdf}, local-url={file://localhost/Users/x/b%20c.pdf}", ["a.pdf", "/Users/x/b c.pdf"]),
        (f"Bdsk-File-1={{{BIBDESK}}}, Bdsk-File-2={{YnBsaXN0}}", ["../a.pdf"]),
    ],
)
def test_attachments(body, files):
    only = entry(body)
    assert (only.files, only.fields.get("other")) == (files, None)


def test_jabref_groups():
    first, second = entries(
        "@misc{a, groups={Methods, Loose}}\n@misc{b,}\n@Comment{jabref-meta: grouping:\n0 AllEntriesGroup:;\n"
        "1 StaticGroup:Thesis\\;0\\;1\\;;\n2 StaticGroup:Methods\\;0\\;1\\;;\n1 ExplicitGroup:Old\\;0\\;b\\;;\n}"
    )
    assert (first.fields["project_tags"], first.collections) == (
        ["Methods", "Loose"],
        [("Thesis", "Methods"), ("Loose",)],
    )
    assert second.fields["project_tags"] == ["Old"]


@pytest.mark.skipif(not REAL.is_dir(), reason="the real bibliographies are not beside the project")
def test_real_files_lose_no_entry():
    listed = [json.loads(line) for line in (REAL / "index.jsonl").read_text("utf-8").splitlines()]
    for each in (each for each in listed if each["format"] == "bibtex"):
        read = entries((REAL / each["file"]).read_text(each["encoding"]))
        assert (each["file"], sum(not one.fault for one in read)) == (each["file"], each["entries"])


def test_a_control_character_is_no_part_of_a_name():
    assert entry("author = {Bo Lind,\0}").fields["authors"] == ["Lind, Bo"]


@pytest.mark.parametrize("before", ["@misc{a, title={A}}", "@misc{a, title={A}} , author={Ek, Bo}}"])
@pytest.mark.parametrize(
    ("start", "key", "fault"),
    [
        ("@book b,", "b", None),
        ("book{b,", "b", "has no @ before its type, so BibTeX takes it for a comment"),
        ("Book {b,\n", "b", "has no @ before its type, so BibTeX takes it for a comment"),
        ("@{b,", "b", "has no type"),
        ("@bookb,", None, "has no opening brace"),
    ],
)
def test_an_entry_with_a_damaged_start_is_counted(before, start, key, fault):
    first, broken, last = entries(f"{before}\n{start} title={{B}}, author={{Holm, Ada}}}}\n@misc{{c, title={{C}}}}")
    assert (broken.key, broken.line, broken.fault) == (key, 2, fault)
    assert fault or (broken.remarks, broken.fields["title"]) == (["has no opening brace"], "B")
    assert (first.fields.get("authors", ["Ek, Bo"]), last.fields["title"]) == (["Ek, Bo"], "C")


def test_fields_that_have_lost_their_first_line_join_no_neighbour():
    first, broken = entries("@misc{a,\n title={A}\n}\n\n title={B},\n author={Holm, Ada}\n}\n")
    assert ("authors" in first.fields, first.remarks) == (False, [])
    assert (broken.line, broken.fault) == (5, "does not start with an @, a type and a key")


def test_loose_comments_are_no_entries():
    loose = (
        'Ask ada@a.example, or\n@bo on the list, please\nSet title = {...} first\nf(x, y = 2)\n% book{b, title="B"}\n'
    )
    assert [found.key for found in entries(f"{loose}@misc{{a, title={{A}}}}\n{loose}")] == ["a"]
