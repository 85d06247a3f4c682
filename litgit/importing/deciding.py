"""What each file means for the corpus: a new source, a new version of one, or nothing."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from litgit.convert.files import Conversion
from litgit.corpus.catalog import Entry, by_original, follow_moves, living, load_catalog, text_gap
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES, record_path, text_path
from litgit.corpus.originals import Original, find_original
from litgit.corpus.record import Record
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import WorkTree
from litgit.importing.inputs import InputFile
from litgit.importing.naming import candidate_ids
from litgit.importing.records import as_overridden, new_record, with_new_original, with_overrides
from litgit.importing.sameness import is_same_work
from litgit.text.folding import fold
from litgit.text.names import family_name, looks_joined

Status = Literal["added", "updated", "unchanged", "failed", "skipped"]


@dataclass(frozen=True)
class Decision:
    status: Status
    id: str | None = None
    reason: str | None = None
    record: Record | None = None
    files: dict[str, bytes | Path] = field(default_factory=dict)
    original: Original | None = None


class Decider:
    """Remembers its decisions, so that the files of one batch do not take each other's ids."""

    def __init__(self, corpus: Corpus, *, copy: bool) -> None:
        self._corpus, self._copy, self._tree = corpus, copy, WorkTree(corpus)
        self._catalog = load_catalog(self._tree, corpus.settings.limits.nesting)
        entries = self._catalog.values()
        self._by_original = by_original(self._catalog)
        self._by_text = {e.text_sha256: e.id for e in living(self._catalog) if e.text_sha256}
        self._by_title = {_title_key(e.title, e.authors or []): e.id for e in living(self._catalog)}
        self._by_file_name: defaultdict[str | None, list[Entry]] = defaultdict(list)
        self._taken = {folder.casefold() for folder in self._tree.source_folders()}
        for entry in entries:
            self._taken.update(key.casefold() for key in [entry.bib_key or "", *(entry.aliases or ())])
            if not entry.is_tombstone:
                self._by_file_name[entry.original_name].append(entry)
        self.stale_links: list[Path] = []
        self.warnings = [f"{e.id} was left alone: {e.fault}. See `litgit check`." for e in entries if e.fault]

    def known(self, file: InputFile, overrides: Mapping[str, Any]) -> Decision | None:
        """The decision for a file that was imported before, which needs no converting."""
        first = self._by_original.get(file.sha256)
        if first is None:
            return None
        entry = self._catalog.get(follow_moves(self._catalog, first.id)[-1], first)
        if entry.fault:
            return _blocked_by(entry)
        if entry.is_tombstone:
            return Decision("skipped", None, f"was imported as {entry.id}, and removed: {entry.removed or 'moved'}")
        original = self._original(entry.id, file) if entry is first else None
        if entry.fulltext == "yes" and not self._tree.stamp(text_path(entry.id)):
            reason = f"is {entry.id}, whose text.md is missing; restore it with git"
            return Decision("failed", entry.id, reason, original=original)
        if overrides and any(self._record(entry).fields.get(key) != value for key, value in overrides.items()):
            return self._corrected(entry, overrides, original)
        hint = f"is still a stub; `litgit convert {entry.id}` tries again" if entry.fulltext == "no" else None
        return Decision("unchanged", entry.id, hint, original=original)

    def converted(self, file: InputFile, conversion: Conversion, draft: Path, overrides: Mapping[str, Any]) -> Decision:
        if file.has_changed():
            return Decision("failed", reason="changed while it was being read; import it again")
        earlier = self._linked_to(file)
        if earlier and self._is_same_work(earlier, conversion, draft):
            return self._update(earlier, file, conversion, draft, overrides)
        decision = self._add(file, conversion, draft, overrides)
        link = find_original(self._corpus, earlier.id) if earlier else None
        if earlier and link and decision.status == "added":
            self.stale_links += [link] if link.is_symlink() else []
            self.warnings.append(f"{file.given} was the original of {earlier.id}, but now seems to be another work.")
        return decision

    def _add(self, file: InputFile, conversion: Conversion, draft: Path, overrides: Mapping[str, Any]) -> Decision:
        candidates = list(candidate_ids(as_overridden(conversion.identity, overrides), file.sha256))
        namesake = self._catalog.get(candidates[0])
        if namesake and namesake.fault and namesake.original_sha256 is None:
            return _blocked_by(namesake)
        source_id = next((candidate for candidate in candidates if candidate not in self._taken), None)
        if source_id is None:
            return Decision("failed", reason=f"has no free id: {candidates[0]} and its variants are all taken")
        record = with_overrides(new_record(source_id, file, conversion), overrides)
        faults = [violation.message for violation in violations("source", record.fields)]
        faults += [
            f"{author!r} looks like several people." for author in record.texts("authors") if looks_joined(author)
        ]
        if faults:  # the hook would refuse the whole batch for it
            return Decision("failed", reason=f"met a bug in litgit, which made a record that is not valid: {faults[0]}")
        self._taken.add(source_id)
        twin = self._by_text.setdefault(conversion.text_sha256, source_id) if conversion.text_sha256 else source_id
        namesake_id = self._by_title.setdefault(_title_key(record.text("title"), record.texts("authors")), source_id)
        if twin != source_id:
            self.warnings.append(f"{file.given} ({source_id}) has the very same text as {twin}.")
        elif namesake_id != source_id and record.origin("title") != "file-name":
            self.warnings.append(f"{file.given} ({source_id}) may be the same work as {namesake_id}.")
        return self._written("added", record, file, conversion, draft)

    def _corrected(self, entry: Entry, overrides: Mapping[str, Any], original: Original | None) -> Decision:
        path, record = record_path(entry.id), with_overrides(self._record(entry), overrides)
        if self._corpus.repository.uncommitted(self._corpus.prefix + path):
            return Decision("failed", entry.id, f"is {entry.id}, whose record is not committed; commit it first")
        if record.text("parent_doc") == entry.id:
            return Decision("failed", entry.id, f"is {entry.id}, which cannot be its own parent")
        if violations("source", record.fields):
            return Decision("failed", entry.id, f"is {entry.id}, whose record is not valid; see `litgit check`")
        return Decision("updated", entry.id, None, record, {path: record.to_bytes()}, original)

    def _update(
        self, entry: Entry, file: InputFile, conversion: Conversion, draft: Path, overrides: Mapping[str, Any]
    ) -> Decision:
        obstacle = self._obstacle_to_update(entry, conversion)
        if obstacle:
            return Decision("failed", entry.id, f"has changed since it became {entry.id}, but {obstacle}")
        old = self._record(entry)
        record = with_overrides(with_new_original(old, file, conversion), overrides)
        if old.text("id") != entry.id or violations("source", record.fields):
            return Decision("failed", entry.id, f"is {entry.id}, whose record is not valid; see `litgit check`")
        if entry.text_sha256 not in (None, conversion.text_sha256):
            self.warnings.append(f"{entry.id} has a new text, so citations by line number may have moved.")
        return self._written("updated", record, file, conversion, draft)

    def _obstacle_to_update(self, entry: Entry, conversion: Conversion) -> str | None:
        if entry.fulltext not in ("yes", "no"):
            return f"that source's text is {entry.fulltext}, and was left alone"
        if self._tree.stamp(text_path(entry.id)):
            if self._record(entry).text("conversion", "from"):
                return "that text came from an outside converter, and was kept"
            if hashlib.sha256(self._tree.read(text_path(entry.id))).hexdigest() != entry.text_sha256:
                return "that text was edited by hand, and was kept"
            if conversion.text_sha256 is None:
                return "it now has no text, so the old one was kept"
        if self._corpus.repository.uncommitted(f"{self._corpus.prefix}{SOURCES}/{entry.id}"):
            return "that source has changes that are not committed; commit them first"
        return None

    def _written(
        self, status: Status, record: Record, file: InputFile, conversion: Conversion, draft: Path
    ) -> Decision:
        source_id = record.fields["id"]
        files: dict[str, bytes | Path] = {record_path(source_id): record.to_bytes()}
        if conversion.text_sha256:
            files[text_path(source_id)] = draft
        gap = text_gap(record)
        reason = gap if conversion.text_sha256 else f"kept as a stub: {gap}"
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
        return Record.parse(self._tree.read(record_path(entry.id)), self._corpus.settings.limits.nesting)

    def _is_same_work(self, entry: Entry, conversion: Conversion, draft: Path) -> bool:
        path = text_path(entry.id)
        old_text = self._tree.read(path).decode(errors="replace") if self._tree.stamp(path) else None
        new_text = draft.read_text("utf-8") if conversion.text_sha256 else ""
        return is_same_work(self._record(entry), old_text, conversion, new_text)


def _title_key(title: str | None, authors: list[str]) -> tuple[str, str]:
    return fold(title or ""), fold(family_name(authors[0])) if authors else ""


def _blocked_by(entry: Entry) -> Decision:
    return Decision("failed", entry.id, f"is {entry.id}, which was left alone because {entry.fault}")
