"""`litgit wanted`: the stubs, those that the corpus leans on most first."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote_plus

from litgit.bibliography.entry import UNTITLED
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.corpus.retractions import retraction_of
from litgit.corpus.sources import Source
from litgit.expand.matching.held import Held
from litgit.expand.wanted.links import registry_links
from litgit.expand.wanted.neighbours import find_neighbours
from litgit.expand.wanted.stubs import read_stubs
from litgit.importing.batches import Progress

# A person's browser may get what a program was refused, and a person can tell what litgit could not.
_WORTH_A_VISIT = ("blocked", "not-a-pdf", "no-link", "unverified", "too-large", "unreachable")


@dataclass(frozen=True)
class Wanted:
    id: str
    degree: int
    title: str | None
    authors: list[str]
    year: int | None
    venue: str | None
    doi: str | None
    is_guessed: bool  # its title is
    neighbours: list[str]  # the sources that cite it, or that it cites
    links: list[str]
    tried: list[dict[str, Any]]  # empty if no copy has been looked for
    remarks: list[str]


@dataclass(frozen=True)
class WantedReport:
    stubs: list[Wanted]
    warnings: list[str] = field(default_factory=list)


def list_wanted(corpus: Corpus, *, progress: Progress | None = None) -> WantedReport:
    """Highest degree first. Nothing is sent."""
    held = Held(corpus)
    stubs, unreadable = read_stubs(corpus, held.catalog)
    neighbours = find_neighbours(corpus, held, stubs, progress)
    wanted = [describe_wanted(stub, sorted(neighbours.of[stub.id])) for stub in stubs]
    warnings = [f"{one.id} may be a stub, but {one.reason}. See `litgit check`." for one in unreadable]
    return WantedReport(sorted(wanted, key=lambda one: (-one.degree, one.id)), warnings + neighbours.warnings)


def venue_of(record: Record) -> str | None:
    return record.text("journal") or record.text("booktitle") or record.text("publisher")


def describe_wanted(stub: Source, neighbours: list[str]) -> Wanted:
    record = stub.record
    fetched = record.fields.get("fetched")
    tried = _objects(fetched.get("tried") if isinstance(fetched, dict) else None)
    is_guessed = record.origin("title") in WEAK_ORIGINS
    remarks = [f"It was {retraction}."] if (retraction := retraction_of(record)) else []
    remarks += ["Its title is a guess."] * (is_guessed and record.text("title") != UNTITLED)
    if record.text("original", "sha256"):
        remarks.append(f"Its file gave no text: {record.text('quality', 'note') or 'see `litgit show`'}")
    return Wanted(
        stub.id,
        len(neighbours),
        record.text("title"),
        record.texts("authors"),
        record.number("year"),
        venue_of(record),
        record.text("doi"),
        is_guessed,
        neighbours,
        _links(stub, tried),
        tried,
        remarks,
    )


def _links(stub: Source, tried: list[dict[str, Any]]) -> list[str]:
    record, title = stub.record, stub.record.text("title")
    links = [
        *registry_links(record).values(),
        record.text("url"),
        *(one.get("url") for one in tried if one.get("result") in _WORTH_A_VISIT),
        *(() if tried else record.texts("fetched", "links")),
    ]
    found = [link for link in links if isinstance(link, str) and link.lower().startswith(("http://", "https://"))]
    search = [f"https://scholar.google.com/scholar?q={quote_plus(title, errors='replace')}"] if title else []
    return list(dict.fromkeys(found)) or search


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
