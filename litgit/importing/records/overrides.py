"""Values that a person gives for a record, in place of those that litgit would propose."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import resolve_source
from litgit.errors import LitgitError, NotFoundError
from litgit.importing.records.fields import faults_of
from litgit.text.cleaning import clean_line
from litgit.text.identifiers import bare_doi
from litgit.text.names import looks_joined

if TYPE_CHECKING:
    from litgit.text.structure import Section

_SETTABLE = ("title", "authors", "year", "doi", "arxiv", "doc_type", "parent_doc", "pages", "keywords", "summary")
OF_ONE_WORK = ("title", "doi", "arxiv", "pages", "summary")


@dataclass(frozen=True)
class Proposal:
    """What is about to be written for one file."""

    input: str
    fields: dict[str, Any]
    provenance: Mapping[str, str]
    doubts: list[str]
    chunks: list["Section"]


@dataclass(frozen=True)
class Verdict:
    overrides: Mapping[str, Any]
    chunk_starts: list[int] | None = None


# Returns None to leave the file out.
Reviewer = Callable[[Proposal], Verdict | None]


def checked_overrides(corpus: Corpus, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The values as a record holds them: names as `Family, Given`, a bare DOI, and the parent by its id."""
    if unknown := sorted(overrides.keys() - set(_SETTABLE)):
        raise LitgitError(f"{unknown[0]} cannot be set on import. These can: {', '.join(_SETTABLE)}")
    fields = {key: clean_line(value) if isinstance(value, str) else value for key, value in overrides.items()}
    if isinstance(fields.get("doi"), str):
        fields["doi"] = bare_doi(fields["doi"])
    if faults := faults_of(fields):
        raise LitgitError(faults[0])
    if fields.get("pages") and not re.search(r"\d|\b[ivxlc]+\b", fields["pages"], re.IGNORECASE):
        raise LitgitError(f"pages is {fields['pages']!r}. Give page numbers, as in 45-67.")
    if fields.get("authors"):
        fields["authors"] = [name for given in fields["authors"] for name in _names(given)]
    if fields.get("parent_doc"):
        catalog = load_catalog(WorkTree(corpus), corpus.settings.limits.nesting)
        try:
            fields["parent_doc"] = resolve_source(catalog, fields["parent_doc"]).id
        except NotFoundError as error:
            raise LitgitError(f"the parent must be in the corpus: {error}") from None
    return fields


def _names(given: str) -> list[str]:
    from litgit.convert.identity.people import stated_authors

    name = clean_line(given)
    # One in the record's own form is taken letter for letter.
    is_exact = ("," in name or "{" in name) and not looks_joined(name)
    names = [name] if is_exact else list(stated_authors([name])) or [name]
    if any(map(looks_joined, names)):
        raise LitgitError(f"{name!r} looks like several people. Give each on their own, or put {{braces}} around one.")
    return names
