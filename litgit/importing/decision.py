"""What an import has decided about one file or entry, and the refusals that every kind of input can meet."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from litgit.corpus.originals import Original
from litgit.corpus.record import Record

Status = Literal["added", "updated", "unchanged", "failed", "skipped"]


@dataclass(frozen=True)
class Decision:
    status: Status
    id: str | None = None
    reason: str | None = None
    record: Record | None = None  # if it is to be written
    files: dict[str, bytes | Path] = field(default_factory=dict)
    original: Original | None = None
    conflicts: list[str] = field(default_factory=list)
    removed: frozenset[str] = frozenset()


@dataclass(frozen=True)
class ImportItem:
    """What the user is told of it."""

    input: str
    status: Status
    id: str | None = None
    reason: str | None = None
    title: str | None = None  # this and `has_text` are given for what was written
    has_text: bool | None = None
    key: str | None = None  # this and the rest, for an entry
    line: int | None = None
    zotero_key: str | None = None
    conflicts: list[str] = field(default_factory=list)


def unreadable_source(source_id: str, fault: str) -> Decision:
    return Decision("failed", source_id, f"is {source_id}, which was left alone because {fault}")


def invalid_source(source_id: str) -> Decision:
    return Decision("failed", source_id, f"is {source_id}, whose record is not valid; see `litgit check`")


def was_removed(source_id: str, reason: str) -> str:
    return f"was {source_id}, and was removed: {reason}. --restore brings it back"
