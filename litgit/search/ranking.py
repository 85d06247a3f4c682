"""Ranking the passages of a corpus for some words, and saying what was not searched."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from litgit.corpus.catalog import Entry, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.selection import Selection, describe_unjudged
from litgit.corpus.snapshot import WorkTree
from litgit.search.analysing import terms
from litgit.search.choosing import in_order
from litgit.search.finding import EmptyPhraseError, Unsearched
from litgit.search.indexing import Indexable, PassageIndex, Progress, UnreadableTextError, read_text
from litgit.search.passages import PassageText
from litgit.search.retrieving import Candidate, Retriever
from litgit.search.scoring import SOURCE_WEIGHT, Scorer
from litgit.text.folding import fold

if TYPE_CHECKING:
    from litgit.search.embedding import Embedder
    from litgit.search.vectors import Nearness, PassageVectors

DEFAULT_LIMIT = 10
# The index proposes so many passages, and so many of the best are then read and judged closely.
_PROPOSED, _READ = 200, 50
_TEXTS_KEPT = 256
# Against the best score by words, which counts as 1.
_MEANING_WEIGHT = 2.5
# Something is always nearest. Below this cosine it is unrelated, and no hit unless it has a word of the query.
_LEAST_NEARNESS = 0.25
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

    @property
    def location(self) -> str:
        return f"{self.id}:L{self.start}" + (f"-L{self.end}" if self.end != self.start else "")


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
        raise EmptyPhraseError(f"{words!r} has no letter or digit, and only those are searched")
    return words


class Ranker:
    """The texts as they are now, ready for any number of searches. With `semantic`, meaning counts beside words."""

    def __init__(
        self,
        corpus: Corpus,
        selection: Selection | None = None,
        semantic: "Embedder | None" = None,
        *,
        indexing: Progress | None = None,
        embedding: Progress | None = None,
    ) -> None:
        self._tree = WorkTree(corpus)
        entries = living(load_catalog(self._tree, corpus.settings.limits.nesting))
        states = [(entry, text_state(self._tree, entry)) for entry in entries]
        self._texts = {e.id: Indexable(state.path, state.stamp, e.title or "") for e, state in states if state.path}
        self.warnings = [f"{entry.id}: {entry.fault}" for entry in entries if entry.fault]
        chosen = self._chosen(entries, selection)
        self._filtered_out = len(entries) - len(chosen)
        index = PassageIndex(self._tree, self._texts, indexing)
        self._retriever = Retriever(index)
        failures = {source: known.failure for source, known in index.sources.items() if known.failure}
        self._searchable = (chosen & self._texts.keys()) - failures.keys()
        self._unsearched = [
            Unsearched(entry.id, reason, partly=entry.id in self._searchable)
            for entry, state in states
            if (reason := failures.get(entry.id) or state.reason) and entry.id in chosen
        ]
        self._from_ocr = [entry.id for entry in entries if (entry.quality or "").startswith("ocr-")]
        self._text = lru_cache(_TEXTS_KEPT)(self._read)
        self._vectors = self._embedded(semantic, embedding) if semantic else None

    def rarity(self, term: str) -> float:
        """The inverse document frequency, among all passages, of one of `analysing.terms`."""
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
        scorer = Scorer(self._retriever, asked)
        nearness = self._vectors.nearness(words) if self._vectors else None
        hits = self._hits(scorer, nearness, among, None if limit is None else limit + 1, per_source)
        return SearchResult(
            hits[:limit],
            limit is not None and len(hits) > limit,
            len(among),
            [item for item in self._unsearched if wanted is None or item.id in wanted],
            self.warnings + ([] if asked or hits else [_ONLY_COMMON_WORDS]),
            _unknown_words(words, scorer.rarities),
            self._filtered_out,
            [source for source in self._from_ocr if source in among],
        )

    def _chosen(self, entries: list[Entry], selection: Selection | None) -> set[str]:
        if not selection:
            return {entry.id for entry in entries}
        from litgit.corpus.sources import read_source, selected

        kept, unjudged = selected((read_source(self._tree, entry) for entry in entries if not entry.fault), selection)
        self.warnings += describe_unjudged(unjudged)
        return {source.id for source in kept}

    def _embedded(self, embedder: "Embedder", progress: Progress | None) -> "PassageVectors":
        from litgit.search.vectors import PassageVectors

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
        to_read = None if most is None else max(_READ, most * 2)
        proposed = self._proposed(scorer, among, to_read, per_source)
        near = nearness.nearest(among, to_read, per_source, _LEAST_NEARNESS) if nearness else []
        whole = self._retriever.source_scores(scorer.rarities, {source for source, _ in (*proposed, *near)})
        promising = sorted(proposed, key=lambda c: (-round(proposed[c] + SOURCE_WEIGHT * whole[c.source], 3), c))

        @cache
        def by_words(candidate: Candidate) -> float:
            source, lines = candidate
            text, title = self._text(source), self._texts[source].title
            own = scorer.of_passage(text, lines, title).score if lines.end <= len(text) else 0.0
            return own and own + SOURCE_WEIGHT * whole[source] + scorer.of_title(title)

        # In order of source, so that each text is read once.
        candidates = sorted({*_spread(promising, per_source)[:to_read], *near})
        best = max(map(by_words, candidates), default=0.0) or 1.0

        def score(candidate: Candidate) -> float:
            if not nearness or candidate.lines.end > len(self._text(candidate.source)):
                return by_words(candidate)
            cosine = nearness.of(candidate)
            is_hit = by_words(candidate) or cosine >= _LEAST_NEARNESS
            return by_words(candidate) / best + _MEANING_WEIGHT * max(cosine, 0.0) if is_hit else 0.0

        scores = {candidate: found for candidate in candidates if (found := score(candidate))}
        chosen = islice(in_order(scores, self._text, lambda rest: by_words(rest) and score(rest), per_source), most)
        return [self._hit(candidate, found, scorer) for candidate, found in chosen]

    def _proposed(
        self, scorer: Scorer, among: set[str], to_read: int | None, per_source: int | None
    ) -> dict[Candidate, float]:
        """Where a few long books fill the list beyond their share, the index is asked again without them."""
        proposed: dict[Candidate, float] = {}
        most = max(_PROPOSED, 2 * to_read) if to_read else 1 << 31
        while True:
            found = self._retriever.best_passages(scorer.rarities, among, most)
            proposed |= found
            if not per_source or not to_read or len(found) < most or len(_spread(proposed, per_source)) >= to_read:
                return proposed
            among = among - {source for source, count in Counter(c.source for c in found).items() if count > per_source}

    def _hit(self, candidate: Candidate, score: float, scorer: Scorer) -> RankedHit:
        source, lines = candidate
        text, title = self._text(source), self._texts[source].title
        by_line = scorer.of_passage(text, lines, title).by_line
        best_lines = tuple((number, text.line(number)) for number in sorted(by_line, key=lambda n: -by_line[n]))
        pages = (*text.first_page(lines.start), text.last_page(lines.end))
        section, hidden = text.section(lines), text.has_hidden_text(lines)
        return RankedHit(source, *lines, *pages, section, text.flat(lines), score, title or None, hidden, best_lines)


def _spread(candidates: Iterable[Candidate], per_source: int | None) -> list[Candidate]:
    """The first few of each source: more than its share, since reading them can change their order."""
    seen: Counter[str] = Counter()
    kept = []
    for candidate in candidates:
        seen[candidate.source] += 1
        if per_source is None or seen[candidate.source] <= per_source + 1:
            kept.append(candidate)
    return kept


def _unknown_words(words: str, known: Mapping[str, float]) -> list[str]:
    written = dict.fromkeys(word.strip("\"'“”‘’«»()[]{}.,;:!?*") for word in words.split())
    return [word for word in written if (found := terms(word)) and not any(term in known for term in found)]
