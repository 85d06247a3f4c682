"""`litgit expand`: where the expansion stands, from its files alone."""

import os
from dataclasses import dataclass

from litgit.corpus.catalog import ids_by_name
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CANDIDATES, QUEUE
from litgit.expand.harvest.lists import read_lists
from litgit.expand.queue.reading import read_queue
from litgit.expand.seeds.resolving import Survey
from litgit.expand.seeds.table import seed_of

# Seconds. A checkout writes all files at once, in any order.
_MOMENT = 0.1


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


def expansion_standing(corpus: Corpus, *, offline: bool = False) -> Standing:
    survey, queue = Survey(corpus), read_queue(corpus)
    due = set(survey.due)
    seeds = [seed_of(source, survey.row(source)) for source in survey.descriptions if source not in due]
    identified, to_harvest = sum(seed.is_identified for seed in seeds), _to_harvest(corpus, survey)
    marked = sum(row.mark in ("fulltext", "stub") for row in queue.sheet.rows)
    steps = (
        ("import FILE...", not survey.descriptions),
        ("expand ingest", marked),
        # Offline, nothing can be resolved or asked, but the texts' own references can be harvested and ranked.
        ("expand resolve", due and not offline),
        ("expand harvest", (to_harvest and not offline) or not _written(corpus, CANDIDATES)),
        ("import FILE...", not queue.candidates),
        ("expand rank", not queue.sheet.rows or _written(corpus, QUEUE) < _written(corpus, CANDIDATES) - _MOMENT),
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
    ids, lists = ids_by_name(survey.catalog), read_lists(corpus)
    begun = {ids.get(one.seed) for one in lists}
    unfinished = {ids.get(one.seed) for one in lists if one.state == "pending"}
    return sum(source not in begun or source in unfinished for source in survey.descriptions)


def _written(corpus: Corpus, path: str) -> float:
    return os.path.getmtime(corpus.root / path) if os.path.exists(corpus.root / path) else 0
