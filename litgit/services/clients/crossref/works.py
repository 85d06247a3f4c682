"""Reading Crossref's record of a work: its description, what has happened to it since, and its references."""

import re
from typing import Any

from litgit.bibliography.dates import parse_date
from litgit.bibliography.people import Name
from litgit.bibliography.values import find_doi
from litgit.services.failures import BadReplyError
from litgit.services.identifiers import arxiv_of, doi_of
from litgit.services.replies.composing import composed, entry_type_of, named, person
from litgit.services.replies.values import LONGEST_ABSTRACT, Json, at, count, each, first, objects, prose, word, year_of
from litgit.services.work import Link, LinkList, Update, UpdateKind, Work

# All that is read, bar the references, which are most of a record's bytes.
FIELDS = (
    "DOI,title,subtitle,author,editor,issued,published-print,published-online,container-title,short-container-title,"
    "type,volume,issue,page,article-number,publisher,ISSN,ISBN,abstract,updated-by,update-to,relation,"
    "is-referenced-by-count,references-count"
)
# The first that is part of a notice's type decides.
_KINDS: dict[str, UpdateKind] = {
    "reinstat": "reinstatement",
    "partial": "partial-retraction",
    "retract": "retraction",
    "withdraw": "withdrawal",
    "removal": "removal",
    "concern": "concern",
    **dict.fromkeys(("correct", "errat", "corrigend", "addend", "clarification"), "correction"),
    **dict.fromkeys(("version", "edition"), "new-version"),
}
_ABSTRACT_HEADING = re.compile(r"\A\s*<(?:jats:)?title>\s*(?:abstract|summary)[.:]?\s*</(?:jats:)?title>", re.I)
_ARXIV_LABEL = re.compile(r"arxiv(?:\.org/(?:abs|pdf)/|:) ?\S+", re.IGNORECASE)


def read_work(item: Any) -> Work:
    """A record whose DOI or notices cannot be read is refused, since it would pass for a miss or for a clean one."""
    doi = _own_doi(item)
    entry_type, date = entry_type_of(item.get("type")), _issued(item)
    containers = [name for name in each(item.get("container-title")) if prose(name)] or [item.get("container-title")]
    updates, abstract = _updates(item), item.get("abstract")
    is_retracted = any(update.kind == "retraction" for update in updates)
    return composed(
        "crossref",
        title=_title(item),
        authors=_people(item.get("author")),
        year=year_of(date[:4]),
        entry_type=entry_type,
        # A chapter has its series first, and then its book.
        venue=containers[-1 if entry_type == "incollection" else 0] or at(first(item.get("institution")), "name"),
        abstract=_ABSTRACT_HEADING.sub("", abstract[: 4 * LONGEST_ABSTRACT]) if isinstance(abstract, str) else None,
        doi=doi,
        cited_by=count(item.get("is-referenced-by-count")),
        reference_count=_reference_count(item),
        is_retracted=is_retracted,
        updates=updates,
        is_notice=_is_notice(item, doi) and not is_retracted,
        more={
            "date": date,
            "editors": _people(item.get("editor")) if entry_type != "article" else [],
            "series": prose(containers[0]) if entry_type == "incollection" and len(containers) > 1 else "",
            "journal_short": prose(first(item.get("short-container-title"))) if entry_type == "article" else "",
            "pages": prose(word(item.get("page")) or word(item.get("article-number"))),
            **{
                ours: prose(word(first(item.get(theirs))))
                for ours, theirs in (("volume", "volume"), ("number", "issue"), ("issn", "ISSN"), ("isbn", "ISBN"))
            },
            "publisher": prose(item.get("publisher")),
        },
    )


def read_references(item: Json) -> LinkList:
    _own_doi(item)  # anything else would pass for a work that cites nothing
    entries, total = item.get("reference"), _reference_count(item)
    if entries is not None and not isinstance(entries, list):
        raise BadReplyError("has no list under `reference`")
    if not entries:
        return LinkList((), "withheld" if total else "complete", total)
    links = tuple(filter(None, map(_reference, objects(entries))))
    total = max(total or 0, len(entries))
    return LinkList(links, "truncated" if len(objects(entries)) < total else "complete", total)


def _own_doi(item: Any) -> str:
    doi = doi_of(at(item, "DOI"))
    if doi is None:
        raise BadReplyError("has a record without a DOI")
    return doi


def _reference(entry: Json) -> Link | None:
    printed = prose(entry.get("unstructured"))
    title = entry.get("article-title") or entry.get("volume-title") or entry.get("series-title")
    container = entry.get("journal-title") or (entry.get("volume-title") if entry.get("article-title") else None)
    label = _ARXIV_LABEL.search(printed)
    work = composed(
        "crossref",
        title=title,
        authors=[person(entry.get("author"))],
        year=year_of(word(entry.get("year"))[:4]),
        venue=container,
        doi=doi_of(find_doi(word(entry.get("DOI")))) or doi_of(find_doi(printed)),
        arxiv=arxiv_of(label[0]) if label else None,
        more={"volume": prose(word(entry.get("volume"))), "pages": prose(word(entry.get("first-page")))},
    )
    return Link(work, printed=printed or None) if work.doi or work.arxiv or work.title or printed else None


def _reference_count(item: Json) -> int | None:
    return count(item.get("references-count", item.get("reference-count")))


def _title(item: Json) -> Any:
    title, subtitle = first(item.get("title")), first(item.get("subtitle"))
    main, rest = prose(title), prose(subtitle)
    if not main or not rest or rest.casefold() in main.casefold():
        return title
    return f"{title.rstrip()}{'' if main[-1] in '.:?!' else ':'} {subtitle}"


def _people(value: Any) -> list[Name]:
    return [named(one.get("family") or one.get("name"), one.get("given"), one.get("suffix")) for one in objects(value)]


def _issued(item: Json) -> str:
    return next(filter(None, (_date(item.get(key)) for key in ("issued", "published-print", "published-online"))), "")


def _date(value: Any) -> str:
    parts = each(first(at(value, "date-parts")))
    if not parts or not (year := year_of(parts[0])):
        return ""
    # As much of it as makes a date.
    written = ("-".join(map(word, parts[:length])) for length in (3, 2))
    return next((date.iso for date in map(parse_date, written) if date.iso and date.year == year), str(year))


def _updates(item: Json) -> list[Update]:
    notices = item.get("updated-by")
    notices = [] if notices is None else notices
    if not isinstance(notices, list) or not all(isinstance(at(one, "type"), str) and one["type"] for one in notices):
        raise BadReplyError("has notices under `updated-by` that cannot be read")
    updates = [
        Update(kind, doi_of(notice.get("DOI")), _date(notice.get("updated")) or None)
        for notice in notices
        if (kind := next((kind for part, kind in _KINDS.items() if part in notice["type"].lower()), None))
    ]
    versions = (doi_of(one.get("id")) for one in objects(at(item, "relation", "is-preprint-of")))
    return updates + [Update("published", doi) for doi in versions if doi]


def _is_notice(item: Json, doi: str) -> bool:
    """A notice may be titled `RETRACTED: ...` after the paper that it retracts."""
    targets = {doi_of(one.get("DOI")) for one in objects(item.get("update-to"))} - {None}
    return bool(targets) and doi not in targets
