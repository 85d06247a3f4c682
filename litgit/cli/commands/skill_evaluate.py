from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from litgit.cli.commands import corpus_if_any
from litgit.cli.inputs.books import prices_from
from litgit.cli.inputs.models import model_from
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.output.evaluation import print_evaluation
from litgit.cli.prompting import can_prompt, confirm
from litgit.errors import LitgitError
from litgit.libraries.layout import SUITE, Library, open_library
from litgit.libraries.manifest import load_manifest
from litgit.libraries.suite import freeze_suite, load_suite
from litgit.models.model import Model
from litgit.skill.evaluating.asking import Estimate
from litgit.skill.evaluating.grading import estimate_grades, grade_answers, plan_grades
from litgit.skill.evaluating.late_suite import write_new_suite
from litgit.skill.evaluating.predicting import answer_suite, estimate_answers, plan_answers
from litgit.skill.evaluating.report import evaluation_report
from litgit.skill.evaluating.reviewing import review_grades, write_sheet
from litgit.skill.evaluating.verifying import verify_runs
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    corpus = corpus_if_any(arguments)
    library = open_library(arguments.library, corpus.root if corpus else None)
    _refuse_idle_options(arguments)
    if arguments.verify:
        return _verify(library, arguments)
    if arguments.output is not None:
        count = write_sheet(library, Path(arguments.output), final=arguments.final)
        said = f"{counted(count, 'answer')} to grade in {arguments.output}. Fill it in, and pass it to --review."
        return _done(arguments, {"sheet": arguments.output, "answers": count}, said)
    if arguments.file is not None:
        return _report(library, arguments, run=review_grades(library, Path(arguments.file), final=arguments.final).name)
    if arguments.refreeze or arguments.new_suite:
        return _settle_suite(library, arguments)
    if model := model_from(arguments):
        return (_grade if arguments.grade else _answer)(library, model, arguments)
    if flag := _first_given(arguments, "grade final targeted again give_up dry_run yes"):
        raise LitgitError(f"{flag} needs a model: --model with --endpoint, or --model-command. See --help.")
    return _report(library, arguments)


def _first_given(arguments: Namespace, names: str) -> str | None:
    return next((f"--{name.replace('_', '-')}" for name in names.split() if getattr(arguments, name)), None)


def _refuse_idle_options(arguments: Namespace) -> None:
    is_other_step = _first_given(arguments, "output file verify refreeze new_suite")
    if (is_other_step or arguments.grade) and (flag := _first_given(arguments, "give_up")):
        raise LitgitError(f"{flag} goes only with answering")
    if is_other_step and (flag := _first_given(arguments, "dry_run again")):
        raise LitgitError(f"{flag} goes only with answering, and with --grade")
    if arguments.purpose and not arguments.new_suite:
        raise LitgitError("--purpose goes only with --new-suite")
    prices_from(arguments)  # refuses one price without the other


def _answer(library: Library, model: Model, arguments: Namespace) -> int:
    plan = plan_answers(library, model, final=arguments.final, targeted=arguments.targeted, again=arguments.again)
    estimate = estimate_answers(plan)
    tasks = counted(len(plan.tasks), f"{plan.config['phase']} task")
    job = f"{model.name} is to answer {tasks} under {len(plan.config['conditions'])} conditions."
    if not _agreed(arguments, job + " Final tasks open only once." * arguments.final, estimate):
        return _not_started(arguments, estimate)
    done = answer_suite(plan, give_up=arguments.give_up, notify=note)
    report = evaluation_report(library, arguments.library)
    facts = {**asdict(report), "run": done.name, "answers": len(plan.cells), "estimate": _priced(arguments, estimate)}
    said = f"{counted(len(plan.cells), 'answer')} are sealed in {nearby(done.folder)}."
    return _done(arguments, facts, said, *filter(None, [report.next]))


def _grade(library: Library, model: Model, arguments: Namespace) -> int:
    plan = plan_grades(library, model, final=arguments.final, again=arguments.again)
    estimate, answering = estimate_grades(plan), plan.answers.run.config
    answers = counted(len(plan.answers.items), "distinct answer")
    job = f"{model.name} is to grade {answers} that {answering['model']} gave to the {answering['phase']} tasks."
    if not _agreed(arguments, job, estimate):
        return _not_started(arguments, estimate)
    return _report(library, arguments, run=grade_answers(plan, notify=note).name, estimate=_priced(arguments, estimate))


def _priced(arguments: Namespace, estimate: Estimate) -> dict[str, Any]:
    prices = prices_from(arguments)
    return {**asdict(estimate), "money": prices.money(estimate.tokens_in, estimate.tokens_out) if prices else None}


def _agreed(arguments: Namespace, job: str, estimate: Estimate) -> bool:
    tell = say if arguments.dry_run and not arguments.json else note
    if not estimate.items:
        tell("This is done already." + " --again repeats it." * (arguments.grade or not arguments.final))
        return not arguments.dry_run
    tell(job + f" {estimate.done} done, {estimate.items} to go." * bool(estimate.done))
    most = f" (at most {estimate.most_calls:,}, and retries)" * (estimate.most_calls > estimate.calls)
    money = _priced(arguments, estimate)["money"]
    tell(
        f"About {counted(estimate.calls, 'call')}{most}, {estimate.tokens_in:,} tokens in and "
        f"{estimate.tokens_out:,} out{'' if money is None else f': {money:,.2f} at your prices'}."
    )
    warn(estimate.warnings)
    if arguments.dry_run or arguments.yes:
        return not arguments.dry_run
    if not can_prompt():
        raise LitgitError("nothing was sent to the model. Add --yes to go ahead.")
    return confirm("Go ahead?")


def _not_started(arguments: Namespace, estimate: Estimate) -> int:
    _done(arguments, {"estimate": _priced(arguments, estimate)}, "Nothing was sent to the model.")
    return 0 if arguments.dry_run else 1


def _settle_suite(library: Library, arguments: Namespace) -> int:
    if arguments.new_suite:
        write_new_suite(library, arguments.purpose, model_from(arguments), note)
    freeze_suite(library, amend=True)
    suite = load_suite(library)
    is_late = suite.is_late or load_manifest(library).suite_amended
    said = [f"{nearby(library.file(SUITE))} is valid, with {counted(len(suite.tasks), 'task')}."]
    said += ["Reports will say that it was written or changed after distilling began."] * is_late
    said += ["Sharpen the tasks that are marked general."] * any(task.general for task in suite.tasks)
    return _done(arguments, {"suite_hash": suite.hash, "tasks": len(suite.tasks), "amended": is_late}, *said)


def _verify(library: Library, arguments: Namespace) -> int:
    found = verify_runs(library)
    is_sound = bool(found.sealed) and not found.faults
    tally = f"{counted(len(found.sealed), 'sealed run')}: {counted(len(found.faults), 'fault')}."
    said = [*found.faults, *(f"{name} is unfinished, and has no seal yet" for name in found.unfinished)]
    said.append(tally if found.sealed or found.faults else "There is no sealed run to verify.")
    _done(arguments, {"verified": is_sound, **asdict(found)}, *said)
    return int(not is_sound)


def _report(library: Library, arguments: Namespace, **more: Any) -> int:
    report = evaluation_report(library, arguments.library)
    if arguments.json:
        print_json({**asdict(report), **more})
    else:
        print_evaluation(report)
    return int(not report.passed)


def _done(arguments: Namespace, facts: dict[str, Any], *lines: str) -> int:
    if arguments.json:
        print_json(facts)
    else:
        for line in lines:
            say(line)
    return 0
