"""OpenAlex: works, their references and their citers, against a daily allowance of credits."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from litgit.environment import from_environment
from litgit.services.clients.openalex.allowance import KEY_VARIABLE, Allowance
from litgit.services.clients.openalex.works import FIELDS, id_of, read_work
from litgit.services.clock import MONTH
from litgit.services.failures import BadReplyError, UnavailableError
from litgit.services.identifiers import arxiv_of_doi, doi_of, in_path, pmid_of
from litgit.services.network.batching import PagesSeen, batches, by_request, fits_a_filter, words_that_fit
from litgit.services.network.channel import Channel, Params, Service
from litgit.services.network.connection import Connection
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import at, count, list_at, object_in, prose, word
from litgit.services.work import Link, LinkList, Work

Result = TypeVar("Result")

SEARCH_CREDITS = 10
PAGE_SIZE = 100
_SEARCH_ROWS = 10
# A list is a page of citations, or a batch.
_PRICES = {"free": 0, "list": 1, "search": SEARCH_CREDITS}
# Requests a second without a key. The lanes share the gateway's ten, and a key triples that.
_RATES = {"free": 5, "list": 3, "search": 1}
# With the allowance gone, this many free lookups are still quicker than coming back tomorrow.
_MOST_IN_PLACE_OF_BATCHES = 500


class _Page(NamedTuple):
    works: list[Work]
    total: int | None
    cursor: str | None
    is_whole: bool  # whether every row could be read, and it says where the list ends


class OpenAlex:
    """A work's `doi` is the one that OpenAlex gives, which may be another version's than the one asked for."""

    SEARCH_CREDITS = SEARCH_CREDITS

    def __init__(self, connection: Connection) -> None:
        key = from_environment(KEY_VARIABLE)
        self._connection, self.allowance = connection, Allowance(bool(key))
        service = Service(
            "openalex",
            "OpenAlex",
            "https://api.openalex.org",
            {lane: 1 / (rate * (3 if key else 1)) for lane, rate in _RATES.items()},
            headers={"Authorization": f"Bearer {key}"} if key else {},
            secrets=(key,),
            stop=self.allowance.refusal,
            pace=self.allowance.observe,
        )
        self._lookups = Channel(service, connection)
        self._searches = Channel(replace(service, throttling=(429, 503)), connection)

    @property
    def spent(self) -> int:
        """Credits, in this run."""
        return self.allowance.spent

    def tell_cost(self, credits: int) -> None:
        if not self._connection.offline:
            self._connection.notify(self.allowance.forecast(credits))

    def work(
        self, *, doi: str | None = None, openalex: str | None = None, pmid: str | None = None, max_age: float = MONTH
    ) -> Work | None:
        """Free. Each identifier given is tried: an id that was merged into another may be unknown, but not its DOI."""
        for prefix, value in (("", id_of(openalex)), ("doi:", doi_of(doi)), ("pmid:", pmid_of(pmid))):
            path = f"/works/{prefix}{in_path(value or '')}"
            if value and (work := self._ask("free", path, {"select": FIELDS}, _read_one, max_age)):
                return work
        return None

    def works(self, ids: Iterable[str], *, max_age: float = MONTH) -> dict[str, Work]:
        """Under the ids asked for, also where a work has been merged into another."""
        return by_request(ids, id_of, lambda valid: self._many("openalex", valid, max_age))

    def works_by_doi(self, dois: Iterable[str], *, max_age: float = MONTH) -> dict[str, Work]:
        """Under the DOIs asked for."""
        return by_request(dois, doi_of, lambda valid: self._many("doi", valid, max_age))

    def search_title(self, title: str, *, max_age: float = MONTH) -> list[Work]:
        """Works with all the title's words in theirs. The caller must judge whether one is the work."""
        params = _search_params(title)
        return self._ask("search", "/works", params, _read_hits, max_age) if params else []

    def search_cost(self, title: str, *, max_age: float = MONTH) -> int:
        params = _search_params(title)
        return SEARCH_CREDITS if params and not self._searches.is_cached("/works", params, max_age=max_age) else 0

    def references(self, id: str, limit: int, *, max_age: float = MONTH) -> LinkList:
        return self._listing("cited_by", id, limit, max_age)

    def citers(self, id: str, limit: int, *, max_age: float = MONTH) -> LinkList:
        return self._listing("cites", id, limit, max_age)

    def _ask(self, lane: str, path: str, params: Params, read: Callable[[Reply], Result], max_age: float) -> Result:
        self.allowance.price = _PRICES[lane]
        channel = self._searches if lane == "search" else self._lookups
        return channel.ask(path, params, read, lane=lane, max_age=max_age)

    def _many(self, field: str, values: list[str], max_age: float) -> dict[str, Work]:
        """A batch omits merged works, those under another DOI and minor ones, so each miss gets a free lookup."""
        found: dict[str, Work] = {}
        waiting = len(values)
        for batch in batches(filter(fits_a_filter, values), PAGE_SIZE) if len(values) > 1 else ():
            params: Params = {"filter": f"{field}:{'|'.join(batch)}", "per_page": PAGE_SIZE, "select": FIELDS}
            try:
                works = self._ask("list", "/works", params, _read_page, max_age).works
            except UnavailableError as error:
                if error.cause != "allowance" or waiting > _MOST_IN_PLACE_OF_BATCHES:
                    raise
                break
            found |= _matched(field, batch, works)
            waiting -= len(batch)
        for value in values:
            if value not in found and (work := self.work(**{field: value}, max_age=max_age)):
                found[value] = work
        return found

    def _listing(self, relation: str, written: str, limit: int, max_age: float) -> LinkList:
        """`total` is None for an id that OpenAlex does not know."""
        own_id = id_of(written)
        if own_id is None:
            return LinkList(())
        listing = self._pages(f"{relation}:{own_id}", limit, max_age)
        if listing.total != 0:
            return listing
        # A filter on a merged id matches nothing.
        work = self.work(openalex=own_id, max_age=max_age)
        if work and work.openalex not in (own_id, None):
            return self._pages(f"{relation}:{work.openalex}", limit, max_age)
        return listing if work else LinkList(())

    def _pages(self, condition: str, limit: int, max_age: float) -> LinkList:
        pages_seen, pages = PagesSeen("*"), list[_Page]()

        def read(reply: Reply) -> _Page:
            page = _read_page(reply)
            rows = {_identity(work) for work in page.works}
            is_last = not rows or len(pages_seen.rows | rows) >= min(limit, page.total or limit)
            pages_seen.advance(rows, None if is_last else page.cursor)
            return page._replace(cursor=None) if is_last and (not rows or page.total is not None) else page

        cursor: str | None = "*"
        with self._lookups.paging():
            while cursor and (not pages or len(pages_seen.rows) < limit):
                size = max(1, min(limit, PAGE_SIZE))
                params: Params = {"filter": condition, "per_page": size, "cursor": cursor, "select": FIELDS}
                pages.append(self._ask("list", "/works", params, read, max_age))
                cursor = pages[-1].cursor
        works = list({_identity(work): work for page in pages for work in page.works}.values())
        total = next((page.total for page in reversed(pages) if page.total is not None), None)
        is_cut = cursor or max(len(works), total or 0) > min(len(works), limit)
        is_complete = not is_cut and all(page.is_whole for page in pages)
        return LinkList(tuple(map(Link, works[:limit])), "complete" if is_complete else "truncated", total)


def _read_one(reply: Reply) -> Work | None:
    if reply.status == 404:
        return None
    work = read_work(object_in(reply))
    if work is None or work.openalex is None:
        raise BadReplyError("names no work")
    return work


def _read_page(reply: Reply) -> _Page:
    said = object_in(reply)
    rows = list_at(said, "results")
    works = list(filter(None, map(read_work, rows)))
    if rows and not works:
        raise BadReplyError("lists results that name no work")
    cursor = at(said, "meta", "next_cursor")
    cursor = word(cursor) if isinstance(cursor, str) else ""
    total = count(at(said, "meta", "count"))
    tells_its_end = total is not None or bool(cursor) or not rows
    return _Page(works, total, cursor or None, len(works) == len(rows) and tells_its_end)


def _read_hits(reply: Reply) -> list[Work]:
    page = _read_page(reply)
    if page.total and not page.works:
        raise BadReplyError("counts results, but lists none")
    return page.works


def _identity(work: Work) -> str | None:
    return work.openalex or work.doi or work.arxiv or work.title


def _matched(field: str, batch: list[str], works: list[Work]) -> dict[str, Work]:
    """Where two works claim one DOI, neither is taken: the single lookup says which OpenAlex prefers."""
    claims: dict[str | None, list[Work]] = {}
    for work in works:
        if work.openalex:
            claims.setdefault(work.openalex if field == "openalex" else work.doi or work.arxiv, []).append(work)
    claimed = {value: claims.get(arxiv_of_doi(value) or value, []) for value in batch}
    return {value: works[0] for value, works in claimed.items() if len(works) == 1}


def _search_params(title: str) -> Params | None:
    """Punctuation and capitals are operators there, and a comma ends the filter even when it is escaped."""
    kept = "".join(letter if unicodedata.category(letter)[0] in "LNM" else " " for letter in prose(title).lower())
    words = words_that_fit(kept.split())
    return {"filter": f"title.search:{words}", "per_page": _SEARCH_ROWS, "select": FIELDS} if words else None
