"""What graded answers show: totals, differences for each task, and regressions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

from litgit.libraries.layout import TOPIC_INDEX
from litgit.libraries.suite import Task
from litgit.skill.evaluating.conditions import BASELINE, CORE, TARGETED, WITH_REFERENCES, WITHOUT_REFERENCES

Row = Mapping[str, Any]

# Each comparison: the condition that it starts from, and the one that should do better.
COMPARISONS = {
    "core": (BASELINE, CORE),
    "references": (CORE, WITH_REFERENCES),
    "library": (BASELINE, WITH_REFERENCES),
    "targeted": (WITH_REFERENCES, TARGETED),
}


@dataclass(frozen=True)
class Comparison:
    difference: int  # in criteria met
    better: list[str]  # tasks
    worse: list[str]
    tied: list[str]
    chance: float  # that a coin would favour it in so many of the tasks that differ: a one-sided sign test

    @property
    def is_gain(self) -> bool:
        return self.difference > 0


@dataclass(frozen=True)
class Graded:
    tasks: Sequence[Task]
    rows: Mapping[str, Mapping[str, Row]]  # by condition, then by task

    @property
    def pairs(self) -> dict[str, tuple[str, str]]:
        return {name: pair for name, pair in COMPARISONS.items() if pair[1] in self.rows}

    def met(self, condition: str, task: Task) -> int:
        return sum(self.rows[condition][task.id]["criteria"].values())

    def totals(self) -> dict[str, int]:
        return {condition: sum(self.met(condition, task) for task in self.tasks) for condition in self.rows}

    def differences(self, task: Task) -> dict[str, int]:
        return {name: self.met(later, task) - self.met(earlier, task) for name, (earlier, later) in self.pairs.items()}

    def per_task(self) -> list[dict[str, Any]]:
        return [
            {
                "id": task.id,
                "kind": task.kind,
                "criteria": len(task.criteria),
                "met": {condition: self.met(condition, task) for condition in self.rows},
                "differences": self.differences(task),
                "references_loaded": self.loaded(WITH_REFERENCES, task),
            }
            for task in self.tasks
        ]

    def compare(self, name: str) -> Comparison:
        by_task = {task.id: self.differences(task)[name] for task in self.tasks}
        better = [task for task, difference in by_task.items() if difference > 0]
        worse = [task for task, difference in by_task.items() if difference < 0]
        tied = [task for task, difference in by_task.items() if not difference]
        differ = len(better) + len(worse)
        chance = sum(comb(differ, wins) for wins in range(len(better), differ + 1)) / 2**differ
        return Comparison(sum(by_task.values()), better, worse, tied, chance)

    def regressions(self) -> list[dict[str, Any]]:
        """Each criterion that was lost, even where the task's total rose."""
        return [
            {"id": task.id, "criterion": name, "from": earlier, "to": later}
            | {"qualification": name in task.qualification_criteria}
            for task in self.tasks
            for earlier, later in self.pairs.values()
            for name in task.criteria
            if self.rows[earlier][task.id]["criteria"][name] and not self.rows[later][task.id]["criteria"][name]
        ]

    def loaded(self, condition: str, task: Task) -> list[str]:
        return [path for path in self.rows[condition][task.id].get("references_loaded", ()) if path != TOPIC_INDEX]

    def failures(self) -> Iterator[str]:
        """Why it does not pass."""
        for task in self.tasks:
            criteria = self.rows[WITH_REFERENCES][task.id]["criteria"]
            if unmet := [name for name in task.criteria if not criteria[name]]:
                yield f"{task.id} does not meet {', '.join(unmet)} with references."
            if task.references_required and not self.loaded(WITH_REFERENCES, task):
                yield f"{task.id} requires references, and none was read."

    def retrieval_experiment(self) -> dict[str, Any]:
        if TARGETED not in self.rows:
            return {"status": "unrun"}
        lost = [one for one in self.regressions() if one["to"] == TARGETED]
        read = {one: [row.get("tokens_read") for row in self.rows[one].values()] for one in COMPARISONS["targeted"]}
        return {
            "status": "run",
            "difference": self.compare("targeted").difference,
            "tokens_read": {one: None if None in sizes else sum(filter(None, sizes)) for one, sizes in read.items()},
            "lost_criteria": len(lost),
            "lost_qualifications": sum(one["qualification"] for one in lost),
        }


def row_faults(tasks: Sequence[Task], runs: Mapping[str, Sequence[Row]]) -> Iterator[str]:
    """Why rows cannot be compared. Another tool, or a person, may have written them."""
    criteria = {task.id: set(task.criteria) for task in tasks}
    for condition, rows in runs.items():
        if sorted(row["id"] for row in rows) != sorted(criteria):
            yield f"{condition} does not have exactly one row for each task."
            continue
        for row in rows:
            if set(row["criteria"]) != criteria[row["id"]]:
                yield f"{row['id']}/{condition} is not graded by the task's criteria."
            if not row["fresh_context"]:
                yield f"{row['id']}/{condition} was not answered in a fresh context."
            if row.get("disputed"):
                yield f"{row['id']}/{condition} has a disputed grade."
            if condition in WITHOUT_REFERENCES and row.get("references_loaded"):
                yield f"{row['id']}/{condition} read references, which its condition forbids."
