from argparse import Namespace
from collections import Counter
from collections.abc import Sequence

from litgit.cli.commands import corpus_to_write, services_for
from litgit.cli.output import note, say
from litgit.cli.output.stages import conclude_stage
from litgit.corpus.layout import CANDIDATES, HARVEST, SEEDS
from litgit.expand.harvest.harvesting import MOST_COCITED, HarvestReport, harvest
from litgit.expand.harvest.lists import TEXT, ListRecord
from litgit.text.wording import counted, some_of

_COUNTS = (
    *("seeds", "credits", "candidates", "added", "printed_only", "cocited_only", "cocited_left_out"),
    *("held", "unusable", "shortened", "unresolved", "lost_seeds"),
)
_SHORTFALLS = {
    "truncated": "Cut short, by --max-edges or by the service",
    "withheld": "Withheld by the publisher",
    "hub": "Citers skipped, as those of hubs",
}


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    with services_for(corpus, arguments) as services:
        report = harvest(
            corpus,
            services,
            arguments.sources,
            traditions=arguments.tradition,
            max_edges=arguments.max_edges,
            max_cocited=MOST_COCITED if arguments.max_cocited is None else arguments.max_cocited,
            commit=not arguments.no_commit,
            dry_run=arguments.dry_run,
        )
    if not arguments.json and arguments.dry_run:
        _plan(report, services.offline)
    elif not arguments.json:
        _summarise(report)
    _tell_what_was_not_asked(report, services.offline)
    answer = {name: getattr(report, name) for name in _COUNTS}
    answer |= {name: [record.as_json() for record in getattr(report, name)] for name in ("lists", "not_asked")}
    return conclude_stage(
        arguments,
        {**answer, "offline": services.offline},
        report.outcome,
        pending=[record.as_json() for record in report.pending],
        unavailable=report.unavailable,
        noun="list",
        next_step="litgit expand rank" if report.candidates else None,
    )


def _plan(report: HarvestReport, is_offline: bool) -> None:
    due = Counter(record.service for record in report.lists if record.state == "pending" and record.asked)
    printed = sum(record.got for record in report.lists)
    say(f"Would harvest {counted(report.seeds, 'seed')}, whose texts print {counted(printed, 'reference')}.")
    if due and not is_offline:
        lists = [f"{counted(count, 'list')} at {service}" for service, count in due.items()]
        say(f"Would ask for {', '.join(lists)}.")


def _summarise(report: HarvestReport) -> None:
    change = f" ({report.added:+,})" if report.added != report.candidates else ""
    say(
        f"{counted(report.candidates, 'candidate')}{change} in {CANDIDATES}; harvested {counted(report.seeds, 'seed')}."
    )
    texts = Counter(record.state for record in report.lists if record.service == TEXT)
    say(
        f"Reference lists found in {counted(texts['complete'], 'text')}; none in {counted(texts['no-list'], 'source')}."
    )
    for count, what in (
        (report.printed_only, "Known only as printed, so with guessed fields"),
        (report.cocited_only, "Linked to no seed, but cited beside them"),
        (report.cocited_left_out, "Co-cited works left out (--max-cocited)"),
        (report.held, "Left out as held already, or removed"),
        (report.unusable, "References that say too little to name a work"),
        (report.shortened, "Shortened in abstract or citing sentences, for the file's size"),
    ):
        if count:
            say(f"{what}: {count:,}.")
    for state, what in _SHORTFALLS.items():
        if seeds := _seeds_of([record for record in report.lists if record.state == state]):
            say(f"{what}: {some_of(seeds)}.")
    asked = [record for record in report.lists if record.service != TEXT and record.seed]
    known = {record.seed for record in asked if record.state not in ("unknown", "hub")}
    if unknown := _seeds_of([record for record in asked if record.seed not in known]):
        say(f"Known to no service: {some_of(unknown)}.")
    say(f"{HARVEST} has the state of each list.")


def _tell_what_was_not_asked(report: HarvestReport, is_offline: bool) -> None:
    if is_offline:
        note(
            "Offline: OpenAlex, Semantic Scholar and Crossref were not asked. Unless an earlier harvest has them, "
            "the works that cite the seeds are missing, and so are the references of stubs."
        )
    elif report.unresolved:
        note(f"No service was asked about {some_of(report.unresolved)}: not in {SEEDS}. Run `litgit expand resolve`.")
    if waiting := _seeds_of([record for record in report.pending if record.seed and not record.asked]):
        note(f"Still to be identified: {some_of(waiting)}. Run `litgit expand resolve` again.")
    if unread := _seeds_of([record for record in report.not_asked if record.service == TEXT]):
        note(
            f"The text of {some_of(unread)} is not on this machine or cannot be read, so its references were not read."
        )
    if report.lost_seeds:
        note(f"Dropped the edges of {some_of(report.lost_seeds)}: no longer among the sources.")


def _seeds_of(records: Sequence[ListRecord]) -> list[str]:
    return sorted({record.seed for record in records})
