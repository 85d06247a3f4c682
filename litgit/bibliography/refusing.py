"""Files that people take for a bibliography that litgit reads, and what to do about each."""

import re

from litgit.bibliography.recognising import head_as_text, suffix_of
from litgit.text.decoding import looks_like_text

_SPREADSHEET = "is a spreadsheet; save it as CSV UTF-8 and import that"
_FROM_ENDNOTE = 'export it from EndNote as text in the style "RefMan (RIS) Export"'
_BY_NAME = {
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), _SPREADSHEET),
    **dict.fromkeys((".enl", ".enlx"), f"is an EndNote library; {_FROM_ENDNOTE}"),
}
_BY_BYTES = (
    (rb"%PDF-", "is a PDF, not a bibliography; give it a name that ends in .pdf"),
    (rb"SQLite format 3\0", "is an SQLite database, but not Zotero's zotero.sqlite"),
    (rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)|\xd0\xcf\x11\xe0", _SPREADSHEET),
    (rb"PK\x03\x04|\x1f\x8b", "is a compressed archive; unpack it and import what it holds"),
    (rb"\{\\rtf", "is rich text (RTF); save it as plain text"),
)
_BY_TEXT = (
    (r"<rdf:RDF", "is RDF; export the items from Zotero as Better BibTeX JSON, CSL JSON or RIS instead"),
    (r"<records>\s*<record>", f"is EndNote XML; {_FROM_ENDNOTE}"),
    (r"<PubmedArticle", "is PubMed XML; save the search in the format PubMed instead"),
    (
        r"<!doctype html|<html|<head[ >]|<body",
        "is a web page (HTML), perhaps a login or error page that was saved in place of the export; download it again",
    ),
    (r"\A\s*<[?a-z]", "is XML, which litgit does not read as a bibliography; export it as RIS or BibTeX instead"),
    (r"^%0 \w", "is in EndNote's tagged format (.enw); download or export it as RIS or BibTeX instead"),
    (r"^RT \w.*\n[A-Z]\w ", "is in RefWorks' tagged format; export it as RIS or BibTeX instead"),
    (r"\Aversion https://git-lfs", "is a Git LFS pointer; fetch the file itself with `git lfs pull`"),
)


def what_else_it_is(head: bytes, name: str) -> str | None:
    """Why a file that starts so cannot be read, worded to follow its name; None if it may still be a bibliography."""
    if reason := _BY_NAME.get(suffix_of(name)):
        return reason
    if reason := next((reason for start, reason in _BY_BYTES if re.match(start, head, re.DOTALL)), None):
        return reason
    if not looks_like_text(head):
        return "is not text, so it is no bibliography that litgit reads"
    text = head_as_text(head[:4096])
    is_markup = text.lstrip().startswith("<")
    for mark, reason in _BY_TEXT:
        if (is_markup or not mark.startswith("<")) and re.search(mark, text, re.IGNORECASE | re.MULTILINE):
            return reason
    return None
