"""From sealed answers and grades to `acceptance-results.json`."""

from typing import Any

from litgit.libraries.results import write_results
from litgit.skill.evaluating.grades import GRADES, Answers
from litgit.skill.evaluating.runs import PREDICTIONS, Run
from litgit.text.wording import counted

_FROM_CONFIG = ("suite_hash", "content_hash", "model", "settings", "baseline_prompt", "phase", "files", "opened_before")


def publish(answers: Answers, grading: Run) -> None:
    write_results(grading.library, results_of(answers.run, grading))


def results_of(answering: Run, grading: Run) -> dict[str, Any]:
    """Follows from the two runs alone, so it can be made again to check the file. A dispute leaves it unrun."""
    rows, grades = answering.get(PREDICTIONS), grading.get(GRADES)
    keys = [f"{row['id']}/{condition}" for condition in rows for row in rows[condition]]
    results = {key: answering.config[key] for key in _FROM_CONFIG} | {
        "runner_manifest": answering.seal,
        "sealed_runs": {answering.name: answering.seal, grading.name: grading.seal},
    }
    missing = sum(key not in grades for key in keys)
    disputed = sum(grade["disputed"] for grade in grades.values())
    if missing or disputed:
        blocks = [
            f"{counted(count, 'grade is', 'grades are')} {what}"
            for count, what in ((disputed, "disputed"), (missing, "missing"))
            if count
        ]
        reason = f"{' and '.join(blocks)}, so there are no results."
        return {"status": "unrun", "reason": reason, **results, "disputed": disputed, "ungraded": missing, "runs": []}
    graded = {one: [row | grades[f"{row['id']}/{one}"] for row in rows[one]] for one in rows}
    return results | {"runs": graded}
