"""The bibliographies of an import: read them, decide on each entry, and account for every one."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from litgit.bibliography.entry import BibEntry, Bibliography, BibliographyError
from litgit.bibliography.reading import read_bibliography
from litgit.errors import LitgitError, describe_os_error
from litgit.importing.decision import Decision, ImportItem
from litgit.importing.documents.batch import Documents
from litgit.importing.entries.attachments import Attached, examine_attachments
from litgit.importing.entries.narrowing import is_narrowed, narrowing
from litgit.importing.entries.statements import Statement
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import BibliographyFile, InputFile
from litgit.importing.options import ImportOptions
from litgit.importing.report import BibliographyReport
from litgit.text.wording import clauses, counted, some_of

if TYPE_CHECKING:
    from litgit.corpus.keys import KeyIndex

_MOST_TOLD_SINGLY = 10


@dataclass
class _Row:
    file: BibliographyFile
    format: str
    entry: BibEntry
    decision: Decision
    text_file: InputFile | None = None
    file_trouble: str | None = None  # why the entry has no text, though it names a file
    remarks: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        within = f":{self.entry.line}" if self.entry.line else f" {self.entry.key or self.zotero_key or ''}"
        return (self.file.given + within).rstrip()

    @property
    def zotero_key(self) -> str | None:
        return self.entry.fields.get("zotero_key")


class Bibliographies:
    """Making one puts the entries' records into the holdings. Their files are still to be converted."""

    def __init__(self, holdings: Holdings, files: Sequence[BibliographyFile], options: ImportOptions) -> None:
        if files and options.overrides:
            raise LitgitError("--title, --author and the like are for documents. Use `litgit edit` for an entry.")
        if is_narrowed(options) and not files:
            raise LitgitError("--key, --tag and --collection choose among a bibliography's entries, but none was given")
        self._holdings, self._options = holdings, options
        self._unreadable: dict[BibliographyFile, str] = {}
        self._rows: dict[BibliographyFile, list[_Row]] = {}
        self._warnings: list[str] = []
        self.reports: list[BibliographyReport] = []
        self.attached: dict[str, InputFile] = {}  # by source: the file that is, or is to be, its original
        self._owners: dict[str, str] = {}
        read = {file: bibliography for file in files if (bibliography := self._read(file))}
        is_wanted = narrowing([entry for one in read.values() for entry in one.entries], options) if read else bool
        for file, bibliography in read.items():
            entries, format_ = filter(is_wanted, bibliography.entries), bibliography.format
            self._rows[file] = [_Row(file, format_, e, Decision("failed", reason=e.fault)) for e in entries]
            counts = len(bibliography.entries), len(self._rows[file])
            self.reports.append(BibliographyReport(file.given, bibliography.format, *counts))
            self._warnings += [f"{file.given} {warning}" for warning in bibliography.warnings]
        self._all = [row for rows in self._rows.values() for row in rows]
        if sound := [row for row in self._all if not row.entry.fault]:
            self._decide(sound)

    @property
    def decisions(self) -> list[Decision]:
        return [row.decision for row in self._all]

    def items(self, file: BibliographyFile, documents: Documents) -> list[ImportItem]:
        if file in self._unreadable:
            return [ImportItem(file.given, "failed", reason=self._unreadable[file])]
        return [self._item(row, documents) for row in self._rows[file]]

    def warnings(self, documents: Documents) -> list[str]:
        conflicts = [
            f"{row.place}: {row.decision.id}: {row.decision.reason}" for row in self._all if row.decision.conflicts
        ]
        settle = ["To settle conflicts, import again with --prefer ours or --prefer theirs."] if conflicts else []
        textless = sum(bool(_file_trouble(row, documents)) for row in self._all)
        entries = counted(textless, "entry names a file", "entries name files")
        files = [f"{entries} that gave no text; --verbose lists all, with the reason."] if textless else []
        repairs = [row for row in self._all if row.entry.remarks and row.decision.status in ("added", "updated")]
        repaired = f"{len(repairs):,} entries needed a repair or a guess; --verbose says which."
        summary = [repaired] if len(repairs) > _MOST_TOLD_SINGLY else []
        return [*self._warnings, *summary, *_few(conflicts), *settle, *files]

    def _read(self, file: BibliographyFile) -> Bibliography | None:
        try:
            return read_bibliography(
                file.path, file.name, self._holdings.corpus.settings.limits, self._options.zotero_base
            )
        except BibliographyError as error:
            self._unreadable[file] = str(error)
        except OSError as error:
            self._unreadable[file] = f"cannot be read: {describe_os_error(error)}"
        return None

    def _decide(self, rows: list[_Row]) -> None:
        # Here, since most imports bring no bibliography.
        from litgit.corpus.keys import KeyIndex
        from litgit.importing.entries.bibliography_names import BibliographyNames
        from litgit.importing.entries.deciding import EntryDecider
        from litgit.importing.entries.matching import Matcher

        named = [(row.entry.files if self._options.attachments else [], row.file.path.parent) for row in rows]
        attached = examine_attachments(named, self._holdings.corpus.settings.limits)
        matcher = Matcher(self._holdings)
        file_names = BibliographyNames(self._holdings.corpus, matcher.file_names)
        names = {file: file_names.name_of(file) for file in self._rows}
        if not self._options.dry_run:
            file_names.save()
        decider = EntryDecider(self._holdings, matcher, self._options)
        keys = KeyIndex(self._holdings.catalog)
        statements = [Statement(names[row.file], _under_own_key(row.entry, keys), row.format) for row in rows]
        decisions = decider.decide(statements, [found.files[0].sha256 if found.files else None for found in attached])
        for row, decision in zip(rows, decisions, strict=True):
            row.decision = decision
        # A file that a book and its chapters all name is the book's.
        for row, found in sorted(zip(rows, attached, strict=True), key=lambda pair: _is_chapter(pair[0].entry)):
            if row.decision.id and row.decision.status != "failed" and (found.files or found.trouble):
                self._choose_text(row, row.decision.id, found)
        self._warnings += _few(decider.clashes)
        if decider.retitled:
            works = some_of(decider.retitled)
            self._warnings.append(f"A wholly new title came for {works}. If that is another work, `litgit undo`.")
        for file in () if is_narrowed(self._options) else self._rows:
            is_whole = not any(row.entry.fault for row in self._rows[file])
            if is_whole and (gone := decider.gone_from(names[file])):
                told = f"{counted(len(gone), 'source')} that it had before"
                self._warnings.append(f"{file.given} does not have {told}; nothing was removed: {some_of(gone)}")

    def _choose_text(self, row: _Row, source_id: str, found: Attached) -> None:
        """The file that is, or is to be, the source's original. A text from elsewhere stays."""
        record = self._holdings.record(source_id)
        same = [file for file in found.files if file.sha256 == record.text("original", "sha256")]
        revised = [file for file in found.files if file.name == record.text("original", "name")]
        is_open = record.text("fulltext") == "no" or self._options.prefer == "theirs" or self._was_swapped(row)
        file = next(iter(same + revised + (found.files if is_open else [])), None)
        if file is None and record.text("fulltext") == "no":
            row.file_trouble = found.trouble
        elif file is None:
            if found.files and record.texts("attachments") != self._holdings.stored(source_id).texts("attachments"):
                row.remarks.append(f"keeps its text; --prefer theirs reads {found.files[0].name} instead")
        elif source_id in self.attached:
            return
        elif (owner := self._owners.setdefault(os.path.realpath(file.path), source_id)) != source_id and not same:
            row.file_trouble = f"its file {file.name} is the text of {owner}"
        else:
            row.text_file = self.attached[source_id] = file
            others = [other.name for other in found.files if other.sha256 != file.sha256]
            row.remarks += [f"its other files were not read: {some_of(others)}"] if others and not same else []

    def _was_swapped(self, row: _Row) -> bool:
        """Whether the text is that of a file which the entry named before, and names no longer."""
        if row.decision.status != "updated" or row.decision.id is None:
            return False
        before, now = self._holdings.stored(row.decision.id), self._holdings.record(row.decision.id)
        name = now.text("original", "name")
        return name in before.texts("attachments") and name not in now.texts("attachments")

    def _item(self, row: _Row, documents: Documents) -> ImportItem:
        decision, entry, status = row.decision, row.entry, row.decision.status
        text = documents.attached[decision.id] if row.text_file and decision.id else None
        told = [decision.reason, *(entry.remarks if status != "unchanged" else ()), _file_trouble(row, documents)]
        if row.text_file and text and text.record and text.id == decision.id:
            told += [f"its text is from {row.text_file.name}" if status != "added" else None, text.reason]
            status = "updated" if status == "unchanged" else status
        told += row.remarks if status != "unchanged" else []
        reason = clauses(*told) or None
        if entry.line and (status == "failed" or (entry.remarks and status != "unchanged")):
            reason = f"line {entry.line}: {reason}"
        record = self._holdings.record(decision.id) if decision.id and status in ("added", "updated") else None
        title = record.text("title") if record else None
        has_text = record.text("fulltext") in ("yes", "local") if record else None
        item = ImportItem(row.file.given, status, decision.id, reason, title, has_text, entry.key, entry.line)
        return replace(item, zotero_key=row.zotero_key, conflicts=decision.conflicts)


def _file_trouble(row: _Row, documents: Documents) -> str | None:
    if row.text_file is None or row.decision.id is None:
        return row.file_trouble
    text, name = documents.attached[row.decision.id], row.text_file.name
    if text.status in ("failed", "skipped"):
        return f"its file {name} {text.reason}"
    if text.id != row.decision.id:
        return (
            f"its file {name} is already the text of {text.id}; `litgit merge {row.decision.id} {text.id}` joins them"
        )
    return None


def _under_own_key(entry: BibEntry, keys: "KeyIndex") -> BibEntry:
    """Without the suffix that an export gave a key which its format could not hold."""
    originals = keys.originals(entry.key or "")
    return replace(entry, key=originals[0]) if len(originals) == 1 else entry


def _is_chapter(entry: BibEntry) -> bool:
    return bool(entry.fields.get("booktitle"))


def _few(messages: list[str]) -> list[str]:
    """Thousands of like warnings would bury the rest. Each item has its own."""
    if len(messages) <= _MOST_TOLD_SINGLY:
        return messages
    more = counted(len(messages) - _MOST_TOLD_SINGLY, "more entry", "more entries")
    return [*messages[:_MOST_TOLD_SINGLY], f"The same goes for {more}; --verbose lists all."]
