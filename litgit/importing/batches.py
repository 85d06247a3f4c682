"""Running a batch of documents through the workers, and reporting what came of it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from litgit.convert.document import Heartbeat
from litgit.convert.workers import Failure, run_in_workers
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import Record
from litgit.system import usable_cores
from litgit.text.wording import counted, some_of

Job = TypeVar("Job")
Result = TypeVar("Result")
# Told how many documents are done, and how many there are.
Progress = Callable[[int, int], None]

_MOST_ALIKE_WARNINGS = 3


def run_batch(
    corpus: Corpus,
    work: Callable[[Job, Heartbeat], Result],
    jobs: Sequence[Job],
    workers: int | None = None,
    progress: Progress | None = None,
    meanwhile: Callable[[], object] = lambda: None,
) -> list[Result | Failure]:
    """The results, in the order of the jobs. `meanwhile` is for work of our own that can be done while we wait."""
    results: dict[int, Result | Failure] = {}

    def once_started() -> None:
        # No sooner: a progress bar has a thread, and a process with threads cannot be forked.
        if progress and jobs:
            progress(0, len(jobs))
        meanwhile()

    count, stall = workers or usable_cores(), corpus.settings.limits.stall_seconds
    for place, result in run_in_workers(work, jobs, workers=count, stall_seconds=stall, meanwhile=once_started):
        results[place] = result
        if progress:
            progress(len(results), len(jobs))
    return [results[place] for place in range(len(jobs))]


def text_warnings(written: Iterable[tuple[Record, Sequence[int]]]) -> list[str]:
    """What to tell of new texts, given each one's record and its lines with hidden text.

    Warnings that differ only in their numbers are told once, or they would bury the rest. Each record has its own.
    """
    alike, hidden = defaultdict(list), []
    for record, hidden_lines in written:
        source, removed = record.text("id"), record.number("quality", "removed_characters")
        cleaning = [f"invisible or control characters were removed: {removed:,}"] if removed else []
        for warning in record.texts("quality", "warnings") + cleaning:
            alike[re.sub(r"\d[\d,]*", "", warning)].append(f"{source}: {warning}")
        if hidden_lines:
            lines = some_of([f"L{line}" for line in hidden_lines], 5)
            hidden.append(
                f"{source} has text that a reader of the original would not see. It is marked as hidden: {lines}"
            )
    warnings = []
    for group in alike.values():
        others = f" (likewise {counted(len(group) - 1, 'other source')}; `litgit show` has it for each)"
        warnings += group if len(group) <= _MOST_ALIKE_WARNINGS else [group[0] + others]
    return warnings + hidden
