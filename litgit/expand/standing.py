"""`litgit expand`: where the expansion stands, from its files alone."""

import os
from dataclasses import dataclass

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CANDIDATES, HARVEST, QUEUE
from litgit.expand.queue import read_queue
from litgit.expand.resolving import Survey
from litgit.expand.seeds import seed_of
from litgit.expand.tables import read_table


@dataclass(frozen=True)
class Standing:
    sources: int
    identified: int
    unmatched: int
    to_resolve: int  # new, corrected since, or pending
    to_harvest: int  # sources of which the harvest says nothing yet, or that it left pending
    candidates: int
    queued: int
    marked: int
    next: str  # the command to run, after `litgit`


def expansion_standing(corpus: Corpus) -> Standing:
    survey, queue = Survey(corpus), read_queue(corpus)
    due = set(survey.due)
    seeds = [seed_of(source, survey.row(source)) for source in survey.descriptions if source not in due]
    identified, to_harvest = sum(seed.is_identified for seed in seeds), _to_harvest(corpus, survey)
    marked = sum(row.mark in ("fulltext", "stub") for row in queue.sheet.rows)
    steps = (
        ("import FILE...", not survey.descriptions),
        ("expand ingest", marked),
        ("expand resolve", due),
        ("expand harvest", to_harvest or not queue.candidates),
        ("expand rank", not queue.sheet.rows or _written(corpus, QUEUE) < _written(corpus, CANDIDATES) - 2),
        ("expand mark", True),
    )
    return Standing(
        sources=len(survey.descriptions),
        identified=identified,
        unmatched=len(seeds) - identified,
        to_resolve=len(due),
        to_harvest=to_harvest,
        candidates=len(queue.candidates),
        queued=len(queue.sheet.rows),
        marked=marked,
        next=next(step for step, is_due in steps if is_due),
    )


def _to_harvest(corpus: Corpus, survey: Survey) -> int:
    rows = read_table(corpus, HARVEST).rows
    return 0 if rows else len(survey.descriptions)


def _written(corpus: Corpus, path: str) -> float:
    """A checkout writes all files within a moment, in any order."""
    return os.path.getmtime(corpus.root / path) if os.path.exists(corpus.root / path) else 0
