"""`litgit expand ingest`: what a person has marked becomes sources, with a text where an open copy can be had."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from litgit.corpus.cache import load_cache, private_folder, save_cache
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import CACHE, QUEUE
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import named_sources
from litgit.corpus.writes.outcome import Outcome
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate
from litgit.expand.ingest.branching import remember_branch, require_usable_branch, waiting_on_branches
from litgit.expand.ingest.completing import Completer, known_of_candidate, known_of_stub
from litgit.expand.ingest.orders import Delivery, Order, deliver
from litgit.expand.matching.held import Held
from litgit.expand.queue.reading import marked, queue_without
from litgit.expand.wanted.stubs import read_stubs
from litgit.fetching.copies import forget_copy
from litgit.fetching.retraction_warnings import warn_of_retractions
from litgit.importing.batches import Progress
from litgit.importing.decision import ImportItem
from litgit.importing.importer import import_works
from litgit.importing.options import ImportOptions
from litgit.services import clock
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.text.wording import counted, some_of

Status = Literal["fetched", "stub", "held", "skipped", "pending", "failed", "to-fetch", "to-stub"]

_DOWNLOADS = "downloads"
_RETRIED, _VERSION = "retried-stubs.json", "1"


@dataclass(frozen=True)
class Ingested:
    ref: str  # the row's; for a stub that is tried again, its id
    status: Status  # the last two are a dry run's
    title: str | None = None
    id: str | None = None
    reason: str | None = None
    version: str | None = None  # this and `url` are those of a text that was fetched
    url: str | None = None
    tried: list[dict[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class IngestReport:
    items: list[Ingested]
    credits: int = 0  # the most that it costs at OpenAlex
    unavailable: list[UnavailableError] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def pending(self) -> list[str]:
        return [item.ref for item in self.items if item.status == "pending"]


def ingest(
    corpus: Corpus,
    services: Services,
    options: ImportOptions | None = None,
    *,
    fetching: Progress | None = None,
    converting: Progress | None = None,
) -> IngestReport:
    """An item for each marked row, in the queue's order. Rows that are done leave the queue in the same commit."""
    options, wishes = options or ImportOptions(), marked(corpus)
    if options.branch is not None:
        require_usable_branch(corpus, options.branch, edits_queue=True)
    if not wishes:
        return IngestReport([])
    held, waiting = Held(corpus), waiting_on_branches(corpus)
    rows = [_order_for(corpus, held, waiting.get(work.ref), work, mark == "fulltext") for work, mark in wishes]
    return _Run(corpus, services, options, fetching, converting).carry_out(rows, edits_queue=True)


def retry_stubs(
    corpus: Corpus,
    services: Services,
    names: Sequence[str] = (),
    options: ImportOptions | None = None,
    *,
    fetching: Progress | None = None,
    converting: Progress | None = None,
) -> IngestReport:
    """All stubs, or those named. Give it `Services(refresh=True)`, or the cache repeats that there is no copy."""
    options, stubs = options or ImportOptions(), named_sources(corpus, names) if names else read_stubs(corpus)[0]
    if others := [source.id for source in stubs if source.text.kind != "stub"]:
        raise LitgitError(f"not a stub: {some_of(others)}. `litgit import FILE` puts a published PDF for a preprint.")
    if options.branch is not None:
        require_usable_branch(corpus, options.branch, edits_queue=False)
    # A long list that is throttled each time must not start with the same stubs each time.
    last: dict[str, float] = load_cache(corpus, _RETRIED, _VERSION) or {}
    orders = [
        Order(stub.id, known_of_stub(stub.record), True, stub.id, stub.record.texts("fetched", "links"))
        for stub in sorted(stubs, key=lambda stub: last.get(stub.id, 0))
    ]
    report = _Run(corpus, services, options, fetching, converting).carry_out(orders, edits_queue=False)
    if not options.dry_run:
        tried = {item.ref: clock.now() for item in report.items if item.status != "pending"}
        save_cache(corpus, _RETRIED, _VERSION, last | tried)
    titles = {stub.id: stub.record.text("title") for stub in stubs}
    items = [replace(item, title=item.title or titles[item.ref]) for item in report.items]
    return replace(report, items=sorted(items, key=lambda item: item.ref))


def _order_for(corpus: Corpus, held: Held, branch: str | None, work: Candidate, wants_text: bool) -> Order | Ingested:
    source_id = held.find(work)
    if source_id and held.is_removed(source_id):
        return Ingested(work.ref, "held", work.title, None, f"was {source_id}, which was removed, and stays so")
    if source_id and not (wants_text and text_state(WorkTree(corpus), held.catalog[source_id]).kind == "stub"):
        return Ingested(work.ref, "held", work.title, source_id, "is in the corpus already")
    if branch and not source_id:
        return Ingested(work.ref, "skipped", work.title, None, f"waits on the branch {branch}: merge or delete that")
    links = [work.oa_pdf] if work.oa_pdf else []
    # The next harvest drops the candidate, and `wanted` and `--retry-stubs` still need these.
    kept = {"seeds": sorted({edge.seed for edge in work.edges}), "links": links, "printed": work.printed}
    return Order(work.ref, known_of_candidate(work), wants_text, source_id, links, {k: v for k, v in kept.items() if v})


@dataclass(frozen=True)
class _Run:
    corpus: Corpus
    services: Services
    options: ImportOptions
    fetching: Progress | None
    converting: Progress | None

    def carry_out(self, rows: Sequence[Order | Ingested], *, edits_queue: bool) -> IngestReport:
        orders = [row for row in rows if isinstance(row, Order)]
        credits = self._tell_cost(orders)
        if self.options.dry_run:
            return IngestReport([_foreseen(row) if isinstance(row, Order) else row for row in rows], credits)
        deliveries = self._deliver(orders)
        done = [row.ref for row in rows if isinstance(row, Ingested) and row.status == "held"]
        imported, outcome = self._import(deliveries, done if edits_queue else None)
        told = {d.order.ref: _told(d, imported.get(d.order.ref)) for d in deliveries}
        for delivery in deliveries:
            if told[delivery.order.ref].status in ("fetched", "held"):
                forget_copy(delivery.copied)
        warn_of_retractions(
            outcome, {id_: d.work.fields for d in deliveries if d.work and (id_ := told[d.order.ref].id)}
        )
        unavailable = [delivery.unavailable for delivery in deliveries if delivery.unavailable]
        items = [told[row.ref] if isinstance(row, Order) else row for row in rows]
        return IngestReport(items, credits, unavailable, outcome)

    def _tell_cost(self, orders: Sequence[Order]) -> int:
        if not orders or self.services.offline:
            return 0
        openalex, texts = self.services.openalex, sum(order.wants_text for order in orders)
        credits = openalex.SEARCH_CREDITS * sum(order.known.most_searches for order in orders)
        self.services.notify(f"{counted(len(orders), 'work')} to look up, and {counted(texts, 'text')} to look for.")
        openalex.tell_cost(credits)
        return credits

    def _deliver(self, orders: Sequence[Order]) -> list[Delivery]:
        wanted = any(order.wants_text for order in orders)
        folder = private_folder(self.corpus, _DOWNLOADS) if wanted else self.corpus.root / CACHE / _DOWNLOADS
        completer = Completer(self.services, [order.known for order in orders])
        deliveries: list[Delivery] = []
        for order in orders:
            if self.fetching:
                self.fetching(len(deliveries), len(orders))
            deliveries.append(deliver(self.services, completer, order, folder))
        if self.fetching and orders:
            self.fetching(len(orders), len(orders))
        return deliveries

    def _import(self, deliveries: Sequence[Delivery], done: list[str] | None) -> tuple[dict[str, ImportItem], Outcome]:
        """`done` are the rows that need no import; None if the queue has no part in this."""
        corpus, works, also = self.corpus, [delivery.work for delivery in deliveries if delivery.work], {}
        if done is not None and works:
            # A row whose record cannot be written keeps its mark. Without the files, finding that out costs little.
            trial = import_works(corpus, [replace(w, file=None) for w in works], replace(self.options, dry_run=True))
            done = done + [item.input for item in trial.items if item.status != "failed"]
        if done:
            also[QUEUE] = queue_without(corpus, done)
        if not works and not also:
            return {}, Outcome()
        notify = self.services.notify
        report = import_works(corpus, works, self.options, also=also, progress=self.converting, notify=notify)
        if done and self.options.branch and report.outcome.commits:
            remember_branch(corpus, self.options.branch, done)
        return {item.input: item for item in report.items}, report.outcome


def _foreseen(order: Order) -> Ingested:
    title = order.known.work.title or order.known.description.title
    return Ingested(order.ref, "to-fetch" if order.wants_text else "to-stub", title, order.source_id)


def _told(delivery: Delivery, item: ImportItem | None) -> Ingested:
    order, copied = delivery.order, delivery.copied
    if item is None:
        reason = delivery.unavailable.reason if delivery.unavailable else None
        return replace(_foreseen(order), status="pending", reason=reason)
    told = Ingested(order.ref, "stub", item.title or order.known.work.title, item.id, item.reason, tried=copied.tried)
    if item.status == "failed":
        return replace(told, status="failed")
    if item.has_text and copied.file and item.status != "unchanged":
        return replace(told, status="fetched", version=copied.version, url=copied.url)
    return replace(told, status="held") if item.has_text or item.status == "skipped" else told
