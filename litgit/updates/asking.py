"""What each service says today. Nothing here comes from the cache, where a retraction could be a month late."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial

from litgit.fetching.openalex_batches import batch_credits, works_at_openalex
from litgit.importing.batches import Progress
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.services.work import Work

Answer = Work | UnavailableError | None
# Given the name of a step, it lasts as long as that does, and yields what to tell of the works done and due.
StepProgress = Callable[[str], AbstractContextManager[Progress | None]]
# What a failure can take with it.
_AT_A_TIME = 50


class Asker:
    """Each identifier is put to each service once."""

    def __init__(self, services: Services, progress: StepProgress | None = None) -> None:
        self._services, self._progress = services, progress
        self.crossref: dict[str, Answer] = {}  # by DOI
        self.openalex: dict[str, Answer] = {}  # by DOI
        self.pubmed: dict[str, Answer] = {}  # OpenAlex's, by PMID
        self.arxiv: dict[str, Answer] = {}
        self.semantic_scholar: dict[str, Answer] = {}  # by `DOI:` or `ARXIV:`

    def ask_crossref(self, dois: Iterable[str | None]) -> None:
        self._in_batches("Crossref", self.crossref, dois, partial(self._services.crossref.works, max_age=0))

    def ask_arxiv(self, ids: Iterable[str | None]) -> None:
        self._in_batches("arXiv", self.arxiv, ids, partial(self._services.arxiv.works, max_age=0))

    def ask_semantic_scholar(self, ids: Iterable[str | None]) -> None:
        ask = partial(self._services.semantic_scholar.works, max_age=0)
        self._in_batches("Semantic Scholar", self.semantic_scholar, ids, ask)

    def ask_pubmed(self, pmids: Iterable[str | None]) -> None:
        due = _new(self.pubmed, pmids)
        with self._step("OpenAlex", len(due)) as advance:
            for done, pmid in enumerate(due, 1):
                self.pubmed[pmid] = _answer(partial(self._services.openalex.work, pmid=pmid, max_age=0))
                advance(done)

    def ask_openalex(self, dois: Iterable[str | None]) -> None:
        due = _new(self.openalex, dois)
        if credits := batch_credits(due):
            self._services.openalex.tell_cost(credits)
        ask = partial(self._services.openalex.work, max_age=0)
        with self._step("OpenAlex", len(due)) as advance:
            known = works_at_openalex(self._services, due, max_age=0)
            for done, doi in enumerate(due, 1):
                self.openalex[doi] = known.get(doi) or _answer(partial(ask, doi=doi))
                advance(done)

    def _in_batches(
        self,
        service: str,
        answers: dict[str, Answer],
        keys: Iterable[str | None],
        ask: Callable[[Sequence[str]], Mapping[str, Work]],
    ) -> None:
        due = _new(answers, keys)
        with self._step(service, len(due)) as advance:
            for start in range(0, len(due), _AT_A_TIME):
                batch = due[start : start + _AT_A_TIME]
                try:
                    found = ask(batch)
                    answers |= {key: found.get(key) for key in batch}
                except UnavailableError as error:
                    answers |= dict.fromkeys(batch, error)
                advance(start + len(batch))

    @contextmanager
    def _step(self, service: str, total: int) -> Iterator[Callable[[int], None]]:
        with self._progress(f"Asking {service}") if self._progress and total else nullcontext() as tell:

            def advance(done: int) -> None:
                if tell:
                    tell(done, total)

            advance(0)
            yield advance


def _new(answers: Mapping[str, Answer], keys: Iterable[str | None]) -> list[str]:
    return sorted({key for key in keys if key and key not in answers})


def _answer(ask: Callable[[], Work | None]) -> Answer:
    try:
        return ask()
    except UnavailableError as error:
        return error
