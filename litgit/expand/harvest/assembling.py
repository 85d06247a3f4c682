"""From all sightings to the candidates: merged, without what is held, with their co-citations and their ids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from litgit.expand.candidate_ids import give_ids
from litgit.expand.candidates import Candidate
from litgit.expand.cocitation import best_cocited, count_cocitations
from litgit.expand.harvest.combining import strongest
from litgit.expand.harvest.merging import Merged, merge_sightings
from litgit.expand.harvest.sightings import Sighting, Trust
from litgit.expand.matching.held import Held

# A source's id, OpenAlex's id of a work that is not known, or a candidate's place in a list.
_Node = str | int


@dataclass(frozen=True)
class Assembly:
    candidates: list[Candidate]
    held: int  # works in the lists that the corpus has, or once had
    accounted_for: set[str]  # OpenAlex's ids of the candidates and of those works


def assemble(sightings: Iterable[Sighting], held: Held, marked: Set[str], most_cocited: int) -> Assembly:
    works = merge_sightings(sightings)
    nodes: list[_Node] = [_holder(work, held) or at for at, work in enumerate(works)]
    seeds: set[_Node] = {source for source in held.catalog if not held.is_removed(source)}
    counts = count_cocitations(_reference_lists(works, nodes, held), seeds)
    kept, contenders = [], {}
    for at, (work, node) in enumerate(zip(works, nodes, strict=True)):
        if node != at:
            continue
        candidate = work.candidate
        candidate.cocited = strongest([candidate.cocited, counts.get(at, {})])
        is_inherited = candidate.cocited and any(sighting.trust is Trust.EARLIER for sighting in work.sightings)
        if candidate.edges or candidate.other or candidate.ref in marked or is_inherited:
            kept.append(work)
        if candidate.cocited and candidate.openalex and candidate.title and not candidate.edges:
            contenders[candidate.openalex] = work
    tallies = {key: work.candidate.cocited for key, work in contenders.items()}
    best = best_cocited(tallies, most_cocited, {key: work.candidate.cited_by for key, work in contenders.items()})
    chosen = list({id(work): work for work in (*kept, *map(contenders.__getitem__, best))}.values())
    candidates = [work.candidate for work in chosen]
    give_ids(candidates)
    are_held = [work for work, node in zip(works, nodes, strict=True) if isinstance(node, str)]
    return Assembly(
        sorted(candidates, key=lambda candidate: candidate.id),
        len({node for node in nodes if isinstance(node, str)}),
        {key for work in (*chosen, *are_held) for key in _openalex_ids(work)},
    )


def _holder(work: Merged, held: Held) -> str | None:
    """The corpus may have another version than the one that describes the work."""
    if found := held.find(work.candidate):
        return found
    main = work.candidate
    usual = (main.doi, None), (main.openalex, None), (main.title, None)
    versions: dict[tuple[str | None, ...], Candidate] = {}
    for other in (sighting.work for sighting in work.sightings if sighting.work.printed is None):
        said = (other.doi, other.openalex, other.title)
        if any(value not in same for value, same in zip(said, usual, strict=True)):
            versions.setdefault(said, other)
    return next(filter(None, map(held.find, versions.values())), None)


def _reference_lists(works: Sequence[Merged], nodes: Sequence[_Node], held: Held) -> Iterator[set[_Node]]:
    """What each citer, and each source, is known to cite."""
    by_openalex: dict[str, _Node] = dict(held.by_openalex())
    for work, node in zip(works, nodes, strict=True):
        by_openalex.update(dict.fromkeys(_openalex_ids(work), node))
    cited: defaultdict[_Node, set[_Node]] = defaultdict(set)
    for work, node in zip(works, nodes, strict=True):
        is_citer = False
        for edge in work.candidate.edges:
            if edge.dir == "back":
                cited[edge.seed].add(node)
            else:
                cited[node].add(edge.seed)
                is_citer = True
        for references in {sighting.references for sighting in work.sightings} if is_citer else ():
            cited[node].update(by_openalex[key] for key in references if key in by_openalex)
    return (references - {citer} for citer, references in cited.items())


def _openalex_ids(work: Merged) -> Iterator[str]:
    for sighting in work.sightings:
        if sighting.work.openalex:
            yield sighting.work.openalex
        yield from (key.removeprefix("openalex:") for key in sighting.keys if key.startswith("openalex:"))
