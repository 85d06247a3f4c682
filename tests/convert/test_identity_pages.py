"""Identifying a work from pages that are laid out here, row by row."""

from dataclasses import replace

import pytest

from litgit.convert.document import Document, Line, Page
from litgit.convert.identity import Identity, identify
from litgit.text.markers import page_marker

TITLE = "Salt wedges under the ice of northern lagoons"
PROSE = "the water under the ice is layered and the wedge moves with the wind and the tide"
OWN, OTHER = "10.5555/lag.2011.204", "10.5555/other.1999.7"


def row(text: str, top: float, size: float = 10, *, left: float = 60, bold: bool = False) -> Line:
    return Line(text, left, top, left + 0.48 * size * len(text), top + size, size, bold)


def rows(top: float, *texts: str, size: float = 8, left: float = 60) -> list[Line]:
    return [row(text, top + 1.2 * size * index, size, left=left) for index, text in enumerate(texts)]


def prose(top: float = 300, count: int = 20) -> list[Line]:
    return rows(top, *[PROSE] * count, size=10)


def opening(byline: str = "Ada M. Holm and Bo Lindqvist") -> list[Line]:
    return [row(TITLE, 120, 17, bold=True), row(byline, 160, 12), row("University of Norrhavn", 178, 9), *prose()]


def identified(*pages: list[Line], count: int = 12, last: list[Line] | None = None, **metadata: str) -> Identity:
    first = tuple(Page(number, 595, 842, tuple(lines)) for number, lines in enumerate(pages, 1))
    text = "".join(
        f"{page_marker(page.number)}\n" + "".join(f"{line.text}\n\n" for line in page.lines) for page in first
    )
    document = Document("pdf", text, "test", count, metadata={key: (value,) for key, value in metadata.items()})
    return identify(
        replace(document, first_pages=first, last_page=Page(count, 595, 842, tuple(last or ()))), "file.pdf"
    )


class TestTitle:
    def test_a_plain_first_page(self) -> None:
        found = identified([*opening(), row(f"Lagoon Studies 14 (2011) 204-215. doi:{OWN}", 800, 8)])
        assert (found.title, found.authors) == (TITLE, ("Holm, Ada M.", "Lindqvist, Bo"))
        assert (found.year, found.doi, found.notes) == (2011, OWN, ())
        assert {found.provenance[field] for field in ("title", "authors", "year", "doi")} == {"first-page"}

    @pytest.mark.parametrize(
        "stated", ["Microsoft Word - draft7.docx", "untitled", "ms.dvi", "jx20110204a", "An earlier working title"]
    )
    def test_the_page_beats_the_metadata(self, stated: str) -> None:
        assert identified(opening(), title=stated).title == TITLE

    @pytest.mark.parametrize(
        "masthead", ["Journal of Lagoon Studies", "lagoons", "Original Research Article", "Northern Coastal Letters"]
    )
    def test_a_larger_masthead_is_not_the_title(self, masthead: str) -> None:
        assert identified([row(masthead, 50, 26, bold=True), *opening()]).title == TITLE

    def test_a_label_set_like_the_title_is_not_part_of_it(self) -> None:
        assert identified([row("Short Communication", 98, 17, bold=True), *opening()]).title == TITLE

    @pytest.mark.parametrize(
        ("printed", "title"),
        [
            (("Salt wedges in lay-", "ered lagoons*"), "Salt wedges in layered lagoons"),
            (("Salt wedges in ice-", "covered lagoons¹"), "Salt wedges in ice-covered lagoons"),
            (("Routing Ferries Among Ice Floes", "Using Sparse Soundings"), None),
            (("Finding leads in pack", "ice with A*"), None),
            (("The area of a floe", "grows as t²"), None),
        ],
    )
    def test_rows_are_joined_and_footnote_marks_dropped(self, printed: tuple[str, str], title: str | None) -> None:
        found = identified([*rows(100, *printed, size=17), row("Ada M. Holm", 170, 12), *prose()])
        assert found.title == (title or " ".join(printed))

    def test_the_metadata_mends_a_slip_of_ocr(self) -> None:
        page = [row("Sa1t wedges under the ice of", 100, 17), row("northern lagoons", 120, 14.8), *opening()[1:]]
        found = identified(page, title=TITLE)
        assert (found.title, found.provenance["title"]) == (TITLE, "metadata")
        assert "Sa1t" in found.notes[0]

    def test_a_title_row_that_ocr_cut_at_a_wide_gap(self) -> None:
        title = [
            row("Salt wedges under the ice of many", 100, 17),
            row("northern", 120, 17),
            row("lagoons", 120, 17, left=200),
        ]
        assert identified([*title, *opening()[1:]]).title == "Salt wedges under the ice of many northern lagoons"

    def test_a_title_in_small_capitals(self) -> None:
        found = identified([row(TITLE.upper(), 150, 10, bold=True), row("ADA M. MCHOLM", 180, 8), *prose()])
        assert (found.title, found.authors) == (TITLE.upper(), ("McHolm, Ada M.",))

    def test_a_mere_heading_is_marked_as_a_guess(self) -> None:
        found = identified([*prose(60, 5), row("Sampling under thin ice", 150, 11, bold=True), *prose(170)])
        assert found.provenance["title"] == "guess"
        assert "guess" in found.notes[0]

    def test_a_page_of_prose_has_no_title(self) -> None:
        found = identified(rows(60, PROSE.capitalize(), PROSE, size=10) + prose(200))
        assert (found.title, found.provenance["title"], found.authors) == ("file", "file-name", ())


class TestAuthors:
    @pytest.mark.parametrize(
        ("byline", "authors"),
        [
            ("Ada Holm¹,², Bo van der Dam³*", ["Holm, Ada", "van der Dam, Bo"]),
            ("Ada Holm^{a,*}, Bo Dam ᵇ", ["Holm, Ada", "Dam, Bo"]),
            ("Ada Holm1,2 Bo Dam3", ["Holm, Ada", "Dam, Bo"]),
            ("ADA HOLM AND JEAN-LUC O'DAM", ["Holm, Ada", "O'Dam, Jean-Luc"]),
            ("Ada Holm, MD, PhD; Bo Dam, Jr., MSc", ["Holm, Ada", "Dam, Jr., Bo"]),
            ("Ada Holm, Senior Member, IEEE, and Bo Dam", ["Holm, Ada", "Dam, Bo"]),
            ("Holm, A.M.; van Dam, B.-C.", ["Holm, A.M.", "van Dam, B.-C."]),
            ("Holm, A. M., Dam, B. and Ek, C.", ["Holm, A. M.", "Dam, B.", "Ek, C."]),
            ("Holm AM, Dam B", ["Holm, AM", "Dam, B"]),
            ("By Prof. Dr. Ada Holm", ["Holm, Ada"]),
            ("A.M. Holm · B. Dam", ["Holm, A.M.", "Dam, B."]),
            ("Ada M. Holm Bo C. Dam", ["Holm, Ada M.", "Dam, Bo C."]),
            ("Luis Vega y Soto and Ada HOLM", ["Vega y Soto, Luis", "Holm, Ada"]),
            ("Ren´ee M¨oller and Franc¸ois Dam", ["Möller, Renée", "Dam, François"]),
            ("Ada Long and Bo Wind", ["Long, Ada", "Wind, Bo"]),
            ("А. М. Холмова, Б. Дамов", ["Холмова, А. М.", "Дамов, Б."]),
            ("王小海¹，李冰²", ["王小海", "李冰"]),
            ("川島 冬子 森 海斗", ["川島, 冬子", "森, 海斗"]),
            ("Water Under Ice", []),
            ("Department of Coastal Studies", []),
            ("Lagoon Stud. 14, 204-215 (2011)", []),
        ],
    )
    def test_bylines(self, byline: str, authors: list[str]) -> None:
        assert list(identified(opening(byline)).authors) == authors

    def test_a_shortened_list_is_noted(self) -> None:
        found = identified(opening("A. M. Holm et al."))
        assert found.authors == ("Holm, A. M.",)
        assert "incomplete" in found.notes[0]

    def test_a_name_broken_across_rows(self) -> None:
        found = identified([opening()[0], *rows(160, "Ada Holm, Bo Dam, Cai", "Ekberg and Di Wu", size=12), *prose()])
        assert found.authors == ("Holm, Ada", "Dam, Bo", "Ekberg, Cai", "Wu, Di")

    def test_a_grid_is_read_across_and_without_employers(self) -> None:
        cells = [("Ada Holm", 60, 160), ("Cai Ekberg", 60, 230), ("Bo Dam", 320, 160)]
        grid = [
            line
            for name, left, top in cells
            for line in rows(top, name, "Polar Marine", "x@example.org", size=11, left=left)
        ]
        assert identified([opening()[0], *grid, *prose()]).authors == ("Holm, Ada", "Dam, Bo", "Ekberg, Cai")

    def test_authors_above_the_title(self) -> None:
        found = identified([row("Ada Holm · Bo Dam", 95, 10, bold=True), opening()[0], *prose()])
        assert found.authors == ("Holm, Ada", "Dam, Bo")

    def test_a_double_family_name_is_learnt_from_the_running_head(self) -> None:
        found = identified(opening("Ana Vega Soto and Bo Dam"), [row("Vega Soto et al.", 30, 8), *prose()])
        assert found.authors == ("Vega Soto, Ana", "Dam, Bo")

    @pytest.mark.parametrize("stated", ["Office User", "Per Typesetter", "Bo Lindqvist", "aholm"])
    def test_whoever_made_the_file_is_not_the_author(self, stated: str) -> None:
        assert identified(opening(), author=stated).authors == ("Holm, Ada M.", "Lindqvist, Bo")

    def test_a_thesis_names_its_author_and_not_its_supervisor(self) -> None:
        page = [
            *(row(TITLE, 150, 17), row("Ada Holm", 220, 14), row("May 2009", 245, 14)),
            row("Submitted in partial fulfilment of the requirements for a degree", 400, 12),
            *(row("Supervisor:", 500, 14), row("Bo C. Dam", 530, 14)),
        ]
        found = identified(page, count=140)
        assert (found.authors, found.year, found.doc_type) == (("Holm, Ada",), 2009, "thesis")


class TestDoi:
    @pytest.mark.parametrize(
        "lines",
        [
            rows(30, f"https://doi.org/{OWN.upper()}"),
            rows(250, f"DOI: {OWN}"),
            rows(250, f"and the data set is described. © 2011 Lagoon Society. [DOI: {OWN}]"),
            rows(700, "0000-0000/$ - see front matter © 2011 Lagoon Press", f"http://dx.doi.org/{OWN}"),
            rows(600, "Citation: Holm A (2011) Salt wedges. doi:10.5555/", "lag.2011.204"),
            rows(600, "Citation: Holm A (2011) Salt wedges. doi:10.", "5555/lag.2011.204"),
            rows(600, "Citation: Holm A (2011) Salt wedges. doi:10.5555/lag.", "2011.204"),
            rows(600, "Citation: Holm A (2011) Salt wedges. doi:10.5555/lag.2011.", "204"),
            rows(800, f"www.example.org/cgi/doi/{OWN} 204"),
            rows(800, f"Northern Lagoon Studies Quarterly 2011;14:204. doi:{OWN}"),
            rows(800, f"Holm AM, et al. Lagoon Stud 2011;14:204. doi:{OWN}"),
            rows(600, f"Data are available at doi:{OTHER}.") + rows(800, f"doi:{OWN}"),
            rows(200, "Erratum to: Lagoon Stud (1999) 2:7", f"DOI {OTHER}") + rows(30, f"DOI {OWN}"),
            rows(250, f"DOI: {OWN}.001") + rows(800, f"DOI: {OWN}"),
        ],
    )
    def test_its_own(self, lines: list[Line]) -> None:
        assert identified([*opening(), *lines]).doi == OWN

    @pytest.mark.parametrize(
        "doi", ["10.5555/0000-1111(84)12345-6", "10.5555/(sici)1000-0000(199704)3:2<41::aid-x>3.0.co;2-9"]
    )
    def test_brackets_inside_are_kept_and_those_around_are_not(self, doi: str) -> None:
        assert identified([*opening(), row(f"(doi:{doi}).", 800, 8)]).doi == doi

    def test_a_hyphen_at_the_line_end_is_part_of_it(self) -> None:
        assert (
            identified([*opening(), *rows(600, "To cite: doi:10.5555/lag-2011-", "000204")]).doi
            == "10.5555/lag-2011-000204"
        )

    @pytest.mark.parametrize(
        ("lines", "reason"),
        [
            (rows(800, "https://doi.org/10.5555/nnnnnnn.nnnnnnn"), "placeholder"),
            (rows(800, "DOI 10.5555/978-3-16-148410-0"), "whole book"),
            (rows(600, "The data are deposited at", f"https://doi.org/{OTHER}"), "data set"),
            (rows(600, "DOI: 10.5555/zenodo.123"), "archive for data"),
            (rows(790, f"DOI of original article: {OTHER}"), "another work"),
            (rows(790, f"¹ Dam, B. (1999). Ice. Lagoon Stud. 2, 7. doi:{OTHER}"), "cited"),
            (rows(790, f"This builds on the method of an older survey, doi:{OTHER}"), "nothing shows"),
            (rows(540, f"as was found in an earlier survey (doi:{OTHER}) and", size=10), "nothing shows"),
            (rows(800, f"Ekberg C, et al. Lagoon Stud 1999;2:7. doi:{OTHER}"), "cited"),
            (rows(800, "doi:10.5555/lag-2011-"), "end is uncertain"),
            (rows(800, "doi:10.5555/lag. 2011.204"), "end is uncertain"),
            (rows(600, "To cite: Holm A, Lagoon Stud. doi:10.5555/lag.20", "11.204"), "end is uncertain"),
            (rows(30, f"doi:{OWN}") + rows(800, f"doi:{OTHER}"), "both appear"),
        ],
    )
    def test_a_doubtful_one_is_left_out_and_noted(self, lines: list[Line], reason: str) -> None:
        found = identified([*opening(), *lines])
        assert found.doi is None
        assert "doi" not in found.provenance
        assert any(reason in note for note in found.notes), found.notes

    def test_references_are_passed_over_in_silence(self) -> None:
        references = [row("References", 700, 10, bold=True), *rows(720, "Dam B. Ice. 1999.", f"DOI: {OTHER}")]
        found = identified([*opening(), *references], last=rows(790, f"doi:{OTHER}1"))
        assert (found.doi, found.year, found.notes) == (None, None, ())

    def test_the_end_of_the_previous_article(self) -> None:
        page = [*prose(40, 8), row(f"DOI: {OTHER}", 150, 8), row(TITLE, 220, 17), row("Ada M. Holm", 250, 12), *prose()]
        assert identified(page).doi is None

    def test_a_running_foot_on_later_pages(self) -> None:
        later = [*prose(), row(f"Lagoon Studies | {OWN}", 800, 8)]
        assert identified(opening(), later, later).doi == OWN

    def test_on_the_last_page_only_beside_its_own_citation(self) -> None:
        found = identified(opening(), last=rows(400, f"doi:{OWN}", f"Cite this article as: Holm: {TITLE}"))
        assert (found.doi, found.provenance["doi"]) == (OWN, "last-page")

    def test_the_metadata_alone(self) -> None:
        found = identified(opening(), subject=f"Lagoon Studies, 14 (2011) 204-215. doi:{OWN}")
        assert (found.doi, found.year, found.provenance["doi"]) == (OWN, 2011, "metadata")

    def test_a_chapter_and_a_book(self) -> None:
        book = "10.5555/978-3-16-148410-0"
        chapter = identified([*opening(), *rows(790, f"DOI {book}", f"DOI {book}_4")])
        assert (chapter.doi, chapter.doc_type) == (f"{book}_4", "chapter")
        whole = identified(
            opening()[:3], rows(400, "ISBN 978-3-16-148410-0", f"DOI {book}", "© Lagoon Press 2011"), count=300
        )
        assert (whole.doi, whole.year, whole.doc_type) == (book, 2011, "book")

    def test_a_cover_sheet_that_advertises_other_articles(self) -> None:
        cover = [
            *opening()[:2],
            row(f"To cite this article: Ada M. Holm 2011 Lagoon Stud. 14 204, {OWN}", 220),
            row("You may also like", 300, bold=True),
            row(f"Lagoon Stud. 19, 7 (2016); {OTHER}", 330),
            row("This content was downloaded on 03/02/2020 at 10:15", 780, 8),
        ]
        found = identified(cover, opening())
        assert (found.title, found.doi, found.year) == (TITLE, OWN, 2011)


class TestYear:
    @pytest.mark.parametrize(
        "lines",
        [
            rows(20, "Downloaded from example.org on March 9, 2017") + rows(800, "© 2011 Lagoon Society"),
            rows(30, "Lagoon Stud 2011;14:204-215")
            + rows(200, "Received 3 May 2009; published online 9 December 2010"),
            rows(30, "Lagoon Studies (2011), 14:1, 204-215 © Lagoon Society 2010"),
            rows(30, "ISSN 2049-1988") + rows(200, "Published: 5 August 2011"),
            rows(30, "Lagoon Studies 14 (2011) 1998-2012"),
            rows(200, "March 3, 2011") + rows(700, "2020 Mathematics Subject Classification. 76B70"),
            rows(200, "3. März 2011"),
            rows(700, "Proceedings of the Lagoon Conference", "Norrhavn, 2011"),
        ],
    )
    def test_the_year_of_publication(self, lines: list[Line]) -> None:
        found = identified([*opening(), *lines], creationdate="D:20180101")
        assert (found.year, found.provenance["year"]) == (2011, "first-page")

    @pytest.mark.parametrize(
        "lines",
        [
            rows(20, "Downloaded from example.org on March 9, 2017"),
            rows(800, "This content downloaded from an archive", "on Mon, 12 Jul 2021"),
            rows(540, "the survey that was published in 1987 found (Dam et al., 1999) that the", size=10),
            rows(790, "1. B. Dam, Lagoon Stud. 2, 7 (1999)."),
        ],
    )
    def test_other_years_and_the_file_date_are_not_taken(self, lines: list[Line]) -> None:
        assert identified([*opening(), *lines], creationdate="D:20180101").year is None

    def test_a_repository_cover_gives_the_year_of_the_work_and_not_of_its_deposit(self) -> None:
        citation = [row("To cite this version:", 300, 14), row(f"Ada Holm. {TITLE}. Norrhavn, 2006.", 340)]
        assert identified([*opening()[:2], *citation, row("Submitted on 2 Oct 2013", 500)]).year == 2006

    def test_a_page_number_is_not_a_year(self) -> None:
        assert identified([*opening(), row("1987", 800)], [*prose(), row("1988", 800)]).year is None

    def test_the_year_of_acceptance_is_a_guess(self) -> None:
        found = identified([*opening(), row("Received 3 May 2009; accepted 9 December 2010", 200, 8)])
        assert (found.year, found.provenance["year"]) == (2010, "guess")


@pytest.mark.parametrize(
    ("text", "arxiv", "year"),
    [
        ("arXiv:1103.0204v2 [physics.ao-ph] 9 Jan 2012", "1103.0204", 2012),
        ("arXiv:math.DS/0301204v1 7 Jan 2003", "math/0301204", 2003),
        ("the method follows arXiv:1103.0204 in all respects", None, None),
    ],
)
def test_arxiv_stamp(text: str, arxiv: str | None, year: int | None) -> None:
    found = identified([Line(text, 14, 230, 34, 600, 20 if arxiv else 10), *opening()])
    assert (found.title, found.arxiv, found.year) == (TITLE, arxiv, year)


class TestScan:
    def test_believable_metadata_is_used_and_noted(self) -> None:
        found = identified([], title=TITLE, author="Holm, Ada; Dam, Bo", creationdate="D:20180101")
        assert (found.title, found.authors, found.year) == (TITLE, ("Holm, Ada", "Dam, Bo"), None)
        assert len(found.notes) == 2

    def test_a_scanner_is_not_believed(self) -> None:
        found = identified([], title="Scanned Document", author="Per Operator")
        assert (found.title, found.authors) == ("file", ())
