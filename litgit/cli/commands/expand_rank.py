from argparse import Namespace
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.output.stages import conclude_stage, stage_options
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.layout import DECISIONS, QUEUE, TOPIC_TERMS
from litgit.expand.queue.items import QueueItem
from litgit.expand.queue.ranking import rank_candidates
from litgit.expand.queue.report import RankOptions, RankReport
from litgit.expand.queue.scoring import Method
from litgit.expand.queue.term_stats import TermStats, term_stats
from litgit.expand.queue.writing import accounting, caveats
from litgit.text.wording import counted, shorten

_ROWS_SHOWN = 10


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    paper = (arguments.paper_bib, arguments.cited_from)
    options = RankOptions(arguments.method, arguments.limit, arguments.min_score, *paper)
    if arguments.term_stats:
        return _tell_terms(term_stats(corpus, options), arguments.json)
    with saying_if_slow("ranking the candidates"):
        report = rank_candidates(corpus, options, **stage_options(arguments))
    if not arguments.json:
        _print(report)
    warn(report.warnings)
    for caveat in caveats(report):
        note(caveat)
    next_step = f"mark works in {nearby(corpus.root / QUEUE)} or with `litgit expand mark`, then `litgit expand ingest`"
    found = bool(report.entries)
    answer = _as_json(report) if arguments.json else {}
    return conclude_stage(
        arguments, answer, report.outcome, next_step=next_step if found else None, status=int(not found)
    )


def _print(report: RankReport) -> None:
    for entry in report.entries[:_ROWS_SHOWN]:
        scored, title = entry.scored, "RETRACTED " * ("retracted" in entry.flags) + shorten(entry.title, 80)
        say(f"{entry.work.ref:10}  {scored.tier} {scored.shown_score:3}  {entry.work.year or '':4}  {title}")
    if len(report.entries) > _ROWS_SHOWN:
        say(f"… and {len(report.entries) - _ROWS_SHOWN:,} more in {QUEUE}")
    for fact in accounting(report):
        say(fact)
    if report.rejected:
        say(f"Marked [r], and moved to {DECISIONS}: {len(report.rejected):,}.")
    if report.options.method == "degree" and not report.only_cocited:
        say("--method cocitation also counts what the seeds' citers cite, and finds far more.")


def _as_json(report: RankReport) -> dict[str, Any]:
    return {
        "path": QUEUE,
        "method": report.options.method,
        "candidates": report.candidates,
        "queue": [_entry_as_json(entry, report.options.method) for entry in report.entries],
        "left_out": {why: report.left_out[why] for why in ("held", "removed", "rejected", "cited")},
        "cut": {"limit": report.cut.total(), "score": report.below_score, "only_cocited": report.only_cocited},
        "truncated": bool(report.cut),
        "rejected": report.rejected,
        "not_lifted": list(map(asdict, report.unlifted)),
        "incomplete_lists": [record.as_json() for record in report.shortfalls],
        "gaps": report.gaps,
        "dropped_marks": report.warnings,
    }


def _entry_as_json(entry: QueueItem, method: Method) -> dict[str, Any]:
    work, scored = entry.work, entry.scored
    standing = {"tier": scored.tier, "score": scored.shown_score, "degree": scored.degree, "topic": scored.topic}
    known = ("id", "title", "authors", "year", "venue", "doi", "arxiv", "seeds_back", "seeds_fwd")
    why = {"flags": entry.flags, "terms": scored.terms, "why": list(entry.reasons(method))}
    why["contexts"] = [sentence for _, sentence in entry.sentences()]
    return {"ref": work.ref, "mark": entry.mark, **standing, **{key: getattr(work, key) for key in known}, **why}


def _tell_terms(stats: TermStats, as_json: bool) -> int:
    if as_json:
        print_json(asdict(stats))
    elif not stats.terms:
        say(f"{TOPIC_TERMS} has no terms. Each line there is a weight, a tab and a term.")
    else:
        say("weight  matches  share  listed  brings in  keeps out  changes tier  term")
        for stat in stats.terms:
            share = stat.matches / max(stats.candidates, 1)
            remark = (
                "  (matches no whole word)" if not stat.matches else "  (matches most, so tells little)" * (share > 0.5)
            )
            say(
                f"{stat.weight:6}  {stat.matches:7,}  {share:5.0%}  {stat.listed:6,}  {stat.brings_in:9,}  "
                f"{stat.keeps_out:9,}  {stat.changes_tier:12,}  {stat.term}{remark}"
            )
        say(f"Of {counted(stats.candidates, 'candidate')}, {stats.without_abstract:,} have only a title to match.")
    return int(not stats.terms)
