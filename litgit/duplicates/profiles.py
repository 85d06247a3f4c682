"""What is compared of a record, worked out once."""

import re
from dataclasses import dataclass

from litgit.bibliography.values import find_arxiv, find_doi
from litgit.corpus.record import Record, people_of
from litgit.duplicates.bylines import Person, parse_people
from litgit.duplicates.particulars import Particulars, particulars_of
from litgit.duplicates.places import Place, parse_place
from litgit.duplicates.title_words import Title, parse_title, split_edition
from litgit.duplicates.titles import is_generic
from litgit.duplicates.venues import Venue, names_a_meeting, parse_venue
from litgit.text.identifiers import is_preprint_doi

_PREPRINT_SERVER = re.compile(r"rxiv|preprint|\bssrn\b|\bcorr\b$|research square", re.IGNORECASE)
_PAPER_KINDS = ("paper", "preprint", "misc", None)
# Less may be no more than a library's stamp on an unread scan.
_FEWEST_TOKENS = 100


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    id: str
    record: Record
    title: Title
    is_guessed: bool  # the title, from the file's name
    is_generic: bool
    people: tuple[Person, ...]
    year: int | None
    venue: Venue
    place: Place
    doi: str | None  # a preprint server's too
    pmid: str | None
    arxiv: str | None
    isbns: frozenset[str]
    edition: str | None
    particulars: Particulars
    kind: str | None  # None for a paper, and where nobody has said
    is_preprint: bool
    is_from_document: bool  # so that it has no journal to tell
    text_hash: str | None
    distinct_from: frozenset[str]


def profile_of(source_id: str, record: Record, distinct_from: frozenset[str]) -> Profile:
    def said(key: str) -> str:
        return record.text(key) or str(record.number(key) or "")

    written, edition = (said("title"), None) if said("journal") else _title_and_edition(said("title"), said("edition"))
    title, year, doi = parse_title(written), record.number("year"), find_doi(said("doi"))
    container = said("journal") or said("booktitle") or said("journal_short")
    on_server = _PREPRINT_SERVER.search(container) is not None
    venue = frozenset() if on_server else parse_venue(container) | parse_venue(said("journal_short"))
    arxiv = find_arxiv(said("arxiv")) or (find_arxiv(container) if on_server else None)
    is_from_document = "original" in record.fields and "imported" not in record.fields and not container
    kind = record.text("doc_type")
    is_unpublished = bool(arxiv or kind == "preprint" or said("text_version") == "preprint") and not venue and not doi
    # What litgit takes a document for is a guess. Reference managers put an article's online date in `edition`.
    kind = None if kind in _PAPER_KINDS or (is_from_document and not record.is_edited("doc_type")) else kind
    return Profile(
        id=source_id,
        record=record,
        title=title,
        is_guessed=record.origin("title") == "file-name",
        is_generic=is_generic(title),
        people=parse_people(people_of(record)),
        year=year,
        venue=venue,
        place=parse_place(said("volume"), said("number"), said("pages"), year, at_meeting=names_a_meeting(container)),
        doi=doi,
        pmid=said("pmid").strip() or None,
        arxiv=arxiv,
        isbns=_isbns(said("isbn")),
        edition=edition,
        particulars=particulars_of(record),
        kind=kind,
        is_preprint=on_server or is_unpublished or (is_preprint_doi(doi) and not venue),
        is_from_document=is_from_document,
        text_hash=_text_hash(record),
        distinct_from=distinct_from,
    )


def _title_and_edition(title: str, edition: str) -> tuple[str, str | None]:
    words, (bare, in_title) = parse_title(edition).words, split_edition(title)
    stated = next((word for word in words if word.isdecimal()), words[0] if words else None)
    return (bare, in_title) if in_title and stated in (None, in_title) else (title, stated)


def _isbns(written: str) -> frozenset[str]:
    """The nine digits that the short and the long form share."""
    numbers = re.findall(r"(?<![0-9])(?:97[89])?([0-9]{9})[0-9Xx](?![0-9])", written.replace("-", ""))
    return frozenset(numbers)


def _text_hash(record: Record) -> str | None:
    tokens = record.number("token_count")
    if record.text("fulltext") not in ("yes", "local") or (tokens is not None and tokens < _FEWEST_TOKENS):
        return None
    return record.text("text_sha256") or record.text("conversion", "text_sha256")
