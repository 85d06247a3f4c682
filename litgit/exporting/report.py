"""What an export gives, and what it lacks."""

from dataclasses import dataclass, field
from typing import Literal

FileState = Literal["written", "unchanged", "stale", "absent", "kept"]


@dataclass(frozen=True)
class Differences:
    """The keys in which a stale file differs. All are empty if only its layout does."""

    missing: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ExportedEntry:
    key: str
    id: str
    instead_of: str | None = None  # the key that the format could not hold


@dataclass(frozen=True)
class ExportProblem:
    """Something that the export should hold, and does not."""

    code: Literal["unknown", "removed", "ambiguous", "unwritable", "unreadable", "unread"]
    message: str
    key: str | None = None
    path: str | None = None
    line: int | None = None


@dataclass
class ExportReport:
    format: str
    text: str = ""
    entries: list[ExportedEntry] = field(default_factory=list)
    problems: list[ExportProblem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    no_match: bool = False  # the words or filters left nothing, so no file was replaced
    state: FileState | None = None  # of the output file
    differences: Differences | None = None
    output: str | None = None  # for an older tool's file, where it is
