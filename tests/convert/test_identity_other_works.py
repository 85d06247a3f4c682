"""A work's own DOI, year, title and authors, among those of other things."""

import pytest
from structured_files import PROSE, docx, paragraph, read
from test_identity_pages import OTHER, OWN, TITLE, identified, prose, row, rows

from litgit.convert.document import Document
from litgit.convert.identity import identify

CITED = "Berg J. Tidal lag in deep basins. J Lagoon Res. 1999;12:1-9."
LABELS = ["Original article:", "Article reviewed:", "Retracted article:", "Translated from", "In reply to:"]
ABOUT_ANOTHER = ["Comment on “Tidal lag”", "Correction to: Tidal lag", "Review of Tidal Lag", "Tidal lag: a reply"]


def page(*lines, title=TITLE):
    return [row(title, 100, 17, bold=True), row("Ada M. Holm and Bo Lindqvist", 130, 12), *lines, *prose()]


def is_left_out(found):
    return found.doi is None and any(OTHER in note for note in found.notes)


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("pitch", [12, 22])
@pytest.mark.parametrize("apart", [False, True])
def test_a_label_gives_the_doi_and_the_year_to_another_work(label, pitch, apart):
    texts = [*([label, CITED] if apart else [f"{label} {CITED}"]), f"DOI: {OTHER}"]
    found = identified(page(*(row(text, 170 + pitch * at) for at, text in enumerate(texts))))
    assert is_left_out(found)
    assert found.year is None


def test_the_works_own_doi_and_year_stand_beside_the_others():
    foot = row(f"Lagoon Studies 14 (2011) 204-215. doi:{OWN}", 800, 8)
    found = identified(page(*rows(170, f"Original article: {CITED}", f"DOI: {OTHER}"), foot, title=ABOUT_ANOTHER[0]))
    assert (found.doi, found.year) == (OWN, 2011)


def test_a_repositorys_cover_sheet_cites_the_work_itself():
    citation = rows(170, "Originally published at:", "Lagoon Studies 14 (2011) 204-215.", f"DOI: {OWN}")
    found = identified([*page()[:2], *citation, row("Downloaded from the Norrhavn repository", 700)], page())
    assert (found.doi, found.year) == (OWN, 2011)


def test_a_journals_section_is_no_label():
    assert identified([row("Original Article", 70), *page(row(f"DOI: {OWN}", 170))]).doi == OWN


@pytest.mark.parametrize("title", ABOUT_ANOTHER)
def test_a_work_about_another_needs_strong_evidence(title):
    assert is_left_out(identified(page(row(f"DOI: {OTHER}", 170), title=title)))
    assert identified(page(*rows(170, "Received 3 May 2011", f"DOI: {OWN}"), title=title)).doi == OWN
    assert identified(page(title=title), doi=OWN).doi == OWN


def test_a_correction_that_repeats_its_title_cites_the_original():
    title = "Correction to: Tidal lag in deep basins"
    assert is_left_out(identified(page(*rows(170, title, f"J Lagoon Res 12, 1-9. doi:{OTHER}"), title=title)))


@pytest.fixture(params=["html", "docx", "markdown"])
def unpaginated(request, tmp_path):
    def identified(title, *texts):
        path, texts = tmp_path / "work", [*texts, f"{PROSE} {PROSE}"]
        if request.param == "markdown":
            return identify(Document("markdown", "\n\n".join([f"# {title}", *texts]), "test"), "work")
        if request.param == "html":
            path.write_text(f"<h1>{title}</h1><p>{'<p>'.join(texts)}", encoding="utf-8")
        else:
            docx(path, paragraph(title, "Title") + "".join(map(paragraph, texts)))
        return identify(read(request.param, path), "work")

    return identified


@pytest.mark.parametrize("label", LABELS)
def test_a_label_in_a_work_without_pages(unpaginated, label):
    found = unpaginated(TITLE, label, "Berg J, Lagoons vol. 12 (1999)", f"DOI: {OTHER}")
    assert is_left_out(found)
    assert found.year is None


def test_a_bare_doi_in_a_work_without_pages(unpaginated):
    assert unpaginated(TITLE, "Ada M. Holm", f"DOI: {OWN}").doi == OWN
    assert is_left_out(unpaginated(ABOUT_ANOTHER[0], "Ada M. Holm", f"DOI: {OTHER}"))


@pytest.mark.parametrize("in_cells", [False, True])
def test_a_table_that_reaches_the_foot_gives_no_year(in_cells):
    table = [
        row(text, 600 + 20 * at, left=60 + 80 * column)
        for at in range(10)
        for column, text in enumerate([str(1870 + at), "18", "29"] if in_cells else [f"{1870 + at} 18 29"])
    ]
    assert identified(page(*table)).year is None


@pytest.mark.parametrize(
    "text", ["Data collected: 2009", "Data collected in March 2009", "Collection date: 3 May 2009", "Cruise: May 2009"]
)
def test_the_year_of_something_else_is_at_most_a_guess(text):
    found = identified(page(row(text, 170)))
    assert found.year is None or found.provenance["year"] == "guess"


def title_page(*names):
    subtitle = rows(200, "KRÁTKÝ POPIS", "NEJVĚTŠÍCH JEZER A", "V HORÁCH SEVERNÍCH", size=12)
    return [row("KNIHA O SLANÝCH JEZERECH", 150, 26), *subtitle, *rows(300, *names, size=12)]


def test_a_subtitle_in_capitals_is_no_author():
    assert identified(title_page()).authors == ()


@pytest.mark.parametrize("names", ["JAN NOVÁK A PETR SVOBODA", "Jan Novák a Petr Svoboda", "Jan Novák i Petr Svoboda"])
def test_a_one_letter_and_parts_two_names(names):
    assert identified(title_page(names)).authors == ("Novák, Jan", "Svoboda, Petr")


def test_names_that_ocr_fused_are_parted_where_another_page_has_them():
    found = identified(title_page("JAN NOVÁKA PETR SVOBODA"), rows(300, "JAN NOVÁK", "PETR SVOBODA"))
    assert found.authors == ("Novák, Jan", "Svoboda, Petr")
    assert identified(title_page("JAN NOVÁKA PETR SVOBODA")).provenance["authors"] == "guess"


@pytest.mark.parametrize("byline", [("by", "Ada M. Holm"), ("by Ada M. Holm",)])
def test_a_memo_typed_in_one_size(byline):
    head = rows(100, "Norrhavn Computation Center", "Memo 7--Salt Wedges under Ice", *byline, size=10)
    found = identified([*head, *prose(200)])
    assert (found.title, found.authors) == ("Salt Wedges under Ice", ("Holm, Ada M.",))
