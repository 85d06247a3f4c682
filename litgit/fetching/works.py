"""The work that an identifier names, from the service that knows it best of those that answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from litgit.fetching.agreeing import disagreement
from litgit.fetching.description import description_of
from litgit.services.failures import UnavailableError
from litgit.services.identifiers import arxiv_of_doi, doi_of_arxiv
from litgit.services.work import Work

if TYPE_CHECKING:
    from litgit.services.hub import Services

_Question = Callable[[], Work | None]
# What the publisher's description takes from another service's, where it is silent.
_KEPT = ("authors", "year", "arxiv", "pmid", "pmcid", "openalex", "abstract", "is_retracted")
NOT_FOUND = {
    "doi": "neither Crossref nor OpenAlex knows this DOI",
    "arxiv": "arXiv has no paper with this id",
    "pmid": "neither Europe PMC nor OpenAlex knows this PubMed id",
    "pmcid": "Europe PMC does not know this id",
    "openalex": "OpenAlex has no work with this id",
}


@dataclass(frozen=True)
class FoundWork:
    work: Work
    remark: str | None = None  # why its description is second best


class WorkFinder:
    def __init__(self, services: "Services", arxiv_ids: Sequence[str] = ()) -> None:
        """`arxiv_ids` are those that will be asked for: arXiv takes one request in three seconds, but many ids."""
        self._services, self._arxiv_ids = services, sorted(set(arxiv_ids))
        self._at_arxiv: dict[str, Work | None] = {}

    def find(self, kind: str, value: str) -> FoundWork | None:
        """None only if every service that should know it has answered. The work bears the identifier asked for."""
        services = self._services
        questions: dict[str, tuple[list[_Question], list[_Question]]] = {
            "doi": (
                [lambda: services.crossref.work(value), lambda: services.openalex.work(doi=value)],
                [lambda: services.semantic_scholar.work(f"DOI:{value}")],
            ),
            "arxiv": (
                [lambda: self._from_arxiv(value)],
                [
                    lambda: services.openalex.work(doi=doi_of_arxiv(value)),
                    lambda: services.semantic_scholar.work(f"ARXIV:{value}"),
                ],
            ),
            "pmid": (
                [lambda: services.europepmc.work(pmid=value), lambda: services.openalex.work(pmid=value)],
                [lambda: services.semantic_scholar.work(f"PMID:{value}")],
            ),
            "pmcid": (
                [lambda: services.europepmc.work(pmcid=value)],
                [lambda: services.semantic_scholar.work(f"PMCID:{value.removeprefix('PMC')}")],
            ),
            "openalex": ([lambda: services.openalex.work(openalex=value)], []),
        }
        found = _first(*questions[kind])
        if found is None:
            return None
        if kind in ("doi", "arxiv"):
            return _as_asked(found, kind, value)
        asked: dict[str, Any] = {kind: value}
        better = self.from_publisher(replace(found.work, **asked))
        return replace(better, remark=found.remark or better.remark)

    def from_publisher(self, work: Work) -> FoundWork:
        """Crossref's record of it, which has whole names and knows of retractions."""
        if not work.doi or work.service == "crossref" or arxiv_of_doi(work.doi):
            return FoundWork(work)
        try:
            own = self._services.crossref.work(work.doi)
        except UnavailableError as error:
            return FoundWork(work, _second_best(work, error))
        if own is None or not own.title or disagreement(description_of(work), own, by_identifier=True):
            return FoundWork(work)
        kept = {key: getattr(own, key) or getattr(work, key) for key in _KEPT}
        return FoundWork(replace(own, doi=work.doi, **kept))

    def _from_arxiv(self, arxiv: str) -> Work | None:
        if arxiv not in self._at_arxiv:
            batch = self._arxiv_ids if arxiv in self._arxiv_ids else [arxiv]
            self._at_arxiv |= {**dict.fromkeys(batch), **self._services.arxiv.works(batch)}
        return self._at_arxiv[arxiv]


def _first(questions: Sequence[_Question], substitutes: Sequence[_Question]) -> FoundWork | None:
    """The substitutes are asked only in place of a service that could not be."""
    failure = None
    for question in (*questions, *substitutes):
        if question in substitutes and failure is None:
            break
        try:
            if work := question():
                return FoundWork(work, _second_best(work, failure) if failure else None)
        except UnavailableError as error:
            failure = failure or error
    if failure:
        raise failure
    return None


def _second_best(work: Work, failure: UnavailableError) -> str:
    return f"the record is from {work.service}, since {failure.reason}"


def _as_asked(found: FoundWork, kind: str, value: str) -> FoundWork:
    """An index may answer for a preprint with the journal's version, or with a stranger's copy."""
    work = found.work
    if kind == "arxiv" and work.service == "arxiv":
        return found
    if kind == "doi" and (work.service == "crossref" or work.doi in (None, value)):
        return replace(found, work=replace(work, doi=value))
    common = Work(service=work.service, title=work.title, authors=work.authors, year=work.year, abstract=work.abstract)
    if kind == "arxiv":
        return replace(found, work=replace(common, arxiv=value, is_preprint=True))
    remark = f"{work.service} has it under another DOI, {work.doi}, so where it appeared is left open"
    return FoundWork(replace(common, doi=value, copies=work.copies), "; ".join(filter(None, [found.remark, remark])))
