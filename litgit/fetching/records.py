"""The record of the work that an identifier names, from the service that knows it best of those that answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from litgit.fetching.agreeing import Description, disagreement
from litgit.services.failures import UnavailableError
from litgit.services.identifiers import doi_of_arxiv
from litgit.services.work import Work

if TYPE_CHECKING:
    from litgit.services.hub import Services

_Question = Callable[[], Work | None]
NOT_FOUND = {
    "doi": "neither Crossref nor OpenAlex knows this DOI",
    "arxiv": "arXiv has no paper with this id",
    "pmid": "neither Europe PMC nor OpenAlex knows this PubMed id",
    "pmcid": "Europe PMC does not know this id",
    "openalex": "OpenAlex has no work with this id",
}


@dataclass(frozen=True)
class Told:
    work: Work
    remark: str | None = None  # why the record is second best


def describing(work: Work) -> Description:
    return Description(work.title, work.authors, work.year, work.doi, work.arxiv, work.pmid)


class Records:
    def __init__(self, services: "Services", arxiv_ids: Sequence[str] = ()) -> None:
        """`arxiv_ids` are those that will be asked for: arXiv takes one request in three seconds, but many ids."""
        self._services, self._arxiv_ids = services, sorted(set(arxiv_ids))
        self._at_arxiv: dict[str, Work | None] = {}

    def find(self, kind: str, value: str) -> Told | None:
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
        told = _first(*questions[kind])
        if told is None:
            return None
        if kind in ("doi", "arxiv"):
            return _as_asked(told, kind, value)
        better = self.from_publisher(replace(told.work, **{kind: value}))  # type: ignore[arg-type]
        return replace(better, remark=told.remark or better.remark)

    def from_publisher(self, work: Work) -> Told:
        """Crossref's record of it, which has whole names and knows of retractions."""
        if not work.doi or work.service == "crossref" or work.doi.startswith(doi_of_arxiv("")):
            return Told(work)
        try:
            own = self._services.crossref.work(work.doi)
        except UnavailableError as error:
            return Told(work, _second_best(work, error))
        if own is None or not own.title or disagreement(describing(work), own, by_identifier=True):
            return Told(work)
        kept = {key: getattr(own, key) or getattr(work, key) for key in _KEPT}
        return Told(replace(own, doi=work.doi, **kept))

    def _from_arxiv(self, arxiv: str) -> Work | None:
        if arxiv not in self._at_arxiv:
            batch = self._arxiv_ids if arxiv in self._arxiv_ids else [arxiv]
            self._at_arxiv |= {**dict.fromkeys(batch), **self._services.arxiv.works(batch)}
        return self._at_arxiv[arxiv]


_KEPT = ("authors", "year", "arxiv", "pmid", "pmcid", "openalex", "abstract", "is_retracted")


def _first(questions: Sequence[_Question], substitutes: Sequence[_Question]) -> Told | None:
    """The substitutes are asked only in place of a service that could not be."""
    failure = None
    for question in (*questions, *substitutes):
        if question in substitutes and failure is None:
            break
        try:
            if work := question():
                return Told(work, _second_best(work, failure) if failure else None)
        except UnavailableError as error:
            failure = failure or error
    if failure:
        raise failure
    return None


def _second_best(work: Work, failure: UnavailableError) -> str:
    return f"the record is from {work.service}, since {failure.reason}"


def _as_asked(told: Told, kind: str, value: str) -> Told:
    """An index may answer for a preprint with the journal's version, or with a stranger's copy."""
    work = told.work
    if kind == "arxiv" and work.service == "arxiv":
        return told
    if kind == "doi" and (work.service == "crossref" or work.doi in (None, value)):
        return replace(told, work=replace(work, doi=value))
    common = Work(service=work.service, title=work.title, authors=work.authors, year=work.year, abstract=work.abstract)
    if kind == "arxiv":
        return replace(told, work=replace(common, arxiv=value, is_preprint=True))
    remark = f"{work.service} has it under another DOI, {work.doi}, so where it appeared is left open"
    return Told(replace(common, doi=value, copies=work.copies), "; ".join(filter(None, [told.remark, remark])))
