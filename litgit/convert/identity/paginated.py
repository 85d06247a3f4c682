"""Identifying a work from its printed pages and its metadata."""

import re

from litgit.convert.document import Document
from litgit.convert.identity.bylines import choose_authors, unchecked_authors
from litgit.convert.identity.dois import Work, choose_doi
from litgit.convert.identity.evidence import FIRST_PAGE, METADATA, Findings, Found, stated
from litgit.convert.identity.identifiers import ARXIV_LABELLED, ARXIV_STAMP, arxiv_id
from litgit.convert.identity.keywords import split_keywords
from litgit.convert.identity.kinds import printed_kind
from litgit.convert.identity.layout import Sheet, read_sheet
from litgit.convert.identity.titles import choose_title, is_plausible_title
from litgit.convert.identity.vocabulary import Vocabulary
from litgit.convert.identity.years import choose_year

_MOST_PAGES = 6


def identify_pages(document: Document) -> Findings:
    pages = [page for page in document.first_pages[:_MOST_PAGES] if page.number not in document.garbled_pages]
    sheets = [sheet for sheet in map(read_sheet, pages) if sheet.rows]
    end = document.last_page
    is_new = end and end.number not in document.garbled_pages and all(page.number != end.number for page in pages)
    last = read_sheet(end) if end and is_new else None
    vocabulary = Vocabulary(document.text or "\n".join(sheet.text for sheet in sheets))
    stated_title, subject, created = (
        " ".join(stated(document, key)[:1]) for key in ("title", "subject", "creationdate")
    )
    page_count = document.page_count or len(pages)

    found = Findings()
    title = choose_title(sheets, stated_title, vocabulary)
    found.title, block = title or (None, None)
    authors = stated(document, "author", "authors")
    found.authors = choose_authors(sheets, block, authors, vocabulary)
    if not found.authors and not (sheets and sheets[0].number == 1) and is_plausible_title(stated_title):
        found.authors = unchecked_authors(authors)
    found.year = choose_year(sheets, last, block, subject, created)
    # A long subject is an abstract, and a DOI in it is one that the abstract cites.
    own = [*stated(document, "doi")[:3], stated_title, subject if len(subject) < 250 else ""]
    found.doi, found.notes = choose_doi(
        sheets, last, own, Work(found.title.value if found.title else "", block, page_count)
    )
    found.arxiv = _own_arxiv_id(sheets, stated_title)
    found.doc_type = printed_kind(sheets, page_count, found.doi and found.doi.value, found.arxiv and found.arxiv.value)
    keywords = split_keywords(stated(document, "keywords"))
    found.keywords = Found(keywords, METADATA) if len(keywords) > 1 else None
    return found


def _own_arxiv_id(sheets: list[Sheet], stated_title: str) -> Found[str] | None:
    """The id in arXiv's stamp, or one that has a row of the first page to itself."""
    for sheet in sheets[:1]:
        rows = [row for row in sheet.rows if "arxiv" in row.text.lower()]
        for row in rows:
            if stamp := ARXIV_STAMP.match(row.text):
                return Found(arxiv_id(stamp), FIRST_PAGE)
        for row in rows:
            alone = ARXIV_LABELLED.match(row.text)
            if alone and re.fullmatch(r"(?: ?\[[\w.-]+\])?", row.text[alone.end() :]) and not sheet.in_references(row):
                if not sheet.lead_in(row, 1) or row.top < sheet.height / 5:
                    return Found(arxiv_id(alone), FIRST_PAGE)
    stamp = ARXIV_LABELLED.match(stated_title)
    return Found(arxiv_id(stamp), METADATA) if stamp else None
