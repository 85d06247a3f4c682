"""Editing a copy of a record, or of a source's notes. No lock is held while the copy is open."""

import shutil
import tempfile
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from litgit.corpus.cache import private_folder
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import JsonError
from litgit.corpus.layout import SOURCES, notes_path, record_path
from litgit.corpus.local import sha256_of
from litgit.corpus.record import Record, record_or_none
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.editing.records import EditReport, plan_record
from litgit.editing.workspace import InvalidEditError, Workspace, land
from litgit.errors import LitgitError
from litgit.git.committing import require_no_operation
from litgit.text.decoding import DecodingError, decode

_DRAFTS = "drafts"


@dataclass(frozen=True)
class Draft:
    source_id: str
    file: Path  # the copy
    base: bytes  # what it was made from

    @property
    def path(self) -> str:
        return f"{SOURCES}/{self.source_id}/{self.file.name}"

    @property
    def is_changed(self) -> bool:
        return self.file.is_file() and self.file.read_bytes() != self.base

    def discard(self) -> None:
        shutil.rmtree(self.file.parent, ignore_errors=True)


def open_draft(corpus: Corpus, name: str, *, notes: bool = False, resume: bool = False) -> Draft:
    """A new copy; or, with `resume`, the latest one that was made from the file as it is now and never landed."""
    require_no_operation(corpus.repository)
    space = Workspace(corpus)
    source_id = space.resolve(name).id
    path = notes_path(source_id) if notes else record_path(source_id)
    space.require_committed({path, record_path(source_id)})
    file_name, base, folder = Path(path).name, space.content(path) or b"", private_folder(corpus, _DRAFTS)
    prefix = f"{source_id}.{sha256_of(base)[:8]}."
    if resume:
        kept = sorted(folder.glob(f"{prefix}*/{file_name}"), key=lambda file: file.stat().st_mtime_ns)
        if not kept:
            raise LitgitError(f"no edit of {path}, as it is now, was kept")
        return Draft(source_id, kept[-1], base)
    file = Path(tempfile.mkdtemp(prefix=prefix, dir=folder), file_name)
    file.write_bytes(base)
    return Draft(source_id, file, base)


def finish_draft(corpus: Corpus, draft: Draft, *, dry_run: bool = False, notify: Notify = ignore) -> EditReport:
    """Check the copy and commit it. It is discarded only once it has landed, or if it holds nothing new."""
    report = land(corpus, lambda space: _plan(space, draft), dry_run, notify)
    if not dry_run or not report.plan.changes:
        draft.discard()
    return report


def _plan(space: Workspace, draft: Draft) -> EditReport:
    if not draft.is_changed:
        return EditReport(draft.source_id)
    entry = space.catalog.get(draft.source_id)
    if entry is None or entry.is_tombstone or (space.content(draft.path) or b"") != draft.base:
        raise LitgitError(f"{draft.path} changed while you were editing it, so nothing was written")
    try:
        text = unicodedata.normalize("NFC", decode(draft.file.read_bytes()).text)
    except DecodingError as error:
        raise InvalidEditError(f"the edited file {error}") from None
    if draft.path == notes_path(draft.source_id):
        return _plan_notes(draft, text)
    try:
        new = dict(Record.parse(text.encode(), space.nesting).fields)
    except JsonError as error:
        raise InvalidEditError(f"the edited record is not valid JSON (line {error.line}: {error})") from None
    # The editor is also how a record that does not parse gets mended.
    old = record_or_none(draft.base, space.nesting) or Record({})
    return plan_record(space, draft.source_id, dict(old.fields), new)


def _plan_notes(draft: Draft, text: str) -> EditReport:
    message, report = f"edit: {draft.source_id} (notes)", EditReport(draft.source_id)
    if text.strip() and text.encode() != draft.base:
        report.plan = Plan([Change(message, {draft.path: text.encode()})])
    elif not text.strip() and draft.base:
        report.plan = Plan([Change(message, {}, removed=frozenset([draft.path]))])
    return report
