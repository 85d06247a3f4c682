"""What each file is to the corpus: a new source, the text or a new version of one, or nothing new."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from litgit.convert.identity import Identity
from litgit.corpus.catalog import Entry, follow_moves
from litgit.corpus.coverage import text_state
from litgit.corpus.originals import find_original
from litgit.corpus.record import Record
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import is_generic, titles_agree
from litgit.importing.decision import Decision, unreadable_source
from litgit.importing.documents.changing import SourceChanges
from litgit.importing.documents.converted import Converted
from litgit.importing.documents.held import HeldSources, title_key
from litgit.importing.documents.pairing import Paper
from litgit.importing.documents.sameness import is_same_work
from litgit.importing.documents.versions import EARLY, version_of
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile
from litgit.importing.local.records import committed_hint
from litgit.importing.options import ImportOptions
from litgit.importing.records.from_services import Completion, changed_fields
from litgit.importing.records.of_documents import with_overrides
from litgit.services.work import TextVersion
from litgit.text.wording import clauses, some_of

_CHANGED = "changed while it was being read; import it again"


class DocumentDecider:
    def __init__(self, holdings: Holdings, options: ImportOptions, completions: Mapping[str, Completion]) -> None:
        """`completions` are by the hash of the file."""
        self._holdings, self._completions = holdings, completions
        self._prefers_theirs, self._restore = options.prefer == "theirs", options.restore
        self._held = HeldSources(holdings)
        self.changes = SourceChanges(holdings, self._held, options, completions)
        self._catalog, self._local = self._held.catalog, self.changes.local

    def prepare(self) -> None:
        self._held.prepare()

    def known(self, file: InputFile, overrides: Mapping[str, Any]) -> Decision | None:
        """The decision for a file that was imported before, which needs no converting."""
        first = self._held.by_original.get(file.sha256)
        if first is None:
            return None
        entry = self._catalog.get(follow_moves(self._catalog, first.id)[-1], first)
        if entry.fault:
            return unreadable_source(entry.id, entry.fault)
        if entry.removed and self._restore:
            return None
        if entry.is_tombstone:
            return Decision("skipped", None, f"was imported as {entry.id}, and removed: {entry.removed or 'moved'}")
        return self._imported_before(entry, file, overrides)

    def known_attachment(self, source_id: str, file: InputFile) -> Decision | None:
        """Likewise for a file that the source's entry names. Two entries may each have a copy of one file."""
        entry, other = self._catalog[source_id], self._held.by_original.get(file.sha256)
        if entry.original_sha256 == file.sha256:
            return self._imported_before(entry, file, {})
        if other is None or other.is_tombstone or other.fault:
            return None
        is_its_file = self._held.linked_to(file) == other or not self._record(other).accounts()
        return Decision("unchanged", other.id) if is_its_file else None

    def _imported_before(self, entry: Entry, file: InputFile, overrides: Mapping[str, Any]) -> Decision:
        original = self.changes.original(entry.id, file) if entry.original_sha256 == file.sha256 else None
        if entry.fulltext == "yes" and text_state(self._holdings.tree, entry).kind == "missing":
            reason = f"is {entry.id}, whose text.md is missing; restore it with git"
            return Decision("failed", entry.id, reason, original=original)
        if overrides and any(self._record(entry).fields.get(key) != value for key, value in overrides.items()):
            return self.changes.correct(entry, with_overrides(self._record(entry), overrides), original)
        if completion := self._completions.get(file.sha256):
            completed = completion.applied_to(self._record(entry))
            if changed_fields(self._record(entry), completed):
                return self.changes.correct(entry, completed, original)
        hint = f"is still a stub; `litgit convert {entry.id}` tries again" if entry.fulltext == "no" else None
        if self._local.keeps_all and entry.fulltext == "yes":
            hint = committed_hint(entry.id)
        return Decision("unchanged", entry.id, hint, original=original)

    def converted(self, document: Converted) -> Decision:
        """The decision for a file that was given by itself."""
        file = document.file
        if file.has_changed():
            return Decision("failed", reason=_CHANGED)
        earlier, holder = self._held.linked_to(file), self._local.holder(document)
        if holder and holder.text_sha256 == document.text_sha256 and not document.overrides:
            return self._local.own_copy(holder, document)
        if file.find_earlier and (former := file.find_earlier(self._holdings)):
            return self.changes.update(former, document)
        if earlier and self._is_same_work(earlier, document):
            return self.changes.update(earlier, document)
        proposal = with_overrides(self.changes.completed(document.own_record(), file), document.overrides)
        decision = self._as_known_work(proposal, document) or self.changes.add(proposal, document)
        link = find_original(self._holdings.corpus, earlier.id) if earlier else None
        if earlier and link and decision.record:
            self.changes.stale_links += [link] if link.is_symlink() else []
            self.changes.warnings.append(
                f"{file.given} was the original of {earlier.id}, but now seems to be another work."
            )
        return decision

    def attached(self, source_id: str, document: Converted) -> Decision:
        """The decision for a file that the source's entry names as its own."""
        entry, old, file = self._catalog[source_id], self._holdings.record(source_id), document.file
        if file.has_changed():
            return Decision("failed", reason=_CHANGED)
        if entry.fulltext == "local" and (not self._prefers_theirs or entry.text_sha256 == document.text_sha256):
            link = find_original(self._holdings.corpus, entry.id)
            is_the_original = link is not None and link.exists() and link.samefile(file.path)
            if not is_the_original or entry.text_sha256 == document.text_sha256:
                return self._local.own_copy(entry, document)
        is_revised = entry.fulltext != "no" and entry.original_name == file.name
        paper, work = document.as_paper(), self._holdings.work(entry)
        is_stranger = not old.text("proposed", "title") and paper.is_stranger_to(work)
        if is_revised and is_stranger and not self._prefers_theirs and not self._is_same_work(entry, document):
            return Decision("failed", entry.id, "now seems to be another work, so the old text was kept")
        if is_stranger:  # the entry's word holds, but the record takes nothing from such a file
            identity = Identity(work.title, provenance={"doc_type": "guess"})
            document = Converted(file, replace(document.conversion, identity=identity), document.draft)
        return self.changes.update(entry, document, is_stranger=is_stranger)

    def fetched(self, source_id: str, document: Converted, version: TextVersion) -> Decision:
        """The decision for a download that has been found to be the source's work."""
        entry = self._catalog[source_id]
        if version == "unknown":
            stated = version_of(document)
            version = stated if stated in EARLY else version
        if not self._prefers_theirs and (obstacle := self._held.succession.obstacle(entry, document)):
            return Decision("failed", entry.id, f"is a later version of {entry.id}, but {obstacle}")
        return self.changes.update(entry, document, version=version)

    def _as_another_version(self, paper: Paper, document: Converted) -> Decision | None:
        if not self._prefers_theirs and (entry := self._held.succession.publication_of(paper)):
            return Decision("unchanged", entry.id, f"is a preprint of {entry.id}, whose published text stays")
        entry = self._held.succession.preprint_of(paper)
        if entry is None or entry.id in self._held.given_a_text or version_of(document) != "published":
            return None
        if not self._prefers_theirs and (obstacle := self._held.succession.obstacle(entry, document)):
            return Decision("failed", entry.id, f"is the published version of {entry.id}, but {obstacle}")
        told = [f"is the published version, and replaces the {self._record(entry).text('text_version')} text"]
        told += [] if entry.doi else ["`litgit updates --fill` completes its record"]
        made = self.changes.update(entry, document, version="published")
        return replace(made, reason=clauses(*told, made.reason)) if made.record else made

    def _as_known_work(self, proposal: Record, document: Converted) -> Decision | None:
        """The decision for the text that a stub lacks, or for a second file of a work that has one."""
        paper = Paper(proposal, document.read_text)
        pair = self._held.stubs.pair(paper)
        if pair and len(pair.works) == 1:
            filled = self.changes.update(self._catalog[pair.works[0]], document)
            told = f"is the text of {self._catalog[pair.works[0]].bib_key}, by its {pair.by}"
            return replace(filled, reason=clauses(told, filled.reason)) if filled.record else filled
        if pair:
            self.changes.warnings.append(
                f"{document.file.given} could be the text of {some_of(pair.works)}. `litgit merge` joins them."
            )
            return None
        return self._as_another_version(paper, document) or self._as_second_file(paper, document)

    def _as_second_file(self, paper: Paper, document: Converted) -> Decision | None:
        proposal = paper.record
        namesakes = self._held.by_doi[paper.doi] if paper.doi else []
        source_id = next((one for one in namesakes if _is_second_file(paper, self._holdings.record(one))), None)
        namesake = self._catalog.get(self._held.by_title.get(title_key(paper.title, proposal.texts("authors")), ""))
        # As a second source, another copy of a local text would be committed after all.
        if source_id is None and namesake and namesake.fulltext == "local" and proposal.origin("title") != "file-name":
            source_id = namesake.id if _may_be_one_work(proposal, self._record(namesake)) else None
        if source_id is None:
            return None
        if source_id in self._catalog and self._catalog[source_id].fulltext == "local" and not self._prefers_theirs:
            return self._local.own_copy(self._catalog[source_id], document)
        is_wanted = self._prefers_theirs or self._holdings.record(source_id).text("fulltext") == "no"
        if is_wanted and source_id not in self._held.given_a_text:
            return self.changes.update(self._catalog[source_id], document)
        remedy = "--prefer theirs takes this text instead; another --title keeps both"
        return Decision("unchanged", source_id, f"has the DOI and title of {source_id}, whose text stays. {remedy}")

    def _record(self, entry: Entry) -> Record:
        return self._holdings.record(entry.id)

    def _is_same_work(self, entry: Entry, document: Converted) -> bool:
        old_text = self._holdings.text_on_disk(entry)
        return is_same_work(self._record(entry), old_text, document.conversion, document.read_text())


def _is_second_file(paper: Paper, record: Record) -> bool:
    """Of a work with the same DOI. Two chapters of a book may both be called "Introduction"."""
    title = record.text("title") or ""
    if is_generic(parse_title(title)) or "chapter" in (record.text("doc_type"), paper.record.text("doc_type")):
        return title_key(title, record.texts("authors")) == title_key(paper.title, paper.record.texts("authors"))
    return titles_agree(title, paper.title)


def _may_be_one_work(one: Record, other: Record) -> bool:
    """Of two with the same title and first author."""
    pairs = [(one.fields.get(key), other.fields.get(key)) for key in ("doi", "year")]
    return all(ours == theirs or not (ours and theirs) for ours, theirs in pairs)
