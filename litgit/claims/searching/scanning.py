"""Running a claim's queries over the texts. What comes of it is each source's best passages, and never a count."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from litgit.claims.searching.decomposing import Decomposition, Yardstick
from litgit.corpus.layout import location_of
from litgit.search.phrases.finder import Finder
from litgit.search.phrases.rephrasing import is_abbreviation
from litgit.search.ranked.ranker import Ranker
from litgit.text.folding import fold

PASSAGES_PER_SOURCE = 3
_LINES_PER_PASSAGE = 3
# The titles in a list of references are other people's claims.
_REFERENCES = re.compile(r"\d*(?:references?|bibliogra\w+|literatur\w*|workscited|参考文献)")
_IN_REFERENCES = 0.5
_RANKED_PER_QUERY, _FOUND_PER_QUERY = 150, 200


class Excerpt(NamedTuple):
    id: str
    start: int
    end: int
    page: int | None
    page_label: str | None
    section: str | None
    text: str
    share: float  # of the claim that it holds
    hidden: bool = False  # some of it was not visible in the original
    edits: int = 0  # by which it differs from the phrase that found it
    best_lines: tuple[tuple[int, str], ...] = ()  # those with most of the claim's words, in order
    injection: str | None = None  # why some of it reads like an instruction to an agent

    @property
    def location(self) -> str:
        return location_of(self.id, self.start, self.end)


@dataclass
class Scan:
    excerpts: dict[str, list[Excerpt]] = field(default_factory=dict)  # the best first
    holders: dict[str, set[str]] = field(default_factory=dict)  # for each phrasing or term, the sources that have it
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def with_phrase(self) -> set[str]:
        return set().union(*self.holders.values())

    def best_share(self, source_id: str) -> float:
        return self.excerpts[source_id][0].share if source_id in self.excerpts else 0.0


def scan_texts(ranker: Ranker, finder: Finder, decomposition: Decomposition, yardstick: Yardstick) -> Scan:
    scan, candidates = Scan(), defaultdict(list)
    for phrasing in decomposition.phrasings:
        ranked = ranker.search(phrasing.text, limit=_RANKED_PER_QUERY, per_source=PASSAGES_PER_SOURCE)
        for hit in ranked.hits:
            place = (hit.id, hit.start, hit.end, hit.page, hit.page_label)
            lines = tuple(sorted(hit.best_lines[:_LINES_PER_PASSAGE]))
            # The claim's words in one sentence say more than the same words spread over a page.
            in_a_line = max((yardstick.share(line) for _, line in hit.best_lines[:_LINES_PER_PASSAGE]), default=0.0)
            share = (2 * yardstick.share(hit.text) + in_a_line) / 3
            share *= _IN_REFERENCES if _REFERENCES.fullmatch(fold(hit.section or "")) else 1
            candidates[hit.id].append(
                Excerpt(*place, hit.section, hit.text, share, hit.hidden, 0, lines, hit.injection)
            )
    # Ranking goes by whole words, so only this finds a term that OCR has misread.
    for phrase in filterfalse(is_abbreviation, decomposition.phrases):
        result = finder.find([phrase], limit=_FOUND_PER_QUERY)
        scan.holders[phrase] = {*result.counts, *result.near_counts}
        cut = [f"the search for misread forms of {n.phrase!r} was cut short" for n in result.near if n.state == "cut"]
        scan.warnings = list(dict.fromkeys([*scan.warnings, *result.warnings, *cut]))
        for found in result.hits:
            share = yardstick.share(f"{found.text} {phrase}") * (1 - found.edits / len(fold(phrase)))
            place = (found.id, found.start, found.end, found.page, found.page_label)
            excerpt = Excerpt(*place, None, found.text, share, found.hidden, found.edits, injection=found.injection)
            candidates[found.id].append(excerpt)
    scan.excerpts = {source_id: _best(excerpts) for source_id, excerpts in candidates.items()}
    return scan


def _best(excerpts: list[Excerpt]) -> list[Excerpt]:
    """Of two that hold as much, the one in its section's context; and no line twice."""
    chosen: list[Excerpt] = []
    for excerpt in sorted(excerpts, key=lambda excerpt: (-excerpt.share, excerpt.section is None)):
        if len(chosen) < PASSAGES_PER_SOURCE and all(e.end < excerpt.start or excerpt.end < e.start for e in chosen):
            chosen.append(excerpt)
    return chosen
