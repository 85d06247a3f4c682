"""The corpus as one import sees it: what is on disk, overlaid with what the import means to write."""

from functools import cached_property, partial

from litgit.bibliography.entry import UNTITLED
from litgit.corpus.catalog import UNDONE, Catalog, Entry, entry_of, load_catalog, without_undone
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import record_path, text_path
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.importing.documents.pairing import WorkFacts


class Holdings:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.tree = corpus, WorkTree(corpus)
        stored = load_catalog(self.tree, corpus.settings.limits.nesting)
        # An import that was undone is as if it had never been, so the next may have its folder and its key.
        self._catalog = without_undone(stored)
        # A manuscript may cite a former id, so that is kept from other works as an alias would be.
        for entry in (entry for entry in stored.values() if entry.is_tombstone and entry.id in self._catalog):
            self._catalog[entry.id] = entry._replace(aliases=[*(entry.aliases or ()), entry.id])
        self._vacant = {source_id for source_id, entry in stored.items() if entry.removed == UNDONE}
        self._folders = {folder.casefold() for folder in self.tree.source_folders() if folder not in self._vacant}
        self._records: dict[str, Record] = {}
        self._not_in_catalog: set[str] = set()

    @property
    def catalog(self) -> Catalog:
        for source_id in sorted(self._not_in_catalog):
            self._catalog[source_id] = entry_of(source_id, self._records[source_id])
        self._not_in_catalog.clear()
        return self._catalog

    def record(self, source_id: str) -> Record:
        if source_id not in self._records:
            self._records[source_id] = self.stored(source_id)
        return self._records[source_id]

    def stored(self, source_id: str) -> Record:
        """The record as it was before this import: empty, for a source that it has made."""
        if source_id in self._vacant or not self.tree.stamp(record_path(source_id)):
            return Record({})
        return Record.parse(self.tree.read(record_path(source_id)), self.corpus.settings.limits.nesting)

    def work(self, entry: Entry) -> WorkFacts:
        facts = (entry.year, entry.doi, entry.arxiv, entry.attachments or [])
        title = "" if entry.title == UNTITLED else entry.title or ""
        return WorkFacts(entry.bib_key, title, entry.authors or [], *facts, partial(self.record, entry.id))

    def text_on_disk(self, entry: Entry) -> str | None:
        """For comparing, so a rejected text will do too."""
        path = text_state(self.tree, entry).path or text_path(entry.id)
        return self.tree.read(path).decode(errors="replace") if self.tree.stamp(path) else None

    def put(self, source_id: str, record: Record) -> None:
        self._records[source_id] = record
        self._folders.add(source_id.casefold())
        self._not_in_catalog.add(source_id)

    def has_folder(self, source_id: str) -> bool:
        return source_id in self._folders

    def is_uncommitted(self, source_id: str) -> bool:
        """Whether its record or its text has changes that are not committed."""
        return record_path(source_id) in self.uncommitted or text_path(source_id) in self.uncommitted

    @cached_property
    def uncommitted(self) -> set[str]:
        return set(uncommitted_paths(self.corpus))
