"""What the commands for local texts have in common: which sources they mean, and how they write."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from litgit.corpus.corpus import Corpus
from litgit.corpus.local import require_ignored
from litgit.corpus.schema import violations
from litgit.corpus.sources import Source, list_sources, named_sources
from litgit.corpus.writes.outcome import Notify
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.sharing.report import LocalItem, LocalReport


def chosen_sources(
    corpus: Corpus, names: Sequence[str] | None, wanted: Callable[[Source], bool]
) -> tuple[list[Source], list[LocalItem]]:
    """Those named; with None, all that are wanted. An unreadable record may be either, and so fails."""
    if names is None:
        listing = list_sources(corpus)
        unreadable = [LocalItem(source.id, "failed", source.reason) for source in listing.unreadable]
        return list(filter(wanted, listing.sources)), unreadable
    if not names:
        raise LitgitError("name a source")
    return named_sources(corpus, names), []


def is_local(source: Source) -> bool:
    return source.record.text("fulltext") == "local"


def invalid_record(source: Source) -> str | None:
    is_invalid = source.record.text("id") != source.id or violations("source", source.record.fields)
    return "its record is not valid; see `litgit check`" if is_invalid else None


def carried_out(
    corpus: Corpus, plan: Callable[[], LocalReport], dry_run: bool, notify: Notify, *, is_keeping: bool = False
) -> LocalReport:
    """Plan, write and commit under one lock. A dry run refuses whatever the real one would."""

    def checked() -> LocalReport:
        report = plan()
        require_ignored(corpus, [path for change in report.plan.changes for path in change.files])
        if report.plan.changes and (operation := corpus.repository.operation_under_way()):
            report.outcome.warnings.append(f"A {operation} is under way, so this is staged for its commit.")
        return report

    if dry_run:
        return checked()
    with writing(corpus, notify, hold_texts=is_keeping) as writer:
        report = checked()
        writer.outcome.warnings += report.outcome.warnings
        if report.plan.changes and corpus.repository.operation_under_way():
            writer.apply_and_stage(report.plan)
        else:
            writer.unstage_withdrawn(report.plan)
            writer.commit(writer.apply(report.plan))
        writer.forget_settled()
        return replace(report, outcome=writer.outcome)


def message_for(action: str, ids: Sequence[str]) -> str:
    listed = "".join(f"\n- {source_id}" for source_id in ids)
    return f"local: {action} {ids[0]}" if len(ids) == 1 else f"local: {action} {len(ids)} sources\n{listed}"
