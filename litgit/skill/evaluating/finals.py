"""Final tasks open once. Whoever has seen the answers can fit the library to them, so a claim marks each group."""

from collections.abc import Sequence

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.libraries.layout import Library
from litgit.libraries.results import RUNS
from litgit.libraries.suite import Task
from litgit.skill.evaluating.runs import TASK_PROMPTS, Run, as_json, digest, runs_of

CLAIMS = f"{RUNS}/final-claims"


def claim_path(group: str) -> str:
    return f"{CLAIMS}/{digest(group)}.json"


def claim_groups(run: Run, tasks: Sequence[Task]) -> None:
    for group in dict.fromkeys(task.group for task in tasks):
        if run.library.read_bytes(claim_path(group)) is None:
            run.library.write(claim_path(group), as_json({"group": group, "run": run.name}))


def release_groups(run: Run, tasks: Sequence[Task]) -> None:
    """For a run that got no reply at all, as with a mistyped address."""
    for task in tasks:
        if claimant(run.library, task.group) == run.name:
            run.library.file(claim_path(task.group)).unlink()


def claimant(library: Library, group: str) -> str | None:
    content = library.read_bytes(claim_path(group))
    try:
        return None if content is None else str(parse_json(content)["run"])
    except (JsonError, KeyError, TypeError):
        return "another run"


def opened_by(library: Library, tasks: Sequence[Task]) -> dict[str, str]:
    """The run that opened each task. Neither renaming a group nor deleting its claim makes a prompt new."""
    finals = [run for run in runs_of(library) if run.stage == "predict" and run.is_for({"phase": "final"})]
    asked = {_plain(task["prompt"]): run.name for run in finals for task in run.get(TASK_PROMPTS) or ()}
    found = {task.id: claimant(library, task.group) or asked.get(_plain(task.prompt)) for task in tasks}
    return {name: run for name, run in found.items() if run}


def _plain(prompt: str) -> str:
    return " ".join(prompt.casefold().split())
