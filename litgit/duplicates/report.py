"""What a search for duplicates finds."""

from dataclasses import dataclass, field
from typing import Literal

from litgit.corpus.sources import Unreadable

Certainty = Literal["certain", "possible"]


@dataclass(frozen=True)
class DuplicateGroup:
    ids: list[str]  # the best one to keep first
    certainty: Certainty
    why: str  # what agrees and what differs


@dataclass(frozen=True)
class DuplicatesReport:
    groups: list[DuplicateGroup]  # the certain ones first. A source is in at most one of those
    compared: int  # how many records
    cut: list[str] = field(default_factory=list)  # where too many records were alike to compare each with each
    unchecked: list[Unreadable] = field(default_factory=list)
    citations: dict[str, str] = field(default_factory=dict)  # a line about each source in a group, by id
