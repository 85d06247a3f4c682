"""Listing in the sub-index what an import brought."""

import os
from collections.abc import Sequence
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.importing.decision import ImportItem
from litgit.project.changing import Addition, ProjectChange, add_to_project
from litgit.project.resolving import Resolver


def imported_ids(items: Sequence[ImportItem]) -> dict[str, ImportItem]:
    """Also those that the corpus had already: the project wants them no less."""
    return {item.id: item for item in items if item.id and item.status in ("added", "updated", "unchanged")}


def add_imported(
    corpus: Corpus, items: Sequence[ImportItem], folder: Path | None = None, *, reason: str | None = None
) -> ProjectChange:
    """Without a reason, each entry says what it was imported from."""
    resolver = Resolver(corpus)
    # A write that was refused leaves items whose sources never arrived.
    arrived = {source: item for source, item in imported_ids(items).items() if resolver.target(source).source}
    additions = [Addition(source, reason or f"Imported from {_name(item)}.") for source, item in arrived.items()]
    return add_to_project(corpus, additions, folder)


def _name(item: ImportItem) -> str:
    """A committed file holds no path of this machine, and no address with a token in it."""
    if os.path.lexists(item.input):
        return os.path.basename(os.path.abspath(item.input))
    return os.path.basename(item.input.partition("?")[0].rstrip("/")) if "://" in item.input else item.input
