"""RIS's types of reference."""

from collections.abc import Mapping
from typing import Any

from litgit.bibliography.stated import type_named_in
from litgit.bibliography.work_types import by_member

# The first of each is the one that is written.
_RIS_TYPES = {
    "article": "JOUR EJOUR MGZN NEWS ABST INPR",
    "inproceedings": "CPAPER CONF",
    "book": "BOOK EBOOK CLSWK",
    "collection": "EDBOOK",
    "periodical": "JFULL",
    "booklet": "PAMP",
    "incollection": "CHAP ECHAP SER",
    "inreference": "ENCYC DICT",
    "thesis": "THES",
    "report": "RPRT GOVDOC",
    "standard": "STAND",
    "unpublished": "UNPB MANSCPT UNPD",
    "letter": "PCOMM",
    "online": "ELEC WEB BLOG",
    "dataset": "DATA DBASE AGGR",
    "software": "COMP",
    "patent": "PAT",
    "misc": "GEN",
}
ENTRY_TYPES = by_member(_RIS_TYPES)


def ris_type(fields: Mapping[str, Any]) -> str:
    return type_named_in(_RIS_TYPES, fields)
