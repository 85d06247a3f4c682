"""What a service says of a work, in litgit's own terms. Whatever it does not say is None, or empty."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

TextVersion = Literal["published", "accepted", "preprint", "unknown"]
UpdateKind = Literal[
    "retraction",
    "partial-retraction",
    "withdrawal",
    "removal",
    "reinstatement",
    "concern",
    "correction",
    "new-version",
    "published",
]


@dataclass(frozen=True)
class OpenCopy:
    """An address at which the text may be had. It is a stranger's word, so only `Web` may follow it."""

    url: str
    kind: Literal["pdf", "page"]
    version: TextVersion = "unknown"
    md5: str | None = None


@dataclass(frozen=True)
class Update:
    kind: UpdateKind
    doi: str | None = None  # of the notice, or of the published version
    date: str | None = None  # as 2010-02-06, or as much of that as is known


@dataclass(frozen=True, kw_only=True)
class Work:
    """Text is plain, clean and on one line. Identifiers are bare and valid, as in a record."""

    service: str  # the name of the one that said it, such as semantic-scholar
    title: str | None = None
    authors: tuple[str, ...] = ()  # as in a record
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    pmid: str | None = None
    pmcid: str | None = None  # with its PMC
    openalex: str | None = None  # as W123
    semantic_scholar: str | None = None
    venue: str | None = None
    doc_type: str | None = None  # as in a record
    is_preprint: bool = False
    abstract: str | None = None
    cited_by: int | None = None
    reference_count: int | None = None
    references: tuple[str, ...] = ()  # OpenAlex's ids of what it cites
    copies: tuple[OpenCopy, ...] = ()  # the likeliest first
    is_retracted: bool | None = None
    updates: tuple[Update, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)  # a record's further fields: journal, volume, pages...


@dataclass(frozen=True)
class Link:
    """One citation, seen from one end. `work` is the other end."""

    work: Work
    contexts: tuple[str, ...] = ()  # the citing sentences
    intents: tuple[str, ...] = ()
    influential: bool | None = None
    printed: str | None = None  # the reference as printed, where the service has not taken it apart


@dataclass(frozen=True)
class LinkList:
    """A work's references or its citers."""

    links: tuple[Link, ...]
    state: Literal["complete", "truncated", "withheld"] = "complete"
    total: int | None = None  # how many the service says that there are
