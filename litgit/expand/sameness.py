"""Knowing a work again under another id: by any identifier, or else by its title, year and first author."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from litgit.expand.candidates import Candidate
from litgit.text.folding import fold
from litgit.text.identifiers import bare_doi
from litgit.text.names import family_name

_Value = TypeVar("_Value")

_ARXIV_DOI = "10.48550/arxiv."
# Many works are called "Introduction" or "Editorial". A title this short needs the same year and first author.
_TELLING_TITLE_BYTES = 20
# A preprint and the paper that it became are often two years apart.
_YEARS_APART = 2


def identifiers(work: Candidate) -> dict[str, str]:
    """By kind, in the form in which they compare equal."""
    doi = bare_doi(work.doi) if work.doi else ""
    arxiv = (work.arxiv or "").lower()
    if doi.startswith(_ARXIV_DOI):
        doi, arxiv = "", arxiv or doi.removeprefix(_ARXIV_DOI)
    arxiv = arxiv and re.sub(r"^arxiv:|v\d+$", "", arxiv)
    known = {"doi": doi, "arxiv": arxiv, "pmid": work.pmid, "openalex": work.openalex}
    return {kind: value for kind, value in known.items() if value}


def title_key(work: Candidate) -> str:
    return fold(work.title or work.printed or "")


class Works(Generic[_Value]):
    """Works, each standing for a value, among which another is found in constant time."""

    def __init__(self, works: Iterable[tuple[Candidate, _Value]]) -> None:
        self._by_identifier: dict[tuple[str, str], _Value] = {}
        self._by_title: defaultdict[str, list[tuple[Candidate, _Value]]] = defaultdict(list)
        for work, value in works:
            for identifier in _keys(work):
                self._by_identifier.setdefault(identifier, value)
            if title := title_key(work):
                self._by_title[title].append((work, value))

    def find(self, work: Candidate) -> _Value | None:
        for identifier in _keys(work) if self._by_identifier else ():
            if identifier in self._by_identifier:
                return self._by_identifier[identifier]
        title = title_key(work) if self._by_title else ""
        return next((value for other, value in self._by_title.get(title, ()) if _agree(work, other, title)), None)


def _keys(work: Candidate) -> list[tuple[str, str]]:
    return [*identifiers(work).items(), *([("ref", work.ref)] if work.id else [])]


def _agree(one: Candidate, other: Candidate, title: str) -> bool:
    """Whether two works with one title and no identifier in common are the same."""
    mine, yours = identifiers(one), identifiers(other)
    # OpenAlex has many works twice, so its ids tell none apart.
    if (mine.keys() & yours.keys()) - {"openalex"}:
        return False
    has_authors = bool(one.authors and other.authors)
    if has_authors and not (_leads(one, other) or _leads(other, one)):
        return False
    apart = abs(one.year - other.year) if one.year and other.year else None
    if len(title.encode()) < _TELLING_TITLE_BYTES:
        return has_authors and apart == 0
    return apart is None or apart <= _YEARS_APART


def _leads(one: Candidate, other: Candidate) -> bool:
    """Whether the first author of one is among the other's, whichever way round each writes names."""
    return fold(family_name(one.authors[0])) in fold(" ".join(other.authors))
