"""From what one service says to a `Work`. All readers end here, so that a work reads alike from each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from litgit.bibliography.markup import from_html
from litgit.bibliography.name_lists import one_name
from litgit.bibliography.people import Name
from litgit.bibliography.values import normalised
from litgit.corpus.retractions import standing_retractions
from litgit.services.identifiers import arxiv_of_doi, arxiv_of_url, doi_of, url_of
from litgit.services.replies.values import LONGEST_ABSTRACT, LONGEST_LINE, prose, word
from litgit.services.work import OpenCopy, TextVersion, Update, UpdateKind, Work
from litgit.text.cleaning import clean_line

_LONGEST_NAME = 200
_VERSIONS: dict[str, TextVersion] = {
    "publishedVersion": "published",
    "acceptedVersion": "accepted",
    "submittedVersion": "preprint",
}
# Crossref's names, which OpenAlex and Unpaywall partly share, and OpenAlex's own.
_ENTRY_TYPES = {
    name: entry_type
    for entry_type, names in {
        "article": "journal-article article review letter editorial erratum retraction data-paper",
        "inproceedings": "proceedings-article conference-paper",
        "preprint": "posted-content preprint",
        "book": "book monograph edited-book reference-book book-set",
        "proceedings": "proceedings",
        "incollection": "book-chapter book-section book-part",
        "inreference": "reference-entry",
        "thesis": "dissertation",
        "report": "report report-component",
        "standard": "standard",
        "dataset": "dataset database",
        "software": "software",
    }.items()
    for name in names.split()
}
_PARTS_OF_BOOKS = ("inproceedings", "incollection", "inreference")
_NOTICE = re.compile(r"\[?(retracted|withdrawn|removed)(?: (?:article|chapter|paper))?(?: ?:|\]:?) *(?=\S)", re.I)
_NOTICE_KINDS: dict[str, UpdateKind] = {"retracted": "retraction", "withdrawn": "withdrawal", "removed": "removal"}
# These answer programs with a challenge. The number leads to the same file in the open bucket.
_PMC_PAGE = re.compile(
    r"https?://(?:(?:www\.)?europepmc\.org|(?:www\.|pmc\.)?ncbi\.nlm\.nih\.gov)/"
    r"(?:(?:pmc/)?articles/(?:PMC)?|article/PMC/(?:PMC)?|backend/ptpmcrender\.fcgi\?accid=PMC)([1-9][0-9]{0,9})(?![0-9])",
    re.IGNORECASE,
)
_ABSTRACT_LABEL = re.compile(r"\A(?:Abstract|ABSTRACT)(?:[.:] | (?=[A-Z][a-z]* [a-z]))")
_OWN_FIELDS = ("title", "authors", "year", "doc_type")


def composed(
    service: str,
    *,
    title: Any,
    authors: Sequence[Name] = (),
    year: int | None = None,
    entry_type: str | None = None,
    venue: Any = None,
    abstract: Any = None,
    doi: str | None = None,
    arxiv: str | None = None,
    pmcid: str | None = None,
    copies: Iterable[OpenCopy] = (),
    is_retracted: bool | None = None,
    updates: Iterable[Update] = (),
    is_notice: bool | None = None,
    more: Mapping[str, Any] | None = None,
    **known: Any,
) -> Work:
    """`title`, `venue` and `abstract` are as in the reply. `more` is as for `normalised`, `known` as in `Work`."""
    plain_title, marked = _without_mark(prose(title), is_retracted, is_notice)
    place, copies = "" if url_of(venue) else prose(venue), list(copies)
    said: dict[str, Any] = {
        "title": plain_title,
        "authors": list(authors),
        "year": str(year or ""),
        "entry_type": entry_type or "",
    }
    said |= {"latex": {"title": _latex(title, plain_title)}, **(more or {})}
    if entry_type == "article" or entry_type in _PARTS_OF_BOOKS:
        said["journal" if entry_type == "article" else "booktitle"] = place
    fields = normalised(said, "csl", {})
    if entry_type is None:
        del fields["entry_type"], fields["doc_type"]
    updates = _settled(updates, marked, is_retracted)
    in_pmc = (f"PMC{found[1]}" for copy in copies if (found := _PMC_PAGE.match(copy.url)))
    on_arxiv = filter(None, (arxiv_of_url(copy.url) for copy in copies))
    return Work(
        service=service,
        title=plain_title or None,
        authors=tuple(fields.get("authors", ())),
        year=fields.get("year"),
        # An arXiv DOI says no more than the id, and would seem to contradict the journal's DOI.
        doi=None if arxiv_of_doi(doi) else doi,
        arxiv=arxiv_of_doi(doi) or arxiv or next(on_arxiv, None),
        pmcid=pmcid or next(in_pmc, None),
        venue=place or None,
        doc_type=fields.get("doc_type"),
        is_preprint=entry_type == "preprint",
        abstract=_ABSTRACT_LABEL.sub("", prose(abstract, LONGEST_ABSTRACT)) or None,
        copies=_worth_trying(copies, None if entry_type == "preprint" else doi),
        is_retracted=_is_retracted(updates, is_retracted),
        updates=updates,
        details={key: value for key, value in fields.items() if key not in _OWN_FIELDS},
        **known,
    )


def entry_type_of(value: Any) -> str | None:
    return _ENTRY_TYPES.get(word(value))


def version_of(value: Any) -> TextVersion:
    return _VERSIONS.get(word(value), "unknown")


def person(value: Any) -> Name:
    """A name in one piece, in any order."""
    return one_name(prose(value, _LONGEST_NAME))


def named(family: Any, given: Any = None, suffix: Any = None) -> Name:
    return Name(*(prose(part, _LONGEST_NAME) for part in (family, given, suffix)))


def copies_at(pdf: Any, page: Any, version: TextVersion) -> list[OpenCopy]:
    found = [OpenCopy(url, "pdf", version)] if (url := url_of(pdf)) else []
    return [*found, OpenCopy(url, "page", version)] if (url := url_of(page)) else found


def _worth_trying(copies: list[OpenCopy], published_doi: str | None) -> tuple[OpenCopy, ...]:
    """Files before pages, and otherwise in the service's order."""
    distinct: dict[str, OpenCopy] = {}
    for copy in sorted(copies, key=lambda copy: copy.kind != "pdf"):
        if not _PMC_PAGE.match(copy.url):
            distinct.setdefault(copy.url, replace(copy, version=_version_at(copy, published_doi)))
    return tuple(distinct.values())


def _version_at(copy: OpenCopy, published_doi: str | None) -> TextVersion:
    """A repository's entry is often called submitted although its address is the published work's DOI."""
    if arxiv_of_url(copy.url):
        return "preprint"
    if published_doi and copy.version == "preprint" and doi_of(copy.url) == published_doi:
        return "published"
    return copy.version


def _without_mark(title: str, is_retracted: bool | None, is_notice: bool | None) -> tuple[str, UpdateKind | None]:
    """`Withdrawn: a memoir` is a title, and `Retracted: ...` may be a notice's, which few services tell apart."""
    found = None if is_notice else _NOTICE.match(title)
    if found and (found[1].isupper() or is_retracted or (is_notice is False and found[1].lower() == "retracted")):
        return title[found.end() :], _NOTICE_KINDS.get(found[1].lower())
    return title, None


def _settled(updates: Iterable[Update], marked: UpdateKind | None, is_retracted: bool | None) -> tuple[Update, ...]:
    """Oldest first, each notice once. A mark in the title, or `is_retracted`, counts where no notice says the same."""
    distinct: dict[tuple[UpdateKind, str | None], Update] = {}
    for update in sorted(updates, key=lambda update: (update.date or "9", update.kind, update.doi or "")):
        distinct.setdefault((update.kind, update.doi), update)
    implied: tuple[UpdateKind | None, ...] = (marked, "retraction" if is_retracted else None)
    for kind in implied:
        if kind and all(kind != listed for listed, _ in distinct):
            distinct[kind, None] = Update(kind)
    return tuple(distinct.values())


def _is_retracted(updates: Sequence[Update], stated: bool | None) -> bool | None:
    if all(update.kind != "retraction" for update in updates):
        return stated
    return any(one["kind"] == "retraction" for one in standing_retractions(list(map(vars, updates))))


def _latex(title: Any, plain: str) -> str | None:
    """Keeps a species' italics for the bibliography."""
    if not isinstance(title, str) or "<" not in title or len(title) > LONGEST_LINE:
        return None
    text, latex = from_html(title)
    return latex if clean_line(text) == plain else None
