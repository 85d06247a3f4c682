"""What an undo must leave standing: every folder, and every name that a commit once held."""

from collections.abc import Collection, Mapping

from litgit.checks.history.identity import FORMER_TITLES, is_another_work
from litgit.checks.history.keys import RETIRED_KEYS, composed_names
from litgit.corpus.catalog import UNDONE, entry_of
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record, record_or_none
from litgit.editing.names import with_aliases, with_listed
from litgit.editing.tombstones import tombstone_of
from litgit.editing.workspace import Workspace

_REMEMBERED = ("aliases", "title", "authors", "year")


def records_that_remain(
    space: Workspace, ids: Collection[str], files: Mapping[str, bytes], heirs: Mapping[str, str]
) -> dict[str, bytes]:
    """The records of `ids` that cannot simply be as in `files`. `heirs` says where a renamed source goes back to."""
    present = {s: space.tree.read(record_path(s)) for s in ids if space.tree.stamp(record_path(s))}
    records = {source: record_or_none(content, space.nesting) or Record({}) for source, content in present.items()}
    after = {source: record_or_none(files.get(record_path(source)), space.nesting) for source in ids}
    kept = {s: _tombstone(s, record, heirs.get(s)) for s, record in records.items() if record_path(s) not in files}
    entries = {source: entry for source, entry in space.catalog.items() if source not in after}
    entries |= {source: entry_of(source, record) for source, record in (after | kept).items() if record}
    working = {name for entry in entries.values() for name in composed_names(entry)}
    for source, record in records.items():
        if restored := kept.get(source) or after[source]:
            lost = [name for name in composed_names(entry_of(source, record)) if name not in working]
            if (accounted := _accounted_for(record, restored, lost)) != restored:
                kept[source] = accounted
    return {record_path(source): record.to_bytes() for source, record in kept.items()}


def _tombstone(source_id: str, record: Record, heir: str | None) -> Record:
    if record.is_tombstone:
        return record
    if heir:
        return Record({**tombstone_of(source_id, dict(record.fields)), "moved_to": heir})
    return Record({**tombstone_of(source_id, dict(record.fields), _REMEMBERED), "removed": UNDONE})


def _accounted_for(present: Record, restored: Record, lost: list[str]) -> Record:
    fields = dict(restored.fields)
    if lost:
        fields = with_aliases(fields, lost)
        if fields == present.fields:  # adding the alias is the very thing to undo
            fields = with_listed(dict(restored.fields), RETIRED_KEYS, lost)
    if not restored.text("moved_to") and is_another_work(present, restored):
        fields = with_listed(fields, FORMER_TITLES, present.texts("title"))
    return Record(fields)
