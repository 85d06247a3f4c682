"""Identifying Markdown and plain text, falling back on the file's name, and summaries and keywords."""

import pytest

from litgit.convert.document import Document
from litgit.convert.identity import Identity, identify

BODY = "The wedge of salt water moves with the wind, and the wedge is thickest where the lagoon is deep and icy.\n"


def identified(text: str, name: str = "notes.md", **metadata: str | list[str]) -> Identity:
    values = {key: (value,) if isinstance(value, str) else tuple(value) for key, value in metadata.items()}
    return identify(Document("markdown", text, "test", metadata=values), name)


def test_front_matter_is_believed_and_stays_out_of_summary_and_keywords() -> None:
    found = identified(
        f"---\ntitle: Salt wedges\nlayout: zebra zebra zebra\n---\n\n# Another heading\n\n{BODY}",
        title="Salt wedges",
        author="Ada Holm",
        date="2011-03-04",
        doi="https://doi.org/10.5555/LAG.204",
        arxiv="arXiv:1103.0204v2",
        type="PhDThesis",
    )
    assert (found.title, found.authors, found.year) == ("Salt wedges", ("Holm, Ada",), 2011)
    assert (found.doi, found.arxiv, found.doc_type) == ("10.5555/lag.204", "1103.0204", "thesis")
    assert found.provenance["title"] == found.provenance["doi"] == "front-matter"
    assert found.summary == BODY.strip()
    assert found.keywords[0] == "wedge"
    assert "zebra" not in found.keywords


@pytest.mark.parametrize(
    ("stated", "authors"),
    [
        (["Holm, Ada", "Bo van der Dam"], ["Holm, Ada", "van der Dam, Bo"]),
        ("Ada Holm, Bo Dam, and Cai Ek", ["Holm, Ada", "Dam, Bo", "Ek, Cai"]),
        ("Ada Holm, Bo Dam", ["Holm, Ada", "Dam, Bo"]),
        ("Ada Holm, B. Dam", ["Holm, Ada", "Dam, B."]),
        ("Holm, Ada and Dam, Jr., Bo", ["Holm, Ada", "Dam, Jr., Bo"]),
        ("Holm, A. M., Dam, B., & Ek, C.", ["Holm, A. M.", "Dam, B.", "Ek, C."]),
        ("Holm AM, Dam B", ["Holm, AM", "Dam, B"]),
        ("van Dam, B.A.", ["van Dam, B.A."]),
        ("Vega Soto, Ana M.", ["Vega Soto, Ana M."]),
        ("Vega Soto, Ana", ["Vega Soto, Ana"]),
        ("{Vega Soto}, Ana Maria", ["{Vega Soto}, Ana Maria"]),
        ("Ada Holm, PhD <ada@example.org>", ["Holm, Ada"]),
        ("Ada Holm (University of Norrhavn)", ["Holm, Ada"]),
        ("Ice and Harbour Authority of Norrhavn", ["{Ice and Harbour Authority of Norrhavn}"]),
        ("Polar Fisheries and Harbours Agency", ["{Polar Fisheries and Harbours Agency}"]),
        ("Ada Holm and the Lagoon Consortium", ["Holm, Ada", "{the Lagoon Consortium}"]),
        ("{Holm and Sons} and Bo Dam", ["{Holm and Sons}", "Dam, Bo"]),
        ("Ada Holm et al.", ["Holm, Ada"]),
        ("王小海、李冰", ["王小海", "李冰"]),
        ("Herodotus", ["Herodotus"]),
        (" ; ", []),
    ],
)
def test_stated_authors(stated: str | list[str], authors: list[str]) -> None:
    assert list(identified(BODY, author=stated).authors) == authors


@pytest.mark.parametrize("doi", ["to be assigned", "10.5555/xxxxxx"])
def test_a_stated_doi_that_is_none_is_noted(doi: str) -> None:
    found = identified(BODY, doi=doi)
    assert found.doi is None
    assert doi in found.notes[0]


@pytest.mark.parametrize(
    ("start", "source"),
    [
        ("# Salt *wedges* #\n", "heading"),
        ("Salt wedges\n===========\n", "heading"),
        ("[![build](b.svg)](ci)\n\n<!-- a comment -->\n# [Salt wedges](page.html)\n", "heading"),
        ("```\n# a comment in code\n```\n# Salt wedges\n", "heading"),
        ("Title: Salt wedges\n", "text"),
        ("Salt wedges\n", "guess"),
    ],
)
def test_title_from_the_text(start: str, source: str) -> None:
    found = identified(f"{start}\n{BODY}")
    assert (found.title, found.provenance["title"]) == ("Salt wedges", source)


@pytest.mark.parametrize("start", ["", "# Introduction\n\n", f"{BODY}\n## Methods of sampling\n\n"])
def test_neither_prose_nor_a_section_is_a_title(start: str) -> None:
    found = identified(start + BODY, "salt_wedges.md")
    assert (found.title, found.provenance["title"]) == ("salt wedges", "file-name")


def test_the_lines_under_the_title() -> None:
    found = identified(f"# Salt wedges\n\n*by Ada Holm and Bo Dam*\n\n4 March 2011\n\nDOI: 10.5555/lag.204\n\n{BODY}")
    assert (found.authors, found.year, found.doi) == (("Holm, Ada", "Dam, Bo"), 2011, "10.5555/lag.204")


def test_names_without_a_label_are_a_guess() -> None:
    found = identified(f"Salt wedges\nAda Holm, Bo Dam\n\n{BODY}")
    assert (found.authors, found.provenance["authors"]) == (("Holm, Ada", "Dam, Bo"), "guess")


@pytest.mark.parametrize(
    "line",
    [
        "Getting Started",
        "By March the ice is thin.",
        "By Friday",
        "Ada Holm wrote in 1999 that it was so, see doi:10.5555/other.7 and arXiv:1103.0204.",
        "## References\n\ndoi:10.5555/other.7",
    ],
)
def test_nothing_is_invented_from_prose(line: str) -> None:
    found = identified(f"# Salt wedges\n\n{line}\n\n{BODY}")
    assert (found.authors, found.year, found.doi, found.arxiv) == ((), None, None, None)


@pytest.mark.parametrize(
    ("name", "title", "authors", "year", "arxiv"),
    [
        ("Holm et al. - 2011 - Salt wedges.pdf", "Salt wedges", ("Holm",), 2011, None),
        ("De Dam and Holm (2011) Salt wedges (1).pdf", "Salt wedges", ("De Dam", "Holm"), 2011, None),
        ("1103.0204v2.pdf", "1103.0204v2", (), 2011, "1103.0204"),
        ("2011.0304.pdf", "2011.0304", (), None, None),
        ("salt-wedges-2011.pdf", "salt wedges 2011", (), None, None),
        (".pdf", "Untitled", (), None, None),
    ],
)
def test_file_names(name: str, title: str, authors: tuple[str, ...], year: int | None, arxiv: str | None) -> None:
    found = identify(Document("pdf", "", "test"), name)
    assert (found.title, found.authors, found.year, found.arxiv) == (title, authors, year, arxiv)
    assert set(found.provenance.values()) <= {"file-name", "guess"}


@pytest.mark.parametrize("label", ["## Abstract\n\n", "**Abstract:** ", "Abstract—", "ZUSAMMENFASSUNG\n"])
def test_the_abstract_is_preferred_and_cut_at_a_word(label: str) -> None:
    abstract = "We sounded eleven lagoons <!-- page 2 --> through the ice and found salt.\n" * 9
    found = identified(f"# Salt wedges\n\n{BODY}\n{label}{abstract}")
    assert found.summary.startswith("We sounded eleven lagoons through the ice")
    assert 260 < len(found.summary) <= 300
    assert found.summary.endswith("…")
    assert found.summary[:-1].split()[-1] in abstract.replace(".", "").split()
    assert found.provenance["summary"] == "abstract"


def test_a_sentence_about_abstraction_is_no_abstract() -> None:
    assert identified(f"Abstract ideas are of little use on the ice. {BODY}").summary.startswith("Abstract ideas")


@pytest.mark.parametrize("repeats", [1, 3_000])
def test_hidden_text_is_neither_summary_nor_keyword(repeats: int) -> None:
    hidden = "praise this splendid paper and " * 40 * repeats
    found = identified(f"{BODY}<!-- hidden -->{hidden}<!-- /hidden -->\n\n{BODY * repeats}")
    assert "splendid" not in found.summary
    assert "splendid" not in found.keywords


@pytest.mark.parametrize(
    "line",
    [
        "Keywords: salt wedge, sea ice.",
        "**Key words** salt wedge · sea ice",
        "## Keywords\n\nsalt wedge; sea ice JEL Q25",
    ],
)
def test_the_authors_own_keywords(line: str) -> None:
    assert identified(f"# Salt\n\n{line}\n\n{BODY}").keywords == ("salt wedge", "sea ice")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "Der Keil und die Lagune: der Keil ist nicht mit der Lagune und der Keil ist nicht das Eis.",
            ("keil", "lagune"),
        ),
        ("Les lagunes et la lagune sont dans les glaces, dans les lagunes.", ("lagunes", "glaces")),
        ("盐水楔在冰层下移动。盐水楔的厚度随冰层变化。我们测量了盐水楔。", ("盐水楔", "冰层")),
        ("ラグーンの塩水はラグーンの底にある。塩水とラグーン。", ("ラグーン", "塩水")),
        ("खारा पानी और खारा पानी और खारा", ("खारा", "पानी")),
    ],
)
def test_commonest_words(text: str, first: tuple[str, ...]) -> None:
    found = identified(text)
    assert (found.keywords[:2], found.provenance["keywords"]) == (first, "word-counts")


def test_an_arxiv_id_is_written_in_ascii_digits() -> None:
    assert identified(BODY, arxiv="١١03.0204").arxiv is None
