"""A sighting is one mention of a work: by a service, by a reference list, or by an earlier harvest."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from litgit.expand.candidates import Candidate, Edge
from litgit.expand.harvest.lists import TEXT
from litgit.expand.matching.gists import first_number
from litgit.expand.printed import Printed, parse_reference
from litgit.services.work import Link, Work
from litgit.text.cleaning import clean_line
from litgit.text.identifiers import ARXIV_DOI
from litgit.text.wording import shorten

Direction = Literal["back", "fwd"]

_LONGEST_NAME, _LONGEST_VENUE, _LONGEST_TITLE, _LONGEST_PRINTED, _LONGEST_ADDRESS = 120, 200, 500, 400, 500
_MOST_AUTHORS = 12
_LOWER_CASE_WORD = re.compile(r"\b(?!and\b|et\b|al\b)[a-z]{2,}")


class Trust(IntEnum):
    """Whose word counts first, where two say different things."""

    PERSON = 0
    OPENALEX = 1
    EARLIER = 2
    SEMANTIC_SCHOLAR = 3
    CROSSREF = 4
    TEXT = 5
    OUTDATED = 6


_TRUST = {"openalex": Trust.OPENALEX, "semantic-scholar": Trust.SEMANTIC_SCHOLAR}


@dataclass
class Sighting:
    work: Candidate  # with the edges that this mention shows
    trust: Trust = Trust.OPENALEX
    keys: tuple[str, ...] = ()  # what identifies it, beside the work's own identifiers
    references: tuple[str, ...] = ()  # OpenAlex's ids of what it cites


def sighting_of_work(work: Work) -> Sighting:
    doi, arxiv = _doi_and_arxiv(work.doi, work.arxiv)
    pdfs = (copy.url for copy in work.copies if copy.kind == "pdf" and len(copy.url) <= _LONGEST_ADDRESS)
    described = Candidate(
        id="",
        doi=doi,
        arxiv=arxiv,
        pmid=work.pmid,
        pmcid=work.pmcid,
        openalex=work.openalex,
        semantic_scholar=work.semantic_scholar,
        title=_bounded(work.title, _LONGEST_TITLE),
        year=work.year,
        authors=[shorten(author, _LONGEST_NAME) for author in work.authors[:_MOST_AUTHORS]],
        venue=_bounded(work.venue, _LONGEST_VENUE),
        volume=first_number(work.details.get("volume")),
        page=first_number(work.details.get("pages")),
        type="preprint" if work.is_preprint else work.doc_type,
        cited_by=work.cited_by,
        oa_pdf=next(pdfs, None),
        abstract=work.abstract,
        retracted=bool(work.is_retracted),
    )
    return Sighting(described, _TRUST.get(work.service, Trust.CROSSREF), references=work.references)


def sighting_of_link(link: Link, seed: str, direction: Direction, service: str) -> Sighting | None:
    """None if it says too little to be any work."""
    sighting = sighting_of_work(link.work)
    work = sighting.work
    # Crossref's references, and those that Semantic Scholar could not match, are the citing paper's word.
    if service == "crossref" or not _has_identifier(work):
        if link.printed and not work.title:
            parsed = _of_printed(parse_reference(link.printed), link.printed)
            for field in ("doi", "arxiv", "title", "year", "authors", "venue", "volume", "page"):
                setattr(work, field, getattr(work, field) or getattr(parsed.work, field))
        work.printed = _bounded(link.printed, _LONGEST_PRINTED) or _citation(work) or None
    work.edges = [Edge(seed, direction, list(link.contexts), list(link.intents), link.influential, [service])]
    return sighting if _names_a_work(sighting) else None


def sighting_of_printed(printed: Printed, seed: str, *, is_local: bool) -> Sighting | None:
    """Of a local text, only the facts about the work are taken, and none of its wording."""
    sighting = _of_printed(printed, printed.text)
    work = sighting.work
    if is_local:
        work.printed = _citation(work) or None
    contexts = [] if is_local else list(map(clean_line, printed.contexts))
    work.edges = [Edge(seed, "back", contexts, via=[TEXT], line=printed.line)]
    return sighting if _names_a_work(sighting) else None


def _citation(work: Candidate) -> str:
    people = "; ".join(work.authors[:3]) + (" et al." if len(work.authors) > 3 else "")
    where = [work.venue, work.volume, work.page, work.year]
    parts = [people.rstrip("."), work.title, ", ".join(str(part) for part in where if part)]
    return shorten(clean_line(". ".join(filter(None, parts))), _LONGEST_PRINTED)


def _of_printed(printed: Printed, text: str) -> Sighting:
    doi, arxiv = _doi_and_arxiv(printed.doi and clean_line(printed.doi), printed.arxiv)
    work = Candidate(
        id="",
        doi=doi,
        arxiv=arxiv,
        title=_bounded(printed.title, _LONGEST_TITLE),
        year=printed.year,
        authors=[name for author in printed.authors[:_MOST_AUTHORS] if (name := _bounded(author, _LONGEST_NAME))],
        venue=_bounded(printed.venue, _LONGEST_VENUE),
        volume=first_number(printed.volume),
        page=first_number(printed.page),
        printed=_bounded(text, _LONGEST_PRINTED),
    )
    return Sighting(work, Trust.TEXT)


def _names_a_work(sighting: Sighting) -> bool:
    work = sighting.work
    if _has_identifier(work) or (work.year and work.authors and (work.title or work.venue or work.page)):
        return True
    title = work.title or ""
    is_list_of_names = not work.year and re.search("[,.]", title) and not _LOWER_CASE_WORD.search(title)
    return (len(title.split()) > 2 or len(title.encode()) > 2 * len(title) > 8) and not is_list_of_names


def _has_identifier(work: Candidate) -> bool:
    return bool(work.doi or work.arxiv or work.pmid or work.pmcid or work.openalex or work.semantic_scholar)


def _doi_and_arxiv(doi: str | None, arxiv: str | None) -> tuple[str | None, str | None]:
    return (None, arxiv or doi.removeprefix(ARXIV_DOI)) if doi and doi.startswith(ARXIV_DOI) else (doi, arxiv)


def _bounded(text: str | None, most: int) -> str | None:
    return (shorten(clean_line(text), most) or None) if text else None
