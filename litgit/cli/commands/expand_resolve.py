from argparse import Namespace
from dataclasses import asdict

from litgit.cli.commands import corpus_to_write, services_for
from litgit.cli.output import say
from litgit.cli.output.stages import conclude_stage, stage_options
from litgit.cli.prompting import progress_bar
from litgit.corpus.layout import SEEDS
from litgit.expand.seeds.resolving import ResolveReport, resolve_seeds
from litgit.text.wording import counted

_MOST_TOLD = 20


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    with services_for(corpus, arguments) as services, progress_bar("Resolving") as progress:
        options = stage_options(arguments)
        report = resolve_seeds(
            corpus, services, arguments.sources, refresh=arguments.refresh, progress=progress, **options
        )
    if not arguments.json:
        _print_cost(report) if arguments.dry_run else _print(report)
    answer = {
        "seeds": list(map(asdict, report.seeds)),
        "counts": report.counts,
        "asked": report.asked,
        "credits": report.credits,
        "most_credits": report.most_credits,
    }
    return conclude_stage(
        arguments,
        answer,
        report.outcome,
        pending=report.pending,
        unavailable=report.unavailable,
        next_step="litgit expand harvest" if report.seeds else "litgit import FILE...",
    )


def _print_cost(report: ResolveReport) -> None:
    cost = counted(report.credits, "OpenAlex credit")
    may_cost_more = report.most_credits > report.credits
    proviso = " if each identifier finds its work" * may_cost_more
    say(f"Would ask about {counted(len(report.asked), 'source')}, for at most {cost}{proviso}.")
    if may_cost_more:
        say(f"Where one does not, the title is searched: {report.most_credits:,} credits at the worst.")


def _print(report: ResolveReport) -> None:
    asked = set(report.asked)
    noted = [seed for seed in report.seeds if seed.id in asked and seed.note and not seed.is_pending]
    for seed in noted[:_MOST_TOLD]:
        say(f"{seed.id}: {'no match' if seed.match == 'none' else f'matched by {seed.match}'}; {seed.note}")
    if len(noted) > _MOST_TOLD:
        say(f"And {len(noted) - _MOST_TOLD:,} more: see match_note in {SEEDS}.")
    tally = ", ".join(f"{count:,} {match}" for match, count in report.counts.items())
    identified = sum(seed.is_identified for seed in report.seeds)
    say(f"{identified:,} of {counted(len(report.seeds), 'source')} identified" + (f": {tally}." if tally else "."))
    if "none" in report.counts:
        say(f"To settle one with no match, correct its record, or type its DOI or id into {SEEDS} with y under pin.")
