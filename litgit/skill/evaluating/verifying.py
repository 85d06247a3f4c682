"""Finding what was changed after it was sealed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from litgit.errors import LitgitError
from litgit.libraries.layout import RESULTS, Library
from litgit.libraries.results import parse_results
from litgit.skill.evaluating.finals import claimant
from litgit.skill.evaluating.publishing import results_of
from litgit.skill.evaluating.runs import TASK_PROMPTS, Run, runs_of


@dataclass(frozen=True)
class Verification:
    sealed: list[str]
    unfinished: list[str]
    faults: list[str]


def verify_runs(library: Library) -> Verification:
    runs = {run.name: run for run in runs_of(library)}
    faults = [fault for run in runs.values() for fault in _run_faults(run, runs)]
    try:
        content = library.read_bytes(RESULTS)
        faults += seal_faults(library, parse_results(content)) if content is not None else []
    except LitgitError as error:
        faults.append(str(error))
    sealed = [name for name, run in runs.items() if run.seal]
    return Verification(sealed, [name for name in runs if name not in sealed], list(dict.fromkeys(faults)))


def seal_faults(library: Library, results: Mapping[str, Any]) -> list[str]:
    """How results differ from the runs that they name. Those of another tool name none, and have none here."""
    named = results.get("sealed_runs")
    runs = {run.name: run for run in runs_of(library)}
    if not named or not isinstance(named, dict):
        same = {key: results.get(key) for key in ("suite_hash", "content_hash", "model")}
        graded = [run.config.get("answers") for run in runs.values() if run.seal]
        own = [name for name, run in runs.items() if name in graded and run.is_for(same)]
        return [f"{RESULTS} names no sealed runs, though {name} has its model's graded answers" for name in own[-1:]]
    faults = [fault for name, seal in named.items() for fault in _seal_fault(runs, name, seal, RESULTS)]
    faults += [fault for name in named if name in runs for fault in _run_faults(runs[name], runs)]
    if faults:
        return faults
    pair = sorted((runs[name] for name in named), key=lambda run: run.stage != "predict")
    if len(pair) != 2 or pair[0].stage != "predict" or not pair[1].is_for({"answers": pair[0].name}):
        return [f"{RESULTS} names runs that are not answers and their grades"]
    changed = [key for key, value in results_of(*pair).items() if results.get(key) != value]
    return [f"{RESULTS} differs from its sealed runs in {', '.join(changed)}"] if changed else []


def _run_faults(run: Run, runs: Mapping[str, Run]) -> Iterator[str]:
    faults = run.faults()
    yield from faults
    if faults:
        return
    if "manifest_hash" in run.parent:
        yield from _seal_fault(runs, str(run.parent.get("run")), run.parent["manifest_hash"], run.name)
    if run.seal and run.stage == "predict" and run.sequence and run.is_for({"phase": "final"}):
        for group in dict.fromkeys(task["group"] for task in run.get(TASK_PROMPTS)):
            if claimant(run.library, group) != run.name:
                yield f"the claim of {run.name} on the final group {group!r} is missing or changed"


def _seal_fault(runs: Mapping[str, Run], name: str, seal: Any, dependant: str) -> Iterator[str]:
    if name not in runs:
        yield f"{name} is missing, and {dependant} rests on it"
    elif runs[name].seal != seal:
        yield f"{name} no longer has the seal that {dependant} recorded"
