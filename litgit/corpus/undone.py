"""The tombstones that `undo` leaves. They keep a folder in place, and lay no claim to the work or its keys."""

from litgit.corpus.catalog import Catalog, follow_moves

UNDONE = "the commit that added it was undone"


def is_undone(catalog: Catalog, source_id: str) -> bool:
    """Whether it is such a tombstone, or leads to one."""
    entry = catalog.get(source_id)
    last = catalog.get(follow_moves(catalog, source_id)[-1]) if entry and entry.moved_to else entry
    return last is not None and last.removed == UNDONE


def without_undone(catalog: Catalog) -> Catalog:
    return {source_id: entry for source_id, entry in catalog.items() if not is_undone(catalog, source_id)}
