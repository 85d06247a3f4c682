"""What each file means for the corpus: a new source, a new version of one, or nothing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from litgit.convert.document import ReadOptions
from litgit.convert.files import Conversion
from litgit.convert.identity import Identity
from litgit.corpus.catalog import Entry, by_original, follow_moves, living, text_gap
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import record_path, text_path
from litgit.corpus.local import sha256_of
from litgit.corpus.originals import Original, find_original
from litgit.corpus.record import Record
from litgit.corpus.schema import violations
from litgit.corpus.sparse import sparse_of
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import is_generic, titles_agree
from litgit.importing.decision import Decision, Status
from litgit.importing.documents.pairing import Paper, Shelf
from litgit.importing.documents.sameness import is_same_work
from litgit.importing.documents.succession import Succession
from litgit.importing.documents.versions import (
    EARLY,
    next_version,
    paper_of,
    set_aside,
    version_of,
    with_version,
)
from litgit.importing.entries.merging import Preference
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile
from litgit.importing.local.keeping import LocalKeeper
from litgit.importing.local.records import as_local, committed_hint, new_hash_warning, with_reading
from litgit.importing.records.fields import with_value
from litgit.importing.records.from_services import Completion, changed_fields, with_address
from litgit.importing.records.ids import candidate_ids
from litgit.importing.records.of_documents import (
    new_record,
    with_new_original,
    with_overrides,
    without_identifiers_of_document,
)
from litgit.services.work import TextVersion
from litgit.text.folding import fold
from litgit.text.names import family_name, looks_joined
from litgit.text.wording import clauses, some_of

if TYPE_CHECKING:
    from litgit.importing.originals.carrying_citations import CorpusQuotes

# What a removed source is known by, and so keeps when it is brought back.
_NAMES = ("bib_key", "aliases", "imported_key")
_BEARS_NOTHING = "does not open with its title, and has another DOI or lacks its author"
_STRANGER = "The attached file may be another work's: it does not open as the entry says."


class Decider:
    """Remembers its decisions, so that the files of one batch do not take each other's ids."""

    def __init__(
        self,
        holdings: Holdings,
        *,
        copy: bool,
        prefer: Preference | None,
        restore: bool,
        local: bool,
        reading: ReadOptions,
        completions: Mapping[str, Completion],
    ) -> None:
        """`completions` are by the hash of the file."""
        self._completions = completions
        self._holdings, self._corpus, self._tree = holdings, holdings.corpus, holdings.tree
        self._copy, self._prefer, self._restore = copy, prefer, restore
        self._catalog, self._reading = dict(holdings.catalog), reading
        self._local = LocalKeeper(holdings, self._catalog, local)
        self._entries = entries = [entry for entry in living(self._catalog) if not entry.fault]
        self._by_original = by_original(self._catalog)
        self._by_text = {e.text_sha256: e.id for e in entries if e.text_sha256}
        self._by_file_name: defaultdict[str | None, list[Entry]] = defaultdict(list)
        self._by_doi: defaultdict[str | None, list[str]] = defaultdict(list)
        for entry in entries:
            self._by_file_name[entry.original_name].append(entry)
            self._by_doi[entry.doi].append(entry.id)
        self._given_a_text: set[str] = set()
        self.stale_links: list[Path] = []
        self.set_aside: dict[str, str] = {}
        self.warnings: list[str] = []

    def prepare(self) -> None:
        """Index the corpus now, while converters run, rather than when the first decision needs it."""
        _ = self._by_title, self._succession, self._keys, self._stubs

    @cached_property
    def _by_title(self) -> dict[tuple[str, str], str]:
        return {_title_key(entry.title, entry.authors or []): entry.id for entry in self._entries}

    @cached_property
    def _succession(self) -> Succession:
        return Succession(self._holdings, self._entries)

    @cached_property
    def _keys(self) -> set[str]:
        return {key.casefold() for e in self._catalog.values() for key in [e.bib_key or "", *(e.aliases or ())]}

    @cached_property
    def _stubs(self) -> Shelf[str]:
        stubs = (entry for entry in self._entries if entry.fulltext == "no" and entry.original_sha256 is None)
        return Shelf((entry.id, self._holdings.work(entry)) for entry in stubs)

    @cached_property
    def _quotes(self) -> "CorpusQuotes":
        from litgit.importing.originals.carrying_citations import (
            CorpusQuotes,  # with all that verifies quotes, which few imports need
        )

        return CorpusQuotes(self._corpus)

    def known(self, file: InputFile, overrides: Mapping[str, Any]) -> Decision | None:
        """The decision for a file that was imported before, which needs no converting."""
        first = self._by_original.get(file.sha256)
        if first is None:
            return None
        entry = self._catalog.get(follow_moves(self._catalog, first.id)[-1], first)
        if entry.fault:
            return _blocked_by(entry)
        if entry.removed and self._restore:
            return None
        if entry.is_tombstone:
            return Decision("skipped", None, f"was imported as {entry.id}, and removed: {entry.removed or 'moved'}")
        return self._held(entry, file, overrides)

    def known_attachment(self, source_id: str, file: InputFile) -> Decision | None:
        """Likewise for a file that the source's entry names. Two entries may each have a copy of one file."""
        entry, other = self._catalog[source_id], self._by_original.get(file.sha256)
        if entry.original_sha256 == file.sha256:
            return self._held(entry, file, {})
        if other is None or other.is_tombstone or other.fault:
            return None
        is_its_file = self._linked_to(file) == other or not self._record(other).accounts()
        return Decision("unchanged", other.id) if is_its_file else None

    def _held(self, entry: Entry, file: InputFile, overrides: Mapping[str, Any]) -> Decision:
        original = self._original(entry.id, file) if entry.original_sha256 == file.sha256 else None
        if entry.fulltext == "yes" and text_state(self._tree, entry).kind == "missing":
            reason = f"is {entry.id}, whose text.md is missing; restore it with git"
            return Decision("failed", entry.id, reason, original=original)
        if overrides and any(self._record(entry).fields.get(key) != value for key, value in overrides.items()):
            return self._corrected(entry, with_overrides(self._record(entry), overrides), original)
        if file.sha256 in self._completions:
            completed = self._completed(self._record(entry), file)
            if changed_fields(self._record(entry), completed):
                return self._corrected(entry, completed, original)
        hint = f"is still a stub; `litgit convert {entry.id}` tries again" if entry.fulltext == "no" else None
        if self._local.keeps_all and entry.fulltext == "yes":
            hint = committed_hint(entry.id)
        return Decision("unchanged", entry.id, hint, original=original)

    def converted(self, file: InputFile, conversion: Conversion, draft: Path, overrides: Mapping[str, Any]) -> Decision:
        if file.has_changed():
            return Decision("failed", reason="changed while it was being read; import it again")
        earlier, holder = self._linked_to(file), self._local.holder(file, conversion)
        if holder and holder.text_sha256 == conversion.text_sha256 and not overrides:
            return self._local.own_copy(holder, file, conversion, draft)
        if file.find_earlier and (former := file.find_earlier(self._holdings)):
            return self._update(former, file, conversion, draft, overrides)
        if earlier and self._is_same_work(earlier, conversion, draft):
            return self._update(earlier, file, conversion, draft, overrides)
        proposal = with_overrides(self._completed(new_record("", file, conversion), file), overrides)
        decision = self._as_known_work(proposal, file, conversion, draft, overrides)
        decision = decision or self._add(proposal, file, conversion, draft)
        link = find_original(self._corpus, earlier.id) if earlier else None
        if earlier and link and decision.record:
            self.stale_links += [link] if link.is_symlink() else []
            self.warnings.append(f"{file.given} was the original of {earlier.id}, but now seems to be another work.")
        return decision

    def attached(self, source_id: str, file: InputFile, conversion: Conversion, draft: Path) -> Decision:
        """The decision for a file that the source's entry names as its own."""
        entry, old = self._catalog[source_id], self._holdings.record(source_id)
        if file.has_changed():
            return Decision("failed", reason="changed while it was being read; import it again")
        if entry.fulltext == "local" and (self._prefer != "theirs" or entry.text_sha256 == conversion.text_sha256):
            link = find_original(self._corpus, entry.id)
            is_the_original = link is not None and link.exists() and link.samefile(file.path)
            if not is_the_original or entry.text_sha256 == conversion.text_sha256:
                return self._local.own_copy(entry, file, conversion, draft)
        is_revised = entry.fulltext != "no" and entry.original_name == file.name
        paper, work = paper_of(new_record("", file, conversion), conversion, draft), self._holdings.work(entry)
        is_stranger = not old.text("proposed", "title") and paper.is_stranger_to(work)
        if is_revised and is_stranger and self._prefer != "theirs" and not self._is_same_work(entry, conversion, draft):
            return Decision("failed", entry.id, "now seems to be another work, so the old text was kept")
        if is_stranger:  # the entry's word holds, but the record takes nothing from such a file
            conversion = replace(conversion, identity=Identity(work.title, provenance={"doc_type": "guess"}))
        return self._update(entry, file, conversion, draft, {}, is_stranger=is_stranger)

    def fetched(
        self, source_id: str, file: InputFile, conversion: Conversion, draft: Path, version: TextVersion
    ) -> Decision:
        """The decision for a download that has been found to be the source's work."""
        entry = self._catalog[source_id]
        if version == "unknown":
            stated = version_of(file, conversion, draft)
            version = stated if stated in EARLY else version
        if self._prefer != "theirs" and (obstacle := self._succession.obstacle(entry, file, draft)):
            return Decision("failed", entry.id, f"is a later version of {entry.id}, but {obstacle}")
        return self._update(entry, file, conversion, draft, {}, version=version)

    def _as_another_version(
        self, paper: Paper, file: InputFile, conversion: Conversion, draft: Path, overrides: Mapping[str, Any]
    ) -> Decision | None:
        if self._prefer != "theirs" and (entry := self._succession.publication_of(paper)):
            return Decision("unchanged", entry.id, f"is a preprint of {entry.id}, whose published text stays")
        entry = self._succession.preprint_of(paper)
        if entry is None or entry.id in self._given_a_text or version_of(file, conversion, draft) != "published":
            return None
        if self._prefer != "theirs" and (obstacle := self._succession.obstacle(entry, file, draft)):
            return Decision("failed", entry.id, f"is the published version of {entry.id}, but {obstacle}")
        told = [f"is the published version, and replaces the {self._record(entry).text('text_version')} text"]
        told += [] if entry.doi else ["`litgit updates --fill` completes its record"]
        made = self._update(entry, file, conversion, draft, overrides, version="published")
        return replace(made, reason=clauses(*told, made.reason)) if made.record else made

    def _as_known_work(
        self, proposal: Record, file: InputFile, conversion: Conversion, draft: Path, overrides: Mapping[str, Any]
    ) -> Decision | None:
        """The decision for the text that a stub lacks, or for a second file of a work that has one."""
        paper = paper_of(proposal, conversion, draft)
        pair = self._stubs.pair(paper)
        if pair and len(pair.works) == 1:
            filled = self._update(self._catalog[pair.works[0]], file, conversion, draft, overrides)
            told = f"is the text of {self._catalog[pair.works[0]].bib_key}, by its {pair.by}"
            return replace(filled, reason=clauses(told, filled.reason)) if filled.record else filled
        if pair:
            self.warnings.append(f"{file.given} could be the text of {some_of(pair.works)}. `litgit merge` joins them.")
            return None
        if version := self._as_another_version(paper, file, conversion, draft, overrides):
            return version
        namesakes = self._by_doi[paper.doi] if paper.doi else []
        held = next((source for source in namesakes if _is_second_file(paper, self._holdings.record(source))), None)
        namesake = self._catalog.get(self._by_title.get(_title_key(paper.title, proposal.texts("authors")), ""))
        # As a second source, another copy of a local text would be committed after all.
        if held is None and namesake and namesake.fulltext == "local" and proposal.origin("title") != "file-name":
            held = namesake.id if _may_be_one_work(proposal, self._record(namesake)) else None
        if held is None:
            return None
        if held in self._catalog and self._catalog[held].fulltext == "local" and self._prefer != "theirs":
            return self._local.own_copy(self._catalog[held], file, conversion, draft)
        is_wanted = self._prefer == "theirs" or self._holdings.record(held).text("fulltext") == "no"
        if is_wanted and held not in self._given_a_text:
            return self._update(self._catalog[held], file, conversion, draft, overrides)
        remedy = "--prefer theirs takes this text instead; another --title keeps both"
        return Decision("unchanged", held, f"has the DOI and title of {held}, whose text stays. {remedy}")

    def _add(self, proposal: Record, file: InputFile, conversion: Conversion, draft: Path) -> Decision:
        candidates = list(candidate_ids(proposal, file.sha256))
        namesake, removed = self._catalog.get(candidates[0]), self._by_original.get(file.sha256)
        if namesake and namesake.fault and namesake.original_sha256 is None:
            return _blocked_by(namesake)
        free = (name for name in candidates if name not in self._keys and not self._holdings.has_folder(name))
        source_id = follow_moves(self._catalog, removed.id)[-1] if removed else next(free, None)
        if source_id is None:
            return Decision("failed", reason=f"has no free id: {candidates[0]} and its variants are all taken")
        kept = (
            {key: value for key, value in self._holdings.record(source_id).fields.items() if key in _NAMES}
            if removed
            else {}
        )
        record = Record({**proposal.fields, "id": source_id, "bib_key": source_id, **kept})
        faults = [violation.message for violation in violations("source", record.fields)]
        faults += [
            f"{author!r} looks like several people." for author in record.texts("authors") if looks_joined(author)
        ]
        if faults:  # the hook would refuse the whole batch for it
            return Decision("failed", reason=f"met a bug in litgit, which made a record that is not valid: {faults[0]}")
        if obstacle := self._obstacle_to_writing(source_id, conversion):
            return Decision("failed", reason=f"would be {source_id}, but {obstacle}")
        self._by_doi[record.text("doi")].append(source_id)
        twin = self._by_text.setdefault(conversion.text_sha256, source_id) if conversion.text_sha256 else source_id
        namesake_id = self._by_title.setdefault(_title_key(record.text("title"), record.texts("authors")), source_id)
        if twin != source_id:
            self.warnings.append(f"{file.given} ({source_id}) has the very same text as {twin}.")
        elif namesake_id != source_id and record.origin("title") != "file-name":
            self.warnings.append(f"{file.given} ({source_id}) may be the same work as {namesake_id}.")
        return self._written("added", record, file, conversion, draft)

    def _completed(self, record: Record, file: InputFile) -> Record:
        completion = self._completions.get(file.sha256)
        return completion.applied_to(record) if completion else record

    def _corrected(self, entry: Entry, record: Record, original: Original | None) -> Decision:
        path = record_path(entry.id)
        if obstacle := sparse_of(self._tree).obstacle([path]):
            return Decision("failed", entry.id, f"is {entry.id}, but {obstacle}")
        if self._holdings.is_uncommitted(entry.id):
            return Decision("failed", entry.id, f"is {entry.id}, whose record is not committed; commit it first")
        if record.text("parent_doc") == entry.id:
            return Decision("failed", entry.id, f"is {entry.id}, which cannot be its own parent")
        if violations("source", record.fields):
            return Decision("failed", entry.id, f"is {entry.id}, whose record is not valid; see `litgit check`")
        self._holdings.put(entry.id, record)
        return Decision("updated", entry.id, None, record, {path: record.to_bytes()}, original)

    def _update(
        self,
        entry: Entry,
        file: InputFile,
        conversion: Conversion,
        draft: Path,
        overrides: Mapping[str, Any],
        *,
        is_stranger: bool = False,
        version: TextVersion | None = None,
    ) -> Decision:
        if entry.fulltext == "local" and self._prefer != "theirs" and not text_state(self._tree, entry).path:
            return self._local.own_copy(entry, file, conversion, draft)
        obstacle = self._obstacle_to_update(entry, conversion) or self._quotes_in_the_way(
            entry, file, conversion, draft
        )
        if obstacle:
            relation = f"has changed since it became {entry.id}" if entry.original_sha256 else f"belongs to {entry.id}"
            return Decision("failed", entry.id, f"{relation}, but {obstacle}")
        old = self._record(entry)
        described = without_identifiers_of_document(old) if old.accounts() else old
        record = with_new_original(described, file, conversion)
        if version := version or next_version(old, file, conversion, draft):
            record = with_version(record, old, version)
        record = with_overrides(self._completed(record, file), overrides)
        doubts = [doubt for doubt in record.texts("doubts") if doubt != _STRANGER] + [_STRANGER] * is_stranger
        record = Record(with_value(record.fields, "doubts", doubts or None))
        if old.text("id") != entry.id or violations("source", record.fields):
            return Decision("failed", entry.id, f"is {entry.id}, whose record is not valid; see `litgit check`")
        if entry.text_sha256 not in (None, conversion.text_sha256):
            self.warnings.append(f"{entry.id} has a new text, so citations by line number may have moved.")
            self.warnings += [new_hash_warning([entry.id])] if entry.fulltext == "local" else []
        if is_stranger:
            self.warnings.append(f"{entry.id} has the text of {file.name}, which {_BEARS_NOTHING}. Is it that work?")
        link = find_original(self._corpus, entry.id)
        if link and link.is_symlink() and not (link.exists() and link.samefile(file.path)):
            self.stale_links.append(link)
        if entry.original_sha256 not in (None, file.sha256):
            self.set_aside |= set_aside(self._corpus, entry.id, file.path)
        return self._written("updated", record, file, conversion, draft)

    def _obstacle_to_update(self, entry: Entry, conversion: Conversion) -> str | None:
        if entry.fulltext not in ("yes", "no", "local"):
            return f"that source's text is {entry.fulltext}, and was left alone"
        if obstacle := self._obstacle_to_writing(entry.id, conversion):
            return obstacle
        if entry.fulltext == "local" or self._tree.stamp(text_path(entry.id)):
            record = self._record(entry)
            if record.text("conversion", "from"):
                return "that text came from an outside converter, and was kept"
            if self._present_hash(entry) != record.text("conversion", "text_sha256"):
                return "that text was edited by hand, and was kept"
            if conversion.text_sha256 is None:
                return "it now has no text, so the old one was kept"
        if entry.id in self._given_a_text:
            return "another file of this import is its text"
        if self._holdings.is_uncommitted(entry.id):
            return "that source has changes that are not committed; commit them first"
        return None

    def _present_hash(self, entry: Entry) -> str | None:
        return entry.text_sha256 if entry.fulltext == "local" else sha256_of(self._tree.read(text_path(entry.id)))

    def _obstacle_to_writing(self, source_id: str, conversion: Conversion) -> str | None:
        left_out = sparse_of(self._tree).obstacle([record_path(source_id), text_path(source_id)])
        return left_out or self._local.obstacle(source_id, conversion)

    def _kin(self, identity: Identity) -> list[str]:
        """By what the file says of itself, whatever title a person has given it."""
        titled = self._by_title.get(_title_key(identity.title, list(identity.authors)), "")
        return [titled, *(self._by_doi[identity.doi] if identity.doi else [])]

    def _quotes_in_the_way(self, entry: Entry, file: InputFile, conversion: Conversion, draft: Path) -> str | None:
        """The hook would refuse the whole batch for them."""
        is_new_text = conversion.text_sha256 not in (None, entry.text_sha256)
        return self._quotes.obstacle(entry.id, draft, file.given) if is_new_text else None

    def _written(
        self, status: Status, record: Record, file: InputFile, conversion: Conversion, draft: Path
    ) -> Decision:
        source_id, sha256 = record.fields["id"], conversion.text_sha256
        record = with_reading(record, self._reading, file.source_format)
        if (completion := self._completions.get(file.sha256)) and completion.address:
            record = with_address(record, completion.address)
        is_local = self._local.claims(source_id, file, conversion, self._kin(conversion.identity))
        record = as_local(record, sha256) if is_local else record
        self._holdings.put(source_id, record)
        self._stubs.take(source_id)
        self._given_a_text.add(source_id)
        files: dict[str, bytes | Path] = {record_path(source_id): record.to_bytes()}
        if sha256:
            files |= self._local.files(source_id, draft, sha256) if is_local else {text_path(source_id): draft}
        gap = text_gap(record)
        told = clauses("its text is local" if is_local else None, gap) or None
        reason = told if sha256 else f"kept as a stub: {gap}"
        return Decision(status, source_id, reason, record, files, self._original(source_id, file))

    def _original(self, source_id: str, file: InputFile) -> Original:
        return Original(source_id, file.source_format, file.path, self._copy)

    def _linked_to(self, file: InputFile) -> Entry | None:
        """The source that was made from the file at this very place."""
        placed = self._catalog.get(file.path.stem)
        own = [placed] if placed and not placed.fault and not placed.is_tombstone else []
        for entry in (*own, *self._by_file_name.get(file.name, ())):
            link = find_original(self._corpus, entry.id)
            if link and link.exists() and link.samefile(file.path):
                return entry
        return None

    def _record(self, entry: Entry) -> Record:
        return self._holdings.record(entry.id)

    def _is_same_work(self, entry: Entry, conversion: Conversion, draft: Path) -> bool:
        path = text_state(self._tree, entry).path or text_path(entry.id)
        old_text = self._tree.read(path).decode(errors="replace") if self._tree.stamp(path) else None
        new_text = draft.read_text("utf-8") if conversion.text_sha256 else ""
        return is_same_work(self._record(entry), old_text, conversion, new_text)


def _title_key(title: str | None, authors: list[str]) -> tuple[str, str]:
    return fold(title or ""), fold(family_name(authors[0])) if authors else ""


def _is_second_file(paper: Paper, record: Record) -> bool:
    """Of a work with the same DOI. Two chapters of a book may both be called "Introduction"."""
    title = record.text("title") or ""
    if is_generic(parse_title(title)) or "chapter" in (record.text("doc_type"), paper.record.text("doc_type")):
        return _title_key(title, record.texts("authors")) == _title_key(paper.title, paper.record.texts("authors"))
    return titles_agree(title, paper.title)


def _may_be_one_work(one: Record, other: Record) -> bool:
    """Of two with the same title and first author."""
    pairs = [(one.fields.get(key), other.fields.get(key)) for key in ("doi", "year")]
    return all(ours == theirs or not (ours and theirs) for ours, theirs in pairs)


def _blocked_by(entry: Entry) -> Decision:
    return Decision("failed", entry.id, f"is {entry.id}, which was left alone because {entry.fault}")
