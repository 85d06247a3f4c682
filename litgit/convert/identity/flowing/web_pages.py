"""Identifying a saved web page from its meta tags and its heading."""

import re
from html import unescape

from litgit.convert.document import Document
from litgit.convert.identity.evidence import GUESS, HEADING, METADATA, Fields, Found, first_stated, one_line, stated
from litgit.convert.identity.flowing.stated_values import fitting_keywords, stated_doi, stated_year, without_tags
from litgit.convert.identity.identifiers import ARXIV_BARE, arxiv_id
from litgit.convert.identity.people import read_byline, stated_authors
from litgit.convert.identity.prose import Paragraph
from litgit.convert.identity.stated_titles import LONGEST_TITLE, is_junk_title
from litgit.text.folding import fold

# Each list is in falling order of trust. Tags for scholarly indexes describe the work; the others often the site.
_TITLES = ("citation_title", "bepress_citation_title", "eprints.title", "wkhealth_title", "prism.title")
_PAGE_TITLES = ("dc.title", "dcterms.title", "og.title", "title", "schema.headline", "schema.name")
_AUTHORS = ("citation_author", "citation_authors", "bepress_citation_author", "eprints.creators_name")
_AUTHORS_ELSEWHERE = ("wkhealth_authors", "dc.creator", "dc.creator.personalname", "dcterms.creator", "schema.author")
_DATES = (
    "citation_publication_date citation_cover_date citation_date citation_year bepress_citation_date eprints.date "
    "prism.publicationdate prism.coverdate dc.date.issued dcterms.issued dc.date dcterms.date citation_online_date "
    "schema.datepublished article.published_time"
).split()
_DOIS = (
    "citation_doi bepress_citation_doi wkhealth_doi prism.doi dc.identifier.doi dc.identifier dcterms.identifier doi "
    "schema.identifier schema.sameas"
).split()
_KINDS = {
    "citation_dissertation_institution": "thesis",
    "citation_technical_report_institution": "report",
    "citation_inbook_title": "chapter",
    "citation_journal_title": "paper",
    "citation_conference_title": "paper",
}
_SCHEMA_KINDS = {
    "scholarlyarticle": "paper",
    "book": "book",
    "chapter": "chapter",
    "thesis": "thesis",
    "report": "report",
}
_SITE_SEPARATOR = re.compile(r" (?:[|–—·•»«/-]|::?) | ?[|｜] ?|(?<=[^\x00-\u2fff])[_-]")


def identify_web_page(document: Document, paragraphs: list[Paragraph]) -> Fields:
    """What the page's tags say. Its opening paragraphs fill the gaps afterwards."""
    found = Fields(title=_title(document, paragraphs), authors=_authors(document), year=stated_year(document, *_DATES))
    kind = next((kind for key, kind in _KINDS.items() if key in document.metadata), None)
    kind = kind or _SCHEMA_KINDS.get("".join(stated(document, "schema.type")).lower())
    found.doc_type = Found(kind, METADATA) if kind else None
    found.doi, found.notes = stated_doi(document, *_DOIS, is_part=kind == "chapter")
    if match := ARXIV_BARE.fullmatch(first_stated(document, "citation_arxiv_id")):
        found.arxiv = Found(arxiv_id(match), METADATA)
    found.keywords = fitting_keywords(document, "citation_keywords", "citation_keyword", "schema.keywords", "keywords")
    return found


def _title(document: Document, paragraphs: list[Paragraph]) -> Found[str] | None:
    for title in stated(document, *_TITLES)[:1]:
        if len(title) <= 2 * LONGEST_TITLE:
            return Found(without_tags(title), METADATA)
    site = fold(first_stated(document, "og.site_name"))
    names = [one_line(unescape(name)) for key in _PAGE_TITLES for name in stated(document, key)[:1]]
    names = [name for name in names if fold(name) != site and len(name) <= LONGEST_TITLE]
    headings = [paragraph.text for paragraph in paragraphs if 0 < paragraph.level <= 3][:12]
    headings = [heading for heading in headings if fold(heading) not in ("", site)]
    for name in names:
        parts = _SITE_SEPARATOR.split(name)
        cuts = [part for at in range(len(parts)) for part in (parts[: at + 1], parts[at:], parts[at : at + 1])]
        forms = {fold("".join(cut)) for cut in cuts} | {fold(name.partition(": ")[2])}
        matching = [heading for heading in headings if fold(heading) in forms]
        # Where the site's name is a heading too, it stands above the work's.
        best = next((heading for heading in matching if fold(heading) == fold(name)), matching[-1] if matching else "")
        if best and (len(matching) > 1 or fold(name).startswith(fold(best)) or 2 * len(best) > len(name)):
            return Found(best, HEADING)
    if stated(document, "styled title"):
        return None
    for name in names:
        parts = [part for part in _SITE_SEPARATOR.split(name) if fold(part) not in ("", site)]
        longest = max(parts, key=len, default="")
        main = next((p.text for p in paragraphs if p.level == 1 and p.text in headings and p.text not in parts), "")
        if len(main) > 0.6 * len(longest) and len(main.split()) > 2 and len(main) <= LONGEST_TITLE:
            return Found(main, HEADING)
        if len(longest) > 1 and not is_junk_title(longest):
            if len(parts) == 1:
                return Found(longest, METADATA)
            return Found(longest, GUESS, "The title is a guess: it is the longest part of the page's own title.")
    return None


def _authors(document: Document) -> Found[tuple[str, ...]] | None:
    site = fold(first_stated(document, "og.site_name"))
    values = stated(document, *_AUTHORS, *_AUTHORS_ELSEWHERE)
    if not values and stated(document, "dc.identifier", "dc.identifier.doi"):
        values = stated(document, "dc.contributor")  # as HighWire's journals have their authors
    if not values and "word" not in "".join(stated(document, "generator")).lower().split():
        values = [value for value in stated(document, "author") if read_byline(value)]
    values = [value for value in values if fold(value) not in (site, "admin") and "://" not in value]
    names = stated_authors(values)
    return Found(names, METADATA) if names else None
