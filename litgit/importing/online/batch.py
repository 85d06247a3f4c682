"""The works of an import that services describe: each becomes a stub, or news about a source, before any text comes."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from litgit.bibliography.entry import UNTITLED
from litgit.corpus.catalog import follow_moves
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record, fingerprint
from litgit.corpus.schema import violations
from litgit.corpus.sparse import sparse_of
from litgit.corpus.writes.moving import link_or_copy
from litgit.errors import describe_os_error
from litgit.importing.decision import Decision, ImportItem, invalid_source, unreadable_source, was_removed
from litgit.importing.documents.batch import Documents
from litgit.importing.documents.versions import is_later
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile, LeftOut, examine_file
from litgit.importing.local.records import as_local
from litgit.importing.online.source_index import SourceIndex
from litgit.importing.options import ImportOptions
from litgit.importing.records.fields import STUB, brought_back
from litgit.importing.records.from_services import changed_fields, storable, with_service_fields
from litgit.importing.records.ids import candidate_ids
from litgit.importing.records.keys import Keys
from litgit.services.work import TextVersion
from litgit.text.wording import clauses, some_of

_NAMED_BY = ("doi", "arxiv", "pmid", "pmcid", "title", "authors", "year")
_TEXTS = {
    "preprint": "its text is a preprint's",
    "accepted": "its text is the accepted manuscript",
    "published": "its text is the published one",
    "unknown": "its text may not be the published one",
}


@dataclass(frozen=True)
class Fetched:
    """A work as a service describes it, with its text if a copy could be had."""

    input: str  # what its item goes by
    fields: Mapping[str, Any]  # as `fields_of` gives them
    told_by: str  # the service
    source_id: str | None = None  # the stub or preprint that it is, if that is known
    file: Path | None = None  # it is copied, so it may be temporary
    version: TextVersion = "unknown"  # of the file
    # The record's `fetched`: the file's address under `from`, and the attempts under `tried`. None leaves it alone,
    # and says that the file is the user's own, whose name is worth keeping.
    fetched: Mapping[str, Any] | None = None
    remark: str | None = field(default=None, kw_only=True)  # for its item


@dataclass
class _Row:
    work: Fetched
    decision: Decision
    file: InputFile | None = None  # that is to be its text
    trouble: str | None = None  # why its file is not


class Works:
    """Making one puts the records into the holdings. Their files are still to be converted, and then to `settle`."""

    def __init__(
        self,
        holdings: Holdings,
        works: Sequence[Fetched],
        options: ImportOptions,
        scratch: Path,
        supplied: Collection[str],
    ) -> None:
        """`supplied` are the sources for which a bibliography names a file, which goes before any download."""
        self._supplied = supplied
        self._holdings, self._options, self._scratch = holdings, options, scratch
        self._rows: dict[int, _Row] = {}
        self.attached: dict[str, InputFile] = {}
        self.versions: dict[str, TextVersion] = {}
        if works:
            self._index, self._keys = SourceIndex(holdings), Keys(holdings.catalog, ())
        # Who gets a contested id does not depend on the order of the inputs.
        for work in sorted(works, key=lambda work: (_mark(work.fields), work.file is None, work.input)):
            self._rows[id(work)] = self._row(work)

    @property
    def decisions(self) -> list[Decision]:
        return [row.decision for row in self._rows.values()]

    def settle(self, documents: Documents) -> list[Decision]:
        """Record where each text came from, or else what was tried."""
        later = []
        for row in self._rows.values():
            source_id, fetched = row.decision.id, row.work.fetched
            if source_id is None or row.decision.status == "failed":
                continue
            text, old = documents.attached[source_id] if row.file else None, self._holdings.record(source_id)
            if text and text.status == "failed":
                row.trouble = text.reason
            has_this_file = row.file is not None and old.text("original", "sha256") == row.file.sha256
            if fetched is None or not (text.record if text and has_this_file else old.text("fulltext") == "no"):
                continue
            record = Record({**old.fields, "fetched": _attempts(old, fetched, row.trouble)})
            if record != old and (record.fields["fetched"] or "fetched" in old.fields):
                written = self._written(Decision("updated", source_id, None, record))
                later.append(written)
                row.decision = written if row.decision.status == "unchanged" else row.decision
        return later

    def item(self, work: Fetched, documents: Documents) -> ImportItem:
        row = self._rows[id(work)]
        decision, status = row.decision, row.decision.status
        if decision.id is None or status == "failed":
            return ImportItem(work.input, status, decision.id, decision.reason)
        text, record = documents.attached[decision.id] if row.file else None, self._holdings.record(decision.id)
        has_text, told = record.text("fulltext") in ("yes", "local"), [decision.reason]
        if row.trouble:
            told.append(f"the copy {row.trouble}")
            status = "failed" if has_text or (status, work.fetched) == ("unchanged", None) else status
        elif text and text.id != decision.id:
            told.append(f"the copy is already the text of {text.id}; `litgit merge {decision.id} {text.id}` joins them")
        elif text:
            status = "updated" if status == "unchanged" and text.files else status
            told += [_TEXTS.get(record.text("text_version") or "") if text.record and has_text else None, text.reason]
        reason = clauses(*told, work.remark) or None
        return ImportItem(work.input, status, decision.id, reason, record.text("title"), has_text)

    def _row(self, work: Fetched) -> _Row:
        file = examine_file(work.file, self._holdings.corpus.settings.limits) if work.file else None
        row = _Row(work, self._decide(work, file if isinstance(file, InputFile) else None))
        source_id = row.decision.id
        if file is None or source_id is None or row.decision.status == "failed":
            return row
        if source_id in self.attached or source_id in self._supplied:
            return row
        record = self._holdings.record(source_id)
        if not (record.text("fulltext") == "no" or is_later(work.version, record) or self._options.prefer == "theirs"):
            return row
        file = self._renamed(file, source_id) if isinstance(file, InputFile) and work.fetched is not None else file
        if isinstance(file, LeftOut):
            row.trouble = file.reason
        else:
            row.file = self.attached[source_id] = file
            self.versions[source_id] = work.version
        return row

    def _renamed(self, file: InputFile, source_id: str) -> InputFile | LeftOut:
        """The record keeps the file's name, and a download's own is an accident."""
        path = self._scratch / "fetched" / f"{source_id}.{file.source_format}"
        try:
            path.parent.mkdir(exist_ok=True)
            link_or_copy(file.path, path)
            return replace(file, given="FILE", path=path, modified_ns=path.stat().st_mtime_ns)
        except OSError as error:
            return LeftOut(file.given, "failed", f"cannot be kept: {describe_os_error(error)}")

    def _decide(self, work: Fetched, file: InputFile | None) -> Decision:
        catalog, fields = self._holdings.catalog, storable(work.fields)
        if work.source_id:
            source_id: str | None = follow_moves(catalog, work.source_id)[-1]
            if source_id not in catalog:
                return Decision("failed", reason=f"was fetched for {work.source_id}, which is not in the corpus")
        else:
            source_id = self._index.by_fields(fields) or self._made_from(file, fields)
        if source_id is None:
            return self._new(work, fields)
        entry = catalog[source_id]
        if entry.fault:
            return unreadable_source(source_id, entry.fault)
        old = self._holdings.record(source_id)
        if entry.removed and not self._options.restore:
            return Decision("skipped", None, was_removed(source_id, entry.removed))
        if entry.removed:
            own_id = {"id": old.fields["id"]} if "id" in old.fields else {}
            return self._added(source_id, brought_back(Record({**_stub(work).fields, **own_id}), old))
        record = with_service_fields(old, work.fields, work.told_by)
        if not (changed := changed_fields(old, record)):
            return Decision("unchanged", source_id)
        return self._written(Decision("updated", source_id, f"{work.told_by} gave: {some_of(changed, 6)}", record))

    def _made_from(self, file: InputFile | None, fields: Mapping[str, Any]) -> str | None:
        source_id = self._index.by_identifier("sha256", file.sha256) if file else None
        dois = {self._holdings.catalog[source_id].doi, fields.get("doi")} - {None} if source_id else set()
        return source_id if len(dois) < 2 else None

    def _new(self, work: Fetched, fields: Mapping[str, Any]) -> Decision:
        if not any(key in fields for key in ("title", "doi", "arxiv", "pmid")):
            return Decision("failed", reason="has neither a title nor an identifier")
        stub = _stub(work)
        for source_id in candidate_ids(stub, _mark(fields)):
            if not self._holdings.has_folder(source_id) and not self._keys.is_spoken_for(source_id):
                self._keys.give(source_id, source_id)
                return self._added(source_id, stub)
        return Decision("failed", reason="has no free id: too many works are just like it")

    def _added(self, source_id: str, stub: Record) -> Decision:
        record = Record({"id": source_id, "bib_key": source_id, **stub.fields})
        return self._written(
            Decision("added", source_id, None, as_local(record, None) if self._options.local else record)
        )

    def _written(self, decision: Decision) -> Decision:
        source_id, record = decision.id, decision.record
        assert source_id
        assert record
        known = source_id if decision.status == "updated" else None
        if obstacle := sparse_of(self._holdings.tree).obstacle([record_path(source_id)]):
            return Decision("failed", known, f"would change {source_id}, but {obstacle}")
        if record.text("id") != source_id or violations("source", record.fields):
            return replace(invalid_source(source_id), id=known)
        self._holdings.put(source_id, record)
        self._index.learn(source_id)
        return replace(decision, files={record_path(source_id): record.to_bytes()})


def _stub(work: Fetched) -> Record:
    guessed = {"title": UNTITLED, "doc_type": "paper"}
    marks = {"provenance": dict.fromkeys(guessed, "guess"), "proposed": {k: fingerprint(v) for k, v in guessed.items()}}
    return with_service_fields(Record({**STUB, **guessed, **marks}), work.fields, work.told_by)


def _mark(fields: Mapping[str, Any]) -> str:
    """Tells the work from others with its title, whichever service describes it."""
    named = [(key, fields[key]) for key in _NAMED_BY if fields.get(key)]
    is_identified = named and named[0][0] not in ("title", "authors", "year")
    return hashlib.sha256(repr(named[:1] if is_identified else named).encode()).hexdigest()


def _attempts(old: Record, fetched: Mapping[str, Any], trouble: str | None) -> dict[str, Any]:
    """With whatever else someone has written there."""
    held = old.fields.get("fetched")
    rest = {k: v for k, v in held.items() if k not in ("from", "tried")} if isinstance(held, dict) else {}
    attempts = dict(fetched)
    if trouble:
        failed = {"step": "conversion", "url": attempts.pop("from", None), "result": "damaged", "reason": trouble}
        attempts["tried"] = [*attempts.get("tried", ()), {key: value for key, value in failed.items() if value}]
    return {key: value for key, value in attempts.items() if value is not None} | rest
