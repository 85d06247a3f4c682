"""Answering the suite: every task under every condition, each answer kept as it arrives."""

from dataclasses import dataclass
from typing import Any

from litgit.corpus.coverage import decode_text
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError
from litgit.libraries.layout import MASTER, SUITE, Library
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.results import content_hash, file_hashes, runtime_files
from litgit.libraries.suite import Suite, Task, freeze_suite, lacks_of, load_suite
from litgit.models.model import Message, Model
from litgit.skill.evaluating.answering import MOST_STEPS, answer_task, opening, reply_tokens, room_left
from litgit.skill.evaluating.asking import Estimate, RecordedModel, do_each, has_heard_nothing, tokens_of, with_way_on
from litgit.skill.evaluating.conditions import (
    CONDITIONS,
    TARGETED,
    WITH_REFERENCES,
    WITHOUT_REFERENCES,
    ReferenceReader,
)
from litgit.skill.evaluating.finals import claim_groups, opened_by, release_groups
from litgit.skill.evaluating.runs import PREDICTIONS, TASK_PROMPTS, Run, digest, evaluation_lock, latest_run, start_run
from litgit.text.decoding import DecodingError
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, some_of

ANSWER_TOKENS = 500  # a guess, for the estimate

Cell = tuple[Task, str]


@dataclass(frozen=True)
class AnswerPlan:
    library: Library
    model: Model
    suite: Suite
    tasks: list[Task]
    snapshot: dict[str, str]
    config: dict[str, Any]
    run: Run | None  # the one to resume, or the finished one that makes another needless

    @property
    def cells(self) -> list[Cell]:
        return [(task, condition) for task in self.tasks for condition in self.config["conditions"]]

    def opening(self, task: Task, condition: str) -> list[Message]:
        return opening(ReferenceReader(self.snapshot, condition), self.suite.baseline_prompt, task.prompt)


def plan_answers(
    library: Library, model: Model, *, final: bool = False, targeted: bool = False, again: bool = False
) -> AnswerPlan:
    """Calls no model, writes nothing, and opens no final task."""
    suite, files = load_suite(library), runtime_files(library)
    freeze_suite(library, dry_run=True)
    snapshot = _snapshot(files)
    config: dict[str, Any] = {
        "suite_hash": suite.hash,
        "content_hash": content_hash(files),
        "model": model.name,
        "settings": model.settings,
        "phase": "final" if final else "development",
        "conditions": [*CONDITIONS, *[TARGETED] * targeted],
    }
    run = latest_run(library, "predict", config)
    # Grading takes the latest answers, so older ones cannot stand in for a run that is asked for now.
    if run and run.seal and (again or (not final and run != latest_run(library, "predict", {}))):
        run = None
    tasks = _final_tasks(library, suite, run) if final else suite.of("development")
    config |= {
        "baseline_prompt": suite.baseline_prompt,
        "files": file_hashes(files),
        "opened_before": [task.id for task in suite.of("final") if final and task not in tasks],
    }
    plan = AnswerPlan(library, model, suite, tasks, snapshot, config, run)
    if min(room_left(model, plan.opening(*cell)) for cell in plan.cells) < 0:
        raise LitgitError(
            f"{MASTER} and an answer do not fit in the model's context of {model.context_tokens:,} tokens. "
            "If it has more, say so with --context-tokens."
        )
    return plan


def estimate_answers(plan: AnswerPlan) -> Estimate:
    """Supposes that a task reads one reference of average size, and two where the sources disagree."""
    sizes = {path: estimate_tokens(text) for path, text in plan.snapshot.items() if path != MASTER}
    average = sum(sizes.values()) // len(sizes)
    waiting = _waiting(plan, plan.run)
    calls = tokens_in = 0
    for task, condition in waiting:
        reads = 0 if condition in WITHOUT_REFERENCES else min(len(sizes), 1 + (task.kind == "disagreement"))
        steps = [100, average // 3] * reads if condition == TARGETED else [average] * reads
        calls += len(steps) + 1
        tokens_in += sum(tokens_of(plan.opening(task, condition)) + sum(steps[:at]) for at in range(len(steps) + 1))
    room = room_left(plan.model, plan.opening(plan.tasks[0], WITH_REFERENCES))
    too_long = [path for path, size in sizes.items() if size > room]
    warnings = [
        f"{some_of(too_long)} will not fit in a context of {plan.model.context_tokens:,} tokens, and cannot be read "
        "whole. If the model has more, say so with --context-tokens."
    ]
    tokens_out = len(waiting) * min(ANSWER_TOKENS, reply_tokens(plan.model))
    done, most = len(plan.cells) - len(waiting), len(waiting) * MOST_STEPS
    return Estimate(len(waiting), done, calls, tokens_in, tokens_out, most, warnings if too_long else [])


def answer_suite(plan: AnswerPlan, *, give_up: bool = False, notify: Notify = ignore) -> Run:
    """With `give_up`, a task that gets no usable reply counts as failed, rather than as still to do."""
    if plan.run and plan.run.seal:
        plan.run.require_intact()
        return plan.run
    finals = plan.tasks if plan.config["phase"] == "final" else []
    with evaluation_lock(plan.library):
        freeze_suite(plan.library)
        if not plan.run and opened_by(plan.library, finals):
            raise LitgitError("another run has opened the final tasks meanwhile")
        run = plan.run or start_run(plan.library, "predict", plan.config)
        try:
            claim_groups(run, finals)
            _answer_all(plan, run, give_up, notify)
        finally:
            if has_heard_nothing(run):
                release_groups(run, finals)
                run.discard()
    return run


def _answer_all(plan: AnswerPlan, run: Run, give_up: bool, notify: Notify) -> None:
    run.put("runtime-snapshot.json", plan.snapshot)
    run.put(TASK_PROMPTS, [{"id": task.id, "group": task.group, "prompt": task.prompt} for task in plan.tasks])

    def answer(cell: Cell) -> None:
        task, condition = cell
        notify(f"[{plan.cells.index(cell) + 1}/{len(plan.cells)}] {task.id}, {condition}")
        reader = ReferenceReader(plan.snapshot, condition)
        row = answer_task(RecordedModel(plan.model, run), reader, plan.opening(*cell), give_up=give_up)
        run.put(_file(cell), {"id": task.id, **row})

    if failure := do_each(_waiting(plan, run), answer):
        kept = len(plan.cells) - len(_waiting(plan, run))
        way_out = "With --give-up, a task with no usable reply counts as failed."
        raise with_way_on(failure, kept, counted(len(plan.cells), "answer"), way_out)
    conditions = plan.config["conditions"]
    run.put(PREDICTIONS, {one: [run.get(_file((task, one))) for task in plan.tasks] for one in conditions})
    run.close()


def _file(cell: Cell) -> str:
    return f"finished/{digest(cell[0].id)[:16]}-{cell[1]}.json"  # an id is the suite's text, and so never a path


def _waiting(plan: AnswerPlan, run: Run | None) -> list[Cell]:
    return [cell for cell in plan.cells if run is None or not (run.seal or run.get(_file(cell)))]


def _snapshot(files: dict[str, bytes]) -> dict[str, str]:
    snapshot = {}
    for path in file_hashes(files):
        try:
            snapshot[path] = decode_text(files[path])
        except DecodingError:
            continue  # a picture, say: hashed, but nothing that a model could read
    if MASTER not in snapshot or len(snapshot) < 2:
        raise LitgitError(f"there is nothing to evaluate: it takes {MASTER} and a reference, as text and not as links")
    if unwritten := [path for path, text in snapshot.items() if is_unwritten(text)]:
        raise LitgitError(f"there is template text left in {some_of(unwritten)}. See `litgit skill draft`.")
    return snapshot


def _final_tasks(library: Library, suite: Suite, run: Run | None) -> list[Task]:
    tasks = suite.of("final")
    if not tasks:
        raise LitgitError(f"{SUITE} is of version 1, which has no final tasks")
    if run:
        return [task for task in tasks if task.id not in run.config.get("opened_before", ())]
    opened = opened_by(library, tasks)
    fresh = [task for task in tasks if task.id not in opened]
    if lacks := lacks_of(fresh):
        raise LitgitError(
            f"final tasks open once, and {some_of(sorted(set(opened.values())))} opened {some_of(list(opened))}. "
            "An interrupted run resumes only with the same files, model and options. For another final run, add "
            f"final tasks in new groups to {SUITE} ({some_of(lacks, 5)}), and use --refreeze."
        )
    return fresh
