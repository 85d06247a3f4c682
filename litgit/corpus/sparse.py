"""What a sparse checkout leaves out of the work tree.

A text that is left out is not searched. All else is small, and is read from git, so that no source goes unmentioned.
Nothing is ever fetched for that, as git would do unasked in a partial clone.
"""

import errno
import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_PATHS, record_path, source_of, text_path
from litgit.errors import LitgitError
from litgit.git.objects import LINK_MODE, SUBMODULE_MODE, read_blobs
from litgit.git.repository import SPARSE_PATTERNS, GitError, Repository, fields_in, may_be_sparse, run_git
from litgit.text.wording import counted, some_of

if TYPE_CHECKING:
    from litgit.corpus.snapshot import Snapshot

OUTSIDE = "outside the sparse checkout"
REMEDY = "`git sparse-checkout add` or `disable` brings it in"
_WRITTEN = (".json", ".jsonl", ".md", ".tsv", ".txt")
# The first is for git 2.44 and its backports. Under an older one, the second allows no way to a remote.
_NO_FETCHING = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}


def read_unfetched(repository: Repository, *words: str) -> bytes | None:
    """What git prints, or None if it fails, as it does for want of an object that a partial clone lacks."""
    done = run_git(repository.root, *words, variables=_NO_FETCHING)
    return done.stdout if done.returncode == 0 else None


def is_partial_clone(repository: Repository) -> bool:
    return any((repository.common_dir / "objects" / "pack").glob("*.promisor"))


class SparseCheckout:
    """Empty for a whole checkout. Good for one job: it asks git once."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def leaves_out(self, path: str) -> bool:
        return path in self._blobs and not os.path.lexists(self._corpus.root / path)

    @property
    def paths(self) -> list[str]:
        return list(filter(self.leaves_out, self._blobs))

    @property
    def folders(self) -> set[str]:
        """Of the sources of which anything is left out."""
        return {source for path in self._blobs if (source := source_of(path)) and path.count("/") > 1}

    @property
    def unfetched(self) -> list[str]:
        """The paths that a partial clone cannot read from git either."""
        return [path for path in self.paths if self._blobs[path] in self._unfetched]

    def stamp(self, path: str) -> str | None:
        """For a file that is read from git instead."""
        return self._written.get(path)

    def read(self, path: str) -> bytes | OSError:
        """A file that has a stamp."""
        content = self._contents.get(self._written[path])
        if content is None:
            return OSError(errno.ENOENT, f"it is {OUTSIDE}, and not fetched; {REMEDY}", path)
        return content

    def obstacle(self, paths: Iterable[str]) -> str | None:
        """Why these cannot be written or removed."""
        absent = sorted(filter(self.leaves_out, paths))
        return f"{some_of(absent)} {'is' if len(absent) == 1 else 'are'} {OUTSIDE}; {REMEDY}" if absent else None

    def require_checked_out(self, paths: Iterable[str]) -> None:
        if obstacle := self.obstacle(paths):
            raise LitgitError(f"nothing was changed, because {obstacle}.")

    def require_all_records(self) -> None:
        """For a job that must know whether the corpus has a work already."""
        records = [path for path in map(record_path, self.folders) if path in self._blobs]
        if unknown := sum(self._blobs[path] in self._unfetched for path in records):
            raise LitgitError(
                f"litgit cannot tell what is new: {counted(unknown, 'record is', 'records are')} {OUTSIDE}, and not "
                "fetched into this partial clone. Check out every source.json, or run `git sparse-checkout disable`."
            )

    @cached_property
    def _blobs(self) -> dict[str, str]:
        if not may_be_sparse(self._corpus.root):
            return {}
        try:
            repository = self._corpus.repository
        except LitgitError:  # a corpus can be read without git
            return {}
        if not (repository.git_dir / SPARSE_PATTERNS).exists():
            return {}
        prefix = self._corpus.prefix
        listed = read_unfetched(repository, "ls-files", "--stage", "-t", "-z", "--", *(prefix + p for p in OWN_PATHS))
        if listed is None:
            raise GitError(f"git cannot list what is {OUTSIDE}. Run `git sparse-checkout disable`.")
        rows = (row.partition("\t") for row in fields_in(listed) if row.startswith("S "))
        return {
            path.removeprefix(prefix): facts.split()[2]
            for facts, _, path in rows
            if facts.split()[1] not in (LINK_MODE, SUBMODULE_MODE)
        }

    @cached_property
    def _written(self) -> dict[str, str]:
        return {
            path: blob
            for path, blob in self._blobs.items()
            if path.endswith(_WRITTEN) and path != text_path(source_of(path) or "")
        }

    @cached_property
    def _unfetched(self) -> set[str]:
        repository = self._corpus.repository
        if not is_partial_clone(repository):
            return set()
        listed = read_unfetched(repository, "rev-list", "--objects", "--missing=print", "--no-walk", "--quiet", "HEAD")
        if listed is None:
            return set(self._blobs.values())
        return {line[1:] for line in os.fsdecode(listed).split("\n") if line.startswith("?")}

    @cached_property
    def _contents(self) -> dict[str, bytes]:
        """All at once, since a process for each would cost far more."""
        blobs = sorted(set(self._written.values()) - self._unfetched)
        return dict(zip(blobs, read_blobs(self._corpus.repository, blobs), strict=True))


_OF_TREES: "WeakKeyDictionary[Snapshot, SparseCheckout]" = WeakKeyDictionary()


def sparse_of(tree: "Snapshot") -> SparseCheckout:
    """One for each view of the work tree, however many of its files are asked about."""
    if tree not in _OF_TREES:
        _OF_TREES[tree] = SparseCheckout(tree.corpus)
    return _OF_TREES[tree]
