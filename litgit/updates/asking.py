"""What each service says today. Nothing here comes from the cache, where a retraction could be a month late."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from litgit.fetching.batching import batch_credits, works_at_openalex
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.services.work import Work

Answer = Work | UnavailableError | None
# What a failure can take with it.
_AT_A_TIME = 50


class Asker:
    """Each identifier is put to each service once."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.crossref: dict[str, Answer] = {}  # by DOI
        self.openalex: dict[str, Answer] = {}  # by DOI
        self.pubmed: dict[str, Answer] = {}  # OpenAlex's, by PMID
        self.arxiv: dict[str, Answer] = {}
        self.semantic_scholar: dict[str, Answer] = {}  # by `DOI:` or `ARXIV:`

    def ask_crossref(self, dois: Iterable[str | None]) -> None:
        _in_batches(self.crossref, dois, partial(self._services.crossref.works, max_age=0))

    def ask_arxiv(self, ids: Iterable[str | None]) -> None:
        _in_batches(self.arxiv, ids, partial(self._services.arxiv.works, max_age=0))

    def ask_semantic_scholar(self, ids: Iterable[str | None]) -> None:
        _in_batches(self.semantic_scholar, ids, partial(self._services.semantic_scholar.works, max_age=0))

    def ask_pubmed(self, pmids: Iterable[str | None]) -> None:
        for pmid in _new(self.pubmed, pmids):
            self.pubmed[pmid] = _answer(partial(self._services.openalex.work, pmid=pmid, max_age=0))

    def ask_openalex(self, dois: Iterable[str | None]) -> None:
        due = _new(self.openalex, dois)
        if credits := batch_credits(due):
            self._services.openalex.tell_cost(credits)
        known = works_at_openalex(self._services, due, max_age=0)
        for doi in due:
            self.openalex[doi] = known.get(doi) or _answer(partial(self._services.openalex.work, doi=doi, max_age=0))


def _new(answers: Mapping[str, Answer], keys: Iterable[str | None]) -> list[str]:
    return sorted({key for key in keys if key and key not in answers})


def _answer(ask: Callable[[], Work | None]) -> Answer:
    try:
        return ask()
    except UnavailableError as error:
        return error


def _in_batches(
    answers: dict[str, Answer], keys: Iterable[str | None], ask: Callable[[Sequence[str]], Mapping[str, Work]]
) -> None:
    due = _new(answers, keys)
    for batch in (due[start : start + _AT_A_TIME] for start in range(0, len(due), _AT_A_TIME)):
        try:
            found = ask(batch)
            answers |= {key: found.get(key) for key in batch}
        except UnavailableError as error:
            answers |= dict.fromkeys(batch, error)
