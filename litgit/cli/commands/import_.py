from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.commit import explain, outcome_as_json, print_commits
from litgit.cli.output import note, print_json, say
from litgit.cli.prompting import can_prompt, progress_bar
from litgit.convert.document import ReadOptions
from litgit.corpus.corpus import Corpus
from litgit.corpus.plan import Plan
from litgit.errors import LitgitError
from litgit.importing.importer import ImportItem, ImportOptions, ImportReport, import_files
from litgit.importing.overrides import Reviewer
from litgit.text.wording import counted, shorten

_STATUSES = ("added", "updated", "unchanged", "failed", "skipped")

_FIELDS = {
    "title": "title",
    "author": "authors",
    "year": "year",
    "type": "doc_type",
    "parent": "parent_doc",
    "pages": "pages",
}


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    options = ImportOptions(
        copy=arguments.copy,
        dry_run=arguments.dry_run,
        commit=not arguments.no_commit,
        commit_each=arguments.commit_each,
        branch=arguments.branch,
        jobs=arguments.jobs,
        reading=read_options(arguments),
        overrides={key: value for flag, key in _FIELDS.items() if (value := getattr(arguments, flag)) is not None},
        review=_reviewer(corpus) if arguments.interactive else None,
    )
    report = import_with_progress(corpus, arguments.paths, options)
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


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(
        ocr=arguments.ocr, languages=arguments.lang, password=arguments.password, engine=arguments.engine
    )


def _reviewer(corpus: Corpus) -> Reviewer:
    from litgit.cli.reviewing import review_proposal

    if not can_prompt():
        flags = ", ".join(f"--{flag}" for flag in _FIELDS)
        raise LitgitError(f"--interactive needs a terminal. Elsewhere use --dry-run, and then {flags}.")
    return lambda proposal: review_proposal(corpus, proposal)


def import_with_progress(corpus: Corpus, paths: Sequence[str], options: ImportOptions) -> ImportReport:
    with progress_bar("Converting") as progress:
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
