"""Ranking the passages of a corpus for some words, and saying what was not searched."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from litgit.corpus.catalog import Entry
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import living_sources
from litgit.corpus.layout import location_of
from litgit.corpus.snapshot import WorkTree
from litgit.search.gaps import EmptyPhraseError, Gaps, Progress, Unsearched
from litgit.search.ranked.choosing import best_first
from litgit.search.ranked.indexing import PassageIndex
from litgit.search.ranked.passages import PassageText
from litgit.search.ranked.preparing import Indexable, UnreadableTextError, read_text
from litgit.search.ranked.retrieving import Candidate, Retriever, shortlist
from litgit.search.ranked.scoring import LEAST_NEARNESS, Judge, Scorer
from litgit.search.ranked.terms import is_unspaced, terms
from litgit.text.flagged import warning_in
from litgit.text.folding import fold

if TYPE_CHECKING:
    from litgit.corpus.selection import Selection
    from litgit.search.ranked.embedding import Embedder
    from litgit.search.ranked.vectors import Nearness, PassageVectors

DEFAULT_LIMIT = 10
_READ = 30  # passages, at the least, are read and judged closely
_TEXTS_KEPT = 256
_ONLY_COMMON_WORDS = "the query has only words too common to rank by; `litgit find` looks for a phrase as it is"


@dataclass(frozen=True)
class RankedHit:
    """`text` is what stands on lines `start` to `end`, on one line and without markers."""

    id: str
    start: int
    end: int
    page: int | None
    page_label: str | None
    end_page: int | None
    section: str | None
    text: str
    score: float  # comparable only among the hits of one query
    title: str | None = None
    hidden: bool = False  # some of `text` was not visible in the original
    best_lines: tuple[tuple[int, str], ...] = ()  # those with words of the query, best first
    injection: str | None = None  # why some of it, or a title, reads like an instruction to an agent
    retracted: str | None = None  # how and when the work was

    @property
    def location(self) -> str:
        return location_of(self.id, self.start, self.end)


@dataclass(frozen=True)
class SearchResult:
    hits: list[RankedHit]
    truncated: bool
    searched: int
    unsearched: list[Unsearched]
    warnings: list[str]
    unknown_words: list[str] = field(default_factory=list)  # of the query, and in no text of the corpus
    filtered_out: int = 0
    from_ocr: list[str] = field(default_factory=list)  # searched, but a misread letter may have hidden a word


def check_query(words: str) -> str:
    if not fold(words):
        raise EmptyPhraseError(words)
    return words


class Ranker:
    """The texts as they are now, ready for any number of searches. With `semantic`, meaning counts beside words."""

    def __init__(
        self,
        corpus: Corpus,
        selection: "Selection | None" = None,
        semantic: "Embedder | None" = None,
        *,
        indexing: Progress | None = None,
        embedding: Progress | None = None,
    ) -> None:
        self._tree = WorkTree(corpus)
        entries, states = living_sources(self._tree, brief=True)
        self._texts = {
            entry.id: tuple.__new__(Indexable, (path, stamp, entry.title or ""))  # twice as quick as calling the class
            for entry, (_, _, path, stamp) in zip(entries, states.values(), strict=True)
            if path
        }
        self.warnings = [f"{entry.id}: {entry.fault}" for entry in entries if entry.fault]
        chosen = self._chosen(entries, selection)
        self._filtered_out = len(entries) - len(chosen)
        index = PassageIndex(self._tree, self._texts, indexing)
        self._retriever = Retriever(index)
        failures = {source: known.failure for source, known in index.sources.items() if known.failure}
        self._searchable = (chosen & self._texts.keys()) - failures.keys()
        self._gaps = Gaps(entries)
        self._reasons = {
            entry.id: reason
            for entry, state in zip(entries, states.values(), strict=True)
            if (reason := failures.get(entry.id) or state.reason) and entry.id in chosen
        }
        self._from_ocr = [entry.id for entry in entries if (entry.quality or "").startswith("ocr-")]
        self._retracted = {entry.id: entry.retracted for entry in entries if entry.retracted}
        self._text = lru_cache(_TEXTS_KEPT)(self._read)
        self._vectors = self._embedded(semantic, embedding) if semantic else None

    def rarity(self, term: str) -> float:
        """The inverse document frequency, among all passages, of one of a query's `terms`."""
        return self._retriever.rarity(term)

    def search(
        self,
        words: str,
        *,
        limit: int | None = DEFAULT_LIMIT,
        sources: Collection[str] | None = None,
        per_source: int | None = None,
    ) -> SearchResult:
        """The best passages, of these `sources` only and at most `per_source` of each. No word is required."""
        asked = terms(check_query(words))
        wanted = None if sources is None else set(sources)
        among = self._searchable if wanted is None else self._searchable & wanted
        reasons = {source: why for source, why in self._reasons.items() if wanted is None or source in wanted}
        scorer = Scorer(self._retriever, asked)
        nearness = self._vectors.nearness(words) if self._vectors else None
        hits = self._hits(scorer, nearness, among, None if limit is None else limit + 1, per_source)
        return SearchResult(
            hits[:limit],
            limit is not None and len(hits) > limit,
            len(among),
            self._gaps.unsearched(reasons, among),
            self.warnings + ([] if asked or hits else [_ONLY_COMMON_WORDS]),
            _unknown_words(words, scorer.rarities),
            self._filtered_out,
            [source for source in self._from_ocr if source in among],
        )

    def _chosen(self, entries: list[Entry], selection: "Selection | None") -> set[str]:
        if not selection:
            return {entry.id for entry in entries}
        from litgit.corpus.selection import describe_unjudged
        from litgit.corpus.sources import read_source, selected

        kept, unjudged = selected((read_source(self._tree, entry) for entry in entries if not entry.fault), selection)
        self.warnings += describe_unjudged(unjudged)
        return {source.id for source in kept}

    def _embedded(self, embedder: "Embedder", progress: Progress | None) -> "PassageVectors":
        from litgit.search.ranked.vectors import PassageVectors

        return PassageVectors(self._tree, embedder, self._texts, self._searchable, progress)

    def _read(self, source: str) -> PassageText:
        # The index only says where to look. What is judged and shown comes from the text itself.
        try:
            return read_text(self._tree, self._texts[source].path)
        except UnreadableTextError as error:
            self.warnings.append(f"{source} changed during the search, and {error}")
            return PassageText("")

    def _hits(
        self, scorer: Scorer, nearness: "Nearness | None", among: set[str], most: int | None, per_source: int | None
    ) -> list[RankedHit]:
        to_read = None if most is None else max(_READ, most * 3 // 2)
        near = nearness.nearest(among, to_read, per_source, LEAST_NEARNESS) if nearness else []
        candidates, whole = shortlist(self._retriever, scorer.rarities, among, near, to_read, per_source)
        judge = Judge(scorer, nearness, candidates, whole, lambda s: (self._text(s), self._texts[s].title))
        chosen = best_first(judge.scores(), self._text, judge.score_of_rest, per_source)
        return [self._hit(candidate, score, scorer) for candidate, score in islice(chosen, most)]

    def _hit(self, candidate: Candidate, score: float, scorer: Scorer) -> RankedHit:
        source, lines = candidate
        text, title = self._text(source), self._texts[source].title
        by_line = scorer.of_passage(text, lines, title).by_line
        best_lines = tuple((number, text.line(number)) for number in sorted(by_line, key=lambda n: -by_line[n]))
        (page, label), end_page = text.first_page(lines.start), text.last_page(lines.end)
        section, hidden = text.section(lines), text.has_hidden_text(lines)
        flagged = text.injection(lines) or warning_in(title) or warning_in(section or "")
        place = (source, lines.start, lines.end, page, label, end_page, section)
        retracted = self._retracted.get(source)
        return RankedHit(*place, text.flat(lines), score, title or None, hidden, best_lines, flagged, retracted)


def _unknown_words(words: str, known: Mapping[str, float]) -> list[str]:
    written = dict.fromkeys(word.strip("\"'“”‘’«»()[]{}.,;:!?*") for word in words.split())
    return [word for word in written if _is_unknown(terms(word), known)]


def _is_unknown(found: list[str], known: Mapping[str, float]) -> bool:
    """A compound is known as a whole or by all its parts. A run of Chinese may be a sentence, so any part will do."""
    if len(found) < 2 or any(is_unspaced(term[0]) for term in found):
        return bool(found) and not any(term in known for term in found)
    *parts, whole = found
    return whole not in known and not all(part in known for part in parts)
