"""What one run of the checks covers, and what its checks share."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from litgit.checks.related import related_entries
from litgit.checks.rules import Rules
from litgit.corpus.accepted import load_accepted
from litgit.corpus.catalog import Catalog, Entry, entry_of, follow_moves, ids_by_name, load_catalog
from litgit.corpus.layout import (
    ACCEPTED,
    RECORD_NAME,
    SETTINGS_FILE,
    SOURCES,
    name_in_source,
    record_path,
    source_of,
    text_path,
)
from litgit.corpus.record import record_or_none
from litgit.corpus.settings import Settings
from litgit.corpus.snapshot import Snapshot, StoredTree, WorkTree, part_before
from litgit.corpus.snapshot.still import StillWorkTree

if TYPE_CHECKING:
    from litgit.checks.sound_sources import SoundSources

_Result = TypeVar("_Result")

_FEW_SOURCES = 64
# All that a quote or a reference can depend on, besides the text.
_STANDING = ("fulltext", "text_sha256", "removed", "moved_to", "retracted")
_NAMES = ("bib_key", "aliases", "doi")


class Scope:
    """With `touched` None, everything. `settings` are the snapshot's own, which say what its files mean."""

    def __init__(
        self,
        snapshot: Snapshot,
        touched: Collection[str] | None,
        parents: Sequence[str],
        rules: Rules,
        settings: Settings,
        only: Sequence[str],
    ) -> None:
        self.snapshot, self.parents, self.rules, self.settings, self._only = snapshot, parents, rules, settings, only
        self.nesting = settings.limits.nesting
        # Otherwise the paths are only those that someone asked about, and nothing says what they were before.
        self.is_change = touched is not None and bool(parents) and not isinstance(snapshot, WorkTree)
        is_whole = touched is None or (self.is_change and (SETTINGS_FILE in touched or self._lost_acceptance(touched)))
        self.given = touched  # even where a change to the rules makes the run cover everything
        self.touched = None if touched is None or is_whole else frozenset(touched)
        self.sources = None if self.touched is None else {s for path in self.touched if (s := source_of(path))}
        self._results: dict[object, Any] = {}

    def once(self, work: "Callable[[Scope], _Result]") -> _Result:
        """What the work gives, for several checks to share."""
        if work not in self._results:
            self._results[work] = work(self)
        result: _Result = self._results[work]
        return result

    def covers(self, path: str) -> bool:
        """Whether the file is checked whole: it was touched, or its source was."""
        return self.touched is None or path in self.touched or source_of(path) in (self.sources or ())

    @cached_property
    def every_path(self) -> list[str]:
        return self.snapshot.paths()

    @cached_property
    def sound(self) -> "SoundSources | None":
        """Only a run of every check on a whole work tree can tell that a source is sound."""
        tree = self.snapshot
        if self.touched is not None or self._only or not isinstance(tree, StillWorkTree) or tree.left_out:
            return None
        from litgit.checks.sound_sources import SoundSources

        return SoundSources(tree, self.every_path, self.rules, self.settings)

    @cached_property
    def paths(self) -> list[str]:
        """Those that it covers, but for the records and texts that are known to be sound."""
        if self.sound and (known := self.sound.known):
            spared = {*map(record_path, known), *map(text_path, known)}
            return [path for path in self.every_path if path not in spared]
        if self.touched is None or self.sources is None or len(self.sources) > _FEW_SOURCES:
            return list(filter(self.covers, self.every_path))
        touched, folders = self.touched, tuple(f"{SOURCES}/{source}/" for source in self.sources)
        if isinstance(self.snapshot, StoredTree):
            return self.snapshot.paths_within([*touched, *folders])
        return [path for path in self.every_path if path in touched or path.startswith(folders)]

    @cached_property
    def recorded(self) -> list[str]:
        """The sources that it covers and that have a record, but for those that are known to be sound."""
        sound = self.sound.known if self.sound else set()
        due = (source for source in dict.fromkeys(map(source_of, self.paths)) if source and source not in sound)
        return [source for source in due if self.snapshot.stamp(record_path(source))]

    @cached_property
    def unseen(self) -> set[str]:
        """Files that git has, and this snapshot cannot read: a sparse checkout's texts, and what was never fetched."""
        stored = [path for path in self.snapshot.left_out if self.snapshot.stamp(path)]
        read = zip(stored, self.snapshot.read_each(stored), strict=True)
        return set(self.snapshot.left_out) - {path for path, content in read if isinstance(content, bytes)}

    @cached_property
    def knows_every_name(self) -> bool:
        """If not, a name that leads nowhere may be the key in an unseen record."""
        return not any(name_in_source(path) == RECORD_NAME for path in self.unseen)

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog(self.snapshot, self.nesting)

    @cached_property
    def ids(self) -> dict[str, str]:
        """Where each id, key and alias leads."""
        return ids_by_name(self.catalog)

    def is_living(self, source: str | None) -> bool:
        return source in self.catalog and not self.catalog[source].is_tombstone

    @cached_property
    def related(self) -> Catalog:
        """At least the sources that it covers, and all that are linked to them by names, now or before the change."""
        if self.sources is None or len(self.sources) > _FEW_SOURCES or not isinstance(self.snapshot, StoredTree):
            return self.catalog
        starts = [*map(Entry, self.sources), *filter(None, self.earlier.values())]
        related = related_entries(self.snapshot, starts, self.nesting, lambda: self.catalog)
        return self.catalog if related is None else related

    def catalog_since(self, parent: str) -> Catalog:
        """Enough to judge the change from this parent. Only that from the first is among the touched paths."""
        return self.related if parent == self.parents[0] else self.catalog

    @cached_property
    def earlier(self) -> dict[str, Entry | None]:
        """Each source whose record or text was touched, as it was. None for a new one."""
        touched = self.touched or frozenset()
        sources = sorted(s for s in self.sources or () if record_path(s) in touched or text_path(s) in touched)
        if not self.is_change:
            return {source: Entry(source) for source in sources}
        files = [path(source) for source in sources for path in (record_path, text_path)]
        before = part_before(self.snapshot, self.parents[0], files)
        entries = {s: Entry(s, fault="it has no record") if before.stamp(text_path(s)) else None for s in sources}
        recorded = [source for source in sources if before.stamp(record_path(source))]
        for source, content in zip(recorded, before.read_each(list(map(record_path, recorded))), strict=True):
            record = record_or_none(content, self.nesting)
            entries[source] = entry_of(source, record) if record else Entry(source, fault="it does not parse")
        return entries

    def as_it_was(self, catalog: Catalog) -> Catalog:
        return {source: entry for source, entry in (catalog | self.earlier).items() if entry}

    @cached_property
    def altered(self) -> set[str]:
        """The sources that came or went, or whose text or standing may have changed."""
        touched = self.touched or frozenset()
        return {s for s in self.earlier if not self.is_change or text_path(s) in touched or self._differs(s, _STANDING)}

    @cached_property
    def affected_names(self) -> set[str]:
        """Every name that may now mean another source, none, or another text. They are in lower case."""
        sources = self.altered | {source for source in self.earlier if self._differs(source, _NAMES)}
        if not sources:
            return set()
        tombstones = [entry.id for entry in self.related.values() if entry.moved_to]
        sources |= {source for source in tombstones if not sources.isdisjoint(follow_moves(self.related, source))}
        entries = [entry for s in sources for entry in (self.related.get(s), self.earlier.get(s)) if entry]
        names = (name for entry in entries for name in (entry.bib_key, entry.doi, *(entry.aliases or ())))
        return {name.casefold() for name in (*sources, *names) if name}

    def _lost_acceptance(self, touched: Collection[str]) -> bool:
        """Whether a passage in any file may have become a problem again. To accept one more brings none."""
        if ACCEPTED not in touched:
            return False
        before = load_accepted(part_before(self.snapshot, self.parents[0], [ACCEPTED]))
        return not before.keys() <= self.rules.accepted.keys()

    def _differs(self, source: str, facts: tuple[str, ...]) -> bool:
        old, new = self.earlier[source], self.related.get(source)
        if old is None or new is None:
            return old is not new
        return bool(old.fault or new.fault) or any(getattr(old, fact) != getattr(new, fact) for fact in facts)
