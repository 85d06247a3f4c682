"""How a command that writes ends: with its commits, with what is still to be committed, or with its plan."""

import json
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from litgit.cli.output import NOTHING_CHANGED, note, print_json, say, warn
from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.plan import Plan
from litgit.text.wording import counted, shorten, some_of


def conclude(arguments: Namespace, plan: Plan, outcome: Outcome, answer: dict[str, Any]) -> int:
    """How every editing command ends: with its commit, or with the plan of a dry run. Returns the exit status."""
    if arguments.json:
        changes = [
            {"message": c.message, "paths": c.paths_to_commit, "removed": sorted(c.removed)} for c in plan.changes
        ]
        planned = {"plan": changes, "carried": dict(plan.carried), "dry_run": arguments.dry_run}
        print_json({**answer, **planned, **outcome_as_json(outcome)})
    elif arguments.dry_run:
        for change in plan.changes:
            say("Would commit: " + change.message.partition("\n")[0])
            for verb, paths in (("write", change.files), ("remove", change.removed), ("move", plan.carried)):
                if paths:
                    say(f"  {verb} {some_of(sorted(paths), 20)}")
        say(NOTHING_CHANGED)
    else:
        print_commits(outcome)
    note_unfinished(outcome)
    return 2 if outcome.failure else 0


def outcome_as_json(outcome: Outcome) -> dict[str, Any]:
    answer = {"commits": list(map(asdict, outcome.commits)), "pending": outcome.pending, "warnings": outcome.warnings}
    return {**answer, "error": outcome.failure.message, "cause": outcome.failure.cause} if outcome.failure else answer


def print_commits(outcome: Outcome) -> None:
    for commit in outcome.commits:
        say(f"Committed {commit.commit[:7]} on {commit.branch or 'a detached HEAD'}: {commit.subject}")


def note_unfinished(outcome: Outcome) -> None:
    """Warnings, and what is still to be committed."""
    warn(outcome.warnings)
    if outcome.failure:
        note(f"litgit: the commit failed: {outcome.failure.message}")
        again = "litgit commit" if outcome.pending else "litgit commit --all"
        note(f"The files are in place. When that is mended, `{again}` finishes the job.")
    elif outcome.pending:
        note(f"Not yet committed: {counted(len(outcome.pending), 'change')}. `litgit commit` finishes the job.")


def shown_value(value: Any) -> str:
    return "(none)" if value is None else shorten(json.dumps(value, ensure_ascii=False), 200)


def fields_as_json(fields: Mapping[str, tuple[Any, Any]]) -> dict[str, Any]:
    return {key: {"before": before, "after": after} for key, (before, after) in fields.items()}
