"""The lines with which every search ends: what it did not search."""

from collections import defaultdict
from collections.abc import Sequence

from litgit.cli.output import say
from litgit.search.finding import Unsearched
from litgit.text.wording import counted, some_of


def print_unsearched(unsearched: Sequence[Unsearched], searched: int, also: Sequence[str] = ()) -> None:
    """`searched` counts the texts that were; `also` names whatever else was left out, a line each."""
    partly = [f"{item.id} ({item.reason})" for item in unsearched if item.partly]
    by_reason = defaultdict(list)
    for item in unsearched:
        if not item.partly:
            by_reason[item.reason].append(item.id)
    lines = [f"{counted(len(ids), 'source')} ({some_of(ids)}): {reason}" for reason, ids in by_reason.items()]
    lines += [f"parts of {counted(len(partly), 'source')}: {some_of(partly)}"] if partly else []
    lines += also
    for line in lines or ["nothing in this corpus." if searched else "the corpus has no sources."]:
        say(f"Not searched: {line}")
