"""Putting the evidence together as one proposed record."""

from litgit.convert.document import Document
from litgit.convert.identity.evidence import (
    FILE_NAME,
    FIRST_PAGE,
    FRONT_MATTER,
    GUESS,
    TEXT,
    WORD_COUNTS,
    Fields,
    Found,
    Identity,
    one_line,
)
from litgit.convert.identity.file_names import FileName, read_file_name
from litgit.convert.identity.identifiers import ARXIV_LABELLED, arxiv_id, arxiv_year
from litgit.convert.identity.keywords import commonest_words, printed_keywords
from litgit.convert.identity.prose import Paragraph, opening_paragraphs, summarise
from litgit.corpus.source_formats import family_of
from litgit.text.folding import fold
from litgit.text.identifiers import ARXIV_REGISTRANT


def propose(document: Document, file_name: str) -> Identity:
    if document.source_format in ("rst", "asciidoc"):
        from litgit.convert.identity.flowing.light_markup import as_markdown

        document = as_markdown(document)
    paragraphs = opening_paragraphs(document.text)
    found = _fields(document, paragraphs)
    title = _fall_back_on_name(found, read_file_name(file_name))
    _complete_from_arxiv(found)
    is_believed = found.keywords and found.keywords.origin == FRONT_MATTER
    if not is_believed and (keywords := printed_keywords(paragraphs)):
        found.keywords = Found(keywords, TEXT)
    if not found.keywords and (keywords := commonest_words(document.text)):
        found.keywords = Found(keywords, WORD_COUNTS)
    found.summary = found.summary or summarise(paragraphs, title)
    if document.ocr_pages[:1] == (1,) and FIRST_PAGE in (field.origin for field in (found.title, found.doi) if field):
        found.notes.append("The first page was read by OCR: check the spelling of what the record takes from it.")
    found.doc_type = found.doc_type or Found("paper", GUESS)

    fields = {name: value for name, value in vars(found).items() if isinstance(value, Found) and value.value}
    notes = [*(field.note for field in fields.values() if field.note), *found.notes]
    return Identity(
        **{name: field.value for name, field in fields.items()},
        provenance={name: field.origin for name, field in fields.items()},
        notes=tuple(map(one_line, notes)),
    )


def _fields(document: Document, paragraphs: list[Paragraph]) -> Fields:
    # Each kind of document pays only for compiling its own patterns.
    family = family_of(document.source_format)
    if family == "pages" or document.first_pages:
        from litgit.convert.identity.paginated import identify_pages

        return identify_pages(document)
    if family in ("e-book", "web page", "typescript"):
        from litgit.convert.identity.flowing.structured import identify_structured

        return identify_structured(document, paragraphs)
    from litgit.convert.identity.flowing.plain_texts import identify_text

    return identify_text(document, paragraphs)


def _fall_back_on_name(found: Fields, name: FileName) -> str:
    """Fill the gaps from the file's name, and return the title. A name that is a citation beats a guessed title."""
    if (
        not found.title
        or not found.title.value
        or (found.title.origin == GUESS and name.year and not _starts_alike(found.title.value, name.title))
    ):
        found.title = Found(name.title, FILE_NAME)
    if not found.authors and name.authors:
        found.authors = Found(
            name.authors, FILE_NAME, "The authors are from the file's name, which may not list them all."
        )
    if name.year and (not found.year or found.year.origin == GUESS):
        found.year = Found(name.year, FILE_NAME)
    if not found.arxiv and name.arxiv:
        found.arxiv = Found(name.arxiv, FILE_NAME)
    return found.title.value


def _starts_alike(title: str, shortened: str) -> bool:
    return fold(title).startswith(fold(shortened))


def _complete_from_arxiv(found: Fields) -> None:
    if found.doi and not found.arxiv and found.doi.value.startswith(ARXIV_REGISTRANT):
        match = ARXIV_LABELLED.fullmatch(found.doi.value.removeprefix(ARXIV_REGISTRANT))
        found.arxiv = Found(arxiv_id(match), found.doi.origin) if match else None
    if found.arxiv and not found.year:
        found.year = Found(arxiv_year(found.arxiv.value), GUESS, "The year is a guess: it is that of the arXiv id.")
