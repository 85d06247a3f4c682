"""Reading Semantic Scholar's description of a paper, and of a citation."""

import re
from typing import Any

from litgit.bibliography.people import are_initials
from litgit.services.identifiers import arxiv_of, arxiv_of_doi, doi_of, pmcid_of, pmid_of
from litgit.services.replies.composing import composed, copies_at, person
from litgit.services.replies.values import Json, at, count, each, objects, prose, truth, word, year_of
from litgit.services.work import Link, OpenCopy, Work

FIELDS = (
    "title,year,authors,externalIds,venue,journal,abstract,citationCount,referenceCount,openAccessPdf,publicationTypes"
)
LINK_FIELDS = f"contexts,intents,isInfluential,{FIELDS}"
PAPER_ID = re.compile(r"[0-9a-f]{40}")
_INTENTS = ("background", "methodology", "result")
_PREPRINT_SERVER = re.compile(r"(?:arxiv|biorxiv|medrxiv|chemrxiv)(?:\.org)?", re.IGNORECASE)
# A paper may have several. The first here decides.
_ENTRY_TYPES = {
    "Conference": "inproceedings",
    "JournalArticle": "article",
    "BookSection": "incollection",
    "Book": "book",
    "Review": "article",
    "Dataset": "dataset",
}
_TITLE_WORDS = range(3, 31)


def read_work(paper: Any) -> Work | None:
    """None for what is no paper. Where a reference was not matched, its "title" may be any scrap of the page."""
    if not isinstance(paper, dict):
        return None
    ids, paper_id = paper.get("externalIds"), word(paper.get("paperId"))
    doi, arxiv = doi_of(at(ids, "DOI")), arxiv_of(at(ids, "ArXiv"))
    venue = prose(paper.get("venue")) or prose(at(paper, "journal", "name"))
    entry_type = _entry_type(paper, venue, bool(arxiv_of_doi(doi) if doi else arxiv))
    numbers = {key: prose(word(at(paper, "journal", key))) for key in ("volume", "pages")}
    work = composed(
        "semantic-scholar",
        title=paper.get("title"),
        authors=[person(author.get("name")) for author in objects(paper.get("authors"))],
        year=year_of(paper.get("year")),
        entry_type=entry_type,
        venue=venue,
        abstract=paper.get("abstract"),
        doi=doi,
        arxiv=arxiv,
        pmid=pmid_of(at(ids, "PubMed")),
        pmcid=pmcid_of(at(ids, "PubMedCentral")),
        semantic_scholar=paper_id if PAPER_ID.fullmatch(paper_id) else None,
        cited_by=count(paper.get("citationCount")),
        reference_count=count(paper.get("referenceCount")),
        copies=_copies(paper.get("openAccessPdf")),
        more={} if numbers["volume"].startswith("abs/") else numbers,
    )
    return work if paper_id or work.doi or work.arxiv or work.pmid or _could_be_a_paper(work) else None


def read_link(row: Json, end: str) -> Link | None:
    work = read_work(row.get(end))
    if work is None:
        return None
    paired = objects(row.get("contextsWithIntent"))
    sentences = [*each(row.get("contexts")), *(pair.get("context") for pair in paired)]
    intents = each(row.get("intents"))
    return Link(
        work,
        contexts=tuple(dict.fromkeys(filter(None, map(prose, sentences)))),
        intents=tuple(intent for intent in _INTENTS if intent in intents),
        influential=truth(row.get("isInfluential")),
    )


def _entry_type(paper: Json, venue: str, is_only_on_arxiv: bool) -> str | None:
    if _PREPRINT_SERVER.fullmatch(venue) or (is_only_on_arxiv and not venue):
        return "preprint"
    types = each(paper.get("publicationTypes"))
    return next((entry_type for name, entry_type in _ENTRY_TYPES.items() if name in types), None)


def _copies(offered: Any) -> list[OpenCopy]:
    """Whatever its name, the field often holds a landing page."""
    url = at(offered, "url")
    is_page = re.match(r"https?://(?:dx\.)?doi\.org/", word(url))
    is_publishers = at(offered, "status") in ("GOLD", "HYBRID", "BRONZE")
    return copies_at(None if is_page else url, url if is_page else None, "published" if is_publishers else "unknown")


def _could_be_a_paper(work: Work) -> bool:
    """Not a name, a heading, or a sentence that has neither year nor author."""
    words = [one for one in (work.title or "").replace(",", " ").split() if one != "and" and not are_initials(one)]
    is_list_of_names = 3 * len(words) <= 2 * len((work.title or "").split())
    is_shaped = len(words) in _TITLE_WORDS and words[0][0] not in "•·*-–" and not is_list_of_names
    return is_shaped and bool(work.year or work.authors)
