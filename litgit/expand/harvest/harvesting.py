"""`expand harvest`: what the seeds cite and what cites them, into `index/candidates.jsonl`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from litgit.corpus.catalog import Entry, living
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CANDIDATES, DECISIONS, HARVEST, QUEUE
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import resolve_source
from litgit.corpus.writes.outcome import Outcome
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate, read_candidates
from litgit.expand.harvest import collecting
from litgit.expand.harvest.assembling import assemble
from litgit.expand.harvest.collecting import LOOKED_UP_FOR_EACH_KEPT, Collection
from litgit.expand.harvest.fitting import fitted
from litgit.expand.harvest.inheriting import Attention, Inheritance, without_local_words
from litgit.expand.harvest.lists import (
    LOOKUP,
    TEXT,
    ListKey,
    ListRecord,
    dump_lists,
    prevailing,
    read_lists,
    records_of,
    supersedes,
)
from litgit.expand.harvest.questions import OPENALEX, Question, questions_about
from litgit.expand.matching.held import Held
from litgit.expand.saving import Draft, save
from litgit.expand.seeds.table import Seed, read_seeds
from litgit.expand.tables import read_table
from litgit.knowledge.files import label, read_writing
from litgit.services.clients.openalex.client import PAGE_SIZE
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.text.wording import counted, some_of

MOST_COCITED = 500
_DOIS_IN_A_BATCH = 80  # an address holds no more of the longer ones
_SEEDS_BETWEEN_NOTES = 25


@dataclass
class HarvestReport:
    seeds: int = 0  # that this run was about
    credits: int = 0  # of OpenAlex's, at most
    lists: list[ListRecord] = field(default_factory=list)  # as this run found them
    pending: list[ListRecord] = field(default_factory=list)  # asked for, and not answered
    not_asked: list[ListRecord] = field(default_factory=list)
    unresolved: list[str] = field(default_factory=list)  # sources that have no row in SEEDS.tsv
    unavailable: list[UnavailableError] = field(default_factory=list)
    candidates: int = 0
    added: int = 0  # how many more than before; negative if fewer
    printed_only: int = 0  # candidates that are known only from a reference as printed
    cocited_only: int = 0
    cocited_left_out: int = 0
    held: int = 0
    unusable: int = 0  # references that say too little to name a work
    shortened: int = 0  # candidates whose abstracts or citing sentences gave way to the file's size
    lost_seeds: list[str] = field(default_factory=list)  # names in the earlier file that lead to no source
    outcome: Outcome = field(default_factory=Outcome)


def harvest(
    corpus: Corpus,
    services: Services,
    sources: Sequence[str] = (),
    *,
    traditions: Sequence[str] = (),
    max_edges: int | None = None,
    max_cocited: int = MOST_COCITED,
    commit: bool = True,
    dry_run: bool = False,
) -> HarvestReport:
    """From all sources, or from those named and those of these traditions. What other seeds gave before is kept."""
    limit = corpus.settings.expand.max_edges if max_edges is None else max_edges
    if limit < 1 or max_cocited < 0:
        raise LitgitError("a list must be allowed at least one edge, and the co-cited works cannot be fewer than none.")
    held, resolved = Held(corpus), {seed.id: seed for seed in read_seeds(corpus)}
    # A file that cannot be read is to stop the run before it has cost anything.
    read_candidates(corpus)
    read_lists(corpus)
    entries = _chosen(corpus, held, resolved, sources, traditions)
    seeds = [resolved.get(entry.id) or Seed(id=entry.id) for entry in entries]
    questions = [question for seed in seeds for question in questions_about(seed)]
    report = HarvestReport(len(seeds), unresolved=[seed.id for seed in seeds if seed.id not in resolved])
    collection = Collection()
    collecting.read_texts(collection, WorkTree(corpus), entries)
    if not services.offline:
        report.credits = _credits(questions, limit, max_cocited, len(collecting.unseen_dois(collection, held)))
        services.openalex.tell_cost(report.credits)
    if dry_run:
        report.lists = collection.lists + [question.record(question.settled or "pending") for question in questions]
        return report
    if services.offline:
        collection.lists += [question.record("pending") for question in questions]
    else:
        _ask_for_lists(collection, services, seeds, limit)
        if any(seed.is_identified for seed in seeds):
            _look_up_works(collection, services, held, max_cocited, report.credits)
    report.lists, report.unavailable, report.unusable = collection.lists, collection.unavailable, collection.unusable
    for record in (record for record in collection.lists if record.state == "pending"):
        was_asked = not services.offline and record.service != TEXT and (record.seed in resolved or not record.seed)
        (report.pending if was_asked else report.not_asked).append(record)
    report.outcome = save(
        corpus,
        lambda: _draft(corpus, collection, report, max_cocited, is_offline=services.offline),
        commit=commit,
        notify=services.notify,
    )
    return report


def _chosen(
    corpus: Corpus, held: Held, resolved: dict[str, Seed], sources: Sequence[str], traditions: Sequence[str]
) -> list[Entry]:
    entries = living(held.catalog)
    if not entries:
        raise LitgitError("the corpus has no sources to expand from. `litgit import` adds some.")
    chosen = {resolve_source(held.catalog, name).id for name in sources}
    if traditions:
        from litgit.knowledge.traditions import traditions_of

        assigned = [(source, label(tradition.name)) for source, tradition in traditions_of(corpus).items()]
        assigned += [(seed.id, label(seed.tradition)) for seed in resolved.values() if seed.tradition]
        for wanted in traditions:
            if not (members := {source for source, name in assigned if name == label(wanted)}):
                known = some_of(sorted({name for _, name in assigned}), 12)
                raise LitgitError(f"no source is of the tradition {wanted!r}. Those that have sources are {known}.")
            chosen |= members
    return [entry for entry in entries if entry.id in chosen or not chosen]


def _credits(questions: Sequence[Question], limit: int, max_cocited: int, printed_dois: int) -> int:
    """The lists, the co-cited works, and a lookup of as many DOIs as the other services can be expected to name."""
    due = [question for question in questions if not question.settled]
    pages, dois = 0, printed_dois
    for question in due:
        known = (question.seed.n_refs or None) if question.direction == "back" else question.seed.cited_by
        size = limit if known is None else min(limit, known)
        if question.service == OPENALEX:
            pages += max(1, ceil(size / PAGE_SIZE))
        else:
            dois += size
    has_citers = any(question.direction == "fwd" and question.service == OPENALEX for question in due)
    cocited = max_cocited * LOOKED_UP_FOR_EACH_KEPT if has_citers else 0
    return pages + ceil(dois / _DOIS_IN_A_BATCH) + ceil(cocited / PAGE_SIZE) if due else 0


def _ask_for_lists(collection: Collection, services: Services, seeds: Sequence[Seed], limit: int) -> None:
    for done, seed in enumerate(seeds):
        if done and done % _SEEDS_BETWEEN_NOTES == 0:
            services.notify(f"Asked about {done:,} of {counted(len(seeds), 'seed')}.")
        for question in questions_about(seed):
            collecting.ask(collection, services, question, limit)


def _look_up_works(collection: Collection, services: Services, held: Held, max_cocited: int, foretold: int) -> None:
    if dois := collecting.unseen_dois(collection, held):
        if (excess := services.openalex.spent + ceil(len(dois) / _DOIS_IN_A_BATCH) - foretold) > 0:
            services.notify(f"The lists name more DOIs than expected: up to {counted(excess, 'credit')} more.")
        collecting.look_up_dois(collection, services, dois)
    collecting.look_up_cocited(collection, services, held, max_cocited)


def _draft(
    corpus: Corpus, collection: Collection, report: HarvestReport, max_cocited: int, *, is_offline: bool
) -> Draft:
    held, rows, table, tree = Held(corpus), read_candidates(corpus), read_table(corpus, HARVEST), WorkTree(corpus)
    attention = Attention.in_files(read_writing(tree, QUEUE), read_writing(tree, DECISIONS))
    fresh = _followed(collection.lists, held)
    records, superseded = _renewed(_followed(records_of(table), held), fresh, is_offline=is_offline)
    # Whole: this run has all that the table says the candidates hold, and so it can count the co-citations anew.
    is_whole = (
        not (is_offline or report.pending)
        and all(record == fresh.get(key) or not record.got for key, record in records.items() if record.service != TEXT)
        and report.seeds >= len(living(held.catalog))
    )
    for sighting in collection.sightings:
        # A source may have been renamed or removed while the services were answering.
        edges = sighting.work.edges
        edges[:] = [replace(edge, seed=seed) for edge in edges if (seed := held.successor(edge.seed))]
    inheritance = Inheritance(collection.sightings, superseded, attention, held.successor, is_whole=is_whole)
    inherited = [sighting for row in rows for sighting in inheritance.sightings(row)]
    assembly = assemble([*collection.sightings, *inherited], held, attention.marked, max_cocited)
    local = {entry.id for entry in held.catalog.values() if entry.fulltext == "local"}
    for candidate in assembly.candidates if local else ():
        without_local_words(candidate, local)
    content, report.shortened = fitted(assembly.candidates, corpus.settings.limits.text_bytes)
    _count(report, assembly.candidates, len(rows))
    report.held, report.lost_seeds = assembly.held, sorted(inheritance.lost_seeds)
    report.cocited_left_out = len(collection.cocited - assembly.accounted_for)
    message = f"expand: harvest {counted(report.candidates, 'candidate')}"
    return message, {CANDIDATES: content, HARVEST: dump_lists(records.values(), table)}


def _renewed(
    earlier: dict[ListKey, ListRecord], fresh: dict[ListKey, ListRecord], *, is_offline: bool
) -> tuple[dict[ListKey, ListRecord], set[ListKey]]:
    """The table's rows after this run, and the lists of which nothing collected before need stay."""
    records = {key: record for key, record in earlier.items() if is_offline or record.direction != LOOKUP}
    superseded = {key for key, record in fresh.items() if supersedes(record, records.get(key))}
    for key, record in fresh.items():
        before = records.get(key)
        records[key] = replace(prevailing(record, before), other=before.other if before else {})
    return records, superseded


def _followed(records: Sequence[ListRecord], held: Held) -> dict[ListKey, ListRecord]:
    """Under the ids that the seeds have now. After a merge, the survivor's own rows count."""
    followed: dict[ListKey, ListRecord] = {}
    for record in sorted(records, key=lambda record: held.successor(record.seed) != record.seed):
        if (seed := held.successor(record.seed) if record.seed else "") is not None:
            followed.setdefault((seed, record.direction, record.service), replace(record, seed=seed))
    return followed


def _count(report: HarvestReport, candidates: Sequence[Candidate], before: int) -> None:
    report.candidates, report.added = len(candidates), len(candidates) - before
    report.printed_only = sum(candidate.printed is not None for candidate in candidates)
    report.cocited_only = sum(bool(candidate.cocited) and not candidate.edges for candidate in candidates)
