"""Reading OpenAlex's description of a work."""

import re
from typing import Any

from litgit.services.identifiers import arxiv_of_doi, arxiv_of_url, doi_of, pmcid_of, pmid_of
from litgit.services.replies.composing import composed, copies_at, entry_type_of, person, version_of
from litgit.services.replies.values import Json, at, count, each, objects, prose, truth, word, year_of
from litgit.services.work import OpenCopy, Work

FIELDS = (
    "id,doi,title,publication_year,ids,type,authorships,primary_location,best_oa_location,locations,"
    "open_access,biblio,cited_by_count,referenced_works,referenced_works_count,is_retracted,abstract_inverted_index"
)
_ID = re.compile(r"(?:https?://openalex\.org/(?:works/)?)?[Ww]([0-9]{1,15})")
_MOST_AUTHORS = 100  # OpenAlex cuts the list there


def id_of(value: Any) -> str | None:
    found = _ID.fullmatch(value.strip()) if isinstance(value, str) else None
    return f"W{found[1]}" if found else None


def read_work(row: Any) -> Work | None:
    """None if nothing says which work it is."""
    own_id = id_of(at(row, "id")) or id_of(at(row, "ids", "openalex"))
    doi = doi_of(at(row, "doi")) or doi_of(at(row, "ids", "doi"))
    title = at(row, "title") or at(row, "display_name")
    if not (own_id or doi or prose(title)):
        return None
    places = objects([row.get("best_oa_location"), row.get("primary_location"), *each(row.get("locations"))])
    authorships = objects(row.get("authorships"))
    references = tuple(dict.fromkeys(filter(None, map(id_of, each(row.get("referenced_works"))))))
    reference_count = count(row.get("referenced_works_count"))
    addresses = (word(place.get(key)) for place in places for key in ("landing_page_url", "pdf_url", "doi"))
    return composed(
        "openalex",
        title=title,
        authors=[person(at(one, "author", "display_name") or one.get("raw_author_name")) for one in authorships],
        year=year_of(row.get("publication_year")),
        entry_type=_entry_type(row, doi),
        venue=at(row, "primary_location", "source", "display_name") or at(row, "primary_location", "raw_source_name"),
        abstract=_abstract(row.get("abstract_inverted_index")),
        doi=doi,
        arxiv=next(filter(None, map(arxiv_of_url, addresses)), None),
        pmid=pmid_of(at(row, "ids", "pmid")),
        pmcid=pmcid_of(at(row, "ids", "pmcid")),
        openalex=own_id,
        cited_by=count(row.get("cited_by_count")),
        reference_count=(len(references) or None) if reference_count is None else reference_count,
        references=references,
        copies=_copies(row, places),
        is_retracted=truth(row.get("is_retracted")),
        # Not the date: where OpenAlex knows only the year or the month, it says the first day of it.
        more={**_numbers(row.get("biblio")), "more_authors": len(authorships) == _MOST_AUTHORS},
    )


def _entry_type(row: Json, doi: str | None) -> str | None:
    """Its `article` covers papers in proceedings too, and some that are only on arXiv."""
    stated, place = entry_type_of(row.get("type")), row.get("primary_location")
    if stated not in ("article", None):
        return stated
    source_type = at(place, "source", "type")
    on_arxiv = arxiv_of_doi(doi) if doi else arxiv_of_url(word(at(place, "landing_page_url")))
    if on_arxiv and source_type not in ("journal", "conference"):
        return "preprint"
    return entry_type_of(at(place, "raw_type")) or ("inproceedings" if source_type == "conference" else stated)


def _copies(row: Json, places: list[Json]) -> list[OpenCopy]:
    copies = [
        copy
        for place in places
        if place.get("is_oa") is True or (place.get("is_oa") is not False and place.get("pdf_url"))
        for copy in copies_at(place.get("pdf_url"), place.get("landing_page_url"), version_of(place.get("version")))
    ]
    return copies + copies_at(None, at(row, "open_access", "oa_url"), "unknown")


def _numbers(biblio: Any) -> dict[str, str]:
    ends = dict.fromkeys(filter(None, (prose(word(at(biblio, key)), 40) for key in ("first_page", "last_page"))))
    volume, issue = (prose(word(at(biblio, key)), 80) for key in ("volume", "issue"))
    return {"volume": volume, "number": issue, "pages": "-".join(ends)}


def _abstract(index: Any) -> str:
    words = index.items() if isinstance(index, dict) else ()
    placed = {place: text for text, places in words for place in each(places) if isinstance(place, int)}
    return " ".join(placed[place] for place in sorted(placed))
