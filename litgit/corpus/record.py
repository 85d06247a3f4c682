"""A source's record, `source.json`."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from litgit.corpus.jsonfile import DEFAULT_NESTING, JsonError, dump_json, parse_json

_KEY_ORDER = (
    *("id", "bib_key", "aliases", "retired_keys", "imported_key", "removed", "moved_to", "distinct_from"),
    *("title", "former_titles", "authors", "more_authors", "editors", "translators", "year", "date", "date_text"),
    *("doi", "arxiv", "doc_type", "entry_type", "genre", "parent_doc"),
    *("journal", "journal_short", "booktitle", "series", "edition", "volume", "number", "pages"),
    *("publisher", "address", "isbn", "issn", "pmid", "pmcid", "url", "accessed", "language", "note", "abstract"),
    *("source_format", "fulltext", "keep_local", "text_sha256", "text_version", "token_count"),
    *("keywords", "summary", "tradition", "project_tags", "zotero_key", "zotero_library"),
    *("attachments", "latex", "other"),
    *("updates", "fetched", "original", "conversion", "quality", "chunks", "provenance", "proposed", "doubts"),
    *("imported_from", "imported", "also_imported", "moved_in", "sections"),
)
# Lists in which each item stands for itself, so that two sides may each add one.
TAG_FIELDS = ("keywords", "project_tags")
# True on a stub whose text, when it comes, is not to be committed.
KEEP_LOCAL = "keep_local"
WEAK_ORIGINS = ("file-name", "guess")


class Account(NamedTuple):
    """What one entry of one bibliography last said of a work."""

    name: str  # the file's
    key: str | None
    item: str | None  # Zotero's own name for the entry, which outlasts its citation key
    said: Mapping[str, str]  # a `digest` for each field


class Record:
    """The fields exactly as written, unknown ones included.

    People edit records, so a field may hold anything. The accessors give a value only if it has the right type;
    saying what is wrong with it is the checks' job.
    """

    # No dataclass, since that module takes every command and the hook 10 ms to load.
    __slots__ = ("fields",)

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.fields: Final = fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and other.fields == self.fields

    def __repr__(self) -> str:
        return f"Record({self.fields!r})"

    @classmethod
    def parse(cls, data: bytes, nesting: int = DEFAULT_NESTING) -> "Record":
        fields = parse_json(data, nesting)
        if not isinstance(fields, dict):
            raise JsonError("a record must be one JSON object, in braces")
        return cls(fields)

    def to_bytes(self) -> bytes:
        """Known keys in their fixed order, then the others as they came."""
        return dump_json({**{key: self.fields[key] for key in _KEY_ORDER if key in self.fields}, **self.fields})

    @property
    def is_tombstone(self) -> bool:
        return bool(self.text("removed") or self.text("moved_to"))

    def text(self, *keys: str) -> str | None:
        value = self._value(keys)
        return value if isinstance(value, str) and value else None

    def number(self, *keys: str) -> int | None:
        return _whole(self._value(keys))

    def texts(self, *keys: str) -> list[str]:
        value = self._value(keys)
        return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]

    def numbers(self, *keys: str) -> list[int]:
        value = self._value(keys)
        return [n for n in map(_whole, value) if n is not None] if isinstance(value, list) else []

    def proposed(self, key: str, value: Any) -> bool:
        """Whether this is the value that litgit proposed for the field."""
        return self.text("proposed", key) == fingerprint(value)

    def is_edited(self, key: str) -> bool:
        """Whether the field holds something that litgit did not put there."""
        value = self.fields.get(key)
        return not self.proposed(key, value) if self.text("proposed", key) else bool(value)

    def origin(self, key: str) -> str | None:
        """Where the field's present value came from, as far as the record tells."""
        if self.text("proposed", key) or self.text("provenance", key):
            return "edited" if self.text("proposed", key) and self.is_edited(key) else self.text("provenance", key)
        tellers = [account for account in self.accounts() if key in account.said]
        held = digest(key, self.fields.get(key)) if tellers else None
        return next((account.name for account in tellers if account.said[key] == held), "edited" if tellers else None)

    def accounts(self) -> list[Account]:
        """The bibliographies' entries that describe this work, the leading one first."""
        first, others = self.fields.get("imported_from"), self.fields.get("also_imported")
        stored = [{**first, "imported": self.fields.get("imported")}] if isinstance(first, dict) else []
        return [
            Account(name, one.text("key"), one.text("item"), one.text_map("imported"))
            for one in map(Record, stored + (others if isinstance(others, list) else []))
            if (name := one.text("name"))
        ]

    def with_accounts(self, accounts: Sequence[Account]) -> "Record":
        named = [{k: v for k, v in (("name", a.name), ("key", a.key), ("item", a.item)) if v} for a in accounts]
        others = [{**name, "imported": a.said} for name, a in zip(named[1:], accounts[1:], strict=True)]
        fields = {**self.fields, "imported_from": named[0], "imported": accounts[0].said, "also_imported": others}
        if not others:
            del fields["also_imported"]
        return Record(fields)

    def text_map(self, *keys: str) -> dict[str, str]:
        value = self._value(keys)
        return {key: text for key, text in value.items() if isinstance(text, str)} if isinstance(value, dict) else {}

    def _value(self, keys: tuple[str, ...]) -> Any:
        value: Any = self.fields
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value


def record_or_none(content: bytes | OSError | None, nesting: int) -> Record | None:
    """For a job that leaves an absent, unreadable or broken record to the checks."""
    try:
        return Record.parse(content, nesting) if isinstance(content, bytes) else None
    except JsonError:
        return None


def people_of(record: Record) -> list[str]:
    """The authors, or the editors of a work that has none."""
    return record.texts("authors") or record.texts("editors")


def fingerprint(value: Any) -> str:
    """Enough to tell later whether a field was changed."""
    return f"{zlib.crc32(dump_json(value)):08x}"


def digest(key: str, value: Any) -> str:
    """A field's fingerprint; for tags, that of each."""
    return " ".join(map(fingerprint, value)) if key in TAG_FIELDS and isinstance(value, list) else fingerprint(value)


def _whole(value: Any) -> int | None:
    # JSON has one kind of number, so 2001.0 is as whole as 2001.
    return int(value) if type(value) is int or (type(value) is float and value.is_integer()) else None
