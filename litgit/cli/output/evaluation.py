"""An evaluation's report, on a terminal."""

from typing import Any

from litgit.cli.output import say
from litgit.skill.evaluating.comparing import COMPARISONS, Comparison
from litgit.skill.evaluating.report import EvaluationReport
from litgit.text.wording import counted


def print_evaluation(report: EvaluationReport) -> None:
    if report.per_task:
        _print_figures(report)
    else:
        say(f"{report.status.capitalize()}: this is not a pass.")
    for reason in report.reasons:
        say(f"  {reason}")
    for caveat in report.caveats:
        say(f"note: {caveat}")
    if report.earlier_results:
        say(f"note: The results before these are kept in {report.earlier_results[-1]}.")
    if report.next:
        say(report.next)


def _print_figures(report: EvaluationReport) -> None:
    rows = [["criteria met", *report.totals]]
    rows += [[task["id"], *(_cell(task, condition) for condition in report.totals)] for task in report.per_task]
    rows.append(["total", *(f"{met}/{report.possible}" for met in report.totals.values())])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    say()
    for name, found in report.comparisons.items():
        say(f"{COMPARISONS[name][1]} against {COMPARISONS[name][0]}: {_verdict(found)}")
    if (read := report.retrieval_experiment.get("tokens_read")) and None not in read.values():
        say(f"Tokens read: {read['core_targeted']:,} by section, {read['core_references']:,} by whole reference.")
    for one in report.regressions:
        kind = ", a qualification," * one["qualification"]
        say(f"Regression: {one['id']} meets {one['criterion']}{kind} under {one['from']} but not {one['to']}.")
    say()
    say(f"{report.status.capitalize()}: the {report.phase} tasks, answered by {report.model}.")


def _cell(task: dict[str, Any], condition: str) -> str:
    """With its difference from the column on its left."""
    step = next((name for name, (_, later) in COMPARISONS.items() if later == condition), None)
    difference = task["differences"].get(step)
    return f"{task['met'][condition]}/{task['criteria']}{f' ({difference:+})' if difference else ''}"


def _verdict(found: Comparison) -> str:
    size = counted(abs(found.difference), "criterion", "criteria")
    verdict = f"a gain of {size}" if found.is_gain else f"a loss of {size}" if found.difference else "a tie, so no gain"
    return f"{verdict} ({counted(len(found.better), 'task')} better, {len(found.worse)} worse, {len(found.tied)} tied)."
