"""From the identifiers and addresses of an import to its works and files. No lock is held meanwhile."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from litgit.fetching.agreeing import disagreement
from litgit.fetching.copies import Copied, fetch_copy
from litgit.fetching.description import Description, description_of
from litgit.fetching.fields import fields_of
from litgit.fetching.identifiers import Identifier, doi_in_address, recognise_identifier
from litgit.fetching.redacting import public_address
from litgit.fetching.works import NOT_FOUND, FoundWork, WorkFinder
from litgit.importing.decision import ImportItem, was_removed
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile, LeftOut, examine_file
from litgit.importing.online.batch import Fetched
from litgit.importing.online.source_index import SourceIndex
from litgit.importing.options import ImportOptions
from litgit.services.failures import UnavailableError
from litgit.services.landing import Landing, read_landing_page
from litgit.services.web import Download, DownloadError
from litgit.services.work import Work
from litgit.text.wording import clauses, printable

if TYPE_CHECKING:
    from litgit.services.hub import Services

_LONGEST_NAME = 80


@dataclass(frozen=True)
class Downloaded:
    """A document that no service has described yet."""

    file: InputFile
    address: str
    pdf_urls: tuple[str, ...] = ()  # of a page that only presents the work
    has_wrong_doi: bool = False


Retrieved = Fetched | Downloaded | ImportItem


class Retriever:
    def __init__(
        self,
        holdings: Holdings,
        index: SourceIndex | None,
        services: "Services",
        options: ImportOptions,
        scratch: Path,
        copies: Path,
    ) -> None:
        """With no `index`, what is held is not known yet. Open copies wait in `copies` until they are imported."""
        self._holdings, self._index, self._services, self._options = holdings, index, services, options
        self._scratch, self._folder = scratch, copies
        self._works = WorkFinder(services)
        self._downloads = 0
        self.copies: list[Copied] = []
        self.unchecked: dict[str, UnavailableError] = {}  # by input

    def retrieve(self, identifiers: Sequence[Identifier]) -> dict[Identifier, Retrieved]:
        done: dict[Identifier, Retrieved] = {one: item for one in identifiers if (item := self._held(one))}
        wanted = [one for one in identifiers if one not in done]
        self._works = WorkFinder(self._services, [one.value for one in wanted if one.kind == "arxiv"])
        for number, one in enumerate(wanted, 1):
            place = f" ({number:,} of {len(wanted):,})" if len(wanted) > 1 else ""
            self._services.notify(f"Fetching {public_address(one.value) if one.kind == 'url' else one.given}{place}")
            try:
                done[one] = self._address(one) if one.kind == "url" else self._named(one)
            except UnavailableError as error:
                self.unchecked[one.given] = error
                done[one] = ImportItem(one.given, "failed", reason=f"could not be checked: {error}")
        return done

    def with_copy(self, work: Fetched, sought: Description, told: Work | None, links: Sequence[str] = ()) -> Fetched:
        source_id = self._index.by_fields(work.fields) if self._index else None
        if self._options.stub or (source_id and not self._lacks_text(source_id)):
            return work
        copied = fetch_copy(self._services, sought, told, self._folder, links=links)
        self.copies.append(copied)
        if copied.unavailable:
            self.unchecked[work.input] = copied.unavailable
            return _remarked(work, f"an open copy could not be looked for: {copied.unavailable}")
        work = replace(work, file=copied.file, version=copied.version, fetched=copied.fetched)
        return work if copied.file else _remarked(work, f"no copy could be had ({copied.why_none})")

    def _held(self, one: Identifier) -> ImportItem | None:
        """The item for a work that needs no request."""
        value = public_address(one.value) if one.kind == "url" else one.value
        source_id = self._index.by_identifier(one.kind, value) if self._index else None
        if source_id is None:
            return None
        entry = self._holdings.catalog[source_id]
        if entry.removed:
            skipped = ImportItem(one.given, "skipped", None, was_removed(source_id, entry.removed))
            return None if self._options.restore else skipped
        if self._lacks_text(source_id) and not self._options.stub:
            return None
        again = "; `litgit expand ingest --retry-stubs` looks for a copy again" * (not self._options.stub)
        reason = f"is held as a stub{again}" if entry.fulltext == "no" else None
        return ImportItem(one.given, "unchanged", source_id, reason, entry.title, entry.fulltext in ("yes", "local"))

    def _lacks_text(self, source_id: str) -> bool:
        """And has not been looked for in vain before."""
        entry = self._holdings.catalog[source_id]
        if entry.removed or entry.fault:
            return bool(entry.removed and self._options.restore)
        if self._options.prefer == "theirs":
            return True
        return entry.fulltext == "no" and "fetched" not in self._holdings.record(source_id).fields

    def _named(self, one: Identifier) -> Retrieved:
        told = self._works.find(one.kind, one.value)
        if told is None:
            return ImportItem(one.given, "failed", reason=f"was not found: {NOT_FOUND[one.kind]}")
        source_id = self._index.by_identifier(one.kind, one.value) if self._index else None
        work = _fetched(one, told)
        # A bibliography or a file of this import may yet tell a chapter from the book whose DOI it has.
        work = replace(work, source_id=source_id) if one.kind != "doi" else work
        sought = description_of(told.work)
        if one.version:
            sought = replace(sought, arxiv=one.value + one.version)
        work = self.with_copy(work, sought, told.work)
        is_another = one.version and work.file and one.value + one.version not in str((work.fetched or {}).get("from"))
        return _remarked(work, f"the copy is not arXiv's {one.version}") if is_another else work

    def _address(self, one: Identifier) -> Retrieved:
        self._downloads += 1
        folder = self._scratch / f"download-{self._downloads}"
        folder.mkdir()
        try:
            download = self._services.web.download(one.value, folder / "download", typed=True)
        except DownloadError as error:
            doi = doi_in_address(one.value)
            if doi and (told := self._works.find("doi", doi)):
                return _remarked(
                    self._presented(one, told, ()), f"it is known by the DOI in its address: {error.reason}"
                )
            return ImportItem(one.given, "failed", reason=f"could not be downloaded: {error.reason}")
        landing = read_landing_page(download) if download.kind == "html" else Landing()
        is_wrong = False
        for told in self._named_on(landing):
            # A page may bear the DOI of its journal, or of the paper that it discusses.
            if not disagreement(Description(landing.title), told.work, by_identifier=True):
                return self._presented(one, told, landing.pdf_urls)
            is_wrong |= bool(landing.doi) and told.work.doi == landing.doi
        file = examine_file(download.path.rename(folder / _file_name(download)), self._holdings.corpus.settings.limits)
        if isinstance(file, LeftOut):
            return ImportItem(one.given, "failed", reason=file.reason)
        return Downloaded(replace(file, given=one.given), public_address(one.value), landing.pdf_urls, is_wrong)

    def _named_on(self, landing: Landing) -> Iterator[FoundWork]:
        for word in (f"arXiv:{landing.arxiv or ''}", f"doi:{landing.doi or ''}"):
            named = recognise_identifier(word)
            if named and (told := self._works.find(named.kind, named.value)):
                yield told

    def _presented(self, one: Identifier, told: FoundWork, links: Sequence[str]) -> Fetched:
        work = _fetched(one, told)
        work = replace(work, fields={**work.fields, "url": public_address(one.value)})
        return self.with_copy(work, description_of(told.work), told.work, links)


def _fetched(one: Identifier, told: FoundWork) -> Fetched:
    return Fetched(one.given, fields_of(told.work), told.work.service, remark=told.remark)


def _remarked(work: Fetched, remark: str) -> Fetched:
    return replace(work, remark=clauses(work.remark, printable(remark)))


def _file_name(download: Download) -> str:
    """From the address, which after a redirect is a stranger's."""
    parts = urlsplit(download.url)
    last = unquote(parts.path.rstrip("/").rpartition("/")[2]) or parts.hostname or ""
    name = re.sub(r"[^\w.-]+", "-", last).strip(".-")[-_LONGEST_NAME // (1 if last.isascii() else 2) :] or "download"
    return name if download.kind == "other" else f"{re.sub(r'(?i)[.](pdf|html?)$', '', name)}.{download.kind}"
