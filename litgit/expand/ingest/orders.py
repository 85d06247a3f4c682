"""One work to be ingested: completing its record and fetching its text, all before the write lock is taken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from litgit.expand.ingest.completing import GUESS, Completer, Known
from litgit.fetching.copies import Copied, fetch_copy
from litgit.fetching.description import Description
from litgit.fetching.fields import fields_of
from litgit.importing.online.batch import Fetched
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services

_GUESSED = "its fields are guessed from a printed reference"


@dataclass(frozen=True)
class Order:
    ref: str  # the row's, or a stub's id
    known: Known
    wants_text: bool
    source_id: str | None = None  # the stub that it is already
    links: Sequence[str] = ()
    kept: Mapping[str, Any] = field(default_factory=dict)  # for the record's `fetched`


@dataclass(frozen=True)
class Delivery:
    order: Order
    work: Fetched | None = None  # None if it is pending
    copied: Copied = field(default_factory=Copied)
    unavailable: UnavailableError | None = None


def deliver(services: Services, completer: Completer, order: Order, folder: Path) -> Delivery:
    try:
        found = completer.complete(order.known)
    except UnavailableError as error:
        # Offline is the user's choice, and a stub needs no more than the queue knows.
        if order.wants_text or error.cause != "offline":
            return Delivery(order, unavailable=error)
        found = None
    work, description, copied = found or order.known.work, order.known.description, Copied()
    if order.wants_text:
        if found:
            named = Description(found.title, found.authors, found.year, found.doi, found.arxiv, found.pmid)
            description = named if found.title else replace(named, title=description.title)
        # What the queue says in a service's name has none of that service's links.
        told = found or replace(work, service="")
        copied = fetch_copy(services, description, told, folder, links=order.links)
        if copied.unavailable:
            return Delivery(order, unavailable=copied.unavailable)
    remarks = [_GUESSED if work.service == GUESS else None]
    remarks += [f"no copy could be had ({copied.why_none})"] if order.wants_text and not copied.file else []
    fetched = Fetched(
        order.ref,
        fields_of(work) if found or not order.source_id else {},
        work.service,
        order.source_id,
        copied.file,
        copied.version,
        {**(copied.fetched if order.wants_text else {}), **order.kept},
        remark="; ".join(filter(None, remarks)) or None,
    )
    return Delivery(order, fetched, copied)
