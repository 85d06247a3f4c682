"""An import that needs the network: all is fetched and looked up first, and then goes through the ordinary import."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from litgit.convert.workers import Failure
from litgit.corpus.cache import private_folder
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.errors import LitgitError
from litgit.fetching.copies import forget_copy
from litgit.fetching.description import Description
from litgit.fetching.identifiers import Identifier
from litgit.fetching.retraction_warnings import warn_of_retractions
from litgit.git.committing import existing_branch, require_branch_name
from litgit.importing.batches import Progress
from litgit.importing.decision import ImportItem
from litgit.importing.documents.converting import Prepared, convert_files, draft_of, one_of_each
from litgit.importing.holdings import Holdings
from litgit.importing.importer import import_inputs
from litgit.importing.inputs import Input, InputFile
from litgit.importing.online.batch import Fetched
from litgit.importing.online.filling import is_incomplete, text_of, unless_held
from litgit.importing.online.looking_up import Lookup
from litgit.importing.online.retrieving import Downloaded, Retriever
from litgit.importing.online.source_index import SourceIndex
from litgit.importing.options import ImportOptions
from litgit.importing.planning import AnyInput
from litgit.importing.records.from_services import Completion
from litgit.importing.records.of_documents import new_record, with_overrides
from litgit.importing.records.overrides import checked_overrides
from litgit.importing.report import ImportReport
from litgit.services.failures import UnavailableError
from litgit.text.wording import clauses, counted

if TYPE_CHECKING:
    from litgit.services.hub import Services

_COPIES = "imported-copies"
_ON_THE_PAGE = ("title", "authors", "year", "doi", "arxiv")


def import_online(
    corpus: Corpus,
    services: "Services",
    inputs: Sequence[Input | Identifier],
    options: ImportOptions,
    progress: Progress | None,
) -> ImportReport:
    identifiers = [one for one in inputs if isinstance(one, Identifier)]
    if options.overrides and any(one.kind != "url" for one in identifiers):
        raise LitgitError("--title, --author and the like are for documents. Use `litgit edit` for a fetched record.")
    if options.branch is not None:
        require_branch_name(corpus.repository, options.branch)
    with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
        copies = Path(scratch) if options.dry_run else private_folder(corpus, _COPIES)
        online = _OnlineImport(corpus, services, options, Path(scratch), copies)
        retrieved = online.retriever.retrieve(identifiers)
        downloads = [one for one in retrieved.values() if isinstance(one, Downloaded)]
        online.look_up([one for one in inputs if isinstance(one, InputFile)], downloads, progress)
        given = (retrieved[one] if isinstance(one, Identifier) else one for one in inputs)
        ready = [online.as_input(one) if isinstance(one, Downloaded) else one for one in given]
        report = import_inputs(
            corpus, ready, options, prepared=online.prepared, progress=progress, notify=services.notify
        )
    warn_of_retractions(report.outcome, online.told_of(ready, report.items))
    for copied in online.retriever.copies:
        forget_copy(copied)
    with suppress(OSError):
        copies.rmdir()
    unchecked = online.retriever.unchecked
    return replace(
        report, pending=list(unchecked), unavailable=list({e.reason: e for e in unchecked.values()}.values())
    )


class _OnlineImport:
    def __init__(
        self, corpus: Corpus, services: "Services", options: ImportOptions, scratch: Path, copies: Path
    ) -> None:
        self._corpus, self._services, self._options, self._scratch = corpus, services, options, scratch
        self._overrides, self._holdings = checked_overrides(corpus, options.overrides), Holdings(corpus)
        branch, repository = options.branch, corpus.repository
        # What another branch holds is seen only once the import has gone there.
        is_elsewhere = branch and branch != repository.branch() and existing_branch(repository, branch)
        self._index = None if is_elsewhere else SourceIndex(self._holdings)
        self.retriever = Retriever(self._holdings, self._index, services, options, scratch, copies)
        self.prepared = Prepared()
        self._records: dict[str, Record] = {}

    def look_up(self, files: list[InputFile], downloads: list[Downloaded], progress: Progress | None) -> None:
        """A paper that was named by its address is looked up unless that is forbidden. A web page is not."""
        options, completions = self._options, self.prepared.completions
        papers = [one.file for one in downloads if one.pdf_urls or one.file.source_format == "pdf"]
        wanted = one_of_each([*(files if options.lookup else ()), *papers], self._overrides)
        held = {sha256: source_id for sha256 in wanted if (source_id := self._holder(sha256))}
        texts = self._convert([file for sha256, file in wanted.items() if sha256 not in held], progress)
        for sha256, source_id in held.items():
            entry = self._holdings.catalog[source_id]
            if not entry.fault and not entry.removed and is_incomplete(record := self._holdings.record(source_id)):
                self._records[sha256], texts[sha256] = record, partial(text_of, self._holdings, source_id)
        if texts and options.lookup is not False:
            is_by_setting = self._corpus.settings.lookup and files
            why = " (`lookup` in litgit.json; --no-lookup sends nothing)" if is_by_setting else ""
            self._services.notify(f"Looking up {counted(len(texts), 'document')} by identifier or title{why}.")
            lookup = Lookup(self._services, [self._records[sha256] for sha256 in texts])
            for sha256 in sorted(texts):
                completions[sha256] = self._completion(lookup, wanted[sha256], texts[sha256], held.get(sha256))
        for one in downloads:
            found = completions.get(one.file.sha256, Completion(has_wrong_doi=one.has_wrong_doi))
            completions[one.file.sha256] = replace(found, address=one.address)

    def as_input(self, download: Downloaded) -> AnyInput:
        file = download.file
        found, record = self.prepared.completions[file.sha256], self._records.get(file.sha256)
        if not download.pdf_urls and not self._options.stub:
            return file
        if not download.pdf_urls and not found.fields:
            reason = clauses("has no record but what its text says, so leave out --stub", found.remark)
            return ImportItem(file.given, "failed", reason=reason)
        # The page only presents the work, and is not its text.
        stated = (
            {key: record.fields.get(key) for key in _ON_THE_PAGE if record.origin(key) not in WEAK_ORIGINS}
            if record
            else {}
        )
        stated = {key: value for key, value in stated.items() if key != "doi" or not found.has_wrong_doi}
        fields = {**(found.fields or stated), "url": download.address}
        work = Fetched(file.given, fields, found.told_by or "web-page", remark=found.remark)
        return self.retriever.with_copy(work, Description.of(Record(fields)), None, download.pdf_urls)

    def told_of(self, inputs: Sequence[AnyInput], items: Sequence[ImportItem]) -> dict[str, Mapping[str, Any]]:
        """What the services said of each source. A dry run has no record to read it from."""
        found = self.prepared.completions
        said = {one.input: one.fields for one in inputs if isinstance(one, Fetched)}
        said |= {
            one.given: found[one.sha256].fields for one in inputs if isinstance(one, InputFile) and one.sha256 in found
        }
        return {item.id: said[item.input] for item in items if item.id and item.input in said}

    def _holder(self, sha256: str) -> str | None:
        return self._index.by_identifier("sha256", sha256, living=self._options.restore) if self._index else None

    def _convert(self, files: list[InputFile], progress: Progress | None) -> dict[str, Callable[[], str]]:
        """Returns how to read the text of each that could be converted."""
        results, _ = convert_files(self._corpus, files, self._options, self._scratch, progress)
        texts: dict[str, Callable[[], str]] = {}
        for file in files:
            result, draft = results[file.sha256], draft_of(self._scratch, file)
            self.prepared.conversions[file.sha256] = result, draft
            if not isinstance(result, Failure):
                self._records[file.sha256] = with_overrides(new_record("", file, result), self._overrides)
                texts[file.sha256] = partial(draft.read_text, "utf-8") if result.text_sha256 else str
        return texts

    def _completion(self, lookup: Lookup, file: InputFile, text: Callable[[], str], held: str | None) -> Completion:
        record = self._records[file.sha256]
        try:
            found = lookup.complete(record, text)
        except UnavailableError as error:
            self.retriever.unchecked[file.given] = error
            return Completion(remark=f"it could not be looked up: {error} `litgit updates --fill` does that later")
        found = unless_held(self._index, held, record, found) if held and self._index else found
        return found if found.fields else replace(found, remark=f"the lookup gave no record: {found.remark}")
