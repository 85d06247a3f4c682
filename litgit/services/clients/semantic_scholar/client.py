"""Semantic Scholar: papers, and citations with the sentences that make them."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from litgit.environment import from_environment
from litgit.services.clients.semantic_scholar.works import FIELDS, LINK_FIELDS, PAPER_ID, read_link, read_work
from litgit.services.clock import MONTH
from litgit.services.failures import BadReplyError, UnavailableError
from litgit.services.identifiers import arxiv_of, arxiv_of_doi, doi_of, in_path, pmcid_of, pmid_of
from litgit.services.network.batching import ENDLESS, PagesSeen, by_request, words_that_fit
from litgit.services.network.channel import Channel, Params, Service
from litgit.services.network.connection import Connection
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import at, count, json_in, list_at, object_in, objects, prose, word
from litgit.services.work import Link, LinkList, Work

KEY_VARIABLE = "SEMANTIC_SCHOLAR_API_KEY"
BATCH_SIZE = 500
PAGE_SIZE = 1_000
MOST_ROWS = 9_999  # offset and limit together must stay below 10,000


class _Page(NamedTuple):
    links: list[Link]
    rows: int
    next: int | None
    is_whole: bool = True  # whether every row could be read
    is_withheld: bool = False


class SemanticScholar:
    """An id is a `paperId`, or starts with `DOI:`, `ARXIV:`, `PMID:`, `PMCID:` or `CorpusId:`."""

    def __init__(self, connection: Connection) -> None:
        key = from_environment(KEY_VARIABLE)
        service = Service(
            "semantic-scholar",
            "Semantic Scholar",
            "https://api.semanticscholar.org/graph/v1",
            {"": 1.0},
            headers={"x-api-key": key} if key else {},
            secrets=(key,),
            stop=_refusal if key else None,
        )
        self._channel = Channel(service, connection)

    def work(self, id: str, *, max_age: float = MONTH) -> Work | None:
        name = _normal(id)
        if name is None:
            return None
        return self._channel.ask(f"/paper/{in_path(name)}", {"fields": FIELDS}, _read_one, max_age=max_age)

    def works(self, ids: Iterable[str], *, max_age: float = MONTH) -> dict[str, Work]:
        """Under the ids asked for."""
        return by_request(ids, _normal, lambda names: self._many(names, max_age))

    def match_title(self, title: str, *, max_age: float = MONTH) -> Work | None:
        """The nearest title. The caller must judge whether it is the work."""
        # A word with a hyphen matches nothing there.
        words = words_that_fit(prose(title).replace("-", " ").split())
        if not words:
            return None
        return self._channel.ask(
            "/paper/search/match", {"query": words, "fields": FIELDS}, _read_match, max_age=max_age
        )

    def references(self, id: str, limit: int, *, max_age: float = MONTH) -> LinkList | None:
        """A work that was not matched to a paper has no identifier, and scraps of text are left out."""
        return self._listing(id, "references", "citedPaper", limit, max_age)

    def citers(self, id: str, limit: int, *, max_age: float = MONTH) -> LinkList | None:
        """The newest first."""
        return self._listing(id, "citations", "citingPaper", limit, max_age)

    def _many(self, names: list[str], max_age: float) -> dict[str, Work]:
        found: dict[str, Work] = {}
        for start in range(0, len(names), BATCH_SIZE):
            batch = names[start : start + BATCH_SIZE]
            read, body = partial(_read_batch, batch), {"ids": batch}
            found |= self._channel.ask(
                "/paper/batch", {"fields": FIELDS}, read, body=body, max_age=max_age, answers=(400,)
            )
        return found

    def _listing(self, written: str, route: str, end: str, limit: int, max_age: float) -> LinkList | None:
        name = _normal(written)
        if name is None:
            return None
        most, pages_seen, pages = max(1, min(limit, MOST_ROWS)), PagesSeen(0), list[_Page]()
        offset: int | None = 0
        with self._channel.paging():
            while offset is not None and offset < most:
                params: Params = {"fields": LINK_FIELDS, "offset": offset, "limit": min(PAGE_SIZE, most - offset)}
                read = partial(_read_page, end, offset, pages_seen)
                page = self._channel.ask(f"/paper/{in_path(name)}/{route}", params, read, max_age=max_age)
                if page is None:
                    return None
                if page.is_withheld:
                    return LinkList((), "withheld")
                pages.append(page)
                offset = page.next
        links = _distinct(link for page in pages for link in page.links)
        if offset is None and len(links) <= limit and all(page.is_whole for page in pages):
            return LinkList(links, "complete", sum(page.rows for page in pages))
        return LinkList(links[:limit], "truncated")


def _normal(written: str) -> str | None:
    if PAPER_ID.fullmatch(written.strip().lower()):
        return written.strip().lower()
    label, _, value = written.strip().partition(":")
    doi = doi_of(value)
    arxiv = arxiv_of(value) if label.upper() == "ARXIV" else arxiv_of_doi(doi)
    if arxiv:
        return f"ARXIV:{arxiv}"
    known = {"DOI": doi, "PMID": pmid_of(value), "PMCID": (pmcid_of(value) or "")[3:], "CorpusId": count(value)}
    return next((f"{name}:{valid}" for name, valid in known.items() if valid and name.upper() == label.upper()), None)


def _paper(value: Any) -> Work:
    work = read_work(value)
    if work is None:
        raise BadReplyError("names no paper")
    return work


def _read_one(reply: Reply) -> Work | None:
    return None if reply.status == 404 else _paper(object_in(reply))


def _read_match(reply: Reply) -> Work | None:
    if reply.status == 404:
        return None
    said = object_in(reply)
    if "data" not in said and said.get("total") == 0:
        return None
    rows = list_at(said, "data")
    return _paper(rows[0]) if rows else None


def _read_batch(names: list[str], reply: Reply) -> dict[str, Work]:
    papers = json_in(reply)
    if reply.status == 400:
        # What it says in place of a list of nulls, when it knows none of them.
        if re.match("no valid paper ids", word(at(papers, "error")), re.IGNORECASE):
            return {}
        raise BadReplyError(f"refuses the request (HTTP 400: {word(at(papers, 'error')) or 'no reason given'})")
    if not isinstance(papers, list) or len(papers) != len(names):
        raise BadReplyError("does not have one answer for each id")
    return {name: _paper(paper) for name, paper in zip(names, papers, strict=True) if paper is not None}


def _read_page(end: str, offset: int, pages_seen: PagesSeen, reply: Reply) -> _Page | None:
    if reply.status == 404 and not offset:
        return None
    said = object_in(reply)
    if not offset and "data" in said and said["data"] is None:
        return _Page([], 0, None, is_withheld=True)
    listed = list_at(said, "data")
    rows = [row for row in objects(listed) if isinstance(row.get(end), dict)]
    if listed and not any(word(row[end].get(key)) for row in rows for key in ("paperId", "title")):
        raise BadReplyError("lists rows that name no paper")
    following = count(said.get("next"))
    if said.get("next") is not None and (following is None or following <= offset):
        raise BadReplyError(ENDLESS)
    links = list(filter(None, (read_link(row, end) for row in rows)))
    pages_seen.advance((word(row[end].get("paperId")) or word(row[end].get("title")) for row in rows), following)
    return _Page(links, len(listed), following, len(rows) == len(listed))


def _distinct(links: Iterable[Link]) -> tuple[Link, ...]:
    """A new citer shifts the pages by one. Links without an id are never taken for each other."""
    kept: dict[str | int, Link] = {}
    for place, link in enumerate(links):
        kept.setdefault(link.work.semantic_scholar or place, link)
    return tuple(kept.values())


def _refusal(reply: Reply) -> UnavailableError | None:
    if reply.status not in (401, 403):
        return None
    reason = f"Semantic Scholar does not accept the key in ${KEY_VARIABLE}; keys lapse when idle, and none is needed"
    return UnavailableError("semantic-scholar", "refused", reason)
