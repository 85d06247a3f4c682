import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.commit import explain, outcome_as_json, print_commits
from litgit.cli.output import note, print_json, say
from litgit.corpus.corpus import Corpus
from litgit.corpus.plan import Plan
from litgit.importing.importer import ImportItem, ImportOptions, ImportReport, Progress, import_files
from litgit.text.cleaning import shorten
from litgit.text.wording import counted

_STATUSES = ("added", "updated", "unchanged", "failed", "skipped")


def run(arguments: Namespace) -> int:
    options = ImportOptions(
        copy=arguments.copy,
        dry_run=arguments.dry_run,
        commit=not arguments.no_commit,
        commit_each=arguments.commit_each,
        branch=arguments.branch,
        jobs=arguments.jobs,
    )
    report = import_with_progress(corpus_to_write(arguments), arguments.paths, options)
    if arguments.json:
        plan = {"dry_run": True, "plan": _plan_as_json(report.plan)} if options.dry_run else {}
        print_json({"items": list(map(asdict, report.items)), **outcome_as_json(report.outcome), **plan})
    else:
        print_items(report.items)
        print_commits(report.outcome)
        if options.dry_run:
            _print_plan(report.plan)
    explain(report.outcome)
    return exit_status(report)


def import_with_progress(corpus: Corpus, paths: Sequence[str], options: ImportOptions) -> ImportReport:
    with _progress_bar() as progress:
        return import_files(corpus, paths, options, progress=progress, notify=note)


def exit_status(report: ImportReport) -> int:
    statuses = {item.status for item in report.items}
    return 2 if report.outcome.failure else 1 if "failed" in statuses or statuses <= {"skipped"} else 0


def print_items(items: list[ImportItem]) -> None:
    # What went wrong comes last, where it is seen after a long batch.
    for item in sorted(items, key=lambda item: {"skipped": 1, "failed": 2}.get(item.status, 0)):
        if item.status in ("failed", "skipped"):
            say(f"{item.status:9} {item.input}: {item.reason}")
        else:
            title = f"  {shorten(item.title, 60)}" if item.title else ""
            say(f"{item.status:9} {item.input} -> {item.id}{title}" + (f"  [{item.reason}]" if item.reason else ""))
    counts = Counter[str](item.status for item in items)
    stubs = sum(item.status == "added" and not item.has_text for item in items)
    parts = [f"{counts[status]:,} {status}" for status in _STATUSES if counts[status]]
    if stubs:
        parts[0] += f" ({counted(stubs, 'stub')} with no text)"
    say(f"{counted(len(items), 'input')}: {', '.join(parts) or 'nothing to import'}")


def _print_plan(plan: Plan) -> None:
    for change in plan.changes:
        say(f"Would commit{f' on {plan.branch}' if plan.branch else ''}: {change.message.splitlines()[0]}")
        for path in sorted(change.files):
            say(f"  {path}")
    say("This was a dry run: nothing was changed.")


def _plan_as_json(plan: Plan) -> list[dict[str, Any]]:
    return [{"message": c.message, "branch": plan.branch, "paths": sorted(c.files)} for c in plan.changes]


@contextmanager
def _progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    bars: list[tqdm[Any]] = []

    def advance(done: int, total: int) -> None:
        if not bars:
            bars.append(tqdm(total=total, desc="Converting", unit=" files", leave=False, smoothing=0))
        bars[0].update(done - bars[0].n)
        if done == total:
            bars[0].close()

    try:
        yield advance
    finally:
        for bar in bars:
            bar.close()
