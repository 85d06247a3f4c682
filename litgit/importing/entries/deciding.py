"""What each entry of a bibliography means for the corpus: a new stub, news about a source, or nothing."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from litgit.bibliography.entry import UNTITLED
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import notes_path, record_path
from litgit.corpus.record import Account, Record, fingerprint
from litgit.corpus.schema import violations
from litgit.corpus.sparse import sparse_of
from litgit.errors import describe_os_error
from litgit.importing.decision import Decision, invalid_source, unreadable_source, was_removed
from litgit.importing.entries.matching import Match, Matcher
from litgit.importing.entries.merging import Merger, Update, without_proposals
from litgit.importing.entries.notes import imported_notes, with_notes
from litgit.importing.entries.sameness import titles_resemble
from litgit.importing.entries.statements import NOTE, Statement
from litgit.importing.holdings import Holdings
from litgit.importing.local.records import as_local
from litgit.importing.options import ImportOptions
from litgit.importing.records.fields import STUB, brought_back, with_value
from litgit.importing.records.ids import candidate_ids
from litgit.importing.records.keys import Keys
from litgit.text.decoding import DecodingError
from litgit.text.wording import shorten, some_of

_FIELD_OF = re.compile(r"^other\.\w+\.")


class EntryDecider:
    def __init__(self, holdings: Holdings, matcher: Matcher, options: ImportOptions) -> None:
        self._holdings, self._matcher = holdings, matcher
        self._prefer, self._restore, self._local = options.prefer, options.restore, options.local
        self._unreadable = {entry.id: entry.fault for entry in holdings.catalog.values() if entry.fault}
        self._notes: dict[str, str] = {}
        self._keys = Keys({}, ())
        self.clashes: list[str] = []
        self.retitled: list[str] = []

    def decide(self, statements: Sequence[Statement], attached: Sequence[str | None]) -> list[Decision]:
        """`attached` has the hash of each entry's file."""
        self._keys = Keys(self._holdings.catalog, (statement.key for statement in statements if statement.key))
        decisions = []
        for statement, reserved in zip(statements, self._matcher.reserve(statements, attached), strict=True):
            match = reserved or self._matcher.find(statement)
            decisions.append(self._known(statement, match) if match else self._new(statement))
            if match and not reserved:
                self._matcher.claim(match.id, match.earlier, statement.account)
        return decisions

    def gone_from(self, name: str) -> list[str]:
        """The living sources that a file of this name described, and does no longer."""
        return [source for source in self._matcher.unclaimed(name) if not self._holdings.record(source).text("removed")]

    def _new(self, statement: Statement) -> Decision:
        record = _stub(statement)
        for source_id in candidate_ids(record, statement.sha256, statement.key):
            if fault := self._unreadable.get(source_id):
                return unreadable_source(source_id, fault)
            is_another_key = self._keys.is_spoken_for(source_id) and source_id != statement.key
            if not self._holdings.has_folder(source_id) and not is_another_key:
                return self._added(source_id, record, statement)
        return Decision("failed", reason="has no free id: too many entries are just like it")

    def _added(self, source_id: str, stub: Record, statement: Statement) -> Decision:
        fields, remarks = {"id": source_id, **stub.fields}, []
        key = fields.setdefault("bib_key", statement.key or source_id)
        if not self._keys.give(key, source_id):
            fields |= {"bib_key": self._keys.with_suffix(key), "imported_key": key}
            self._keys.give(fields["bib_key"], source_id)
            remarks.append(self._clash(statement, key, f"is kept as {fields['bib_key']}"))
        if aliases := fields.pop("aliases", None):
            fields = with_value(fields, "aliases", self._free_aliases(aliases, source_id, remarks) or None)
        notes = statement.entry.notes or []
        changes: dict[str, str | None] = {note.key: note.markdown.strip() for note in notes}
        record = Record(fields).with_accounts([statement.account])
        decision = self._written(Decision("added", source_id, "; ".join(remarks) or None, record), statement, changes)
        if decision.record:
            self._matcher.claim(source_id, statement.account)
        return decision

    def _known(self, statement: Statement, match: Match) -> Decision:
        old = self._holdings.record(match.id)
        if (reason := old.text("removed")) and not self._restore:
            return Decision("skipped", None, was_removed(match.id, reason))
        if reason:
            return self._added(match.id, brought_back(_stub(statement), old), statement)
        remarks = [f"is the same work as {old.text('bib_key')}, by its {match.by}"] if _is_another(match) else []
        if match.by == "same entry" and self._prefer != "theirs":
            return Decision("unchanged", match.id)
        accounts, notes = old.accounts(), self._notes_of(match.id, statement, remarks)
        update = self._merged(old, None if notes is None else imported_notes(notes), statement, match)
        record = self._with_keys(match, update.record, statement, remarks)
        account = statement.account._replace(said=update.said)
        decision = Decision("unchanged", match.id, "; ".join(remarks + _told(update, statement, match)) or None)
        decision.conflicts.extend(update.conflicts)
        # A base that has moved is worth a commit. One that a file under another name would merely add is not.
        has_moved = match.earlier is not None and match.earlier.name == account.name and match.earlier != account
        if record == old and not (update.notes or update.is_settled or has_moved):
            return decision
        if old.text("id") != match.id:
            return invalid_source(match.id)
        title = old.text("title") or ""
        is_replaced = "title" in update.taken and "title" not in old.text_map("proposed")
        if is_replaced and not titles_resemble(title, statement.title):
            self.retitled.append(f'{old.text("bib_key")} (was "{shorten(title, 60)}")')
        record = without_proposals(record, statement).with_accounts(_with_account(accounts, account, match))
        self._matcher.claim(match.id, account)
        return self._written(replace(decision, status="updated", record=record), statement, update.notes)

    def _merged(self, old: Record, notes: dict[str, str] | None, statement: Statement, match: Match) -> Update:
        leads = _leads(old.accounts(), match)
        merger = Merger(old, notes, statement, match.earlier, leads=leads, prefer=self._prefer)
        update = merger.merged()
        is_new_file = match.earlier is None or match.earlier.name != statement.account.name
        if is_new_file and match.by == "key" and (update.taken or update.conflicts or update.differing):
            from litgit.importing.entries.round_trips import echoed_fields  # loads the writers

            return merger.merged(echoed_fields(old, statement))
        return update

    def _with_keys(self, match: Match, record: Record, statement: Statement, remarks: list[str]) -> Record:
        """A new key joins the old. It leads only where the old one was litgit's own invention."""
        fields, earlier = dict(record.fields), match.earlier
        names = [record.text("bib_key") or match.id, *record.texts("aliases")]
        key, known = statement.key, [*names, record.text("imported_key"), earlier and earlier.key]
        if key and key not in known:
            if not self._keys.give(key, match.id):
                remarks.append(self._clash(statement, key, f"goes by {names[0]}"))
            else:
                is_invented = names[0] == match.id and not any(account.key for account in record.accounts())
                names.insert(0 if is_invented else len(names), key)
        if earlier is None or earlier.said.get("aliases") != statement.account.said.get("aliases"):
            offered = [alias for alias in statement.fields.get("aliases", ()) if alias not in names]
            names += self._free_aliases(offered, match.id, remarks)
        return Record({**fields, "bib_key": names[0], **({"aliases": names[1:]} if names[1:] else {})})

    def _free_aliases(self, aliases: list[str], source_id: str, remarks: list[str]) -> list[str]:
        free = [alias for alias in aliases if self._keys.give_alias(alias, source_id)]
        remarks += [f"its alias {alias} is another entry's, and was left out" for alias in aliases if alias not in free]
        return free

    def _clash(self, statement: Statement, key: str, fate: str) -> str:
        place = statement.account.name + (f":{statement.entry.line}" if statement.entry.line else "")
        remark = f"the key {key} belongs to another work, {self._keys.holder(key)}, so this one {fate}"
        self.clashes.append(f"{place}: {remark}")
        return remark

    def _notes_of(self, source_id: str, statement: Statement, remarks: list[str]) -> str | None:
        """None where the entry's notes are not to be touched."""
        if statement.entry.notes is None:
            return None
        path, tree = notes_path(source_id), self._holdings.tree
        if source_id not in self._notes and tree.stamp(path):
            try:
                self._notes[source_id] = decode_text(tree.read(path))
            except OSError as error:
                remarks.append(
                    f"its notes were not brought in, since notes.md cannot be read: {describe_os_error(error)}"
                )
                return None
            except DecodingError as error:
                remarks.append(f"its notes were not brought in, since notes.md {error}")
                return None
        return self._notes.get(source_id, "")

    def _written(self, decision: Decision, statement: Statement, notes: dict[str, str | None]) -> Decision:
        assert decision.id
        assert decision.record
        paths = [record_path(decision.id), *([notes_path(decision.id)] if notes else [])]
        if obstacle := sparse_of(self._holdings.tree).obstacle(paths):
            return Decision("failed", decision.id, f"would change {decision.id}, but {obstacle}")
        is_marked = self._local and decision.record.text("fulltext") == "no"
        record = as_local(decision.record, None) if is_marked else decision.record
        decision = replace(decision, record=record)
        assert decision.id
        if faults := violations("source", record.fields):  # the hook would refuse the whole batch for it
            known = decision.id if decision.status == "updated" else None
            return Decision("failed", known, f"would leave a record that is not valid: {faults[0].message}")
        self._holdings.put(decision.id, record)
        self._matcher.learn(decision.id, record)
        decision.files[record_path(decision.id)] = record.to_bytes()
        if notes:
            text = with_notes(self._notes.get(decision.id, ""), notes, statement.entry.notes or [])
            self._notes[decision.id], decision.files[notes_path(decision.id)] = text, text.encode()
        return decision


def _stub(statement: Statement) -> Record:
    fields: dict[str, Any] = {**STUB, **statement.fields}
    if not statement.title:
        stem = next((os.path.splitext(name)[0] for name in fields.get("attachments", ())), "").strip()
        guessed = {"title": stem or UNTITLED, **({"doc_type": "misc"} if fields.get("doc_type") == "misc" else {})}
        fields |= guessed | {"proposed": {key: fingerprint(value) for key, value in guessed.items()}}
        fields["provenance"] = dict.fromkeys(sorted(guessed), "guess") | ({"title": "file-name"} if stem else {})
    return Record(fields)


def _leads(accounts: list[Account], match: Match) -> bool:
    """A later export, under whatever name, takes the place of the one that it follows."""
    if not accounts or match.earlier is None:
        return not accounts
    first, earlier = accounts[0], match.earlier
    if first.item and earlier.item:
        return first.item == earlier.item
    return first == earlier or (first.key is not None and first.key == earlier.key)


def _is_another(match: Match) -> bool:
    """Whether the entry is news to a source that another entry describes."""
    return match.earlier is None and match.by != "document" and (match.is_repeat or match.by != "key")


def _with_account(accounts: list[Account], account: Account, match: Match) -> list[Account]:
    if match.earlier in accounts and match.earlier and match.earlier.name == account.name:
        place = accounts.index(match.earlier)
        return [*accounts[:place], account, *accounts[place + 1 :]]
    return [account, *accounts] if _leads(accounts, match) else [*accounts, account]


def _told(update: Update, statement: Statement, match: Match) -> list[str]:
    def names(keys: list[str]) -> str:
        shown = ("notes" if key.startswith(NOTE) else _FIELD_OF.sub("", key) for key in keys)
        return some_of(list(dict.fromkeys(shown)), 6)

    told = [f"describes {match.id}, which was imported as a document"] if match.by == "document" else []
    for label, is_there in (("brought in", True), ("took out", False)) if match.by != "document" else ():
        keys = [key for key in update.taken if (key in statement.values) == is_there]
        told += [f"{label}: {names(keys)}"] if keys else []
    if update.conflicts:
        told.append(f"conflict: both you and the bibliography changed {names(update.conflicts)}; yours stays")
    return told + ([f"differs from the record, which stays, in {names(update.differing)}"] if update.differing else [])
