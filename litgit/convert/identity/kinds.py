"""What kind of work a document is."""

import re

from litgit.convert.identity.dois import FEWEST_PAGES_OF_A_BOOK
from litgit.convert.identity.evidence import FIRST_PAGE, GUESS, Found
from litgit.convert.identity.identifiers import is_whole_book
from litgit.convert.identity.layout import Sheet

_FEWEST_PAGES_OF_A_THESIS = 25
_THESIS = re.compile(
    r"partial fulfil|for the degree of|(?:doctoral|ph\.? ?d\.?|master'?’?s?|bachelor'?’?s?) (?:thesis|dissertation)|(?:thesis|dissertation) (?:submitted|presented)"
    r"|zur erlangung|(?:master|bachelor|diplom)arbeit|thèse|obtention du|tesis doctoral|tesi di|proefschrift|диссертация|学位论文|[博修]士論文"
)
_REPORT = re.compile(
    r"^\W{0,3}(?:\w+ ){0,3}(?:(?:technical|internal|final|annual) (?:report|memo\w*)|(?:research )?report (?:no\b|\d)|rapport de recherche)",
    re.MULTILINE,
)
_CHAPTER = re.compile(r"^(?:chapter|kapitel|chapitre|cap[ií]t[ou]lo) (?:\d{1,2}|[ivx]{1,5})\b[.:]?$", re.MULTILINE)
_CHAPTER_DOI = re.compile(r"97[89](?:-?\d){10}[_.-](?:ch)?\d")
_SYNONYMS = {
    "paper": "paper article article-journal journal-article journalarticle inproceedings conference conferencepaper paper-conference preprint",
    "book": "book monograph",
    "chapter": "chapter incollection inbook booksection book-chapter",
    "thesis": "thesis phdthesis mastersthesis dissertation",
    "report": "report techreport technical-report",
}


def stated_kind(word: str) -> str | None:
    """litgit's word for a type in front matter. An unfamiliar single word is kept."""
    word = word.lower().replace(" ", "-")
    known = next((kind for kind, synonyms in _SYNONYMS.items() if word in synonyms.split()), None)
    return known or (word if re.fullmatch(r"[a-z][a-z-]{1,30}", word) else None)


def printed_kind(sheets: list[Sheet], page_count: int, doi: str | None, arxiv: str | None) -> Found[str]:
    title_pages = "\n".join(sheet.text.lower() for sheet in sheets if len(sheet.rows) < 45)
    top = "\n".join(row.text.lower() for sheet in sheets[:1] for row in sheet.rows[:8])
    if page_count >= _FEWEST_PAGES_OF_A_THESIS and _THESIS.search(title_pages):
        return Found("thesis", FIRST_PAGE)
    if page_count >= FEWEST_PAGES_OF_A_BOOK and ("isbn" in title_pages or (doi and is_whole_book(doi))):
        return Found("book", FIRST_PAGE)
    if page_count < FEWEST_PAGES_OF_A_BOOK and (_CHAPTER.search(top) or (doi and _CHAPTER_DOI.search(doi))):
        return Found("chapter", FIRST_PAGE)
    if not doi and (
        _REPORT.search(top) or (sheets and len(sheets[0].rows) < 25 and _REPORT.search(sheets[0].text.lower()))
    ):
        return Found("report", FIRST_PAGE)
    return Found("book" if page_count >= FEWEST_PAGES_OF_A_BOOK and not (doi or arxiv) else "paper", GUESS)
