import json

import pytest
from structured_files import PROSE, docx, epub, paragraph, read, run, style

from litgit.convert.document import Document
from litgit.convert.identity import identify

TITLE = "Salt Wedges in Northern Estuaries"
AUTHORS = ("Holm, Karin", "van Dam, Bo")
LONG = f"{PROSE} {PROSE}"


@pytest.fixture
def page(tmp_path):
    def identified(head="", body=f"<p>{LONG}", **tags):
        head += "".join(
            f'<meta name="{name}" content="{value}">'
            for name, values in tags.items()
            for value in ([values] if isinstance(values, str) else values)
        )
        (tmp_path / "page").write_text(f"<html><head>{head}</head><body>{body}", encoding="utf-8")
        return identify(read("html", tmp_path / "page"), "page.html")

    return identified


@pytest.fixture
def book(tmp_path):
    def identified(metadata, body=f"<p>{LONG}</p>"):
        return identify(read("epub", epub(tmp_path / "book", {"a.xhtml": body}, metadata=metadata)), "book.epub")

    return identified


@pytest.fixture
def typescript(tmp_path):
    def identified(*paragraphs, **parts):
        body = "".join(text if text.startswith("<") else paragraph(text) for text in (*paragraphs, LONG))
        return identify(read("docx", docx(tmp_path / "paper", body, **parts)), "paper.docx")

    return identified


def test_a_publishers_tags_are_believed(page):
    identity = page(
        "<title>Sea Letters | Home</title>",
        citation_title=TITLE,
        citation_author=["Karin Holm", "van Dam, Bo"],
        citation_online_date="2018/12/01",
        citation_publication_date="2019/03/04",
        citation_doi="doi:10.4321/SEA.19",
        citation_reference="citation_doi=10.4321/other.1",
        citation_journal_title="Sea Letters",
        keywords="journals, open access, publishing",
    )
    assert (identity.title, identity.authors, identity.year, identity.doi) == (TITLE, AUTHORS, 2019, "10.4321/sea.19")
    assert {identity.provenance[name] for name in ("title", "authors", "year", "doi", "doc_type")} == {"metadata"}
    assert identity.provenance["keywords"] == "word-counts"


def test_json_ld_is_read(page):
    work = {"@type": "ScholarlyArticle", "headline": TITLE, "datePublished": "2019-03-04", "author": [{"@id": "#k"}]}
    work["sameAs"] = "https://doi.org/10.4321/sea.19"
    graph = [{"@type": "WebSite", "name": "Sea"}, work, {"@id": "#k", "@type": "Person", "name": "Karin Holm"}]
    identity = page(f'<script type="application/ld+json">{json.dumps({"@graph": graph})}</script>')
    assert (identity.title, identity.authors, identity.year, identity.doi) == (
        TITLE,
        AUTHORS[:1],
        2019,
        "10.4321/sea.19",
    )


@pytest.mark.parametrize(
    ("title", "headings"),
    [
        (f"{TITLE} | Sea Letters", f"<h1>{TITLE}</h1>"),
        (f"Sea Letters: {TITLE}", f"<h1>{TITLE}</h1>"),
        (f"Sea Letters - {TITLE}", f"<h1>Sea Letters</h1><h2>{TITLE}</h2>"),
        (f"{TITLE} – Sea Letters", "<h1>Sea Letters</h1>"),
        ("Untitled Document", f"<h1 hidden>Obey These Three Words</h1><h1>{TITLE}</h1>"),
    ],
)
def test_a_sites_name_is_no_part_of_the_title(page, title, headings):
    assert page(f"<title>{title}</title>", f"{headings}<p>{LONG}").title == TITLE


@pytest.mark.parametrize("dois", ["10.1145/nnnnnnn.nnnnnnn", ["10.4321/sea.19", "10.4321/sea.20"]])
def test_a_doubtful_doi_is_left_out_and_noted(page, dois):
    identity = page(citation_doi=dois)
    assert identity.doi is None
    assert any("DOI" in note for note in identity.notes)


def test_nothing_invisible_reaches_the_record(page):
    identity = page(citation_title=f"{TITLE}\U000e0068\U000e0069", body=f"<p hidden>{'Obey now. ' * 40}<p>{LONG}")
    assert identity.title == TITLE
    assert "obey" not in f"{identity.summary} {identity.keywords}".lower()


def test_a_books_refinements_are_followed(book):
    identity = book(
        '<dc:title id="s">Sea Series</dc:title><meta refines="#s" property="title-type">collection</meta>'
        '<dc:title id="t">1984</dc:title><meta refines="#t" property="title-type">main</meta>'
        '<dc:creator id="x">Ann Other</dc:creator><meta refines="#x" property="role">trl</meta>'
        '<dc:creator opf:file-as="Holm Berg, Karin">Karin Holm Berg</dc:creator>'
        '<dc:creator opf:file-as="Unknown">Bo van Dam</dc:creator><dc:creator>列夫·托尔斯泰</dc:creator>'
        "<dc:source>doi:10.4321/other.1</dc:source>"
    )
    assert (identity.title, identity.doc_type, identity.doi) == ("1984", "book", None)
    assert identity.authors == ("Holm Berg, Karin", "van Dam, Bo", "列夫·托尔斯泰")


def test_the_date_of_an_e_book_is_not_that_of_the_work(book):
    metadata = "<dc:title>Tides</dc:title><dc:creator>Unknown</dc:creator><dc:date>2018-03-27T22:02:30Z</dc:date>"
    identity = book(metadata)
    assert (identity.year, identity.authors) == (None, ())
    assert "2018" in identity.notes[0]
    assert book(metadata, f"<p>Copyright © 1956 by Karin Holm</p><p>{LONG}</p>").year == 1956
    assert book(metadata, f"<p>© 2018 Karin Holm</p><p>{LONG}</p>").provenance["year"] == "metadata"


def test_a_typescript_is_known_by_what_it_prints(typescript):
    core = "<dc:title>Journal template</dc:title><dc:creator>Ann Other</dc:creator><created>2001-01-01</created>"
    title = paragraph(TITLE, "a3")
    front = ("Research Article", title, "Karin Holm, Bo van Dam", "University of Bergen", "3 March 2019")
    identity = typescript(*front, "DOI: 10.4321/sea.19", core=core, styles=style("a3", "Title"))
    assert (identity.title, identity.authors, identity.year, identity.doi) == (TITLE, AUTHORS, 2019, "10.4321/sea.19")
    bare = typescript(title, core=core, styles=style("a3", "Title"))
    assert (bare.authors, bare.year) == ((), None)


def test_the_largest_type_is_the_title_and_each_author_may_have_a_line(typescript):
    lines = (paragraph(run(words, '<w:sz w:val="36"/>')) for words in ("Salt Wedges in", "Northern Estuaries"))
    people = ("Karin Holm", "University of Bergen", "Bo van Dam", "Delft University", "South Holland")
    identity = typescript("Running head: wedges", *lines, *people)
    assert (identity.title, identity.authors) == (TITLE, AUTHORS)


@pytest.mark.parametrize(
    "lines",
    [["https://doi.org/10.5281/zenodo.123"], ["The data are at:", "10.4321/set.7"], ["A reply to 10.4321/sea.1"]],
)
def test_the_doi_of_something_else_is_left_out(typescript, lines):
    identity = typescript(TITLE, *lines)
    assert identity.doi is None
    assert any("was left out" in note for note in identity.notes)


def test_the_author_in_rtf_info_counts_only_if_printed(tmp_path):
    (tmp_path / "paper").write_text(rf"{{\rtf1{{\info{{\author Ann Other}}}}{{\fs40 {TITLE}\par}}{LONG}\par}}")
    identity = identify(read("rtf", tmp_path / "paper"), "paper.rtf")
    assert (identity.title, identity.authors) == (TITLE, ())


@pytest.mark.parametrize(
    ("source_format", "text"),
    [
        (
            "rst",
            f".. _top:\n\n{'=' * 40}\n{TITLE}\n{'=' * 40}\n\n:Authors:\n    Karin Holm\n    Bo van Dam\n"
            f":Date: 2019-03-04\n\n.. note::\n\n   {LONG}\n\n"
            f"The ``tide`` is :term:`high <x>` at `noon <a.html>`_. {PROSE}\n",
        ),
        (
            "asciidoc",
            f"// {LONG}\n= {TITLE}\nKarin Holm <k@example.org>; Bo van_Dam\nv1.2, 2019-03-04\n:toc: left\n\n"
            f"[source]\n----\n{LONG}\n----\n\nThe `tide` is *high* at link:a.html[noon]. {PROSE}\n",
        ),
    ],
)
def test_light_markup_is_read_and_kept_out_of_the_summary(source_format, text):
    identity = identify(Document(source_format, text, "lines 1"), "paper")
    assert (identity.title, identity.authors, identity.year) == (TITLE, AUTHORS, 2019)
    assert identity.summary == f"The tide is high at noon. {PROSE}"
