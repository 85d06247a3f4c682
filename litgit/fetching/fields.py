"""From what a service says of a work to a record's fields."""

from typing import Any

from litgit.services.identifiers import arxiv_of_doi
from litgit.services.work import Work

_VENUE_FIELDS = ("journal", "booktitle")


def fields_of(work: Work) -> dict[str, Any]:
    """Nothing empty is kept. arXiv's own DOI only repeats its id, and would stand in the way of the journal's."""
    arxiv = arxiv_of_doi(work.doi)
    fields = {
        **_venue(work),
        **work.details,
        "title": work.title,
        "authors": list(work.authors),
        "year": work.year,
        "doi": None if arxiv else work.doi,
        "arxiv": work.arxiv or arxiv,
        "doc_type": work.doc_type or ("preprint" if work.is_preprint else None),
        "pmid": work.pmid,
        "pmcid": work.pmcid,
        "abstract": work.abstract,
        "updates": _updates(work),
    }
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}


def _venue(work: Work) -> dict[str, str | None]:
    """Where the service has not said what kind of venue it is. A preprint's server is no journal."""
    if work.is_preprint or any(key in work.details for key in _VENUE_FIELDS):
        return {}
    if work.doc_type == "chapter" or work.details.get("entry_type") == "inproceedings":
        return {"booktitle": work.venue}
    return {"journal": work.venue} if work.doc_type in (None, "paper") else {}


def _updates(work: Work) -> list[dict[str, str]]:
    said: list[dict[str, str | None]] = [{"kind": u.kind, "doi": u.doi, "date": u.date} for u in work.updates]
    if work.is_retracted and not any(update.kind == "retraction" for update in work.updates):
        said.append({"kind": "retraction"})
    return [{**{key: value for key, value in one.items() if value}, "told_by": work.service} for one in said]
