"""What an import returns."""

from dataclasses import dataclass, field

from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.plan import Plan
from litgit.importing.decision import ImportItem
from litgit.services.failures import UnavailableError


@dataclass(frozen=True)
class NotCarried:
    """What stays behind in an older tool's folder."""

    path: str  # of the file, within the old folder
    what: str  # which part of it: "the file", "entry 3", "the field zotero_path of holm_1998"
    reason: str


@dataclass(frozen=True)
class BibliographyReport:
    input: str
    format: str
    entries: int
    selected: int  # each of these has an item


@dataclass(frozen=True)
class ImportReport:
    items: list[ImportItem]
    plan: Plan
    outcome: Outcome = field(default_factory=Outcome)
    bibliographies: list[BibliographyReport] = field(default_factory=list)
    hashes: set[str] = field(default_factory=set)  # of the documents
    pending: list[str] = field(default_factory=list)  # the inputs about which a service could not be asked
    unavailable: list[UnavailableError] = field(default_factory=list)
    not_carried: list[NotCarried] = field(default_factory=list)  # of an older tool's folder
    may_hold_local: bool = True  # false if no source whose original was met has a local text
