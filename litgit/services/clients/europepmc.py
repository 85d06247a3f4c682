"""Europe PMC: the life sciences' records, and the way from a DOI to PubMed Central's number."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from litgit.bibliography.people import Name
from litgit.services.clock import MONTH
from litgit.services.failures import BadReplyError
from litgit.services.identifiers import arxiv_of_doi, doi_of, pmcid_of, pmid_of
from litgit.services.network.batching import PagesSeen, batches, by_request
from litgit.services.network.channel import Channel, Params, Service
from litgit.services.network.connection import Connection
from litgit.services.replies.composing import composed, copies_at, named, person
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import Json, at, count, each, list_at, object_in, objects, prose, word, year_of
from litgit.services.work import OpenCopy, Work

BATCH_SIZE = 50
_PAGE_SIZE = 100
_MOST_ROWS = 1_000  # a DOI has a row or two, so a batch never has as many
_AROUND_A_DOI = len("DOI:%22%22%20OR%20")


class EuropePmc:
    def __init__(self, connection: Connection) -> None:
        address = "https://www.ebi.ac.uk/europepmc/webservices/rest"
        service = Service("europepmc", "Europe PMC", address, {"": 0.2})
        self._channel = Channel(service, connection)

    def works(self, dois: Iterable[str], *, max_age: float = MONTH) -> dict[str, Work]:
        """Short records, without abstracts, under the DOIs asked for."""
        return by_request(dois, doi_of, lambda valid: self._many(valid, max_age))

    def work(self, *, pmid: str | None = None, pmcid: str | None = None, max_age: float = MONTH) -> Work | None:
        """The full record."""
        for query, value in (("EXT_ID:{} AND SRC:MED", pmid_of(pmid)), ("PMCID:{}", pmcid_of(pmcid))):
            for work in self._search(query.format(value), "core", max_age) if value else ():
                if value in (work.pmid, work.pmcid):
                    return work
        return None

    def _many(self, dois: list[str], max_age: float) -> dict[str, Work]:
        found: dict[str, Work] = {}
        escaped = (re.sub(r'["\\]', r"\\\g<0>", doi) for doi in dois if not arxiv_of_doi(doi))
        for batch in batches(escaped, BATCH_SIZE, _AROUND_A_DOI):
            works = self._search(" OR ".join(f'DOI:"{doi}"' for doi in batch), "lite", max_age)
            # Of two rows for one DOI, the one that leads to a text comes last, and stays.
            ranked = sorted(works, key=lambda work: (bool(work.pmcid), bool(work.pmid)))
            found |= {work.doi: work for work in ranked if work.doi}
        return found

    def _search(self, query: str, detail: str, max_age: float) -> list[Work]:
        works: list[Work] = []
        pages_seen = PagesSeen("*")
        cursor: str | None = "*"
        with self._channel.paging():
            while cursor:
                params: Params = {"query": query, "format": "json", "resultType": detail, "pageSize": _PAGE_SIZE}
                read = partial(_read_page, pages_seen, len(works))
                page, cursor = self._channel.ask("/search", {**params, "cursorMark": cursor}, read, max_age=max_age)
                works += page
        return works


def _read_page(pages_seen: PagesSeen, earlier: int, reply: Reply) -> tuple[list[Work], str | None]:
    said = object_in(reply)
    works = [read_work(row) for row in list_at(said, "resultList", "result")]
    seen, hits = earlier + len(works), count(said.get("hitCount"))
    cursor = word(said.get("nextCursorMark")) if works and (hits is None or seen < hits) else ""
    if not cursor and seen < (hits or 0):
        raise BadReplyError("has fewer rows than it counts")
    if cursor and seen >= _MOST_ROWS:
        raise BadReplyError("goes on far beyond what was asked for")
    pages_seen.advance(((work.doi, work.pmid, work.pmcid, work.title) for work in works), cursor or None)
    return works, cursor or None


def read_work(row: Any) -> Work:
    doi, pmid, pmcid = doi_of(at(row, "doi")), pmid_of(at(row, "pmid")), pmcid_of(at(row, "pmcid"))
    if not (doi or pmid or pmcid or word(at(row, "id"))):
        raise BadReplyError("has a row that names no work")
    listed = [*word(row.get("pubType")).split(";"), *map(word, each(at(row, "pubTypeList", "pubType")))]
    types = {name.strip().lower() for name in listed} - {""}
    issue, title = row.get("journalInfo"), row.get("title")
    journal = prose(at(issue, "journal", "title")) or prose(row.get("journalTitle"))
    is_preprint = row.get("source") == "PPR" or "preprint" in types
    return composed(
        "europepmc",
        # MEDLINE ends every title with a full stop.
        title=re.sub(r"(?<!\.)\.\Z", "", title.strip()) if isinstance(title, str) else None,
        authors=_authors(row),
        year=year_of(row.get("pubYear")) or year_of(at(issue, "yearOfPublication")),
        entry_type="preprint" if is_preprint else "article" if journal else None,
        venue=journal or at(row, "bookOrReportDetails", "publisher"),
        abstract=row.get("abstractText"),
        doi=doi,
        pmid=pmid,
        pmcid=pmcid,
        cited_by=count(row.get("citedByCount")),
        copies=_copies(row, is_preprint),
        is_retracted="retracted publication" in types if types else None,
        more={
            "volume": prose(word(at(issue, "volume") or row.get("journalVolume"))),
            "number": prose(word(at(issue, "issue") or row.get("issue"))),
            "pages": prose(word(row.get("pageInfo"))),
            "journal_short": prose(at(issue, "journal", "medlineAbbreviation")),
        },
    )


def _authors(row: Json) -> list[Name]:
    listed = objects(at(row, "authorList", "author"))
    if not listed:
        return [person(name) for name in prose(row.get("authorString"), 100_000).removesuffix(".").split(", ")]
    return [
        named(one.get("lastName") or one.get("collectiveName"), one.get("firstName") or one.get("initials"))
        if one.get("lastName") or one.get("collectiveName")
        else person(one.get("fullName"))
        for one in listed
    ]


def _copies(row: Json, is_preprint: bool) -> list[OpenCopy]:
    copies = []
    for link in objects(at(row, "fullTextUrlList", "fullTextUrl")):
        # Its own site turns programs away.
        if link.get("availabilityCode") in ("OA", "F") and link.get("site") != "Europe_PMC":
            pdf, page = (link.get("url"), None) if link.get("documentStyle") == "pdf" else (None, link.get("url"))
            copies += copies_at(pdf, page, "preprint" if is_preprint else "unknown")
    return copies
