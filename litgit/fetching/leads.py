"""The rungs of the ladder: where an open copy of a work may be. A service is asked only when its rung is reached."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from litgit.services.hub import Services
from litgit.services.identifiers import arxiv_of_doi, arxiv_of_url
from litgit.services.work import OpenCopy, Work

Step = Literal["arxiv", "pmc", "open-access", "landing-page"]

_MOST_OF_A_KIND = 5  # addresses of PDFs, and of pages
# These sites turn programs away, and ask them to use the bucket.
_FOR_BROWSERS = re.compile(
    r"https?://(?:www\.)?(?:europepmc\.org|pmc\.ncbi\.nlm\.nih\.gov|(?:pubmed\.)?ncbi\.nlm\.nih\.gov)/", re.IGNORECASE
)


@dataclass(frozen=True)
class Lead:
    step: Step
    copy: OpenCopy
    arxiv: str | None = None  # the id under which arXiv has it


@dataclass(frozen=True)
class WorkIds:
    doi: str | None = None
    arxiv: str | None = None
    pmid: str | None = None
    openalex: str | None = None


class Ladder:
    """Iterating raises `UnavailableError` at a rung whose service cannot be asked. An address may come twice."""

    def __init__(self, services: Services, ids: WorkIds, work: Work | None, links: Sequence[str] = ()) -> None:
        self._services, self._ids, self._links = services, ids, links
        self.works = [work] if work else []  # all that the services have said of it so far
        self._arxiv = ids.arxiv or arxiv_of_doi(ids.doi)
        self._doi = None if arxiv_of_doi(ids.doi) else ids.doi

    def __iter__(self) -> Iterator[Lead]:
        yield from self._at_arxiv()
        self._ask_openalex()
        yield from self._at_arxiv()
        yield from self._at_pmc()
        yield from self._offered("pdf")
        if self._doi and self._services.unpaywall.is_usable:
            self._hear(self._services.unpaywall.work(self._doi))
            yield from self._offered("pdf")
        if self._doi and not self._has_heard("semantic-scholar"):
            self._hear(self._services.semantic_scholar.work(f"DOI:{self._doi}"))
        yield from self._at_arxiv()
        yield from self._offered("pdf")
        yield from self._offered("page")

    def _hear(self, work: Work | None) -> None:
        if work:
            self.works.append(work)

    def _has_heard(self, service: str) -> bool:
        return any(work.service == service for work in self.works)

    def _ask_openalex(self) -> None:
        ids, openalex = self._ids, self._services.openalex
        if self._has_heard("openalex"):
            return
        if self._doi:
            self._hear(openalex.work(doi=self._doi))
        elif ids.openalex:
            self._hear(openalex.work(openalex=ids.openalex))
        elif ids.pmid:
            self._hear(openalex.work(pmid=ids.pmid))
        self._doi = self._doi or next((w.doi for w in self.works if w.doi and not arxiv_of_doi(w.doi)), None)

    def _copies(self) -> list[OpenCopy]:
        told = [copy for work in self.works for copy in work.copies]
        return told + [OpenCopy(link, "pdf") for link in self._links]

    def _at_arxiv(self) -> Iterator[Lead]:
        linked = [arxiv_of_url(copy.url) for copy in self._copies()]
        if arxiv := next(filter(None, [self._arxiv, *(work.arxiv for work in self.works), *linked]), None):
            self._arxiv = arxiv
            yield Lead("arxiv", OpenCopy(self._services.arxiv.pdf_url(arxiv), "pdf", "preprint"), arxiv)

    def _at_pmc(self) -> Iterator[Lead]:
        pmcid = next(filter(None, (work.pmcid for work in self.works)), None)
        if not pmcid and not self._has_heard("europepmc"):
            europepmc, found = self._services.europepmc, None
            if self._doi:
                found = europepmc.works([self._doi]).get(self._doi)
            elif self._ids.pmid:
                found = europepmc.work(pmid=self._ids.pmid)
            pmcid = found.pmcid if found else None
        if pmcid and (copy := self._services.pmc.copy(pmcid)):
            yield Lead("pmc", copy)

    def _offered(self, kind: str) -> Iterator[Lead]:
        usable: dict[str, OpenCopy] = {}
        for copy in self._copies():
            if copy.kind == kind and not arxiv_of_url(copy.url) and not _FOR_BROWSERS.match(copy.url):
                usable.setdefault(copy.url, copy)
        for copy in list(usable.values())[:_MOST_OF_A_KIND]:
            yield Lead("open-access" if kind == "pdf" else "landing-page", copy)
