"""What merging one group of sources comes to: the survivor's record, its text, and the lines that must move."""

import os
from dataclasses import dataclass, field

from litgit.claims.matching.quoted_text import format_lines
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.layout import record_path, text_path
from litgit.corpus.local import sha256_of
from litgit.corpus.record import KEEP_LOCAL, Record
from litgit.corpus.references import Reference
from litgit.corpus.sparse import sparse_of
from litgit.editing.belongings import exchange_belongings, in_folder
from litgit.editing.merge.uniting import Conflict, Taken, UnitedRecord
from litgit.editing.relocating import Relocator
from litgit.editing.repointing import Replacement, new_name
from litgit.editing.tombstones import tombstone_of
from litgit.editing.workspace import Fields, Workspace
from litgit.errors import LitgitError
from litgit.knowledge.excerpts import without_generated_summary
from litgit.text.decoding import DecodingError
from litgit.text.wording import some_of

_TEXT_RANKS = {"yes": 2, "local": 2, "rejected": 1}


@dataclass
class Merge:
    """One group, as it is shown before anything is changed."""

    id: str
    others: list[str]
    taken: list[Taken]
    conflicts: list[Conflict]
    text_from: str | None  # None if all are stubs
    texts_dropped: list[str] = field(default_factory=list)  # the sources whose text is another one, and goes
    files: dict[str, str] = field(default_factory=dict)  # notes, routes and cards, each with where it goes
    references: list[str] = field(default_factory=list)  # `path:line` of each that changes


class Group:
    """Raises, on being made, if the group cannot be merged without making a citation wrong."""

    def __init__(self, space: Workspace, ids: list[str], references: list[Reference]) -> None:
        self._space, self.keep, self.others = space, ids[0], ids[1:]
        self._records = {source_id: {**space.fields(source_id), "id": source_id} for source_id in ids}
        self.donor = max(ids, key=self._worth)
        self._require_checked_out(references)
        united = UnitedRecord(self._records[self.keep])
        for other in self.others:
            united.absorb(self._records[other])
        if self.donor != self.keep:
            united.take_text(self._records[self.donor])
        self.fields = self._as_local_as_asked(united)
        self._texts = {source_id: self._text(source_id) for source_id in ids}
        self.dropped = [source_id for source_id in ids if self._loses_its_text(source_id)]
        text_from = self.donor if self._has_text(self.donor) else None
        self.merge = Merge(self.keep, self.others, united.taken, united.conflicts, text_from, self.dropped)
        self.replacements = [edit for reference in references for edit in self._new_name(reference)]
        self.replacements += self._moved_lines(references)

    @property
    def is_declared_distinct(self) -> bool:
        return any(name in self._records for r in self._records.values() for name in Record(r).texts("distinct_from"))

    @property
    def is_local(self) -> bool:
        return self.fields.get("fulltext") == "local"

    def tombstones(self) -> dict[str, Fields]:
        tombstones = {
            other: {**tombstone_of(other, self._records[other]), "moved_to": self.keep} for other in self.others
        }
        # The two change originals, so that importing either file again finds the survivor.
        if self.donor != self.keep and (sha256 := Record(self._records[self.keep]).text("original", "sha256")):
            tombstones[self.donor]["original"] = {"sha256": sha256}
        return tombstones

    def text_files(self) -> tuple[dict[str, bytes], set[str]]:
        """What to write, and what to remove."""
        tree = self._space.tree
        present = {path for source_id in self._records if tree.stamp(path := text_path(source_id))}
        if self.donor == self.keep:
            return {}, present - {text_path(self.keep)}
        given = text_path(self.donor)
        files = {text_path(self.keep): tree.read(given)} if given in present else {}
        return files, present - files.keys()

    def carried(self) -> dict[str, str]:
        corpus = self._space.corpus
        strays = {path: in_folder(path, self.keep) for o in self.others for path in self._space.files_of(o)[1]}
        carried = {path: to for path, to in strays.items() if not os.path.lexists(corpus.root / to)}
        if self.donor != self.keep:
            carried |= exchange_belongings(corpus, self.donor, self.keep)
        return carried

    def text_hashes(self, source_id: str) -> tuple[str, str] | None:
        """Of the source's text and of the one that stays, where citations had to move from the one to the other."""
        old, new = self._texts[source_id], self._texts[self.donor]
        if source_id not in self.dropped or old is None or new is None:
            return None
        return sha256_of(old), sha256_of(new)

    def _require_checked_out(self, references: list[Reference]) -> None:
        """The survivor's own text is needed only to compare another with, or to find lines in."""
        paths = [path for other in self.others for path in (record_path(other), *self._space.files_of(other)[0])]
        if any(self._has_text(o) for o in self.others) or any(r.lines and r.source in self.others for r in references):
            paths.append(text_path(self.keep))
        sparse_of(self._space.tree).require_checked_out([record_path(self.keep), *paths])

    def _as_local_as_asked(self, united: UnitedRecord) -> Fields:
        """A local text leaves no piece in the record, and a stub's wish for one is not overruled in passing."""
        fields = {key: value for key, value in united.fields.items() if key != KEEP_LOCAL}
        marked = [source_id for source_id, record in self._records.items() if record.get(KEEP_LOCAL)]
        if fields.get("fulltext") == "local":
            fields = dict(without_generated_summary(Record(fields)).fields)
        elif marked and self._space.tree.stamp(text_path(self.donor)):
            raise LitgitError(
                f"{marked[0]} is to keep its text local, and the text of {self.donor} is committed. "
                f"First run `litgit local keep {self.donor}`, or else `litgit local share {marked[0]}`."
            )
        elif marked or KEEP_LOCAL in self._records[self.donor]:
            fields[KEEP_LOCAL] = bool(marked)
        united.taken[:] = [t for t in united.taken if t.field in fields or t.field not in ("summary", KEEP_LOCAL)]
        return fields

    def _has_text(self, source_id: str) -> bool:
        """By its record. A rejected one counts."""
        return Record(self._records[source_id]).text("fulltext") in _TEXT_RANKS

    def _worth(self, source_id: str) -> tuple[int, bool]:
        record = Record(self._records[source_id])
        rank = _TEXT_RANKS.get(record.text("fulltext") or "", 0)
        return rank, not rank and bool(record.text("original", "sha256"))

    def _text(self, source_id: str) -> bytes | None:
        state = text_state(self._space.tree, self._space.catalog[source_id])
        return self._space.content(state.path or text_path(source_id))

    def _loses_its_text(self, source_id: str) -> bool:
        if source_id == self.donor or not self._has_text(source_id):
            return False
        return self._text_hash(source_id) != self._text_hash(self.donor)

    def _text_hash(self, source_id: str) -> str:
        text = self._texts[source_id]
        stated = Record(self._records[source_id]).text("text_sha256") or source_id
        return stated if text is None else sha256_of(text)

    def _new_name(self, reference: Reference) -> list[Replacement]:
        # An original or a local text that stays behind keeps its path.
        if reference.source == self.keep or (reference.kind == "file" and reference.source != self.donor):
            return []
        return new_name(reference, self._records[reference.source], self.fields)

    def _moved_lines(self, references: list[Reference]) -> list[Replacement]:
        edits, lost = [], []
        # Lines cited in a stub would come to point into a text that nobody saw.
        stubs = [other for other in self.others if not self._has_text(other) and self._has_text(self.donor)]
        for source_id in (*self.dropped, *stubs):
            citing = [r for r in references if r.source == source_id and r.lines]
            relocator = self._relocator(source_id) if citing else None
            for reference, cited in [(r, lines) for r in citing for lines in r.lines]:
                found = relocator.find(cited) if relocator else None
                if found is None:
                    lost.append(f"{reference.place} ({source_id}:{format_lines((cited.first, cited.last))})")
                elif found != (cited.first, cited.last):
                    edits.append(Replacement(reference, cited.start, cited.end, format_lines(found)))
        if lost:
            raise LitgitError(
                f"the text of {self.donor} would stay, and the lines cited at {some_of(lost, 12)} cannot be found "
                "in it exactly once. Cite them in that text, or keep the other source, by naming it first."
            )
        return edits

    def _relocator(self, source_id: str) -> Relocator | None:
        old, new = self._texts[source_id], self._texts[self.donor]
        try:
            return Relocator(decode_text(old), decode_text(new)) if old and new else None
        except DecodingError:
            return None
