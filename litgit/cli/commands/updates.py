from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from functools import partial
from importlib import import_module

from litgit.cli.commands import corpus_to_write, services_for
from litgit.cli.output import say
from litgit.cli.output.stages import conclude_stage, stage_options
from litgit.cli.prompting import progress_bar
from litgit.corpus.retractions import in_words
from litgit.text.wording import counted, some_of
from litgit.updates.checking import Checked, UpdatesReport, check_updates

_STATUSES = ("clean", "changed", "unchecked")


def run(arguments: Namespace) -> int:
    if arguments.fill:
        status: int = import_module("litgit.cli.commands.updates_fill").run(arguments)
        return status
    corpus = corpus_to_write(arguments)
    with services_for(corpus, arguments) as services:
        progress = partial(progress_bar, unit="works")
        report = check_updates(corpus, services, arguments.sources, progress=progress, **stage_options(arguments))
    tally = Counter[str](source.status for source in report.sources)
    counts = {name: tally[name] for name in _STATUSES}
    if arguments.dry_run and not arguments.json:
        cost = counted(report.credits, "OpenAlex credit")
        say(f"Would ask about {counted(len(report.asked), 'source')} with an identifier, for at most {cost}.")
    elif not arguments.json:
        _print(report, counts)
    answer = {"sources": list(map(asdict, report.sources)), "counts": counts}
    return conclude_stage(
        arguments,
        {**answer, "asked": report.asked, "credits": report.credits},
        report.outcome,
        pending=report.pending,
        unavailable=report.unavailable,
        status=int(any(source.retracted or source.status == "unchecked" for source in report.sources)),
    )


def _print(report: UpdatesReport, counts: dict[str, int]) -> None:
    for source in sorted(report.sources, key=lambda source: not source.retracted):
        for update in source.updates:
            say(f"{source.id}: {in_words(update)}{'  [new]' if update in source.new else ''}")
    _print_unchecked([source for source in report.sources if source.status == "unchecked"])
    retracted = sum(bool(source.retracted) for source in report.sources)
    totals = [
        f"{count:,} {name.replace('unchecked', 'could not be checked')}" for name, count in counts.items() if count
    ]
    gravest = f" Retracted or withdrawn: {retracted:,}." if retracted else ""
    say(f"{counted(len(report.sources), 'source')}{': ' if totals else ''}{', '.join(totals)}.{gravest}")
    if any(source.cause == "no-identifier" for source in report.sources):
        say("`litgit updates --fill` or `litgit expand resolve` may find the identifiers that are missing.")


def _print_unchecked(sources: list[Checked]) -> None:
    by_reason: dict[str | None, list[str]] = {}
    for source in sources:
        by_reason.setdefault(source.reason, []).append(source.id)
    for reason, ids in by_reason.items():
        say(f"Could not check {some_of(ids, 8)}: {reason}")
