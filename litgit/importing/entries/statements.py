"""An entry as an import handles it: its fields side by side, each with the hash that a record remembers it by."""

import hashlib
from functools import cached_property

from litgit.bibliography.entry import BibEntry
from litgit.bibliography.values import distinct, file_name
from litgit.corpus.record import Account, Record, digest
from litgit.importing.records.fields import flattened
from litgit.text.cleaning import clean_line

NOTE = "notes."
# Together these name one publication, so two entries that agree in all of them are one.
_CORE = (
    *("title", "authors", "editors", "year", "doi", "pmid", "isbn", "url"),
    *("journal", "booktitle", "edition", "volume", "number", "pages"),
)


class Statement:
    def __init__(self, name: str, entry: BibEntry, format_: str = "") -> None:
        self.entry, self.format, self.key = entry, format_, clean_line(entry.key or "") or None
        self.fields = dict(entry.fields)
        if names := distinct(map(file_name, entry.files)):
            self.fields["attachments"] = names
        if aliases := [alias for alias in distinct(entry.aliases) if alias != self.key]:
            self.fields["aliases"] = aliases
        self.values = flattened(self.fields) | {NOTE + note.key: note.markdown.strip() for note in entry.notes or ()}
        said = {key: digest(key, value) for key, value in sorted(self.values.items())}
        self.account = Account(name, self.key, zotero_item(Record(self.fields)), said)

    @property
    def title(self) -> str:
        return str(self.fields.get("title", ""))

    @cached_property
    def sha256(self) -> str:
        """Tells it from other entries with the same title, and stays when lesser fields change."""
        return hashlib.sha256(repr((self.key, self.account.item, core_of(self.account))).encode()).hexdigest()


def zotero_item(record: Record) -> str | None:
    """Item keys are unique only within a library."""
    key, library = record.text("zotero_key"), record.text("zotero_library")
    return f"{library}/{key}" if key and library else key


def core_of(account: Account) -> tuple[str | None, ...]:
    return tuple(map(account.said.get, _CORE))
