"""One view of a library's files, whether they lie on disk, are staged, or belong to a commit."""

import os
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from litgit.corpus.layout import CACHE
from litgit.corpus.snapshot import StoredTree

Kind = Literal["file", "folder", "link"]
_NEVER_SHARED = frozenset((".git", CACHE, ".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"))


class Files(ABC):
    """Paths are relative to the project, whose own is empty. A library may be a stranger's, so no link is followed."""

    def __init__(self, project: Path, *, is_named: bool = True) -> None:
        self.project = project
        # No commit holds the name of its repository's folder.
        self.name = project.name if is_named else None

    @abstractmethod
    def entries(self, folder: str) -> dict[str, Kind]:
        """What is directly in a folder, by name. Empty where there is no such folder."""

    @abstractmethod
    def size(self, path: str) -> int: ...

    @abstractmethod
    def read(self, path: str) -> bytes:
        """A regular file's content."""

    @abstractmethod
    def link_target(self, path: str) -> str | None: ...

    def kind(self, path: str) -> Kind | None:
        folder, _, name = path.rpartition("/")
        return self.entries(folder).get(name) if path else "folder"

    def walk(self, folder: str) -> Iterator[str]:
        """Every file and link under a folder."""
        waiting = [folder]
        while waiting:
            here = waiting.pop()
            for name, kind in self.entries(here).items():
                if kind == "folder":
                    waiting.append(posixpath.join(here, name))
                else:
                    yield posixpath.join(here, name)


class DiskFiles(Files):
    def __init__(self, project: Path) -> None:
        super().__init__(project)
        self._listed: dict[str, dict[str, Kind]] = {}

    def entries(self, folder: str) -> dict[str, Kind]:
        if folder not in self._listed:
            self._listed[folder] = self._list(folder) if self.kind(folder) == "folder" else {}
        return self._listed[folder]

    def _list(self, folder: str) -> dict[str, Kind]:
        with os.scandir(self.project / folder) as found:
            kinds = {entry.name: _kind_of(entry) for entry in found if entry.name not in _NEVER_SHARED}
        return dict(sorted(kinds.items()))

    def size(self, path: str) -> int:
        return (self.project / path).lstat().st_size

    def read(self, path: str) -> bytes:
        return (self.project / path).read_bytes()

    def link_target(self, path: str) -> str | None:
        is_link = self.kind(path) == "link" and (self.project / path).is_symlink()
        return os.readlink(self.project / path) if is_link else None


def _kind_of(entry: os.DirEntry[str]) -> Kind:
    """A pipe or a device counts as a link: neither may be opened."""
    if entry.is_dir(follow_symlinks=False):
        return "folder"
    return "file" if entry.is_file(follow_symlinks=False) else "link"


class StoredFiles(Files):
    """The part of a tree whose paths start with `prefix`."""

    def __init__(self, tree: StoredTree, prefix: str) -> None:
        super().__init__(tree.corpus.root / prefix, is_named=bool(tree.corpus.prefix + prefix))
        self._tree, self._prefix = tree, prefix
        self._listed: dict[str, dict[str, Kind]] = {}
        for path in (path for path in tree.paths() if path.startswith(prefix)):
            parts = path.removeprefix(prefix).split("/")
            for depth, name in enumerate(parts):
                if name in _NEVER_SHARED:
                    break
                kind: Kind = "folder" if depth + 1 < len(parts) else "link" if tree.is_link(path) else "file"
                self._listed.setdefault("/".join(parts[:depth]), {})[name] = kind

    def entries(self, folder: str) -> dict[str, Kind]:
        return self._listed.get(folder, {})

    def size(self, path: str) -> int:
        # The tree keeps what it has read, so this spares a process.
        return len(self.read(path))

    def read(self, path: str) -> bytes:
        return self._tree.read(self._prefix + path)

    def link_target(self, path: str) -> str | None:
        return self._tree.link_target(self._prefix + path) if self.kind(path) == "link" else None
