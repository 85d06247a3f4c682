import pytest

from litgit.bibliography.name_lists import split_people
from litgit.bibliography.people import written_name
from litgit.bibliography.tables.reading import read_table

CLEAN = 'ID,Title,Authors,Year\na,"Moss, wet","Roe, A.",2019\nb,Ferns,"Fen, H.",2020\n'


def summary(text):
    return [(entry.key, entry.fields, entry.fault, entry.remarks) for entry in read_table(text).entries]


@pytest.mark.parametrize(
    "text",
    [
        "id;TITLE;author;Publication_Year\na;Moss, wet;Roe, A.;2019.0\nb;Ferns;Fen, H.;2020",
        "ID\tTitle\tAuthors\tYear\na\tMoss, wet\tRoe, A.\t2019\nb\tFerns\tFen, H.\t2020\n",
        f"sep=,\n{CLEAN}",
        f"Title search, May\n,,,\n\n{CLEAN}\n,,,\n",
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(',"', ', "'),
        CLEAN.replace("\nb", "\nID,Title,Authors,Year\nb"),
    ],
)
def test_tables_as_people_save_them(text):
    assert summary(text) == summary(CLEAN)
    assert summary(text)[0][1]["authors"] == ["Roe, A."]


@pytest.mark.parametrize("later", ["c,Oaks,2021", 'c,"Oaks",2021', '"c","Oaks","2021"', 'c,"Oaks,2021'])
def test_an_unclosed_quote_stays_in_its_row(later):
    entries = read_table(f'ID,Title,Year\na,"Moss,2019\nb,Ferns,2020\n{later}\n').entries
    assert [(entry.key, entry.fields["title"], entry.line) for entry in entries] == [
        *(("a", "Moss", 2), ("b", "Ferns", 3), ("c", "Oaks", 4))
    ]
    assert "quotation mark" in entries[0].remarks[0]


@pytest.mark.parametrize(
    ("cell", "title"),
    [('"The "wet" moss"', 'The "wet" moss'), ('"Wet" moss', '"Wet" moss'), ('A 5" pot', 'A 5" pot'), ('"A\nB"', "A B")],
)
def test_quotes_within_a_cell(cell, title):
    (entry,) = read_table(f'ID,Title,Authors\na,{cell},"Roe, A."\n').entries
    assert (entry.fields["title"], entry.fields["authors"]) == (title, ["Roe, A."])


def test_ragged_rows_and_huge_cells():
    text = f"ID,Title,Year,Abstract\na,Moss\nb,Moss, wet,2019,Text\nc,Oaks,2001,{'x' * 200_000},more\nTotal: 3,,,\n"
    short, shifted, long, total = read_table(text).entries
    assert (short.fields["title"], short.fault) == ("Moss", None)
    assert shifted.fault.startswith("has 5 cells where the header has 4")
    assert (len(long.fields["abstract"]), long.fields["other"]) == (200_000, {"csv": {"column 5": "more"}})
    assert total.fault == "has no title, author or DOI"


@pytest.mark.parametrize(
    "text",
    [
        "Authors,Author full names,Title,Year,Source title,Page start,Page end,DOI,Document Type,Source\n"
        'Roe A.; Fen H.,"Roe, A (1234567); Fen, H (7654321)",Moss,2019,Walls,3,9,10.5555/M,Article,Scopus',
        'PMID,Title,Authors,First Author,Journal/Book,Publication Year,Pages,DOI\n1,Moss,"Roe A, Fen H.",Roe A,Walls,'
        "2019,3-9,10.5555/m",
        "Document Title,Authors,Publication Title,Publication Year,Start Page,End Page,DOI\n"
        "Moss,A Roe; H Fen,Walls,2019,3,9,https://doi.org/10.5555/m",
        'Cites,Authors,Title,Year,Source,DOI,StartPage,EndPage\n4,"A Roe, H Fen",Moss,2019,Walls,10.5555/m,3,9',
        'ENTRYTYPE,author,title,journal,year,pages,doi,volume\narticle,"Roe, A and Fen, H",Moss,Walls,2019,3--9,'
        "10.5555/m,NA",
    ],
)
def test_the_columns_of_databases(text):
    (entry,) = read_table(text).entries
    entry.fields.pop("other", None), entry.fields.pop("pmid", None)
    assert entry.fields == {
        "title": "Moss",
        "authors": ["Roe, A", "Fen, H"],
        "year": 2019,
        "journal": "Walls",
        "pages": "3-9",
        "doi": "10.5555/m",
        "doc_type": "paper",
        "entry_type": "article",
    }


def test_zoteros_table():
    (entry,) = read_table(
        "Key,Item Type,Title,Publication Title,Extra,File Attachments,Manual Tags\n"
        "ABCD2345,bookSection,Walls,Crafts,Citation Key: roe01,C:\\Zotero\\a.pdf; /home/b.pdf,dry; stone\n"
    ).entries
    assert (entry.key, entry.files) == ("roe01", ["C:\\Zotero\\a.pdf", "/home/b.pdf"])
    assert [entry.fields[key] for key in ("zotero_key", "booktitle", "keywords")] == [
        *("ABCD2345", "Crafts", ["dry", "stone"])
    ]


def test_pages_that_a_spreadsheet_made_a_date_of():
    assert "spreadsheet" in read_table("Title,Pages\nMoss,12-Mar\n").entries[0].remarks[0]


@pytest.mark.parametrize(
    ("text", "names", "is_guess"),
    [
        ("Roe, A. and Fen, H.", "Roe, A.|Fen, H.", False),
        ("Roe, A., Fen, H., & Wu, B. C.", "Roe, A.|Fen, H.|Wu, B. C.", False),
        ("Roe ABC, Fen HJ.", "Roe, ABC|Fen, HJ", False),
        ("Roe A., de Fen H.", "Roe, A.|de Fen, H.", False),
        ("WU X, LI Y", "WU, X|LI, Y", False),
        ("Roe, Al P., Jr. and Fen, H", "Roe, Jr., Al P.|Fen, H", False),
        ("Ann Lee, Bo Wu, Cy Dee", "Lee, Ann|Wu, Bo|Dee, Cy", False),
        ("Ann Lee, Bo Wu", "Lee, Ann|Wu, Bo", True),
        ("Lee, Ann, Wu, Bo", "Lee, Ann|Wu, Bo", True),
        ("García Ruiz, Ana María", "García Ruiz, Ana María", False),
        ("Roe A, Fen H; Moss Study Group", "Roe, A|Fen, H|{Moss Study Group}", False),
        ("Food and Drink Agency", "{Food and Drink Agency}", False),
        ("Ministry of Roads, Rivers, and Walls", "{Ministry of Roads, Rivers, and Walls}", False),
        ("{Stone and Sons} and Roe, A, et al.", "{Stone and Sons}|Roe, A|{et al.}", False),
    ],
)
def test_lists_of_authors(text, names, is_guess):
    people = split_people(text)
    assert ("|".join(map(written_name, people.names)), people.is_guess) == (names, is_guess)


def test_other_rows_settle_an_ambiguous_list():
    table = 'Title,Authors\nMoss,"Soto Vidal, Nuria Pia"\n'
    assert "semicolons" in read_table(table).entries[0].remarks[0]
    settled = read_table(table + 'Ferns,"Roe, A; Fen, H"\n').entries[0]
    assert (len(settled.fields["authors"]), settled.remarks) == (1, [])


@pytest.mark.parametrize(
    ("cell", "date"), [("14/03/2019", "2019-03-14"), ("3/14/2019", "2019-03-14"), ("3/4/2019", None)]
)
def test_a_date_with_slashes_is_read_only_if_it_is_plain(cell, date):
    fields = read_table(f"Title,Date\nMoss,{cell}\n").entries[0].fields
    assert (fields["year"], fields.get("date")) == (2019, date)
