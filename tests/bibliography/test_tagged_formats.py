"""RIS, MEDLINE and Web of Science."""

import pytest

from litgit.bibliography.medline import read_medline
from litgit.bibliography.ris.reading import read_ris
from litgit.bibliography.wos import read_wos, read_wos_table


def ris(*lines, kind="JOUR"):
    (entry,) = read_ris("\n".join([f"TY  - {kind}", *lines, "ER  - "])).entries
    return entry


def has(entry, **fields):
    assert {key: entry.fields.get(key) for key in fields} == fields


def test_old_and_new_tags_read_alike():
    new = ris("TI  - Chalk", "AU  - Wyn, Petra", "PY  - 2006", "DA  - APR 1", "T2  - Waters", "AB  - Wet.")
    old = ris("T1  - Chalk", "A1  - Wyn,Petra", "Y1  - 2006/04/01/", "JF  - Waters", "N2  - Wet.")
    assert new.fields == old.fields
    has(new, authors=["Wyn, Petra"], date="2006-04-01", journal="Waters", abstract="Wet.", other=None)


def test_ovids_numbers_links_and_late_tags():
    record = "{0}.\nTY  - JOUR\nID  - r{0}\nT1  - Moss\nA2  - Ash, Birch, Elm, Fir, Oak\nER  -\nNL  - J Moss\n\n"
    link = "Link to the Ovid Full Text or citation: https://example.org/x\n\n"
    found = read_ris(record.format(1) + link + record.format(2) + link)
    assert ([(e.key, e.line, e.remarks) for e in found.entries], found.warnings) == (
        [("r1", 2, []), ("r2", 12, [])],
        [],
    )
    has(found.entries[0], journal_short="J Moss", editors=None, other={"ris": {"A2": "Ash, Birch, Elm, Fir, Oak"}})


def test_a_databases_notes_are_not_the_records_note():
    entry = ris("TI  - Moss", "SN  - 12345678 (ISSN)", "C2  - 314", "N1  - Export Date: today", "DB  - Scopus")
    has(entry, issn="12345678", pmid="314", note=None, other={"ris": {"DB": "Scopus", "N1": "Export Date: today"}})
    has(ris("TI  - Moss", "N1  - Reprinted"), note="Reprinted")


def test_wrapped_lines():
    entry = ris("TI  - Rain in", "UK - based  <i>Ulva</i>", "KW  - one", "two", "AB  - First", "", "second")
    has(entry, title="Rain in UK - based Ulva", keywords=["one", "two"], abstract="First second")


@pytest.mark.parametrize("form", ["{} - {}", "  {}  - {}", "{}\t- {}"])
def test_other_spacing(form):
    text = "\n".join(form.format(*pair) for pair in [("TY", "BOOK"), ("TI", "Moss"), ("ER", "")])
    has(read_ris(text).entries[0], title="Moss", entry_type="book")


def test_missing_ends_and_types_lose_no_record():
    text = "TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - B\nER  -\nTI  - C\nER  -\nID  - d\nTY  - GEN\nTI  - D\n\nTI  - E\n"
    entries = read_ris(text).entries
    assert [(entry.fields["title"], entry.line) for entry in entries] == [*zip("ABCDE", (1, 3, 6, 8, 12), strict=True)]
    assert [len(entry.remarks) for entry in entries] == [1, 0, 1, 1, 2]
    assert "cut short" in entries[-1].remarks[-1]


def test_an_empty_record_and_stray_text_are_named():
    found = read_ris("TY  - JOUR\nER  -\nhello\nTY  - JOUR\nTI  - B\nER  -\n")
    assert [entry.fault for entry in found.entries] == ["is empty", None]
    assert "line 3" in found.warnings[0]


def test_a_chapter_with_people_and_files():
    entry = ris(
        *("TI  - Walls", "T2  - Crafts", "T3  - Uplands", "AU  - Stone Guild,", "AU  - Roe, Al, Jr.", "AU  - et al."),
        *("A2  - Fen, Hugo", "SN  - 978-0-00-000000-2", "L1  - file:///C:/My%20Files/a.pdf"),
        *("L1  - internal-pdf://12/b.pdf", "L1  - https://example.org/c.pdf"),
        kind="CHAP",
    )
    has(entry, booktitle="Crafts", series="Uplands", editors=["Fen, Hugo"], isbn="978-0-00-000000-2")
    has(entry, authors=["{Stone Guild}", "Roe, Jr., Al"], more_authors=True)
    assert entry.files == ["C:/My Files/a.pdf", "12/b.pdf"]
    has(entry, other={"ris": {"L1": "https://example.org/c.pdf"}})


MEDLINE = """
PMID- 101
IS  - 1234-5678 (Print)
DP  - 2018 Jul-Aug
TI  - [Moss on north
      walls].
LID - S1 [pii]
LID - 10.5555/Moss [doi]
FAU - Adams, Hal P Jr
AU  - Adams HP Jr
CN  - Moss Study Group
TA  - J Moss
MH  - *Bryophyta/growth

PMID- 102
DP  - 2001 Mar 4
BTI - Lichens
TI  - [3H]thymidine uptake in [sic]
AU  - de Roe AB
FED - Fen, Hugo
PMID- 103
BTI - Ferns
"""


def test_medline():
    article, chapter, book = read_medline(MEDLINE).entries
    has(article, title="Moss on north walls", authors=["Adams, Jr, Hal P", "{Moss Study Group}"], doi="10.5555/moss")
    has(article, year=2018, date_text=None, pmid="101", issn="1234-5678", keywords=["Bryophyta/growth"])
    has(article, other={"medline": {"DP": "2018 Jul-Aug", "LID": "S1 [pii]", "TI": "[Moss on north walls]."}})
    has(chapter, title="[3H]thymidine uptake in [sic]", booktitle="Lichens", authors=["de Roe, AB"], date="2001-03-04")
    has(book, title="Ferns", entry_type="book")
    assert [article.line, chapter.line, book.line] == [2, 15, 21]


def test_web_of_science_as_text_and_as_a_table():
    tagged = (
        "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Roe, A\n   Fen, H\nAF Roe, Alice\n   Fen, Hugo\n"
        'TI "Wet" moss on\n   walls\nSO MOSS\nID DAMP; SHADE\nPD SEP\nPY 2018\nBP 3\nEP 9\nUT WOS:1\nER\n\nEF\n'
    )
    table = (
        "PT\tAU\tAF\tTI\tSO\tID\tPD\tPY\tBP\tEP\tUT\n"
        'J\tRoe, A; Fen, H\tRoe, Alice; Fen, Hugo\t"Wet" moss on walls\tMOSS\tDAMP; SHADE\tSEP\t2018\t3\t9\tWOS:1\t\n'
    )
    (one,), (other,) = read_wos(tagged).entries, read_wos_table(table).entries
    assert (one.fields, one.key, other.key, one.line, other.line) == (other.fields, None, None, 3, 2)
    has(one, title='"Wet" moss on walls', authors=["Roe, Alice", "Fen, Hugo"], date="2018-09", pages="3-9")
    has(one, keywords=["DAMP", "SHADE"], other={"wos": {"UT": "WOS:1"}})
