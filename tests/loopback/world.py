"""The papers that a test declares, and what follows from them."""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

SERVICES = ("openalex", "crossref", "semantic-scholar", "arxiv", "europepmc", "pmc", "unpaywall")
# For each kind of open copy, whether the services give its address as that of a PDF.
COPIES = {
    "pdf": True,
    "redirect": True,
    "landing": False,  # a page with citation_pdf_url
    "paywall": False,  # a page without
    "html": True,  # a page that claims to be a PDF
    "wrong": True,  # another work's PDF
    "blocked": True,
    "gone": True,
}


@dataclass(frozen=True)
class Notice:
    type: str  # as Crossref has it: retraction, correction, expression_of_concern...
    doi: str
    date: tuple[int, ...] = (2020, 2, 6)


@dataclass(eq=False)
class Paper:
    title: str
    authors: Sequence[str] = ("Holm, Karin",)  # an organisation has no comma
    year: int | None = 1998
    doi: str | None = None
    arxiv: str | None = None  # arXiv then has its PDF
    pmid: str | None = None
    pmcid: str | None = None  # the bucket then has its PDF, unless it `is_manuscript`
    venue: str = "Journal of Invented Seas"
    abstract: str | None = None
    body: str | None = None
    references: Sequence["Paper | str"] = ()  # text is a reference that no service has matched
    contexts: Mapping["Paper", str] = field(default_factory=dict)  # the sentence in which it cites each
    known_to: Collection[str] = SERVICES
    withholds_references: bool = False  # at Semantic Scholar
    copies: Sequence[str] = ()  # kinds from COPIES, or whole addresses
    notices: Sequence[Notice] = ()
    published_as: "Paper | None" = None
    is_manuscript: bool = False
    cited_by: int | None = None  # if more than this world holds
    number: int = 0  # given by `add`

    def __repr__(self):
        return f"Paper({self.title!r})"

    @property
    def openalex(self):
        return f"W{2_000_000 + self.number}"

    @property
    def semantic_scholar(self):
        return hashlib.sha1(self.openalex.encode()).hexdigest()

    @property
    def any_doi(self):
        return self.doi or (self.arxiv and f"10.48550/arXiv.{self.arxiv}")

    @property
    def is_preprint(self):
        return bool(self.published_as or (self.arxiv and not self.doi))

    @property
    def is_retracted(self):
        return any(notice.type == "retraction" for notice in self.notices)

    @property
    def names(self):
        return [" ".join(reversed(author.split(", "))) for author in self.authors]

    def has_doi(self, doi):
        return bool(self.any_doi) and self.any_doi.lower() == doi.lower()


@dataclass(frozen=True)
class Location:
    page: str
    pdf: str | None
    is_preprint: bool = False


def words(text):
    return set(re.findall(r"\w+", text.lower()))


class World:
    def __init__(self, url):
        self.url, self.papers = url, []
        self.keys = {}  # the one good key of each service
        self.credits_spent = 0
        self._citers = {}

    def add(self, *papers):
        """Adds what they cite too, which must be declared by now. Returns the first."""
        for paper in papers:
            if isinstance(paper, Paper) and not paper.number:
                self.papers.append(paper)
                paper.number = len(self.papers)
                for cited in paper.references:
                    self._citers.setdefault(cited, []).append(paper)
                self.add(None, *paper.references, paper.published_as)
        return papers[0]

    def known(self, service):
        return [paper for paper in self.papers if service in paper.known_to]

    def find(self, service, is_it):
        return next(filter(is_it, self.known(service)), None)

    def citers(self, paper, service):
        """The newest first."""
        known = (citer for citer in self._citers.get(paper, ()) if service in citer.known_to)
        return sorted(known, key=lambda citer: -(citer.year or 0))

    def cited(self, paper, service):
        return [cited for cited in paper.references if isinstance(cited, Paper) and service in cited.known_to]

    def cited_by(self, paper, service):
        return paper.cited_by or len(self.citers(paper, service))

    def address(self, paper, kind):
        return kind if ":" in kind else f"{self.url}/site/{quote(kind)}/{paper.number}"

    def locations(self, paper):
        """Its open copies. Only those at arXiv have a real host's name, by which a client is to know them."""
        found = [
            Location(self.address(paper, "paywall"), self.address(paper, kind))
            if COPIES.get(kind, True)
            else Location(self.address(paper, kind), None)
            for kind in paper.copies
        ]
        if paper.arxiv:
            found.append(Location(f"http://arxiv.org/abs/{paper.arxiv}", f"https://arxiv.org/pdf/{paper.arxiv}", True))
        return found
