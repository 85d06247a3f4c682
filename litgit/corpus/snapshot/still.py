"""The work tree for a job that only reads, and would ask the system the same questions many times over."""

from collections.abc import Sequence
from functools import cached_property

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES
from litgit.corpus.snapshot.work_tree import WorkTree

_OPENING_BYTES = 512


class StillWorkTree(WorkTree):
    """It lists the folders once. A file that changes meanwhile keeps its earlier stamp, which never matches again."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus)
        self._stamps: dict[str, dict[str, str | None]] = {}  # by the file's name, and then by its source

    def paths(self) -> list[str]:
        return list(self._paths)

    def source_folders(self) -> list[str]:
        return list(self._folders)

    def stamps_in_sources(self, folders: Sequence[str], name: str) -> list[str | None]:
        known = self._stamps.setdefault(name, {})
        if unknown := [folder for folder in folders if folder not in known]:
            known.update(zip(unknown, super().stamps_in_sources(unknown, name), strict=True))
        return [known[folder] for folder in folders]

    def stamp(self, path: str) -> str | None:
        match path.split("/"):
            case [top, folder, name] if top == SOURCES and folder in self._stamps.get(name, ()):
                return self._stamps[name][folder]
        return super().stamp(path)

    def opening(self, path: str) -> bytes:
        """A file's first bytes. Empty if it cannot be read."""
        try:
            with open(self._root + path, "rb") as file:
                return file.read(_OPENING_BYTES)
        except OSError:
            return b""

    @cached_property
    def _paths(self) -> list[str]:
        return super().paths()

    @cached_property
    def _folders(self) -> list[str]:
        return super().source_folders()
