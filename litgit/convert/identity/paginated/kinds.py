"""What kind of work the opening pages show a document to be."""

import re

from litgit.convert.identity.evidence import FIRST_PAGE, GUESS, Found
from litgit.convert.identity.identifiers import is_whole_book
from litgit.convert.identity.paginated.pages import Pages

_FEWEST_PAGES_OF_A_THESIS = 25
_THESIS = re.compile(
    r"partial fulfil|for the degree of|(?:doctoral|ph\.? ?d\.?|master'?’?s?|bachelor'?’?s?) (?:thesis|dissertation)"
    r"|(?:thesis|dissertation) (?:submitted|presented)"
    r"|zur erlangung|(?:master|bachelor|diplom)arbeit|thèse|obtention du|tesis doctoral|tesi di|proefschrift"
    r"|диссертация|学位论文|[博修]士論文"
)
_REPORT = re.compile(
    r"^\W{0,3}(?:\w+ ){0,3}(?:(?:technical|internal|final|annual) (?:report|memo\w*)"
    r"|(?:research )?report (?:no\b|\d)|rapport de recherche)",
    re.MULTILINE,
)
_CHAPTER = re.compile(r"^(?:chapter|kapitel|chapitre|cap[ií]t[ou]lo) (?:\d{1,2}|[ivx]{1,5})\b[.:]?$", re.MULTILINE)
_CHAPTER_DOI = re.compile(r"97[89](?:-?\d){10}[_.-](?:ch)?\d")


def printed_kind(pages: Pages, doi: str, *, on_arxiv: bool) -> Found[str]:
    """What the title page calls the work; failing that, a guess from its length."""
    title_pages = "\n".join(sheet.text.lower() for sheet in pages.first if len(sheet.rows) < 45)
    rows = pages.first[0].rows if pages.first else ()
    top = "\n".join(row.text.lower() for row in (rows if len(rows) < 25 else rows[:8]))
    if pages.count >= _FEWEST_PAGES_OF_A_THESIS and _THESIS.search(title_pages):
        return Found("thesis", FIRST_PAGE)
    if pages.book_length and ("isbn" in title_pages or is_whole_book(doi)):
        return Found("book", FIRST_PAGE)
    if not pages.book_length and _CHAPTER.search(top):
        return Found("chapter", FIRST_PAGE)
    if not doi and _REPORT.search(top):
        return Found("report", FIRST_PAGE)
    if _CHAPTER_DOI.search(doi):
        return Found("chapter", GUESS)
    return Found("book" if pages.book_length and not (doi or on_arxiv) else "paper", GUESS)
