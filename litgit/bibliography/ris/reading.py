"""RIS to entries, in the dialects of the common databases and reference managers."""

import re
from typing import Any

from litgit.bibliography.entry import BibEntry, Bibliography
from litgit.bibliography.name_lists import bare_family_names, names_remarking_a_guess, one_name, split_people
from litgit.bibliography.overflow import with_overflow
from litgit.bibliography.people import Name
from litgit.bibliography.ris.types import ENTRY_TYPES, ris_type
from litgit.bibliography.stated import (
    Stated,
    attached_path,
    container_field,
    entry_type_in,
    page_range,
    standard_numbers,
    take_date,
    take_doi,
    take_url,
    translated_title,
    with_plain_text,
)
from litgit.bibliography.tagged import Syntax, read_tagged
from litgit.bibliography.values import find_arxiv, normalised
from litgit.bibliography.work_types import kind_fields
from litgit.text.cleaning import clean_line

OVERFLOW_TAG, OVERFLOW_LABEL = "U5", "litgit "

# A wrapped line may start `UK - based`, so one space before the dash will do only in a file that is written so.
_STRICT = re.compile(r" {0,8}([A-Za-z][A-Za-z\d]{1,4}(?=  |\t)|ER(?= ?-\s*$))[ \t]{0,3}[-–—](.*)")
_LOOSE = re.compile(r" {0,8}([A-Z][A-Z\d])[ \t]{0,3}[-–—](?!\S)(.*)")
_LOOSE_TYPE = re.compile(r"^ {0,8}TY ?[-–—] ", re.MULTILINE)
_LISTED = frozenset(("AU", "A1", "KW", "UR", "L1"))
_PLAIN = {
    "abstract": ("AB", "N2"),
    "volume": ("VL", "VO"),
    "number": ("IS",),
    "edition": ("ET",),
    "publisher": ("PB", "PU"),
    "address": ("CY", "PP", "PI"),
    "language": ("LA",),
}
_DATABASE_NOTE = re.compile(
    r"<|(?:Times Cited|Cited By|Export Date|References|Copyright|Accession Number|Last updated|RAYYAN)\b", re.IGNORECASE
)
_BARE_DOI = re.compile(r"10\.\d{4,9}/\S+")
_PMID_IN_A_LIST = re.compile(r"\b(?:PUBMED|PMID):? ?([0-9]+)", re.IGNORECASE)
_RIS_DATE = re.compile(r"(\d{4})/(\d{0,2})/(\d{0,2})/?")


def read_ris(text: str) -> Bibliography:
    syntax = Syntax("RIS", _LOOSE if _LOOSE_TYPE.search(text) else _STRICT, "TY", "ER", _LISTED)
    return read_tagged(text, syntax, _entry)


def _entry(stated: Stated) -> BibEntry:
    entry = BibEntry(clean_line(stated.take("ID")) or None, files=_take_files(stated))
    overflow = next((value for value in stated.peek(OVERFLOW_TAG) if value.startswith(OVERFLOW_LABEL)), "")
    stated.drop(overflow, OVERFLOW_TAG)
    entry_type = _take_type(stated)
    said: dict[str, Any] = {"entry_type": entry_type, **_take_titles(stated, entry_type)}
    misused = _misused_tags(stated, entry_type)
    said |= {key: stated.take(*(tag for tag in tags if tag not in misused)) for key, tags in _PLAIN.items()}
    said["url"] = take_url(stated, "UR")
    said |= _take_people(stated, entry_type, entry.remarks) | _take_dates(stated) | _take_numbers(stated, entry_type)
    said["pages"] = "" if "SP" in misused else page_range(stated.take("SP"), stated.take("EP"))
    keywords = stated.take_all("KW")
    said["keywords"] = keywords[0].split(";") if len(keywords) == 1 else keywords
    if kind_fields(entry_type)["doc_type"] in ("thesis", "report", "manuscript"):
        said["genre"] = stated.take("M3")
    # A record's note is printed in bibliographies, which a database's counts and a reader's own notes should not be.
    if not stated.peek("DB") and not any(map(_DATABASE_NOTE.match, stated.peek("N1"))):
        said["note"] = "\n\n".join(stated.take_all("N1"))
    rest = {tag: clean_line(v) if isinstance(v, str) else list(map(clean_line, v)) for tag, v in stated.rest().items()}
    entry.fields = normalised(with_plain_text(said), "ris", rest)
    return with_overflow(entry, overflow.removeprefix(OVERFLOW_LABEL), "ris")


def _misused_tags(stated: Stated, entry_type: str) -> set[str]:
    """Those that mean something else in this record, and so stay among the other fields."""
    is_whole_work = kind_fields(entry_type)["doc_type"] in ("book", "thesis")
    means_something_else = {
        # EndNote's date of online publication, year of access, and number of pages.
        "ET": entry_type == "article",
        "VL": entry_type == "online" and re.fullmatch(r"(?:19|20)\d\d", "".join(stated.peek("VL"))),
        "SP": is_whole_work and not stated.peek("EP") and "".join(stated.peek("SP")).isdecimal(),
        # The address of an author.
        "CY": entry_type == "article" and "".join(stated.peek("AN")).startswith("rayyan-"),
    }
    return {tag for tag, is_misused in means_something_else.items() if is_misused}


def _take_type(stated: Stated) -> str:
    """A type that says more than the record's stays among the other fields."""
    written = next(iter(stated.peek("TY")), "")
    fallback = "article" if stated.peek("JO", "JF", "JA") else "misc"
    entry_type = ENTRY_TYPES.get(written.upper()) or entry_type_in(written) or fallback
    if any(genre.lower() == "preprint" for genre in stated.peek("M3")):
        entry_type = "preprint"
    if written.upper() == ris_type(kind_fields(entry_type)):
        stated.take("TY")
    return entry_type


def _take_titles(stated: Stated, entry_type: str) -> dict[str, str]:
    stands_alone = kind_fields(entry_type)["doc_type"] in ("book", "report")
    said = {"title": stated.take("TI", "T1", "CT") or (stated.take("BT") if stands_alone else "")}
    if stated.peek("DB"):
        said["title"] = translated_title(stated, said["title"], "TI")
    said["series"] = stated.take("T3", "T2") if stands_alone else stated.take("T3")
    if container_field(entry_type) == "booktitle":
        said["booktitle"] = stated.take("BT") if stands_alone else stated.take("T2", "BT")
        if entry_type == "inproceedings" and not said["booktitle"]:
            said["booktitle"] = stated.take("C3", "JF", "JO")
        # IEEE Xplore repeats the title of the proceedings as a journal's.
        stated.drop(said["booktitle"], "JF", "JO", "JA")
        said["journal"] = stated.take("JF", "JO")
    else:
        said["journal"] = stated.take("JF", "T2", "JO")
        said["booktitle"] = stated.take("BT")
    if said["journal"] or entry_type == "article":
        said["journal_short"] = stated.take("J2", "JA", "JO", "JI", "J1", "NL", "J9")
        said["journal"] = said["journal"] or said["journal_short"]
    return said


def _take_people(stated: Stated, entry_type: str, remarks: list[str]) -> dict[str, list[Name]]:
    # In a book, A2 is the editor of the series. Ovid fills an article's A2 with everyone whom it cites.
    editors = ["ED", "A3" if entry_type == "book" and stated.peek("A3") else "A2"]
    if any(value.count(",") > 3 for value in stated.peek("A2")):
        editors = ["ED"]
    # From a database, this only says that no author is named.
    if stated.peek("DB"):
        stated.drop("Anonymous", "AU", "A1")
    # Some exporters give each author under both tags.
    repeated = set(stated.peek("AU"))
    written = {
        "authors": stated.take_all("AU") + [name for name in stated.take_all("A1") if name not in repeated],
        "editors": stated.take_all(*editors),
        "translators": stated.take_all("A4") if entry_type not in ("inproceedings", "dataset") else [],
    }
    return {role: [name for line in lines for name in _names(role, line, remarks)] for role, lines in written.items()}


def _names(role: str, line: str, remarks: list[str]) -> list[Name]:
    """A line should hold one name."""
    is_list = ";" in line or line.count(",") > 2 or re.search(",.* (?:and|&) .*,", line[:500])
    if line.endswith(",") or not (is_list or bare_family_names(line)):
        return [one_name(line)]
    return names_remarking_a_guess(role, line, split_people(line), remarks)


def _take_dates(stated: Stated) -> dict[str, str]:
    said = take_date(stated, stated.take("PY", "Y1").removesuffix("undefined"), "DA", "Y1")
    # Y2 is the day of access, but a database may keep the day of its last update there.
    if stated.peek("Y2") and not stated.peek("DB"):
        written = stated.take("Y2")
        day = _RIS_DATE.match(written)
        said["accessed"] = "-".join(filter(None, day.groups())) if day else written
    return said


def _take_numbers(stated: Stated, entry_type: str) -> dict[str, str]:
    said = {"doi": take_doi(stated, "DO", "DOI", "DI", "M3")}
    # EBSCO has it under L3, which is meant for links to related records.
    if not said["doi"] and _BARE_DOI.fullmatch("".join(stated.peek("L3")[:1])):
        said["doi"] = stated.take("L3")
    if entry_type not in ("report", "patent", "standard") or stated.peek("IS"):
        said |= standard_numbers(stated.take_all("SN"), entry_type)
    elif number := stated.take("SN"):
        said["number"] = number
    pmid_tags = _pmid_tags(stated, entry_type)
    for tag, value in [(name, value) for name in ("C2", "AN", "C5") for value in stated.peek(name)]:
        is_pmid = value.isdecimal() and tag in pmid_tags
        is_arxiv = value.lower().startswith("arxiv:") and find_arxiv(value)
        key = "pmid" if is_pmid else "arxiv" if is_arxiv else "pmcid" if re.fullmatch(r"PMC\d+", value) else None
        if key and key not in said:
            said[key] = value
            stated.drop(value, tag)
    # Cochrane lists a trial's numbers in each database.
    if "pmid" not in said and (listed := _PMID_IN_A_LIST.search(" ".join(stated.peek("C3", "AN", "C2")))):
        said["pmid"] = listed[1]
    return said


def _pmid_tags(stated: Stated, entry_type: str) -> set[str]:
    """Those under which a bare number is PubMed's."""
    database = " ".join(stated.peek("DB", "DP")).lower()
    holds_pmid = {
        # In proceedings, EndNote has the year of publication here.
        "C2": entry_type == "article" or len("".join(stated.peek("C2"))) > 4,
        "AN": re.search("pubmed|nlm|medline", database) and not re.search("embase|pubmed central", database),
        "C5": re.search("embase|medline", database),
    }
    return {tag for tag, holds in holds_pmid.items() if holds}


def _take_files(stated: Stated) -> list[str]:
    links = stated.peek("L1") + [link for link in stated.peek("L2", "L4", "UR") if link.startswith(("file:", "files/"))]
    paths = {link: path for link in links if (path := attached_path(link))}
    for tag in ("L1", "L2", "L4", "UR"):
        stated.keep(tag, [link for link in stated.take_all(tag) if link not in paths])
    return list(paths.values())
