"""Adding or updating the source that a document has been found to be, unless something stands in the way."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.convert.files import Conversion
from litgit.corpus.catalog import Entry, follow_moves, text_gap
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import record_path, text_path
from litgit.corpus.local import sha256_of
from litgit.corpus.originals import Original, find_original
from litgit.corpus.record import Record
from litgit.corpus.schema import violations
from litgit.corpus.sparse import sparse_of
from litgit.importing.decision import Decision, Status, invalid_source, unreadable_source
from litgit.importing.documents.converted import Converted
from litgit.importing.documents.held import HeldSources, title_key
from litgit.importing.documents.versions import next_version, set_aside, with_version
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile
from litgit.importing.local.keeping import LocalKeeper
from litgit.importing.local.records import as_local, new_hash_warning, with_reading
from litgit.importing.options import ImportOptions
from litgit.importing.records.fields import lasting_names, with_value
from litgit.importing.records.from_services import Completion, with_address
from litgit.importing.records.ids import candidate_ids
from litgit.importing.records.of_documents import with_new_original, with_overrides, without_identifiers_of_document
from litgit.services.work import TextVersion
from litgit.text.names import looks_joined
from litgit.text.wording import clauses

if TYPE_CHECKING:
    from litgit.importing.originals.carrying_citations import CorpusQuotes

_BEARS_NOTHING = "does not open with its title, and has another DOI or lacks its author"
_STRANGER = "The attached file may be another work's: it does not open as the entry says."


class SourceChanges:
    """Each decision is put into the holdings, so that the files of one batch do not take each other's ids."""

    def __init__(
        self, holdings: Holdings, held: HeldSources, options: ImportOptions, completions: Mapping[str, Completion]
    ) -> None:
        """`completions` are by the hash of the file."""
        self._holdings, self._corpus, self._tree = holdings, holdings.corpus, holdings.tree
        self._held, self._options, self._completions = held, options, completions
        self.local = LocalKeeper(holdings, held.catalog, options.local)
        self.stale_links: list[Path] = []
        self.set_aside: dict[str, str] = {}
        self.warnings: list[str] = []

    def completed(self, record: Record, file: InputFile) -> Record:
        """With what the services have said of the file."""
        completion = self._completions.get(file.sha256)
        return completion.applied_to(record) if completion else record

    def original(self, source_id: str, file: InputFile) -> Original:
        return Original(source_id, file.source_format, file.path, self._options.copy)

    def add(self, proposal: Record, document: Converted) -> Decision:
        held, file = self._held, document.file
        candidates = list(candidate_ids(proposal, file.sha256))
        namesake, removed = held.catalog.get(candidates[0]), held.by_original.get(file.sha256)
        if namesake and namesake.fault and namesake.original_sha256 is None:
            return unreadable_source(namesake.id, namesake.fault)
        free = (name for name in candidates if name not in held.keys and not self._holdings.has_folder(name))
        source_id = follow_moves(held.catalog, removed.id)[-1] if removed else next(free, None)
        if source_id is None:
            return Decision("failed", reason=f"has no free id: {candidates[0]} and its variants are all taken")
        names = lasting_names(self._holdings.record(source_id)) if removed else {}
        record = Record({**proposal.fields, "id": source_id, "bib_key": source_id, **names})
        faults = [violation.message for violation in violations("source", record.fields)]
        faults += [f"{name!r} looks like several people." for name in record.texts("authors") if looks_joined(name)]
        if faults:  # the hook would refuse the whole batch for it
            return Decision("failed", reason=f"met a bug in litgit, which made a record that is not valid: {faults[0]}")
        if obstacle := self._obstacle_to_writing(source_id, document.conversion):
            return Decision("failed", reason=f"would be {source_id}, but {obstacle}")
        self._index(source_id, record, document)
        return self._written("added", record, document)

    def correct(self, entry: Entry, record: Record, original: Original | None) -> Decision:
        """A new record for a source whose text stays."""
        path = record_path(entry.id)
        if obstacle := sparse_of(self._tree).obstacle([path]):
            return Decision("failed", entry.id, f"is {entry.id}, but {obstacle}")
        if self._holdings.is_uncommitted(entry.id):
            return Decision("failed", entry.id, f"is {entry.id}, whose record is not committed; commit it first")
        if record.text("parent_doc") == entry.id:
            return Decision("failed", entry.id, f"is {entry.id}, which cannot be its own parent")
        if violations("source", record.fields):
            return invalid_source(entry.id)
        self._holdings.put(entry.id, record)
        return Decision("updated", entry.id, None, record, {path: record.to_bytes()}, original)

    def update(
        self, entry: Entry, document: Converted, *, is_stranger: bool = False, version: TextVersion | None = None
    ) -> Decision:
        """A new text and original. `is_stranger` means that only an entry vouches for the file."""
        file, conversion = document.file, document.conversion
        if entry.fulltext == "local" and self._options.prefer != "theirs" and not text_state(self._tree, entry).path:
            return self.local.own_copy(entry, document)
        if obstacle := self._obstacle_to_update(entry, conversion) or self._quotes_in_the_way(entry, document):
            relation = f"has changed since it became {entry.id}" if entry.original_sha256 else f"belongs to {entry.id}"
            return Decision("failed", entry.id, f"{relation}, but {obstacle}")
        old = self._holdings.record(entry.id)
        described = without_identifiers_of_document(old) if old.accounts() else old
        record = with_new_original(described, file, conversion)
        if version := version or next_version(old, document):
            record = with_version(record, old, version)
        record = with_overrides(self.completed(record, file), document.overrides)
        doubts = [doubt for doubt in record.texts("doubts") if doubt != _STRANGER] + [_STRANGER] * is_stranger
        record = Record(with_value(record.fields, "doubts", doubts or None))
        if old.text("id") != entry.id or violations("source", record.fields):
            return invalid_source(entry.id)
        if entry.text_sha256 not in (None, conversion.text_sha256):
            self.warnings.append(f"{entry.id} has a new text, so citations by line number may have moved.")
            self.warnings += [new_hash_warning([entry.id])] if entry.fulltext == "local" else []
        if is_stranger:
            self.warnings.append(f"{entry.id} has the text of {file.name}, which {_BEARS_NOTHING}. Is it that work?")
        self._make_room_for_original(entry, file)
        return self._written("updated", record, document)

    def _index(self, source_id: str, record: Record, document: Converted) -> None:
        """Warns if the new source is like one that is there."""
        held, file, sha256 = self._held, document.file, document.text_sha256
        held.by_doi[record.text("doi")].append(source_id)
        twin = held.by_text.setdefault(sha256, source_id) if sha256 else source_id
        namesake_id = held.by_title.setdefault(title_key(record.text("title"), record.texts("authors")), source_id)
        if twin != source_id:
            self.warnings.append(f"{file.given} ({source_id}) has the very same text as {twin}.")
        elif namesake_id != source_id and record.origin("title") != "file-name":
            self.warnings.append(f"{file.given} ({source_id}) may be the same work as {namesake_id}.")

    def _make_room_for_original(self, entry: Entry, file: InputFile) -> None:
        link = find_original(self._corpus, entry.id)
        if link and link.is_symlink() and not (link.exists() and link.samefile(file.path)):
            self.stale_links.append(link)
        if entry.original_sha256 not in (None, file.sha256):
            self.set_aside |= set_aside(self._corpus, entry.id, file.path)

    def _obstacle_to_update(self, entry: Entry, conversion: Conversion) -> str | None:
        if entry.fulltext not in ("yes", "no", "local"):
            return f"that source's text is {entry.fulltext}, and was left alone"
        if obstacle := self._obstacle_to_writing(entry.id, conversion):
            return obstacle
        if entry.fulltext == "local" or self._tree.stamp(text_path(entry.id)):
            record = self._holdings.record(entry.id)
            if record.text("conversion", "from"):
                return "that text came from an outside converter, and was kept"
            if self._present_hash(entry) != record.text("conversion", "text_sha256"):
                return "that text was edited by hand, and was kept"
            if conversion.text_sha256 is None:
                return "it now has no text, so the old one was kept"
        if entry.id in self._held.given_a_text:
            return "another file of this import is its text"
        if self._holdings.is_uncommitted(entry.id):
            return "that source has changes that are not committed; commit them first"
        return None

    def _present_hash(self, entry: Entry) -> str | None:
        return entry.text_sha256 if entry.fulltext == "local" else sha256_of(self._tree.read(text_path(entry.id)))

    def _obstacle_to_writing(self, source_id: str, conversion: Conversion) -> str | None:
        left_out = sparse_of(self._tree).obstacle([record_path(source_id), text_path(source_id)])
        return left_out or self.local.obstacle(source_id, conversion)

    @cached_property
    def _quotes(self) -> "CorpusQuotes":
        # With all that verifies quotes, which few imports need.
        from litgit.importing.originals.carrying_citations import CorpusQuotes

        return CorpusQuotes(self._corpus)

    def _quotes_in_the_way(self, entry: Entry, document: Converted) -> str | None:
        """The hook would refuse the whole batch for them."""
        is_new_text = document.text_sha256 not in (None, entry.text_sha256)
        return self._quotes.obstacle(entry.id, document.draft, document.file.given) if is_new_text else None

    def _written(self, status: Status, record: Record, document: Converted) -> Decision:
        source_id, sha256, file, draft = record.fields["id"], document.text_sha256, document.file, document.draft
        record = with_reading(record, self._options.reading, file.source_format)
        if (completion := self._completions.get(file.sha256)) and completion.address:
            record = with_address(record, completion.address)
        alike = self._held.with_title_or_doi_of(document.conversion.identity)
        is_local = self.local.claims(source_id, document, alike)
        record = as_local(record, sha256) if is_local else record
        self._holdings.put(source_id, record)
        self._held.stubs.take(source_id)
        self._held.given_a_text.add(source_id)
        files: dict[str, bytes | Path] = {record_path(source_id): record.to_bytes()}
        if sha256:
            files |= self.local.files(source_id, draft, sha256) if is_local else {text_path(source_id): draft}
        gap = text_gap(record)
        told = clauses("its text is local" if is_local else None, gap) or None
        reason = told if sha256 else f"kept as a stub: {gap}"
        return Decision(status, source_id, reason, record, files, self.original(source_id, file))
