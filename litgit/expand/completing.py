"""The fullest description of a candidate or a stub that the services bear out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from litgit.corpus.record import Record
from litgit.expand.candidates import Candidate
from litgit.fetching.agreeing import Description, arxiv_of_doi, disagreement
from litgit.fetching.identifying import identify, title_queries
from litgit.importing.records import SERVICES
from litgit.services.hub import Services
from litgit.services.work import Work
from litgit.text.wording import shorten

GUESS = "guess"
_CANDIDATES = "candidates"
_LONGEST_REFERENCE = 300
# From the kinds that services and other tools name to a record's.
_KINDS = {
    **{kind: kind for kind in ("paper", "book", "chapter", "thesis", "preprint", "report", "dataset", "software")},
    **dict.fromkeys(("article", "journal-article", "proceedings-article", "review"), "paper"),
    "book-chapter": "chapter",
    "dissertation": "thesis",
    "monograph": "book",
}


@dataclass(frozen=True)
class Known:
    """What is known before any service is asked. The work's `service` says on whose word."""

    description: Description
    work: Work

    @property
    def needs_search(self) -> bool:
        return not any((self.description.doi, self.description.arxiv, self.description.pmid, self.work.openalex))

    @property
    def most_searches(self) -> int:
        return len(list(title_queries(self.description))) if self.needs_search or self.work.service == GUESS else 0


def known_of_candidate(candidate: Candidate) -> Known:
    tellers = {service for edge in candidate.edges for service in edge.via} | {"openalex" if candidate.openalex else ""}
    teller = GUESS if candidate.printed else next((s for s in SERVICES if s in tellers), _CANDIDATES)
    arxiv, kind = candidate.arxiv or arxiv_of_doi(candidate.doi), _KINDS.get(candidate.type or "")
    work = Work(
        service=teller,
        title=candidate.title or shorten(candidate.printed or "", _LONGEST_REFERENCE) or None,
        authors=tuple(candidate.authors),
        year=candidate.year,
        doi=candidate.doi,
        arxiv=arxiv,
        pmid=candidate.pmid,
        pmcid=candidate.pmcid,
        openalex=candidate.openalex,
        venue=candidate.venue,
        doc_type=kind,
        is_preprint=kind == "preprint",
        abstract=candidate.abstract,
        is_retracted=candidate.retracted or None,
    )
    description = Description(
        candidate.title,
        work.authors,
        work.year,
        work.doi,
        arxiv,
        work.pmid,
        doc_type=None if kind == "paper" else kind,
        venue=work.venue,
        is_preprint=work.is_preprint,
    )
    return Known(description, work)


def known_of_stub(record: Record) -> Known:
    description = Description.of(record)
    if is_printed := bool(record.text("fetched", "printed") and description.is_guessed):
        # Read off a reference, the authors and the year are far better than none.
        people, year = record.texts("authors"), record.number("year")
        description = replace(description, authors=people, year=year, is_guessed=False)
    work = Work(service=GUESS if is_printed else "", pmcid=record.text("pmcid"), abstract=record.text("abstract"))
    return Known(description, work)


class Completer:
    def __init__(self, services: Services, batch: Iterable[Known]) -> None:
        self._services = services
        self._arxiv_ids = [one.description.arxiv for one in batch if not _registered_doi(one.description)]

    def complete(self, known: Known) -> Work | None:
        """The work as a service describes it, or None if none knows it. Raises `UnavailableError`."""
        given, ours = known.description, known.work
        found = None if known.needs_search else self._by_identifier(given, ours.openalex)
        if found is None and known.most_searches:
            # An identifier in print may be misread, so none is carried over.
            found = identify(self._services, given).work
            if found and found.doi and found.service != "crossref":
                return _joined(_agreeing(given, self._services.crossref.work(found.doi)), found) or found
            return found
        return _joined(found, replace(ours, doi=given.doi, arxiv=given.arxiv, pmid=given.pmid))

    def _by_identifier(self, given: Description, openalex: str | None) -> Work | None:
        """Crossref's record is the publisher's own, and so comes first."""
        services, doi = self._services, _registered_doi(given)
        if doi and (found := _agreeing(given, services.crossref.work(doi))):
            return found
        if given.arxiv and not doi:
            return _agreeing(given, self._preprints.get(given.arxiv))
        return _agreeing(given, services.openalex.work(doi=doi, openalex=openalex, pmid=given.pmid))

    @cached_property
    def _preprints(self) -> dict[str, Work]:
        """All at once, since arXiv takes one request in three seconds."""
        return self._services.arxiv.works(filter(None, self._arxiv_ids))


def _registered_doi(given: Description) -> str | None:
    return None if arxiv_of_doi(given.doi) else given.doi


def _agreeing(given: Description, work: Work | None) -> Work | None:
    return work if work and not disagreement(given, work, by_identifier=True) else None


def _joined(work: Work | None, earlier: Work) -> Work | None:
    """The identifiers that were asked for stay: OpenAlex may answer with another version's DOI."""
    return work and replace(
        work,
        title=work.title or earlier.title,
        authors=work.authors or earlier.authors,
        year=work.year or earlier.year,
        doi=earlier.doi or work.doi,
        arxiv=earlier.arxiv or work.arxiv,
        pmid=earlier.pmid or work.pmid,
        pmcid=earlier.pmcid or work.pmcid,
        openalex=earlier.openalex or work.openalex,
        abstract=work.abstract or earlier.abstract,
        is_retracted=work.is_retracted or earlier.is_retracted,
    )
