"""The lines with which every search ends: what it did not search."""

from collections import defaultdict
from collections.abc import Sequence

from litgit.cli.output import say
from litgit.search.gaps import Unsearched
from litgit.text.wording import counted, some_of

ALL_NAMES = 10**9  # a project chose each of its sources, so each is named


def outside_project(count: int | None) -> list[str]:
    return [f"{counted(count, 'source')} outside the project"] if count else []


def print_unsearched(unsearched: Sequence[Unsearched], searched: int, also: Sequence[str] = (), most: int = 3) -> None:
    """`searched` counts the texts that were; `also` names whatever else was left out, a line each."""
    partly = [f"{item.id} ({item.reason})" for item in unsearched if item.partly]
    by_reason = defaultdict(list)
    for item in unsearched:
        if not item.partly:
            by_reason[item.reason].append(item.id)
    lines = [f"{counted(len(ids), 'source')} ({some_of(ids, most)}): {reason}" for reason, ids in by_reason.items()]
    lines += [f"parts of {counted(len(partly), 'source')}: {some_of(partly, most)}"] if partly else []
    lines += also
    for line in lines or ["nothing in this corpus." if searched else "the corpus has no sources."]:
        say(f"Not searched: {line}")
