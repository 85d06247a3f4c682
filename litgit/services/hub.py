"""All the services, for one run. A client is made, and its module loaded, when it is first needed."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.services.network.connection import Connection

if TYPE_CHECKING:
    from litgit.services.clients.arxiv import Arxiv
    from litgit.services.clients.crossref.client import Crossref
    from litgit.services.clients.europepmc import EuropePmc
    from litgit.services.clients.openalex.client import OpenAlex
    from litgit.services.clients.pmc import Pmc
    from litgit.services.clients.semantic_scholar.client import SemanticScholar
    from litgit.services.clients.unpaywall import Unpaywall
    from litgit.services.web import Web


class Services:
    """Offline, only the cache answers. With `refresh`, what it held before this run is not used."""

    def __init__(
        self, corpus: Corpus | None = None, *, offline: bool = False, refresh: bool = False, notify: Notify = ignore
    ) -> None:
        self.connection = Connection(corpus, offline=offline, refresh=refresh, notify=notify)
        self.offline, self.notify = self.connection.offline, notify

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    @cached_property
    def arxiv(self) -> "Arxiv":
        from litgit.services.clients.arxiv import Arxiv

        return Arxiv(self.connection)

    @cached_property
    def crossref(self) -> "Crossref":
        from litgit.services.clients.crossref.client import Crossref

        return Crossref(self.connection)

    @cached_property
    def europepmc(self) -> "EuropePmc":
        from litgit.services.clients.europepmc import EuropePmc

        return EuropePmc(self.connection)

    @cached_property
    def openalex(self) -> "OpenAlex":
        from litgit.services.clients.openalex.client import OpenAlex

        return OpenAlex(self.connection)

    @cached_property
    def pmc(self) -> "Pmc":
        from litgit.services.clients.pmc import Pmc

        return Pmc(self.connection)

    @cached_property
    def semantic_scholar(self) -> "SemanticScholar":
        from litgit.services.clients.semantic_scholar.client import SemanticScholar

        return SemanticScholar(self.connection)

    @cached_property
    def unpaywall(self) -> "Unpaywall":
        from litgit.services.clients.unpaywall import Unpaywall

        return Unpaywall(self.connection)

    @cached_property
    def web(self) -> "Web":
        from litgit.services.web import Web

        return Web(self.connection)
