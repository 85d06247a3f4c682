"""PubMed's MEDLINE format, also saved as `.nbib`, to entries."""

import re
from typing import Any

from litgit.bibliography.entry import BibEntry, Bibliography
from litgit.bibliography.name_lists import one_name, one_person
from litgit.bibliography.people import Name
from litgit.bibliography.stated import Stated, standard_numbers, take_date, translated_title, with_plain_text
from litgit.bibliography.tagged import Syntax, read_tagged
from litgit.bibliography.values import normalised

_SYNTAX = Syntax("MEDLINE", re.compile(r"([A-Z][A-Z\d]{1,3}) {0,2}[-–—](?!\S)(.*)"), "PMID", None)
_PLAIN = {
    "pmid": ("PMID",),
    "pmcid": ("PMC",),
    "journal_short": ("TA",),
    "volume": ("VI",),
    "number": ("IP",),
    "pages": ("PG",),
    "abstract": ("AB",),
    "language": ("LA",),
    "publisher": ("PB",),
    "edition": ("EN",),
    "series": ("CTI",),
}
_PREPRINT_OR_THESIS = {"Preprint": "preprint", "Academic Dissertation": "thesis"}


def read_medline(text: str) -> Bibliography:
    return read_tagged(text, _SYNTAX, _entry)


def _entry(stated: Stated) -> BibEntry:
    said: dict[str, Any] = {key: stated.take(*tags) for key, tags in _PLAIN.items()}
    said |= _take_titles(stated) | _take_people(stated)
    said["journal"] = stated.take("JT") or said["journal_short"]
    if said["entry_type"] in ("book", "incollection"):
        # For a journal, this is its country.
        said["address"] = stated.take("PL")
    year = re.search(r"\d{4}", "".join(stated.peek("DP")))
    said |= take_date(stated, year[0] if year else "", "DP")
    said |= standard_numbers(stated.take_all("IS", "ISSN", "ISBN"), said["entry_type"])
    said["doi"] = _take_doi(stated)
    said["keywords"] = [word.replace("*", "") for word in stated.take_all("OT", "MH")]
    return BibEntry(fields=normalised(with_plain_text(said), "medline", stated.rest()))


def _take_titles(stated: Stated) -> dict[str, str]:
    title, book = translated_title(stated, stated.take("TI"), "TI"), stated.take("BTI")
    if book and title:
        return {"title": title, "booktitle": book, "entry_type": "incollection"}
    if book:
        return {"title": book, "entry_type": "book"}
    kinds = [_PREPRINT_OR_THESIS[kind] for kind in stated.peek("PT") if kind in _PREPRINT_OR_THESIS]
    return {"title": title or stated.take("TT"), "entry_type": kinds[0] if kinds else "article"}


def _take_people(stated: Stated) -> dict[str, list[Name]]:
    people = {}
    for role, full_tag, short_tag in (("authors", "FAU", "AU"), ("editors", "FED", "ED")):
        full, short = stated.take_all(full_tag), stated.take_all(short_tag)
        people[role] = list(map(one_person, full)) if len(full) >= len(short) else list(map(one_name, short))
    people["authors"] += [Name(group.rstrip(".")) for group in stated.take_all("CN")]
    return people


def _take_doi(stated: Stated) -> str:
    written = next((value for value in stated.peek("LID", "AID") if value.endswith("[doi]")), "")
    stated.drop(written, "LID", "AID")
    return written.removesuffix("[doi]")
