"""Asking before a draft and telling of it afterwards, or printing the briefs."""

import shlex
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from litgit.cli.modelling import model_from
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.prompting import can_prompt, confirm
from litgit.cli.skill_inputs import prices_from
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.libraries.layout import MASTER, Library
from litgit.libraries.suite import freeze_suite
from litgit.models.model import Model
from litgit.skill.drafting.assignments import Standing, standing_of
from litgit.skill.drafting.briefs import GROUND_RULES, Brief, briefs_for
from litgit.skill.drafting.desk import sizes_for
from litgit.skill.drafting.estimating import Estimate, estimate_draft
from litgit.skill.drafting.job import DraftReport, draft_library
from litgit.skill.drafting.master import MasterOutcome
from litgit.skill.drafting.references import ReferenceOutcome
from litgit.text.wording import counted, some_of

_NO_TEXT = "its book's text is not at hand. `litgit skill add` with the same book brings it back"
_BEGUN = "begun and not finished, so it is left alone. --redo {slug} replaces it"


def draft_with_consent(library: Library, corpus: Corpus | None, arguments: Namespace) -> int:
    status, result = drafted(library, corpus, arguments, model_from(arguments), arguments.only)
    if arguments.json:
        print_json(result)
    return status


def drafted(
    library: Library, corpus: Corpus | None, arguments: Namespace, model: Model | None, only: Sequence[str]
) -> tuple[int, dict[str, Any]]:
    """The exit status, and the JSON for the caller to print."""
    choices = {"only": only, "redo": arguments.redo, "split": arguments.split}
    standing, place = standing_of(library, corpus, **choices), nearby(library.project)
    if model is None:
        return _brief(library, standing, arguments)
    estimate = estimate_draft(library, standing, sizes_for(model), prices_from(arguments))
    result = {"library": str(library.project), "model": model.name, "estimate": _estimate_as_json(estimate)}
    if estimate.jobs or arguments.dry_run:
        for line in _estimate_as_lines(estimate, model):
            (say if arguments.dry_run and not arguments.json else note)(line)
    if arguments.dry_run:
        warn(_left_out(standing))
        return 0, result | {"dry_run": True}
    if estimate.jobs and not arguments.yes:
        _require_consent(model)
    try:
        report = draft_library(
            library, model, corpus, repairs=arguments.repairs, skip_failed=arguments.skip_failed, notify=note, **choices
        )
    except KeyboardInterrupt:
        note("The finished steps are saved, and the same command resumes.")
        raise
    warn(report.warnings)
    if not arguments.json:
        _tell(library, report, shlex.quote(place))
    problems = {key: [one.as_json() for one in getattr(report, key)] for key in ("problems", "remaining")}
    return int(not report.is_sound), asdict(report) | result | problems | {"dry_run": False}


def _require_consent(model: Model) -> None:
    if not can_prompt():
        raise LitgitError(f"nothing was sent. Add --yes to send the text to {model.name}.")
    if not confirm(f"Send the text to {model.name}?"):
        raise LitgitError("nothing was sent.")


def _estimate_as_json(estimate: Estimate) -> dict[str, Any]:
    jobs = list(map(asdict, estimate.jobs))
    return {"jobs": jobs, "calls": estimate.calls, **asdict(estimate.cost), "is_resumed": estimate.is_resumed}


def _estimate_as_lines(estimate: Estimate, model: Model) -> list[str]:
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


def _left_out(standing: Standing) -> list[str]:
    begun = [work.book.slug for work in standing.works if work.state == "begun" and not work.is_wanted]
    missing = [f"{work.book.slug}: {_NO_TEXT}" for work in standing.wanted if work.text is None]
    return [*missing, *(f"{slug}: {_BEGUN.format(slug=slug)}" for slug in begun)]


def _brief(library: Library, standing: Standing, arguments: Namespace) -> tuple[int, dict[str, Any]]:
    briefs, warnings = briefs_for(library, standing, nearby(library.project)), _left_out(standing)
    if briefs and not arguments.dry_run:
        freeze_suite(library)
    warn(warnings)
    if not arguments.json and not briefs:
        say("There is nothing to draft.")
    elif not arguments.json:
        note("No model is named, so these are briefs for your own agent. With --model, litgit does the steps.")
        say(f"# Drafting {library.name}")
        say()
        say(GROUND_RULES)
        for brief in briefs:
            _show(library, brief)
    result = {"library": str(library.project), "model": None, "rules": GROUND_RULES, "warnings": warnings}
    return int(any(work.text is None for work in standing.wanted)), result | {"briefs": list(map(asdict, briefs))}


def _show(library: Library, brief: Brief) -> None:
    lines = ["", f"## {nearby(library.project / brief.path)}", ""]
    lines.append(f"The budget is {brief.budget:,} tokens and the cap {brief.cap:,}. A budget is no reason to pad.")
    lines += ["", "The book's sections:"] if brief.chapters else []
    lines += [f'- lines {one.start}-{one.end}, {one.tokens:,} tokens: "{one.title}"' for one in brief.chapters]
    for number, step in enumerate(brief.steps, 1):
        lines += ["", f"{number}. {step.title}. {step.instructions}"]
        lines += ["", *(f"       {command}" for command in step.commands)] if step.commands else []
    for line in lines:
        say(line)


def _tell(library: Library, report: DraftReport, place: str) -> None:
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
        message = f"(warning) {problem.message}" if problem.severity == "warning" else problem.message
        say(f"{nearby(library.project / problem.path)}:{problem.line}: {problem.code} {message}")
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
