"""One candidate from all the sightings of a work."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from litgit.expand.candidates import Candidate, Edge
from litgit.expand.cocitation import votes
from litgit.expand.harvest.sightings import Sighting, Trust
from litgit.expand.matching.gists import is_preprint
from litgit.text.folding import fold
from litgit.text.wording import shorten

# In an edge's `via`: a person or another tool wrote it, so no harvest takes it out.
BY_HAND = "hand"

_IDENTIFIERS = ("doi", "arxiv", "pmid", "pmcid", "openalex", "semantic_scholar")
_DESCRIPTION = ("title", "year", "authors", "venue", "volume", "page", "type", "oa_pdf", "abstract")
_MOST_CONTEXTS, _LONGEST_CONTEXT, _LONGEST_ABSTRACT = 2, 300, 1500


def precedence(sighting: Sighting) -> tuple[Any, ...]:
    """People before records before guesses, and the published version before its preprint. The rest breaks ties."""
    work = sighting.work
    standing = 0 if sighting.trust is Trust.PERSON else 2 if sighting.trust is Trust.OUTDATED else 1
    return (
        (standing, not work.title, work.printed is not None, is_preprint(work), sighting.trust),
        (not work.doi, -(work.cited_by or 0), not work.authors, not work.year),
        # A scanner more often splits a word than joins two, and puts digits for letters.
        (sum(map(str.isdigit, work.title)) + work.title.count(" ") if work.printed and work.title else 0),
        [getattr(work, field) or "" for field in (*_IDENTIFIERS, "title", "venue", "type", "printed", "id")],
        (
            work.year or 0,
            work.authors,
            work.oa_pdf or "",
            work.abstract or "",
            work.volume or "",
            work.page or "",
            sighting.keys,
        ),
        [(edge.seed, edge.dir, edge.line or 0, edge.contexts) for edge in work.edges],
    )


def described(group: Sequence[Sighting]) -> Candidate:
    """The work without its edges. The group is in order of precedence."""
    works = [sighting.work for sighting in group]
    # Once a record is at hand, nothing is taken from a guess, which would then pass for the record's word.
    head = next((work for work in works if work.title), works[0])
    printed = head.printed if head.title else _first(works, "printed")
    sure = [work for work in works if work.printed is None] if printed is None else works
    fields = {field: _first(works, field) for field in _IDENTIFIERS}
    fields |= {field: _first(sure, field) for field in _DESCRIPTION}
    fields["authors"] = fields["authors"] or []
    return Candidate(id=_first(works, "id") or "", printed=printed, **fields)


def combined(group: Sequence[Sighting]) -> Candidate:
    candidate, works = described(group), [sighting.work for sighting in group]
    is_by_hand = group[0].trust is Trust.PERSON
    if candidate.abstract and not (is_by_hand and works[0].abstract):
        candidate.abstract = shorten(candidate.abstract, _LONGEST_ABSTRACT)
    if candidate.doi or candidate.arxiv or candidate.openalex:
        candidate.semantic_scholar = works[0].semantic_scholar if is_by_hand else None
    counts = [s.work.cited_by for s in group if s.trust not in (Trust.PERSON, Trust.EARLIER, Trust.OUTDATED)]
    counts += [work.cited_by for work in works]
    candidate.cited_by = next((count for count in counts if count is not None), None)
    candidate.retracted = any(work.retracted for work in works)
    candidate.cocited = strongest(work.cocited for work in works)
    candidate.other = _united(work.other for work in works)
    candidate.as_written = works[0].as_written
    edges = defaultdict(list)
    for sighting in sorted(group, key=lambda sighting: sighting.trust):
        for edge in sighting.work.edges:
            edges[edge.seed, edge.dir].append(edge)
    candidate.edges = [_one_edge(edges[key]) for key in sorted(edges)]
    return candidate


def strongest(tallies: Iterable[dict[int, int]]) -> dict[int, int]:
    """Of several counts of one work's co-citations, the one that saw most."""
    return max(filter(None, tallies), key=lambda tally: (votes(tally), sorted(tally.items())), default={})


def _one_edge(edges: list[Edge]) -> Edge:
    if len(edges) == 1 and not edges[0].via:
        return edges[0]
    via = sorted({name for edge in edges for name in edge.via or [BY_HAND]})
    contexts: dict[str, str] = {}
    for edge in edges:
        is_by_hand = not edge.via or BY_HAND in edge.via
        for context in edge.contexts:
            if is_by_hand or len(contexts) < _MOST_CONTEXTS:
                contexts.setdefault(fold(context)[:80], context if is_by_hand else shorten(context, _LONGEST_CONTEXT))
    judged = [edge.influential for edge in edges if edge.influential is not None]
    return Edge(
        edges[0].seed,
        edges[0].dir,
        list(filter(None, contexts.values())),
        sorted({intent for edge in edges for intent in edge.intents}),
        any(judged) if judged else None,
        via,
        min((edge.line for edge in edges if edge.line), default=None),
        _united(edge.other for edge in edges),
    )


def _first(works: list[Candidate], field: str) -> Any:
    for work in works:
        if value := getattr(work, field):
            return value
    return None


def _united(mappings: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    united: dict[str, Any] = {}
    for mapping in mappings:
        for key, value in mapping.items():
            united.setdefault(key, value)
    return united
