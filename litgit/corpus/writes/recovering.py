"""Deciding whether a write that was cut short can still be finished, and taking it back if not."""

import os
from collections.abc import Callable

from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.journal import Arrival, Journal, PendingCommit
from litgit.corpus.writes.moving import (
    ANY_PLACE,
    Targets,
    carry,
    checksum_of,
    destination,
    identity_of,
    remove_empty_folders,
    replaced_place,
    staged_place,
)
from litgit.system import replace_file
from litgit.text.wording import some_of

MOMENT_SECONDS = 10  # how long another command, or a git that outlived one, is waited for
INTERRUPTED = "An earlier command was interrupted"


def position_of_head(corpus: Corpus) -> str:
    """The branch, or else the commit."""
    return corpus.repository.branch() or corpus.repository.resolve("HEAD") or "HEAD"


def why_not_here(owed: PendingCommit) -> str:
    return (
        f"The commit ({owed.subject}) was begun on {owed.begun_on}, so it is not made here. "
        "Switch back and run `litgit commit`, or commit its files here with `litgit commit --all`."
    )


def obstacle_to_finishing(corpus: Corpus, journal: Journal) -> str | None:
    """Why the remaining steps would destroy something, or give a state that nobody planned."""
    targets = Targets(corpus)
    states = {move.path: _state(corpus, targets, move) for move in journal.moves}
    steps = [
        (
            step,
            identity_of(targets.place(step.path, ANY_PLACE)),
            identity_of(destination(corpus, targets, number, step)),
        )
        for number, step in enumerate(journal.departures)
    ]
    intact = {stamp for _, *stamps in steps for stamp in stamps}
    changed = [path for path, state in states.items() if state == "changed"]
    changed += [step.path for step, here, _ in steps if here and step.stamp not in intact]
    # Someone has put a file where one was to be carried.
    harmless = {"", *(step.stamp for step in journal.departures)}
    changed += [step.to or "" for step, here, there in steps if here == step.stamp and there not in harmless]
    if damaged := [path for path, state in states.items() if state == "damaged"]:
        return f"what it had written for {some_of(damaged)} is lost or damaged"
    is_complete = all(state == "moved" for state in states.values()) and all(s.stamp != here for s, here, _ in steps)
    if not is_complete and (now := position_of_head(corpus)) != journal.begun_on:
        return f"it was begun on {journal.begun_on}, and you are now on {now}"
    return f"{some_of(changed)} has changed since" if changed else None


def roll_back(corpus: Corpus, journal: Journal, is_committed: Callable[[str], bool] = lambda path: False) -> None:
    """Put back what was there. A file that someone has changed or committed since stays as it is. Needs no space."""
    targets = Targets(corpus)
    for number, step in reversed(list(enumerate(journal.departures))):
        if not is_committed(step.path):
            carry(destination(corpus, targets, number, step), targets.place(step.path, ANY_PLACE), step.stamp)
    for number, move in enumerate(journal.moves):
        target, kept = targets.place(move.path), replaced_place(corpus, number)
        if os.path.lexists(staged_place(corpus, move.path)) or is_committed(move.path):
            continue
        if checksum_of(target) == move.after or _is_blank(target):
            if not move.before:
                os.unlink(target)
            elif os.path.lexists(kept):
                replace_file(kept, target)
    remove_empty_folders(targets, [*(m.path for m in journal.moves), *(s.to for s in journal.departures if s.to)])
    del journal.pending[len(journal.pending) - journal.due :]
    journal.moves, journal.departures, journal.due, journal.originals, journal.stale_links = [], [], 0, [], []


def _state(corpus: Corpus, targets: Targets, move: Arrival) -> str:
    target = targets.place(move.path)
    staged, now = checksum_of(staged_place(corpus, move.path)), checksum_of(target)
    if staged:
        return "damaged" if staged != move.after else "waiting" if now in (move.before, move.after) else "changed"
    if now == move.after:
        return "moved"
    # An edit of a file that had arrived is made on top of the plan, and stands in nobody's way.
    return "damaged" if now in ("", move.before) or _is_blank(target) else "moved"


def _is_blank(place: str) -> bool:
    """What a power cut makes of a file that had not reached the disk."""
    if os.path.islink(place) or not os.path.isfile(place):
        return False
    with open(place, "rb") as file:
        return not file.read().strip(b"\0")
