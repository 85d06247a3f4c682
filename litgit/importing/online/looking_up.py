"""Finding a document's record at the services. A work is taken only if the document itself bears it out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from litgit.corpus.record import Record
from litgit.fetching.agreeing import disagreement
from litgit.fetching.description import Description
from litgit.fetching.fields import fields_of
from litgit.fetching.identifying import identify, label, title_queries
from litgit.fetching.works import FoundWork, WorkFinder
from litgit.importing.documents.pairing import HEAD, Paper, WorkFacts
from litgit.importing.records.from_services import Completion
from litgit.services.identifiers import arxiv_of_doi
from litgit.services.work import Work
from litgit.text.wording import clauses

if TYPE_CHECKING:
    from litgit.services.hub import Services

_WORDS_OF_A_TITLE = 3


class Lookup:
    """Making one says what the records given may cost."""

    def __init__(self, services: "Services", records: Sequence[Record]) -> None:
        self._services = services
        descriptions = list(map(_description, records))
        self._works = WorkFinder(services, [one.arxiv for one in descriptions if one.arxiv])
        searches = [(_is_named(one), len(list(title_queries(one)))) for one in descriptions]
        self._searches_left = sum(count for _, count in searches)  # if no identifier finds its work
        self._has_told_the_worst = False
        if due := sum(count for is_named, count in searches if not is_named):
            services.openalex.tell_cost(due * services.openalex.SEARCH_CREDITS)

    def complete(self, record: Record, read_text: Callable[[], str]) -> Completion:
        """Without fields, its remark says why. Raises `UnavailableError` if that could not be found out."""
        description, paper = _description(record), Paper(record, read_text)
        rejected, is_doi_wrong, searches_left = [], False, self._searches_left
        self._searches_left -= len(list(title_queries(description)))
        for kind, name in (("doi", "DOI"), ("arxiv", "arXiv id"), ("pmid", "PMID")):
            if not (value := getattr(description, kind)):
                continue
            if (told := self._works.find(kind, value)) is None:
                rejected.append(f"no service knows its {name}")
            elif reason := _objection(description, paper, told.work, is_named=True):
                rejected.append(f"its {name} leads to {label(told.work)}, and {reason}")
                is_doi_wrong |= kind == "doi" and (not description.is_guessed or bool(paper.opening))
            else:
                return _taken(record, description, told, name, is_doi_wrong, rejected)
        titled = replace(description, doi=None, arxiv=None, pmid=None)
        if titled.title:
            if _is_named(description):
                self._tell_the_worst(searches_left)
            found = identify(self._services, titled)
            rejected += [] if found.work else found.rejected or ["no service knows a work that agrees with it"]
            if found.work and (reason := _objection(titled, paper, found.work, is_named=False)):
                rejected.append(f"not {label(found.work)}: {reason}")
            elif found.work:
                return _taken(
                    record, description, self._works.from_publisher(found.work), "title", is_doi_wrong, rejected
                )
        return Completion(remark="; ".join(rejected) or "it shows no identifier or title", has_wrong_doi=is_doi_wrong)

    def _tell_the_worst(self, searches: int) -> None:
        """Once, before the first search that the forecast did not count."""
        if searches > 0 and not self._has_told_the_worst and not self._services.offline:
            self._has_told_the_worst = True
            self._services.notify(
                "An identifier did not find its work, so the title is searched for. Others may follow."
            )
            self._services.openalex.tell_cost(searches * self._services.openalex.SEARCH_CREDITS)


def _is_named(description: Description) -> bool:
    return bool(description.doi or description.arxiv or description.pmid)


def _description(record: Record) -> Description:
    description = Description.of(record)
    is_a_name = record.origin("title") == "file-name" and len((description.title or "").split()) < _WORDS_OF_A_TITLE
    doi = None if arxiv_of_doi(description.doi) else description.doi
    return replace(description, doi=doi, title=None if is_a_name else description.title)


def _objection(description: Description, paper: Paper, work: Work, *, is_named: bool) -> str | None:
    record, reason = paper.record, disagreement(description, work, by_identifier=is_named)
    if not record.proposed("title", record.fields.get("title")) or "original" not in record.fields:
        return reason
    # What litgit read off the file may be wrong either way, so the text has the last word.
    theirs = WorkFacts(None, work.title or "", work.authors, work.year, work.doi, work.arxiv, [], partial(Record, {}))
    is_headed = paper.bears_title(theirs, HEAD) and (paper.bears_author(theirs) or not work.authors)
    if description.is_guessed:
        return reason or (None if is_headed else "the document does not open with that title and author")
    return None if is_named and is_headed and paper.bears_author(theirs, stated=True) else reason


def _taken(
    record: Record, description: Description, told: FoundWork, by: str, is_doi_wrong: bool, rejected: list[str]
) -> Completion:
    fields = fields_of(told.work)
    is_misread = is_doi_wrong and record.proposed("doi", record.fields.get("doi"))
    if (
        description.doi
        and not is_misread
        and fields.get("doi") != description.doi
        and (is_doi_wrong or "doi" in fields)
    ):
        # The record's DOI stays, and must not end up beside another work's journal and pages.
        return Completion(remark="; ".join([*rejected, f"by its {by} it may be {label(told.work)}"]))
    remarks = [f"its record is from {told.work.service}, by its {by}", *rejected, told.remark]
    return Completion(fields, told.work.service, clauses(*remarks), is_misread)
