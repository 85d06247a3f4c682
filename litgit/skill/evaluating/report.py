"""Where a library's evaluation stands. Calls no model, and writes nothing."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from litgit.libraries.layout import RESULTS, SUITE, Library
from litgit.libraries.manifest import load_manifest
from litgit.libraries.results import earlier_results, has_hash, parse_results
from litgit.libraries.suite import Suite, lacks_of, load_suite, results_standing
from litgit.skill.evaluating.comparing import Comparison, Graded, row_faults
from litgit.skill.evaluating.conditions import WITH_REFERENCES
from litgit.skill.evaluating.finals import opened_by
from litgit.skill.evaluating.runs import runs_of
from litgit.skill.evaluating.verifying import seal_faults
from litgit.text.wording import counted, some_of


@dataclass(frozen=True, kw_only=True)
class EvaluationReport:
    """Only a status of passed or failed comes with figures."""

    status: Literal["passed", "failed", "unrun", "stale", "invalid"]
    reasons: list[str] = field(default_factory=list)
    passed: bool = False
    phase: str | None = None
    independent_final: bool = False
    model: str | None = None
    graders: dict[str, int] = field(default_factory=dict)  # how many grades each gave
    self_graded: bool = False
    totals: dict[str, int] = field(default_factory=dict)  # criteria met, by condition
    possible: int = 0
    per_task: list[dict[str, Any]] = field(default_factory=list)
    regressions: list[dict[str, Any]] = field(default_factory=list)
    core_gain: bool = False
    reference_gain: bool = False
    comparisons: dict[str, Comparison] = field(default_factory=dict)
    retrieval_experiment: dict[str, Any] = field(default_factory=lambda: {"status": "unrun"})
    changed: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    earlier_results: list[str] = field(default_factory=list)
    next: str | None = None


def evaluation_report(library: Library, named: str | None = None) -> EvaluationReport:
    """`named` is what the user called the library, for the command that the report suggests."""
    command = shlex.join(["litgit", "skill", "evaluate", *filter(None, [named])])
    if library.read_bytes(SUITE) is None:
        standing = results_standing(library)
        reasons = [f"There is no {SUITE}.", standing.reason]
        return EvaluationReport(status="unrun", reasons=reasons, next=f"Write a suite: {command} --new-suite")
    suite = load_suite(library)
    report = _of_results(library, suite)
    return replace(
        report,
        caveats=[*report.caveats, *_final_caveats(library, suite, report), *_suite_caveats(library, suite)],
        earlier_results=earlier_results(library),
        next=_next_step(library, suite, report, command),
    )


def _of_results(library: Library, suite: Suite) -> EvaluationReport:
    standing = results_standing(library)
    if standing.state != "current":
        return EvaluationReport(status=standing.state, reasons=[standing.reason], changed=standing.changed)
    results = parse_results(library.read_bytes(RESULTS) or b"")
    phase, is_sealed = results.get("phase", "development"), bool(results.get("sealed_runs"))
    left_out = results.get("opened_before", ()) if is_sealed else ()
    tasks = [task for task in suite.of(phase) if task.id not in left_out]
    faults = [*seal_faults(library, results), *row_faults(tasks, results["runs"])]
    faults += [f"The results lack {lack}." for lack in lacks_of(tasks)]
    if results.get("baseline_prompt", suite.baseline_prompt) != suite.baseline_prompt:
        faults.append("The results have another baseline prompt than the suite.")
    if faults:
        return EvaluationReport(status="invalid", reasons=faults, phase=phase)
    graded = Graded(tasks, {one: {row["id"]: row for row in rows} for one, rows in results["runs"].items()})
    failures = list(graded.failures())
    if phase == "final" and not is_sealed:
        failures.append("Final results need sealed runs, and these name none that litgit can verify.")
    rows = [row for rows in results["runs"].values() for row in rows]
    is_independent = phase == "final" and is_sealed and not (suite.is_late or load_manifest(library).suite_amended)
    comparisons = {name: graded.compare(name) for name in graded.pairs}
    return EvaluationReport(
        status="failed" if failures else "passed",
        reasons=failures,
        passed=not failures,
        phase=phase,
        independent_final=is_independent,
        model=results["model"],
        graders=dict(Counter(row["reviewer"] for row in rows if "reviewer" in row)),
        self_graded=results["model"] in _graders(rows, "model"),
        totals=graded.totals(),
        possible=sum(len(task.criteria) for task in tasks),
        per_task=graded.per_task(),
        regressions=graded.regressions(),
        core_gain=comparisons["core"].is_gain,
        reference_gain=comparisons["references"].is_gain,
        comparisons=comparisons,
        retrieval_experiment=graded.retrieval_experiment(),
        caveats=[*_grade_caveats(results, rows), *_run_caveats(library, results, rows), *_gain_caveats(graded)],
    )


def _graders(rows: list[dict[str, Any]], how: str) -> Counter[str]:
    return Counter(row.get("reviewer", "") for row in rows if row.get("graded_by") == how)


def _grade_caveats(results: Mapping[str, Any], rows: list[dict[str, Any]]) -> Iterator[str]:
    for name, count in _graders(rows, "model").items():
        yield f"{count} of {len(rows)} grades are a model's ({name}), which did not see the books."
        if name == results["model"]:
            yield "The grader is the model that answered, and may favour its own answers."
    for name, count in _graders(rows, "file").items():
        yield f"{count} of {len(rows)} grades were given through a file, by {name}."
    if not results.get("sealed_runs"):
        yield "These results name no sealed runs, so nothing shows who graded them, or that it was blind."


def _run_caveats(library: Library, results: Mapping[str, Any], rows: list[dict[str, Any]]) -> Iterator[str]:
    if unanswered := sum(bool(row.get("failure")) for row in rows):
        yield f"{counted(unanswered, 'conversation')} ended with no answer, and count as failed. That can feign a gain."
    if refused := sum(len(row.get("refused_reads", ())) for row in rows):
        yield f"{counted(refused, 'read was', 'reads were')} refused; see refused_reads in {RESULTS}."
    if results.get("opened_before"):
        yield f"Final tasks that were opened before are left out: {some_of(results['opened_before'])}."
    if results.get("phase") != "final":
        yield "These are development tasks, which the library may have been tuned to."
    same = {key: results.get(key) for key in ("suite_hash", "content_hash", "model", "phase")}
    if (tries := sum(run.is_for(same) and bool(run.seal) for run in runs_of(library))) > 1:
        yield f"This model has answered {tries} times for these files, and this is one of those runs."


def _gain_caveats(graded: Graded) -> Iterator[str]:
    for name, words in (("core", "the core"), ("references", "the references")):
        found = graded.compare(name)
        if found.is_gain:
            yield (
                f"The gain from {words} rests on {len(found.better)} of {counted(len(graded.tasks), 'task')}, each "
                f"answered once. Chance alone would do as well with probability {found.chance:.2g} (sign test)."
            )
    better = graded.compare("references").better
    if unread := [task.id for task in graded.tasks if task.id in better and not graded.loaded(WITH_REFERENCES, task)]:
        yield f"{some_of(unread)} did better with references on offer, but read none."


def _final_caveats(library: Library, suite: Suite, report: EvaluationReport) -> Iterator[str]:
    """A later pass on the development tasks must not hide that the final ones were tried."""
    if report.phase == "development" and (opened := opened_by(library, suite.of("final"))):
        runs = some_of(sorted(set(opened.values())))
        yield f"{runs} opened {counted(len(opened), 'final task')}, and these results say nothing of how that went."


def _suite_caveats(library: Library, suite: Suite) -> Iterator[str]:
    manifest = load_manifest(library)
    if general := sum(task.general for task in suite.tasks):
        yield f"{general} of the suite's {len(suite.tasks)} tasks are general ones, which measure little."
    if suite.is_late:
        yield "The suite was written after distilling began."
    elif manifest.suite_amended:
        yield "The suite was changed after distilling began."
    elif manifest.suite_hash is None:
        yield "Only the suite's own word says that it was defined before distilling."
    if manifest.suite_hash and not has_hash(library.read_bytes(SUITE), manifest.suite_hash):
        yield "The suite is not as it was when last frozen."


def _next_step(library: Library, suite: Suite, report: EvaluationReport, command: str) -> str | None:
    runs = runs_of(library)
    answers = next((run for run in reversed(runs) if run.is_for({"suite_hash": suite.hash})), None)
    grading = next((run for run in reversed(runs) if answers and run.is_for({"answers": answers.name})), None)
    by_file = f"{command} --sheet FILE, and then --review FILE"
    if report.status == "invalid":
        return f"See what was altered: {command} --verify"
    if unfinished := next((run for run in (answers, grading) if run and not run.seal), None):
        kept = counted(unfinished.count("finished/*.json"), "answer" if unfinished is answers else "grade")
        return f"A run by {unfinished.config.get('model')} stopped after {kept}. Repeat its command to resume."
    # Final answers are worth grading even so, since there will be no others.
    is_outdated = answers and not answers.is_for({"phase": "final"}) and answers.changes()
    if is_outdated and report.status in ("unrun", "stale"):
        return f"Run the suite: {command} --model MODEL"
    if answers and not grading:
        return f"Grade the answers: {command} --grade --model MODEL. Or grade them yourself: {by_file}"
    if grading and report.status == "unrun":
        return f"Settle the grades: {by_file}"
    if report.status in ("unrun", "stale"):
        return f"Run the suite: {command} --model MODEL"
    opened = opened_by(library, suite.of("final"))
    unopened = [task for task in suite.of("final") if task.id not in opened]
    if report.passed and report.phase != "final" and not lacks_of(unopened):
        return f"When the library is finished, open the final tasks: {command} --final --model MODEL"
    return None
