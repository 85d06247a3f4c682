"""Answers as a grader sees them, and the grades that they have so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from litgit.errors import LitgitError
from litgit.libraries.layout import Library
from litgit.libraries.suite import Suite, Task, load_suite
from litgit.skill.evaluating.runs import PREDICTIONS, Run, digest, runs_of

Grade = dict[str, Any]
GRADES = "grades.json"


@dataclass(frozen=True)
class BlindAnswer:
    """One text in answer to one task. Conditions that gave the same text share it, so that they are sure to tie."""

    label: str  # says nothing of the condition
    task: Task
    answer: str
    keys: list[str]  # `task/condition`


@dataclass(frozen=True)
class Answers:
    run: Run
    suite: Suite

    @cached_property
    def rows(self) -> dict[str, list[dict[str, Any]]]:
        return dict(self.run.get(PREDICTIONS))

    @cached_property
    def items(self) -> list[BlindAnswer]:
        """Shuffled, by labels that follow from the run's seal."""
        tasks, salt = {task.id: task for task in self.suite.tasks}, self.run.seal or ""
        items: dict[str, BlindAnswer] = {}
        for condition, rows in self.rows.items():
            for row in rows:
                label = digest(salt, row["id"], row["answer"])[:12]
                item = items.setdefault(label, BlindAnswer(label, tasks[row["id"]], row["answer"], []))
                item.keys.append(f"{row['id']}/{condition}")
        return [items[label] for label in sorted(items)]

    def last_grading(self) -> Run | None:
        """The latest grade or review of these answers, finished or not."""
        runs = runs_of(self.run.library)
        return next((run for run in reversed(runs) if run.is_for({"answers": self.run.name})), None)

    def grades_in(self, run: Run | None) -> dict[str, Grade]:
        """By label. An empty answer needs no grader."""
        grades = {item.label: _failed(item.task) for item in self.items if not item.answer}
        if run is None:
            return grades
        run.require_intact()
        sealed = run.get(GRADES) if run.seal else {}
        found = {item.label: sealed.get(item.keys[0]) or run.get(f"finished/{item.label}.json") for item in self.items}
        return grades | {label: grade for label, grade in found.items() if grade}

    def keyed(self, grades: Mapping[str, Grade]) -> dict[str, Grade]:
        return {key: grades[item.label] for item in self.items if item.label in grades for key in item.keys}


def latest_answers(library: Library, *, final: bool = False) -> Answers:
    suite = load_suite(library)
    wanted = {"suite_hash": suite.hash, **({"phase": "final"} if final else {})}
    runs = [run for run in runs_of(library) if run.is_for(wanted)]
    if not runs:
        flag = " --final" * final
        raise LitgitError(f"this suite has no answers to grade. Get them with `litgit skill evaluate{flag} --model M`.")
    run = next((run for run in reversed(runs) if run.seal), runs[-1])
    run.require_intact()
    if not run.seal:
        raise LitgitError(f"the answers of {run.config.get('model')} are unfinished. Repeat that command to resume.")
    return Answers(run, suite)


def read_grade(task: Task, value: Any) -> Grade:
    """Raises ValueError, in words for a model or a person."""
    given = value.get("criteria") if isinstance(value, dict) else None
    marks = {name: _truth(mark) for name, mark in given.items()} if isinstance(given, dict) else {}
    if set(marks) != set(task.criteria) or None in marks.values():
        raise ValueError(f'"criteria" must give true or false for exactly these: {", ".join(task.criteria)}')
    score, rationale, disputed = value.get("score"), value.get("rationale"), _truth(value.get("disputed") or False)
    if score is None:
        score = all(marks.values()) + any(marks.values())
    if str(score).removesuffix(".0") not in ("0", "1", "2"):
        raise ValueError('"score" must be 0, 1 or 2')
    if not isinstance(rationale, str) or not rationale.strip():
        raise ValueError('"rationale" must say why, in a sentence')
    if disputed is None:
        raise ValueError('"disputed" must be true or false')
    criteria = {name: marks[name] for name in task.criteria}
    return {"criteria": criteria, "score": int(float(score)), "rationale": rationale.strip(), "disputed": disputed}


def _truth(mark: Any) -> bool | None:
    return {"true": True, "yes": True, "false": False, "no": False}.get(str(mark).strip().lower())


def _failed(task: Task) -> Grade:
    grade = read_grade(task, {"criteria": dict.fromkeys(task.criteria, False), "rationale": "There was no answer."})
    return grade | {"reviewer": "litgit", "graded_by": "rule"}
