"""`index/candidates.jsonl`: the works next to the corpus in the citation graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass
class Edge:
    seed: str  # a source's id
    dir: Literal["back", "fwd"]  # back: the seed cites the candidate
    contexts: list[str] = field(default_factory=list)  # the citing sentences
    intents: list[str] = field(default_factory=list)
    influential: bool | None = None
    via: list[str] = field(default_factory=list)  # the services that know of it, and `text` for a reference list
    line: int | None = None  # of the reference, in the seed's text
    other: Mapping[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class Candidate:
    id: str  # its first ten characters are the reference in the queue, and stay the same from harvest to harvest
    doi: str | None = None
    arxiv: str | None = None
    pmid: str | None = None
    pmcid: str | None = None
    openalex: str | None = None
    title: str | None = None
    year: int | None = None
    authors: list[str] = field(default_factory=list)
    venue: str | None = None
    type: str | None = None
    cited_by: int | None = None
    oa_pdf: str | None = None
    abstract: str | None = None
    retracted: bool = False
    printed: str | None = None  # the reference as printed, if that is all that is known; the fields are then guesses
    edges: list[Edge] = field(default_factory=list)
    # For each number of seeds, how many works that cite so many of them also cite this one.
    cocited: dict[int, int] = field(default_factory=dict)
    other: Mapping[str, Any] = field(default_factory=dict)  # keys that litgit does not know

    @property
    def ref(self) -> str:
        return self.id[:10]

    @property
    def seeds_back(self) -> list[str]:
        return sorted({edge.seed for edge in self.edges if edge.dir == "back"})

    @property
    def seeds_fwd(self) -> list[str]:
        return sorted({edge.seed for edge in self.edges if edge.dir == "fwd"})

    @property
    def degree(self) -> int:
        return len({edge.seed for edge in self.edges})
