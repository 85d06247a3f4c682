"""What every kind of snapshot offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path

if TYPE_CHECKING:
    from litgit.corpus.snapshot.stored import StoredTree


class Snapshot(ABC):
    """Paths are relative to the corpus. Links are listed but never followed, so a clone cannot point outside itself."""

    # Stamps of different kinds cannot be compared, so each kind has its own caches.
    stamp_kind: str

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @abstractmethod
    def paths(self) -> list[str]:
        """Every file and link that is litgit's own."""

    @abstractmethod
    def source_folders(self) -> list[str]:
        """The names of the folders under `sources/`, sorted."""

    @abstractmethod
    def stamp(self, path: str) -> str | None:
        """A value that changes whenever the file does. None where there is no regular file."""

    @abstractmethod
    def is_link(self, path: str) -> bool: ...

    @abstractmethod
    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        """The contents of regular files, in order, or why one could not be read."""

    def read(self, path: str) -> bytes:
        (content,) = self.read_each([path])
        if isinstance(content, OSError):
            raise content
        return content

    def record_stamps(self) -> dict[str, str | None]:
        """That of the record in each source's folder."""
        return {folder: self.stamp(record_path(folder)) for folder in self.source_folders()}

    def sizes(self, paths: Sequence[str]) -> list[int]:
        """Of regular files, in bytes."""
        return [len(content) if isinstance(content, bytes) else 0 for content in self.read_each(paths)]

    @property
    def surroundings(self) -> "StoredTree | None":
        """What git tracks in the corpus's folder besides litgit's own files: a manuscript, or files added by force."""
        return None

    @property
    def left_out(self) -> frozenset[str]:
        """Own files that git has, but that a sparse checkout keeps out of the work tree."""
        return frozenset()

    def never_committed(self, paths: Sequence[str]) -> set[str]:
        """Those whose content no commit would take: git ignores them, or hands them to LFS."""
        return set()
