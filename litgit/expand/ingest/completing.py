"""The fullest description of a candidate or a stub that the services bear out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from litgit.corpus.record import Record
from litgit.duplicates.bylines import Byline, compare_people, parse_people
from litgit.expand.candidates import Candidate
from litgit.expand.matching.gists import first_number
from litgit.fetching.agreeing import disagreement
from litgit.fetching.description import Description
from litgit.fetching.identifying import identify, title_queries
from litgit.importing.records.of_documents import SERVICES
from litgit.services.hub import Services
from litgit.services.identifiers import arxiv_of_doi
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
    printed: str | None = None  # the reference, if the rest is read off that

    @property
    def needs_search(self) -> bool:
        return not any((self.description.doi, self.description.arxiv, self.description.pmid, self.work.openalex))

    @property
    def most_searches(self) -> int:
        return len(list(title_queries(self.description))) if self.needs_search or self.printed else 0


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
        details={"volume": candidate.volume, "pages": candidate.page},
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
    return Known(description, work, candidate.printed)


def known_of_stub(record: Record) -> Known:
    description = Description.of(record)
    if printed := record.text("fetched", "printed") if description.is_guessed else None:
        # Read off a reference, the authors and the year are far better than none.
        title = None if record.text("title") == shorten(printed, _LONGEST_REFERENCE) else description.title
        people, year = record.texts("authors"), record.number("year")
        description = replace(description, title=title, authors=people, year=year, is_guessed=False)
    place = {key: record.fields.get(key) for key in ("volume", "pages")}
    work = Work(service="", pmcid=record.text("pmcid"), abstract=record.text("abstract"), details=place)
    return Known(description, work, printed)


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
        if found is None and known.printed:
            return self._by_place(known.printed, known)
        return _joined(found, replace(ours, doi=given.doi, arxiv=given.arxiv, pmid=given.pmid))

    def _by_identifier(self, given: Description, openalex: str | None) -> Work | None:
        """Crossref's record is the publisher's own, and so comes first."""
        services, doi = self._services, _registered_doi(given)
        if doi and (found := _agreeing(given, services.crossref.work(doi))):
            return found
        if given.arxiv and not doi:
            return _agreeing(given, self._preprints.get(given.arxiv))
        return _agreeing(given, services.openalex.work(doi=doi, openalex=openalex, pmid=given.pmid))

    def _by_place(self, printed: str, known: Known) -> Work | None:
        """Many journals print no titles. First author, year, volume and first page then name one work."""
        given = known.description
        if not (given.authors and given.year and all(place := _place(known.work))):
            return None
        first = parse_people(given.authors[:1])
        hits = [
            hit
            for hit in self._services.crossref.search(printed)
            if (hit.year, _place(hit)) == (given.year, place)
            and compare_people(first, parse_people(hit.authors[:1])) is Byline.SAME
        ]
        return hits[0] if len(hits) == 1 else None

    @cached_property
    def _preprints(self) -> dict[str, Work]:
        """All at once, since arXiv takes one request in three seconds."""
        return self._services.arxiv.works(filter(None, self._arxiv_ids))


def _place(work: Work) -> tuple[str | None, str | None]:
    return first_number(work.details.get("volume")), first_number(work.details.get("pages"))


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
