"""What a ranking is asked for, and what it comes to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from litgit.corpus.writes.outcome import Outcome
from litgit.expand.harvest.lists import ListRecord
from litgit.expand.queue.items import QueueItem
from litgit.expand.queue.own_paper import Paths
from litgit.expand.queue.scoring import Method, Tier
from litgit.expand.queue.sifting import LeftOut


@dataclass(frozen=True)
class RankOptions:
    method: Method = "degree"
    limit: int = 120  # or 0, for all
    min_score: int = 4
    paper_bib: Paths = ()
    cited_from: Paths = ()


@dataclass(frozen=True)
class Unlifted:
    """A work that a finding lists as missing, and that is not in the queue."""

    finding: str
    title: str
    why: LeftOut | Literal["no-candidate"]


@dataclass
class RankReport:
    options: RankOptions
    candidates: int = 0
    entries: list[QueueItem] = field(default_factory=list)
    left_out: Counter[LeftOut] = field(default_factory=Counter)
    below_score: int = 0
    only_cocited: int = 0
    cut: Counter[Tier] = field(default_factory=Counter)  # good enough, but past the limit
    cut_in_a_tie: int = 0  # of those, how many have the score and degree of the last row within it
    rejected: list[str] = field(default_factory=list)  # the refs that were marked `[r]`
    unlifted: list[Unlifted] = field(default_factory=list)
    shortfalls: list[ListRecord] = field(default_factory=list)  # the lists that the harvest did not get whole
    has_terms: bool = False
    gaps: list[str] = field(default_factory=list)  # what else the queue could not take into account
    warnings: list[str] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)
