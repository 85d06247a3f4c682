"""Which work a document is, judged offline from the document itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from litgit.convert.document import Document
from litgit.text.cleaning import clean_line

__all__ = ["Identity", "identify"]


@dataclass(frozen=True)
class Identity:
    """A proposed record. `provenance` says where each value came from, and `notes` what is doubtful."""

    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    doc_type: str = "paper"
    keywords: tuple[str, ...] = ()
    summary: str = ""
    provenance: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def identify(document: Document, file_name: str) -> Identity:
    """What the document, and failing that its file's name, says of itself."""
    stated = clean_line(" ".join(document.metadata.get("title", ())))
    named = clean_line((file_name.rpartition(".")[0] or file_name).replace("_", " ")) or "Untitled"
    return Identity(stated or named, provenance={"title": "metadata" if stated else "file-name", "doc_type": "guess"})
