"""`litgit updates --fill`: completing the records of sources that are held already."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from litgit.corpus.catalog import living
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.schema import violations
from litgit.corpus.sources import named_sources
from litgit.corpus.sparse import SparseCheckout
from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.fetching.retraction_warnings import warn_of_retractions
from litgit.importing.batches import Progress
from litgit.importing.holdings import Holdings
from litgit.importing.online.looking_up import Lookup
from litgit.importing.online.source_index import SourceIndex
from litgit.importing.records.from_services import Completion, changed_fields
from litgit.importing.records.of_documents import SERVICES
from litgit.services.failures import UnavailableError
from litgit.text.wording import counted, some_of

if TYPE_CHECKING:
    from litgit.services.hub import Services

_VENUES = ("journal", "booktitle", "publisher")


@dataclass(frozen=True)
class FillItem:
    """`pending` could not be checked. `planned` would be looked up, but for a dry run."""

    id: str
    status: Literal["filled", "unchanged", "not-found", "pending", "planned", "failed"]
    reason: str | None = None
    told_by: str | None = None
    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # before and after


@dataclass(frozen=True)
class FillReport:
    items: list[FillItem]
    outcome: Outcome = field(default_factory=Outcome)
    unavailable: list[UnavailableError] = field(default_factory=list)

    @property
    def pending(self) -> list[str]:
        return [item.id for item in self.items if item.status == "pending"]


def fill_records(
    corpus: Corpus,
    services: "Services",
    sources: Sequence[str] = (),
    *,
    dry_run: bool = False,
    commit: bool = True,
    progress: Progress | None = None,
) -> FillReport:
    """The sources named, or else all whose records are incomplete. Ids and keys stay, as does all that people wrote.

    A dry run says the cost, and sends nothing.
    """
    SparseCheckout(corpus).require_all_records()
    holdings = Holdings(corpus)
    sound = (entry.id for entry in living(holdings.catalog) if not entry.fault)
    named = [source.id for source in named_sources(corpus, sources)] if sources else []
    ids = named or [source_id for source_id in sound if is_incomplete(holdings.record(source_id))]
    lookup = Lookup(services, [holdings.record(source_id) for source_id in ids])
    if dry_run:
        return FillReport([FillItem(source_id, "planned") for source_id in ids])
    items, found, failures = {}, {}, {}
    for source_id in ids:
        try:
            found[source_id] = lookup.complete(holdings.record(source_id), partial(text_of, holdings, source_id))
        except UnavailableError as error:
            items[source_id], failures[error.reason] = FillItem(source_id, "pending", str(error)), error
        if progress:
            progress(len(found) + len(items), len(ids))
    with writing(corpus, services.notify) as writer:
        now = Holdings(corpus)
        index = SourceIndex(now)
        items |= {
            source_id: _filled(now, index, holdings.record(source_id), source_id, found[source_id])
            for source_id in found
        }
        if filled := [item for source_id in sorted(found) if (item := items[source_id]).fields]:
            change = _change(now, filled)
            if change.kept_out:
                told = "Filled, but left for `litgit commit --all`, since they had uncommitted changes"
                writer.outcome.warnings.append(f"{told}: {some_of(sorted(change.kept_out))}")
            due = writer.apply(Plan([change]), commit=commit)
            if commit:
                writer.commit(due)
        warn_of_retractions(writer.outcome, {item.id: now.record(item.id).fields for item in filled})
        return FillReport([items[source_id] for source_id in ids], writer.outcome, list(failures.values()))


def is_incomplete(record: Record) -> bool:
    """Whether it is only litgit's reading of a file, or lacks what a citation needs."""
    if record.text("doc_type") == "web" and not record.text("doi"):
        return False
    origin = record.origin("title")
    if record.text("doi") and origin in SERVICES:
        return origin != SERVICES[0]
    if record.text("doi") and any(record.origin(key) in SERVICES[1:] for key in _VENUES):
        return True
    if origin not in SERVICES and record.proposed("title", record.fields.get("title")):
        return True
    has_place = any(map(record.text, _VENUES)) if record.text("doi") else bool(record.text("arxiv"))
    return not (has_place and record.number("year") and (record.texts("authors") or record.texts("editors")))


def text_of(holdings: Holdings, source_id: str) -> str:
    path = text_state(holdings.tree, holdings.catalog[source_id]).path
    return holdings.tree.read(path).decode(errors="replace") if path else ""


def unless_held(index: SourceIndex, source_id: str, record: Record, completion: Completion) -> Completion:
    """Two sources must not come to share an identifier unnoticed."""
    for kind in ("doi", "arxiv"):
        value = completion.fields.get(kind)
        other = index.by_identifier(kind, value, living=True) if value and value != record.text(kind) else None
        if other not in (None, source_id):
            return Completion(remark=f"it is the same work as {other}; `litgit merge {other} {source_id}` joins them")
    return completion


def _filled(holdings: Holdings, index: SourceIndex, asked: Record, source_id: str, completion: Completion) -> FillItem:
    entry = holdings.catalog.get(source_id)
    if entry is None or entry.fault or (old := holdings.record(source_id)) != asked:
        return FillItem(source_id, "failed", "its record changed meanwhile; run this again")
    if old.text("id") != source_id or violations("source", old.fields):
        return FillItem(source_id, "failed", "its record is not valid; see `litgit check`")
    usable = unless_held(index, source_id, old, completion)
    new = usable.applied_to(old)
    changed = {key: (old.fields.get(key), new.fields.get(key)) for key in changed_fields(old, new)}
    item = FillItem(source_id, "unchanged" if completion.fields else "not-found", usable.remark, usable.told_by or None)
    if not changed and (new == old or not usable.fields):
        return item
    holdings.put(source_id, new)
    index.learn(source_id)
    # With no other change, the service has confirmed what litgit had only read.
    confirmed = {"provenance": (old.fields.get("provenance"), new.fields.get("provenance"))}
    return replace(item, status="filled" if usable.fields else item.status, fields=changed or confirmed)


def _change(holdings: Holdings, filled: Sequence[FillItem]) -> Change:
    files = {record_path(item.id): holdings.record(item.id).to_bytes() for item in filled}
    lines = [
        f"- {item.id}: {', '.join(item.fields)}" + (f" ({item.told_by})" if item.told_by else "") for item in filled
    ]
    subject = f"updates: fill {filled[0].id if len(filled) == 1 else counted(len(filled), 'record')}"
    return Change("\n".join([subject, "", *lines]), files, frozenset(files.keys() & holdings.uncommitted))
