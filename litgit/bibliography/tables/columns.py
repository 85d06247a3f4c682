"""What the columns of a table mean."""

import re

from litgit.bibliography.entry import EXPORTED


def column_name(heading: str) -> str:
    """Without case, spaces and punctuation, so that `Source_Title` is `source title`."""
    return re.sub(r"[\W_]+", "", heading.casefold())


# For each meaning, its headings, the best first. The record's own name for a field always comes before them.
_HEADINGS = {
    "key": "id, bib key, citation key, cite key, bibtex key, key, ref id, reference id, record id, covidence #",
    "title": "article title, document title, item title, paper title, primary title, titel, titre, título, titolo",
    "authors": "author full names, author, author(s), author names, creators, creator, autor, autoren, auteur, "
    "auteurs, autores, first author",
    "group_authors": "group authors, corporate author",
    "editors": "editor, editor(s), book editors",
    "translators": "translator",
    "year": "publication year, published year, pub year, year published, year of publication, jahr, année, año, ano",
    "date": "publication date, date published, published, issued, pub date, date of publication, datum",
    "month": "month, published month",
    "day": "day",
    "journal": "journal title, journal name, journaltitle, zeitschrift, revue, revista",
    "container": "source title, source title/anthology title, publication title, journal/book, container title, "
    "secondary title, publication, venue, published in, source",
    "journal_short": "journal abbreviation, abbreviated source title, journal iso abbreviation, short journal",
    "booktitle": "proceedings title, anthology title",
    "series": "book series title, series title",
    "volume": "journal volume, vol",
    "number": "issue, journal issue, issue number",
    "pages": "page, page range, pagination, seiten",
    "first_page": "start page, page start, first page, beginning page",
    "last_page": "end page, page end, last page, ending page",
    "publisher": "book publisher, verlag, school",
    "address": "place, publisher city, publisher place, location",
    "isbn": "isbns",
    "issn": "issns",
    "doi": "item doi, digital object identifier, doi link, doi url",
    "arxiv": "arxiv id",
    "pmid": "pubmed id, medline pmid",
    "pmcid": "pmc id",
    "url": "link, article url, external url, source linkout, pdf link",
    "accessed": "access date, urldate",
    "language": "language of original document, article language",
    "abstract": "abstract note",
    "note": "extra",
    "keywords": "keyword, author keywords, index keywords, keywords plus, ieee terms, manual tags, "
    "automatic tags, tags, mesh terms, emtree medical index terms (major focus), emtree drug index terms (major focus)",
    "entry_type": "bibtex type",
    "kind": "item type, document type, content type, reference type, publication type, document identifier, type",
    "files": "file, file attachments, files, pdf, attachments, pdf path",
    "overflow": "litgit",
}
HEADINGS = {
    meaning: list(
        dict.fromkeys(
            column_name(heading)
            for heading in [meaning * (meaning in EXPORTED), *_HEADINGS.get(meaning, "").split(",")]
            if heading
        )
    )
    for meaning in (*_HEADINGS, *EXPORTED)
}
MEANINGS = {name: meaning for meaning, names in HEADINGS.items() for name in names}
