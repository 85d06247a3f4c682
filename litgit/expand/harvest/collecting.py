"""Asking the services, and reading the texts, for what each seed cites and what cites it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from litgit.corpus.catalog import Entry
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.snapshot import WorkTree
from litgit.expand.candidates import Candidate
from litgit.expand.cocitation import best_cocited, count_cocitations
from litgit.expand.harvest.lists import LOOKUP, TEXT, ListRecord, State
from litgit.expand.harvest.questions import CROSSREF, OPENALEX, Question
from litgit.expand.harvest.sightings import (
    Sighting,
    sighting_of_link,
    sighting_of_printed,
    sighting_of_work,
)
from litgit.expand.matching.held import Held
from litgit.expand.printed import references_in
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.services.work import Work
from litgit.text.decoding import DecodingError

# Which are the best shows only once it is known how often each is cited in all.
LOOKED_UP_FOR_EACH_KEPT = 2


@dataclass
class Collection:
    sightings: list[Sighting] = field(default_factory=list)
    lists: list[ListRecord] = field(default_factory=list)
    unavailable: list[UnavailableError] = field(default_factory=list)
    unusable: int = 0  # references that say too little to name a work
    cocited: set[str] = field(default_factory=set)  # OpenAlex's ids of the works that the citers cite, and no list has

    def add(self, sightings: Sequence[Sighting | None]) -> None:
        self.sightings += filter(None, sightings)
        self.unusable += sum(sighting is None for sighting in sightings)


def read_texts(collection: Collection, tree: WorkTree, entries: Sequence[Entry]) -> None:
    for entry in entries:
        state = text_state(tree, entry)
        try:
            found = references_in(decode_text(tree.read(state.path))) if state.path else None
        except (OSError, DecodingError):
            found = None
        if found is None:
            outcome: State = "no-list" if state.kind in ("stub", "rejected") else "pending"
            collection.lists.append(ListRecord(entry.id, "back", TEXT, outcome))
            continue
        sightings = [sighting_of_printed(printed, entry.id, is_local=entry.fulltext == "local") for printed in found]
        collection.add(sightings)
        usable = sum(sighting is not None for sighting in sightings)
        collection.lists.append(
            ListRecord(entry.id, "back", TEXT, "complete" if found else "no-list", usable, len(found) or None)
        )


def ask(collection: Collection, services: Services, question: Question, limit: int) -> None:
    if state := question.settled:
        collection.lists.append(question.record(state, total=question.seed.cited_by if state == "hub" else None))
        return
    try:
        listing = question.listing(services, limit)
    except UnavailableError as error:
        collection.unavailable.append(error)
        collection.lists.append(question.record("pending"))
        return
    if listing is None:
        collection.lists.append(question.record("unknown"))
        return
    links, total = listing.links[:limit], listing.total
    state = "truncated" if len(listing.links) > limit else listing.state
    if state == "complete" and not links and question.direction == "back":
        state = "no-list"  # nearly every work cites something, so the service lacks the list
    elif total is None and listing.state == "complete":
        total = len(listing.links)
    collection.add([sighting_of_link(link, question.seed.id, question.direction, question.service) for link in links])
    collection.lists.append(question.record(state, len(links), total))


def unseen_dois(collection: Collection, held: Held) -> list[str]:
    """Those that OpenAlex has not described. Its record has the abstract, and the id by which citers name the work."""
    works = [sighting.work for sighting in collection.sightings]
    dois = {work.doi for work in works if work.doi} - {work.doi for work in works if work.openalex}
    return sorted(doi for doi in dois if doi and not held.find(Candidate(id="", doi=doi)))


def look_up_dois(collection: Collection, services: Services, dois: Sequence[str]) -> None:
    try:
        _add_records(collection, services.openalex.works_by_doi(dois) if dois else {})
    except UnavailableError as error:
        _put_off(collection, OPENALEX, error)
    titled = {
        key
        for s in collection.sightings
        if s.work.title and not s.work.printed
        for key in (f"doi:{s.work.doi}", *s.keys)
    }
    bare = [doi for doi in dois if f"doi:{doi}" not in titled]
    try:
        _add_records(collection, services.crossref.works(bare) if bare else {})
    except UnavailableError as error:
        _put_off(collection, CROSSREF, error)


def look_up_cocited(collection: Collection, services: Services, held: Held, most: int) -> None:
    sources = held.by_openalex()
    seeds = {work for work, source in sources.items() if not held.is_removed(source)}
    counts = count_cocitations(_citers_lists(collection), seeds)
    known = {sighting.work.openalex for sighting in collection.sightings}
    unknown = {work: tally for work, tally in counts.items() if work not in known and work not in sources}
    collection.cocited = set(unknown)
    # The best of some citers' lists are not the best of all, and would stay.
    if any(
        record.state == "pending" and record.service == OPENALEX and (record.asked or not record.seed)
        for record in collection.lists
    ):
        return
    wanted = sorted(best_cocited(unknown, most * LOOKED_UP_FOR_EACH_KEPT))
    try:
        for asked, work in (services.openalex.works(wanted) if wanted else {}).items():
            collection.sightings.append(replace(sighting_of_work(work), keys=(f"openalex:{asked}",), references=()))
    except UnavailableError as error:
        _put_off(collection, OPENALEX, error)


def _citers_lists(collection: Collection) -> Iterator[tuple[str, ...]]:
    lists = {}
    for sighting in collection.sightings:
        if any(edge.dir == "fwd" for edge in sighting.work.edges):
            lists[sighting.work.openalex] = sighting.references
    return iter(lists.values())


def _add_records(collection: Collection, works: dict[str, Work]) -> None:
    for doi, work in works.items():
        sighting = sighting_of_work(work)
        # The DOI that comes back may be that of another version.
        collection.sightings.append(replace(sighting, keys=(*sighting.keys, f"doi:{doi}")))


def _put_off(collection: Collection, service: str, error: UnavailableError) -> None:
    collection.unavailable.append(error)
    if (record := ListRecord("", LOOKUP, service, "pending")) not in collection.lists:
        collection.lists.append(record)
