"""What a harvest asks of which service. A further service needs only its row in `LISTERS`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from litgit.expand.harvest.lists import ListRecord, State
from litgit.expand.harvest.sightings import Direction
from litgit.expand.seeds.table import Seed
from litgit.services.hub import Services
from litgit.services.work import LinkList
from litgit.text.identifiers import ARXIV_REGISTRANT

OPENALEX, SEMANTIC_SCHOLAR, CROSSREF = "openalex", "semantic-scholar", "crossref"


class Question(NamedTuple):
    seed: Seed
    service: str
    direction: Direction

    @property
    def identifiers(self) -> list[str]:
        """Those under which the service may know the seed, the likeliest first."""
        known = LISTERS[self.service].identifiers(self.seed) if self.seed.is_identified else ()
        return [identifier for identifier in known if identifier]

    @property
    def settled(self) -> State | None:
        """The list's state, if that is known without asking."""
        if self.seed.is_pending:
            return "pending"
        if self.seed.hub and self.direction == "fwd":
            return "hub"
        return None if self.identifiers else "unknown"

    def listing(self, services: Services, limit: int) -> LinkList | None:
        """None if the service knows the seed under no identifier. Raises `UnavailableError`."""
        answers = (LISTERS[self.service].ask(services, self, identifier, limit) for identifier in self.identifiers)
        return next((answer for answer in answers if answer is not None), None)

    def record(self, state: State, got: int = 0, total: int | None = None) -> ListRecord:
        return ListRecord(
            self.seed.id, self.direction, self.service, state, got, total, next(iter(self.identifiers), None)
        )


class Lister(NamedTuple):
    """A service that lists what a work cites, or what cites it."""

    directions: Sequence[Direction]
    identifiers: Callable[[Seed], Iterable[str | None]]
    ask: Callable[[Services, Question, str, int], LinkList | None]  # under one identifier, for so many links
    gives_sentences: bool = False


def questions_about(seed: Seed) -> list[Question]:
    return [Question(seed, name, direction) for name, lister in LISTERS.items() for direction in lister.directions]


def _publishers_doi(seed: Seed) -> str | None:
    """Not one of arXiv's."""
    return None if (seed.doi or "").startswith(ARXIV_REGISTRANT) else seed.doi


def _names_at_semantic_scholar(seed: Seed) -> list[str | None]:
    doi = _publishers_doi(seed)
    return [doi and f"DOI:{doi}", seed.arxiv and f"ARXIV:{seed.arxiv}", seed.semantic_scholar]


def _ask_openalex(services: Services, question: Question, identifier: str, limit: int) -> LinkList | None:
    client = services.openalex
    if not question.seed.openalex:
        work = client.work(doi=identifier)
        if not (work and work.openalex):
            return None
        identifier = work.openalex
    listing = (client.references if question.direction == "back" else client.citers)(identifier, limit)
    return None if listing == LinkList(()) else listing


def _ask_crossref(services: Services, question: Question, identifier: str, limit: int) -> LinkList | None:
    return services.crossref.references(identifier)


def _ask_semantic_scholar(services: Services, question: Question, identifier: str, limit: int) -> LinkList | None:
    client = services.semantic_scholar
    return (client.references if question.direction == "back" else client.citers)(identifier, limit)


# In the order in which they are asked.
LISTERS = {
    OPENALEX: Lister(("back", "fwd"), lambda seed: [seed.openalex or _publishers_doi(seed)], _ask_openalex),
    CROSSREF: Lister(("back",), lambda seed: [_publishers_doi(seed)], _ask_crossref),
    SEMANTIC_SCHOLAR: Lister(("back", "fwd"), _names_at_semantic_scholar, _ask_semantic_scholar, gives_sentences=True),
}
