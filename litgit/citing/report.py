"""What checking a manuscript finds."""

from dataclasses import dataclass, field

from litgit.checks.problem import Problem


@dataclass(frozen=True)
class CitedQuote:
    """`id`, `location` and the pages say where it, or its nearest, stands in a cited source."""

    path: str
    line: int
    text: str
    status: str  # verified, near, missing or unchecked
    cited: list[str]  # the keys and mentions that it is attributed to
    reason: str | None = None
    id: str | None = None
    location: str | None = None
    page: int | None = None  # of the file
    page_label: str | None = None  # as printed, where that is known
    difference: str | None = None
    found_in: str | None = None  # a location in a source that is not cited for it
    page_check: str | None = None  # right, wrong or unchecked, if it is verified and a page is cited


@dataclass(frozen=True)
class EvidencePassage:
    location: str
    page: int | None
    page_label: str | None
    section: str | None
    text: str
    injection: str | None = None


@dataclass(frozen=True)
class Evidence:
    """The passages of one cited source that share most words with a sentence. They may well say the opposite."""

    path: str
    line: int
    sentence: str
    cited: str
    id: str
    passages: list[EvidencePassage]
    note: str | None = None  # why there are none, or what to keep in mind


@dataclass
class CiteReport:
    """Paths are the manuscript's as they were given, not relative to the corpus."""

    files: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    quotes: list[CitedQuote] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # on what could not be looked at
