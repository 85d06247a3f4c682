"""Choosing a document's own DOI from all that it shows."""

import re

from litgit.convert.identity.doi_notes import MOST_NOTES, NOT_SHOWN_AS_OWN, OF_THE_WHOLE_BOOK, left_out, rivals
from litgit.convert.identity.evidence import FIRST_PAGE, LAST_PAGE, METADATA, Found
from litgit.convert.identity.identifiers import doubt_about, first_doi, is_whole_book
from litgit.convert.identity.paginated.doi_sightings import IN_REFERENCES, OWN, Sighting, sightings_on
from litgit.convert.identity.paginated.pages import Pages
from litgit.convert.identity.paginated.titles import Title

_CONFIRMED = 2  # added for each further page that agrees, and the lead that one DOI needs over another

_PART_NUMBER = re.compile(r"\.[gts]?\d{3}|/.*")


def choose_doi(pages: Pages, title: Title | None, stated: list[str]) -> tuple[Found[str] | None, list[str]]:
    """The DOI if it is beyond reasonable doubt, or else notes on those that were left out."""
    text, block = (title.found.value, title.block) if title else ("", None)
    front = pages.front(block.sheet if block else None)
    sightings = [Sighting(doi, 0, OWN) for doi in map(first_doi, stated) if doi]
    for sheet in pages.all:
        sightings += sightings_on(sheet, text, block, is_front=sheet.number in front)
    groups: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        groups.setdefault(sighting.doi, []).append(sighting)
    weights = {doi: _weight(group) for doi, group in groups.items()}
    objections = {doi: _doubt(group, weights[doi], _objection(doi, weights, pages)) for doi, group in groups.items()}
    ranked = sorted((doi for doi in groups if not objections[doi]), key=lambda doi: -weights[doi])
    if len(ranked) > 1 and weights[ranked[0]] < weights[ranked[1]] + _CONFIRMED:
        return None, [rivals(ranked[0], ranked[1])]
    if ranked:
        page = max(groups[ranked[0]], key=lambda seen: (seen.weight, seen.page > 0)).page
        on_last = pages.last is not None and page == pages.last.number
        return Found(ranked[0], LAST_PAGE if on_last else FIRST_PAGE if page else METADATA), []
    shown = dict.fromkeys(
        seen.doi for seen in sightings if seen.page in (0, *front) and seen.objection != IN_REFERENCES
    )
    return None, [left_out(doi, objections[doi]) for doi in shown][:MOST_NOTES]


def _weight(group: list[Sighting]) -> int:
    """That of the best sighting, and more if other pages or the metadata agree."""
    running = {seen.page for seen in group if seen.in_margin}
    agreeing = {seen.page for seen in group if seen.weight >= OWN}
    best = max(seen.weight for seen in group)
    if len(running) > 1:
        best, agreeing = max(best, OWN), agreeing | running
    return best + _CONFIRMED * min(max(len(agreeing) - 1, 0), 2)


def _objection(doi: str, weights: dict[str, int], pages: Pages) -> str:
    """What is wrong with the DOI itself, wherever it stands."""
    if doubt := doubt_about(doi, printed=False):
        return doubt
    if is_whole_book(doi) and not pages.book_length:
        return OF_THE_WHOLE_BOOK
    if weights[doi] <= OWN and (doubt := doubt_about(doi, printed=True)):
        return doubt
    for other in (other for other, weight in weights.items() if weight >= OWN and other != doi):
        if doi.startswith(other) and re.fullmatch(r"\.\d{3}", doi[len(other) :]):
            return "it belongs to a part of the work"
        if other.startswith(doi) and not _PART_NUMBER.fullmatch(other[len(doi) :]) and weights[other] >= weights[doi]:
            return "it is only the beginning of another"
    return ""


def _doubt(group: list[Sighting], weight: int, objection: str) -> str:
    """The most telling reason to leave a DOI out, if there is any."""
    if weight >= OWN:
        return objection
    reasons = [*(seen.objection for seen in group), objection, NOT_SHOWN_AS_OWN]
    return next(filter(None, reasons))
