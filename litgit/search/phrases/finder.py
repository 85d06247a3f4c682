"""Finding phrases in a corpus, and saying what was not searched."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from litgit.aside import Aside
from litgit.corpus.catalog import Entry
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text, living_sources
from litgit.corpus.snapshot import WorkTree
from litgit.search.gaps import EmptyPhraseError, Gaps, Progress, Unsearched
from litgit.search.phrases.locating import Hit, SearchedText
from litgit.search.phrases.mirror import Mirror
from litgit.search.phrases.near_hits import NearCoverage, NearResult, NearSearch, NearState
from litgit.text.folding import fold

DEFAULT_LIMIT = 50
# A short phrase can lie inside a million longer words. After this many, stop looking for better hits.
_MOST_MATCHES_WEIGHED = 20_000
_MANY_SOURCES = 20


@dataclass(frozen=True)
class FindResult:
    hits: list[Hit]
    truncated: bool
    counts: dict[str, int]  # exact matches in each source that has any, most first; never cut
    searched: int
    unsearched: list[Unsearched]
    filtered_out: int
    warnings: list[str]
    from_ocr: list[str]  # searched, but a misread letter may have hidden a match
    without_notes: int | None = None  # in a search of the notes, how many sources have none
    without_guides: int | None = None  # in a search of the index, how many have neither routing note nor card
    near_counts: dict[str, int] = field(default_factory=dict)  # as complete as `near` says
    near: list[NearCoverage] = field(default_factory=list)  # one for each phrase
    retracted: dict[str, str] = field(default_factory=dict)  # of the sources that match, with how and when


class Coverage(NamedTuple):
    """What a search covers, whatever the phrase."""

    searched: int
    unsearched: list[Unsearched]
    from_ocr: list[str]
    without_notes: int | None = None
    without_guides: int | None = None


class _Found(NamedTuple):
    """In one source."""

    whole: list[Hit]
    partial: list[Hit]
    excerpts: int
    matches: int

    def plain(self) -> tuple[Any, ...]:
        return list(map(vars, self.whole)), list(map(vars, self.partial)), self.excerpts, self.matches

    @classmethod
    def of_plain(cls, plain: tuple[Any, ...]) -> "_Found":
        whole, partial, excerpts, matches = plain
        return cls([Hit(**hit) for hit in whole], [Hit(**hit) for hit in partial], excerpts, matches)


class Search(ABC):
    """One file of each source, as it is now, ready for any number of searches.

    `only` keeps the sources whose id, key or an author holds one of its strings. Sources whose id is not `among`
    those given are not searched, nor counted as filtered out.
    """

    def __init__(
        self,
        corpus: Corpus,
        only: Sequence[str] = (),
        among: Collection[str] | None = None,
        *,
        progress: Progress | None = None,
    ) -> None:
        self._tree, self._progress = WorkTree(corpus), progress
        entries, self._states = living_sources(self._tree, brief=not only)
        wanted = [[fold(word) for word in text.split()] for text in only if _folded(text)]
        offered = entries if among is None else [entry for entry in entries if entry.id in among]
        chosen = [entry for entry in offered if not wanted or _matches(entry, wanted)]
        self.warnings = [f"{entry.id}: {entry.fault}" for entry in entries if entry.fault]
        self._is_filtered = bool(wanted)
        self._retracted = {entry.id: entry.retracted for entry in entries if entry.retracted}
        self._coverage = self._prepare(entries, chosen)
        self._filtered_out = len(offered) - len(chosen)

    @abstractmethod
    def _prepare(self, entries: list[Entry], chosen: list[Entry]) -> Coverage: ...

    @abstractmethod
    def _count(self, phrase: bytes) -> dict[str, int]:
        """How often the folded phrase occurs in each chosen source that has it."""

    @abstractmethod
    def _text(self, source: str) -> SearchedText: ...

    @abstractmethod
    def _folded_texts(self) -> Mapping[str, memoryview]: ...

    def find(
        self,
        phrases: Sequence[str],
        *,
        limit: int | None = DEFAULT_LIMIT,
        context: int = 0,
        exact: bool = False,
        count_near: bool = False,
    ) -> FindResult:
        """Hits of any of the phrases: on whole words, inside words, then near ones by their edits; ties by id and line.

        Near matches are not sought if exact hits fill the limit, unless `count_near` asks for their counts.
        """
        typed: dict[bytes, str] = {}
        for phrase in phrases:
            typed.setdefault(_folded(phrase), phrase)
        counts: Counter[str] = Counter()
        for folded in typed:
            counts.update(self._count(folded))
        hits, truncated = self._best_hits(counts, list(typed), limit, context)
        room = None if limit is None else limit - len(hits)
        if exact or (room == 0 and not count_near):
            state: NearState = "off" if exact else "skipped"
            near = NearResult([], {}, [NearCoverage(phrase, state) for phrase in typed.values()])
        else:
            near = self._near.find(typed, room, context)
        retracted = {
            source: how for source, how in self._retracted.items() if source in counts or source in near.counts
        }
        hits = [_with_phrases(hit, typed) for hit in hits] + near.hits
        return FindResult(
            hits=[replace(hit, retracted=retracted[hit.id]) if hit.id in retracted else hit for hit in hits],
            retracted=retracted,
            truncated=truncated or sum(near.counts.values()) > len(near.hits),
            counts=_most_first(counts),
            filtered_out=self._filtered_out,
            warnings=self.warnings,
            near_counts=_most_first(near.counts),
            near=near.coverage,
            **self._coverage._asdict(),
        )

    @cached_property
    def _near(self) -> NearSearch:
        return NearSearch(self._folded_texts(), set(self._coverage.from_ocr), self._text)

    def _best_hits(
        self, counts: Mapping[str, int], phrases: list[bytes], limit: int | None, context: int
    ) -> tuple[list[Hit], bool]:
        whole: list[Hit] = []
        partial: list[Hit] = []
        seen = weighed = 0

        def found_in(source: str) -> _Found:
            rooms = (None if limit is None else limit - len(hits) for hits in (whole, partial))
            return self._found_in(source, phrases, limit, context, *rooms)

        with closing(self._each(found_in, sorted(counts), counts, limit)) as each:
            for found in each:
                whole += found.whole
                partial += found.partial
                seen, weighed = seen + found.excerpts, weighed + found.matches
                if limit is not None and seen > limit and (len(whole) >= limit or weighed >= _MOST_MATCHES_WEIGHED):
                    break
        return (whole + partial)[:limit], limit is not None and (seen > limit or weighed > _MOST_MATCHES_WEIGHED)

    def _found_in(
        self, source: str, phrases: list[bytes], limit: int | None, context: int, *rooms: int | None
    ) -> _Found:
        """`rooms` are for hits on whole words, and for the others."""
        text = self._text(source)
        excerpts = text.excerpts(phrases, None if limit is None else _MOST_MATCHES_WEIGHED + limit)
        whole, partial = (
            list(text.hits([one for one in excerpts if one.whole_words == wanted][: room and max(room, 0)], context))
            for wanted, room in zip((True, False), rooms, strict=True)
        )
        return _Found(whole, partial, len(excerpts), sum(len(excerpt.matches) for excerpt in excerpts))

    def _each(
        self, found_in: Callable[[str], _Found], sources: list[str], counts: Mapping[str, int], limit: int | None
    ) -> Generator[_Found, None, None]:
        """In order, and for as long as the caller goes on."""
        yield from map(found_in, sources)


class Finder(Search):
    """Searches the works' own texts."""

    def _prepare(self, entries: list[Entry], chosen: list[Entry]) -> Coverage:
        states = self._states
        self._mirror = Mirror(
            self._tree, {source: state for source, state in states.items() if state.path}, self._progress
        )
        self._paths: dict[str, str] = {}
        reasons = {}
        for entry in chosen:
            state, failure = states[entry.id], self._mirror.unreadable.get(entry.id)
            if state.path and not failure:
                self._paths[entry.id] = state.path
            if reason := failure or state.reason:
                reasons[entry.id] = reason
        from_ocr = [e.id for e in chosen if e.id in self._paths and (e.quality or "").startswith("ocr-")]
        return Coverage(len(self._paths), Gaps(entries).unsearched(reasons, self._paths), from_ocr)

    def _count(self, phrase: bytes) -> dict[str, int]:
        return {source: count for source, count in self._mirror.count(phrase).items() if source in self._paths}

    def _each(
        self, found_in: Callable[[str], _Found], sources: list[str], counts: Mapping[str, int], limit: int | None
    ) -> Generator[_Found, None, None]:
        """Another core reads the later half of those that it will take to pass the limit."""
        needed = (
            len(sources)
            if limit is None
            else bisect_right(list(accumulate(map(counts.__getitem__, sources))), limit) + 1
        )
        if min(needed, len(sources)) < _MANY_SOURCES:
            yield from map(found_in, sources)
            return
        half = min(needed, len(sources)) // 2
        with closing(Aside(lambda: [found_in(source).plain() for source in sources[half:needed]])) as later:
            yield from map(found_in, sources[:half])
            yield from map(_Found.of_plain, later.result())
        yield from map(found_in, sources[needed:])

    def _folded_texts(self) -> Mapping[str, memoryview]:
        return self._mirror.folded(self._paths)

    def _text(self, source: str) -> SearchedText:
        # The mirror only says where to look. What is shown comes from the text itself.
        return SearchedText(source, decode_text(self._tree.read(self._paths[source])))


def _most_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _with_phrases(hit: Hit, typed: Mapping[bytes, str]) -> Hit:
    marked = [fold(hit.text[start:end]).encode() for start, end in hit.spans]
    return replace(hit, phrases=tuple(typed[folded] for folded in typed if any(folded in text for text in marked)))


def _folded(phrase: str) -> bytes:
    folded = fold(phrase).encode()
    if not folded:
        raise EmptyPhraseError(phrase)
    return folded


def _matches(entry: Entry, wanted: list[list[str]]) -> bool:
    # Word by word, since people write `Ada Lovelace` and records say `Lovelace, Ada A.`
    names = [fold(name) for name in (entry.id, entry.bib_key or "", *(entry.aliases or ()), *(entry.authors or ()))]
    return any(all(word in name for word in words) for words in wanted for name in names)
