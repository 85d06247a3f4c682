"""Identifying a work from its printed pages and its metadata. `pages` has the rows, and each field has its module."""

from litgit.convert.document import Document
from litgit.convert.identity.evidence import FIRST_PAGE, METADATA, Fields, Found, first_stated, stated
from litgit.convert.identity.identifiers import ARXIV_LABELLED, ARXIV_STAMP, arxiv_id
from litgit.convert.identity.keywords import split_keywords
from litgit.convert.identity.other_works import is_about_another, names_another
from litgit.convert.identity.paginated.bylines import choose_authors, unchecked_authors
from litgit.convert.identity.paginated.dois import choose_doi
from litgit.convert.identity.paginated.kinds import printed_kind
from litgit.convert.identity.paginated.pages import PrintedSheet, read_pages
from litgit.convert.identity.paginated.titles import choose_title
from litgit.convert.identity.paginated.years import choose_year
from litgit.convert.identity.stated_titles import is_plausible_title
from litgit.convert.identity.vocabulary import Vocabulary


def identify_pages(document: Document) -> Fields:
    pages = read_pages(document)
    vocabulary = Vocabulary(document.text or "\n".join(sheet.text for sheet in pages.first))
    stated_title, subject, created = (first_stated(document, key) for key in ("title", "subject", "creationdate"))
    authors = stated(document, "author", "authors")

    found = Fields()
    title = choose_title(pages.first, stated_title, vocabulary)
    found.title, block = title or (None, None)
    found.authors = choose_authors(pages.first, block, authors, vocabulary)
    # Whoever troubled to give a scan its title probably gave its author too.
    if not found.authors and not any(sheet.number == 1 for sheet in pages.first) and is_plausible_title(stated_title):
        found.authors = unchecked_authors(authors)
    subject = "" if names_another(subject) else subject
    found.year = choose_year(pages, block, subject, created)
    # A long subject is an abstract, and a DOI in it is one that the abstract cites.
    own = [*stated(document, "doi")[:3], subject if len(subject) < 250 else ""]
    own += [stated_title] if "10." in stated_title and not is_about_another(stated_title) else []
    found.doi, found.notes = choose_doi(pages, title, own)
    found.arxiv = _own_arxiv_id(pages.first, stated_title)
    found.doc_type = printed_kind(pages, found.doi.value if found.doi else "", on_arxiv=found.arxiv is not None)
    keywords = split_keywords(stated(document, "keywords"))
    found.keywords = Found(keywords, METADATA) if len(keywords) > 1 else None
    return found


def _own_arxiv_id(sheets: list[PrintedSheet], stated_title: str) -> Found[str] | None:
    """The id in arXiv's stamp, or one that has a paragraph of the first page to itself."""
    rows = [row for sheet in sheets[:1] for row in sheet.rows if "arxiv" in row.text.lower()]
    for row in rows:
        if stamp := ARXIV_STAMP.match(row.text):
            return Found(arxiv_id(stamp), FIRST_PAGE)
    for row in rows:
        alone = ARXIV_LABELLED.fullmatch(row.text.partition(" [")[0])
        continues = row.top > sheets[0].height / 5 and sheets[0].lead_in(row, 1)
        if alone and not continues and not sheets[0].in_references(row, after=0):
            return Found(arxiv_id(alone), FIRST_PAGE)
    stamp = ARXIV_LABELLED.match(stated_title)
    return Found(arxiv_id(stamp), METADATA) if stamp else None
