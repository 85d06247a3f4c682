"""A snapshot as it will be after a change, for the checks to read before anything is written."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from litgit.corpus.layout import source_of
from litgit.corpus.local import sha256_of
from litgit.corpus.snapshot import Snapshot, WorkTree
from litgit.corpus.writes.plan import Change


class PlannedSnapshot(Snapshot):
    def __init__(self, base: Snapshot, change: Change) -> None:
        super().__init__(base.corpus)
        self.stamp_kind, self._base, self._removed = base.stamp_kind, base, change.removed
        self._files: Mapping[str, bytes] = {
            path: content.read_bytes() if isinstance(content, Path) else content
            for path, content in change.files.items()
        }

    def paths(self) -> list[str]:
        return sorted({*self._base.paths(), *self._files} - self._removed)

    def source_folders(self) -> list[str]:
        return sorted({source for path in self.paths() if path.count("/") > 1 and (source := source_of(path))})

    def stamp(self, path: str) -> str | None:
        if path in self._files:
            return sha256_of(self._files[path])
        return None if path in self._removed else self._base.stamp(path)

    def never_committed(self, paths: Sequence[str]) -> set[str]:
        return WorkTree(self.corpus).never_committed([path for path in paths if path in self._files])

    def is_link(self, path: str) -> bool:
        return path not in self._files and path not in self._removed and self._base.is_link(path)

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        stored = self._base.read_each([path for path in paths if path not in self._files])
        return (self._files[path] if path in self._files else next(stored) for path in paths)
