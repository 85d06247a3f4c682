"""An import's report, in words and as JSON."""

import os
from collections import Counter
from dataclasses import asdict
from typing import Any

from litgit.cli.output import NOTHING_CHANGED, say
from litgit.corpus.layout import is_own
from litgit.corpus.writes.plan import Plan
from litgit.importing.decision import ImportItem
from litgit.importing.report import ImportReport
from litgit.text.wording import counted, shorten

_STATUSES = ("added", "updated", "unchanged", "failed", "skipped")
_MOST_ENTRIES_LISTED, _MOST_REMARKS_LISTED = 30, 10


def exit_status(report: ImportReport) -> int:
    statuses = {item.status for item in report.items}
    return 2 if report.outcome.failure else int("failed" in statuses or statuses <= {"skipped"} or bool(report.pending))


def items_as_json(report: ImportReport) -> dict[str, Any]:
    return {
        "items": list(map(vars, report.items)),
        "bibliographies": list(map(asdict, report.bibliographies)),
        "not_carried": list(map(asdict, report.not_carried)),
        "pending_inputs": report.pending,
        "unavailable": [error.as_json() for error in report.unavailable],
    }


def print_items(report: ImportReport, *, verbose: bool = False) -> None:
    entries: dict[str, list[ImportItem]] = {bibliography.input: [] for bibliography in report.bibliographies}
    files: list[ImportItem] = []
    for item in report.items:
        entries.get(item.input, files).append(item)
    listed = files + [item for items in entries.values() for item in (items if verbose else _worth_listing(items))]
    # What went wrong comes last, where it is seen after a long batch.
    for item in sorted(listed, key=lambda item: {"skipped": 1, "failed": 2}.get(item.status, 0)):
        key, file = item.key or item.zotero_key, os.path.basename(item.input)
        name = f"{file} {key}" if key else f"{file}:{item.line}" if item.line else item.input
        if item.status in ("failed", "skipped"):
            say(f"{item.status:9} {name}: {item.reason}")
        else:
            title = f"  {shorten(item.title, 60)}" if item.title else ""
            say(
                f"{item.status:9} {name}{f' -> {item.id}' if item.id else ''}{title}"
                + (f"  [{item.reason}]" if item.reason else "")
            )
    if unlisted := len(report.items) - len(listed):
        say(f"{counted(unlisted, 'entry', 'entries')} not listed; --verbose lists all.")
    for one in report.bibliographies:
        chosen = f"{one.selected:,} of " if one.selected < one.entries else ""
        size = counted(one.entries, "entry", "entries")
        say(f"{one.input} ({one.format}), {chosen}{size}: {_tally(entries[one.input])}")
    if files or not entries:
        say(f"{counted(len(files), 'file' if entries else 'input')}: {_tally(files)}")
    _print_not_carried(report, verbose)


def _print_not_carried(report: ImportReport, verbose: bool) -> None:
    shown = report.not_carried if verbose else report.not_carried[:_MOST_ENTRIES_LISTED]
    if shown:
        say(f"Not carried over ({len(report.not_carried):,}):")
    for one in shown:
        say(f"  {one.path}, {one.what}: {one.reason}")
    if unlisted := len(report.not_carried) - len(shown):
        say(f"  and {unlisted:,} more; --verbose lists all.")


def _worth_listing(entries: list[ImportItem]) -> list[ImportItem]:
    """All of a short bibliography; of a long one, every failure, and the first changes and remarks."""
    if len(entries) <= _MOST_ENTRIES_LISTED:
        return entries
    changed = [item for item in entries if item.status in ("updated", "skipped")][:_MOST_ENTRIES_LISTED]
    remarked = [item for item in entries if item.status == "added" and item.reason][:_MOST_REMARKS_LISTED]
    return remarked + changed + [item for item in entries if item.status == "failed"]


def _tally(items: list[ImportItem]) -> str:
    counts = Counter[str](item.status for item in items)
    stubs = sum(item.status == "added" and item.has_text is False for item in items)
    parts = [f"{counts[status]:,} {status}" for status in _STATUSES if counts[status]]
    if stubs:
        parts[0] += f" ({counted(stubs, 'stub')} with no text)"
    return ", ".join(parts) or "nothing to import"


def print_plan(plan: Plan) -> None:
    for change in plan.changes:
        commit = f"Would commit{f' on {plan.branch}' if plan.branch else ''}: {change.message.splitlines()[0]}"
        say(commit if any(map(is_own, change.files)) else "Would write:")
        for path in sorted(change.files):
            say(f"  {path}" + ("" if is_own(path) else " (local, and not committed)"))
        for path in sorted(change.removed):
            say(f"  {path} (removed)")
    say(NOTHING_CHANGED)


def plan_as_json(plan: Plan) -> list[dict[str, Any]]:
    return [{"message": c.message, "branch": plan.branch, "paths": sorted(c.files)} for c in plan.changes]
