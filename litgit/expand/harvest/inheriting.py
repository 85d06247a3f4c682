"""What a harvest takes over from the candidates that are already there.

A row that this harvest has seen anew in every list must leave no trace, or a resumed run would differ from an
undisturbed one. What people wrote, and ids that people may have seen, stay.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, replace

from litgit.expand.candidates import Candidate, Edge
from litgit.expand.harvest.combining import BY_HAND
from litgit.expand.harvest.lists import TEXT, ListKey
from litgit.expand.harvest.questions import LISTERS
from litgit.expand.harvest.sightings import Sighting, Trust
from litgit.expand.matching.gists import identifiers_of
from litgit.text.folding import fold

CHECKSUM, KEPT = "checksum", "by_hand"
_FIELDS = (
    "doi",
    "arxiv",
    "pmid",
    "pmcid",
    "openalex",
    "title",
    "year",
    "authors",
    "venue",
    "type",
    "oa_pdf",
    "abstract",
)
_WITH_SENTENCES = {TEXT, BY_HAND, *(name for name, lister in LISTERS.items() if lister.gives_sentences)}
_WORD = re.compile(r"[\w.:/-]+")
_MARKED_ROW = re.compile(r"^[^\w\n\[]*\[ *[^\s\]] *\\?\][^|\t\n]*[|\t][^\w\n]*([\w.:/-]+)", re.MULTILINE)


@dataclass(frozen=True)
class Attention:
    """The references that people hold on to."""

    shown: Set[str] = frozenset()
    marked: Set[str] = frozenset()

    @classmethod
    def in_files(cls, queue: str, decisions: str) -> "Attention":
        """Read loosely: a slip in the queue is for ranking to report, and must not stop a harvest."""
        return cls(frozenset(_WORD.findall(f"{queue}\n{decisions}")), frozenset(_MARKED_ROW.findall(queue)))


def fields_by_hand(row: Candidate) -> list[str] | None:
    """None for a row that is a harvest's throughout. One without a sound checksum is a person's, or another tool's."""
    if row.other.get(CHECKSUM) != _checksum(row):
        return [field for field in _FIELDS if getattr(row, field)]
    kept = row.other.get(KEPT)
    return [field for field in _FIELDS if field in kept] if isinstance(kept, list) else None


def seal(candidate: Candidate) -> None:
    candidate.other = {**candidate.other, CHECKSUM: _checksum(candidate)}


def _checksum(row: Candidate) -> str:
    said = "\n".join([row.id, *(str(getattr(row, field) or "") for field in _FIELDS)])
    return f"{zlib.crc32(said.encode()):08x}"


class Inheritance:
    """`successor` leads from a seed's name to the living source. `is_whole` says that nothing went unasked."""

    def __init__(
        self,
        fresh: Iterable[Sighting],
        superseded: Set[ListKey],
        attention: Attention,
        successor: Callable[[str], str | None],
        *,
        is_whole: bool,
    ) -> None:
        self._superseded, self._attention, self._successor, self._is_whole = superseded, attention, successor, is_whole
        self.lost_seeds: set[str] = set()
        self._seen: defaultdict[ListKey, set[str]] = defaultdict(set)
        for sighting in fresh:
            for edge in sighting.work.edges:
                if (key := (edge.seed, edge.dir, edge.via[0])) not in superseded:
                    self._seen[key].update(_names(sighting.work))

    def sightings(self, row: Candidate) -> Iterator[Sighting]:
        by_hand, edges = fields_by_hand(row), list(self._remaining_edges(row))
        other = {key: value for key, value in row.other.items() if key not in (CHECKSUM, KEPT)}
        keeps_id = by_hand is not None or row.ref in self._attention.shown
        is_spent = not edges and (self._is_whole or row.printed is not None)
        tie = (f"row:{row.id}",)
        if keeps_id or other or not is_spent:
            cocited = {} if self._is_whole else row.cocited
            work = replace(row, id=row.id if keeps_id else "", edges=edges, cocited=cocited, other=other)
            yield Sighting(work, Trust.OUTDATED if is_spent else Trust.EARLIER, tie)
        if by_hand is not None:
            said = {field: getattr(row, field) for field in by_hand}
            work = Candidate(
                id=row.id,
                printed=row.printed if "title" in said else None,
                as_written=row.as_written,
                other={KEPT: by_hand},
                **said,
            )
            yield Sighting(work, Trust.PERSON, tie)

    def _remaining_edges(self, row: Candidate) -> Iterator[Edge]:
        for edge in row.edges:
            if (seed := self._successor(edge.seed)) is None:
                self.lost_seeds.add(edge.seed)
                continue
            via = [service for service in edge.via if not self._is_renewed(row, (seed, edge.dir, service))]
            if edge.other and not via:
                via = [BY_HAND] if edge.via else []
            if via or not edge.via:
                has_sentences = not via or not _WITH_SENTENCES.isdisjoint(via)
                kept = replace(edge, seed=seed, via=via, line=edge.line if TEXT in via or not via else None)
                yield kept if has_sentences else replace(kept, contexts=[], intents=[], influential=None)

    def _is_renewed(self, row: Candidate, key: ListKey) -> bool:
        return key in self._superseded or (key in self._seen and not self._seen[key].isdisjoint(_names(row)))


def _names(work: Candidate) -> list[str]:
    return [*identifiers_of(work), *([f"{fold(work.title)} {work.year}"] if work.title else [])]


def without_local_words(candidate: Candidate, local: Set[str]) -> None:
    """A text may have become local since it was harvested, and a service may quote from one."""
    for edge in candidate.edges:
        if edge.dir == "back" and edge.seed in local:
            edge.contexts = []
