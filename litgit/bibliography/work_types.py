"""Kinds of work. `doc_type` is litgit's coarse word, and `entry_type` is BibLaTeX's finer one."""

from collections.abc import Mapping
from typing import Any


def by_member(groups: Mapping[str, str]) -> dict[str, str]:
    """The name of each word's group, from a table that lists each group's words with spaces between them."""
    return {member: name for name, members in groups.items() for member in members.split()}


# The first of each is what a record of that `doc_type` is taken for, when it says no more.
_ENTRY_TYPES = {
    "paper": "article inproceedings review suppperiodical",
    "preprint": "preprint",
    "book": "book mvbook collection mvcollection proceedings mvproceedings reference mvreference booklet periodical",
    "chapter": "incollection inbook bookinbook suppbook suppcollection inreference",
    "thesis": "thesis",
    "report": "report manual standard",
    "manuscript": "unpublished letter",
    "web": "online",
    "dataset": "dataset",
    "software": "software",
    "patent": "patent",
    "misc": "misc",
}
_DOC_TYPES = by_member(_ENTRY_TYPES)
_SYNONYMS = {
    **dict.fromkeys(("phdthesis", "mastersthesis"), "thesis"),
    **dict.fromkeys(("electronic", "www", "webpage"), "online"),
    "conference": "inproceedings",
    "techreport": "report",
}


def kind_fields(entry_type: str) -> dict[str, str]:
    """The record's fields for a BibTeX or BibLaTeX type. One that litgit does not know is kept as it is."""
    name = _SYNONYMS.get(entry_type.lower(), entry_type.lower())
    return {"doc_type": _DOC_TYPES.get(name, "misc"), "entry_type": name}


def entry_type_of(fields: Mapping[str, Any]) -> str:
    """What to export a record as. If someone has changed `doc_type`, the imported `entry_type` no longer holds."""
    doc_type, stated = fields.get("doc_type"), fields.get("entry_type")
    if isinstance(stated, str) and stated and doc_type in (None, kind_fields(stated)["doc_type"]):
        return kind_fields(stated)["entry_type"]
    if doc_type == "paper" and not fields.get("journal"):
        return "inproceedings" if fields.get("booktitle") else "misc"
    return _ENTRY_TYPES.get(str(doc_type), "misc").partition(" ")[0]
