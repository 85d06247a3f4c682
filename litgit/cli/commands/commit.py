from argparse import Namespace
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import note, print_json, say, warn
from litgit.corpus.writes.finishing import finish_commits
from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.plan import Plan
from litgit.errors import LitgitError
from litgit.text.wording import counted, some_of


def run(arguments: Namespace) -> int:
    if arguments.message is not None and not arguments.message.strip():
        raise LitgitError("the message is empty")
    corpus = corpus_to_write(arguments)
    outcome = finish_commits(corpus, everything=arguments.all, message=arguments.message, notify=note)
    left = uncommitted_paths(corpus)
    if arguments.json:
        print_json({**outcome_as_json(outcome), "uncommitted": left})
    else:
        print_commits(outcome)
        if not outcome.commits and not outcome.failure:
            say("No commit is waiting." if left else "Nothing to commit.")
        if left and not outcome.failure:
            say(f"{counted(len(left), 'file')} changed by hand: `litgit commit --all` commits such changes.")
    explain(outcome)
    return 2 if outcome.failure else 0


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
        say("This was a dry run: nothing was changed.")
    else:
        print_commits(outcome)
    explain(outcome)
    return 2 if outcome.failure else 0


def outcome_as_json(outcome: Outcome) -> dict[str, Any]:
    answer = {"commits": list(map(asdict, outcome.commits)), "pending": outcome.pending, "warnings": outcome.warnings}
    return {**answer, "error": outcome.failure.message, "cause": outcome.failure.cause} if outcome.failure else answer


def print_commits(outcome: Outcome) -> None:
    for commit in outcome.commits:
        say(f"Committed {commit.commit[:7]} on {commit.branch or 'a detached HEAD'}: {commit.subject}")


def explain(outcome: Outcome) -> None:
    """Warnings, and what is still to be committed."""
    warn(outcome.warnings)
    if outcome.failure:
        note(f"litgit: the commit failed: {outcome.failure.message}")
        again = "litgit commit" if outcome.pending else "litgit commit --all"
        note(f"The files are in place. When that is mended, `{again}` finishes the job.")
    elif outcome.pending:
        note(f"Not yet committed: {counted(len(outcome.pending), 'change')}. `litgit commit` finishes the job.")
