"""Web of Science's own exports, tagged text and the tab-delimited table, to entries."""

import re
from typing import Any

from litgit.bibliography.entry import BibEntry, Bibliography
from litgit.bibliography.name_lists import one_name
from litgit.bibliography.people import Name
from litgit.bibliography.stated import (
    Stated,
    container_field,
    page_range,
    standard_numbers,
    take_date,
    take_doi,
    with_plain_text,
)
from litgit.bibliography.tagged import Syntax, read_tagged
from litgit.bibliography.values import normalised

_NAMES = frozenset(("AU", "AF", "BA", "BF", "BE", "CA", "GP"))
_LISTED = _NAMES | {"CR", "C1"}
_SYNTAX = Syntax(
    "Web of Science", re.compile(r"([A-Z][A-Z\d])(?: |$)(.*)"), "PT", "ER", _LISTED, frozenset(("FN", "VR", "EF"))
)
_PLAIN = {
    "title": "TI",
    "abstract": "AB",
    "series": "SE",
    "volume": "VL",
    "number": "IS",
    "publisher": "PU",
    "address": "PI",
    "language": "LA",
    "pmid": "PM",
}


def read_wos(text: str) -> Bibliography:
    return read_tagged(text, _SYNTAX, _entry)


def read_wos_table(text: str) -> Bibliography:
    """Its columns are the tags, and nothing in it is quoted unless a spreadsheet has saved it."""
    rows = [(number, line) for number, line in enumerate(text.replace("\ufeff", "").split("\n"), 1) if line.strip()]
    tags = rows[0][1].split()
    entries = [_row(tags, line.split("\t"), number) for number, line in rows if line.split() != tags]
    return Bibliography(_SYNTAX.name, entries)


def _row(tags: list[str], cells: list[str], line: int) -> BibEntry:
    if any(cell.strip() for cell in cells[len(tags) :]):
        return BibEntry(line=line, fault=f"has {len(cells)} cells, but the header has {len(tags)}")
    bare = [cell[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*+"', cell) else cell for cell in cells]
    pairs = zip(tags, bare, strict=False)
    entry = _entry(Stated((t, value) for t, cell in pairs for value in (cell.split(";") if t in _NAMES else [cell])))
    entry.line = line
    return entry


def _entry(stated: Stated) -> BibEntry:
    entry_type = _entry_type(stated)
    said: dict[str, Any] = {key: stated.take(tag) for key, tag in _PLAIN.items()}
    said |= {"entry_type": entry_type, container_field(entry_type): stated.take("SO")}
    if entry_type == "article":
        said["journal_short"] = stated.take("JI", "J9")
    people = _take_people(stated, "AF", "AU") or _take_people(stated, "BF", "BA")
    said["authors"] = people + [Name(group) for group in stated.take_all("CA")]
    said["editors"] = list(map(one_name, stated.take_all("BE")))
    # An article in early access has no year yet, only the date on which it appeared.
    said |= take_date(stated, year, "PD") if (year := stated.take("PY")) else take_date(stated, "", "EA", "PD")
    said |= standard_numbers(stated.take_all("SN", "EI", "BN"), entry_type)
    said["pages"] = page_range(stated.take("BP"), stated.take("EP"))
    said["doi"] = take_doi(stated, "DI")
    said["keywords"] = ";".join(stated.take_all("DE", "ID")).split(";")
    return BibEntry(fields=normalised(with_plain_text(said), "wos", stated.rest()))


def _take_people(stated: Stated, full_tag: str, short_tag: str) -> list[Name]:
    full, short = stated.take_all(full_tag), list(map(one_name, stated.take_all(short_tag)))
    if len(full) != len(short):
        return list(map(one_name, full)) or short
    # A full name may have the family name first and no comma, as in `Wang Yuhua`. The short one shows it.
    return [
        Name(known.family, name.removeprefix(f"{known.family} "))
        if known.given and "," not in name and name.startswith(f"{known.family} ")
        else one_name(name)
        for name, known in zip(full, short, strict=True)
    ]


def _entry_type(stated: Stated) -> str:
    medium, kinds = stated.take("PT"), " ".join(stated.peek("DT")).lower()
    if "preprint" in kinds or "thesis" in kinds:
        return "preprint" if "preprint" in kinds else "thesis"
    if "chapter" in kinds:
        return "incollection"
    if medium == "C" or (medium in ("B", "S") and "proceedings" in kinds):
        return "inproceedings"
    if medium in ("B", "S"):
        return "book" if kinds in ("book", "") else "incollection"
    return "patent" if medium == "P" else "article"
