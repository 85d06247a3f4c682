"""Identifying a Markdown or plain-text work from its front matter and its first lines."""

import re

from litgit.convert.document import Document
from litgit.convert.identity import labels
from litgit.convert.identity.doi_notes import (
    OF_ANOTHER_WORK,
    TOO_WEAK,
    left_out,
)
from litgit.convert.identity.evidence import FRONT_MATTER, GUESS, HEADING, METADATA, TEXT, Fields, Found, stated
from litgit.convert.identity.identifiers import ARXIV_BARE, ARXIV_LABELLED, arxiv_id, first_doi, is_placeholder
from litgit.convert.identity.keywords import split_keywords
from litgit.convert.identity.labels import YEAR
from litgit.convert.identity.other_works import is_about_another, lines_about_another
from litgit.convert.identity.people import BY, ET_AL, INCOMPLETE, UNDER_THE_TITLE, read_byline, stated_authors
from litgit.convert.identity.prose import Paragraph, abridge, plain
from litgit.convert.identity.stated_titles import LONGEST_TITLE
from litgit.convert.identity.vocabulary import Vocabulary
from litgit.text.wording import shorten

_HEAD_LINES = 12
_FIELD = re.compile(r"(title|authors?|date|year|published|doi|arxiv) ?: ?(.+)", re.IGNORECASE)
_DATE_LINE = re.compile(r"(\d{4})(?:-\d\d-\d\d)?")
_COPYRIGHT_LINE = re.compile(r"(?:©|copyright) ?(?:©|\(c\))? ?(\d{4})(?:[ ,]\D{0,80})?")
_DOI_LINE = re.compile(r"(?:doi:? ?)?<?(?:https?://(?:dx\.)?doi\.org/)?10\.\d{4,9}/\S+", re.IGNORECASE)
_KIND_SYNONYMS = {
    "paper": "paper article article-journal journal-article journalarticle inproceedings conference conferencepaper "
    "paper-conference preprint",
    "book": "book monograph",
    "chapter": "chapter incollection inbook booksection book-chapter",
    "thesis": "thesis phdthesis mastersthesis dissertation",
    "report": "report techreport technical-report",
}


def identify_text(document: Document, paragraphs: list[Paragraph]) -> Fields:
    found = _front_matter(document)
    title, rest = _title(paragraphs)
    found.title = found.title or title
    head = _head_lines(rest)
    cited = lines_about_another([head], "")
    for position, line in enumerate(head):
        doi = None if found.doi else first_doi(line)
        if line in cited or (doi and found.title and is_about_another(found.title.value)):
            why = OF_ANOTHER_WORK if line in cited else TOO_WEAK
            found.notes += [left_out(doi, why)] if doi else []
            continue
        _read_head_line(line, found)
        if not found.authors and title and position < 2:
            found.authors = _unlabelled_byline(line, head[position + 1 :], Vocabulary(document.text))
    return found


def _front_matter(document: Document) -> Fields:
    origin = FRONT_MATTER if document.source_format in ("markdown", "text") else METADATA
    found = Fields()
    for title in stated(document, "title")[:1]:
        found.title = Found(shorten(title, 2 * LONGEST_TITLE), origin)
    authors = stated(document, "authors", "author")
    if names := stated_authors(authors):
        found.authors = Found(names, origin, INCOMPLETE if any(map(ET_AL.search, authors)) else "")
    for date in [*stated(document, "year")[:1], *stated(document, "date")[:1]]:
        if not found.year and (year := re.search(r"(?<!\d)(1\d{3}|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)", date)):
            found.year = Found(int(year[1]), origin)
    _stated_identifiers(document, origin, found)
    kind = _stated_kind(" ".join(stated(document, "doc_type", "type")[:1]))
    found.doc_type = Found(kind, origin) if kind else None
    keywords = split_keywords(stated(document, "keywords", "tags"))
    found.keywords = Found(keywords, origin) if keywords else None
    summary = abridge(" ".join(stated(document, "abstract", "summary", "description")[:5]))
    found.summary = Found(summary, origin) if summary else None
    return found


def _stated_kind(word: str) -> str | None:
    """litgit's word for a type in front matter. An unfamiliar single word is kept."""
    word = word.lower().replace(" ", "-")
    known = next((kind for kind, synonyms in _KIND_SYNONYMS.items() if word in synonyms.split()), None)
    return known or (word if re.fullmatch(r"[a-z][a-z-]{1,30}", word) else None)


def _stated_identifiers(document: Document, origin: str, found: Fields) -> None:
    for value in stated(document, "doi")[:1]:
        doi = first_doi(value)
        if doi and not is_placeholder(doi):
            found.doi = Found(doi, origin)
        else:
            why = "looks like a template's placeholder" if doi else "is not a DOI"
            found.notes.append(f'The stated DOI "{shorten(value, 80)}" was left out because it {why}.')
    for value in stated(document, "arxiv")[:1]:
        if match := ARXIV_BARE.fullmatch(value) or ARXIV_LABELLED.search(value):
            found.arxiv = Found(arxiv_id(match), origin)
        else:
            found.notes.append(f'The stated arXiv id "{shorten(value, 80)}" was left out because it is not one.')


def _title(paragraphs: list[Paragraph]) -> tuple[Found[str] | None, list[Paragraph]]:
    """The title, and the paragraphs from there on. Badges, a logo or a short notice may stand before a heading."""
    worded = [paragraph for paragraph in paragraphs[:20] if any(map(str.isalnum, paragraph.text))]
    if not worded:
        return None, []
    first = worded[0]
    line = plain(first.lines[0][: 2 * LONGEST_TITLE]).removeprefix("% ")
    field = _FIELD.fullmatch(line)
    if field and field[1].lower() == "title":
        return Found(field[2], TEXT), worded
    for at, paragraph in enumerate(worded[:4]):
        text = paragraph.text
        if paragraph.level:
            if (
                (at == 0 or paragraph.level == 1)
                and len(text) <= LONGEST_TITLE
                and not labels.SECTION_HEADING.fullmatch(text)
            ):
                return Found(text, HEADING), worded[at + 1 :]
            break
    following = plain(first.lines[1][:200]) if len(first.lines) > 1 else ""
    apart = (
        not following
        or BY.match(following)
        or _FIELD.match(following)
        or first.lines[0].startswith("% ")
        or (len(line) < 60 and len(first.lines) < 5 and read_byline(following))
    )
    if not first.level and not field and apart and _looks_like_a_title(line):
        rest = [Paragraph(first.lines[1:]), *worded[1:]]
        return Found(line, GUESS, "The title is a guess: it is the text's first line."), rest
    return None, worded


def _looks_like_a_title(line: str) -> bool:
    if (
        not 2 <= len(line) <= 200
        or line.endswith((".", ",", ";", ":", "。"))
        or line[0].islower()
        or line[0] in "-*|>{<[#/"
    ):
        return False
    lower = line.lower()
    other = labels.SECTION_HEADING.fullmatch(line) or labels.ADDRESS.search(lower) or labels.LEGAL_NOTICE.search(lower)
    return not other and not _date_in(lower) and sum(map(str.isalpha, line)) > len(line) / 2


def _head_lines(paragraphs: list[Paragraph]) -> list[str]:
    """The lines between the title and the first section or running text."""
    lines: list[str] = []
    for paragraph in paragraphs[:_HEAD_LINES]:
        if paragraph.level and not BY.match(paragraph.text):
            break
        for written in paragraph.lines[:_HEAD_LINES]:
            line = plain(written[:1000].strip().removeprefix("- ").removeprefix("* ").removeprefix("% "))
            is_prose = sum(map(str.islower, line.split())) > 6 and not _FIELD.match(line)
            if is_prose or labels.SECTION_HEADING.fullmatch(line):
                return lines[:_HEAD_LINES]
            lines.append(line)
    return lines[:_HEAD_LINES]


def _read_head_line(line: str, found: Fields) -> None:
    field = _FIELD.fullmatch(line)
    name, value = (field[1].lower(), field[2]) if field else ("", "")
    if not found.authors and BY.match(line):
        byline = read_byline(line)
        names = stated_authors([value]) if name.startswith("author") else byline.names if byline else ()
        found.authors = Found(names, TEXT, INCOMPLETE if ET_AL.search(line) else "") if names else None
    dated = value if name in ("date", "year", "published") else _date_in(line.lower())
    if not found.year and (year := YEAR.search(dated.replace("/", " ").replace(".", " "))):
        found.year = Found(int(year[0]), TEXT)
    if not found.doi and _DOI_LINE.fullmatch(line) and (doi := first_doi(line)) and not is_placeholder(doi):
        found.doi = Found(doi, TEXT)
    if not found.arxiv and (match := ARXIV_LABELLED.fullmatch(line)):
        found.arxiv = Found(arxiv_id(match), TEXT)


def _unlabelled_byline(line: str, following: list[str], vocabulary: Vocabulary) -> Found[tuple[str, ...]] | None:
    """Names straight under the title. Nothing but their shape says that they are names, so they are a guess."""
    byline = None if line.endswith((":", "!", "?")) else read_byline(line, vocabulary.is_ordinary)
    if byline is None or not byline.names:
        return None
    after = following[0].lower() if following else ""
    placed = labels.INSTITUTION.search(after) or "@" in after + line or _date_in(after)
    if not (placed or len(byline.names) > 1 or re.search(r"\b[A-Z]\. ", line)):
        return None
    return Found(byline.names, GUESS, UNDER_THE_TITLE)


def _date_in(line: str) -> str:
    """The year, if the line (in lower case) is nothing but a date or a copyright notice."""
    match = labels.DATE_ALONE.fullmatch(line) or _DATE_LINE.fullmatch(line) or _COPYRIGHT_LINE.fullmatch(line)
    return match[1] if match else ""
