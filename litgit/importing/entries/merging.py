"""Bringing an entry into a record that is there already: a three-way merge, field by field.

The base is what that same entry said last time. Each bibliography has a base of its own, or two that differ would
overwrite each other at every import.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from litgit.corpus.record import TAG_FIELDS, WEAK_ORIGINS, Account, Record, digest, fingerprint
from litgit.importing.entries.statements import NOTE, Statement
from litgit.importing.records.fields import REFINES, flattened, with_value
from litgit.importing.records.of_documents import open_doubts

Preference = Literal["ours", "theirs"]

_REFINES = REFINES | {"zotero_library": "zotero_key"}
_ALWAYS_PRESENT: dict[str, Any] = {"authors": [], "year": None}
_NOT_WORTH_TELLING = ("other.", "zotero_", "attachments", "accessed")


@dataclass
class Update:
    record: Record
    notes: dict[str, str | None] = field(default_factory=dict)  # to write, or to take out
    taken: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # changed both here and upstream, and kept as they are here
    differing: list[str] = field(default_factory=list)  # another bibliography or the user said otherwise first
    is_settled: bool = False  # a conflict was decided for what is here
    said: dict[str, str] = field(default_factory=dict)  # the base for next time


class Merger:
    def __init__(
        self,
        record: Record,
        notes: Mapping[str, str] | None,
        statement: Statement,
        earlier: Account | None,
        *,
        leads: bool,
        prefer: Preference | None,
    ) -> None:
        """`earlier` is what the entry said before, in this file or another. One that `leads` overrules the others."""
        self._record, self._statement, self._leads, self._prefer = record, statement, leads, prefer
        self._ours = flattened(record.fields) | {NOTE + key: text for key, text in (notes or {}).items()}
        self._said = dict(statement.account.said)
        self._base = dict(earlier.said) if earlier else {}
        if earlier and earlier.name != statement.account.name:
            # What another export leaves out, such as abstracts, has not been deleted.
            self._base = {key: said for key, said in self._base.items() if key in self._said}
        if notes is None:
            self._said = {key: said for key, said in self._said.items() if not key.startswith(NOTE)}
            self._said |= {key: said for key, said in self._base.items() if key.startswith(NOTE)}
        if "attachments" in self._base:  # an export made without its files has not lost them
            self._said.setdefault("attachments", self._base["attachments"])
        self._is_new = earlier is None
        self._accounts = record.accounts()

    def merged(self, ignored: Collection[str] = ()) -> Update:
        update = Update(self._record, said=dict(self._said))
        keys = [key for key in {**self._said, **self._base} if self._said.get(key) != self._base.get(key)]
        if self._prefer == "theirs":  # also over what other bibliographies said
            keys += [k for k in self._statement.values if k not in keys and not self._is_edited(k, self._ours.get(k))]
        for key in sorted(keys, key=lambda key: _refined(key) is not None):
            if key != "aliases" and key not in ignored:
                self._merge_field(key, update)
        update.said = dict(sorted(update.said.items()))
        if update.taken:
            self._drop_stale_refinements(update)
        return update

    def _merge_field(self, key: str, update: Update) -> None:
        ours, theirs, main = self._ours.get(key), self._statement.values.get(key), _refined(key)
        if ours == theirs or (key in ("doc_type", "entry_type") and theirs in (None, "misc")):
            return
        if main and flattened(update.record.fields).get(main) != self._statement.values.get(main):
            if main in update.conflicts:
                self._keep_base(key, update)
            return
        if key in TAG_FIELDS and isinstance(ours, list) and not self._record.proposed(key, ours):
            self._set(key, self._merged_tags(key, ours, list(theirs or ())) or None, update)
        elif self._yields(key, ours, theirs) or (main and main in update.taken):
            self._set(key, theirs, update)
        elif theirs is None and not self._is_edited(key, ours):
            return  # another bibliography still says so
        elif not self._is_new and self._is_edited(key, ours):
            if self._prefer is None:
                update.conflicts.append(key)
                self._keep_base(key, update)
            update.is_settled = self._prefer is not None
        elif not key.startswith(_NOT_WORTH_TELLING) and not main:
            update.differing.append(key)

    def _yields(self, key: str, ours: Any, theirs: Any) -> bool:
        if theirs is None and key == "title":
            return False
        if self._prefer == "theirs" or self._record.proposed(key, ours):
            return True
        if self._is_edited(key, ours):
            return False
        if ours is None:
            return True
        held = digest(key, ours)
        if theirs is None:
            return held == self._base.get(key) and sum(account.said.get(key) == held for account in self._accounts) < 2
        is_unstated = key in ("doc_type", "entry_type") and ours == "misc"
        return self._leads or is_unstated or held == self._base.get(key)

    def _is_edited(self, key: str, ours: Any) -> bool:
        """Whether a person made it so: no bibliography said it, and litgit did not propose it."""
        said = [account.said[key] for account in self._accounts if key in account.said]
        if ours is None:
            main = _refined(key)
            # A refinement is also absent where the record did not take the field that it refines.
            return (key in self._base if main else bool(said)) or self._record.text("proposed", key) is not None
        return digest(key, ours) not in said and not self._record.proposed(key, ours)

    def _merged_tags(self, key: str, ours: list[Any], theirs: list[str]) -> list[Any]:
        base = set(self._base.get(key, "").split())
        dropped = base - set(self._said.get(key, "").split())
        if not self._is_edited(key, ours) and digest(key, ours) == self._base.get(key):
            return theirs
        known = base if not self._is_new else {tag for a in self._accounts for tag in a.said.get(key, "").split()}
        kept = [tag for tag in ours if fingerprint(tag) not in dropped]
        return kept + [tag for tag in theirs if tag not in kept and fingerprint(tag) not in known]

    def _set(self, key: str, value: Any, update: Update) -> None:
        if value == self._ours.get(key):
            return
        update.taken.append(key)
        if key.startswith(NOTE):
            update.notes[key.removeprefix(NOTE)] = value
        else:
            fields = with_value(update.record.fields, key, value)
            update.record = Record(
                {**fields, key: _ALWAYS_PRESENT[key]} if value is None and key in _ALWAYS_PRESENT else fields
            )

    def _keep_base(self, key: str, update: Update) -> None:
        """So that the conflict is told again, until someone settles it."""
        update.said.pop(key, None)
        update.said |= {key: self._base[key]} if key in self._base else {}

    def _drop_stale_refinements(self, update: Update) -> None:
        for key in self._ours:
            if _refined(key) in update.taken and key not in self._statement.values and key not in update.taken:
                self._set(key, None, update)


def without_proposals(record: Record, statement: Statement) -> Record:
    """Once an entry describes a document, litgit's own word on the same fields goes, and so do its mere guesses."""
    if "provenance" not in record.fields or not statement.title:
        return record
    fields = dict(record.fields)
    settled = {key for key, value in statement.values.items() if fields.get(key) == value}
    for key, empty in _ALWAYS_PRESENT.items():
        is_doubtful = record.origin(key) in WEAK_ORIGINS or (key == "authors" and "editors" in statement.values)
        if key not in statement.values and record.proposed(key, fields.get(key)) and is_doubtful:
            fields[key] = empty
            settled.add(key)
    for name in ("provenance", "proposed"):
        fields[name] = {key: value for key, value in record.text_map(name).items() if key not in settled}
    doubts = open_doubts(record, settled)
    return Record(with_value(fields, "doubts", doubts or None))


def _refined(key: str) -> str | None:
    return key.removeprefix("latex.") if key.startswith("latex.") else _REFINES.get(key)
