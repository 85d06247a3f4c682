"""One record from two that describe the same work: gaps are filled, lists united, and conflicts told."""

from copy import deepcopy
from typing import Any, NamedTuple

from litgit.bibliography.entry import PEOPLE, UNTITLED
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.editing.merge.degraded_values import is_degraded, loses_a_name
from litgit.editing.merge.imprints import without_foreign_place
from litgit.editing.names import with_aliases
from litgit.editing.workspace import Fields

# These describe one text and the file that it came from, so they go together or not at all.
OF_THE_TEXT = (
    *("source_format", "fulltext", "text_sha256", "text_version", "token_count"),
    *("original", "conversion", "quality", "chunks"),
)
# What holds only beside a certain value of another field.
_DEPENDENTS = {
    "authors": ("more_authors",),
    "year": ("date", "date_text"),
    "doc_type": ("entry_type", "genre"),
    "journal": ("journal_short",),
}
_PER_FIELD = ("latex", "provenance", "proposed")
_SET_APART = {
    *("id", "bib_key", "aliases", "imported_key", "imported_from", "imported", "also_imported", "doubts"),
    *(*OF_THE_TEXT, *_PER_FIELD, "zotero_library"),
}


class Taken(NamedTuple):
    field: str
    source: str
    value: Any


class Conflict(NamedTuple):
    field: str
    kept: Any
    dropped: Any
    source: str  # whose the dropped value was


class UnitedRecord:
    """The surviving record, as it grows."""

    def __init__(self, fields: Fields) -> None:
        self.fields = deepcopy(fields)
        self.taken: list[Taken] = []
        self.conflicts: list[Conflict] = []

    def absorb(self, other: Fields) -> None:
        other, left = without_foreign_place(self.fields, other)
        self.conflicts += [Conflict(key, self.fields.get(key), value, other["id"]) for key, value in left.items()]
        dependents = {key for main, keys in _DEPENDENTS.items() if _says(other, main) for key in keys}
        count = len(self.taken)
        for key in other:
            if key not in _SET_APART and key not in dependents and _says(other, key):
                self._field(key, other)
        # A doubt is about a value, and follows it.
        if other.get("doubts") and any(t.field in ("title", "authors", "year", "doi") for t in self.taken[count:]):
            self.fields["doubts"] = _united(Record(self.fields).texts("doubts"), Record(other).texts("doubts"))
        self._bibliographies(other)
        record = Record(other)
        self.fields = with_aliases(self.fields, [other["id"], record.text("bib_key"), *record.texts("aliases")])

    def take_text(self, donor: Fields) -> None:
        kept = {key: value for key, value in self.fields.items() if key not in OF_THE_TEXT}
        self.fields = kept | {key: donor[key] for key in OF_THE_TEXT if key in donor}

    def _field(self, key: str, other: Fields) -> None:
        mine, theirs = self.fields.get(key), other[key]
        is_better = Record(self.fields).origin(key) in WEAK_ORIGINS and Record(other).origin(key) not in WEAK_ORIGINS
        if not _says(self.fields, key) or (is_better and mine != theirs and not isinstance(theirs, list | dict)):
            self._replace(key, other)
        elif mine == theirs:
            for dependent in _DEPENDENTS.get(key, ()):
                if self._is_poorer(dependent, other):
                    self._improve(dependent, other)
                elif _says(other, dependent):
                    self._value(self.fields, dependent, dependent, other[dependent], other["id"])
            if not Record(self.fields).text("latex", key):
                self._note("latex", key, Record(other).text("latex", key))
        elif self._is_poorer(key, other):
            self._improve(key, other)
        else:
            self._value(self.fields, key, key, theirs, other["id"])

    def _is_poorer(self, key: str, other: Fields) -> bool:
        """What a person typed stays, and what litgit read off a page does not overrule a bibliography."""
        ours, theirs = Record(self.fields), Record(other)
        mine, offered = self.fields.get(key), other.get(key)
        if ours.origin(key) in (None, "edited") or theirs.origin(key) in WEAK_ORIGINS:
            return False
        return (ours.proposed(key, mine) or not theirs.proposed(key, offered)) and is_degraded(key, mine, offered)

    def _improve(self, key: str, other: Fields) -> None:
        """The value that goes says nothing else, so there is no conflict to tell."""
        mine, short = self.fields.pop(key), self.fields.get("journal_short")
        if key in PEOPLE and loses_a_name(mine, other[key]):
            self.conflicts.append(Conflict(key, other[key], mine, self.fields["id"]))
        was_cut = key == "authors" and self.fields.pop("more_authors", None) and len(mine) == len(other[key])
        self._replace(key, {**other, "journal_short": short} if short else other)
        self.taken = [taken for taken in self.taken if taken != ("journal_short", other["id"], short)]
        if was_cut:
            self.fields["more_authors"] = True

    def _replace(self, key: str, other: Fields) -> None:
        record = Record(other)
        for name in (key, *_DEPENDENTS.get(key, ()), *(["zotero_library"] if key == "zotero_key" else [])):
            if _says(self.fields, name) and self.fields[name] != other.get(name):
                self.conflicts.append(Conflict(name, other.get(name), self.fields[name], self.fields["id"]))
            self.fields.pop(name, None)
            if other.get(name) is not None:
                self.fields[name] = deepcopy(other[name])
                self.taken.append(Taken(name, other["id"], other[name]))
        for table in _PER_FIELD:
            self._note(table, key, record.text(table, key))

    def _value(self, holder: Fields, key: str, shown: str, theirs: Any, source: str) -> None:
        mine = holder.get(key)
        if isinstance(mine, dict) and isinstance(theirs, dict):
            for inner, value in theirs.items():
                self._value(mine, inner, f"{shown}.{inner}", value, source)
        elif isinstance(mine, list) and isinstance(theirs, list) and shown not in PEOPLE:
            if new := [item for item in theirs if item not in mine]:
                holder[key] = _united(mine, new)
                self.taken.append(Taken(shown, source, new))
        elif mine in (None, "", [], {}) and mine != theirs:
            holder[key] = deepcopy(theirs)
            self.taken.append(Taken(shown, source, theirs))
        elif mine != theirs:
            self.conflicts.append(Conflict(shown, mine, theirs, source))

    def _note(self, table: str, key: str, value: str | None) -> None:
        """Set or clear what one of the tables per field has for a field."""
        present = self.fields.get(table)
        notes = {name: note for name, note in present.items() if name != key} if isinstance(present, dict) else {}
        notes |= {key: value} if value else {}
        if notes:
            self.fields[table] = notes if table == "latex" or notes == present else dict(sorted(notes.items()))
        else:
            self.fields.pop(table, None)

    def _bibliographies(self, other: Fields) -> None:
        """Importing either record's bibliography again must find the survivor."""
        entries = list(other.get("also_imported") or ())
        if isinstance(origin := other.get("imported_from"), dict):
            base = {"imported": other["imported"]} if "imported" in other else {}
            if self.fields.get("imported_from"):
                entries.insert(0, {**origin, **base})
            else:
                self.fields |= {"imported_from": origin, **base}
        if entries:
            self.fields["also_imported"] = _united(self.fields.get("also_imported") or [], entries)


def _says(fields: Fields, key: str) -> bool:
    value = fields.get(key)
    return value not in (None, "", [], {}) and (key, value) not in (("title", UNTITLED), ("doc_type", "misc"))


def _united(one: list[Any], other: list[Any]) -> list[Any]:
    return one + [item for at, item in enumerate(other) if item not in one and item not in other[:at]]
