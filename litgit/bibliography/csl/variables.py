"""CSL's types and variables, as version 1.0.2 of its schema lists them."""

from collections.abc import Mapping
from typing import Any

from litgit.bibliography.stated import type_named_in
from litgit.bibliography.work_types import by_member

# The first of each is the one that is written.
_CSL_TYPES = {
    "article": "article-journal article-magazine article-newspaper",
    "review": "review review-book",
    "inproceedings": "paper-conference",
    "preprint": "article",
    "book": "book classic",
    "periodical": "periodical",
    "booklet": "pamphlet",
    "incollection": "chapter",
    "inreference": "entry-encyclopedia entry-dictionary entry",
    "thesis": "thesis",
    "report": "report",
    "standard": "standard",
    "unpublished": "manuscript",
    "letter": "personal_communication",
    "online": "webpage post post-weblog",
    "dataset": "dataset",
    "software": "software",
    "patent": "patent",
    "misc": "document bill broadcast collection event figure graphic hearing interview legal_case legislation map "
    "motion_picture musical_score performance regulation song speech treaty",
}
ENTRY_TYPES = by_member(_CSL_TYPES)

# The record's fields that have a variable of their own. The first is the one that is written.
PLAIN = {
    "title": ("title",),
    "journal_short": ("container-title-short", "journalAbbreviation"),
    "series": ("collection-title",),
    "edition": ("edition",),
    "volume": ("volume",),
    "pages": ("page",),
    "publisher": ("publisher",),
    "address": ("publisher-place",),
    "genre": ("genre",),
    "doi": ("DOI", "doi"),
    "isbn": ("ISBN", "isbn"),
    "issn": ("ISSN", "issn"),
    "pmid": ("PMID",),
    "pmcid": ("PMCID",),
    "url": ("URL", "url"),
    "language": ("language",),
    "abstract": ("abstract",),
    "note": ("note",),
}
ROLES = {"authors": "author", "editors": "editor", "translators": "translator"}

OTHER_TEXTS = frozenset(
    "annote archive archive_collection archive_location archive-place authority call-number chapter-number "
    "citation-label collection-number dimensions division event event-title event-place issue jurisdiction medium "
    "number number-of-pages number-of-volumes original-publisher original-publisher-place original-title page-first "
    "part part-title printing references reviewed-genre reviewed-title scale section shortTitle source status "
    "supplement title-short version volume-title volume-title-short year-suffix journalAbbreviation".split()
)
OTHER_ROLES = frozenset(
    "chair collection-editor compiler composer container-author contributor curator director editorial-director "
    "executive-producer guest host illustrator interviewer narrator organizer original-author performer producer "
    "recipient reviewed-author script-writer series-creator".split()
)
OTHER_DATES = frozenset(("available-date", "event-date", "original-date", "submitted"))
NAME_PARTS = frozenset(("family", "given", "dropping-particle", "non-dropping-particle", "suffix", "literal"))


def csl_type(fields: Mapping[str, Any]) -> str:
    return type_named_in(_CSL_TYPES, fields)


def number_variable(doc_type: str, entry_type: str) -> str:
    """Where CSL keeps the record's `number`."""
    if doc_type in ("book", "chapter"):
        return "issue" if entry_type == "periodical" else "collection-number"
    return "issue" if doc_type == "paper" else "number"
