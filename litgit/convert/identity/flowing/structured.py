"""Identifying a web page, an e-book or a word processor's file."""

from litgit.convert.document import Document
from litgit.convert.identity.evidence import GUESS, Fields, Found, first_stated, stated
from litgit.convert.identity.flowing.ebooks import identify_ebook
from litgit.convert.identity.flowing.front_page import FrontPage
from litgit.convert.identity.flowing.stated_values import fitting_keywords
from litgit.convert.identity.flowing.web_pages import identify_web_page
from litgit.convert.identity.prose import Paragraph
from litgit.convert.identity.stated_titles import is_plausible_title
from litgit.corpus.source_formats import family_of

_UNPRINTED = "The title is from the file's metadata, and was not found in its opening."


def identify_structured(document: Document, paragraphs: list[Paragraph]) -> Fields:
    """A publisher's metadata is believed. A word processor's is whatever the file began as, and must be printed too."""
    family = family_of(document.source_format)
    is_typescript, is_page = family == "typescript", family == "web page"
    if is_typescript:
        found = Fields(keywords=fitting_keywords(document, "keywords"))
    else:
        found = identify_web_page(document, paragraphs) if is_page else identify_ebook(document)
    front = FrontPage(document, paragraphs)
    claimed = first_stated(document, "title")
    found.title = found.title or front.title(claimed)
    if not found.title and is_plausible_title(claimed):
        found.title = Found(claimed, GUESS, _UNPRINTED)
    title = found.title.value if found.title else ""
    found.authors = found.authors or front.authors(title, stated(document, "author"))
    if is_typescript or is_page or found.doi:
        found.year = found.year if found.year and found.year.origin != GUESS else front.year(title) or found.year
    if not found.doi and not any("DOI" in note for note in found.notes):
        found.doi, notes = front.doi(title)
        found.notes += notes
    found.arxiv = found.arxiv or front.arxiv(title)
    return found
