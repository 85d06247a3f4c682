"""The documents of an import, given or attached: have the new ones converted, and decide on each."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from litgit.convert.files import Conversion
from litgit.convert.workers import Failure
from litgit.corpus.catalog import text_gap
from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.moving import link_or_copy
from litgit.git.committing import load_git_library
from litgit.importing.batches import Progress, text_warnings
from litgit.importing.decision import Decision
from litgit.importing.documents.converted import Converted
from litgit.importing.documents.converting import Prepared, convert_files, draft_of, one_of_each
from litgit.importing.documents.deciding import DocumentDecider
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile
from litgit.importing.options import ImportOptions
from litgit.importing.records.of_documents import new_record, proposed_fields, with_overrides
from litgit.importing.records.overrides import Proposal, Reviewer, checked_overrides
from litgit.services.work import TextVersion
from litgit.text.wording import counted


@dataclass
class Documents:
    given: dict[str, tuple[InputFile, Decision]] = field(default_factory=dict)  # by hash: the copy that was read
    attached: dict[str, Decision] = field(default_factory=dict)  # by the source whose entry names the file
    stale_links: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    hashes: set[str] = field(default_factory=set)
    set_aside: dict[str, str] = field(default_factory=dict)  # copies of originals that have been replaced

    @property
    def decisions(self) -> list[Decision]:
        both = [*self.attached.values(), *(decision for _, decision in self.given.values())]
        return list({id(decision): decision for decision in both}.values())


class DocumentBatch:
    def __init__(self, holdings: Holdings, options: ImportOptions, scratch: Path, prepared: Prepared) -> None:
        self._holdings, self._options, self._scratch, self._prepared = holdings, options, scratch, prepared
        self._overrides = checked_overrides(holdings.corpus, options.overrides)
        self._results: dict[str, Conversion | Failure] = {}  # by hash
        self._decided: list[tuple[Decision, Conversion]] = []

    @cached_property
    def _decider(self) -> DocumentDecider:
        return DocumentDecider(self._holdings, self._options, self._prepared.completions)

    def decide(
        self,
        files: Sequence[InputFile],
        attached: Mapping[str, InputFile],
        versions: Mapping[str, TextVersion],
        progress: Progress | None,
    ) -> Documents:
        """`versions` has those sources of `attached` whose file is a download."""
        if not files and not attached:
            return Documents()
        decider, overrides = self._decider, self._overrides
        owners = {file.sha256: source_id for source_id, file in reversed(list(attached.items()))}
        distinct = one_of_each(files, overrides)
        loose = {sha256: file for sha256, file in distinct.items() if sha256 not in owners}
        decisions = {sha256: known for sha256, file in loose.items() if (known := decider.known(file, overrides))}
        texts = {id_: known for id_, file in attached.items() if (known := decider.known_attachment(id_, file))}
        new_attached = {source_id: file for source_id, file in attached.items() if source_id not in texts}
        new_loose = [file for sha256, file in loose.items() if sha256 not in decisions]

        resumed = self._convert({file.sha256: file for file in (*new_attached.values(), *new_loose)}, progress)
        for source_id, file in new_attached.items():
            texts[source_id] = self._attach(source_id, file, versions.get(source_id))
        decisions |= self._decide_loose(new_loose)

        given = {sha256: (file, decisions.get(sha256) or texts[owners[sha256]]) for sha256, file in distinct.items()}
        changes, hashes = decider.changes, {*distinct, *owners}
        return Documents(given, texts, changes.stale_links, self._warnings(resumed), hashes, changes.set_aside)

    def _convert(self, files: dict[str, InputFile], progress: Progress | None) -> int:
        """Returns how many an interrupted import had converted."""

        def meanwhile() -> None:
            self._decider.prepare()
            load_git_library()

        corpus, ready = self._holdings.corpus, self._prepared.conversions
        waiting = [file for sha256, file in files.items() if sha256 not in ready]
        self._results, resumed = convert_files(corpus, waiting, self._options, self._scratch, progress, meanwhile)
        for sha256 in files.keys() & ready.keys():
            self._results[sha256], draft = ready[sha256]
            if draft.exists():
                link_or_copy(draft, draft_of(self._scratch, files[sha256]))
        return resumed

    def _attach(self, source_id: str, file: InputFile, version: TextVersion | None) -> Decision:
        if isinstance(result := self._results[file.sha256], Failure):
            return Decision("failed", reason=result.reason)
        # A draft is moved into place, and another entry may have a copy of this file.
        document = Converted(file, result, self._scratch / f"{source_id}.attached.md")
        if document.text_sha256:
            shutil.copyfile(draft_of(self._scratch, file), document.draft)
        decider = self._decider
        decision = decider.fetched(source_id, document, version) if version else decider.attached(source_id, document)
        self._decided.append((decision, result))
        return decision

    def _decide_loose(self, files: list[InputFile]) -> dict[str, Decision]:
        """Those that no entry names, by hash."""
        decisions, accepted = {}, []
        for file in files:
            if isinstance(result := self._results[file.sha256], Failure):
                decisions[file.sha256] = Decision("failed", reason=result.reason)
                continue
            document = Converted(file, result, draft_of(self._scratch, file), self._overrides)
            review = self._options.review
            if reviewed := _reviewed(self._holdings.corpus, document, review) if review else document:
                accepted.append(reviewed)
            else:
                decisions[file.sha256] = Decision("skipped", reason="was not accepted")
        # Who gets a contested id or stub depends neither on the order of the inputs nor on timing.
        for document in sorted(accepted, key=_rank):
            decision = decisions[document.file.sha256] = self._decider.converted(document)
            self._decided.append((decision, document.conversion))
        return decisions

    def _warnings(self, resumed: int) -> list[str]:
        written = [(decision.record, made.hidden_lines) for decision, made in self._decided if decision.record]
        told = f"Resumed an interrupted import: {counted(resumed, 'document')} had been converted already."
        return [*([told] if resumed else []), *sorted(self._decider.changes.warnings), *text_warnings(written)]


def _rank(document: Converted) -> tuple[bool, int, str]:
    """A paper has pages, and is longer than its abstract or its slides."""
    conversion = document.conversion
    has_pages = conversion.document.page_count and conversion.text_sha256
    return not has_pages, -conversion.token_count, document.file.sha256


def _reviewed(corpus: Corpus, document: Converted, review: Reviewer) -> Converted | None:
    """With the overrides that hold once a person has looked at the proposal, or None if they turn the file down."""
    from litgit.text.structure import Structure

    file, conversion = document.file, document.conversion
    record = with_overrides(new_record(file.name, file, conversion), document.overrides)
    chunks = Structure(document.read_text(), file.source_format).chunks() if document.text_sha256 else []
    fields = {**proposed_fields(conversion.identity), **document.overrides}
    warnings = text_warnings([(record, conversion.hidden_lines)])
    doubts = [*record.texts("doubts"), *filter(None, [text_gap(record)]), *warnings]
    verdict = review(Proposal(file.given, fields, record.fields["provenance"], doubts, chunks))
    if verdict is None:
        return None
    overrides = {**document.overrides, **checked_overrides(corpus, verdict.overrides)}
    if chunks and verdict.chunk_starts:
        overrides["chunks"] = {"starts": verdict.chunk_starts, "text_sha256": document.text_sha256}
    return Converted(file, conversion, document.draft, overrides)
