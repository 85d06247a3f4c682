"""Finding phrases in a corpus, and saying what was not searched."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from litgit.corpus.catalog import Entry, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.search.locating import Hit, Passage, SearchedText
from litgit.search.mirror import Mirror
from litgit.text.folding import fold

DEFAULT_LIMIT = 50
# A short phrase can lie inside a million longer words. After this many, stop looking for better hits.
_MOST_MATCHES_WEIGHED = 20_000


class EmptyPhraseError(LitgitError):
    """Nothing of a phrase is left once it is folded."""


@dataclass(frozen=True)
class Unsearched:
    id: str
    reason: str
    partly: bool = False  # it was searched, but some of its pages have no text


@dataclass(frozen=True)
class FindResult:
    hits: list[Hit]
    truncated: bool
    counts: dict[str, int]  # matches in each source that has any, most first; never cut
    searched: int
    unsearched: list[Unsearched]
    filtered_out: int
    warnings: list[str]
    from_ocr: list[str]  # searched, but a misread letter may have hidden a match
    without_notes: int | None = None  # in a search of the notes, how many sources have none


class Scope(NamedTuple):
    """What a search covers, whatever the phrase."""

    searched: int
    unsearched: list[Unsearched]
    from_ocr: list[str]
    without_notes: int | None = None


class Search(ABC):
    """One file of each source, as it is now, ready for any number of searches.

    `only` keeps the sources whose id, key or an author holds one of its strings.
    """

    def __init__(self, corpus: Corpus, only: Sequence[str] = ()) -> None:
        self._tree = WorkTree(corpus)
        entries = living(load_catalog(self._tree, corpus.settings.limits.nesting))
        wanted = [[fold(word) for word in text.split()] for text in only if _folded(text)]
        chosen = [entry for entry in entries if not wanted or _matches(entry, wanted)]
        self.warnings = [f"{entry.id}: {entry.fault}" for entry in entries if entry.fault]
        self._scope = self._prepare(entries, chosen)
        self._filtered_out = len(entries) - len(chosen)

    @abstractmethod
    def _prepare(self, entries: list[Entry], chosen: list[Entry]) -> Scope: ...

    @abstractmethod
    def _count(self, phrase: bytes) -> dict[str, int]:
        """How often the folded phrase occurs in each chosen source that has it."""

    @abstractmethod
    def _text(self, source: str) -> SearchedText: ...

    def find(self, phrases: Sequence[str], *, limit: int | None = DEFAULT_LIMIT, context: int = 0) -> FindResult:
        """Hits of any of the phrases: whole words first, then in order of id and line."""
        folded = list(dict.fromkeys(map(_folded, phrases)))
        counts: Counter[str] = Counter()
        for phrase in folded:
            counts.update(self._count(phrase))
        hits, truncated = self._best_hits(sorted(counts), folded, limit, context)
        ranked = dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
        searched, unsearched, from_ocr, without_notes = self._scope
        return FindResult(
            hits, truncated, ranked, searched, unsearched, self._filtered_out, self.warnings, from_ocr, without_notes
        )

    def _best_hits(
        self, sources: list[str], phrases: list[bytes], limit: int | None, context: int
    ) -> tuple[list[Hit], bool]:
        whole: list[Hit] = []
        partial: list[Hit] = []
        seen = weighed = 0
        for text, passages in self._passages(
            sources, phrases, None if limit is None else _MOST_MATCHES_WEIGHED + limit
        ):
            for hits, wanted in ((whole, True), (partial, False)):
                room = None if limit is None else limit - len(hits)
                hits += text.hits([p for p in passages if p.whole_words == wanted][:room], context)
            seen += len(passages)
            weighed += sum(len(passage.matches) for passage in passages)
            if limit is not None and seen > limit and (len(whole) == limit or weighed >= _MOST_MATCHES_WEIGHED):
                break
        return (whole + partial)[:limit], limit is not None and (seen > limit or weighed > _MOST_MATCHES_WEIGHED)

    def _passages(
        self, sources: list[str], phrases: list[bytes], most: int | None
    ) -> Iterator[tuple[SearchedText, list[Passage]]]:
        for text in map(self._text, sources):
            yield text, text.passages(phrases, most)


class Finder(Search):
    """Searches the works' own texts."""

    def _prepare(self, entries: list[Entry], chosen: list[Entry]) -> Scope:
        states = {entry.id: text_state(self._tree, entry) for entry in entries}
        self._mirror = Mirror(self._tree, {source: state for source, state in states.items() if state.path})
        self._paths: dict[str, str] = {}
        unsearched = []
        for entry in chosen:
            state, failure = states[entry.id], self._mirror.unreadable.get(entry.id)
            if state.path and not failure:
                self._paths[entry.id] = state.path
            if reason := failure or state.reason:
                unsearched.append(Unsearched(entry.id, reason, partly=entry.id in self._paths))
        from_ocr = [e.id for e in chosen if e.id in self._paths and (e.quality or "").startswith("ocr-")]
        return Scope(len(self._paths), unsearched, from_ocr)

    def _count(self, phrase: bytes) -> dict[str, int]:
        return {source: count for source, count in self._mirror.count(phrase).items() if source in self._paths}

    def _text(self, source: str) -> SearchedText:
        # The mirror only says where to look. What is shown comes from the text itself.
        return SearchedText(source, decode_text(self._tree.read(self._paths[source])))


def _folded(phrase: str) -> bytes:
    folded = fold(phrase).encode()
    if not folded:
        raise EmptyPhraseError(f"{phrase!r} has no letter or digit, and only those are searched")
    return folded


def _matches(entry: Entry, wanted: list[list[str]]) -> bool:
    # Word by word, since people write `Ada Lovelace` and records say `Lovelace, Ada A.`
    names = [fold(name) for name in (entry.id, entry.bib_key or "", *(entry.aliases or ()), *(entry.authors or ()))]
    return any(all(word in name for word in words) for words in wanted for name in names)
