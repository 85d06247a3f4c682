"""What databases and spreadsheets put where a name, a page, a date or an identifier should be."""

import pytest

from litgit.bibliography.bibtex.reading import read_bibtex
from litgit.bibliography.entry import BibliographyError
from litgit.bibliography.medline import read_medline
from litgit.bibliography.ris.reading import read_ris
from litgit.bibliography.ris.writing import write_ris
from litgit.bibliography.tables.reading import read_table
from litgit.bibliography.tables.writing import write_csv
from litgit.bibliography.wos import read_wos


def ris(lines, kind="JOUR"):
    tagged = "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines.split("|"))
    return read_ris(f"TY  - {kind}\n{tagged}ER  - \n").entries[0]


def row(cells):
    quoted = [",".join(f'"{cell}"' for cell in line) for line in (["Title", *cells], ["Moss", *cells.values()])]
    return read_table("\n".join(quoted)).entries[0]


def in_every_format(author="Roe, A", pages="1"):
    return [
        ris(f"TI Moss|AU {author}|SP {pages}"),
        row({"Authors": author, "Pages": pages}),
        *read_bibtex(f"@article{{a, title={{Moss}}, author={{{author}}}, pages={{{pages}}}}}", 200).entries,
        *read_medline(f"PMID- 1\nTI  - Moss\nAU  - {author}\nPG  - {pages}\n").entries,
        *read_wos(f"PT J\nAU {author}\nTI Moss\nBP {pages}\nER\n").entries,
    ]


def shown(entry, wanted):
    return {key: entry.fields.get(key) for key in wanted}


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("Tsai M-L", ["Tsai, M-L"]),
        ("de Roe J.-É.", ["de Roe, J.-É."]),
        ("M-L Tsai", ["Tsai, M-L"]),
        ("J. -P. Roux", ["Roux, J.-P."]),
        ("AL-LI, Omar", ["AL-LI, Omar"]),
        ("O, Yuna", ["O, Yuna"]),
        ("Lan Zhou 0012", ["Zhou, Lan"]),
        ("Jan van Roe 0002", ["van Roe, Jan"]),
        ("Zhou 0012, Lan", ["Zhou, Lan"]),
        ("Zhou, Lan 0012", ["Zhou, Lan"]),
        ("[No authors listed]", None),
        ("[No author name available]", None),
        ("No authorship indicated", None),
        ("[Anonymous]", None),
        ("[Anon.]", None),
        ("Anonymous", ["Anonymous"]),
    ],
)
def test_a_name_reads_alike_in_every_format(written, authors):
    assert [entry.fields.get("authors") for entry in in_every_format(author=written)] == [authors] * 5


@pytest.mark.parametrize(
    ("written", "pages"),
    [("31-n/a", "31"), ("88-+", "88"), ("n/a-n/a", None), ("N.PAG", None), ("88+", "88+"), ("S3–S9", "S3-S9")],
)
def test_what_stands_for_no_page(written, pages):
    assert [entry.fields.get("pages") for entry in in_every_format(pages=written)] == [pages] * 5


@pytest.mark.parametrize(
    ("written", "authors", "is_guess"),
    [
        ("Roe, Fen & Wu", ["Roe", "Fen", "Wu"], True),
        ("Roe, van Fen, Ash, Elm, and Wu", ["Roe", "{van Fen}", "Ash", "Elm", "Wu"], True),
        ("Roe, A. & Fen, H.", ["Roe, A.", "Fen, H."], False),
        ("Roe A\x00; Fen H", ["Roe, A", "Fen, H"], False),
        ("Roe Jr., A.", ["Roe, Jr., A."], False),
    ],
)
def test_several_people_in_one_value(written, authors, is_guess):
    for entry in (row({"Authors": written}), ris(f"AU {written}")):
        assert (entry.fields["authors"], len(entry.remarks)) == (authors, is_guess)


@pytest.mark.parametrize(
    ("kind", "lines", "fields"),
    [
        ("JOUR", "L2 http://dx.doi.org/10.5555/Moss", {"doi": "10.5555/moss"}),
        ("JOUR", "UR https://example.org/a|UR https://doi-org.lib.example/10.5555/m?via=x", {"doi": "10.5555/m"}),
        ("JOUR", "L3 10.5555/moss", {"doi": "10.5555/moss"}),
        ("JOUR", "DO 10.5555/own|L2 https://doi.org/10.5555/other", {"doi": "10.5555/own"}),
        ("JOUR", "L2 https://doi.org/10.5555/a|L3 https://doi.org/10.5555/b", {"doi": None}),
        ("JOUR", "UR https://example.org/doi/10.5555/trial/full|N1 https://doi.org/10.5555/cited", {"doi": None}),
        ("JOUR", "DB Embase|DB Medline|C5 4455667|AN 2009988776", {"pmid": "4455667"}),
        ("JOUR", "C3 EMBASE 600100,PUBMED 4455667", {"pmid": "4455667"}),
        ("JOUR", "C5 4455667", {"pmid": None}),
        ("CONF", "C2 2014", {"pmid": None}),
        ("JOUR", "UR https://example.org/a http://example.org/b", {"url": "https://example.org/a"}),
        ("JOUR", "DB Shore Abstracts|AU Anonymous|VL n/a", {"authors": None, "volume": None}),
        ("JOUR", "AU Roe, Al, 1811-1890", {"authors": ["Roe, Al"]}),
        ("JOUR", "DB Scopus|TI Moss; [Moos]", {"title": "Moss"}),
        (
            "JOUR",
            'AN rayyan-7|N1 RAYYAN-INCLUSION: {"Al"=>"Maybe"}|CY A. Roe, Moss Lab|SN ["1234-5678", "2345-678X"]',
            {"note": None, "address": None, "issn": "1234-5678, 2345-678X"},
        ),
        ("CONF", "T2 Moss 19|JO Moss 19|JA Moss 19|VO 2", {"booktitle": "Moss 19", "journal": None, "volume": "2"}),
        ("THES", "SP 188", {"pages": None, "other": {"ris": {"SP": "188"}}}),
        ("ELEC", "VL 2021", {"volume": None}),
    ],
)
def test_dialects_of_ris(kind, lines, fields):
    entry = ris(lines, kind)
    assert shown(entry, fields) == fields
    assert read_ris(write_ris([entry]).text).entries[0].fields == entry.fields


def test_a_link_in_bibtex_gives_the_doi():
    text = r"@misc{a, title={A}, ee={https://doi.org/10.5555/a\_1}} @misc{b, data_url={https://doi.org/10.5555/d}}"
    assert [entry.fields.get("doi") for entry in read_bibtex(text, 200).entries] == ["10.5555/a_1", None]


def test_web_of_sciences_short_name_shows_the_family_name():
    (entry,) = read_wos("PT J\nAU Tsai, ML\n   Roe, A\nAF Tsai Meiling\n   Roe, Al\nBP 7\nEP +\nER\n").entries
    assert (entry.fields["authors"], entry.fields["pages"]) == (["Tsai, Meiling", "Roe, Al"], "7")


PUBMED = {"PMID": "1", "Journal/Book": "J Moss", "Publication Year": "2018"}


@pytest.mark.parametrize(
    ("cells", "fields"),
    [
        (
            PUBMED
            | {"Citation": "J Moss. 2018 Mar 4;12(3 Pt 1):e5-9. doi: 10.5555/x.", "Authors": "Roe A; Moss Group."},
            {"date": "2018-03-04", "volume": "12", "number": "3 Pt 1", "pages": "e5-9"}
            | {"authors": ["Roe, A", "{Moss Group}"]},
        ),
        (PUBMED | {"Citation": "J Moss. 2018 Jul-Aug;12:7."}, {"year": 2018, "date_text": None, "pages": "7"}),
        (PUBMED | {"Citation": "J Moss. 2018 May 2. doi: 10.5555/x. Online ahead of print."}, {"volume": None}),
        (
            {"PubMed ID": "PUBMED 4455667", "Source": "Walls", "Publication Type": "Journal article; Conference"},
            {"pmid": "4455667", "journal": "Walls"},
        ),
        (
            {"Medline PMID": "44", "Date of Publication": "2 Jun 2021", "ISSN": "1234-5678 (electronic),2345-678X"}
            | {"Full Text Link": "http://dx.doi.org/10.5555/m"},
            {"pmid": "44", "date": "2021-06-02", "issn": "1234-5678, 2345-678X", "doi": "10.5555/m"},
        ),
        (
            {"Source title/Anthology title": "Moss 19", "Pagination": "3-9", "Publication Type": "Proceeding"},
            {"booktitle": "Moss 19", "pages": "3-9"},
        ),
        (
            {"Item DOI": "10.5555/m", "Authors": "Bo WuAnn McRoeIva RoićÉva DeFen"},
            {"authors": ["Wu, Bo", "McRoe, Ann", "Roić, Iva", "DeFen, Éva"]},
        ),
        (
            {"Key": "ABCD2345", "Item Type": "report", "Date Added": "2020-01-01", "Author": "Roe, Al; Quiet Rivers"},
            {"authors": ["Roe, Al", "{Quiet Rivers}"]},
        ),
        (
            {"key": "r1", "location": "A. Roe, Moss Lab", "pubmed_id": "", "pmc_id": ""}
            | {"url": "https://example.org/a     U2  - L7"},
            {"address": None, "url": "https://example.org/a"},
        ),
        ({"Year": "2017", "Date": "Sep-17"}, {"date": "2017-09"}),
    ],
)
def test_the_tables_of_databases(cells, fields):
    entry = row(cells)
    assert shown(entry, fields) == fields
    assert read_table(write_csv([entry]).text).entries[0].fields.items() <= entry.fields.items()


@pytest.mark.parametrize(
    ("cells", "fields"),
    [
        ({"Date": "42370"}, {"year": 2016, "date": "2016-01-01"}),
        ({"Year": "42401.0"}, {"year": 2016, "date": "2016-02-01"}),
        ({"Year": "2016", "Access Date": "42371,5"}, {"accessed": "2016-01-02"}),
        ({"Year": "1905-07-08"}, {}),
        ({"ISBN": "9.78E+12"}, {"isbn": None, "other": {"csv": {"isbn": "9.78E+12"}}}),
    ],
)
def test_what_a_spreadsheet_did_is_named(cells, fields):
    entry = row(cells)
    assert shown(entry, fields) == fields
    assert ["spreadsheet" in remark for remark in entry.remarks] == [True]


def test_a_table_with_a_row_for_each_field_is_refused():
    with pytest.raises(BibliographyError, match="a row for each field"):
        read_table('"TITLE","Moss"\n"AUTHOR NAMES","Roe A.","Fen H."\n"SOURCE","Walls"\n"VOLUME","3"\n')
