"""A skill library's draft in words: its estimate, its briefs and its report."""

from dataclasses import asdict
from typing import Any

from litgit.cli.output import nearby, say
from litgit.cli.output.problems import problem_line
from litgit.libraries.layout import MASTER, Library
from litgit.models.model import Model
from litgit.skill.drafting.assignments import Standing
from litgit.skill.drafting.briefs import Brief
from litgit.skill.drafting.estimating import Estimate
from litgit.skill.drafting.job import DraftReport
from litgit.skill.drafting.master import MasterOutcome
from litgit.skill.drafting.references import ReferenceOutcome
from litgit.text.wording import counted, some_of

_NO_TEXT = "its book's text is not at hand. `litgit skill add` with the same book brings it back"
_BEGUN = "begun and not finished, so it is left alone. --redo {slug} replaces it"


def estimate_as_json(estimate: Estimate) -> dict[str, Any]:
    jobs = list(map(asdict, estimate.jobs))
    return {"jobs": jobs, "calls": estimate.calls, **asdict(estimate.cost), "is_resumed": estimate.is_resumed}


def estimate_as_lines(estimate: Estimate, model: Model) -> list[str]:
    if not estimate.jobs:
        return ["There is nothing to draft."]
    lines = [
        f"  {job.slug}: {counted(job.calls, 'call')}, {job.input_tokens:,} tokens in, {job.output_tokens:,} out"
        for job in estimate.jobs
    ]
    resumed = " Steps saved by an earlier run are not sent again." * estimate.is_resumed
    return [
        f"To draft with {model.name}:",
        *lines,
        f"In {counted(estimate.calls, 'call')} or so, {estimate.cost.describe()}.",
        f"Each book is sent once, and then the lines around each item. Retries and repairs come on top.{resumed}",
    ]


def left_out(standing: Standing) -> list[str]:
    begun = [work.book.slug for work in standing.works if work.state == "begun" and not work.is_wanted]
    missing = [f"{work.book.slug}: {_NO_TEXT}" for work in standing.wanted if work.text is None]
    return [*missing, *(f"{slug}: {_BEGUN.format(slug=slug)}" for slug in begun)]


def print_brief(library: Library, brief: Brief) -> None:
    lines = ["", f"## {nearby(library.project / brief.path)}", ""]
    lines.append(f"The budget is {brief.budget:,} tokens and the cap {brief.cap:,}. A budget is no reason to pad.")
    lines += ["", "The book's sections:"] if brief.chapters else []
    lines += [f'- lines {one.start}-{one.end}, {one.tokens:,} tokens: "{one.title}"' for one in brief.chapters]
    for number, step in enumerate(brief.steps, 1):
        lines += ["", f"{number}. {step.title}. {step.instructions}"]
        lines += ["", *(f"       {command}" for command in step.commands)] if step.commands else []
    for line in lines:
        say(line)


def print_draft(library: Library, report: DraftReport, place: str) -> None:
    for outcome in report.references:
        say(f"{outcome.slug}: {_of_reference(library, outcome)}")
    say(f"{MASTER}: {_of_master(report.master)}")
    usage = report.usage
    if usage.calls or usage.steps_resumed:
        resumed = f"; {counted(usage.steps_resumed, 'step')} from an earlier run" * bool(usage.steps_resumed)
        say(f"{counted(usage.calls, 'call')}, {usage.input_tokens:,} tokens in, {usage.output_tokens:,} out{resumed}.")
    if report.reading_alerts:
        say(f"The ledger's alert is on for {some_of(report.reading_alerts)}: over 4 times the budget was read.")
    if report.skipped:
        say(f"The draft has {counted(len(report.skipped), 'gap')}, where the model failed: {some_of(report.skipped)}.")
    for problem in report.remaining:
        say(problem_line(problem, library.project))
    if report.remaining:
        say(f"{counted(len(report.remaining), 'problem')} left to mend. `litgit skill check {place}` shows all.")
    elif report.is_sound and report.master.status != "waiting":
        say(f"The check cannot tell whether a draft is right, so read it. Next: litgit skill evaluate {place}")


def _of_reference(library: Library, outcome: ReferenceOutcome) -> str:
    draft = nearby(library.project / (outcome.kept_draft or ""))
    cuts = f"; {', '.join(outcome.cuts)}" if outcome.cuts else ""
    repairs = f"; {counted(outcome.repairs, 'round')} of repair" if outcome.repairs else ""
    return {
        "drafted": f"drafted, {outcome.tokens or 0:,} tokens of a budget of {outcome.budget:,}; "
        f"{counted(outcome.kept, 'item')} kept, {outcome.dropped:,} dropped{cuts}{repairs}",
        "over-cap": f"not written, since {outcome.tokens or 0:,} tokens are over the cap of {outcome.cap:,}{cuts}. The "
        f"draft is in {draft}. Add --split {outcome.slug} to write it in {outcome.parts_needed} parts.",
        "edited": f"not written, since the file changed during the run. The draft is in {draft}.",
        "empty": "not written, since the model gave nothing from the book to make it of",
        "written": "written already",
        "not-chosen": "still a template",
        "begun": _BEGUN.format(slug=outcome.slug),
        "no-text": _NO_TEXT,
    }[outcome.status]


def _of_master(outcome: MasterOutcome) -> str:
    revised = f"added to {some_of(outcome.revised, 8)}" if outcome.revised else "no written part of the core changed"
    return {
        "drafted": f"drafted, {outcome.tokens or 0:,} tokens",
        "filled": f"filled in what was unwritten; {revised}",
        "written": "written already",
        "waiting": "waits for the references",
        "edited": "not written, since it changed during the run. Run the command again.",
    }[outcome.status]
