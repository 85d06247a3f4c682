"""Which work a description means: by its identifiers, then by its title at OpenAlex, then at Crossref.

A rung that cannot be checked raises `UnavailableError`. No lower one is tried then, since it might settle on another
answer than the higher would have.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from litgit.bibliography.people import name_parts
from litgit.duplicates.bylines import Byline, compare_people, parse_people
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import is_generic
from litgit.fetching.agreeing import closeness, disagreement, title_similarity
from litgit.fetching.description import Description
from litgit.services.identifiers import arxiv_of_doi, doi_of_arxiv
from litgit.services.work import Work
from litgit.text.wording import shorten, some_of

if TYPE_CHECKING:
    from litgit.services.hub import Services

Match = Literal["doi", "arxiv", "pmid", "title", "title-trimmed", "crossref", "crossref-doi-only", "arxiv-only", "none"]

_SUBTITLE = re.compile(r"[:：;?!—]|\.\s|\s[-–(\[]|--")
_TRIMMED_WORDS = 8
# A hit that is less alike is no near miss, and not worth a word.
_WORTH_TELLING = 0.6


@dataclass(frozen=True)
class Identified:
    work: Work | None = None
    match: Match = "none"
    rejected: tuple[str, ...] = ()  # what was offered and not taken, each with the reason
    is_ambiguous: bool = False  # several works agree equally well, so none was taken
    wrong: tuple[str, ...] = ()  # which of `doi`, `arxiv` and `pmid` proved to be another work's

    @property
    def is_settled(self) -> bool:
        return self.work is not None or self.is_ambiguous


def identify(services: "Services", description: Description) -> Identified:
    """The whole ladder. The work is OpenAlex's, except where the match ends in `-only`."""
    found = by_identifiers(services, description)
    return found if found.is_settled else by_description(services, description, found)


def by_identifiers(services: "Services", description: Description, known: Mapping[str, Work] = {}) -> Identified:
    """The rungs that cost nothing. `known` holds what a batch has brought, by DOI."""
    found, arxiv = Identified(), description.arxiv or arxiv_of_doi(description.doi)
    if description.doi and not arxiv_of_doi(description.doi):
        work = known.get(description.doi) or services.openalex.work(doi=description.doi)
        found = _judged(found, description, work, "doi", "doi")
    if arxiv and not found.work:
        work = known.get(doi_of_arxiv(arxiv)) or services.openalex.work(doi=doi_of_arxiv(arxiv))
        found = _judged(found, description, work, "arxiv", "arxiv")
    if description.pmid and not found.work:
        found = _judged(found, description, services.openalex.work(pmid=description.pmid), "pmid", "pmid")
    return found


def dois_to_try(description: Description) -> list[str]:
    """What a batch should ask for, ahead of `by_identifiers`."""
    if description.doi:
        return [description.doi]
    return [doi_of_arxiv(description.arxiv)] if description.arxiv else []


def by_description(services: "Services", description: Description, found: Identified) -> Identified:
    """The other rungs, after `by_identifiers` has `found` nothing."""
    for match, query in title_queries(description):
        found = _chosen(found, description, services.openalex.search_title(query), match)
        if found.is_settled:
            return found
    for rung in (_doi_at_crossref, _query_at_crossref, _id_at_arxiv):
        if (found := rung(services, description, found)).is_settled:
            break
    return found


def title_queries(description: Description) -> Iterator[tuple[Match, str]]:
    """Each costs one search. OpenAlex wants every word, so a subtitle that it lacks, or one slip, finds nothing."""
    title = description.title or ""
    if not parse_title(title).key:
        return
    yield "title", title
    heads = (title[: mark.start()] for mark in _SUBTITLE.finditer(title))
    head = next((head for head in heads if not is_generic(parse_title(head))), title)
    trimmed = " ".join(head.split()[:_TRIMMED_WORDS])
    if parse_title(trimmed).key not in ("", parse_title(title).key):
        yield "title-trimmed", trimmed


def label(work: Work) -> str:
    """Enough for a person to look the work up."""
    name = " ".join(filter(None, (work.openalex, work.doi))) or work.arxiv or "a work"
    return f"{name} (“{shorten(work.title or 'no title', 60)}”{f', {work.year}' if work.year else ''})"


def _doi_at_crossref(services: "Services", description: Description, found: Identified) -> Identified:
    if not description.doi or arxiv_of_doi(description.doi):
        return found
    # Even if OpenAlex had another work for it: Crossref's record is the publisher's own.
    work = services.crossref.work(description.doi)
    if work is None and "doi" not in found.wrong:
        return replace(found, rejected=(*found.rejected, f"neither OpenAlex nor Crossref knows {description.doi}"))
    return _judged(found, description, work, "doi", "crossref-doi-only")


def _query_at_crossref(services: "Services", description: Description, found: Identified) -> Identified:
    if not parse_title(description.title or "").key:
        return found
    family = [name_parts(name).family for name in description.authors[:1]]
    query = " ".join([shorten(description.title or "", 300), *family, str(description.year or "")]).strip()
    hits = [hit for hit in services.crossref.search(query) if hit.doi]
    found = _chosen(found, description, hits, "crossref-doi-only")
    if not found.work or not found.work.doi:
        return found
    work = services.openalex.work(doi=found.work.doi)
    if work is None or disagreement(description, work, by_identifier=True):
        return found
    return replace(found, work=replace(work, doi=found.work.doi), match="crossref")


def _id_at_arxiv(services: "Services", description: Description, found: Identified) -> Identified:
    arxiv = description.arxiv or arxiv_of_doi(description.doi)
    work = services.arxiv.works([arxiv]).get(arxiv) if arxiv else None
    return _judged(found, description, work, "arxiv", "arxiv-only")


def _judged(found: Identified, description: Description, work: Work | None, key: str, match: Match) -> Identified:
    """What an identifier led to."""
    if work is None:
        return found
    reason = disagreement(description, work, by_identifier=True)
    if reason is None:
        return replace(found, work=work, match=match, wrong=tuple(name for name in found.wrong if name != key))
    if key in found.wrong:
        return found
    name = {"doi": "DOI", "arxiv": "arXiv id", "pmid": "PMID"}[key]
    told = f"the record's {name} leads to {label(work)}: {reason}"
    return replace(found, rejected=(*found.rejected, told), wrong=(*found.wrong, key))


def _chosen(found: Identified, description: Description, hits: Sequence[Work], match: Match) -> Identified:
    """The best of the hits that agree, wherever it stands among them."""
    # An identifier that has proved wrong must not vouch for the same work again.
    unset: dict[str, Any] = dict.fromkeys(found.wrong)
    trusted = replace(description, **unset)
    reasons = [(hit, disagreement(trusted, hit)) for hit in hits]
    agreeing = [hit for hit, reason in reasons if reason is None]
    if not agreeing:
        misses = [(title_similarity(trusted.title, hit.title), f"not {label(hit)}: {why}") for hit, why in reasons]
        similarity, told = max(misses, default=(0.0, ""))
        is_news = similarity >= _WORTH_TELLING and not any(was.startswith("not ") for was in found.rejected)
        return replace(found, rejected=(*found.rejected, told)) if is_news else found
    nearest = max(closeness(trusted, hit) for hit in agreeing)
    # A service may hold one work twice. Its citers are then mostly with the record that has the DOI.
    best, *rivals = sorted(
        {(hit.openalex, hit.doi): hit for hit in agreeing if closeness(trusted, hit) == nearest}.values(),
        key=lambda hit: (not hit.doi, -(hit.cited_by or 0), hit.openalex or "", hit.doi or ""),
    )
    if others := [rival for rival in rivals if not _is_twin(best, rival)]:
        told = f"ambiguous: {some_of([label(hit) for hit in (best, *others)])} agree equally well"
        return replace(found, rejected=(*found.rejected, told), is_ambiguous=True)
    twins = [f"the service also has it as {label(twin)}" for twin in rivals[:1]]
    return replace(found, work=best, match=match, rejected=(*found.rejected, *twins))


def _is_twin(one: Work, other: Work) -> bool:
    if one.doi and other.doi:
        return one.doi == other.doi
    is_same_team = compare_people(parse_people(one.authors), parse_people(other.authors)) is Byline.SAME
    return is_same_team and one.year == other.year and title_similarity(one.title, other.title) == 1
