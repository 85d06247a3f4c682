"""What people wrote in or beside a record, and a change drops."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from litgit.checks.history.changes import SourceChange
from litgit.checks.history.files import written_lines
from litgit.checks.history.identity import FORMER_TITLES
from litgit.checks.history.keys import RETIRED_KEYS
from litgit.checks.problem import Problem
from litgit.corpus.catalog import Catalog, follow_moves
from litgit.corpus.layout import SOURCES, record_path
from litgit.corpus.record import Record, record_or_none
from litgit.corpus.schema import known_fields
from litgit.corpus.snapshot import Snapshot
from litgit.text.wording import shorten, some_of

# litgit's own bookkeeping, and the names, which have checks of their own.
_NOT_BY_HAND = frozenset(
    "id bib_key aliases imported_key removed moved_to source_format fulltext text_sha256 text_version token_count "
    "original conversion quality latex provenance proposed doubts imported imported_from also_imported attachments "
    f"fetched other more_authors keep_local {FORMER_TITLES} {RETIRED_KEYS}".split()
)
_EMPTY: tuple[Any, ...] = (None, "", [], {})
_RESTORE = "If that was not meant, git's history has"


def check_writing(
    snapshot: Snapshot, changes: Mapping[str, SourceChange], catalog: Callable[[], Catalog], nesting: int
) -> Iterator[Problem]:
    """A source that is removed takes all this with it. One that moves must take it along."""
    for change in changes.values():
        old, new, home = change.old, change.new, change.id
        if new and new.text("moved_to"):
            home = follow_moves(catalog(), change.id)[-1]
            new = record_or_none(
                snapshot.read(record_path(home)) if snapshot.stamp(record_path(home)) else None, nesting
            )
        if not new or new.text("removed") or (old and old.is_tombstone):
            continue
        for name in change.lost_files:
            path = f"{SOURCES}/{change.id}/{name}"
            if not snapshot.stamp(f"{SOURCES}/{home}/{name}") and written_lines(change.past, [path]).get(path) != []:
                message = f"this file was written by hand, and is gone. {_RESTORE} it."
                yield Problem(path, 1, "history-field", message)
        if old and (dropped := [shorten(key, 40) for key in _dropped(old, new, has_moved=home != change.id)]):
            message = f"what someone wrote in {some_of(dropped, 8)} is gone. {_RESTORE} it."
            yield Problem(record_path(change.id), 1, "history-field", message)


def _dropped(old: Record, new: Record, *, has_moved: bool) -> Iterator[str]:
    """A merge chooses between two records' fields, and shows its choice. It drops none that it does not know."""
    for key, value in old.fields.items():
        now = new.fields.get(key)
        if value == now or value in _EMPTY:
            continue
        known = known_fields()
        if now in _EMPTY and key not in _NOT_BY_HAND:
            if key not in known or (not has_moved and old.origin(key) in (None, "edited", "given")):
                yield key
        elif isinstance(value, dict) and (key not in known or known[key]):
            kept = {*known.get(key, ()), *(now if isinstance(now, dict) else ())}
            yield from (f"{key}.{inner}" for inner in value if inner not in kept)
