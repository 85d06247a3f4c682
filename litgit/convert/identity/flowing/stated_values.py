"""Reading a year, a DOI, keywords or marked-up words out of a file's metadata."""

import re
from html import unescape

from litgit.convert.document import Document
from litgit.convert.identity.doi_notes import MOST_NOTES, OF_THE_WHOLE_BOOK, left_out, rivals
from litgit.convert.identity.evidence import METADATA, Found, one_line, stated
from litgit.convert.identity.identifiers import doubt_about, first_doi, is_whole_book
from litgit.convert.identity.keywords import split_keywords
from litgit.convert.identity.prose import visible

_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20[0-6]\d)(?:[01]\d[0-3]\d)?(?!\d)")
_BARE_DOI = re.compile(r"(?:(?:urn:|info:)?doi[:/] ?|(?:https?://)?(?:dx\.|www\.)?doi\.org/)*10\.\d{4,9}/\S+", re.I)
_INLINE_TAG = re.compile(r"</?(?:i|b|em|strong|span|italic|sc)\b[^<>]{0,200}>", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|h\d|ul|ol|li|a|font|blockquote)\b[^<>]{0,300}>", re.IGNORECASE)


def stated_year(document: Document, *keys: str) -> Found[int] | None:
    dates = (date for key in keys for date in stated(document, key)[:1])
    # Programs write the start of their calendar where they have no date.
    years = (_YEAR.search(date) for date in dates if not date.startswith(("1970-01-01T", "1601-01-01")))
    return next((Found(int(year[1]), METADATA) for year in years if year), None)


def stated_doi(document: Document, *keys: str, is_part: bool = False) -> tuple[Found[str] | None, list[str]]:
    """The DOI under the first of these keys that has any, or else notes on those that were left out."""
    for key in keys:
        values = (value for value in stated(document, key) if _BARE_DOI.fullmatch(value))
        dois = list(dict.fromkeys(filter(None, map(first_doi, values))))
        doubts = {doi: doubt_about(doi, printed=len(dois) > 1) for doi in dois}
        for doi in filter(is_whole_book, dois if is_part else ()):
            doubts[doi] = OF_THE_WHOLE_BOOK
        sound = [doi for doi in dois if not doubts[doi]]
        if len(sound) == 1:
            return Found(sound[0], METADATA), []
        if sound:
            return None, [rivals(sound[0], sound[1])]
        if dois:
            return None, [left_out(doi, doubts[doi]) for doi in dois[:MOST_NOTES]]
    return None, []


def fitting_keywords(document: Document, *keys: str) -> Found[tuple[str, ...]] | None:
    """Keywords that the text bears out. A site or a template gives all its documents the same ones."""
    keywords = split_keywords(stated(document, *keys))
    text = visible(document.text[:200_000]).lower() if keywords else ""
    return Found(keywords, METADATA) if sum(word.lower() in text for word in keywords) > 0.7 * len(keywords) else None


def without_tags(text: str) -> str:
    return one_line(_BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", unescape(text))))
