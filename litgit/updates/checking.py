"""`litgit updates`: retractions, corrections, and preprints since published."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from litgit.corpus.catalog import living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import Record
from litgit.corpus.retractions import Recorded, in_words, retraction_of, updates_of
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import named_sources, read_record
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.fetching.identifying import dois_to_try
from litgit.fetching.openalex_batches import batch_credits
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.updates.asking import Asker, StepProgress
from litgit.updates.judging import Inquiry, find_updates
from litgit.updates.recording import record_updates, unconfirmed, united
from litgit.updates.subjects import subjects_of


@dataclass(frozen=True)
class Checked:
    """`unchecked` outweighs `changed`: more may have happened to the work than its `updates` hold."""

    id: str
    status: Literal["clean", "changed", "unchecked"]
    updates: list[Recorded] = field(default_factory=list)  # all that are known, by now
    new: list[Recorded] = field(default_factory=list)
    retracted: str | None = None
    checked_by: list[str] = field(default_factory=list)
    cause: str | None = None  # unavailable, no-identifier, unknown, other-work or unreadable
    reason: str | None = None


@dataclass
class UpdatesReport:
    sources: list[Checked] = field(default_factory=list)  # empty after a dry run
    asked: list[str] = field(default_factory=list)  # those that have an identifier
    credits: int = 0  # OpenAlex's, at most
    unavailable: list[UnavailableError] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def pending(self) -> list[str]:
        return [source.id for source in self.sources if source.cause == "unavailable"]


def check_updates(
    corpus: Corpus,
    services: Services,
    names: Sequence[str] = (),
    *,
    commit: bool = True,
    dry_run: bool = False,
    notify: Notify = ignore,
    progress: StepProgress | None = None,
) -> UpdatesReport:
    """Ask about the sources named, or about all, and record what has happened to them."""
    tree = WorkTree(corpus)
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    entries = [catalog[source.id] for source in named_sources(corpus, names)] if names else living(catalog)
    records = {entry.id: read_record(tree, entry) for entry in entries if not entry.fault}
    subjects = subjects_of(tree, catalog, records)
    report = UpdatesReport(asked=[subject.id for subject in subjects if subject.has_identifier])
    report.credits = batch_credits([doi for subject in subjects for doi in dois_to_try(subject.description)])
    if dry_run:
        return report
    inquiries = find_updates(Asker(services, progress), subjects)
    checked = [_checked(records[one.subject.id], one) for one in inquiries]
    unreadable = [Checked(e.id, "unchecked", cause="unreadable", reason=e.fault) for e in entries if e.fault]
    report.sources = sorted(checked + unreadable, key=lambda source: source.id)
    report.unavailable = [failure for one in inquiries for failure in one.failures]
    report.outcome = record_updates(corpus, {one.id: one.new for one in checked if one.new}, commit, notify)
    report.outcome.warnings += [
        f"No service says any more that {one.subject.id} was {in_words(update)}. Its record still does: look into it."
        for one in inquiries
        if one.gap is None
        for update in unconfirmed(records[one.subject.id], one.updates)
    ]
    return report


def _checked(record: Record, inquiry: Inquiry) -> Checked:
    held = updates_of(record)
    updates = united(held, inquiry.updates)
    cause, reason = inquiry.gap or (None, None)
    return Checked(
        id=inquiry.subject.id,
        status="unchecked" if cause else "changed" if updates else "clean",
        updates=updates,
        new=[one for one in updates if one not in held],
        retracted=retraction_of(Record({"updates": updates})),
        checked_by=inquiry.checked_by,
        cause=cause,
        reason=reason,
    )
