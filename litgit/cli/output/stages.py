"""What the commands that ask the services have in common: how they end, and how they tell of work that is pending."""

from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from litgit.cli.output import note, print_json, say
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.corpus.writes.outcome import Notify, Outcome
from litgit.services.failures import UnavailableError
from litgit.text.wording import counted


class StageOptions(TypedDict):
    commit: bool
    dry_run: bool
    notify: Notify


def stage_options(arguments: Namespace) -> StageOptions:
    """The flags of `options.expanding.add_stage_options`, as the keywords that a stage and `save` take."""
    return {"commit": not arguments.no_commit, "dry_run": arguments.dry_run, "notify": note}


def conclude_stage(
    arguments: Namespace,
    answer: Mapping[str, Any],
    outcome: Outcome,
    *,
    pending: Sequence[Any] = (),
    unavailable: Iterable[UnavailableError] = (),
    noun: str = "source",
    next_step: str | None = None,
    status: int = 0,
) -> int:
    """Print the JSON, or else the commit and the `next_step`; then what is pending. Returns the exit status.

    `pending` holds a JSON value for each `noun` that is left to do, so commits that are owed are `pending_commits`.
    """
    failures = list({(error.service, error.reason): error for error in unavailable}.values())
    if arguments.json:
        told = {"pending": list(pending), "unavailable": [error.as_json() for error in failures]}
        owed = {"pending_commits": outcome.pending, "dry_run": arguments.dry_run}
        print_json({**answer, **outcome_as_json(outcome), **told, **owed})
    elif arguments.dry_run:
        say("This was a dry run: nothing was sent, and nothing was changed.")
    else:
        print_commits(outcome)
        if next_step and not pending and not outcome.failure:
            say(f"Next: {next_step}")
    note_unfinished(outcome)
    for error in failures:
        note(f"litgit: {error}")
    if pending:
        note(
            f"Pending: {counted(len(pending), noun)}. What was found is kept, and the same command goes on from there."
        )
    return 2 if outcome.failure else max(status, int(bool(pending or failures)))
