"""Where a person can look a work up."""

from urllib.parse import quote

from litgit.corpus.record import Record
from litgit.knowledge.queue_sheet import LINKS


def doi_link(doi: str) -> str:
    return _link("doi", doi)


def registry_links(record: Record) -> dict[str, str]:
    """By the record's field, for the identifiers that it has."""
    endings = {"doi": "", "arxiv": "", "pmid": "/"}
    return {key: _link(key, name) + ending for key, ending in endings.items() if (name := record.text(key))}


def _link(kind: str, name: str) -> str:
    return LINKS[kind] + quote(name, errors="replace")
