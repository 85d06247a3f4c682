"""Getting an open copy of a work: down the ladder, until a real PDF of the right work is in hand."""

import hashlib
import json
import re
import shutil
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from litgit.convert.workers import Failure
from litgit.corpus.cache import write_atomically
from litgit.fetching.description import Description
from litgit.fetching.fronts import read_fronts
from litgit.fetching.judging import Sought, judge, version_of
from litgit.fetching.leads import Ladder, Lead, WorkIds
from litgit.services import clock
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.services.landing import read_landing_page
from litgit.services.network.pacing import GUESSED_ABSENCE
from litgit.services.replies.values import LONGEST_URL
from litgit.services.sites import ARCHIVES
from litgit.services.web import Download, DownloadError
from litgit.services.work import OpenCopy, TextVersion, Work
from litgit.system import replace_file
from litgit.text.wording import printable

Result = Literal[
    "fetched",
    "missing",
    "blocked",
    "forbidden-address",
    "too-large",
    "unreachable",
    "not-a-pdf",
    "no-link",
    "damaged",
    "wrong-work",
    "unverified",
]

_MOST_DOWNLOADS = 16
_MOST_LINKS_OF_A_PAGE = 2
_PATIENCE_SECONDS = 3 * clock.DAY
_NO_ADDRESS = {"step": "services", "result": "no-address", "reason": "none knows of an open copy"}
_RECEIPT, _THROTTLED, _PART = "copied.json", "throttled.json", "download.part"


@dataclass(frozen=True)
class Copied:
    """With `unavailable`, the ladder was not finished: nothing is known, and `tried` is not for a record."""

    file: Path | None = None
    url: str | None = None
    version: TextVersion = "unknown"
    tried: list[dict[str, str]] = field(default_factory=list)  # each with `step`, `url`, `result` and `reason`
    unavailable: UnavailableError | None = None

    @property
    def fetched(self) -> dict[str, Any]:
        """The record's field of that name."""
        return {**({"from": self.url} if self.url else {}), "tried": self.tried}

    @property
    def why_none(self) -> str:
        return str(self.unavailable) if self.unavailable else describe_attempts(self.tried)


def describe_attempts(tried: Sequence[dict[str, str]]) -> str:
    told = (f"{one.get('step')}: {one.get('reason') or one.get('result')}" for one in tried)
    return "; ".join(dict.fromkeys(told))


def fetch_copy(
    services: Services, description: Description, work: Work | None, folder: Path, *, links: Sequence[str] = ()
) -> Copied:
    """`links` are further addresses that a record gives for the PDF.

    The file is put in a folder of its own under `folder`. While it is there, the same call sends no request.
    """
    ids = WorkIds(
        description.doi or (work.doi if work else None),
        description.arxiv,
        description.pmid or (work.pmid if work else None),
        work.openalex if work else None,
    )
    key = [ids.doi, ids.arxiv, ids.pmid, ids.openalex, description.title, *links]
    place = folder / hashlib.sha256(json.dumps(key).encode()).hexdigest()[:20]
    stem = re.sub(r"[^a-z0-9.]+", "-", (ids.arxiv or ids.doi or ids.pmid or "open-copy").lower())
    file = place / f"{stem[:80].strip('.-') or 'open-copy'}.pdf"
    if earlier := _earlier(file):
        return earlier
    place.mkdir(parents=True, exist_ok=True)
    climb = _Climb(services, description, Ladder(services, ids, work, links), file)
    try:
        copied = climb.run()
    except UnavailableError as error:
        copied = Copied(tried=climb.tried, unavailable=error)
    finally:
        (place / _PART).unlink(missing_ok=True)
    if copied.file:
        receipt = {"url": copied.url, "version": copied.version, "tried": copied.tried, "md5": _md5(file)}
        write_atomically(place / _RECEIPT, json.dumps(receipt).encode())
    with suppress(OSError):
        place.rmdir()
    return copied


def forget_copy(copied: Copied) -> None:
    """Once the corpus has its own copy of the file."""
    if copied.file:
        shutil.rmtree(copied.file.parent, ignore_errors=True)


def _earlier(file: Path) -> Copied | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        receipt = json.loads(file.with_name(_RECEIPT).read_bytes())
        if receipt["md5"] == _md5(file):
            return Copied(file, receipt["url"], receipt["version"], receipt["tried"])
    return None


class _Climb:
    def __init__(self, services: Services, description: Description, ladder: Ladder, file: Path) -> None:
        self._services, self._description, self._ladder, self._file = services, description, ladder, file
        self.tried: list[dict[str, str]] = []
        self._asked: set[str] = set()
        self._pages: deque[Lead] = deque()  # the links on pages that were served where a PDF was promised

    def run(self) -> Copied:
        for lead in self._ladder:
            if lead.step == "landing-page" and (copied := self._follow_links()):
                return copied
            if copied := self._try(lead):
                return copied
        return self._follow_links() or Copied(tried=self.tried or [dict(_NO_ADDRESS)])

    def _follow_links(self) -> Copied | None:
        while self._pages:
            if copied := self._try(self._pages.popleft(), is_linked=True):
                return copied
        return None

    def _try(self, lead: Lead, *, is_linked: bool = False) -> Copied | None:
        url = lead.copy.url
        if url in self._asked or len(self._asked) >= _MOST_DOWNLOADS or len(url) > LONGEST_URL:
            return None
        self._asked.add(url)
        try:
            download = self._download(lead)
        except DownloadError as error:
            self._note(lead, error.outcome, error.reason)
            return None
        self._asked.add(download.url)
        if download.kind == "pdf":
            return self._examine(lead, download)
        self._read_instead(lead, download, is_linked)
        return None

    def _read_instead(self, lead: Lead, download: Download, is_linked: bool) -> None:
        """What came in place of a PDF. A page's links are tried later, unless a page led to it."""
        if lead.step in ARCHIVES and not self._is_endless(lead.copy.url):
            # As while arXiv is still making the PDF, or a network wants its user to sign in.
            reason = f"{ARCHIVES[lead.step].title} sent something else in place of the PDF"
            raise UnavailableError(lead.step, "bad-reply", reason, clock.now() + GUESSED_ABSENCE)
        links = read_landing_page(download).pdf_urls if download.kind == "html" and not is_linked else ()
        for link in links[:_MOST_LINKS_OF_A_PAGE]:
            self._pages.append(Lead("landing-page", OpenCopy(link, "pdf", lead.copy.version)))
        if lead.copy.kind == "pdf" or download.kind != "html":
            self._note(lead, "not-a-pdf", "gave a web page, not a PDF" if download.kind == "html" else "gave no PDF")
        elif all(link in self._asked for link in links):
            self._note(lead, "no-link", "the page links to no other PDF" if links else "the page links to no PDF")

    def _download(self, lead: Lead) -> Download:
        try:
            return self._services.web.download(lead.copy.url, self._file.with_name(_PART))
        except UnavailableError as error:
            if error.cause == "throttled" and lead.step not in ARCHIVES and self._is_endless(lead.copy.url):
                raise DownloadError("blocked", "the site has answered “too many requests” for days") from None
            raise

    def _is_endless(self, url: str) -> bool:
        """Whether it has failed for days. Some sites turn programs away with a 429, and coming back never helps."""
        notes, now = self._file.with_name(_THROTTLED), clock.now()
        try:
            since = {str(key): float(value) for key, value in json.loads(notes.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            since = {}
        first = since.setdefault(url, now)
        write_atomically(notes, json.dumps(since).encode())
        return now - first > _PATIENCE_SECONDS

    def _examine(self, lead: Lead, download: Download) -> Copied | None:
        if lead.copy.md5 and lead.copy.md5.lower() != _md5(download.path):
            self._note(lead, "damaged", "the file does not have the checksum that was published for it")
            return None
        (front,) = read_fronts([download.path], self._services.connection.limits)
        if isinstance(front, Failure):
            self._note(lead, "damaged", front.reason.removesuffix(": pass --password"))
            return None
        judgement = judge(front, self._sought(lead), is_vouched=lead.step in ARCHIVES)
        if judgement.answer != "yes":
            self._note(lead, "wrong-work" if judgement.answer == "no" else "unverified", f"the PDF {judgement.reason}")
            return None
        self._note(lead, "fetched", f"the PDF {judgement.reason}")
        replace_file(download.path, self._file)
        version = "preprint" if lead.step == "arxiv" else version_of(front, judgement, lead.copy.version)
        return Copied(self._file, self.tried[-1]["url"], version, self.tried)

    def _sought(self, lead: Lead) -> Sought:
        """A service may have joined two works, so its word counts only where the description is silent or a guess."""
        given = self._description
        works = self._ladder.works
        titles = [given.title] if given.title else []
        if given.is_guessed or not titles:
            titles += [work.title for work in works if work.title]
        authors = next(filter(None, [tuple(given.authors), *(work.authors for work in works)]), ())
        dois = [given.doi] if given.doi else [work.doi for work in works if work.doi]
        abstract = next((work.abstract for work in works if work.abstract), None)
        return Sought(tuple(titles), authors, tuple(dois), lead.arxiv or given.arxiv, abstract)

    def _note(self, lead: Lead, result: Result, reason: str) -> None:
        url = printable(lead.copy.url).replace(" ", "%20")
        self.tried.append({"step": lead.step, "url": url, "result": result, "reason": printable(reason)})


def _md5(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
