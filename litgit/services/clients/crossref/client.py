"""Crossref: the publishers' own records, with their notices and reference lists."""

import contextlib
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from litgit.environment import from_environment
from litgit.services.clients.crossref.works import FIELDS, read_references, read_work
from litgit.services.clock import MONTH
from litgit.services.failures import BadReplyError, UnavailableError
from litgit.services.identifiers import arxiv_of_doi, doi_of, in_path
from litgit.services.network.batching import batches, by_request, fits_a_filter, words_that_fit
from litgit.services.network.channel import Channel, Params, Service
from litgit.services.network.connection import Connection
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import Json, at, count, list_at, object_in, prose, word
from litgit.services.work import LinkList, Work

Result = TypeVar("Result")

BATCH_SIZE = 50
_SEARCH_ROWS = 5
_UNITS = {"ms": 0.001, "s": 1.0, "m": 60.0}
_SLOWEST_PACE = 60.0


class Crossref:
    def __init__(self, connection: Connection) -> None:
        mailto, key = from_environment("CROSSREF_MAILTO"), from_environment("CROSSREF_API_KEY")
        service = Service(
            "crossref",
            "Crossref",
            "https://api.crossref.org",
            {"single": 1 / 10, "list": 1 / 3} if mailto or key else {"single": 1 / 5, "list": 1.0},
            headers={"Crossref-Plus-API-Token": f"Bearer {key}"} if key else {},
            private_params={"mailto": mailto} if mailto else {},
            secrets=(key,),
            stop=lambda reply: _refusal(reply, bool(key)),
            pace=_pace,
        )
        self._channel = Channel(service, connection)

    def work(self, doi: str, *, max_age: float = MONTH) -> Work | None:
        return self._record(doi, "", read_work, max_age)

    def works(self, dois: Iterable[str], *, max_age: float = MONTH) -> dict[str, Work]:
        """Under the DOIs asked for."""
        return by_request(dois, _registrable, lambda valid: self._many(valid, max_age))

    def search(self, text: str, *, max_age: float = MONTH) -> list[Work]:
        """The nearest records to a title, authors and year. There nearly always are some, right or wrong."""
        words = words_that_fit(prose(text).split())
        return self._list({"query.bibliographic": words, "rows": _SEARCH_ROWS}, _read_hits, max_age) if words else []

    def references(self, doi: str, *, max_age: float = MONTH) -> LinkList | None:
        """As the publisher deposited them. An entry with neither identifier, title nor printed form is left out."""
        return self._record(doi, "", read_references, max_age)

    def agency(self, doi: str, *, max_age: float = MONTH) -> str | None:
        """Who registered the DOI, as `crossref` or `datacite`. None if nobody did."""
        return "datacite" if arxiv_of_doi(doi_of(doi)) else self._record(doi, "/agency", _read_agency, max_age)

    def _record(self, written: str, route: str, read: Callable[[Json], Result], max_age: float) -> Result | None:
        def read_reply(reply: Reply) -> Result | None:
            return None if reply.status == 404 else read(object_in(reply).get("message", {}))

        doi = _registrable(written)
        if doi is None:
            return None
        return self._channel.ask(f"/works/{in_path(doi)}{route}", None, read_reply, lane="single", max_age=max_age)

    def _list(self, params: Params, read: Callable[[Reply], list[Work]], max_age: float) -> list[Work]:
        return self._channel.ask("/works", params, read, lane="list", max_age=max_age)

    def _many(self, dois: list[str], max_age: float) -> dict[str, Work]:
        """The filter does not know a DOI that is an alias of another, so each miss is looked up by itself."""
        found: dict[str, Work] = {}
        for batch in batches(filter(fits_a_filter, dois), BATCH_SIZE, len("doi:,")) if len(dois) > 1 else ():
            params: Params = {"filter": ",".join(f"doi:{doi}" for doi in batch), "select": FIELDS, "rows": BATCH_SIZE}
            found |= {work.doi: work for work in self._list(params, _read_batch, max_age) if work.doi}
        for doi in dois:
            if doi not in found and (work := self.work(doi, max_age=max_age)):
                found[doi] = work
        return found


def _registrable(written: str) -> str | None:
    """arXiv's DOIs are DataCite's."""
    doi = doi_of(written)
    return None if arxiv_of_doi(doi) else doi


def _read_batch(reply: Reply) -> list[Work]:
    return [read_work(item) for item in list_at(object_in(reply), "message", "items")]


def _read_hits(reply: Reply) -> list[Work]:
    """One damaged record does not spoil the other hits."""
    items = list_at(object_in(reply), "message", "items")
    works = []
    for item in items:
        with contextlib.suppress(BadReplyError):
            works.append(read_work(item))
    if items and not works:
        raise BadReplyError("lists records that cannot be read")
    return works


def _read_agency(item: Json) -> str:
    name = word(at(item, "agency", "id")).lower()
    if not re.fullmatch(r"[a-z][a-z0-9 -]{0,40}", name):
        raise BadReplyError("names no agency")
    return name


def _pace(reply: Reply) -> float | None:
    """Each reply states the limit of its own kind of request. Those go one at a time, which every pool allows."""
    limit = count(reply.headers.get("x-rate-limit-limit"))
    span = re.fullmatch(r"([1-9][0-9]{0,5})(ms|s|m)", reply.headers.get("x-rate-limit-interval", "").strip())
    return min(int(span[1]) * _UNITS[span[2]] / limit, _SLOWEST_PACE) if limit and span else None


def _refusal(reply: Reply, has_key: bool) -> UnavailableError | None:
    if reply.status == 401 and has_key:
        return UnavailableError("crossref", "refused", "Crossref does not accept the token in $CROSSREF_API_KEY")
    if reply.status == 403:
        reason = "Crossref has blocked this address (HTTP 403), which only its support can undo"
        return UnavailableError("crossref", "refused", reason)
    return None
