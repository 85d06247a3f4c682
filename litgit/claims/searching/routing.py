"""Which sources to read for a claim: by what people wrote about them first, then by their best passage."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from litgit.claims.searching.decomposing import Yardstick
from litgit.claims.searching.scanning import Scan
from litgit.corpus.record import Record
from litgit.knowledge.guides import Guide
from litgit.knowledge.topic_terms import TopicTerms
from litgit.search.ranked.terms import terms

Way = Literal["route", "card", "passage", "cold"]

FEWEST_SOURCES, MOST_SOURCES = 4, 8
_FEWEST_COLD, _MOST_COLD = 2, 3
# The share of the claim that sends a reader there. A draft is only an abstract, in which nobody has weighed the words.
_BY_HAND, _BY_DRAFT, _BY_PASSAGE = 0.35, 0.5, 0.35
_WORDS_AT_A_TIME = 150
# What a point of topic terms is worth, where 1 is a description in the very same words.
_PER_TOPIC_POINT = 0.05


class Choice(NamedTuple):
    id: str
    way: Way
    why: str


@dataclass(frozen=True)
class Routing:
    chosen: list[Choice]
    passed_over: list[str]  # reached by a query too, the best first
    unreadable: list[str]  # works with no text that seem near, the nearest first


class Router:
    def __init__(
        self,
        records: Mapping[str, Record],
        guides: Mapping[str, list[Guide]],
        yardstick: Yardstick,
        topic: TopicTerms,
        rarity: Callable[[str], float],
    ) -> None:
        self._records, self._guides, self._yardstick = records, guides, yardstick
        self._topic, self._rarity = topic, rarity

    def route(self, scan: Scan, searched: Collection[str], done: Collection[str], most: int) -> Routing:
        """`done` are the sources on which a reader has reported."""
        guided = {source: best for source in self._guides if (best := self._best_guide(source))}
        reached = {s for s in searched if s in guided or s in scan.with_phrase or scan.best_share(s) >= _BY_PASSAGE}

        def order(source: str) -> tuple[bool, bool, float, int, float, str]:
            share, guide = guided.get(source, (0.0, None))
            longest = max((len(phrase) for phrase, holders in scan.holders.items() if source in holders), default=0)
            title = self._yardstick.share(self._records[source].text("title") or "")
            evidence = round(share + scan.best_share(source), 6)
            return guide is None, guide is None or guide.is_draft, -evidence, -longest, -title, source

        ranked = sorted(reached, key=order)
        waiting = [source for source in ranked if source not in done]
        shares = {
            source: max(guided.get(source, (0.0,))[0], scan.best_share(source)) for source in ranked[:MOST_SOURCES]
        }
        nearness = self._nearness(shares, [source for source in self._records if source not in reached])
        unreached = [source for source in nearness if source in searched and source not in done]
        cold = [source for source in unreached if nearness[source] > 0][:_MOST_COLD]
        cold = cold[:_FEWEST_COLD] if len(waiting) + len(cold) > most else cold
        cold = cold if len(cold) >= _FEWEST_COLD else unreached[:_FEWEST_COLD]
        routed = waiting[: most - len(cold)]
        faint = sorted((s for s in unreached if s not in cold), key=lambda source: -scan.best_share(source))
        chosen = [_routed(source, guided.get(source), scan) for source in routed]
        chosen += [_routed(source, None, scan) for source in faint[: max(0, FEWEST_SOURCES - len(routed) - len(cold))]]
        chosen += [Choice(source, "cold", _why_cold(nearness[source])) for source in cold]
        return Routing(chosen, waiting[len(routed) :], self._unreadable(searched, guided))

    def _best_guide(self, source: str) -> tuple[float, Guide] | None:
        """A long card gains nothing by its length: it is measured a stretch at a time."""
        found = []
        for guide in self._guides[source]:
            words = guide.text.split()
            starts = range(0, max(1, len(words) - _WORDS_AT_A_TIME // 2), _WORDS_AT_A_TIME // 2)
            share = max(self._yardstick.share(" ".join(words[at : at + _WORDS_AT_A_TIME])) for at in starts)
            found += [(share, guide)] if share >= (_BY_DRAFT if guide.is_draft else _BY_HAND) else []
        return max(found, key=lambda pair: (not pair[1].is_draft, pair[0]), default=None)

    def _nearness(self, best: Mapping[str, float], others: list[str]) -> dict[str, float]:
        """How much each is described like the best sources, and in the topic's terms. The nearest come first."""
        centre: defaultdict[str, float] = defaultdict(float)
        for source, share in best.items():
            for word in terms(self._description(source)):
                centre[word] += share**4  # one that barely matched says little about the topic
        weights = {word: count * self._rarity(word) for word, count in centre.items()}
        length = math.hypot(*weights.values()) or 1

        def nearness(source: str) -> float:
            description = self._description(source)
            own = {word: self._rarity(word) for word in sorted(set(terms(description)))}
            shared = sum(weight * weights.get(word, 0) for word, weight in own.items())
            cosine = shared / length / (math.hypot(*own.values()) or 1)
            return cosine + self._yardstick.share(description) + _PER_TOPIC_POINT * self._topic.score(description)

        return dict(sorted(((source, nearness(source)) for source in others), key=lambda pair: (-pair[1], pair[0])))

    def _unreadable(self, searched: Collection[str], guided: Collection[str]) -> list[str]:
        shares = {s: self._yardstick.share(self._description(s)) for s in self._records if s not in searched}
        near = (source for source, share in shares.items() if source in guided or share >= _BY_PASSAGE)
        return sorted(near, key=lambda source: (source not in guided, -shares[source], source))

    def _description(self, source: str) -> str:
        record = self._records[source]
        own = [record.text("title"), record.text("abstract") or record.text("summary"), *record.texts("keywords")]
        routes = [guide.text for guide in self._guides.get(source, ()) if guide.kind == "route" and not guide.is_draft]
        return "\n".join(filter(None, own + routes))


def _routed(source: str, guided: tuple[float, Guide] | None, scan: Scan) -> Choice:
    if guided:
        share, guide = guided
        name = "card" if guide.kind == "card" else "drafted routing note" if guide.is_draft else "routing note"
        return Choice(source, guide.kind, f"its {name} has {share:.0%} of the claim's wording")
    if share := scan.best_share(source):
        return Choice(source, "passage", f"its best passage has {share:.0%} of the claim's wording")
    if source in scan.with_phrase:
        return Choice(source, "passage", "it has one of the phrases")
    return Choice(source, "passage", "no query reached it, and it only makes up the number")


def _why_cold(nearness: float) -> str:
    near = "of those, it is among the nearest in topic" if nearness > 0 else "nothing shows it to be near in topic"
    return f"a cold read: no query reached it, and {near}"
