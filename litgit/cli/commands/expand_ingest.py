from argparse import Namespace
from collections import Counter
from dataclasses import asdict

from litgit.cli.commands import corpus_to_write, services_for
from litgit.cli.output import note, say
from litgit.cli.output.stages import conclude_stage
from litgit.cli.prompting import progress_bar
from litgit.corpus.layout import QUEUE
from litgit.expand.ingest.ingesting import Ingested, IngestReport, ingest, retry_stubs
from litgit.importing.options import ImportOptions
from litgit.text.wording import counted, shorten

# What needs the user comes last, where it is seen after a long batch.
_ORDER = ("fetched", "to-fetch", "to-stub", "held", "stub", "skipped", "pending", "failed")


def run(arguments: Namespace) -> int:
    corpus, options, names = corpus_to_write(arguments), import_options(arguments), arguments.retry_stubs
    start = corpus.repository.branch()
    arguments.refresh = arguments.refresh or names is not None
    with (
        services_for(corpus, arguments) as services,
        progress_bar("Fetching") as fetching,
        progress_bar("Converting") as converting,
    ):
        if names is None:
            report = ingest(corpus, services, options, fetching=fetching, converting=converting)
        else:
            report = retry_stubs(corpus, services, names, options, fetching=fetching, converting=converting)
    if not arguments.json:
        _print(report)
    if not report.items:
        note("There is no stub." if names is not None else f"Nothing is marked. Put [x] or [s] in {QUEUE}.")
    statuses = {item.status for item in report.items}
    next_step = "`litgit wanted` lists the stubs, with links." if "stub" in statuses else None
    if options.branch and start and start != options.branch and report.outcome.commits:
        next_step = f"`litgit review {start}`, then push {options.branch} for a pull request."
        if names is None:
            note(f"You are now on {options.branch}. On {start}, the queue keeps these rows until that is merged.")
    return conclude_stage(
        arguments,
        {"items": list(map(asdict, report.items)), "credits": report.credits},
        report.outcome,
        pending=report.pending,
        unavailable=report.unavailable,
        noun="work",
        next_step=next_step,
        status=int("failed" in statuses or statuses <= {"skipped"}),
    )


def import_options(arguments: Namespace) -> ImportOptions:
    return ImportOptions(
        local=arguments.local,
        dry_run=arguments.dry_run,
        commit=not arguments.no_commit,
        branch=arguments.branch,
        jobs=arguments.jobs,
    )


def _print(report: IngestReport) -> None:
    for item in sorted(report.items, key=lambda item: _ORDER.index(item.status)):
        say(_line(item))
    counts = Counter[str](item.status for item in report.items)
    if counts:
        tally = ", ".join(f"{counts[status]:,} {status}" for status in _ORDER if counts[status])
        say(f"{counted(len(report.items), 'work')}: {tally}")


def _line(item: Ingested) -> str:
    name = f"{item.ref} -> {item.id}" if item.id not in (None, item.ref) else item.ref
    return f"{item.status:9} {name}  {shorten(item.title or '', 60)}" + (f"  [{item.reason}]" if item.reason else "")
