"""The counts behind the first page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from litgit.knowledge.traditions import UNCLASSIFIED
from litgit.report.sources import STATES, ShownSource

_MOST_PERIODS = 32
_SPANS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_COLUMNS = 6
EARLIEST = -9999


@dataclass
class Group:
    label: str
    sources: list[ShownSource] = field(default_factory=list)
    first: int = 0  # of a period, its years
    last: int = 0

    @property
    def total(self) -> int:
        return len(self.sources)

    @property
    def with_text(self) -> int:
        return sum(bool(source.text.path) for source in self.sources)

    @property
    def by_tradition(self) -> Counter[str]:
        return Counter(source.tradition.name for source in self.sources)


class Overview:
    def __init__(self, sources: Sequence[ShownSource]) -> None:
        self.all = Group("", list(sources))
        counts = Counter(source.state for source in sources)
        self.states = {state: counts[state] for state in STATES if counts[state]}
        self.periods = _periods(sources)
        self.undated = sum(source.year is None for source in sources)
        self.traditions = _traditions(sources)
        self.is_classified = any(group.label != UNCLASSIFIED for group in self.traditions)
        self.columns = [group.label for group in self.traditions[:_MOST_COLUMNS]] if self.is_classified else []
        self.guessed_traditions = sum(source.tradition.by == "vocabulary" for source in sources)
        self.retracted = sum(bool(source.entry.retracted) for source in sources)
        self.guessed = sum(bool(source.guessed) for source in sources)
        self.local = sum(source.entry.fulltext == "local" for source in sources)


def _periods(sources: Sequence[ShownSource]) -> list[Group]:
    years = sorted(source.year for source in sources if source.year is not None)
    if not years:
        return []
    # A few old works would otherwise squeeze all the others into one bar.
    bulk, whole = years[len(years) // 12], years[-1] - years[0]
    start = bulk if whole >= _MOST_PERIODS and 3 * (bulk - years[0]) > whole else years[0]
    span = next(span for span in _SPANS if years[-1] // span - start // span < _MOST_PERIODS)
    start -= start % span
    periods = [
        Group(str(first) if span == 1 else f"{first}–{first + span - 1}", [], first, first + span - 1)
        for first in range(start, years[-1] + 1, span)
    ]
    earlier = Group(f"Before {start}", [], EARLIEST, start - 1)
    for source in sources:
        if source.year is not None:
            (earlier if source.year < start else periods[(source.year - start) // span]).sources.append(source)
    return [earlier, *periods] if earlier.sources else periods


def _traditions(sources: Iterable[ShownSource]) -> list[Group]:
    members = defaultdict(list)
    for source in sources:
        members[source.tradition.name].append(source)
    groups = (Group(name, found) for name, found in members.items())
    return sorted(groups, key=lambda group: (group.label == UNCLASSIFIED, -group.total, group.label))
