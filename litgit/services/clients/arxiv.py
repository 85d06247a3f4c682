"""arXiv: preprints' records, and the addresses of their PDFs."""

import re
from collections.abc import Iterable
from functools import partial

from litgit.bibliography.latex.plain import to_plain
from litgit.bibliography.values import find_doi
from litgit.services.clock import MONTH
from litgit.services.failures import BadReplyError
from litgit.services.identifiers import arxiv_of, arxiv_of_doi, doi_of, in_path
from litgit.services.network.addresses import mirror_of
from litgit.services.network.batching import batches, by_request
from litgit.services.network.channel import Channel, Params, Service
from litgit.services.network.connection import Connection
from litgit.services.replies.composing import composed, person
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import LONGEST_ABSTRACT, count, prose, word, year_of
from litgit.services.replies.xml_values import Element, root_in, text_at
from litgit.services.sites import ARXIV
from litgit.services.work import OpenCopy, Update, Work

BATCH_SIZE = 100
_SUBJECT_CLASS = re.compile(r"\.[A-Za-z-]+(?=/)")
_BAD_ID = re.compile(r"incorrect id format for (\S+)")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_PAPER = r"(?:paper|article|submission|manuscript|preprint|work|draft|version)"
# No field tells it. The authors say it in the comment, or in place of the abstract.
_WITHDRAWN = re.compile(
    r"^\W*(?:paper |article |submission )?withdrawn\b(?= *(?:$|[^\w ]|by|due|for|because|as|since|pending))"
    rf"|(?:^|[.;:] )(?:th(?:is|e) )?{_PAPER} (?:has been|is being|is|was) (?:\w+ly )?withdrawn\b(?! from (?!arxiv))"
    rf"|\b(?:we|i|authors?) (?:\w+ ){{0,3}}withdrawn? (?:this|the|our|my) {_PAPER}\b(?! from (?!arxiv))",
    re.IGNORECASE,
)


class Arxiv:
    def __init__(self, connection: Connection) -> None:
        address = "https://export.arxiv.org"
        service = Service(ARXIV.name, ARXIV.title, address, {"": ARXIV.interval}, throttling=ARXIV.throttling)
        self._channel = Channel(service, connection)

    def works(self, ids: Iterable[str], *, max_age: float = MONTH) -> dict[str, Work]:
        """The latest versions, under the ids asked for. A journal's DOI is in `updates`, since it is another text's."""
        return by_request(ids, _normal, lambda valid: self._many(valid, max_age))

    def work(self, id: str, *, max_age: float = MONTH) -> Work | None:
        return self.works([id], max_age=max_age).get(id)

    def pdf_url(self, id: str) -> str:
        """Of the latest version, unless the id names one."""
        return _pdf_url(id)

    def _many(self, ids: list[str], max_age: float) -> dict[str, Work]:
        found: dict[str, Work] = {}
        for batch in batches(ids, BATCH_SIZE):
            # One id that arXiv finds malformed fails the whole request, so that is made again without it.
            while batch:
                params: Params = {"id_list": ",".join(batch), "start": 0, "max_results": BATCH_SIZE}
                answer = self._channel.ask("/api/query", params, partial(_read, batch), max_age=max_age, answers=(400,))
                if isinstance(answer, dict):
                    found |= answer
                    break
                batch.remove(answer)
        return found


def _normal(written: str) -> str | None:
    """arXiv answers `math.GT/0309136` as `math/0309136`."""
    found = arxiv_of(written)
    return _SUBJECT_CLASS.sub("", found) if found else None


def _pdf_url(id: str) -> str:
    return f"{mirror_of(ARXIV.name) or 'https://arxiv.org'}/pdf/{in_path(id)}"


def _read(batch: list[str], reply: Reply) -> dict[str, Work] | str:
    """The works, or the id that was refused."""
    feed = root_in(reply, "feed")
    entries = feed.findall("{*}entry")
    errors = [word(text_at(entry, "summary")) for entry in entries if "/api/errors" in text_at(entry, "id")]
    if errors or reply.status == 400:
        refused = _BAD_ID.search(" ".join(errors))
        if refused and refused[1] in batch:
            return refused[1]
        raise BadReplyError(f"is an error: {' '.join(errors) or 'HTTP 400'}")
    if len(entries) < min(count(text_at(feed, "totalResults")) or 0, len(batch)):
        raise BadReplyError("has fewer entries than it counts")
    return dict(map(_read_entry, entries))


def _read_entry(entry: Element) -> tuple[str, Work]:
    arxiv = _normal(text_at(entry, "id").rpartition("/abs/")[2])
    if arxiv is None:
        raise BadReplyError("has an entry without an id")
    published, updated = (_DATE.match(word(text_at(entry, name))) for name in ("published", "updated"))
    dois = (doi_of(find_doi(part)) for part in word(text_at(entry, "doi")).split())
    # Any further DOIs are those of errata.
    journal_doi = next((doi for doi in dois if doi and not arxiv_of_doi(doi)), None)
    updates = [Update("published", journal_doi)] if journal_doi else []
    abstract = _plain(text_at(entry, "summary"))
    if _WITHDRAWN.search(prose(text_at(entry, "comment"))) or _WITHDRAWN.match(abstract.lstrip()):
        updates.append(Update("withdrawal", None, updated[0] if updated else None))
    return arxiv, composed(
        "arxiv",
        title=_plain(text_at(entry, "title")),
        authors=[person(_plain(text_at(author, "name"))) for author in entry.findall("{*}author")],
        year=year_of(published[0][:4]) if published else None,
        entry_type="preprint",
        venue="arXiv",
        abstract=abstract,
        arxiv=arxiv,
        copies=[OpenCopy(_pdf_url(arxiv), "pdf", "preprint")],
        updates=updates,
        more={"date": published[0] if published else ""},
    )


def _plain(text: str) -> str:
    """Authors type LaTeX there, but mean `%`, `&`, `#`, the `~` of `~3` and a lone `$` as themselves."""
    text = text[: 2 * LONGEST_ABSTRACT]
    dollars = len(re.findall(r"(?<!\\)\$", text))
    if "\\" not in text and (not dollars or dollars % 2):
        return text
    text = re.sub(r"(?<!\\)[%&#$]" if dollars % 2 else r"(?<!\\)[%&#]", r"\\\g<0>", text)
    return to_plain(re.sub(r"(?<![^\s(])~", r"\\textasciitilde{}", text))
