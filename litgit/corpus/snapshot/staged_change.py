"""What the next commit would hold, for one who knows how that differs from its parent."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, record_path, source_of, text_path
from litgit.corpus.snapshot.stored import StoredTree, part_of_commit
from litgit.corpus.snapshot.view import Snapshot
from litgit.git.entries import Entries
from litgit.git.objects import ABSENT_MODE, StagedChange

_FEW_SOURCES = 16


class StagedChangeTree(StoredTree):
    """The parent's files are the staged ones with the changes undone, so git need not be asked for them."""

    def __init__(
        self, corpus: Corpus, entries: Entries, parent: str | None, changes: Mapping[str, StagedChange]
    ) -> None:
        """`changes` are all those in the corpus's folder, by their paths in it."""
        super().__init__(corpus, entries)
        self._staged, self._parent, self._changes = entries, parent, changes

    def read_ahead(self) -> None:
        """What the checks of a small change are sure to read."""
        sources = set(filter(None, map(source_of, self._changes)))
        if len(sources) <= _FEW_SOURCES:
            records = list(map(record_path, sources))
            now = map(self.stamp, (SETTINGS_FILE, *records, *map(text_path, sources)))
            before = map(self._part_of_parent(records).stamp, records)
            self._reader.read_ahead(list(dict.fromkeys(filter(None, (*now, *before)))))

    def _part_of_parent(self, paths: Sequence[str]) -> StoredTree:
        places = (self.corpus.prefix + path + ending for path in paths for ending in ("", "/"))
        return StoredTree(self.corpus, self._parents_entries.within(places), undivided=True, reader=self._reader)

    @cached_property
    def _parents_entries(self) -> Entries:
        before = {c.path: None if c.before.mode == ABSENT_MODE else c.before for c in self._changes.values()}
        return self._staged.having(before)


def part_before(snapshot: Snapshot, commit: str, paths: Sequence[str]) -> StoredTree:
    """`part_of_commit`, for a commit that the snapshot comes after."""
    if isinstance(snapshot, StagedChangeTree) and commit == snapshot._parent:
        return snapshot._part_of_parent(paths)
    return part_of_commit(snapshot.corpus, commit, paths)
