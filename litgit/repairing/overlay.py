"""The work tree as it would be with some files rewritten."""

from collections.abc import Iterator, Mapping, Sequence

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES
from litgit.corpus.local import sha256_of
from litgit.corpus.snapshot import WorkTree


class Overlay(WorkTree):
    """With `alone`, it lists no other file."""

    def __init__(self, corpus: Corpus, files: Mapping[str, bytes], *, alone: bool = False) -> None:
        super().__init__(corpus)
        self._rewritten, self._is_alone = files, alone

    def paths(self) -> list[str]:
        return list(self._rewritten) if self._is_alone else super().paths()

    def stamp(self, path: str) -> str | None:
        return sha256_of(self._rewritten[path]) if path in self._rewritten else super().stamp(path)

    def stamps_in_sources(self, folders: Sequence[str], name: str) -> list[str | None]:
        paths = (f"{SOURCES}/{folder}/{name}" for folder in folders)
        stored = zip(paths, super().stamps_in_sources(folders, name), strict=True)
        return [self.stamp(path) if path in self._rewritten else stamp for path, stamp in stored]

    def sizes(self, paths: Sequence[str]) -> list[int]:
        stored = zip(paths, super().sizes(paths), strict=True)
        return [len(self._rewritten[path]) if path in self._rewritten else size for path, size in stored]

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        stored = super().read_each([path for path in paths if path not in self._rewritten])
        return (self._rewritten[path] if path in self._rewritten else next(stored) for path in paths)
