"""The counts behind the first page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from litgit.knowledge.traditions import UNCLASSIFIED
from litgit.report.sources import STATES, Work

_MOST_PERIODS = 32
_SPANS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_COLUMNS = 6
EARLIEST = -9999


@dataclass
class Group:
    label: str
    works: list[Work] = field(default_factory=list)
    first: int = 0  # of a period, its years
    last: int = 0

    @property
    def total(self) -> int:
        return len(self.works)

    @property
    def with_text(self) -> int:
        return sum(bool(work.text.path) for work in self.works)

    @property
    def by_tradition(self) -> Counter[str]:
        return Counter(work.tradition.name for work in self.works)


class Overview:
    def __init__(self, works: Sequence[Work]) -> None:
        self.all = Group("", list(works))
        counts = Counter(work.state for work in works)
        self.states = {state: counts[state] for state in STATES if counts[state]}
        self.periods = _periods(works)
        self.undated = sum(work.year is None for work in works)
        self.traditions = _traditions(works)
        self.is_classified = any(group.label != UNCLASSIFIED for group in self.traditions)
        self.columns = [group.label for group in self.traditions[:_MOST_COLUMNS]] if self.is_classified else []
        self.guessed_traditions = sum(work.tradition.by == "vocabulary" for work in works)
        self.retracted = sum(bool(work.entry.retracted) for work in works)
        self.guessed = sum(bool(work.guessed) for work in works)
        self.local = sum(work.entry.fulltext == "local" for work in works)


def _periods(works: Sequence[Work]) -> list[Group]:
    years = sorted(work.year for work in works if work.year is not None)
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
    for work in works:
        if work.year is not None:
            (earlier if work.year < start else periods[(work.year - start) // span]).works.append(work)
    return [earlier, *periods] if earlier.works else periods


def _traditions(works: Iterable[Work]) -> list[Group]:
    members = defaultdict(list)
    for work in works:
        members[work.tradition.name].append(work)
    groups = (Group(name, found) for name, found in members.items())
    return sorted(groups, key=lambda group: (group.label == UNCLASSIFIED, -group.total, group.label))
