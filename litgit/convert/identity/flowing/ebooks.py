"""Identifying an EPUB or a Kindle book from its metadata."""

import re

from litgit.convert.document import Document
from litgit.convert.identity.evidence import GUESS, METADATA, TEXT, Fields, Found, first_stated, stated
from litgit.convert.identity.flowing.stated_values import stated_doi, stated_year, without_tags
from litgit.convert.identity.identifiers import is_whole_book
from litgit.convert.identity.keywords import split_keywords
from litgit.convert.identity.labels import CJK
from litgit.convert.identity.people import stated_authors, unique
from litgit.convert.identity.prose import abridge, visible
from litgit.convert.identity.stated_titles import LONGEST_TITLE, is_junk_title
from litgit.text.folding import fold

_IMPRINT_REACH = 15_000
_NOBODY = frozenset(
    "unknown unbekannt inconnu desconocido sconosciuto неизвестный 未知 不明 author admin calibre".split()
)
_COPYRIGHT = re.compile(
    r"^.{0,60}?(?:©|\bcopyright\b,?|first (?:published|edition)[^\d\n]{0,40}) ?(?:\(c\) )?(?:[^\d\n]{0,40} )?"
    r"((?:(?:1[5-9]|20)\d\d\b(?:, |[-–])?)+)",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_OF_THE_NAME = re.compile(r",? \(?\d{3,4}\??[-–](?:\d{3,4})?\)?$|[ /]\(?[编編]?著\)?$|^[\[【（(]\w{1,3}[\]】）)]")
_ISBN = re.compile(r"isbn|^97[89](?:-?\d){10}$", re.IGNORECASE)


def identify_ebook(document: Document) -> Fields:
    found = Fields(authors=_authors(document))
    for title in stated(document, "title.main", "title", "title.expanded", "title.extended")[:1]:
        if not is_junk_title(title) and fold(title) not in _NOBODY and len(title) <= LONGEST_TITLE:
            found.title = Found(title, METADATA)
    found.doi, found.notes = stated_doi(document, "prism.doi", "identifier", "dcterms.identifier")
    is_article = found.doi and not is_whole_book(found.doi.value) and len(document.text) < 300_000
    found.doc_type = Found("paper" if is_article else "book", GUESS)
    found.year = _year(document, found)
    keywords = split_keywords([";".join(stated(document, "subject"))])
    found.keywords = Found(keywords, METADATA) if keywords else None
    summary = abridge(without_tags(first_stated(document, "description")))
    found.summary = Found(summary, METADATA) if len(summary) > 30 else None
    return found


def _authors(document: Document) -> Found[tuple[str, ...]] | None:
    printed, filed = stated(document, "creator"), stated(document, "creator.file-as")
    # The filing form shows where the family name ends, if it is the same name at all.
    forms = zip(printed, filed if len(filed) == len(printed) else printed, strict=True)
    values = [
        other if other.count(",") == 1 and sorted(fold(other)) == sorted(fold(name)) else name for name, other in forms
    ]
    names = unique(name for value in values if fold(value) not in _NOBODY for name in _names(value))
    if names:
        return Found(names, METADATA)
    editors = stated_authors(stated(document, "creator.edt", "contributor.edt"))
    return Found(editors, GUESS, "The book names no author; these are its editors.") if editors else None


def _names(value: str) -> tuple[str, ...]:
    value = _NOT_OF_THE_NAME.sub("", value).strip()
    # In CJK, a raised dot parts the words of one foreign name.
    return (value,) if CJK.match(value) and re.fullmatch(r"\w+(?:[·・]\w+)+", value) else stated_authors([value])


def _year(document: Document, found: Fields) -> Found[int] | None:
    """An e-book's date is mostly that of the file, so it counts only where something else bears it out."""
    if original := stated_year(document, "date.original-publication", "prism.publicationdate", "prism.coverdate"):
        return original
    keys = "dcterms.issued", "date.publication", "date"
    dated = stated_year(document, *keys)
    opening, end = (
        [max(map(int, re.findall(r"\d{4}", years))) for years in _COPYRIGHT.findall(visible(part))]
        for part in (document.text[:_IMPRINT_REACH], document.text[_IMPRINT_REACH:][-_IMPRINT_REACH:])
    )
    if dated and dated.value in opening + end:
        return dated
    if opening:
        return Found(opening[0], TEXT)
    if dated and (found.doi or any(map(_ISBN.search, stated(document, "identifier")))):
        return Found(dated.value, GUESS, "The year is a guess: it is the e-book's, and the work may be older.")
    if dated:
        found.notes.append(f"The year {dated.value} was left out because it may be only that of the e-book's making.")
    return None
