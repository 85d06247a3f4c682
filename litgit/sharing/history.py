"""The texts that git's history holds, whatever the records now say."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from litgit.corpus.catalog import Catalog, follow_moves
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES, source_of, text_path
from litgit.corpus.sparse import read_unfetched
from litgit.git.objects import ABSENT_MODE
from litgit.git.repository import GitError


class TextHistory:
    """A text counts for the source that its folder has since been renamed or merged into."""

    def __init__(self, corpus: Corpus, catalog: Catalog) -> None:
        self._corpus, self._catalog = corpus, catalog

    def holds(self, source_id: str) -> bool:
        return source_id in self._anywhere

    def pushed_to(self, source_id: str) -> list[str]:
        """As far as this clone knows from its last push or fetch."""
        return [remote for remote, texts in self._by_remote.items() if source_id in texts]

    def versions(self, source_id: str) -> Iterator[bytes]:
        """The latest first. One that a partial clone lacks is not fetched."""
        for blob in dict.fromkeys(self._anywhere.get(source_id, ())):
            if (content := read_unfetched(self._corpus.repository, "cat-file", "blob", blob)) is not None:
                yield content

    @cached_property
    def _anywhere(self) -> dict[str, list[str]]:
        return self._texts("--all")

    @cached_property
    def _by_remote(self) -> dict[str, dict[str, list[str]]]:
        remotes = (self._corpus.repository.ask("remote") or "").split()
        return {remote: self._texts(f"--remotes={remote}") for remote in remotes}

    def _texts(self, revisions: str) -> dict[str, list[str]]:
        prefix = self._corpus.prefix
        shown = ("--format=", "--raw", "--no-abbrev", "-z", "--no-renames", "--no-show-signature", "--no-follow")
        walked = ("--root", "--full-history", "--diff-merges=first-parent", revisions)
        listed = read_unfetched(self._corpus.repository, "log", *walked, *shown, "--", prefix + SOURCES)
        if listed is None:
            raise GitError("git cannot list the history of the texts; a clone without trees has to fetch them first")
        fields, blobs = os.fsdecode(listed).split("\0")[:-1], defaultdict(list)
        for facts, whole_path in zip(fields[::2], fields[1::2], strict=True):
            path, (_, mode, _, blob, _) = whole_path.removeprefix(prefix), facts.split()
            if (source := source_of(path)) and path == text_path(source) and mode != ABSENT_MODE:
                blobs[follow_moves(self._catalog, source)[-1]].append(blob)
        return blobs
