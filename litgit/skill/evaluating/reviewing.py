"""Grading and correcting through a file."""

from pathlib import Path
from typing import Any

from litgit.corpus.jsonfile import JsonError, line_of, parse_json
from litgit.errors import LitgitError
from litgit.libraries.layout import Library
from litgit.skill.evaluating.grades import GRADES, Answers, BlindAnswer, Grade, latest_answers, read_grade
from litgit.skill.evaluating.publishing import publish
from litgit.skill.evaluating.runs import Run, as_json, evaluation_lock, latest_run, start_run

_HOW = (
    "Put your name in reviewer. For each answer, set each of its criteria to true or false, by what `asks` says, and "
    "give a rationale. The score (0 to 2) may stay null. To settle a dispute, set disputed to false. "
    "Then: litgit skill evaluate --review THIS-FILE"
)


def write_sheet(library: Library, file: Path, *, final: bool = False) -> int:
    """Blind and shuffled, with the grades so far and the disputed first. Gives the number of answers."""
    answers = latest_answers(library, final=final)
    grades = answers.grades_in(answers.last_grading())
    items = [item for item in answers.items if item.answer]
    items.sort(key=lambda item: not grades.get(item.label, {}).get("disputed"))
    entries = {
        item.label: {"task": item.task.prompt, "answer": item.answer, "asks": item.task.criteria}
        | _marks(item, grades.get(item.label))
        for item in items
    }
    try:
        with file.open("xb") as sheet:
            sheet.write(as_json({"how": _HOW, "based_on": _basis(answers), "reviewer": "", "grades": entries}))
    except FileExistsError:
        raise LitgitError(f"{file} exists, and may hold your grades. Name another file.") from None
    return len(entries)


def review_grades(library: Library, file: Path, *, final: bool = False) -> Run:
    """Takes a sheet, or an object keyed `task/condition`. What it leaves as it was keeps its grader."""
    answers, content = latest_answers(library, final=final), file.read_bytes()
    with evaluation_lock(library):
        last = answers.last_grading()
        grades = answers.grades_in(last)
        try:
            changes = _changes(answers, grades, content)
        except JsonError as error:
            raise LitgitError(f"{file}, line {error.line}: {error}") from None
        if not changes:
            if last and last.seal:
                publish(answers, last)  # in case the command that sealed it was killed before this
            raise LitgitError(f"{file} gives no new grade, and changes none")
        parent = last if last and last.seal else answers.run
        grader = {key: value for key, value in (last.config if last else {}).items() if key in ("model", "settings")}
        run = start_run(library, "review", {"answers": answers.run.name, **grader}, parent)
        run.put("corrections.json", answers.keyed(changes))
        run.put(GRADES, answers.keyed(grades | changes))
        run.close()
        publish(answers, run)
    return run


def _basis(answers: Answers) -> str:
    """Against a model's newer grades, its older ones in a sheet would pass for the reviewer's own."""
    return (latest_run(answers.run.library, "grade", {"answers": answers.run.name}) or answers.run).name


def _marks(item: BlindAnswer, grade: Grade | None) -> dict[str, Any]:
    blank = {"criteria": dict.fromkeys(item.task.criteria), "score": None, "rationale": "", "disputed": False}
    return {key: grade[key] for key in blank} if grade else blank


def _changes(answers: Answers, grades: dict[str, Grade], content: bytes) -> dict[str, Grade]:
    sheet = parse_json(content)
    entries = sheet.get("grades", sheet) if isinstance(sheet, dict) else None
    if not isinstance(entries, dict):
        raise JsonError("this is no grading sheet. `--sheet FILE` writes one.")
    if sheet.get("based_on", _basis(answers)) != _basis(answers):
        raise JsonError("there are newer answers or grades than this sheet's. Write a new one with --sheet.")
    items = {key: item for item in answers.items for key in (item.label, *item.keys)}
    changes = {}
    for key, entry in entries.items():
        if key == "reviewer":
            continue
        try:
            if key not in items or not isinstance(entry, dict):
                raise ValueError("there is no such answer" if key not in items else "a grade must be an object")
            if grade := _corrected(items[key], grades.get(items[key].label), entry):
                reviewer = str(entry.get("reviewer") or sheet.get("reviewer") or "").strip() or "an unnamed reviewer"
                changes[items[key].label] = grade | {"reviewer": reviewer, "graded_by": "file"}
        except ValueError as error:
            line = line_of(content, ("grades", key) if entries is not sheet else (key,))
            raise JsonError(f"{key}: {error}", line) from None
    return changes


def _corrected(item: BlindAnswer, earlier: Grade | None, entry: dict[str, Any]) -> Grade | None:
    before = _marks(item, earlier)
    after = {key: entry.get(key, value) for key, value in (before | {"disputed": False}).items()}
    if after in (before, _marks(item, None)):
        return None
    if isinstance(after["criteria"], dict):
        after["criteria"] = before["criteria"] | after["criteria"]
    if after["criteria"] != before["criteria"]:  # the earlier score and reason were for other marks
        after["score"] = None if after["score"] == before["score"] else after["score"]
        if earlier and after["rationale"] == before["rationale"]:
            after["rationale"] = f"Corrected, with no reason given. Earlier: {before['rationale']}"
    return read_grade(item.task, after)
