"""The near hits of a search: from matches in the folded texts to marked hits, and how far the search went."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from litgit.search.phrases.aligning import Span
from litgit.search.phrases.differences import differences
from litgit.search.phrases.locating import Hit, SearchedText
from litgit.search.phrases.misreading import Sample, allowance
from litgit.search.phrases.sweeping import sweep
from litgit.text.folding import fold

# Below this many characters, a near match counts only if it is made of whole words, which only its text can tell.
_SHORT = 12
_MOST_TEXTS_OPENED = 300

NearState = Literal["done", "cut", "too-short", "skipped", "off"]


@dataclass(frozen=True)
class NearCoverage:
    """How far the near search for a phrase went. `skipped`: exact hits filled the limit; `cut`: too much work."""

    phrase: str
    state: NearState
    edits: int = 0  # every place within so many edits was weighed


class _Match(NamedTuple):
    edits: int
    source: str
    start: int
    end: int
    phrase: str


class NearResult(NamedTuple):
    hits: list[Hit]
    counts: dict[str, int]
    coverage: list[NearCoverage]


class NearSearch:
    """`scanned` names the texts known to come from OCR. They are few, so more can be spent on them."""

    def __init__(
        self, folded: Mapping[str, memoryview], scanned: Collection[str], text_of: Callable[[str], SearchedText]
    ) -> None:
        self._folded, self._text_of = folded, text_of
        self._sample = Sample(folded.values())
        groups = [{s: text for s, text in folded.items() if (s in scanned) == wanted} for wanted in (True, False)]
        self._groups = [group for group in groups if group] or [{}]

    def find(self, phrases: Mapping[bytes, str], limit: int | None, context: int) -> NearResult:
        """`phrases` gives each as it was typed, by its folded form. Fewest edits first, then by id and line."""
        searches = [self._search(folded.decode(), typed) for folded, typed in phrases.items()]
        matches = list(self._apart(sorted(match for found, _ in searches for match in found), phrases))
        counts = Counter(match.source for match in matches)
        return NearResult(self._hits(matches[:limit], context), counts, [coverage for _, coverage in searches])

    def _search(self, phrase: str, typed: str) -> tuple[list[_Match], NearCoverage]:
        usual = allowance(phrase).usual
        if not usual:
            return [], NearCoverage(typed, "too-short")
        sweeps = [sweep(group, phrase, self._sample) for group in self._groups]
        edits = min(swept.edits for swept in sweeps)
        matches = [_Match(m.edits, source, m.start, m.end, typed) for swept in sweeps for source, m in swept.matches]
        if len(phrase) < _SHORT:
            by_source = [list(group) for _, group in groupby(matches, key=lambda match: match.source)]
            matches = [match for group in by_source[:_MOST_TEXTS_OPENED] for match in self._whole_words(group)]
            edits *= len(by_source) <= _MOST_TEXTS_OPENED
        return matches, NearCoverage(typed, "done" if edits >= usual else "cut", edits)

    def _whole_words(self, matches: list[_Match]) -> list[_Match]:
        excerpts = self._text_of(matches[0].source).near_excerpts(list(map(self._place, matches)))
        return [match for match, excerpt in zip(matches, excerpts, strict=True) if excerpt.whole_words]

    def _place(self, match: _Match) -> tuple[Span, Span]:
        """A match stops short of a misread first or last letter, so where an end differs it may reach further."""
        phrase, read = fold(match.phrase), bytes(self._folded[match.source][match.start : match.end])
        starts, ends = read.startswith(phrase[:2].encode()), read.endswith(phrase[-2:].encode())
        return (match.start, match.end), (0 if starts else match.edits + 1, 0 if ends else match.edits + 1)

    def _apart(self, matches: list[_Match], phrases: Collection[bytes]) -> Iterator[_Match]:
        """Without those that overlap a better match of another phrase."""
        if len(phrases) == 1:
            yield from matches
            return
        taken: defaultdict[str, set[int]] = defaultdict(set)
        for match in matches:
            text, place = self._folded[match.source], range(match.start, match.end)
            if taken[match.source].isdisjoint(place) and not any(
                phrase in bytes(text[max(match.start - len(phrase) + 1, 0) : match.end + len(phrase) - 1])
                for phrase in phrases
            ):
                taken[match.source].update(place)
                yield match

    def _hits(self, matches: list[_Match], context: int) -> list[Hit]:
        hits: dict[_Match, Hit] = {}
        for source, group in groupby(sorted(matches, key=lambda m: (m.source, m.start)), key=lambda m: m.source):
            text, listed = self._text_of(source), list(group)
            excerpts = text.near_excerpts(list(map(self._place, listed)))
            for match, excerpt, hit in zip(listed, excerpts, text.hits(excerpts, context), strict=True):
                differs = differences(match.phrase, text.words_around(excerpt.matches[0]))
                hits[match] = replace(hit, edits=match.edits, phrases=(match.phrase,), differs_in=differs)
        return [hits[match] for match in matches]
